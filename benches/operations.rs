//! What every way to draw costs: `cargo bench --bench operations [-- TEXT...]` runs the rows whose names hold a text.
//!
//! Times are the least of many runs. They are also given in copies of the screen, timed in turns with the same row, as
//! that ratio changes little from one CPU to the next.

use celblit::prelude::*;
use celblit::{PixelFormat, SimdLevel, Surface};
use std::hint::black_box;
use std::time::{Duration, Instant};

const SCREEN_PIXELS: usize = 640 * 360;
const TIME_FOR_A_FIGURE: Duration = Duration::from_millis(40);
const NIGHT: Color = Color::hex(0x202840);
const AMBER: Color = Color::hex(0xc08040);

struct Table {
    filters: Vec<String>,
    /// An opaque screen and a transparent one, both full of noise.
    targets: [Framebuffer; 2],
}

impl Table {
    fn heading(&self, title: &str) {
        println!("\n{title:<44}{:>8}{:>9}{:>8}{:>7}{:>9}{:>7}", "pixels", "µs", "copies", "ns/px", "clear µs", "ns/px");
    }

    /// Times `draw` on both targets. It touches as many pixels as it changes, unless `pixels` says otherwise.
    fn row(&self, name: &str, pixels: usize, draw: &mut dyn FnMut(&mut Framebuffer)) {
        if !self.filters.is_empty() && !self.filters.iter().any(|text| name.contains(text)) {
            return;
        }
        let pixels = if pixels == CHANGED { changed_pixels(draw) } else { pixels };
        let [(opaque, copy), (clear, _)] = self.targets.each_ref().map(|target| least_times(target, draw));
        let [opaque_each, clear_each] = [opaque, clear].map(|micros| 1000.0 * micros / pixels as f64);
        println!(
            "{name:<44}{pixels:>8}{opaque:>9.1}{:>8.2}{opaque_each:>7.2}{clear:>9.1}{clear_each:>7.2}",
            opaque / copy
        );
    }
}

/// Asks [`Table::row`] to count the pixels.
const CHANGED: usize = 0;

fn changed_pixels(draw: &mut dyn FnMut(&mut Framebuffer)) -> usize {
    let (mut screen, before) = (Framebuffer::opaque(Size::SCREEN), Color::hex(0x7f807f));
    screen.clear(before);
    draw(&mut screen);
    screen.pixels().iter().filter(|&&pixel| pixel != before).count()
}

/// The least microseconds for `draw`, and for a copy of the screen.
fn least_times(target: &Framebuffer, draw: &mut dyn FnMut(&mut Framebuffer)) -> (f64, f64) {
    let (mut screen, mut copy) = (target.clone(), target.pixels().to_vec());
    let (start, mut least) = (Instant::now(), (f64::MAX, f64::MAX));
    let micros = |work: &mut dyn FnMut()| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e6
    };
    for round in 0.. {
        if round >= 5 && start.elapsed() > TIME_FOR_A_FIGURE {
            break;
        }
        for _ in 0..2 {
            least.1 = least.1.min(micros(&mut || black_box(&mut copy).copy_from_slice(target.pixels())));
        }
        // Drawing would soon make a transparent target opaque.
        screen.edit_pixels(|pixels| pixels.copy_from_slice(target.pixels()));
        least.0 = least.0.min(micros(&mut || {
            draw(black_box(&mut screen));
            // This carries out a clear that is still waiting.
            screen.set_pixel((0, 0), Color::BLACK);
        }));
    }
    least
}

fn picture(size: (u32, u32), mut color: impl FnMut(u32, u32) -> Color) -> Cell {
    let pixels = (0..size.0 * size.1).map(|index| color(index % size.0, index / size.0)).collect();
    Cell::new(&Image::from_pixels(size, pixels).expect("there is a colour for each pixel"))
}

