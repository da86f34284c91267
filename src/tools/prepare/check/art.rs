//! Faults in the pixels themselves: enlarging and smoothing.

use super::{Fault, Finding, Severity};
use crate::color::{Color, mul255};
use crate::image::ImageView;
use crate::time::gcd;

/// `pictures` are the sheet's distinct ones, trimmed.
pub(super) fn resized(pictures: &[ImageView<'_>]) -> Option<Finding> {
    upscaled(pictures).or_else(|| blurred(pictures))
}

pub(super) fn of_the_art(
    severity: Severity,
    fault: Fault,
    cause: String,
    effect: &'static str,
    cure: String,
) -> Finding {
    Finding { severity, fault, place: "the art".into(), cause, effect, cure }
}

pub(super) fn rows(picture: ImageView<'_>) -> impl Iterator<Item = &[Color]> + Clone {
    picture.rows_of(picture.size().into())
}

/// Enlarged art changes colour only every so many pixels.
fn upscaled(pictures: &[ImageView<'_>]) -> Option<Finding> {
    /// A few plain boxes share a factor by chance.
    const LEAST_CHANGES: usize = 4;
    let (mut factor, mut detailed) = (0, false);
    for &picture in pictures {
        let mut column_changes = vec![false; picture.size().width as usize];
        for row in rows(picture) {
            column_changes.iter_mut().zip(row.windows(2)).for_each(|(changes, pair)| *changes |= pair[0] != pair[1]);
        }
        let row_changes: Vec<bool> = rows(picture).zip(rows(picture).skip(1)).map(|(a, b)| a != b).collect();
        // Counting from the first change allows for art that was cropped after it was enlarged.
        let fewest = [column_changes, row_changes].map(|changes| {
            let places: Vec<usize> = (0..changes.len()).filter(|&index| changes[index]).collect();
            factor = places.windows(2).fold(factor, |factor, pair| gcd(factor, (pair[1] - pair[0]) as u128));
            places.len()
        });
        detailed |= fewest.iter().all(|&count| count >= LEAST_CHANGES);
        if factor == 1 {
            return None;
        }
    }
    detailed.then(|| {
        of_the_art(
            Severity::Warning,
            Fault::Upscaled,
            format!("every pixel is a {factor}x{factor} block, so it has been enlarged {factor} times"),
            "pixels of mixed sizes, and blocks that slip off the pixel grid as they move",
            format!("export it at 100%, and draw it with .scale({factor}) if it should be large"),
        )
    })
}

/// Crisp art, antialiased or not, crosses many of its edges in one step. Smoothed art crosses nearly none so.
fn blurred(pictures: &[ImageView<'_>]) -> Option<Finding> {
    const LEAST_EDGES: u64 = 24;
    let mut edges = Edges::default();
    for &picture in pictures {
        rows(picture).for_each(|row| edges.scan(row.iter().copied()));
        (0..picture.size().width as usize).for_each(|x| edges.scan(rows(picture).map(|row| row[x])));
    }
    (edges.all >= LEAST_EDGES && edges.sharp * 8 < edges.all).then(|| {
        // Smoke and glows are soft by design, and have next to nothing that is solid.
        let count = |test: fn(&&Color) -> bool| pictures.iter().flat_map(|art| art.pixels()).filter(test).count();
        of_the_art(
            Severity::warning_if(count(|pixel| pixel.a >= 250) * 8 > count(|pixel| pixel.a > 0)),
            Fault::Blurred,
            format!(
                "{}% of its edges fade over several pixels, as after a smooth resize",
                100 - 100 * edges.sharp / edges.all
            ),
            "soft, muddy sprites with halos",
            "export it again at 100%, or resize it with nearest-neighbour sampling".into(),
        )
    })
}

#[derive(Default)]
struct Edges {
    all: u64,
    /// Those with most of their contrast between one pixel and the next.
    sharp: u64,
}

impl Edges {
    /// An edge is a stretch of a line that grows steadily lighter, or darker, by much. A long one is a gradient.
    fn scan(&mut self, line: impl Iterator<Item = Color>) {
        const LEAST_CONTRAST: i32 = 200;
        const LONGEST: u32 = 12;
        let mut lightness = line.map(|pixel| {
            // Alpha counts too, or a black outline would not stand out from nothing.
            [pixel.r, pixel.g, pixel.b, 255].map(|channel| i32::from(mul255(channel, pixel.a))).iter().sum::<i32>()
        });
        let Some(mut previous) = lightness.next() else { return };
        let (mut contrast, mut steepest, mut length) = (0_i32, 0, 0);
        for step in lightness.map(|value| value - std::mem::replace(&mut previous, value)).chain([0]) {
            if step.signum() != contrast.signum() {
                if contrast.abs() >= LEAST_CONTRAST && length <= LONGEST {
                    self.all += 1;
                    self.sharp += u64::from(steepest * 10 >= contrast.abs() * 7);
                }
                (contrast, steepest, length) = (0, 0, 0);
            }
            (contrast, steepest, length) = (contrast + step, steepest.max(step.abs()), length + 1);
        }
    }
}

/// Whether two colours pass for one, whatever their alphas.
pub(super) fn is_near(a: Color, b: Color) -> bool {
    [(a.r, b.r), (a.g, b.g), (a.b, b.b)].iter().all(|(a, b)| a.abs_diff(*b) <= 20)
}
