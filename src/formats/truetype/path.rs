//! A glyph's outline in whole numbers, and as straight edges.

use skrifa::font::glyph::outline::{DrawMemory, DrawOptions};
use skrifa::{GlyphId, PathSink};

/// Coordinates are in 256ths: of a font unit until they are scaled, and then of a pixel.
pub(super) const ONE: i64 = 256;

/// A glyph with more segments or edges than this is taken for damaged. The most intricate real ones have a few thousand.
const MOST_EDGES: usize = 1 << 16;

pub(super) type Point = (i64, i64);

/// A straight line, from its first point to its second.
pub(super) type Edge = [Point; 2];

/// A Bézier curve of two, three or four points, of which the first is where it starts.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    points: [Point; 4],
    len: usize,
}

impl Segment {
    pub fn points(&self) -> &[Point] {
        &self.points[..self.len]
    }
}

/// Closed contours, with y upwards.
#[derive(Default)]
pub(super) struct Path {
    pub segments: Vec<Segment>,
    contour_start: Point,
    pen: Point,
}

impl Path {
    /// The path of a glyph that is blank or damaged is empty.
    pub fn of(file: &skrifa::Font, glyph: GlyphId) -> Self {
        let mut path = Self::default();
        let outline = file.outline_glyphs().get(glyph);
        let drawn = outline.map(|outline| outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut path));
        path.close();
        if matches!(drawn, Some(Ok(_))) && path.segments.len() < MOST_EDGES { path } else { Self::default() }
    }

    fn add(&mut self, rest: &[Point]) {
        let mut segment = Segment { points: [self.pen; 4], len: 1 + rest.len() };
        segment.points[1..segment.len].copy_from_slice(rest);
        self.pen = segment.points[rest.len()];
        if self.segments.len() < MOST_EDGES {
            self.segments.push(segment);
        }
    }

    /// Straight edges that stay within a 32nd of a pixel of the path, once `place` has moved its points to pixels.
    pub fn flatten(&self, place: impl Fn(Point) -> Point) -> Vec<Edge> {
        let mut edges = Vec::new();
        for segment in &self.segments {
            let points = &segment.points.map(&place)[..segment.len];
            let bend = |p: &[Point]| (p[0].0 - 2 * p[1].0 + p[2].0).abs() + (p[0].1 - 2 * p[1].1 + p[2].1).abs();
            // By Wang's formula, n edges stray from a curve of degree d by at most d(d − 1)/8 of its bend over n².
            let degree = points.len() as i64 - 1;
            let stray = points.windows(3).map(bend).max().unwrap_or(0) * degree * (degree - 1) / 8;
            let count = ((stray * 32 / ONE).isqrt() + 1).min(128);
            let mut from = points[0];
            for step in 1..=count {
                let to = point_on(points, step, count);
                edges.push([std::mem::replace(&mut from, to), to]);
            }
            if edges.len() > MOST_EDGES {
                return Vec::new();
            }
        }
        edges
    }
}

/// The point at `step / count` of a curve, by de Casteljau's rule with one division at the end.
fn point_on(curve: &[Point], step: i64, count: i64) -> Point {
    let mut points = [(0, 0); 4];
    points[..curve.len()].copy_from_slice(curve);
    let mix = |a: i64, b: i64| a * (count - step) + b * step;
    for len in (1..curve.len()).rev() {
        for at in 0..len {
            points[at] = (mix(points[at].0, points[at + 1].0), mix(points[at].1, points[at + 1].1));
        }
    }
    let weight = count.pow(curve.len() as u32 - 1);
    (rounded(points[0].0, weight), rounded(points[0].1, weight))
}

/// `round(numerator / denominator)`, halves up. The denominator is above 0.
pub(super) fn rounded(numerator: i64, denominator: i64) -> i64 {
    (2 * numerator + denominator).div_euclid(2 * denominator)
}

/// A distance in font units, which real fonts keep within 16 bits. The bound keeps every later product in range.
pub(super) fn fixed(units: f32) -> i64 {
    ((units * ONE as f32) as i64).clamp(-ONE << 16, ONE << 16)
}

impl PathSink for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.pen = (fixed(x), fixed(y));
        self.contour_start = self.pen;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(&[(fixed(x), fixed(y))]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add(&[(fixed(x1), fixed(y1)), (fixed(x), fixed(y))]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(&[(fixed(x1), fixed(y1)), (fixed(x2), fixed(y2)), (fixed(x), fixed(y))]);
    }

    fn close(&mut self) {
        if self.pen != self.contour_start {
            self.add(&[self.contour_start]);
        }
    }
}