struct Art {
    day: Palette,
    swap: PaletteSwap,
    /// Opaque noise in the colours of `day`: the size of the screen, and a square for floors.
    backdrop: Cell,
    ground: Cell,
    /// Discs of 32×32.
    cutout: Cell,
    soft: Cell,
    /// Where 200 of them go.
    places: Vec<Point>,
}

impl Art {
    fn new(rng: &mut Rng) -> Self {
        let [day, night] = [(); 2].map(|()| Palette::new((0..32).map(|_| Color::hex(rng.next_u32()))));
        let mut any = |_, _| *rng.pick(day.colors()).expect("the palette has colours");
        let (backdrop, ground) = (picture((640, 360), &mut any), picture((256, 256), &mut any));
        let depth = |x, y| 16.0 - Vec2::from((x, y)).distance(Vec2::new(15.5, 15.5));
        let cutout = picture((32, 32), |x, y| any(x, y).with_alpha(if depth(x, y) > 0.0 { 255 } else { 0 }));
        let soft = picture((32, 32), |x, y| any(x, y).with_alpha((depth(x, y) * 24.0) as u8));
        let places = (0..200).map(|_| Point::new(rng.range(16..576), rng.range(16..296))).collect();
        Self { swap: day.swap_to(&night), day, backdrop, ground, cutout, soft, places }
    }
}

fn whole_frames(table: &Table, art: &Art) {
    table.heading("Whole frames");
    table.row("30 glows in a layer, multiplied", SCREEN_PIXELS, &mut |screen| {
        let shine = |lights: &mut Framebuffer| {
            lights.clear(NIGHT);
            art.places[..30].iter().for_each(|&place| lights.draw_glow(place, 100, AMBER));
        };
        screen.layer(Size::SCREEN, shine, |screen, lights| screen.draw(lights.sprite().blend(Blend::Multiply), (0, 0)));
    });
    table.row("the dark, with no lights", SCREEN_PIXELS, &mut |screen| screen.draw_lights(NIGHT, |_| ()));
    table.row("30 glows as lights", SCREEN_PIXELS, &mut |screen| {
        screen.draw_lights(NIGHT, |lights| art.places[..30].iter().for_each(|&at| lights.draw_glow(at, 100, AMBER)));
    });
    let mut radius = 98.0;
    table.row("30 glows as lights, each of a new radius", SCREEN_PIXELS, &mut |screen| {
        screen.draw_lights(NIGHT, |lights| {
            for &place in &art.places[..30] {
                radius += 1e-6;
                lights.draw_glow(place, radius, AMBER);
            }
        });
    });
    table.row("a glow of radius 100", CHANGED, &mut |screen| screen.draw_glow((320, 180), 100, AMBER));
    table.row("a picture in a layer, at half opacity", SCREEN_PIXELS, &mut |screen| {
        let paint = |layer: &mut Framebuffer| layer.draw(&art.backdrop, (0, 0));
        screen.layer(Size::SCREEN, paint, |screen, layer| screen.draw(layer.sprite().opacity(0.5), (0, 0)));
    });
    table.row("200 sprites in a layer, at half opacity", SCREEN_PIXELS, &mut |screen| {
        let paint = |layer: &mut Framebuffer| art.places.iter().for_each(|&place| layer.draw(&art.cutout, place));
        screen.layer(Size::SCREEN, paint, |screen, layer| screen.draw(layer.sprite().opacity(0.5), (0, 0)));
    });
    table.row("a picture", SCREEN_PIXELS, &mut |screen| screen.draw(&art.backdrop, (0, 0)));
    table.row("a picture through a swap of 32 colours", SCREEN_PIXELS, &mut |screen| {
        screen.draw(art.backdrop.sprite().swap(&art.swap), (0, 0));
    });
    let floor = Floor::new(Size::SCREEN).heading(0.7);
    table.row("a turned floor", SCREEN_PIXELS, &mut |screen| screen.draw_floor(&art.ground, floor));
    table.row("a turned floor with fog", SCREEN_PIXELS, &mut |screen| {
        screen.draw_floor(&art.ground, floor.fog(NIGHT, 0, 200))
    });
    let page = "The lamplighter went down the long street, and one by one the windows answered her. ".repeat(60);
    let text = Text::new(&page).wrap(640);
    table.row("a screen of wrapped text", SCREEN_PIXELS, &mut |screen| screen.draw_text(text, (0, 0)));
    table.row("the same text at 3×", SCREEN_PIXELS, &mut |screen| screen.draw_text(text.scale(3), (0, 0)));
    table.row("the same text, outlined", SCREEN_PIXELS, &mut |screen| screen.draw_text(text.outline(NIGHT), (0, 0)));
}

