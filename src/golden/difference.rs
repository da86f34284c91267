//! Comparing two pictures or animations, and telling how they differ in words and as a picture.

use super::player::{Player, TICK};
use super::tolerance::{Tolerance, Verdict};
use crate::color::Color;
use crate::error::Result;
use crate::formats::capture::same_bytes;
use crate::geometry::{Area, Point, Rect, Size};
use crate::image::{Image, ImageView};
use crate::raster::Blend;
use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;

/// How two pictures differ. `Display` gives the count, the bounding box and the first pixel with both its values.
///
/// ```
/// use celblit::golden::{Difference, Tolerance};
/// use celblit::{Color, Image};
/// let old = Image::from_text(&["ww", "ww"], &[('w', Color::WHITE)])?;
/// let new = Image::from_text(&["ww", "wk"], &[('w', Color::WHITE), ('k', Color::BLACK)])?;
/// let difference = Difference::between(&old, &new, &Tolerance::EXACT).unwrap();
/// assert_eq!(difference.to_string(), "1 pixel differs, at (1, 1): it was #ffffff and is #000000");
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Difference {
    old: Image,
    new: Image,
    tolerance: Tolerance,
    tally: Tally,
    /// For animations, the time from their start.
    time: Option<u128>,
    /// For animations that have been played to their ends, the length of each.
    lengths: Option<[u128; 2]>,
}

/// The pixels that differ, in the part that both pictures have.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    count: u64,
    bounds: Area,
    first: Option<(Point, Color, Color)>,
}

impl Tally {
    /// `None` if the pictures are equal, within `tolerance`.
    fn past(old: ImageView<'_>, new: ImageView<'_>, tolerance: &Tolerance) -> Option<Self> {
        let resized = old.size() != new.size();
        let tally = (resized || !same_bytes(old.pixels(), new.pixels())).then(|| Self::of(old, new, tolerance));
        tally.filter(|tally| resized || tally.count > tolerance.pixels)
    }

    fn of(old: ImageView<'_>, new: ImageView<'_>, tolerance: &Tolerance) -> Self {
        const BLOCK: usize = 64;
        let mut tally = Self::default();
        for y in 0..old.size().height.min(new.size().height) as usize {
            if same_bytes(old.row(y), new.row(y)) {
                continue;
            }
            let blocks = old.row(y).chunks(BLOCK).zip(new.row(y).chunks(BLOCK)).zip((0..).step_by(BLOCK));
            for ((was, is), start) in blocks.filter(|((was, is), _)| !same_bytes(was, is)) {
                for ((&was, &is), x) in was.iter().zip(is).zip(start..) {
                    if was != is && tolerance.judge((x, y), old, new) == Verdict::Different {
                        tally.add(Point::new(x as i32, y as i32), was, is);
                    }
                }
            }
        }
        tally
    }

    fn add(&mut self, at: Point, old: Color, new: Color) {
        let pixel = Area::new((at.x.into(), at.y.into()), (1, 1));
        let Area { left, top, right, .. } = if self.count == 0 { pixel } else { self.bounds };
        self.bounds = Area { left: left.min(pixel.left), top, right: right.max(pixel.right), bottom: pixel.bottom };
        self.first.get_or_insert((at, old, new));
        self.count += 1;
    }
}

/// [`Difference::between`] with no copies and no details.
pub(super) fn differs(old: ImageView<'_>, new: ImageView<'_>, tolerance: &Tolerance) -> bool {
    Tally::past(old, new, tolerance).is_some()
}

impl Difference {
    /// `None` if the pictures are equal, within `tolerance`. Pictures of different sizes never are.
    pub fn between<'a, 'b>(
        old: impl Into<ImageView<'a>>,
        new: impl Into<ImageView<'b>>,
        tolerance: &Tolerance,
    ) -> Option<Self> {
        let (old, new) = (old.into(), new.into());
        Tally::past(old, new, tolerance).map(|tally| Self::of(old, new, tolerance, tally))
    }

    /// Compares the pixels of two image files. Animated PNGs are compared at every moment, however they are cut into
    /// frames, and the result is of the first moment that differs.
    pub fn between_files(old: impl AsRef<Path>, new: impl AsRef<Path>, tolerance: &Tolerance) -> Result<Option<Self>> {
        Self::play_files(old.as_ref(), new.as_ref(), tolerance, &mut |_, _| ControlFlow::Break(()))
    }

    /// As [`Difference::between_files`], but goes on through two animations, in the memory of a few pictures.
    ///
    /// `visit` gets each stretch of ticks for which both files stand still and differ, and how they differ there.
    /// The ticks that only the longer file has are not visited.
    pub fn each_between_files(
        old: impl AsRef<Path>,
        new: impl AsRef<Path>,
        tolerance: &Tolerance,
        mut visit: impl FnMut(RangeInclusive<u64>, &Self),
    ) -> Result<Option<Self>> {
        Self::play_files(old.as_ref(), new.as_ref(), tolerance, &mut |ticks, difference| {
            visit(ticks, difference);
            ControlFlow::Continue(())
        })
    }

