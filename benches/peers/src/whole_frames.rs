//! The scenes that are more than sprites: lights, text, particles, and a game with all of its layers.
//!
//! Each is a plain list of draws for the peers, with whatever can be prepared made ahead: text is laid out, glyphs are
//! trimmed and coloured, and every glow and every look of a particle is a picture. The [`Part`]s tell celblit what those
//! draws stand for, so that it can use its own calls and do that work within the timed frame.

use crate::pixels::from_rgba;
use crate::rng::Rng;
use crate::scene::{Alpha, CELLS, Draw, Effect, FRAMES, Glow, H, Light, Lighting, Part, Scene, Sheet, W};
use crate::scene::{plain, sprite, tile_layer};
use celblit::{Blend, Cell, Color, Framebuffer, Image, Particles, Span, Text, Vec2};

/// Makes a sheet of cells of one size.
pub type Art<'a> = &'a dyn Fn(&mut Rng, [usize; 2], Alpha) -> Sheet;

const WORDS: &str = "The lamplighter went down the long street, and one by one the windows answered her. Nobody had \
    asked for the fog; it came up from the harbour at six, as usual, and stayed to supper. ";
const SKY: [usize; 2] = [160, 180];
const HILLS: [usize; 2] = [160, 90];

/// A picture under 30 glows of radius 100.
pub fn lights(scene: &mut Scene, rng: &mut Rng, art: Art<'_>) {
    scene.sheets.push(art(rng, SKY, Alpha::Opaque));
    scene.glows = (0..6).map(|_| glow(rng, 100)).collect();
    for frame in 0..FRAMES {
        repeated(scene, frame, 0, (0, 0), true);
        light_up(scene, frame, rng, 30);
    }
}

/// A screen full of wrapped text in celblit's own font.
pub fn text(scene: &mut Scene) {
    let mut atlas = Atlas::default();
    for frame in 0..FRAMES {
        let words = WORDS.repeat(30).split(' ').skip(frame).collect::<Vec<_>>().join(" ");
        write(scene, frame, &mut atlas, &words, (0, 0), H / 12);
    }
}

/// 10,000 squares that shrink from four pixels to one, and fade, as they are added.
pub fn particles(scene: &mut Scene) {
    scene.effect = Effect::Add;
    let colors = [Color::hex(0x807860), Color::hex(0x803810), Color::TRANSPARENT];
    let sparks = Particles::new(10_000, &mut celblit::Rng::new(1)).with_life(Span::seconds(1), Span::seconds(1));
    let mut sparks = sparks.with_area((480, 200)).with_speed(0.3, 1.5).with_gravity((0, 0.01));
    sparks = sparks.with_colors(colors).with_scales([4, 1]).with_blend(Blend::Add);
    let (mut atlas, mut paper) = (Atlas::default(), Framebuffer::transparent((8, 8)));
    for frame in 0..FRAMES {
        for _ in 0..60 {
            sparks.advance();
            sparks.burst((320, 170), 167);
        }
        for (sprite, at) in sparks.sprites() {
            paper.clear(Color::TRANSPARENT);
            paper.draw(sprite.blend(Blend::Over), (4, 4));
            let draw = atlas.draw(&mut scene.sheets, &paper.to_image(), Alpha::Soft, (at.x - 4, at.y - 4));
            scene.frames[frame].extend(draw);
        }
        scene.parts[frame].push(Part::Particles(Box::new(sparks.clone())));
    }
}

/// Two parallax layers, two layers of tiles, 200 actors, eight lights, and a translucent bar with two lines of text.
pub fn level(scene: &mut Scene, rng: &mut Rng, art: Art<'_>) {
    let (tiles, actors, sky, hills, bar) = (1, 2, 3, 4, 5);
    let sheets = [([16; 2], Alpha::Opaque), ([16; 2], Alpha::Cutout), ([32; 2], Alpha::Cutout)];
    scene.sheets.extend(sheets.map(|(size, alpha)| art(rng, size, alpha)));
    scene.sheets.extend([
        art(rng, SKY, Alpha::Opaque),
        art(rng, HILLS, Alpha::Cutout),
        Sheet::blank([160, 28], Alpha::Soft),
    ]);
    scene.sheets[bar].set_cell(0, &[Color::rgba(16, 16, 40, 160); 160 * 28]);
    scene.glows = [48, 64, 80, 100].map(|radius| glow(rng, radius)).into();
    let mut atlas = Atlas::default();
    for frame in 0..FRAMES {
        repeated(scene, frame, sky, (-rng.below(SKY[0]), 0), true);
        repeated(scene, frame, hills, (-rng.below(HILLS[0]), 170), false);
        add_part(scene, frame, Part::Tiles, |draws| (0..2).for_each(|_| tile_layer(rng, draws, tiles, 25)));
        add_part(scene, frame, Part::Sprites, |draws| {
            let mut crowd: Vec<_> = (0..200).map(|_| sprite(rng, actors, [32; 2], Effect::None)).collect();
            crowd.iter_mut().for_each(|actor| actor.flip_x = rng.below(2) == 1);
            crowd.sort_by_key(|actor| actor.y);
            draws.extend(crowd);
        });
        light_up(scene, frame, rng, 8);
        repeated(scene, frame, bar, (0, 0), false);
        let score = format!("Lamps lit: {} of 40.  Score: {:06}.  {WORDS}", 12 + frame, 1750 * frame);
        write(scene, frame, &mut atlas, &score, (4, 2), 2);
    }
}

