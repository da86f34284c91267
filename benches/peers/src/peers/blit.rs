//! The `blit` crate: one-bit masks only.

use crate::pixels::Buffer;
use crate::scene::{Alpha, CLEAR, Effect, H, Scene, W};
use crate::{Contender, Contenders};
use blit::{Blit, BlitBuffer, BlitOptions, geom::Size};

struct BlitCrate<'a> {
    scene: &'a Scene,
    cells: Vec<BlitBuffer>,
    target: Buffer,
}

pub fn contenders(scene: &Scene) -> Contenders<'_> {
    if scene.effect != Effect::None || !scene.lighting.is_empty() || scene.sheets.iter().any(|s| s.alpha == Alpha::Soft)
    {
        return vec![];
    }
    let cells = scene.cells().iter().map(|c| BlitBuffer::from_buffer(&c.pixels, c.size[0], 127)).collect();
    vec![Box::new(BlitCrate { scene, cells, target: Buffer::new(W * H) })]
}

impl Contender for BlitCrate<'_> {
    fn name(&self) -> String {
        "blit 0.8.5/mask".into()
    }

    fn draw(&mut self, frame: usize) {
        self.target.fill(CLEAR);
        for d in &self.scene.frames[frame] {
            self.cells[d.index()].blit(&mut self.target, Size::new(W, H), &BlitOptions::new_position(d.x, d.y));
        }
    }

    fn pixels(&mut self) -> Option<Vec<u32>> {
        Some(self.target.to_vec())
    }
}
