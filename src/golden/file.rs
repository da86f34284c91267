//! Naming a golden, and checking one picture against it.

use super::check::{Check, Mismatch, Outcome, conclude, digest_picture};
use super::difference::Difference;
use super::player::Player;
use super::store::Medium;
use super::tolerance::Tolerance;
use crate::error::{Error, Result};
use crate::formats::image_io::save_png;
use crate::image::ImageView;
use std::path::{Path, PathBuf};

/// Fails the test unless a picture has exactly the pixels of `tests/goldens/NAME.png`.
///
/// The picture is a `&Framebuffer` or an `&Image`. The name may have `/` for folders. A third argument is a
/// [`Tolerance`](crate::golden::Tolerance).
///
/// A failure, which includes a missing golden, writes `NAME.new.png` and `NAME.diff.png` beside the golden and prints
/// the command that accepts the change. With `CELBLIT_BLESS=1` the golden is rewritten instead, if it differs. Under
/// `celblit golden test` the change is left pending, and the test goes on.
///
/// ```no_run
/// use celblit::golden::Tolerance;
/// use celblit::{Color, Framebuffer, Size, assert_golden};
/// let mut screen = Framebuffer::opaque(Size::SCREEN);
/// screen.fill_rect((10, 10, 40, 40), Color::WHITE);
/// assert_golden!(&screen, "square");
/// assert_golden!(&screen, "menus/title", Tolerance::EXACT.with_ignored((560, 350, 80, 10)));
/// ```
#[macro_export]
macro_rules! assert_golden {
    ($picture:expr, $name:expr $(, $tolerance:expr)? $(,)?) => {
        $crate::golden::Golden::__in_package(::core::env!("CARGO_MANIFEST_DIR"), &$name)
            $(.with_tolerance($tolerance))?
            .assert($picture)
    };
}

/// One golden file. [`assert_golden!`] makes these; make your own to keep goldens in another folder.
///
/// ```
/// use celblit::golden::Golden;
/// use celblit::{Color, Image};
/// # let folder = tempfile::tempdir()?;
/// let white = Image::new((4, 4), Color::WHITE);
/// Golden::new(folder.path(), "white").with_blessing(true).assert(&white);
/// Golden::new(folder.path(), "white").assert(&white);
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a golden checks nothing until it is asserted"]
pub struct Golden {
    pub(super) folder: PathBuf,
    pub(super) name: String,
    pub(super) tolerance: Tolerance,
    pub(super) blessing: Option<bool>,
}

impl Golden {
    /// The golden `NAME.png` in `folder`.
    pub fn new(folder: impl Into<PathBuf>, name: impl AsRef<str>) -> Self {
        Self { folder: folder.into(), name: name.as_ref().into(), tolerance: Tolerance::EXACT, blessing: None }
    }

    /// For the macros. Cargo's word at run time comes first, as tests may be built in one place and run in another.
    #[doc(hidden)]
    pub fn __in_package(built_in: &str, name: impl AsRef<str>) -> Self {
        let package = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| built_in.into());
        Self::new(Path::new(&package).join("tests").join("goldens"), name)
    }

    /// Allows some difference.
    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    /// Decides whether a golden that differs is rewritten, whatever `CELBLIT_BLESS` says. `false` guards a reference
    /// picture that came from elsewhere: a difference then fails the test, under `celblit golden test` too.
    pub fn with_blessing(self, blessing: bool) -> Self {
        Self { blessing: Some(blessing), ..self }
    }

    /// Checks a picture, as [`assert_golden!`](crate::assert_golden) does.
    ///
    /// # Panics
    /// If it differs from the golden, or that is missing or cannot be read.
    #[track_caller]
    pub fn assert<'a>(&self, picture: impl Into<ImageView<'a>>) {
        let check = Check::begin(self, Medium::Picture);
        conclude(check.and_then(|check| check_picture(&check, picture.into())));
    }
}

fn check_picture(check: &Check, picture: ImageView<'_>) -> Outcome {
    let mismatch = match compare(&check.files.golden, picture, check.tolerance()) {
        Ok(difference) => difference.map(|it| Mismatch { cause: it.to_string(), diff: Some(it.to_image()) }),
        Err(error) => Some(error.into()),
    };
    let mut digest = crc32fast::Hasher::new();
    digest_picture(&mut digest, picture);
    check.settle(mismatch, digest.finalize(), || save_png(picture, check.destination()))
}

fn compare(golden: &Path, picture: ImageView<'_>, tolerance: &Tolerance) -> Result<Option<Difference>> {
    let mut golden = Player::open(golden)?;
    if golden.is_animated() {
        return Err(Error::invalid("it holds a whole run, not one picture").with_cure("give each its own name"));
    }
    golden.reach(0)?;
    Ok(Difference::between(golden.picture(), picture, tolerance))
}
