//! The obvious per-pixel loop, with straight alpha. Also the reference picture.

use crate::pixels::{Buffer, div255, from_rgba_bytes};
use crate::scene::{AMBIENT, CLEAR, Cell, Draw, Effect, H, Scene, W};
use crate::{Contender, Contenders};

struct Naive<'a> {
    scene: &'a Scene,
    cells: Vec<Cell>,
    target: Buffer,
    light_map: Buffer,
}

pub fn contenders(scene: &Scene) -> Contenders<'_> {
    let target = Buffer::new(W * H * scene.zoom().pow(2));
    vec![Box::new(Naive { scene, cells: scene.cells(), target, light_map: Buffer::new(W * H) })]
}

fn channels(a: u32, b: u32, f: impl Fn(u32, u32) -> u32) -> u32 {
    [0, 8, 16, 24].iter().map(|shift| f(a >> shift & 255, b >> shift & 255) << shift).sum()
}

fn over(src: u32, dst: u32) -> u32 {
    match src >> 24 {
        255 => src,
        a => channels(src, dst, |s, d| div255(s * a + d * (255 - a))),
    }
}

fn add(src: u32, dst: u32) -> u32 {
    channels(src, dst, |s, d| (d + div255(s * (src >> 24))).min(255))
}

/// Visits the rectangle of `w` x `h` pixels at `(left, top)`; `sample` gets coordinates within it.
fn paint(
    target: &mut [u32],
    (left, top, [w, h]): (i32, i32, [i32; 2]),
    sample: impl Fn(i32, i32) -> u32,
    blend: impl Fn(u32, u32) -> u32,
) {
    for y in top.max(0)..(top + h).min(H as i32) {
        for x in left.max(0)..(left + w).min(W as i32) {
            let src = sample(x - left, y - top);
            if src >> 24 != 0 {
                let dst = &mut target[y as usize * W + x as usize];
                *dst = blend(src, *dst);
            }
        }
    }
}

fn sprite(target: &mut [u32], cell: &Cell, d: &Draw, effect: Effect) {
    let ([size, height], [w, h]) = (cell.size.map(|side| side as i32), d.size());
    let scale = w / size;
    let at = |x: i32, y: i32| cell.pixels[(y * size + x) as usize];
    let rect = (d.x, d.y, [w, h]);
    match effect {
        Effect::Tint => paint(target, rect, at, |src, dst| over(channels(src, d.tint, |s, t| div255(s * t)), dst)),
        Effect::Add => paint(target, rect, at, add),
        Effect::Scale if w % size != 0 => {
            paint(target, rect, |x, y| at((2 * x + 1) * size / (2 * w), (2 * y + 1) * height / (2 * h)), over)
        }
        Effect::Scale => paint(target, rect, |x, y| at(x / scale, y / scale), over),
        Effect::Rotate => {
            // Maps each pixel's centre back into the cell, in 16.16 fixed point.
            let [sin, cos] = [d.angle.sin(), d.angle.cos()].map(|v| (v * 65536.0).round() as i32);
            let half = ((sin.abs() + cos.abs()) * size / 2 + 65535) >> 16;
            let sample = |x: i32, y: i32| {
                let (x, y) = (2 * (x - half) + 1, 2 * (y - half) + 1);
                let [u, v] = [x * cos + y * sin, y * cos - x * sin].map(|t| (t >> 17) + size / 2);
                if (0..size).contains(&u) && (0..size).contains(&v) { at(u, v) } else { 0 }
            };
            paint(target, (d.x + size / 2 - half, d.y + size / 2 - half, [2 * half; 2]), sample, over)
        }
        _ => paint(target, rect, at, over),
    }
}

impl Contender for Naive<'_> {
    fn name(&self) -> String {
        "naive/scalar".into()
    }

    fn draw(&mut self, frame: usize) {
        if let Effect::Upscale(n) = self.scene.effect {
            for (y, row) in self.target.chunks_exact_mut(W * n).enumerate() {
                let source = from_rgba_bytes(&self.scene.screen[y / n * W * 4..][..W * 4]);
                row.chunks_exact_mut(n).zip(source).for_each(|(run, p)| run.fill(p & 0xff_ffff));
            }
            return;
        }
        let (scene, (before, lights, after)) = (self.scene, self.scene.around_lights(frame));
        if scene.clears {
            self.target.fill(CLEAR);
        }
        before.iter().for_each(|d| sprite(&mut self.target, &self.cells[d.index()], d, scene.effect));
        if let Some(lights) = lights {
            self.light_map.fill(AMBIENT);
            for light in lights {
                let (glow, [x, y]) = (&scene.glows[light.glow], scene.corner(light));
                let side = glow.side() as i32;
                paint(&mut self.light_map, (x, y, [side; 2]), |x, y| glow.pixels[(y * side + x) as usize], add);
            }
            for (pixel, &light) in self.target.iter_mut().zip(self.light_map.iter()) {
                *pixel = channels(light, *pixel, |s, d| div255(s * d));
            }
        }
        after.iter().for_each(|d| sprite(&mut self.target, &self.cells[d.index()], d, scene.effect));
    }

    fn pixels(&mut self) -> Option<Vec<u32>> {
        Some(self.target.to_vec())
    }
}
