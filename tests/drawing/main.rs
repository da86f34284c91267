//! Everything that is drawn or animated, at every SIMD level.

mod allocation;
mod anim;
mod ascii;
mod blending;
mod effects;
mod framebuffer;
mod grids;
mod growth;
mod lists;
mod looks;
mod pictures;
mod placement;
mod png;
mod properties;
mod random;
mod scene;
mod shapes;
mod short_cuts;
mod text;
