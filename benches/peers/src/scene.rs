//! The scenes: RGBA sheets and draw commands, all made by a seeded generator.

use crate::pixels::from_rgba;
use crate::real_art::RealArt;
use crate::rng::Rng;
use crate::{art, whole_frames};
use celblit::{Color, Particles, Vec2};
use std::f32::consts::TAU;
use std::ops::Range;

pub const W: usize = 640;
pub const H: usize = 360;
pub const CLEAR: u32 = 0xff20_2838;
/// The light where no glow reaches.
pub const AMBIENT: u32 = 0xff30_3858;
/// Distinct frames per scene, so that a branch predictor cannot learn a single frame by heart.
pub const FRAMES: usize = 8;
/// A sheet is `GRID` x `GRID` cells.
pub const GRID: usize = 8;
pub const CELLS: usize = GRID * GRID;

pub const NAMES: [&str; 22] = [
    "cutout16",
    "cutout32",
    "sparse",
    "blend32",
    "tint32",
    "add32",
    "scale3",
    "rotate",
    "tiles",
    "game",
    "upscale2",
    "upscale3",
    "upscale6",
    "odd",
    "mixed",
    "flips",
    "scale2",
    "squash",
    "lights",
    "text",
    "particles",
    "level",
];

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Alpha {
    Opaque,
    Cutout,
    Soft,
}

/// Straight-alpha RGBA bytes, `GRID` cells on a side.
pub struct Sheet {
    /// A cell's width and height.
    pub size: [usize; 2],
    pub alpha: Alpha,
    pub rgba: Vec<u8>,
}

impl Sheet {
    pub fn blank(size: [usize; 2], alpha: Alpha) -> Self {
        Self { size, alpha, rgba: vec![0; CELLS * size[0] * size[1] * 4] }
    }

    pub fn set_cell(&mut self, cell: usize, pixels: &[Color]) {
        let [w, h] = self.size;
        for (p, color) in pixels.iter().enumerate() {
            let at = (cell / GRID * h + p / w) * GRID * w + cell % GRID * w + p % w;
            self.rgba.as_chunks_mut().0[at] = [color.r, color.g, color.b, color.a];
        }
    }
}

/// A round light, and the same as a square picture in straight `0xAARRGGBB`.
pub struct Glow {
    pub radius: i32,
    pub color: Color,
    pub pixels: Vec<u32>,
}

impl Glow {
    pub fn side(&self) -> usize {
        2 * self.radius as usize + 1
    }
}

/// One of [`Scene::glows`], centred on a pixel.
pub struct Light {
    pub glow: usize,
    pub x: i32,
    pub y: i32,
}

/// Lights that are added onto [`AMBIENT`]. Their sum multiplies the picture once it has `after` of its draws.
pub struct Lighting {
    pub after: usize,
    pub lights: Vec<Light>,
}

/// What some of a frame's draws stand for, in celblit's terms.
pub enum Part {
    Tiles(Range<usize>),
    Sprites(Range<usize>),
    /// The first cell of a sheet, repeated across the screen.
    Parallax {
        sheet: usize,
        corner: (i32, i32),
        downwards: bool,
    },
    Lights,
    Text {
        words: String,
        corner: Vec2,
        wrap: i32,
    },
    Particles(Box<Particles>),
}

/// What a scene does to every sprite besides placing it.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Effect {
    None,
    Tint,
    Add,
    Scale,
    Rotate,
    /// No sprites: scale `Scene::screen` by this factor into 0RGB.
    Upscale(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub sheet: u8,
    pub cell: u8,
    pub flip_x: bool,
    pub flip_y: bool,
    /// The width and height on screen, before rotation.
    pub size: [u8; 2],
    /// Top left corner, before rotation.
    pub x: i32,
    pub y: i32,
    /// Straight `0xAARRGGBB`, multiplied into the sprite.
    pub tint: u32,
    /// Radians, clockwise about the centre.
    pub angle: f32,
}

pub struct Scene {
    pub name: &'static str,
    pub effect: Effect,
    pub sheets: Vec<Sheet>,
    pub frames: Vec<Vec<Draw>>,
    /// The same frames, part by part.
    pub parts: Vec<Vec<Part>>,
    /// Whether a frame starts with a clear. It need not if its first draws cover the screen.
    pub clears: bool,
    pub glows: Vec<Glow>,
    /// Each frame's lights. It is empty if the scene has none.
    pub lighting: Vec<Lighting>,
    /// The `W` x `H` RGBA input of an upscale scene.
    pub screen: Vec<u8>,
}

/// One cell cut out of its sheet, as straight `0xAARRGGBB`.
pub struct Cell {
    /// A cell's width and height.
    pub size: [usize; 2],
    pub alpha: Alpha,
    pub pixels: Vec<u32>,
}

impl Draw {
    pub fn size(&self) -> [i32; 2] {
        self.size.map(i32::from)
    }

