//! pixman: premultiplied cells. Tint goes through a scratch cell, the sprite being a
//! component-alpha mask over the tint colour. Text is also tried with its glyph cache.

use crate::native::{Ptr, c_api};
use crate::pixels::{Buffer, alpha_rows, from_rgba_bytes, premultiply};
use crate::scene::{AMBIENT, Alpha, CLEAR, Draw, Effect, H, Light, Scene, W};
use crate::{Contender, Contenders};
use std::{ffi::CStr, ffi::c_char, ptr::null_mut};

c_api! {
    "conda/lib/libpixman-1.so.0";
    fn pixman_version_string() -> *const c_char;
    fn pixman_image_create_bits(u32, i32, i32, *mut u32, i32) -> Ptr;
    fn pixman_image_set_repeat(Ptr, i32);
    fn pixman_image_set_component_alpha(Ptr, i32);
    fn pixman_image_set_transform(Ptr, *const [i32; 9]) -> i32;
    fn pixman_image_composite32(i32, Ptr, Ptr, Ptr, i32, i32, i32, i32, i32, i32, i32, i32);
    fn pixman_glyph_cache_create() -> Ptr;
    fn pixman_glyph_cache_freeze(Ptr);
    fn pixman_glyph_cache_insert(Ptr, usize, usize, i32, i32, Ptr) -> Ptr;
    fn pixman_composite_glyphs_no_mask(i32, Ptr, Ptr, i32, i32, i32, i32, Ptr, i32, *const Glyph);
    fn pixman_fill(*mut u32, i32, i32, i32, i32, i32, i32, u32) -> i32;
}

const ARGB: u32 = 0x2002_8888;
const XRGB: u32 = 0x2002_0888;
const A8: u32 = 0x0801_8000;
const SRC: i32 = 1;
const OVER: i32 = 3;
const ADD: i32 = 12;
const IN_REVERSE: i32 = 6;
const ONE: i32 = 1 << 16;

struct Image {
    handle: Ptr,
    pixels: Buffer,
    width: i32,
    op: i32,
}

#[repr(C)]
struct Glyph {
    x: i32,
    y: i32,
    glyph: Ptr,
}

struct Pixman<'a> {
    api: &'static Api,
    scene: &'a Scene,
    format: u32,
    /// The cells, or the screen of an upscale scene.
    images: Vec<Image>,
    glows: Vec<Image>,
    light_map: Image,
    /// A solid colour.
    tint: Image,
    /// The glyph cache, and each frame's glyphs in it, if it is used.
    glyphs: Option<(Ptr, Vec<Vec<Glyph>>)>,
    scratch: Image,
    target: Image,
}

pub fn contenders(scene: &Scene) -> Contenders<'_> {
    let Some(api) = api() else { return vec![] };
    let image = |format, mut pixels: Buffer, width: usize, op| {
        let (width, height) = (width as i32, (pixels.len() / width) as i32);
        let handle = unsafe { (api.pixman_image_create_bits)(format, width, height, pixels.as_mut_ptr(), width * 4) };
        Image { handle, pixels, width, op }
    };
    let prepare = |format, caches_glyphs: bool| -> Box<dyn Contender> {
        let mut images = vec![];
        for c in scene.cells() {
            let (format, op) = match (scene.effect, c.alpha) {
                (Effect::Add, _) => (ARGB, ADD),
                (_, Alpha::Opaque) => (format, SRC),
                _ => (ARGB, OVER),
            };
            let cell = image(format, Buffer::map(&c.pixels, premultiply), c.size[0], op);
            unsafe { (api.pixman_image_set_component_alpha)(cell.handle, (scene.effect == Effect::Tint) as i32) };
            images.push(cell);
        }
        if images.is_empty() {
            images.push(image(format, Buffer::map(&from_rgba_bytes(&scene.screen), |p| p), W, SRC));
        }
        let tint = image(ARGB, Buffer::new(1), 1, SRC);
        unsafe { (api.pixman_image_set_repeat)(tint.handle, 1) };
        let scratch = image(ARGB, Buffer::new(32 * 32), 32, OVER);
        let target = image(format, Buffer::new(W * H * scene.zoom().pow(2)), W * scene.zoom(), SRC);
        let glows =
            scene.glows.iter().map(|g| image(ARGB, Buffer::map(&g.pixels, premultiply), g.side(), ADD)).collect();
        let light_map = image(ARGB, Buffer::new(W * H), W, IN_REVERSE);
        let glyphs = caches_glyphs.then(|| unsafe {
            let (cache, cells) = ((api.pixman_glyph_cache_create)(), scene.cells());
            (api.pixman_glyph_cache_freeze)(cache);
            let mut cached = vec![null_mut(); cells.len()];
            let mut glyph = |d: &Draw| {
                let (cell, glyph): (_, &mut Ptr) = (&cells[d.index()], &mut cached[d.index()]);
                if glyph.is_null() {
                    let mask = image(A8, alpha_rows(cell), cell.size[0], OVER);
                    *glyph = (api.pixman_glyph_cache_insert)(cache, 1, d.index(), 0, 0, mask.handle);
                }
                Glyph { x: d.x, y: d.y, glyph: *glyph }
            };
            (cache, scene.frames.iter().map(|draws| draws.iter().map(&mut glyph).collect()).collect())
        });
        Box::new(Pixman { api, scene, format, images, glows, light_map, tint, glyphs, scratch, target })
    };
    let glyph_caches: &[bool] = if scene.name == "text" { &[false, true] } else { &[false] };
    glyph_caches.iter().flat_map(|&cached| [prepare(XRGB, cached), prepare(ARGB, cached)]).collect()
}