fn sprites(table: &Table, art: &Art) {
    table.heading("200 sprites of 32×32");
    let (cutout, soft) = (art.cutout.sprite(), art.soft.sprite());
    for (name, sprite) in [
        ("cutout", cutout),
        ("cutout, flipped", cutout.flip_x(true)),
        ("cutout, tinted and faded", cutout.tint(AMBER).opacity(0.5)),
        ("cutout, flashed", cutout.flash(Color::WHITE, 0.5)),
        ("cutout, swapped", cutout.swap(&art.swap)),
        ("cutout, multiplied", cutout.blend(Blend::Multiply)),
        ("cutout, replacing", cutout.blend(Blend::Replace)),
        ("cutout at 2×", cutout.scale(2)),
        ("cutout at 2×, flashed", cutout.scale(2).flash(Color::WHITE, 0.5)),
        ("cutout at 0.75×", cutout.scale(0.75)),
        ("cutout, rotated", cutout.rotate(0.5)),
        ("cutout, rotated at 1.5×", cutout.rotate(0.5).scale(1.5)),
        ("cutout, rotated and replacing", cutout.rotate(0.5).blend(Blend::Replace)),
        ("soft", soft),
        ("soft, faded", soft.opacity(0.5)),
        ("soft, added", soft.blend(Blend::Add)),
        ("soft, tinted and added", soft.tint(AMBER).blend(Blend::Add)),
        ("soft, subtracted", soft.blend(Blend::Subtract)),
        ("soft, multiplied", soft.blend(Blend::Multiply)),
        ("soft, screened", soft.blend(Blend::Screen)),
        ("soft, rotated and faded", soft.rotate(0.5).opacity(0.5)),
    ] {
        let pixels = art.places.len() * sprite.bounds((0, 0)).size().width.pow(2) as usize;
        table.row(name, pixels, &mut |screen| art.places.iter().for_each(|&place| screen.draw(sprite, place)));
    }
    table.row("cutout, in a sorted list", art.places.len() * 32 * 32, &mut |screen| {
        screen.sorted(|list| art.places.iter().for_each(|&place| list.push(cutout, place)));
    });
}

