//! vello_cpu: image-filled rectangles, u8 pipeline, one thread.

use crate::pixels::{from_rgba_bytes, premultiplied_rgba_bytes, to_rgba};
use crate::scene::{AMBIENT, Alpha, CLEAR, Effect, H, Light, Scene, W};
use crate::{Contender, Contenders};
use std::sync::Arc;
use vello_cpu::kurbo::{Affine, Rect};
use vello_cpu::peniko::{BlendMode, Color, Compose, ImageAlphaType, ImageQuality, ImageSampler, Mix};
use vello_cpu::{Image, ImageSource, PixelMetadata, Pixmap, RasterizerSettings, RenderContext, Resources};
use vello_cpu::{TargetInit, Tint, TintMode};

struct Vello<'a> {
    scene: &'a Scene,
    /// The cells and then the glows, or the screen of an upscale scene.
    images: Vec<(Image, Rect)>,
    context: RenderContext,
    resources: Resources,
    target: Pixmap,
}

fn image(rgba: Vec<u8>, w: usize, h: usize, opaque: bool) -> (Image, Rect) {
    let metadata = PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, !opaque);
    let image = ImageSource::Pixmap(Arc::new(Pixmap::from_parts(rgba, w as u16, h as u16, metadata)));
    let sampler = ImageSampler { quality: ImageQuality::Low, ..Default::default() };
    (Image { image, sampler }, Rect::new(0.0, 0.0, w as f64, h as f64))
}

fn color(pixel: u32) -> Color {
    let [r, g, b, a] = to_rgba(pixel);
    Color::from_rgba8(r, g, b, a)
}

pub fn contenders(scene: &Scene) -> Contenders<'_> {
    let mut images = vec![];
    for c in scene.cells() {
        images.push(image(premultiplied_rgba_bytes(&c.pixels), c.size[0], c.size[1], c.alpha == Alpha::Opaque));
    }
    images.extend(scene.glows.iter().map(|g| image(premultiplied_rgba_bytes(&g.pixels), g.side(), g.side(), false)));
    if images.is_empty() {
        images.push(image(scene.screen.clone(), W, H, true));
    }
    let (w, h) = ((W * scene.zoom()) as u16, (H * scene.zoom()) as u16);
    let (context, target) = (RenderContext::new(w, h), Pixmap::new(w, h));
    vec![Box::new(Vello { scene, images, context, resources: Resources::new(), target })]
}

impl Vello<'_> {
    fn light_up(&mut self, lights: &[Light]) {
        self.context.set_transform(Affine::IDENTITY);
        self.context.push_blend_layer(BlendMode::new(Mix::Multiply, Compose::SrcOver));
        self.context.set_paint(color(AMBIENT));
        self.context.fill_rect(&Rect::new(0.0, 0.0, W as f64, H as f64));
        self.context.set_blend_mode(BlendMode::new(Mix::Normal, Compose::Plus));
        for light in lights {
            let [x, y] = self.scene.corner(light).map(f64::from);
            self.fill(self.images.len() - self.scene.glows.len() + light.glow, Affine::translate((x, y)));
        }
        self.context.set_blend_mode(BlendMode::default());
        self.context.pop_layer();
    }

    fn fill(&mut self, index: usize, transform: Affine) {
        let (image, rect) = &self.images[index];
        self.context.set_transform(transform);
        self.context.set_paint(image.clone());
        self.context.fill_rect(rect);
    }
}

impl Contender for Vello<'_> {
    fn name(&self) -> String {
        "vello_cpu 0.5.0/u8".into()
    }

    fn draw(&mut self, frame: usize) {
        self.context.reset();
        match self.scene.effect {
            Effect::Upscale(n) => self.fill(0, Affine::scale(n as f64)),
            Effect::Add => {
                // Blend modes do not see the target's clear colour, so it has to be in the scene.
                self.context.set_paint(color(CLEAR));
                self.context.fill_rect(&Rect::new(0.0, 0.0, W as f64, H as f64));
                self.context.set_blend_mode(BlendMode::new(Mix::Normal, Compose::Plus));
            }
            _ => {}
        }
        let (before, lights, _) = self.scene.around_lights(frame);
        for (index, d) in self.scene.frames[frame].iter().enumerate() {
            let mut transform = Affine::translate((d.x as f64, d.y as f64));
            match self.scene.effect {
                Effect::Tint => self.context.set_tint(Some(Tint { color: color(d.tint), mode: TintMode::Multiply })),
                Effect::Scale => {
                    let cell = self.images[d.index()].1;
                    transform *=
                        Affine::scale_non_uniform(d.size[0] as f64 / cell.width(), d.size[1] as f64 / cell.height());
                }
                Effect::Rotate => transform *= Affine::rotate_about(d.angle as f64, self.images[d.index()].1.center()),
                _ => {}
            }
            self.fill(d.index(), transform);
            lights.filter(|_| index + 1 == before.len()).inspect(|lights| self.light_up(lights));
        }
        self.context.flush();
        let settings = RasterizerSettings { target_init: TargetInit::Clear(color(CLEAR)), ..Default::default() };
        self.context.render_with(&mut self.target, &mut self.resources, settings);
    }

    fn pixels(&mut self) -> Option<Vec<u32>> {
        Some(from_rgba_bytes(self.target.data_as_u8_slice()))
    }
}
