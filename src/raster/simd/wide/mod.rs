//! The commonest draws on AVX-512, sixteen pixels at a time. That level leaves all others to the AVX2 kernels.
//!
//! They are kernels of their own because mask registers change the plan: a cutout is stored without reading what is
//! beneath it.

mod enlarge;
mod glimpse;
mod ops;
mod rotate;
mod stamp;
mod stretch;

pub(in crate::raster) use enlarge::enlarge_row;
pub(super) use glimpse::paint_queue;
pub(in crate::raster) use rotate::rotate;
pub(in crate::raster) use stamp::{stamp, stamp_plain};
pub(in crate::raster) use stretch::stretch;
