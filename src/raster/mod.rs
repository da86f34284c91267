//! The blitter: everything between "draw this here" and the pixels.
//!
//! The rules come first. `blit.rs` says which texel lands on which pixel, `blend.rs` what colour results, and `glow.rs`
//! and `scanline.rs` the same for those two effects. `reference.rs` applies them one pixel at a time. All the rest
//! exists to get the same bits sooner, and the tests compare it with the reference at every SIMD level.
//!
//! A draw then goes through three layers:
//!
//! 1. A [`Target`] owns the pixels. It puts off a clear that may never be seen, knows whether every pixel is opaque, and
//!    chooses how a whole [`DrawList`] is painted.
//! 2. Its `Painter` chooses the kernel for each draw. No other place does.
//! 3. The `kernels` are the loops. Start with `kernels/unscaled.rs`.
//!
//! Most of the speed comes from work that is not done. A cell's [`Texels`] are trimmed and classed as opaque, cutout or
//! translucent when it is made, so most draws need no arithmetic. Blending onto an opaque pixel needs no division. And in
//! a crowd, what ends up hidden is never painted.

mod blend;
mod blit;
mod cache;
mod canvas;
mod falloffs;
mod glow;
mod indexed;
mod kernels;
mod level;
mod list;
mod painter;
mod reference;
mod rotation;
mod scanline;
mod strips;
mod swap;
mod target;
mod texels;
mod upscale;

pub use blend::Blend;
pub(crate) use blend::{Paint, Shade};
pub(crate) use blit::{Axis, Blit, Sampler, Square, UnscaledBlit};
pub(crate) use glow::Glow;
pub use level::SimdLevel;
pub(crate) use list::{DrawList, Entry, recycle};
pub(crate) use rotation::Rotation;
pub(crate) use scanline::{LineAxis, TextureLine};
pub use swap::PaletteSwap;
#[doc(hidden)]
pub use target::__ListStrategy;
pub(crate) use target::Target;
pub(crate) use texels::{AlphaClass, Texels};
pub use upscale::{PixelFormat, Surface, Viewport};
