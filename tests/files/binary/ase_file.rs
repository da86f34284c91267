//! Writes Aseprite files, chunk by chunk, as the specification lays them out.

use std::io::Write;

pub type Chunk = Vec<u8>;

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;

pub struct File {
    pub size: (u16, u16),
    pub depth: u16,
    pub flags: u32,
    pub transparent: u8,
    /// Milliseconds and chunks.
    pub frames: Vec<(u16, Vec<Chunk>)>,
}

impl File {
    /// One RGBA frame.
    pub fn new(size: (u16, u16), chunks: impl Into<Vec<Chunk>>) -> Self {
        Self { size, depth: 32, flags: 1, transparent: 0, frames: vec![(100, chunks.into())] }
    }

    pub fn frame(mut self, millis: u16, chunks: impl Into<Vec<Chunk>>) -> Self {
        self.frames.push((millis, chunks.into()));
        self
    }

    /// Its header's speed, for frames with no duration, is 70 ms.
    pub fn bytes(&self) -> Vec<u8> {
        let counts = words(&[0xa5e0, self.frames.len() as u16, self.size.0, self.size.1, self.depth]);
        let mut body = [counts, longs(&[self.flags]), words(&[70]), vec![0; 8], vec![self.transparent]].concat();
        body.resize(124, 0);
        for (millis, chunks) in &self.frames {
            body.extend(sized([words(&[0xf1fa, chunks.len() as u16, *millis, 0, 0, 0]), chunks.concat()].concat()));
        }
        sized(body)
    }
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    pub kind: u16,
    pub level: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const IMAGE: Layer = Layer { flags: VISIBLE, kind: 0, level: 0, mode: 0, opacity: 255 };
pub const INNER: Layer = Layer { level: 1, ..IMAGE };
pub const GROUP: Layer = Layer { kind: 1, ..IMAGE };
/// Of tileset 0.
pub const TILEMAP: Layer = Layer { kind: 2, ..IMAGE };

impl Layer {
    pub fn named(self, name: &str) -> Chunk {
        let tileset = if self.kind == 2 { longs(&[0]) } else { Vec::new() };
        let fields = words(&[self.flags, self.kind, self.level, 0, 0, self.mode]);
        chunk(0x2004, &[fields, vec![self.opacity, 0, 0, 0], text(name), tileset])
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub at: (i16, i16),
    pub opacity: u8,
    pub z: i16,
}

pub fn cel(layer: u16) -> Cel {
    Cel { layer, at: (0, 0), opacity: 255, z: 0 }
}

impl Cel {
    pub fn at(self, x: i16, y: i16) -> Self {
        Self { at: (x, y), ..self }
    }

    pub fn raw(self, size: (u16, u16), pixels: &[u8]) -> Chunk {
        self.of_kind(0, &[words(&[size.0, size.1]), pixels.to_vec()])
    }

    pub fn link(self, frame: u16) -> Chunk {
        self.of_kind(1, &[words(&[frame])])
    }

    pub fn image(self, size: (u16, u16), pixels: &[u8]) -> Chunk {
        self.of_kind(2, &[words(&[size.0, size.1]), zlib(pixels)])
    }

    pub fn dot(self, pixel: [u8; 4]) -> Chunk {
        self.image((1, 1), &pixel)
    }

    pub fn tiles(self, size: (u16, u16), tiles: &[u32]) -> Chunk {
        let masks = longs(&[0x1fff_ffff, FLIP_X, FLIP_Y, FLIP_DIAGONAL]);
        self.of_kind(3, &[words(&[size.0, size.1, 32]), masks, vec![0; 10], zlib(&longs(tiles))])
    }

    fn of_kind(self, kind: u16, rest: &[Vec<u8>]) -> Chunk {
        let place = words(&[self.layer, self.at.0 as u16, self.at.1 as u16]);
        chunk(0x2005, &[place, vec![self.opacity], words(&[kind, self.z as u16]), vec![0; 5], rest.concat()])
    }
}

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;

pub fn tileset(tile: (u16, u16), count: u32, pixels: &[u8]) -> Chunk {
    let (packed, sizes) = (zlib(pixels), words(&[tile.0, tile.1, 1]));
    chunk(0x2023, &[longs(&[0, 2 | 4, count]), sizes, vec![0; 14], text("set"), longs(&[packed.len() as u32]), packed])
}

/// Sets the colours from `first` to the palette's end. Every one has a name.
pub fn palette(first: u32, colors: &[[u8; 4]]) -> Chunk {
    let end = first + colors.len() as u32;
    let entries = colors.iter().flat_map(|color| [words(&[1]), color.to_vec(), text("ink")].concat());
    chunk(0x2019, &[longs(&[end, first, end - 1, 0, 0]), entries.collect()])
}

/// Each is a name, a first and a last frame, a direction and a repeat count.
pub fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Chunk {
    let entries = tags.iter().flat_map(|&(name, from, to, direction, repeat)| {
        [words(&[from, to]), vec![direction], words(&[repeat]), vec![0; 10], text(name)].concat()
    });
    chunk(0x2018, &[words(&[tags.len() as u16]), vec![0; 8], entries.collect()])
}

/// Each key is a frame and bounds, then a centre if `flags` has 1, then a pivot if it has 2.
pub fn slice(name: &str, flags: u32, keys: &[&[i32]]) -> Chunk {
    let numbers = keys.concat().into_iter().flat_map(i32::to_le_bytes);
    chunk(0x2022, &[longs(&[keys.len() as u32, flags, 0]), text(name), numbers.collect()])
}

pub fn user_data(note: &str) -> Chunk {
    chunk(0x2020, &[longs(&[1]), text(note)])
}

pub fn chunk(kind: u16, fields: &[Vec<u8>]) -> Chunk {
    sized([words(&[kind]), fields.concat()].concat())
}

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn sized(body: Vec<u8>) -> Vec<u8> {
    [longs(&[body.len() as u32 + 4]), body].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
