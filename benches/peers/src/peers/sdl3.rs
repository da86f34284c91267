//! SDL3: one surface per cell in each blit mode, and the software renderer for rotation.

use crate::native::{Ptr, c_api};
use crate::pixels::{Buffer, from_rgba_bytes, premultiply};
use crate::scene::{AMBIENT, Alpha, CLEAR, Cell, Draw, Effect, H, Light, Scene, W};
use crate::{Contender, Contenders};
use std::ptr::{null, null_mut};

type Rect = *const [i32; 4];

c_api! {
    "conda/lib/libSDL3.so.0";
    fn SDL_GetVersion() -> i32;
    fn SDL_CreateSurfaceFrom(i32, i32, u32, *mut u32, i32) -> Ptr;
    fn SDL_SetSurfaceBlendMode(Ptr, u32) -> bool;
    fn SDL_SetSurfaceColorKey(Ptr, bool, u32) -> bool;
    fn SDL_SetSurfaceRLE(Ptr, bool) -> bool;
    fn SDL_SetSurfaceColorMod(Ptr, u8, u8, u8) -> bool;
    fn SDL_SetSurfaceAlphaMod(Ptr, u8) -> bool;
    fn SDL_FillSurfaceRect(Ptr, Rect, u32) -> bool;
    fn SDL_BlitSurface(Ptr, Rect, Ptr, Rect) -> bool;
    fn SDL_BlitSurfaceScaled(Ptr, Rect, Ptr, Rect, i32) -> bool;
    fn SDL_StretchSurface(Ptr, Rect, Ptr, Rect, i32) -> bool;
    fn SDL_CreateSoftwareRenderer(Ptr) -> Ptr;
    fn SDL_CreateTextureFromSurface(Ptr, Ptr) -> Ptr;
    fn SDL_SetTextureScaleMode(Ptr, i32) -> bool;
    fn SDL_RenderTextureRotated(Ptr, Ptr, Ptr, *const [f32; 4], f64, Ptr, i32) -> bool;
    fn SDL_RenderGeometry(Ptr, Ptr, *const [f32; 8], i32, *const i32, i32) -> bool;
    fn SDL_FlushRenderer(Ptr) -> bool;
}

const XRGB: u32 = 0x1616_1804;
const ARGB: u32 = 0x1636_2004;
const NEAREST: i32 = 0;
const KEY: u32 = 0xff_00ff;
const MODE_NONE: u32 = 0;
const MODE_BLEND: u32 = 1;
const MODE_ADD: u32 = 2;
const MODE_MODULATE: u32 = 4;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Mode {
    Key,
    KeyRle,
    Blend,
    BlendRle,
    Premul,
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Route {
    Direct,
    /// Tint or stretch into a scratch surface, then blit that.
    Scratch,
    Rotated,
    Geometry,
}

struct Surface {
    handle: Ptr,
    pixels: Buffer,
}

struct Sdl<'a> {
    api: &'static Api,
    scene: &'a Scene,
    label: String,
    route: Route,
    /// The cells, or the screen of an upscale scene.
    surfaces: Vec<Surface>,
    textures: Vec<Ptr>,
    renderer: Ptr,
    glows: Vec<Surface>,
    light_map: Surface,
    scratch: Surface,
    target: Surface,
}

pub fn contenders(scene: &Scene) -> Contenders<'_> {
    use {Mode::*, Route::*};
    let Some(api) = api() else { return vec![] };
    let has = |alpha| scene.sheets.iter().any(|s| s.alpha == alpha);
    // As (mode for cutout cells, mode for soft cells, route).
    let mut configs = vec![];
    match scene.effect {
        Effect::None if !has(Alpha::Soft) => {
            configs.extend([Key, KeyRle, Blend, BlendRle, Premul].map(|m| (m, m, Direct)))
        }
        Effect::None => {
            configs.extend([Blend, BlendRle, Premul].map(|m| (m, m, Direct)));
            if has(Alpha::Cutout) {
                configs.extend([Blend, BlendRle].map(|m| (KeyRle, m, Direct)));
            }
        }
        Effect::Add => configs.extend([Blend, Premul].map(|m| (m, m, Direct))),
        // Premul with a tint and Key with a scale were tried: over four times slower than Scratch.
        Effect::Tint | Effect::Scale => configs.extend([Direct, Scratch].map(|route| (Blend, Blend, route))),
        Effect::Rotate => configs.extend([Rotated, Geometry].map(|route| (Blend, Blend, route))),
        Effect::Upscale(_) => configs.push((Blend, Blend, Direct)),
    }
    let mut all: Contenders = vec![];
    for format in [XRGB, ARGB] {
        all.extend(configs.iter().map(|&config| Box::new(prepare(api, scene, format, config)) as _));
    }
    all
}

