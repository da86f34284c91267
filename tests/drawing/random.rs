//! Seeded random pictures and draws.

use celblit::{Blend, Cell, Color, Framebuffer, Image, PaletteSwap, Pivot, Rect, Rng, Size, Sprite};

pub const BLENDS: [Blend; 6] =
    [Blend::Over, Blend::Replace, Blend::Add, Blend::Subtract, Blend::Multiply, Blend::Screen];

/// Common in random art, so that a palette swap finds it.
const SWAPPED: Color = Color::hex(0x20c040);

pub fn color(rng: &mut Rng) -> Color {
    let [r, g, b, a] = rng.next_u32().to_le_bytes();
    Color::rgba(r, g, b, [0, 255, a, a][rng.range(0..4_usize)])
}

/// Opaque, cutout or translucent, often with a transparent border. Its invisible pixels have colours.
pub fn art(rng: &mut Rng, largest: u32) -> Image {
    let size = Size::new(rng.range(1..=largest), rng.range(1..=largest.min(20)));
    art_of_size(rng, size)
}

pub fn art_of_size(rng: &mut Rng, size: Size) -> Image {
    let (class, bordered) = (rng.range(0..4), rng.chance(0.5));
    let mut inset = || if bordered { rng.range(0..3) } else { 0 };
    let (x, y) = (inset(), inset());
    let inside = Rect::from((x, y, size.width as i32 - x - inset(), size.height as i32 - y - inset()));
    let mut image = Image::new(size, Color::TRANSPARENT);
    for (index, pixel) in (0..).zip(image.pixels_mut()) {
        let color = color(rng);
        let alpha = match class {
            _ if !inside.contains((index % size.width, index / size.width)) => 0,
            0 => 255,
            1 | 2 => u8::from(color.a != 0) * 255,
            _ => color.a,
        };
        *pixel = if color.r < 64 { SWAPPED } else { color }.with_alpha(alpha);
    }
    image
}

/// A few cells, from one pixel to `largest` on either side.
pub fn cells(rng: &mut Rng, largest: u32) -> [Cell; 5] {
    [(); _].map(|()| {
        let size = Size::new(rng.range(1..=largest), rng.range(1..=largest));
        Cell::new(&art_of_size(rng, size))
    })
}

/// Opaque or transparent, of any width, and mostly full of noise.
pub fn canvas(rng: &mut Rng) -> Framebuffer {
    let size = (rng.range(1..70), rng.range(1..40));
    let mut canvas = if rng.chance(0.6) { Framebuffer::opaque(size) } else { Framebuffer::transparent(size) };
    canvas.edit_pixels(|pixels| pixels.fill_with(|| color(rng)));
    // A transparent canvas that is cleared to an opaque colour takes the kernels of an opaque one.
    if rng.chance(0.15) {
        canvas.clear(color(rng).with_alpha(255));
    }
    canvas
}

pub fn rect_around(rng: &mut Rng, size: Size) -> Rect {
    let (width, height) = (size.width as i32, size.height as i32);
    (rng.range(-4..width), rng.range(-4..height), rng.range(0..width + 9), rng.range(0..height + 9)).into()
}

/// Any mix of options.
#[derive(Clone, Debug)]
pub struct Options {
    pub pivot: Option<Pivot>,
    pub flip: (bool, bool),
    pub scale: (f32, f32),
    pub angle: f32,
    pub swap: Option<PaletteSwap>,
    pub tint: Color,
    pub flash: (Color, f32),
    pub opacity: f32,
    pub blend: Blend,
    pub at: (i32, i32),
}

impl Options {
    /// `fancy` is the chance of each option being set.
    pub fn new(rng: &mut Rng, canvas: Size, fancy: f32) -> Self {
        let mut own = rng.split();
        let mut set = || own.chance(fancy);
        let (whole, free) = (rng.range(2..=5) as f32, (rng.range(0.2..3.0), rng.range(0.2..3.0)));
        let angles =
            [rng.range(-7.0..7.0), rng.range(-0.03..0.03), rng.range(1..4) as f32 * std::f32::consts::FRAC_PI_2];
        Self {
            pivot: set().then(|| Pivot::at(rng.range(-6..40) as f32 / 2.0, rng.range(-6..40) as f32 / 2.0)),
            flip: (set(), set()),
            scale: [(whole, whole), free].into_iter().find(|_| set()).unwrap_or((1.0, 1.0)),
            angle: if set() { *rng.pick(&angles).unwrap() } else { 0.0 },
            swap: (set() && set()).then(|| PaletteSwap::new([(SWAPPED, color(rng)), (Color::BLACK, color(rng))])),
            tint: if set() { color(rng) } else { Color::WHITE },
            flash: (color(rng), if set() { rng.range(0.0..1.2) } else { 0.0 }),
            opacity: if set() { rng.range(0.0..1.0) } else { 1.0 },
            blend: if set() { *rng.pick(&BLENDS).unwrap() } else { Blend::Over },
            at: (rng.range(-12..canvas.width as i32), rng.range(-8..canvas.height as i32)),
        }
    }

    pub fn sprite<'a>(&'a self, cell: &'a Cell) -> Sprite<'a> {
        let mut sprite = cell.sprite().flip_x(self.flip.0).flip_y(self.flip.1).scale_xy(self.scale.0, self.scale.1);
        sprite = sprite.rotate(self.angle).tint(self.tint).flash(self.flash.0, self.flash.1).opacity(self.opacity);
        sprite = self.pivot.map_or(sprite, |pivot| sprite.pivot(pivot));
        self.swap.as_ref().map_or(sprite, |swap| sprite.swap(swap)).blend(self.blend)
    }

    pub fn draw(&self, cell: &Cell, canvas: &mut Framebuffer) {
        canvas.draw(self.sprite(cell), self.at);
    }
}

/// Runs `check` on so many random cases, and names the one that fails.
pub fn cases(count: u64, check: impl Fn(&mut Rng)) {
    struct NameOnPanic(u64);
    impl Drop for NameOnPanic {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the failing case has seed {}", self.0);
            }
        }
    }
    for seed in 0..count * if cfg!(debug_assertions) { 1 } else { 20 } {
        let _name = NameOnPanic(seed);
        check(&mut Rng::new(seed));
    }
}
