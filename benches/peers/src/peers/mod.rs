//! One file per contender. Each peer gets its cells cut out, pre-converted and pre-flipped, and opaque cells
//! marked as such; tint, scale and angle are applied in the timed frame. Glows are ready-made pictures. Upscales start from the
//! peer's own framebuffer format, so no peer pays for a swizzle. The C peers' small handles are
//! left to process exit.

pub mod blend2d;
#[cfg(feature = "blit")]
pub mod blit;
pub mod celblit;
pub mod limit;
pub mod naive;
pub mod pixman;
pub mod pygame;
pub mod sdl3;
pub mod tiny_skia;
pub mod vello;

pub const ALL: &[crate::Factory] = &[
    celblit::contenders,
    naive::contenders,
    sdl3::contenders,
    pixman::contenders,
    blend2d::contenders,
    pygame::contenders,
    tiny_skia::contenders,
    vello::contenders,
    #[cfg(feature = "blit")]
    blit::contenders,
    limit::contenders,
];