fn surface(api: &Api, format: u32, mut pixels: Buffer, width: usize, blend: u32) -> Surface {
    let (width, height) = (width as i32, (pixels.len() / width) as i32);
    let handle = unsafe { (api.SDL_CreateSurfaceFrom)(width, height, format, pixels.as_mut_ptr(), width * 4) };
    assert!(unsafe { (api.SDL_SetSurfaceBlendMode)(handle, blend) });
    Surface { handle, pixels }
}

fn cell(api: &Api, cell: &Cell, format: u32, mode: Mode, blend: u32) -> Surface {
    let make = |format, convert: fn(u32) -> u32, blend| {
        surface(api, format, Buffer::map(&cell.pixels, convert), cell.size[0], blend)
    };
    if cell.alpha == Alpha::Opaque {
        return make(format, |p| p, MODE_NONE);
    }
    let surface = match mode {
        Mode::Key | Mode::KeyRle => {
            let surface = make(format, |p| if p >> 24 == 0 { KEY } else { p }, MODE_NONE);
            unsafe { (api.SDL_SetSurfaceColorKey)(surface.handle, true, KEY) };
            surface
        }
        Mode::Blend | Mode::BlendRle => make(ARGB, |p| p, blend),
        Mode::Premul => make(ARGB, premultiply, blend << 4),
    };
    unsafe { (api.SDL_SetSurfaceRLE)(surface.handle, matches!(mode, Mode::KeyRle | Mode::BlendRle)) };
    surface
}

fn prepare<'a>(
    api: &'static Api,
    scene: &'a Scene,
    format: u32,
    (cutout, soft, route): (Mode, Mode, Route),
) -> Sdl<'a> {
    let blend = if scene.effect == Effect::Add { MODE_ADD } else { MODE_BLEND };
    let mut surfaces = vec![];
    for c in scene.cells() {
        let surface = cell(api, &c, format, if c.alpha == Alpha::Soft { soft } else { cutout }, blend);
        if route == Route::Scratch {
            unsafe { (api.SDL_SetSurfaceBlendMode)(surface.handle, MODE_NONE) };
        }
        surfaces.push(surface);
    }
    if surfaces.is_empty() {
        surfaces.push(surface(api, format, Buffer::map(&from_rgba_bytes(&scene.screen), |p| p), W, MODE_NONE));
    }
    let [w, h] = scene.drawn_size();
    let scratch = surface(api, ARGB, Buffer::new(w * h), w, MODE_BLEND);
    let target = surface(api, format, Buffer::new(W * H * scene.zoom().pow(2)), W * scene.zoom(), MODE_NONE);
    let (mut renderer, mut textures) = (null_mut(), vec![]);
    if scene.effect == Effect::Rotate {
        renderer = unsafe { (api.SDL_CreateSoftwareRenderer)(target.handle) };
        for surface in &surfaces {
            let texture = unsafe { (api.SDL_CreateTextureFromSurface)(renderer, surface.handle) };
            assert!(unsafe { (api.SDL_SetTextureScaleMode)(texture, NEAREST) });
            textures.push(texture);
        }
    }
    let modes = if cutout == soft { format!("{soft:?}") } else { format!("{cutout:?}+{soft:?}") };
    let label = format!("{modes} {route:?} {}", if format == XRGB { "xrgb" } else { "argb" });
    let glow = |glow: &crate::scene::Glow| {
        let picture = Cell { size: [glow.side(); 2], alpha: Alpha::Soft, pixels: glow.pixels.clone() };
        cell(api, &picture, format, if soft == Mode::Premul { soft } else { Mode::Blend }, MODE_ADD)
    };
    let (glows, light_map) =
        (scene.glows.iter().map(glow).collect(), surface(api, format, Buffer::new(W * H), W, MODE_MODULATE));
    Sdl { api, scene, label, route, surfaces, textures, renderer, glows, light_map, scratch, target }
}

