//! Kernels over pixel slices. `reference` states the pixel rules in the plainest code, and everything else here
//! must equal it bit for bit.

mod blend;
mod blit;
mod level;
mod list;
mod outline;
mod painter;
mod reference;
mod simd;
mod swap;
mod target;
mod texels;
mod turn;
mod upscale;

use crate::color::CacheLine;
pub use blend::Blend;
pub(crate) use blend::{Paint, Shade};
pub(crate) use blit::{Axis, Blit, Sampler, Stamp};
pub use level::SimdLevel;
pub(crate) use list::{DrawList, Entry, recycle};
pub use swap::PaletteSwap;
pub(crate) use target::Target;
pub(crate) use texels::{AlphaClass, Texels};
pub(crate) use turn::Turn;
pub use upscale::{PixelFormat, Surface, Viewport};
