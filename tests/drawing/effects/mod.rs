//! Palettes, retro effects and hit tests.

mod hits;
mod palettes;
mod picture;
mod scanlines;

#[cfg(feature = "formats")]
mod palette_files;

/// Numbers that a game's arithmetic can reach by mistake.
const WILD: [f64; 11] =
    [0.0, 1e-30, -1.0, 3.0, 1e6, -2147483648.0, 4294967295.0, 1e30, -1e300, f64::INFINITY, f64::NAN];
