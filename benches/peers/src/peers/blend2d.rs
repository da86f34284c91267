//! Blend2D: JIT pipelines, synchronous context, premultiplied cells. Tint goes through a scratch cell.
//! Particles are also tried as filled rectangles, and glyphs as masks.

use crate::native::{Ptr, c_api};
use crate::pixels::{Buffer, alpha_rows, from_rgba_bytes, premultiply};
use crate::scene::{AMBIENT, Alpha, CLEAR, Draw, Effect, H, Light, Scene, W};
use crate::{Contender, Contenders};
use std::ptr::{null, null_mut};

/// Any Blend2D object: 16 opaque bytes.
type Object = *mut [u64; 2];

c_api! {
    "py/blend2d/_bin/libblend2d.so";
    fn bl_runtime_query_info(u32, *mut [u32; 64]) -> u32;
    fn bl_image_init_as_from_data(Object, i32, i32, u32, *mut u32, isize, u32, Ptr, Ptr) -> u32;
    fn bl_context_init_as(Object, Object, Ptr) -> u32;
    fn bl_context_set_hint(Object, u32, u32) -> u32;
    fn bl_context_set_comp_op(Object, u32) -> u32;
    fn bl_context_apply_transform_op(Object, u32, *const [f64; 6]) -> u32;
    fn bl_context_fill_all_rgba32(Object, u32) -> u32;
    fn bl_context_fill_rect_i_rgba32(Object, *const [i32; 4], u32) -> u32;
    fn bl_context_fill_mask_i_rgba32(Object, *const [i32; 2], Object, *const [i32; 4], u32) -> u32;
    fn bl_context_blit_image_i(Object, *const [i32; 2], Object, *const [i32; 4]) -> u32;
    fn bl_context_blit_scaled_image_i(Object, *const [i32; 4], Object, *const [i32; 4]) -> u32;
}

const PRGB: u32 = 1;
const XRGB: u32 = 2;
const A8: u32 = 3;
const OVER: u32 = 0;
const COPY: u32 = 1;
const PLUS: u32 = 12;
const MODULATE: u32 = 14;
const READ_WRITE: u32 = 3;
const HINT_PATTERN_QUALITY: u32 = 2;
const NEAREST: u32 = 0;
const TRANSFORM_ASSIGN: u32 = 1;

struct Image {
    handle: Object,
    pixels: Buffer,
    width: i32,
    op: u32,
}

/// How a sprite is drawn.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Route {
    Blit,
    /// A cell of one colour is a filled rectangle.
    Rectangle,
    /// A white glyph is a mask of 8 bits.
    Mask,
}

struct Blend2d<'a> {
    api: &'static Api,
    scene: &'a Scene,
    format: u32,
    route: Route,
    /// The cells, or the screen of an upscale scene.
    images: Vec<Image>,
    /// The straight colour of each cell's first pixel.
    colors: Vec<u32>,
    glows: Vec<Image>,
    light_map: (Object, Image),
    scratch: (Object, Image),
    target: (Object, Image),
}

pub fn contenders(scene: &Scene) -> Contenders<'_> {
    let Some(api) = api() else { return vec![] };
    let object = || Box::into_raw(Box::new([0; 2]));
    let image = |format, mut pixels: Buffer, width: usize, op| unsafe {
        let (handle, w, h, data) = (object(), width as i32, (pixels.len() / width) as i32, pixels.as_mut_ptr());
        (api.bl_image_init_as_from_data)(
            handle,
            w,
            h,
            format,
            data,
            w as isize * 4,
            READ_WRITE,
            null_mut(),
            null_mut(),
        );
        Image { handle, pixels, width: w, op }
    };
    let context = |image: Image| unsafe {
        let context = object();
        assert_eq!((api.bl_context_init_as)(context, image.handle, null_mut()), 0);
        (api.bl_context_set_hint)(context, HINT_PATTERN_QUALITY, NEAREST);
        (context, image)
    };
    let prepare = |format, route| -> Box<dyn Contender> {
        let mut images = vec![];
        for c in scene.cells() {
            let (format, op) = match (scene.effect, c.alpha) {
                (Effect::Add, _) => (PRGB, PLUS),
                (_, Alpha::Opaque) => (format, COPY),
                _ => (PRGB, OVER),
            };
            images.push(match route {
                Route::Mask => image(A8, alpha_rows(&c), c.size[0], op),
                _ => image(format, Buffer::map(&c.pixels, premultiply), c.size[0], op),
            });
        }
        if images.is_empty() {
            images.push(image(format, Buffer::map(&from_rgba_bytes(&scene.screen), |p| p), W, COPY));
        }
        let scratch = context(image(PRGB, Buffer::new(32 * 32), 32, OVER));
        let target = context(image(format, Buffer::new(W * H * scene.zoom().pow(2)), W * scene.zoom(), COPY));
        let colors = scene.cells().iter().map(|c| c.pixels[0]).collect();
        let glows =
            scene.glows.iter().map(|g| image(PRGB, Buffer::map(&g.pixels, premultiply), g.side(), PLUS)).collect();
        let light_map = context(image(PRGB, Buffer::new(W * H), W, MODULATE));
        Box::new(Blend2d { api, scene, format, route, images, colors, glows, light_map, scratch, target })
    };
    let routes: &[Route] = match scene.name {
        "particles" => &[Route::Blit, Route::Rectangle],
        "text" => &[Route::Blit, Route::Mask],
        _ => &[Route::Blit],
    };
    routes.iter().flat_map(|&route| [prepare(PRGB, route), prepare(XRGB, route)]).collect()
}

