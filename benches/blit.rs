//! Sprites against a plain per-pixel loop, at each SIMD level and in growing numbers: `cargo bench --bench blit`.
//!
//! `benches/peers` compares celblit with other libraries.

use celblit::SimdLevel;
use celblit::prelude::*;
use std::hint::black_box;
use std::time::{Duration, Instant};

const SIDE: i32 = 32;
const BACKDROP: Color = Color::hex(0x202838);

/// A speckled disc with a hole in it. A little over half of it is visible.
fn cutout(rng: &mut Rng) -> Image {
    let hole = Vec2::new(rng.range(10.0..22.0), rng.range(10.0..22.0));
    let mut image = Image::new((SIDE, SIDE), Color::TRANSPARENT);
    for (index, pixel) in (0..).zip(image.pixels_mut()) {
        let at = Vec2::from((index % SIDE, index / SIDE));
        if at.distance(Vec2::new(15.5, 15.5)) < rng.range(13.0..15.0) && at.distance(hole) > 3.5 {
            *pixel = Color::hex(rng.next_u32());
        }
    }
    image
}

/// Which picture, and where. Some cross the edges.
fn scatter(rng: &mut Rng, count: usize) -> Vec<(usize, Point)> {
    (0..count).map(|_| (rng.range(0..64), Point::new(rng.range(-8..616), rng.range(-8..336)))).collect()
}

/// What one would write without a library.
fn plain_loop(screen: &mut [Color], images: &[Image], draws: &[(usize, Point)]) {
    screen.fill(BACKDROP);
    for &(image, at) in draws {
        for y in at.y.max(0)..(at.y + SIDE).min(360) {
            for x in at.x.max(0)..(at.x + SIDE).min(640) {
                let texel = images[image].pixels()[((y - at.y) * SIDE + x - at.x) as usize];
                if texel.a != 0 {
                    screen[(y * 640 + x) as usize] = texel;
                }
            }
        }
    }
}

fn immediate(screen: &mut Framebuffer, cells: &[Cell], draws: &[(usize, Point)]) {
    screen.clear(BACKDROP);
    draws.iter().for_each(|&(cell, at)| screen.draw(&cells[cell], at));
}

fn sorted_by_y(screen: &mut Framebuffer, cells: &[Cell], draws: &[(usize, Point)]) {
    screen.clear(BACKDROP);
    screen.sorted(|list| draws.iter().for_each(|&(cell, at)| list.push(&cells[cell], at)));
}

/// The least time of each of `count` jobs, in microseconds. They take turns, so that a busy spell slows them all.
fn least(count: usize, mut run: impl FnMut(usize)) -> Vec<f64> {
    let mut least = vec![f64::MAX; count];
    for job in (0..count).cycle().take(20 * count) {
        let turn = Instant::now();
        while turn.elapsed() < Duration::from_millis(40) {
            let before = Instant::now();
            run(job);
            least[job] = least[job].min(before.elapsed().as_secs_f64() * 1e6);
        }
    }
    least
}

fn main() {
    let mut rng = Rng::default();
    let images: Vec<Image> = (0..64).map(|_| cutout(&mut rng)).collect();
    let cells: Vec<Cell> = images.iter().map(Cell::new).collect();

    let (draws, mut expected) = (scatter(&mut rng, 2000), vec![BACKDROP; 640 * 360]);
    let levels: Vec<_> = SimdLevel::available().collect();
    let mut screens: Vec<_> =
        levels.iter().map(|&level| Framebuffer::opaque(Size::SCREEN).with_simd_level(level)).collect();
    let times = least(levels.len() + 1, |job| match screens.get_mut(job) {
        Some(screen) => immediate(black_box(screen), &cells, &draws),
        None => plain_loop(black_box(&mut expected), &images, &draws),
    });
    let plain = times[levels.len()];
    println!("2,000 cutout sprites of 32x32\n{:<12}{plain:>8.0} µs", "plain loop");
    for ((level, screen), time) in levels.iter().zip(&screens).zip(times) {
        assert!(screen.pixels() == expected, "{level} draws another picture");
        println!("{level:<12}{time:>8.0} µs{:>8.2}x", plain / time);
    }

    println!("\n{:>8}{:>22}{:>22}", "sprites", "immediate", "sorted by y");
    let (mut screen, mut before) = (Framebuffer::opaque(Size::SCREEN), None::<[f64; 2]>);
    // Every count draws the same sprites, in more or fewer frames. A small frame that was repeated would be learnt by
    // the caches and the branch predictor, as a large one cannot be.
    let draws = scatter(&mut rng, 200_000);
    let counts = [200, 2000, 20_000, 200_000];
    let totals = least(2 * counts.len(), |job| {
        let draw = [immediate, sorted_by_y][job % 2];
        draws.chunks(counts[job / 2]).for_each(|frame| draw(black_box(&mut screen), &cells, frame));
    });
    for (count, totals) in counts.into_iter().zip(totals.as_chunks::<2>().0) {
        let times = totals.map(|total| total / (draws.len() / count) as f64);
        let [direct, sorted] = [0, 1].map(|path| match before {
            Some(before) => format!("{:.0} µs, {:.1}x", times[path], times[path] / before[path]),
            None => format!("{:.0} µs", times[path]),
        });
        println!("{count:>8}{direct:>22}{sorted:>22}");
        before = Some(times);
    }
}
