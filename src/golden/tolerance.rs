//! What may differ without counting as a difference.

use super::perception::{is_antialiased, looks_alike};
use crate::geometry::{Number, Rect};
use crate::image::ImageView;

const MILLION: f64 = 1e6;

/// How far a picture may be from its golden. celblit draws the same pixels everywhere, so this is for pictures that
/// come from elsewhere, and for parts that show a clock or a version.
///
/// ```
/// use celblit::golden::{Difference, Tolerance};
/// use celblit::{Color, Image};
/// let (old, new) = (Image::new((9, 9), Color::hex(0x404040)), Image::new((9, 9), Color::hex(0x404042)));
/// assert!(Difference::between(&old, &new, &Tolerance::EXACT).is_some());
/// assert!(Difference::between(&old, &new, &Tolerance::EXACT.with_channel(2)).is_none());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tolerance {
    channel: u8,
    pub(super) pixels: u64,
    ignored: Vec<Rect>,
    /// The threshold of [`Tolerance::with_antialiasing`] in millionths, as a float would not be `Eq`.
    antialiasing: Option<u32>,
}

/// How a pixel compares with the old one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Equal,
    Ignored,
    Near,
    Different,
}

impl Tolerance {
    /// Every pixel must be equal. Pixels of alpha 0 are equal whatever their colour.
    pub const EXACT: Self = Self { channel: 0, pixels: 0, ignored: Vec::new(), antialiasing: None };

    /// Lets each of red, green, blue and alpha be off by up to `amount`.
    #[must_use]
    pub fn with_channel(self, amount: u8) -> Self {
        Self { channel: amount, ..self }
    }

    /// Lets up to `count` pixels of a picture differ by any amount.
    #[must_use]
    pub fn with_pixels(self, count: u64) -> Self {
        Self { pixels: count, ..self }
    }

    /// Leaves a rectangle out of the comparison. Each call adds one.
    #[must_use]
    pub fn with_ignored(mut self, rect: impl Into<Rect>) -> Self {
        self.ignored.push(rect.into());
        self
    }

    /// Forgives anti-aliased edges, and colours that look alike, as [pixelmatch] 8 does.
    ///
    /// `threshold` is pixelmatch's too: how far apart two colours may look, where black to white is 1. Its default is
    /// 0.1, and 0 forgives only the edges. Pixel art has few such edges, so this is for other renderers' pictures.
    ///
    /// ```
    /// use celblit::golden::{Difference, Tolerance};
    /// use celblit::{Color, Image};
    /// let shades = [('k', Color::BLACK), ('d', Color::hex(0x444444)), ('l', Color::hex(0xbbbbbb)), ('w', Color::WHITE)];
    /// let old = Image::from_text(&["kkdww"; 3], &shades)?;
    /// let new = Image::from_text(&["kklww"; 3], &shades)?;
    /// assert!(Difference::between(&old, &new, &Tolerance::EXACT.with_antialiasing(0.1)).is_none());
    /// # Ok::<(), celblit::Error>(())
    /// ```
    ///
    /// [pixelmatch]: https://github.com/mapbox/pixelmatch
    #[must_use]
    pub fn with_antialiasing(self, threshold: impl Number) -> Self {
        Self { antialiasing: Some((threshold.to_f64() * MILLION).round() as u32), ..self }
    }

    /// Compares one pixel, which both pictures must have.
    pub(super) fn judge(&self, (x, y): (usize, usize), old: ImageView<'_>, new: ImageView<'_>) -> Verdict {
        let (was, is) = (old.row(y)[x].canonical(), new.row(y)[x].canonical());
        let distance = was.r.abs_diff(is.r).max(was.g.abs_diff(is.g)).max(was.b.abs_diff(is.b));
        let forgiven = |millionths: u32| {
            looks_alike(was, is, y * old.size().width as usize + x, f64::from(millionths) / MILLION)
                || old.size() == new.size() && (is_antialiased((x, y), old, new) || is_antialiased((x, y), new, old))
        };
        match distance.max(was.a.abs_diff(is.a)) {
            _ if self.ignored.iter().any(|rect| rect.contains((x, y))) => Verdict::Ignored,
            0 => Verdict::Equal,
            distance if distance <= self.channel || self.antialiasing.is_some_and(forgiven) => Verdict::Near,
            _ => Verdict::Different,
        }
    }
}