    fn play_files(
        old: &Path,
        new: &Path,
        tolerance: &Tolerance,
        visit: &mut dyn FnMut(RangeInclusive<u64>, &Self) -> ControlFlow<()>,
    ) -> Result<Option<Self>> {
        let (mut old, mut new) = (Player::open(old)?, Player::open(new)?);
        let animated = old.is_animated() || new.is_animated();
        let mut first = None;
        let mut time = 0;
        while old.reach(time)? & new.reach(time)? {
            let end = old.frame_end().min(new.frame_end());
            if let Some(difference) = Self::between(old.picture(), new.picture(), tolerance) {
                let difference = Self { time: animated.then_some(time), ..difference };
                let flow = visit(tick_at(time)..=tick_at(end - 1), &difference);
                first.get_or_insert(difference);
                if flow.is_break() {
                    break;
                }
            }
            time = end;
        }
        if first.is_none() && (old.reach(time)? || new.reach(time)?) {
            let tally = Tally::of(old.picture(), new.picture(), tolerance);
            let difference = Self::of(old.picture(), new.picture(), tolerance, tally);
            first = Some(Self { time: animated.then_some(time), ..difference });
        }
        if let Some(first) = first.as_mut().filter(|_| animated) {
            first.lengths = Some([old.length()?, new.length()?]);
        }
        Ok(first)
    }

    fn of(old: ImageView<'_>, new: ImageView<'_>, tolerance: &Tolerance, tally: Tally) -> Self {
        let (old, new) = (old.to_image(), new.to_image());
        Self { old, new, tolerance: tolerance.clone(), tally, time: None, lengths: None }
    }

    /// How many pixels differ, in the part that both pictures have.
    pub fn count(&self) -> u64 {
        self.tally.count
    }

    /// The smallest rectangle around those pixels.
    pub fn bounds(&self) -> Rect {
        self.tally.bounds.to_rect()
    }

    /// For animations, the tick on which they first differ. An animation's first is 1.
    pub fn tick(&self) -> Option<u64> {
        self.time.map(tick_at)
    }

    /// For animations, how many ticks the old and the new one last, rounded up. The differences that
    /// [`Difference::each_between_files`] visits on its way do not know that yet.
    pub fn lengths(&self) -> Option<[u64; 2]> {
        self.lengths.map(|lengths| lengths.map(|length| length.div_ceil(TICK) as u64))
    }

    /// The old picture.
    pub fn old_image(&self) -> &Image {
        &self.old
    }

    /// The new picture.
    pub fn new_image(&self) -> &Image {
        &self.new
    }

    /// The new picture in dim grey, with what differs in magenta and a cyan frame around that. Pixels within the
    /// tolerance are yellow, and ignored ones blue.
    pub fn to_image(&self) -> Image {
        const DIFFERENT: Color = Color::hex(0xff00ff);
        const NEAR: Color = Color::hex(0xc8b400);
        const FRAME: Color = Color::hex(0x00c8dc);
        const GAP: i64 = 4;
        let (old, new) = (self.old.view(), self.new.view());
        let size = Size::new(old.size().width.max(new.size().width), old.size().height.max(new.size().height));
        let Area { left, top, right, bottom } = self.tally.bounds;
        let around = |gap| Area { left: left - gap, top: top - gap, right: right + gap, bottom: bottom + gap };
        let (outer, inner) = (around(GAP + 1), around(GAP));
        let mut image = Image::new(size, DIFFERENT);
        for y in 0..old.size().height.min(new.size().height) as usize {
            for (x, (out, &is)) in image.row_mut(y).iter_mut().zip(new.row(y)).enumerate().take(old.row(y).len()) {
                let framed = outer.contains(x as i64, y as i64) && !inner.contains(x as i64, y as i64);
                let seen = Blend::Over.apply(is, Color::BLACK);
                let grey = 16 + seen.r / 8 + seen.g / 4 + seen.b / 16;
                *out = match self.tolerance.judge((x, y), old, new) {
                    Verdict::Different => DIFFERENT,
                    Verdict::Near => NEAR,
                    _ if framed && self.tally.count > 0 => FRAME,
                    Verdict::Ignored => Color::rgb(grey / 2, grey / 2, grey + 80),
                    Verdict::Equal => Color::rgb(grey, grey, grey),
                };
            }
        }
        image
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if self.old.size() != self.new.size() {
            parts.push(format!("the size was {} and is {}", self.old.size(), self.new.size()));
        }
        if let Some((Point { x, y }, old, new)) = self.tally.first {
            let first = format!("at ({x}, {y}): it was {old} and is {new}");
            parts.push(match self.tally.count {
                1 => format!("1 pixel differs, {first}"),
                count => format!("{count} pixels differ, within {}; the first is {first}", self.bounds()),
            });
        }
        if let Some((first, tick)) = parts.first_mut().zip(self.tick()) {
            first.insert_str(0, &format!("on tick {tick} of the animation, "));
        }
        if let Some([old, new]) = self.lengths.filter(|[old, new]| old != new) {
            parts.push(format!("the length was {} and is {}", ticks(old), ticks(new)));
        }
        f.write_str(&parts.join("; "))
    }
}

fn tick_at(time: u128) -> u64 {
    (time / TICK) as u64 + 1
}

/// A time in words, to hundredths of a tick.
pub(super) fn ticks(time: u128) -> String {
    let count = (time * 100 / TICK) as f64 / 100.0;
    format!("{count} tick{}", if count == 1.0 { "" } else { "s" })
}