impl Sdl<'_> {
    fn light_up(&self, lights: &[Light]) {
        let (api, light_map) = (self.api, self.light_map.handle);
        unsafe {
            (api.SDL_FillSurfaceRect)(light_map, null(), AMBIENT);
            for light in lights {
                let [x, y] = self.scene.corner(light);
                assert!((api.SDL_BlitSurface)(self.glows[light.glow].handle, null(), light_map, &[x, y, 0, 0]));
            }
            assert!((api.SDL_BlitSurface)(light_map, null(), self.target.handle, null()));
        }
    }

    fn sprite(&self, d: &Draw) -> bool {
        let (api, cell) = (self.api, &self.surfaces[d.index()]);
        let ([w, h], target, scratch) = (d.size(), self.target.handle, self.scratch.handle);
        let (to, [x, y, size]) = ([d.x, d.y, w, h], [d.x, d.y, w].map(|v| v as f32));
        unsafe {
            if self.scene.effect == Effect::Tint {
                let [a, r, g, b] = d.tint.to_be_bytes();
                (api.SDL_SetSurfaceColorMod)(cell.handle, r, g, b);
                (api.SDL_SetSurfaceAlphaMod)(cell.handle, a);
            }
            match (self.route, self.scene.effect) {
                (Route::Direct, Effect::Scale) => {
                    (api.SDL_BlitSurfaceScaled)(cell.handle, null(), target, &to, NEAREST)
                }
                (Route::Direct, _) => (api.SDL_BlitSurface)(cell.handle, null(), target, &to),
                (Route::Scratch, effect) => {
                    match effect {
                        Effect::Scale => (api.SDL_StretchSurface)(cell.handle, null(), scratch, null(), NEAREST),
                        _ => (api.SDL_BlitSurface)(cell.handle, null(), scratch, null()),
                    };
                    (api.SDL_BlitSurface)(scratch, null(), target, &to)
                }
                (Route::Rotated, _) => {
                    let (texture, degrees) = (self.textures[d.index()], d.angle.to_degrees() as f64);
                    (api.SDL_RenderTextureRotated)(
                        self.renderer,
                        texture,
                        null_mut(),
                        &[x, y, size, size],
                        degrees,
                        null_mut(),
                        0,
                    )
                }
                (Route::Geometry, _) => {
                    let (sin, cos) = d.angle.sin_cos();
                    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(u, v): (f32, f32)| {
                        let (dx, dy) = ((u - 0.5) * size, (v - 0.5) * size);
                        let (x, y) = (x + size / 2.0 + dx * cos - dy * sin, y + size / 2.0 + dx * sin + dy * cos);
                        [x.round(), y.round(), 1.0, 1.0, 1.0, 1.0, u, v]
                    });
                    let (texture, indices) = (self.textures[d.index()], [0, 1, 2, 0, 2, 3]);
                    (api.SDL_RenderGeometry)(self.renderer, texture, corners.as_ptr(), 4, indices.as_ptr(), 6)
                }
            }
        }
    }
}

impl Contender for Sdl<'_> {
    fn name(&self) -> String {
        let v = unsafe { (self.api.SDL_GetVersion)() };
        format!("SDL {}.{}.{}/{}", v / 1_000_000, v / 1000 % 1000, v % 1000, self.label)
    }

    fn draw(&mut self, frame: usize) {
        let (api, target) = (self.api, self.target.handle);
        if let Effect::Upscale(_) = self.scene.effect {
            return assert!(unsafe {
                (api.SDL_StretchSurface)(self.surfaces[0].handle, null(), target, null(), NEAREST)
            });
        }
        if self.scene.clears {
            unsafe { (api.SDL_FillSurfaceRect)(target, null(), CLEAR) };
        }
        let (before, lights, after) = self.scene.around_lights(frame);
        before.iter().for_each(|d| assert!(self.sprite(d)));
        lights.inspect(|lights| self.light_up(lights));
        after.iter().for_each(|d| assert!(self.sprite(d)));
        if !self.renderer.is_null() {
            unsafe { (api.SDL_FlushRenderer)(self.renderer) };
        }
    }

    fn pixels(&mut self) -> Option<Vec<u32>> {
        Some(self.target.pixels.to_vec())
    }
}
