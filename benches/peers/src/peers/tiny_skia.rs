//! tiny-skia: `draw_pixmap` with nearest filtering. It has no tint, so that goes through a scratch cell.

use crate::pixels::{from_rgba_bytes, premultiplied_rgba_bytes, to_rgba};
use crate::scene::{AMBIENT, Alpha, CLEAR, Draw, Effect, H, Scene, W};
use crate::{Contender, Contenders};
use tiny_skia::{BlendMode, Color, IntSize, Pixmap, PixmapPaint, Transform};

struct TinySkia<'a> {
    scene: &'a Scene,
    cells: Vec<(Pixmap, BlendMode)>,
    screen: Option<Pixmap>,
    glows: Vec<Pixmap>,
    light_map: Pixmap,
    scratch: Pixmap,
    target: Pixmap,
}

pub fn contenders(scene: &Scene) -> Contenders<'_> {
    let pixmap = |bytes, w: usize, h: usize| Pixmap::from_vec(bytes, IntSize::from_wh(w as u32, h as u32)?);
    let cells = scene.cells().into_iter().map(|c| {
        let mode = match (scene.effect, c.alpha) {
            (Effect::Add, _) => BlendMode::Plus,
            (_, Alpha::Opaque) => BlendMode::Source,
            _ => BlendMode::SourceOver,
        };
        (pixmap(premultiplied_rgba_bytes(&c.pixels), c.size[0], c.size[1]).unwrap(), mode)
    });
    vec![Box::new(TinySkia {
        scene,
        cells: cells.collect(),
        screen: pixmap(scene.screen.clone(), W, H),
        glows: scene
            .glows
            .iter()
            .flat_map(|g| pixmap(premultiplied_rgba_bytes(&g.pixels), g.side(), g.side()))
            .collect(),
        light_map: Pixmap::new(W as u32, H as u32).unwrap(),
        scratch: Pixmap::new(32, 32).unwrap(),
        target: Pixmap::new((W * scene.zoom()) as u32, (H * scene.zoom()) as u32).unwrap(),
    })]
}

fn color(pixel: u32) -> Color {
    let [r, g, b, a] = to_rgba(pixel);
    Color::from_rgba8(r, g, b, a)
}

fn draw(target: &mut Pixmap, source: &Pixmap, (x, y): (i32, i32), blend_mode: BlendMode, transform: Transform) {
    target.draw_pixmap(x, y, source.as_ref(), &PixmapPaint { blend_mode, ..Default::default() }, transform, None);
}

impl Contender for TinySkia<'_> {
    fn name(&self) -> String {
        "tiny-skia 0.12.0/draw_pixmap".into()
    }

    fn draw(&mut self, frame: usize) {
        if let Some(screen) = &self.screen {
            let n = self.scene.zoom() as f32;
            return draw(&mut self.target, screen, (0, 0), BlendMode::Source, Transform::from_scale(n, n));
        }
        if self.scene.clears {
            self.target.fill(color(CLEAR));
        }
        let (before, lights, after) = self.scene.around_lights(frame);
        self.sprites(before);
        if let Some(lights) = lights {
            self.light_map.fill(color(AMBIENT));
            for light in lights {
                let corner = self.scene.corner(light).into();
                draw(&mut self.light_map, &self.glows[light.glow], corner, BlendMode::Plus, Transform::identity());
            }
            draw(&mut self.target, &self.light_map, (0, 0), BlendMode::Modulate, Transform::identity());
        }
        self.sprites(after);
    }

    fn pixels(&mut self) -> Option<Vec<u32>> {
        Some(from_rgba_bytes(self.target.data()))
    }
}

impl TinySkia<'_> {
    fn sprites(&mut self, draws: &[Draw]) {
        for d in draws {
            let (cell, mode) = &self.cells[d.index()];
            let (x, y, half) = (d.x as f32, d.y as f32, cell.width() as f32 / 2.0);
            let (sx, sy) = (d.size[0] as f32 / cell.width() as f32, d.size[1] as f32 / cell.height() as f32);
            let (mut source, mut at, mut transform) = (cell, (d.x, d.y), Transform::identity());
            match self.scene.effect {
                Effect::Tint => {
                    self.scratch.fill(color(d.tint));
                    draw(&mut self.scratch, cell, (0, 0), BlendMode::Modulate, transform);
                    source = &self.scratch;
                }
                Effect::Scale => (at, transform) = ((0, 0), Transform::from_row(sx, 0.0, 0.0, sy, x, y)),
                Effect::Rotate => transform = Transform::from_rotate_at(d.angle.to_degrees(), x + half, y + half),
                _ => {}
            }
            draw(&mut self.target, source, at, *mode, transform);
        }
    }
}