impl Pixman<'_> {
    fn composite(&self, source: &Image, x: i32, y: i32, w: i32, h: i32) {
        let (op, from, to) = (source.op, source.handle, self.target.handle);
        unsafe { (self.api.pixman_image_composite32)(op, from, null_mut(), to, 0, 0, 0, 0, x, y, w, h) }
    }

    /// Sets the map from target to source, in 16.16 fixed point.
    fn transform(&self, source: &Image, [a, b, c, d, e, f]: [i32; 6]) {
        unsafe { (self.api.pixman_image_set_transform)(source.handle, &[a, b, c, d, e, f, 0, 0, ONE]) };
    }

    fn scaled(&self, source: &Image, x: i32, y: i32, height: i32, [w, h]: [i32; 2]) {
        self.transform(source, [ONE * source.width / w, 0, 0, 0, ONE * height / h, 0]);
        self.composite(source, x, y, w, h);
    }
}

impl Contender for Pixman<'_> {
    fn name(&self) -> String {
        let version = unsafe { CStr::from_ptr((self.api.pixman_version_string)()) }.to_string_lossy();
        let route = if self.glyphs.is_some() { "glyphs " } else { "" };
        format!("pixman {version}/{route}{}", if self.format == XRGB { "xrgb" } else { "argb" })
    }

    fn draw(&mut self, frame: usize) {
        if let Effect::Upscale(n) = self.scene.effect {
            return self.scaled(&self.images[0], 0, 0, H as i32, [(W * n) as i32, (H * n) as i32]);
        }
        if self.scene.clears {
            fill(self.api, &mut self.target, CLEAR);
        }
        if let Some((cache, frames)) = &self.glyphs {
            self.tint.pixels[0] = !0;
            let (white, to, count) = (self.tint.handle, self.target.handle, frames[frame].len() as i32);
            let glyphs = frames[frame].as_ptr();
            return unsafe {
                (self.api.pixman_composite_glyphs_no_mask)(OVER, white, to, 0, 0, 0, 0, *cache, count, glyphs)
            };
        }
        let (before, lights, after) = self.scene.around_lights(frame);
        self.sprites(before);
        lights.inspect(|lights| self.light_up(lights));
        self.sprites(after);
    }

    fn pixels(&mut self) -> Option<Vec<u32>> {
        Some(self.target.pixels.to_vec())
    }
}

fn fill(api: &Api, image: &mut Image, color: u32) {
    unsafe { (api.pixman_fill)(image.pixels.as_mut_ptr(), W as i32, 32, 0, 0, W as i32, H as i32, color) };
}

impl Pixman<'_> {
    fn light_up(&mut self, lights: &[Light]) {
        fill(self.api, &mut self.light_map, AMBIENT);
        let (composite, light_map) = (self.api.pixman_image_composite32, self.light_map.handle);
        unsafe {
            (self.api.pixman_image_set_component_alpha)(light_map, 0);
            for light in lights {
                let (glow, [x, y]) = (&self.glows[light.glow], self.scene.corner(light));
                composite(ADD, glow.handle, null_mut(), light_map, 0, 0, 0, 0, x, y, glow.width, glow.width);
            }
            // As a mask of each channel over an opaque source, the light map takes an SSE2 path. `MULTIPLY` has none.
            (self.api.pixman_image_set_component_alpha)(light_map, 1);
            self.tint.pixels[0] = !0;
            composite(
                self.light_map.op,
                self.tint.handle,
                light_map,
                self.target.handle,
                0,
                0,
                0,
                0,
                0,
                0,
                W as i32,
                H as i32,
            );
        }
    }

    fn sprites(&mut self, draws: &[Draw]) {
        for d in draws {
            let cell = &self.images[d.index()];
            let size = cell.width;
            match self.scene.effect {
                Effect::Tint => {
                    // Clear and ADD, because that has an SSE2 fast path and SRC has not.
                    self.tint.pixels[0] = premultiply(d.tint);
                    self.scratch.pixels.fill(0);
                    let (tint, to) = (self.tint.handle, self.scratch.handle);
                    unsafe {
                        (self.api.pixman_image_composite32)(ADD, tint, cell.handle, to, 0, 0, 0, 0, 0, 0, size, size)
                    };
                    self.composite(&self.scratch, d.x, d.y, size, size);
                }
                Effect::Scale => self.scaled(cell, d.x, d.y, size, d.size()),
                Effect::Rotate => {
                    let [sin, cos] = [d.angle.sin(), d.angle.cos()].map(|v| (v * ONE as f32).round() as i32);
                    let (half, centre) = (((sin.abs() + cos.abs()) * size / 2 + ONE - 1) / ONE, size / 2);
                    let (u, v) = (centre * ONE - half * (cos + sin), centre * ONE - half * (cos - sin));
                    self.transform(cell, [cos, sin, u, -sin, cos, v]);
                    self.composite(cell, d.x + centre - half, d.y + centre - half, 2 * half, 2 * half);
                }
                _ => self.composite(cell, d.x, d.y, size, d.size()[1]),
            }
        }
    }
}