fn add_part(
    scene: &mut Scene,
    frame: usize,
    part: fn(std::ops::Range<usize>) -> Part,
    add: impl FnOnce(&mut Vec<Draw>),
) {
    let start = scene.frames[frame].len();
    add(&mut scene.frames[frame]);
    scene.parts[frame].push(part(start..scene.frames[frame].len()));
}

/// The first cell of a sheet, repeated across the screen from `corner`, and downwards too if asked.
fn repeated(scene: &mut Scene, frame: usize, sheet: usize, corner: (i32, i32), downwards: bool) {
    let size = scene.sheets[sheet].size;
    for y in (corner.1..H as i32).step_by(size[1]).take(if downwards { H } else { 1 }) {
        let row = (corner.0..W as i32).step_by(size[0]);
        scene.frames[frame].extend(row.map(|x| Draw { size: size.map(|side| side as u8), ..plain(sheet, 0, x, y) }));
    }
    scene.parts[frame].push(Part::Parallax { sheet, corner, downwards });
    scene.clears &= !downwards;
}

fn glow(rng: &mut Rng, radius: i32) -> Glow {
    let [r, g, b] = [(); 3].map(|()| 40 + rng.below(100) as u8);
    let (color, side) = (Color::rgb(r, g, b), 2 * radius + 1);
    let mut picture = Framebuffer::transparent((side, side));
    picture.draw_glow((radius, radius), radius, color);
    Glow { radius, color, pixels: picture.pixels().iter().map(|c| from_rgba([c.r, c.g, c.b, c.a])).collect() }
}

/// Multiplies all that is drawn so far by `count` lights in the dark.
fn light_up(scene: &mut Scene, frame: usize, rng: &mut Rng, count: usize) {
    let light = |_| Light { glow: rng.below(scene.glows.len()) as usize, x: rng.below(W), y: rng.below(H) };
    scene.lighting.push(Lighting { after: scene.frames[frame].len(), lights: (0..count).map(light).collect() });
    scene.parts[frame].push(Part::Lights);
}

/// Wraps as many of `words` as fill `lines`, and draws each of their glyphs.
fn write(scene: &mut Scene, frame: usize, atlas: &mut Atlas, words: &str, corner: (i32, i32), lines: usize) {
    let (wrap, width) = (W as i32 - 2 * corner.0, |text: &str| Text::new(text).size().width as i32);
    let mut wrapped = vec![String::new()];
    for word in words.trim_end().split(' ') {
        let line = wrapped.last_mut().unwrap();
        let longer = if line.is_empty() { word.into() } else { format!("{line} {word}") };
        if width(&longer) <= wrap { *line = longer } else { wrapped.push(word.into()) }
    }
    wrapped.truncate(lines);
    let mut paper = Framebuffer::transparent((16, 12));
    for (line, y) in wrapped.iter().zip((corner.1..).step_by(12)) {
        for (index, _) in line.char_indices() {
            let glyph = &line[index..=index];
            paper.clear(Color::TRANSPARENT);
            paper.draw_text(glyph, (0, 0));
            let x = corner.0 + width(&line[..=index]) - width(glyph);
            scene.frames[frame].extend(atlas.draw(&mut scene.sheets, &paper.to_image(), Alpha::Cutout, (x, y)));
        }
    }
    scene.parts[frame].push(Part::Text { words: wrapped.join(" "), corner: Vec2::from(corner), wrap });
}

/// Small pictures, trimmed and sorted by size into sheets.
#[derive(Default)]
struct Atlas {
    /// Each picture, with its sheet and its cell.
    pictures: Vec<(Image, usize, usize)>,
}

impl Atlas {
    /// The draw of a picture with its corner at a place, unless it is blank.
    fn draw(&mut self, sheets: &mut Vec<Sheet>, picture: &Image, alpha: Alpha, (x, y): (i32, i32)) -> Option<Draw> {
        let kept = Some(Cell::new(picture).trimmed_bounds()).filter(|kept| !kept.is_empty())?;
        let (picture, size) = (picture.crop(kept).unwrap(), [kept.width as usize, kept.height as usize]);
        let known = self.pictures.iter().find(|known| known.0 == picture).map(|known| (known.1, known.2));
        let (sheet, cell) = known.unwrap_or_else(|| {
            let last =
                self.pictures.iter().rfind(|known| known.0.size() == kept.size()).filter(|last| last.2 + 1 < CELLS);
            let (sheet, cell) = last.map_or((sheets.len(), 0), |last| (last.1, last.2 + 1));
            if cell == 0 {
                sheets.push(Sheet::blank(size, alpha));
            }
            sheets[sheet].set_cell(cell, picture.pixels());
            self.pictures.push((picture, sheet, cell));
            (sheet, cell)
        });
        Some(Draw { size: size.map(|side| side as u8), ..plain(sheet, cell as i32, x + kept.x, y + kept.y) })
    }
}