impl Contender for Blend2d<'_> {
    fn name(&self) -> String {
        let mut build = [0; 64];
        unsafe { (self.api.bl_runtime_query_info)(0, &mut build) };
        let format = if self.format == XRGB { "xrgb" } else { "prgb" };
        format!("Blend2D {}.{}.{}/{:?} {format}", build[0], build[1], build[2], self.route)
    }

    fn draw(&mut self, frame: usize) {
        let (api, context) = (self.api, self.target.0);
        unsafe {
            (api.bl_context_set_comp_op)(context, COPY);
            if let Effect::Upscale(n) = self.scene.effect {
                let whole = [0, 0, (W * n) as i32, (H * n) as i32];
                (api.bl_context_blit_scaled_image_i)(context, &whole, self.images[0].handle, null());
                return;
            }
            if self.scene.clears {
                (api.bl_context_fill_all_rgba32)(context, CLEAR);
            }
        }
        let (before, lights, after) = self.scene.around_lights(frame);
        self.sprites(before);
        lights.inspect(|lights| self.light_up(lights));
        self.sprites(after);
    }

    fn pixels(&mut self) -> Option<Vec<u32>> {
        Some(self.target.1.pixels.to_vec())
    }
}

impl Blend2d<'_> {
    fn light_up(&self, lights: &[Light]) {
        let (api, (context, light_map)) = (self.api, &self.light_map);
        unsafe {
            (api.bl_context_set_comp_op)(*context, COPY);
            (api.bl_context_fill_all_rgba32)(*context, AMBIENT);
            (api.bl_context_set_comp_op)(*context, PLUS);
            for light in lights {
                (api.bl_context_blit_image_i)(
                    *context,
                    &self.scene.corner(light),
                    self.glows[light.glow].handle,
                    null(),
                );
            }
            (api.bl_context_set_comp_op)(self.target.0, light_map.op);
            (api.bl_context_blit_image_i)(self.target.0, &[0, 0], light_map.handle, null());
        }
    }

    fn sprites(&self, draws: &[Draw]) {
        let (api, context, mut op) = (self.api, self.target.0, u32::MAX);
        unsafe {
            for d in draws {
                let cell = &self.images[d.index()];
                if cell.op != op {
                    op = cell.op;
                    (api.bl_context_set_comp_op)(context, op);
                }
                match self.scene.effect {
                    Effect::Tint => {
                        let (scratch, tinted) = (self.scratch.0, self.scratch.1.handle);
                        (api.bl_context_set_comp_op)(scratch, COPY);
                        (api.bl_context_blit_image_i)(scratch, &[0, 0], cell.handle, null());
                        (api.bl_context_set_comp_op)(scratch, MODULATE);
                        (api.bl_context_fill_all_rgba32)(scratch, d.tint);
                        (api.bl_context_blit_image_i)(context, &[d.x, d.y], tinted, null())
                    }
                    Effect::Scale => {
                        let [w, h] = d.size();
                        (api.bl_context_blit_scaled_image_i)(context, &[d.x, d.y, w, h], cell.handle, null())
                    }
                    Effect::Rotate => {
                        let ((sin, cos), half) = ((d.angle as f64).sin_cos(), cell.width / 2);
                        let matrix = [cos, sin, -sin, cos, (d.x + half) as f64, (d.y + half) as f64];
                        (api.bl_context_apply_transform_op)(context, TRANSFORM_ASSIGN, &matrix);
                        (api.bl_context_blit_image_i)(context, &[-half, -half], cell.handle, null())
                    }
                    _ if self.route == Route::Rectangle => {
                        let [w, h] = d.size();
                        (api.bl_context_fill_rect_i_rgba32)(context, &[d.x, d.y, w, h], self.colors[d.index()])
                    }
                    _ if self.route == Route::Mask => {
                        (api.bl_context_fill_mask_i_rgba32)(context, &[d.x, d.y], cell.handle, null(), !0)
                    }
                    _ => (api.bl_context_blit_image_i)(context, &[d.x, d.y], cell.handle, null()),
                };
            }
        }
    }
}