    /// This draw's place in [`Scene::cells`].
    pub fn index(&self) -> usize {
        (self.sheet as usize * 4 + self.flip_x as usize + 2 * self.flip_y as usize) * CELLS + self.cell as usize
    }
}

impl Scene {
    /// The scene of a name. Its cells are cut from `real_art` wherever that has suitable ones, and are otherwise discs.
    pub fn new(name: &str, real_art: Option<&RealArt>) -> Option<Self> {
        let name = *NAMES.iter().find(|&&n| n == name)?;
        let sheet = |rng: &mut Rng, size, alpha, brightness| {
            // The discs are made in any case, so that the same random numbers follow.
            let discs = art::sheet(rng, size, alpha, brightness);
            let real = real_art.map(|art| art.sheet(size, alpha, brightness));
            if let Some(None) = real {
                eprintln!("{name}: the art has no {alpha:?} cells of {size:?}, so those are discs");
            }
            real.flatten().unwrap_or(discs)
        };
        let mut scene = Self {
            name,
            effect: Effect::None,
            sheets: vec![],
            frames: vec![vec![]; FRAMES],
            parts: (0..FRAMES).map(|_| vec![]).collect(),
            clears: true,
            glows: vec![],
            lighting: vec![],
            screen: vec![],
        };
        let (rng, art) = (&mut Rng(0x5eed), &|rng: &mut Rng, size, alpha| sheet(rng, size, alpha, 1.0));
        match name {
            "lights" => whole_frames::lights(&mut scene, rng, art),
            "text" => whole_frames::text(&mut scene),
            "particles" => whole_frames::particles(&mut scene),
            "level" => whole_frames::level(&mut scene, rng, art),
            _ => scene.scatter_sprites(rng, &sheet)?,
        }
        Some(scene)
    }

    fn scatter_sprites(
        &mut self,
        rng: &mut Rng,
        sheet: &impl Fn(&mut Rng, [usize; 2], Alpha, f32) -> Sheet,
    ) -> Option<()> {
        use Alpha::*;
        let Self { name, sheets, frames, screen, .. } = self;
        let name = *name;
        let tile_sheets = [([16; 2], Opaque), ([16; 2], Cutout)];
        // Sheets as (cell size, alpha, sprites scattered per frame).
        let (effect, sprites): (_, &[([usize; 2], Alpha, usize)]) = match name {
            "cutout16" => (Effect::None, &[([16; 2], Cutout, 10_000)]),
            "cutout32" => (Effect::None, &[([32; 2], Cutout, 2000)]),
            "sparse" => (Effect::None, &[([32; 2], Cutout, 300)]),
            "blend32" => (Effect::None, &[([32; 2], Soft, 2000)]),
            "tint32" => (Effect::Tint, &[([32; 2], Cutout, 2000)]),
            "add32" => (Effect::Add, &[([32; 2], Soft, 2000)]),
            "scale3" => (Effect::Scale, &[([32; 2], Cutout, 300)]),
            "rotate" => (Effect::Rotate, &[([32; 2], Cutout, 500)]),
            "tiles" => (Effect::None, &[]),
            "game" => (Effect::None, &[([32; 2], Cutout, 200), ([32; 2], Soft, 100), ([8; 2], Cutout, 300)]),
            "odd" => (Effect::None, &[([13, 17], Cutout, 5000)]),
            "mixed" => (
                Effect::None,
                &[
                    ([13, 17], Cutout, 600),
                    ([27, 45], Cutout, 200),
                    ([50, 31], Soft, 100),
                    ([99, 70], Cutout, 30),
                    ([200, 150], Cutout, 10),
                ],
            ),
            "flips" => (Effect::None, &[([32; 2], Cutout, 2000)]),
            "scale2" => (Effect::Scale, &[([32; 2], Cutout, 500)]),
            "squash" => (Effect::Scale, &[([32; 2], Cutout, 1000)]),
            _ => (Effect::Upscale(name["upscale".len()..].parse().ok()?), &[]),
        };
        if matches!(name, "tiles" | "game") {
            sheets.extend(tile_sheets.map(|(size, alpha)| sheet(rng, size, alpha, 1.0)));
            for draws in frames.iter_mut() {
                [(0, 100), (1, 40), (1, 40)]
                    .into_iter()
                    .for_each(|(sheet, percent)| tile_layer(rng, draws, sheet, percent));
            }
        }
        let tiles: Vec<usize> = frames.iter().map(Vec::len).collect();
        for &(size, alpha, count) in sprites {
            // Dim additive sprites, or the whole frame would saturate to white.
            let brightness = if effect == Effect::Add { 0.25 } else { 1.0 };
            let drawn = match name {
                "scale3" => size.map(|side| side * 3),
                "scale2" => size.map(|side| side * 2),
                "squash" => [40, 26],
                _ => size,
            };
            for draws in frames.iter_mut() {
                draws.extend((0..count).map(|_| sprite(rng, sheets.len(), drawn, effect)));
            }
            sheets.push(sheet(rng, size, alpha, brightness));
        }
        for draws in frames.iter_mut() {
            match name {
                "flips" => draws.iter_mut().for_each(|d| (d.flip_x, d.flip_y) = (rng.below(2) == 1, rng.below(2) == 1)),
                "mixed" => (1..draws.len()).for_each(|i| draws.swap(i, rng.below(i + 1) as usize)),
                _ => {}
            }
        }
        if let Effect::Upscale(_) = effect {
            *screen = (0..W * H * 4).map(|i| if i % 4 == 3 { 255 } else { rng.next() as u8 }).collect();
        }
        for ((parts, draws), tiles) in self.parts.iter_mut().zip(frames).zip(tiles) {
            parts.extend((tiles > 0).then_some(Part::Tiles(0..tiles)));
            parts.push(Part::Sprites(tiles..draws.len()));
        }
        self.effect = effect;
        Some(())
    }