fn shapes(table: &Table, art: &Art) {
    table.heading("Shapes and panels");
    let (glass, whole) = (AMBER.with_alpha(128), Rect::from(Size::SCREEN));
    table.row("clear", CHANGED, &mut |screen| screen.clear(AMBER));
    table.row("a translucent rectangle", CHANGED, &mut |screen| screen.fill_rect(whole, glass));
    table.row("200 rectangles of 8×8", 200 * 64, &mut |screen| {
        art.places.iter().for_each(|place| screen.fill_rect((place.x, place.y, 8, 8), glass));
    });
    table.row("10,000 pixels", CHANGED, &mut |screen| {
        (0..10_000).for_each(|i| screen.set_pixel((i % 613, i / 29), AMBER))
    });
    let star: Vec<Vec2> = (0..40)
        .map(|i| (if i % 2 == 0 { 175.0 } else { 90.0 }, i as f32 * std::f32::consts::TAU / 40.0))
        .map(|(reach, angle)| {
            Vec2::new(320.0 + reach * celblit::math::cos(angle), 180.0 + reach * celblit::math::sin(angle))
        })
        .collect();
    let (circle, solid) = (Shape::circle((320, 180), 170), Brush::new(AMBER));
    for (name, shape, brush) in [
        ("a circle", circle, solid),
        ("a translucent circle", circle, glass.into()),
        ("a multiplied circle", circle, solid.blend(Blend::Multiply)),
        ("a dithered circle", circle, solid.dither(NIGHT, 0.4)),
        ("a dithered rectangle", Shape::rect(whole), solid.dither(NIGHT, 0.4)),
        ("a ring 1 pixel thick", circle.stroke(1), solid),
        ("a rounded rectangle", Shape::rounded_rect(whole, 12), glass.into()),
        ("a triangle", Shape::triangle((10, 350), (320, 5), (630, 300)), solid),
        ("a steep line", Shape::line((200, 0), (400, 359)), solid),
        ("a shallow line", Shape::line((0, 100), (639, 260)), solid),
        ("a line 5 pixels thick", Shape::line((0, 0), (639, 359)).stroke(5), solid),
    ] {
        table.row(name, CHANGED, &mut |screen| screen.draw_shape(shape, brush));
    }
    table.row("a star of 40 edges", CHANGED, &mut |screen| screen.draw_shape(Shape::polygon(&star), AMBER));
    let panel = Panel::new(&art.cutout, (10, 10, 12, 12)).expect("the centre is within the cell");
    let tiled = panel.clone().tiled(true);
    table.row("a stretched panel", CHANGED, &mut |screen| screen.draw_panel(&panel, whole));
    table.row("a tiled panel", CHANGED, &mut |screen| screen.draw_panel(&tiled, whole));
    let checks = picture((2, 2), |x, y| if x == y { AMBER } else { Color::TRANSPARENT });
    table.row("tiles of 2×2", SCREEN_PIXELS, &mut |screen| screen.draw_tiled(&checks, whole));
    table.row("a repeating parallax layer", SCREEN_PIXELS, &mut |screen| {
        screen.draw_parallax(&art.ground, (-37, -11), Parallax::new(0.5).repeat_x(true).repeat_y(true));
    });
    let mut map = Tilemap::new(Tileset::new(&Sheet::from_cells([art.cutout.clone()])));
    map.add_layer("ground");
    (0..20 * 12).for_each(|square| map.set_tile(0, (square % 20, square / 20), Tile::new(0)));
    table.row("a map of cutout tiles", SCREEN_PIXELS, &mut |screen| screen.draw_map(&map, 0));
}

fn effects(table: &Table, art: &Art) {
    table.heading("Effects on the whole screen");
    let row = |name, draw: &mut dyn FnMut(&mut Framebuffer)| table.row(name, SCREEN_PIXELS, draw);
    row("fade", &mut |screen| screen.fade(Color::BLACK, 0.5));
    row("dissolve, less the scene", &mut |screen| screen.dissolve(0.4, |_| {}));
    row("mosaic of 2", &mut |screen| screen.mosaic(2));
    row("mosaic of 8", &mut |screen| screen.mosaic(8));
    row("shifted rows", &mut |screen| screen.shift_rows(|y| y % 9 - 4));
    row("line scroll", &mut |screen| screen.draw_scanlines(&art.ground, Size::SCREEN, |y| Scanline::new(y * 3, y)));
    row("stretched scanlines", &mut |screen| {
        screen.draw_scanlines(&art.ground, Size::SCREEN, |y| Scanline::new(0, y / 2).step(0.4, 0).repeat(false));
    });
    let mut cycle = PaletteCycle::new(&art.day).range(0..32, Span::ticks(1)).expect("the palette has 32 colours");
    row("a palette cycle", &mut |screen| {
        cycle.advance();
        screen.draw(art.backdrop.sprite().swap(cycle.swap()), (0, 0));
    });
    let [black, white] = [0, 1].map(|parity| {
        picture((32, 32), |x, y| Color::WHITE.with_alpha(if (x / 4 + y / 4) % 2 == parity { 255 } else { 0 }))
    });
    table.row("a hit test of sprites that interlock", 32 * 32, &mut |_| {
        assert!(!black_box(black.sprite()).overlaps((0, 0), white.sprite(), (0, 0)));
    });
    let mut window = vec![0_u32; 4 * SCREEN_PIXELS];
    table.row("showing it at 2×", window.len(), &mut |screen| {
        Surface::new(&mut window, (1280, 720), PixelFormat::Xrgb8888).expect("the buffer fits").present(&*screen);
    });
}

