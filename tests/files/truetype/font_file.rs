//! Writes small TrueType and OpenType files, as the OpenType specification lays them out.

use celblit::prelude::*;

/// A point in font units, and whether it is on the curve.
pub type ContourPoint = (i32, i32, bool);
pub type Contour = Vec<ContourPoint>;

/// Glyph 0 is the blank `.notdef`, and the others are numbered in the order that they are added.
#[derive(Clone)]
pub struct FontFile {
    units_per_em: i32,
    glyphs: Vec<(i32, Vec<Contour>)>,
    characters: Vec<(char, i32)>,
    tables: Vec<([u8; 4], Vec<u8>)>,
}

/// Big-endian 16-bit numbers, of which most tables are made.
pub fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_be_bytes()).collect()
}

pub fn longs(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

pub fn polygon(corners: &[(i32, i32)]) -> Contour {
    corners.iter().map(|&(x, y)| (x, y, true)).collect()
}

pub fn rectangle(left: i32, bottom: i32, right: i32, top: i32) -> Contour {
    polygon(&[(left, bottom), (left, top), (right, top), (right, bottom)])
}

/// A square for each `#`, standing on the baseline. `place` gives the font units of each line of the grid.
pub fn squares(rows: &str, place: impl Fn(i32) -> i32) -> Vec<Contour> {
    let rows = rows.split_whitespace().rev().zip(0..);
    let pixels =
        rows.flat_map(|(row, y)| row.chars().zip(0..).filter(|pixel| pixel.0 == '#').map(move |(_, x)| (x, y)));
    pixels.map(|(x, y)| rectangle(place(x), place(y), place(x + 1), place(y + 1))).collect()
}

impl FontFile {
    /// Its ascent is three quarters of the em, and its descent one quarter.
    pub fn new(units_per_em: i32) -> Self {
        Self { units_per_em, glyphs: vec![(0, Vec::new())], characters: Vec::new(), tables: Vec::new() }
    }

    /// Characters must be added in order.
    pub fn glyph(mut self, character: char, advance: i32, contours: Vec<Contour>) -> Self {
        self.characters.push((character, self.glyphs.len() as i32));
        self.glyphs.push((advance, contours));
        self
    }

    pub fn notdef(mut self, advance: i32, contours: Vec<Contour>) -> Self {
        self.glyphs[0] = (advance, contours);
        self
    }

    /// Adds a table, or replaces the one that would be written.
    pub fn table(mut self, tag: &[u8; 4], bytes: Vec<u8>) -> Self {
        self.tables.push((*tag, bytes));
        self
    }

    /// With quadratic outlines in a `glyf` table.
    pub fn truetype(&self) -> Vec<u8> {
        let (mut glyf, mut loca) = (Vec::new(), vec![0]);
        for (_, contours) in &self.glyphs {
            if !contours.is_empty() {
                let points = contours.concat();
                let ends = (1..=contours.len()).map(|count| contours[..count].concat().len() as i32 - 1);
                glyf.extend(words(&[contours.len() as i32, leftmost(contours), 0, 0, 0]));
                glyf.extend(words(&ends.chain([0]).collect::<Vec<_>>()));
                glyf.extend(points.iter().map(|point| u8::from(point.2)));
                for axis in [|point: &ContourPoint| point.0, |point: &ContourPoint| point.1] {
                    let previous = std::iter::once(0).chain(points.iter().map(axis));
                    glyf.extend(words(&points.iter().map(axis).zip(previous).map(|(a, b)| a - b).collect::<Vec<_>>()));
                }
            }
            loca.push(glyf.len() as i32);
        }
        self.with_outlines(b"\0\x01\0\0", vec![(*b"glyf", glyf), (*b"loca", longs(&loca))])
    }

    /// With cubic outlines in a `CFF ` table, which takes an em of 1,000. Off-curve points come in pairs.
    pub fn opentype(&self) -> Vec<u8> {
        let number = |value: i32| [vec![28], words(&[value])].concat();
        let index = |items: &[Vec<u8>]| {
            let offsets: Vec<i32> = (0..=items.len()).map(|count| items[..count].concat().len() as i32 + 1).collect();
            [words(&[items.len() as i32]), vec![2], words(&offsets), items.concat()].concat()
        };
        let charstring = |(_, contours): &(i32, Vec<Contour>)| {
            let (mut code, mut pen) = (Vec::new(), (0, 0, true));
            for (at, &point) in contours.iter().flat_map(|contour| contour.iter().enumerate()) {
                code.extend([number(point.0 - pen.0), number(point.1 - pen.1)].concat());
                let (move_to, line_to, curve_to) = (21, 5, 8);
                code.extend(point.2.then_some(if at == 0 {
                    move_to
                } else if pen.2 {
                    line_to
                } else {
                    curve_to
                }));
                pen = point;
            }
            [code, vec![14]].concat()
        };
        let start = |charstrings: usize| {
            let top = [number(charstrings as i32), vec![17], number(0), number(0), vec![18]].concat();
            [vec![1, 0, 4, 2], index(&[b"Test".to_vec()]), index(&[top]), words(&[0, 0])].concat()
        };
        let cff = [start(start(0).len()), index(&self.glyphs.iter().map(charstring).collect::<Vec<_>>())].concat();
        self.with_outlines(b"OTTO", vec![(*b"CFF ", cff)])
    }

    fn with_outlines(&self, signature: &[u8; 4], outlines: Vec<([u8; 4], Vec<u8>)>) -> Vec<u8> {
        let (em, count) = (self.units_per_em, self.glyphs.len() as i32);
        let head = [longs(&[0x10000, 0, 0, 0x5f0f3cf5]), words(&[3, em]), vec![0; 30], words(&[1, 0])].concat();
        let hhea = [words(&[1, 0, em * 3 / 4, -em / 4]), vec![0; 26], words(&[count])].concat();
        let maxp = [words(&[1, 0, count, 999, 99]), vec![0; 22]].concat();
        let hmtx = self.glyphs.iter().flat_map(|(advance, contours)| words(&[*advance, leftmost(contours)])).collect();
        let groups: Vec<i32> = self.characters.iter().flat_map(|&(c, glyph)| [c as i32, c as i32, glyph]).collect();
        let subtable = longs(&[12 << 16, 16 + 4 * groups.len() as i32, 0, self.characters.len() as i32]);
        let cmap = [words(&[0, 1, 3, 10, 0, 12]), subtable, longs(&groups)].concat();
        let usual = [(*b"cmap", cmap), (*b"head", head), (*b"hhea", hhea), (*b"hmtx", hmtx), (*b"maxp", maxp)];
        let tables: std::collections::BTreeMap<_, _> =
            usual.into_iter().chain(outlines).chain(self.tables.clone()).collect();

        let (mut file, mut body) = ([signature.to_vec(), words(&[tables.len() as i32, 0, 0, 0])].concat(), Vec::new());
        for (tag, table) in &tables {
            body.resize(body.len().next_multiple_of(4), 0);
            file.extend(tag);
            file.extend(longs(&[0, (12 + 16 * tables.len() + body.len()) as i32, table.len() as i32]));
            body.extend(table);
        }
        [file, body].concat()
    }
}

fn leftmost(contours: &[Contour]) -> i32 {
    contours.iter().flatten().map(|point| point.0).min().unwrap_or(0)
}

pub fn load_within(limits: celblit::Limits, bytes: Vec<u8>, size: Option<f64>) -> Result<Font, Error> {
    let assets = Assets::embedded([("test.ttf", bytes)]).with_limits(limits);
    match size {
        Some(size) => Font::load_sized_from(&assets, "test.ttf", size),
        None => Font::load_from(&assets, "test.ttf"),
    }
}

pub fn load(bytes: Vec<u8>, size: Option<f64>) -> Font {
    load_within(celblit::Limits::default(), bytes, size).unwrap()
}

/// Some words as they are drawn, with the size that they measure.
pub fn drawn(font: &Font, words: &str) -> Framebuffer {
    let text = Text::new(words).font(font);
    let mut screen = Framebuffer::transparent(text.size());
    screen.draw_text(text, (0, 0));
    screen
}

/// The rows of some words that have any ink: `#` is opaque, `.` is invisible and `+` is anything between.
pub fn rows(font: &Font, words: &str) -> String {
    let screen = drawn(font, words);
    let symbol = |pixel: &Color| ['.', '+', '#'][usize::from(pixel.a > 0) + usize::from(pixel.a == 255)];
    let rows = screen.pixels().chunks(screen.size().width.max(1) as usize).map(|row| row.iter().map(symbol).collect());
    rows.filter(|row: &String| row.contains(['+', '#'])).collect::<Vec<_>>().join(" ")
}
