//! What the readers of sound files share: their result, their errors, and fields and samples of any format.

use crate::error::{Error, Result};
use crate::sound::{Encoded, Layout};
use std::fmt::Display;

/// What a reader makes of a file.
pub(super) struct Description {
    pub layout: Layout,
    pub encoded: Box<dyn Encoded>,
}

pub(super) fn truncated() -> Error {
    damaged("it is truncated: the data ends too soon")
}

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::invalid(cause).with_cure("copy or export it again")
}

/// The little-endian field at an offset.
pub(super) fn field<const N: usize>(bytes: &[u8], offset: usize) -> Result<[u8; N]> {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).copied().ok_or_else(truncated)
}

/// A float sample in 16 bits: 1 is 32,768, halves go to the even side, the rest is clamped, and NaN is silence.
pub(super) fn from_float(sample: f64) -> i16 {
    (sample * 32_768.0).round_ties_even() as i16
}