/// Each kind of particle is followed by plain draws of a cell of its average size, at the same places. Fading needs
/// arithmetic that those lack, so the last kind is also compared with draws that have a tint.
fn particles(table: &Table) {
    const COUNT: usize = 10_000;
    table.heading("10,000 particles");
    let square = |side| picture((side, side), |_, _| AMBER);
    let spark = picture((8, 8), |x, y| if (x + y) % 3 == 0 { Color::TRANSPARENT } else { AMBER });
    let plain = Particles::new(COUNT, &mut Rng::default()).with_life(Span::seconds(1), Span::seconds(2));
    let plain = plain.with_area((400, 160)).with_speed(0.2, 0.8);
    let fading = plain.clone().with_colors([Color::WHITE, AMBER, Color::TRANSPARENT]);
    let clips = [Clip::new([&spark; 4])];
    let mut places = Vec::new();
    for (name, mut particles, cell) in [
        ("particles: single pixels", plain.clone(), square(1)),
        ("particles: fading, shrinking, added", fading.clone().with_scales([4, 1]).with_blend(Blend::Add), square(3)),
        ("particles: clips of 8×8", plain.with_clips(clips.clone()), spark.clone()),
        ("particles: fading clips of 8×8", fading.with_clips(clips), spark.clone()),
    ] {
        for _ in 0..200 {
            particles.advance();
            particles.burst((320, 180), COUNT / 80);
        }
        places = particles.sprites().map(|(_, place)| Vec2::from(place)).collect();
        let pixels = places.len() * cell.size().width.pow(2) as usize;
        table.row(name, pixels, &mut |screen| screen.draw_particles(&particles));
        table.row("  as many plain draws, for particles", pixels, &mut |screen| {
            places.iter().for_each(|&place| screen.draw(&cell, place));
        });
    }
    table.row("  as many faded draws, for particles", places.len() * 64, &mut |screen| {
        places.iter().for_each(|&place| screen.draw(spark.sprite().tint(AMBER.with_alpha(128)), place));
    });
}

/// A cell that is new on every frame must not pay for the forms that culling caches.
fn fresh_cells(table: &Table, art: &Art) {
    table.heading("A crowd of cells made in the frame");
    let image = art.cutout.to_image();
    let crowd = |screen: &mut Framebuffer, listed: bool| {
        let cells: Vec<Cell> = (0..2000).map(|_| Cell::new(&image)).collect();
        let draws = cells.iter().zip(art.places.iter().copied().cycle());
        match listed {
            true => screen.sorted(|list| list.extend(draws)),
            false => draws.for_each(|(cell, place)| screen.draw(cell, place)),
        }
    };
    table.row("2,000 fresh cells, drawn directly", 2000 * 32 * 32, &mut |screen| crowd(screen, false));
    table.row("2,000 fresh cells, in a list", 2000 * 32 * 32, &mut |screen| crowd(screen, true));
}

fn main() {
    let mut rng = Rng::new(1);
    let targets = [Framebuffer::opaque(Size::SCREEN), Framebuffer::transparent(Size::SCREEN)].map(|mut target| {
        target.edit_pixels(|pixels| pixels.fill_with(|| Color::hex(rng.next_u32()).with_alpha(rng.range(0..=255))));
        target
    });
    let table = Table { filters: std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect(), targets };
    let art = Art::new(&mut rng);
    println!("Level {}. The last two columns are for a transparent target.", SimdLevel::current());
    whole_frames(&table, &art);
    sprites(&table, &art);
    shapes(&table, &art);
    effects(&table, &art);
    particles(&table);
    fresh_cells(&table, &art);
}
