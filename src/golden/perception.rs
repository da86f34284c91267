//! Whether a person would notice that a pixel has changed, by the rules of pixelmatch 8.
//!
//! There are two. Colours look alike if they are close in Oklab (Björn Ottosson, 2020). A pixel is anti-aliased if it
//! lies on a slope of brightness that leads to a flat area (V. Vyšniauskas, 2009). Every constant and tie below is the
//! one that pixelmatch has, so that both count the same pixels; `.ci/parts/pixelmatch` checks that they do.

use crate::color::Color;
use crate::image::ImageView;
use std::sync::LazyLock;

type At = (usize, usize);

/// Whether two colours are within `threshold` of each other, where black to white is 1. `index` is the pixel's place
/// in its picture.
pub(super) fn looks_alike(one: Color, other: Color, index: usize, threshold: f64) -> bool {
    // Each pixel has one of eight backgrounds, so that no change of alpha can hide against all of them.
    let hash = (index as u32).wrapping_mul(0x9e37_79b1);
    let background = [31, 30, 29].map(|bit| if hash >> bit & 1 == 1 { 207 } else { 48 });
    let ([lightness, a, b], other) = (oklab(one, background), oklab(other, background));
    let (lightness, a, b) = (lightness - other[0], a - other[1], b - other[2]);
    // The "HyAB" distance adds the difference of lightness to that of hue and chroma.
    lightness.abs() + (a * a + b * b).sqrt() <= threshold
}

/// The lightness, a and b of a colour that lies over `background`.
fn oklab(color: Color, background: [u32; 3]) -> [f64; 3] {
    const RGB_TO_CONES: [[f64; 3]; 3] = [
        [0.412_221_470_8, 0.536_332_536_3, 0.051_445_992_9],
        [0.211_903_498_2, 0.680_699_545_1, 0.107_396_956_6],
        [0.088_302_461_9, 0.281_718_837_6, 0.629_978_700_5],
    ];
    const CONES_TO_LAB: [[f64; 3]; 3] = [
        [0.210_454_255_3, 0.793_617_785_0, -0.004_072_046_8],
        [1.977_998_495_1, -2.428_592_205_0, 0.450_593_709_9],
        [0.025_904_037_1, 0.782_771_766_2, -0.808_675_766_0],
    ];
    let times = |matrix: [[f64; 3]; 3], [x, y, z]: [f64; 3]| matrix.map(|row| row[0] * x + row[1] * y + row[2] * z);
    let alpha = u32::from(color.a);
    let linear = [(color.r, background[0]), (color.g, background[1]), (color.b, background[2])]
        .map(|(over, under)| linear_light(f64::from(u32::from(over) * alpha + under * (255 - alpha)) / 255.0));
    let [lightness, a, b] = times(CONES_TO_LAB, times(RGB_TO_CONES, linear).map(cube_root));
    [with_toe(lightness), a, b]
}

/// Flattens the dark end of Oklab's lightness, as a screen does not show how far apart near-blacks are.
fn with_toe(lightness: f64) -> f64 {
    const K1: f64 = 0.206;
    const K2: f64 = 0.03;
    const K3: f64 = (1.0 + K1) / (1.0 + K2);
    let shifted = K3 * lightness - K1;
    (shifted + (shifted * shifted + 4.0 * K2 * K3 * lightness).sqrt()) / 2.0
}

/// Undoes sRGB's curve for a channel from 0 to 255.
fn linear_light(channel: f64) -> f64 {
    static SAMPLES: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let curve = |c: f64| if c <= 0.04045 { c / 12.92 } else { libm::pow((c + 0.055) / 1.055, 2.4) };
        (0..=256).map(|channel| curve(f64::from(channel) / 255.0)).collect()
    });
    interpolate(&SAMPLES, channel)
}

/// The cube root of a number from 0 to 1.
fn cube_root(number: f64) -> f64 {
    const STEPS: f64 = 4096.0;
    static SAMPLES: LazyLock<Vec<f64>> =
        LazyLock::new(|| (0..=STEPS as u32 + 1).map(|step| libm::cbrt(f64::from(step) / STEPS)).collect());
    // The curve is too steep near 0 for straight lines to follow it.
    if number * STEPS < 8.0 { libm::cbrt(number) } else { interpolate(&SAMPLES, number * STEPS) }
}

fn interpolate(samples: &[f64], position: f64) -> f64 {
    let index = position as usize;
    samples[index] + (samples[index + 1] - samples[index]) * (position - index as f64)
}

/// Whether a pixel of `picture` smooths an edge. `other` is the picture that it is compared with, of the same size.
pub(super) fn is_antialiased(at: At, picture: ImageView<'_>, other: ImageView<'_>) -> bool {
    let contrast = |neighbour| brighter_by(pixel(picture, at), pixel(picture, neighbour));
    if is_flat(at, picture, |neighbour| contrast(neighbour) == 0.0) {
        return false;
    }
    // Of equally steep neighbours, the first counts.
    let steepest = |sign: f64| {
        let slopes = neighbours(at, picture).map(|neighbour| (Some(neighbour), sign * contrast(neighbour)));
        slopes.fold((None, 0.0), |best, next| if next.1 > best.1 { next } else { best }).0
    };
    let Some((darkest, brightest)) = steepest(1.0).zip(steepest(-1.0)) else { return false };
    let is_plain = |end, picture| is_flat(end, picture, |neighbour| pixel(picture, neighbour) == pixel(picture, end));
    [darkest, brightest].into_iter().any(|end| is_plain(end, picture) && is_plain(end, other))
}

/// Whether three or more of a pixel's neighbours are like it. The picture's border counts as one.
fn is_flat(at: At, picture: ImageView<'_>, is_alike: impl Fn(At) -> bool) -> bool {
    let (count, alike) =
        neighbours(at, picture).fold((0, 0), |(count, alike), next| (count + 1, alike + u8::from(is_alike(next))));
    alike + u8::from(count < 8) >= 3
}

/// The pixels around one, column by column.
fn neighbours((x, y): At, picture: ImageView<'_>) -> impl Iterator<Item = At> + use<> {
    let around = |middle: usize, length: u32| middle.saturating_sub(1)..(middle + 2).min(length as usize);
    let (columns, rows) = (around(x, picture.size().width), around(y, picture.size().height));
    columns.flat_map(move |column| rows.clone().map(move |row| (column, row))).filter(move |&at| at != (x, y))
}

fn pixel(picture: ImageView<'_>, (x, y): At) -> Color {
    picture.row(y)[x]
}

/// The difference in Rec. 601 luma of two colours over white. If that is none, the more opaque counts as brighter.
fn brighter_by(one: Color, other: Color) -> f64 {
    let over_white = |channel: u8, alpha: u8| (i32::from(channel) - 255) * i32::from(alpha);
    let [red, green, blue] = [(one.r, other.r), (one.g, other.g), (one.b, other.b)]
        .map(|(first, second)| f64::from(over_white(first, one.a) - over_white(second, other.a)) / 255.0);
    let luma = red * 0.298_895_31 + green * 0.586_622_47 + blue * 0.114_482_23;
    if luma == 0.0 { (f64::from(one.a) - f64::from(other.a)) / 2.0 } else { luma }
}
