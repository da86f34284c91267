//! What the writer of each format does, and the unit in which it is told the time.

use crate::error::Result;
use crate::image::ImageView;
use crate::time::{Span, TICKS_PER_SECOND};

/// One second in "instants": a unit that divides ticks, milliseconds and every usual frame rate, so that times add up
/// exactly in one integer. It is 20 times the least common multiple of 1 to 30.
pub(crate) const SECOND: u128 = 46_581_791_256_000;

/// A span in the unit of [`SECOND`], unless it was made from nonsense.
pub(crate) fn instants(span: Span) -> Option<u128> {
    let (ticks, parts) = span.fraction()?;
    Some(u128::from(ticks) * (SECOND / u128::from(TICKS_PER_SECOND)) / u128::from(parts))
}

/// What the two formats have in common. Durations are in the unit of [`SECOND`].
pub(super) trait Encode: Send + Sync {
    fn push(&mut self, picture: ImageView<'_>, duration: u128) -> Result<()>;
    fn finish(self: Box<Self>) -> Result<()>;
}
