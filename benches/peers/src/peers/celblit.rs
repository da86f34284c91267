//! celblit, through its public API. Unlike the peers, it gets no flipped copies of the cells.

use crate::pixels::{Buffer, from_rgba_bytes};
use crate::scene::{AMBIENT, CELLS, CLEAR, Draw, Effect, GRID, H, Light, Part, Scene, W};
use crate::{Contender, Contenders};
use celblit::{Blend, Cell, Color, Depth, Framebuffer, Grid, Image, PixelFormat, Sheet, SimdLevel, Sprite, Surface};
use celblit::{Parallax, Text, Tile, Tilemap, Tileset};

#[derive(Clone, Copy, PartialEq)]
enum Path {
    /// One call of `draw` for each sprite and each tile.
    Immediate,
    /// The call that a game would use for each part: a tilemap, a parallax layer, wrapped text, particles, or a sorted
    /// list that is recorded and sorted within the timed frame.
    List,
}

struct Celblit<'a> {
    scene: &'a Scene,
    path: Path,
    cells: Vec<Vec<Cell>>,
    /// The map of each frame's tiles.
    maps: Vec<Tilemap>,
    screen: Framebuffer,
    /// What an upscale scene writes to.
    window: Buffer,
}

pub fn contenders(scene: &Scene) -> Contenders<'_> {
    let paths: &[Path] = if scene.zoom() > 1 { &[Path::Immediate] } else { &[Path::Immediate, Path::List] };
    let checked = |&path: &Path| -> Box<dyn Contender> {
        let (mut fast, mut reference) = (Celblit::new(scene, path), Celblit::new(scene, Path::Immediate));
        reference.screen = reference.screen.with_simd_level(SimdLevel::Scalar);
        for frame in 0..scene.frames.len() {
            fast.draw(frame);
            reference.draw(frame);
            assert!(fast.pixels() == reference.pixels(), "{} differs from the scalar reference", fast.name());
        }
        Box::new(fast)
    };
    paths.iter().map(checked).collect()
}

fn colors(rgba: &[u8]) -> Vec<Color> {
    rgba.as_chunks().0.iter().map(|&[r, g, b, a]| Color::rgba(r, g, b, a)).collect()
}

/// The tile layers of a frame. A layer ends where the rows start over.
fn tilemap(tileset: &Tileset, draws: &[Draw], parts: &[Part]) -> Tilemap {
    let tiles = parts.iter().find_map(|part| if let Part::Tiles(tiles) = part { Some(tiles.clone()) } else { None });
    let tiles = &draws[tiles.unwrap_or_default()];
    let mut map = Tilemap::new(tileset.clone()).with_tile_size((16, 16));
    for (index, layer) in tiles.chunk_by(|a, b| a.y <= b.y).enumerate() {
        map.add_layer(&index.to_string()).set_offset((layer[0].x.rem_euclid(16), layer[0].y.rem_euclid(16)));
        for d in layer {
            let tile = Tile::new(usize::from(d.sheet) * CELLS + usize::from(d.cell));
            map.set_tile(index, (d.x.div_euclid(16), d.y.div_euclid(16)), tile);
        }
    }
    map
}

fn draw_lights(screen: &mut Framebuffer, scene: &Scene, lights: &[Light]) {
    screen.draw_lights(Color::hex(AMBIENT), |light_map| {
        for light in lights {
            let glow = &scene.glows[light.glow];
            light_map.draw_glow((light.x, light.y), glow.radius, glow.color);
        }
    });
}