    /// Whether the first two sheets are tiles.
    pub fn has_tiles(&self) -> bool {
        self.parts[0].iter().any(|part| matches!(part, Part::Tiles(_)))
    }

    /// A frame's draws before its lights, the lights if it has any, and the draws after them.
    pub fn around_lights(&self, frame: usize) -> (&[Draw], Option<&[Light]>, &[Draw]) {
        let (draws, lighting) = (&self.frames[frame], self.lighting.get(frame));
        let (before, after) = draws.split_at(lighting.map_or(draws.len(), |lighting| lighting.after));
        (before, lighting.map(|lighting| &lighting.lights[..]), after)
    }

    /// Where the picture of a light starts.
    pub fn corner(&self, light: &Light) -> [i32; 2] {
        [light.x, light.y].map(|center| center - self.glows[light.glow].radius)
    }

    /// The upscale factor: 1 for sprite scenes.
    pub fn zoom(&self) -> usize {
        if let Effect::Upscale(n) = self.effect { n } else { 1 }
    }

    /// The size that the sprites of a one-sheet scene are drawn at.
    pub fn drawn_size(&self) -> [usize; 2] {
        self.frames[0].first().map_or([32; 2], |d| d.size.map(usize::from))
    }

    /// Whether libraries may fairly disagree by a pixel on where an outline falls.
    pub fn resamples(&self) -> bool {
        self.effect == Effect::Rotate
            || self.effect == Effect::Scale && !self.drawn_size()[0].is_multiple_of(self.sheets[0].size[0])
    }

    /// Every cell, plain and flipped, in [`Draw::index`] order; for an upscale scene, none.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = vec![];
        for &Sheet { size: [w, h], alpha, ref rgba } in &self.sheets {
            for i in 0..4 * CELLS {
                let (left, top) = (i % GRID * w, i % CELLS / GRID * h);
                let pixel = |p: usize| {
                    let x = if (i / CELLS) & 1 == 0 { p % w } else { w - 1 - p % w };
                    let y = if (i / CELLS) & 2 == 0 { p / w } else { h - 1 - p / w };
                    from_rgba(rgba.as_chunks().0[(top + y) * GRID * w + left + x])
                };
                cells.push(Cell { size: [w, h], alpha, pixels: (0..w * h).map(pixel).collect() });
            }
        }
        cells
    }
}

pub(crate) fn plain(sheet: usize, cell: i32, x: i32, y: i32) -> Draw {
    Draw {
        sheet: sheet as u8,
        cell: cell as u8,
        flip_x: false,
        flip_y: false,
        size: [16; 2],
        x,
        y,
        tint: !0,
        angle: 0.0,
    }
}

pub(crate) fn sprite(rng: &mut Rng, sheet: usize, size: [usize; 2], effect: Effect) -> Draw {
    let (w, h, side) = (W - size[0] + 1, H - size[1] + 1, size[0].min(size[1]));
    // The margin at which one sprite in ten crosses an edge.
    let margin = (0..side).find(|m| 10 * w * h <= 9 * (w + 2 * m) * (h + 2 * m)).unwrap_or(side - 1);
    let [x, y] = [w, h].map(|n| rng.below(n + 2 * margin) - margin as i32);
    let mut draw = Draw { size: size.map(|side| side as u8), ..plain(sheet, rng.below(CELLS), x, y) };
    match effect {
        Effect::Tint => {
            draw.flip_x = rng.below(2) == 1;
            draw.tint = u32::from_be_bytes([(); 4].map(|_| 64 + rng.below(191) as u8));
        }
        Effect::Rotate => draw.angle = rng.range(0.0, TAU),
        _ => {}
    }
    draw
}

/// A scrolled layer of 16×16 tiles from a sheet, on `percent` of its squares.
pub(crate) fn tile_layer(rng: &mut Rng, draws: &mut Vec<Draw>, sheet: usize, percent: i32) {
    let (left, top) = (-rng.below(16), -rng.below(16));
    for y in (top..H as i32).step_by(16) {
        for x in (left..W as i32).step_by(16) {
            if percent == 100 || rng.below(100) < percent {
                draws.push(plain(sheet, rng.below(CELLS), x, y));
            }
        }
    }
}