impl<'a> Celblit<'a> {
    fn new(scene: &'a Scene, path: Path) -> Self {
        let cut = |sheet: &crate::scene::Sheet| {
            let image = Image::from_pixels((sheet.size[0] * GRID, sheet.size[1] * GRID), colors(&sheet.rgba)).unwrap();
            let sheet = Sheet::from_grid(&image, Grid::split(GRID as u32, GRID as u32)).unwrap();
            sheet.frames().iter().map(|frame| frame.cell().clone()).collect()
        };
        let mut screen = Framebuffer::opaque((W, H));
        screen.edit_bytes(|bytes| bytes[..scene.screen.len()].copy_from_slice(&scene.screen));
        let window = Buffer::new(W * H * scene.zoom().pow(2));
        let cells: Vec<Vec<Cell>> = scene.sheets.iter().map(cut).collect();
        let tileset = Tileset::new(&Sheet::from_cells(cells[..if scene.has_tiles() { 2 } else { 0 }].concat()));
        let maps =
            scene.frames.iter().zip(&scene.parts).map(|(draws, parts)| tilemap(&tileset, draws, parts)).collect();
        Self { scene, path, cells, maps, screen, window }
    }

    fn sprites(&mut self, frame: usize, options: impl for<'c> Fn(Sprite<'c>, &Draw) -> Sprite<'c>) {
        let sprite = |d: &Draw| options(self.cells[d.sheet as usize][d.cell as usize].sprite(), d);
        let (scene, screen) = (self.scene, &mut self.screen);
        let (before, lights, after) = scene.around_lights(frame);
        // A game's frame always starts with a clear, which celblit skips by itself where it can.
        if scene.clears || self.path == Path::List {
            screen.clear(Color::hex(CLEAR));
        }
        if self.path == Path::Immediate {
            for (draws, lights) in [(before, lights), (after, None)] {
                draws.iter().for_each(|d| screen.draw(sprite(d), (d.x, d.y)));
                lights.inspect(|lights| draw_lights(screen, scene, lights));
            }
            return;
        }
        for part in &scene.parts[frame] {
            match part {
                Part::Tiles(_) => screen.draw_map(&self.maps[frame], 0),
                // A scene's order is fixed, which a stable sort of one depth keeps.
                Part::Sprites(draws) => screen.sorted(|list| {
                    let draws = scene.frames[frame][draws.clone()].iter();
                    draws.for_each(|d| list.push_at(sprite(d), (d.x, d.y), Depth::layer(0)));
                }),
                &Part::Parallax { sheet, corner, downwards } => {
                    screen.draw_parallax(
                        &self.cells[sheet][0],
                        corner,
                        Parallax::new(0).repeat_x(true).repeat_y(downwards),
                    );
                }
                Part::Lights => draw_lights(screen, scene, lights.unwrap_or_default()),
                Part::Text { words, corner, wrap } => screen.draw_text(Text::new(words).wrap(*wrap), *corner),
                Part::Particles(particles) => screen.draw_particles(particles),
            }
        }
    }
}

impl Contender for Celblit<'_> {
    fn name(&self) -> String {
        if self.path == Path::List { "celblit/list" } else { "celblit/immediate" }.into()
    }

    fn draw(&mut self, frame: usize) {
        match self.scene.effect {
            Effect::None if matches!(self.scene.name, "flips" | "level") => {
                self.sprites(frame, |s, d| s.flip_x(d.flip_x).flip_y(d.flip_y))
            }
            Effect::None => self.sprites(frame, |s, _| s),
            Effect::Tint => {
                self.sprites(frame, |s, d| s.flip_x(d.flip_x).tint(Color::hex(d.tint).with_alpha((d.tint >> 24) as u8)))
            }
            Effect::Add => self.sprites(frame, |s, _| s.blend(Blend::Add)),
            Effect::Scale => self.sprites(frame, |s, d| {
                let cell = s.cell().size();
                s.scale_xy(d.size[0] as f32 / cell.width as f32, d.size[1] as f32 / cell.height as f32)
            }),
            Effect::Rotate => self.sprites(frame, |s, d| s.rotate(d.angle)),
            Effect::Upscale(n) => {
                Surface::new(&mut self.window, (W * n, H * n), PixelFormat::Xrgb8888).unwrap().present(&self.screen);
            }
        }
    }

    fn pixels(&mut self) -> Option<Vec<u32>> {
        Some(if self.scene.zoom() > 1 { self.window.to_vec() } else { from_rgba_bytes(self.screen.bytes()) })
    }
}
