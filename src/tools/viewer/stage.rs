//! The part of the screen where the art is: its zoom, its place and its backdrop.

use crate::prelude::*;
use std::fmt;

const ZOOMS: [f64; 18] =
    [0.015_625, 0.031_25, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 64.0];
/// Art is not enlarged beyond this unless the user asks.
const LARGEST_FIT: f64 = 16.0;
/// Pixels of the screen in a tick.
const PAN_SPEED: f64 = 6.0;
/// The two colours of each chequered backdrop.
const BACKDROPS: [[u32; 2]; 4] = [[0x3a3f4e, 0x434959], [0xd5d8de, 0xe9ebef], [0, 0], [0xff00ff, 0xff00ff]];

/// Looks at a world whose unit is a pixel of the art.
pub struct Stage {
    area: Rect,
    least_zoom: f64,
    /// The part of the world that has art in it.
    content: Rect,
    zoom: f64,
    /// The point of the world at the middle of the area.
    center: [f64; 2],
    /// Whether the user has left the zoom and place alone, so that they follow the content.
    fitted: bool,
    backdrop: usize,
    dragged_from: Option<Point>,
}

impl Stage {
    /// [`Stage::paint`] draws `1/zoom²` pixels for each that shows, so its users need a `least_zoom`.
    pub fn new(area: Rect, least_zoom: f64) -> Self {
        let content = Rect::new(0, 0, 0, 0);
        Self { area, least_zoom, content, zoom: 1.0, center: [0.0; 2], fitted: true, backdrop: 0, dragged_from: None }
    }

    pub fn set_content(&mut self, content: Rect) {
        self.content = content;
        if self.fitted {
            self.fit();
        }
    }

    pub fn fit(&mut self) {
        let (area, content) = (self.area, self.content);
        let room = |area: u32, content: u32| f64::from(area - 4) / f64::from(content);
        let most = room(area.width, content.width).min(room(area.height, content.height)).min(LARGEST_FIT);
        self.zoom = ZOOMS.into_iter().rfind(|&zoom| zoom <= most).unwrap_or(ZOOMS[0]).max(self.least_zoom);
        self.center = self.spans().map(|(start, end)| start.midpoint(end));
        self.fitted = true;
    }

    /// Zooms, pans and changes the backdrop. `arrows_pan` is false while those keys have other work.
    pub fn update(&mut self, input: &Input, arrows_pan: bool) {
        // By what is typed, as these are on other keys in other layouts.
        for typed in input.typed().chars() {
            match typed {
                '+' | '=' => self.zoom_by(1, self.area.center()),
                '-' => self.zoom_by(-1, self.area.center()),
                '0' => self.fit(),
                _ => {}
            }
        }
        let mouse = input.mouse();
        let mouse_here = mouse.filter(|&at| self.area.contains(at));
        if let Some(at) = mouse_here.filter(|_| input.wheel().y != 0) {
            self.zoom_by(-input.wheel().y.signum() as isize, at);
        }
        if input.pressed(MouseButton::Left) || !input.held(MouseButton::Left) {
            self.dragged_from = mouse_here.filter(|_| input.pressed(MouseButton::Left));
        }
        if let (Some(from), Some(to)) = (self.dragged_from, mouse) {
            self.pan([f64::from(from.x) - f64::from(to.x), f64::from(from.y) - f64::from(to.y)]);
            self.dragged_from = mouse;
        }
        if arrows_pan {
            let way = [input.axis_of(Key::Left, Key::Right), input.axis_of(Key::Up, Key::Down)];
            self.pan(way.map(|way| f64::from(way) * PAN_SPEED));
        }
        if input.pressed(Key::C) {
            self.backdrop = (self.backdrop + 1) % BACKDROPS.len();
        }
    }

    /// Keeps the point of the world that is at `anchor` there.
    fn zoom_by(&mut self, steps: isize, anchor: Point) {
        let index = ZOOMS.partition_point(|&zoom| zoom < self.zoom).saturating_add_signed(steps);
        let zoom = ZOOMS[index.min(ZOOMS.len() - 1)].max(self.least_zoom);
        let growth = zoom / std::mem::replace(&mut self.zoom, zoom) - 1.0;
        let middle = self.area.center();
        self.pan([anchor.x - middle.x, anchor.y - middle.y].map(|offset| f64::from(offset) * growth));
        self.fitted = false;
    }

    /// By pixels of the screen, and never so far that the art is lost.
    fn pan(&mut self, by: [f64; 2]) {
        if by != [0.0; 2] {
            let spans = self.spans();
            self.center =
                [0, 1].map(|axis| (self.center[axis] + by[axis] / self.zoom).clamp(spans[axis].0, spans[axis].1));
            self.fitted = false;
        }
    }

    fn spans(&self) -> [(f64, f64); 2] {
        let Rect { x, y, width, height } = self.content;
        [(x, width), (y, height)].map(|(start, length)| (f64::from(start), f64::from(start) + f64::from(length)))
    }

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    pub fn zoom_text(&self) -> impl fmt::Display {
        fmt::from_fn(
            |f| if self.zoom < 1.0 { write!(f, "1/{}×", 1.0 / self.zoom) } else { write!(f, "{}×", self.zoom) },
        )
    }

    /// Where the world's origin is on the screen. It is a whole pixel, so that all that is drawn moves as one.
    fn origin(&self) -> [f64; 2] {
        let middle = self.area.center();
        [(middle.x, 0), (middle.y, 1)].map(|(middle, axis)| f64::from(middle) - (self.center[axis] * self.zoom).floor())
    }

    pub fn to_screen(&self, x: impl Into<f64>, y: impl Into<f64>) -> Point {
        let [left, top] = self.origin();
        // Far enough to be off the screen, and near enough to add to.
        let pixel = |at: f64| at.floor().clamp(-1e9, 1e9) as i32;
        Point::new(pixel(left + x.into() * self.zoom), pixel(top + y.into() * self.zoom))
    }

    pub fn rect_to_screen(&self, rect: Rect) -> Rect {
        let (from, to) = (self.to_screen(rect.x, rect.y), self.to_screen(rect.right(), rect.bottom()));
        Rect::new(from.x, from.y, to.x.abs_diff(from.x).max(1), to.y.abs_diff(from.y).max(1))
    }

    /// The pixel of the world that a pixel of the screen shows, if that is on the stage.
    pub fn to_world(&self, at: Point) -> Option<Point> {
        let [left, top] = self.origin();
        let pixel = |at: i32, origin: f64| ((f64::from(at) - origin) / self.zoom).floor() as i32;
        self.area.contains(at).then(|| Point::new(pixel(at.x, left), pixel(at.y, top)))
    }

    /// Draws the backdrop, and keeps `draw` to the stage.
    pub fn show(&self, screen: &mut Framebuffer, draw: impl FnOnce(&mut Framebuffer)) {
        let (area, [even, odd]) = (self.area, BACKDROPS[self.backdrop].map(Color::hex));
        screen.clipped(area, |screen| {
            screen.clear(even);
            for row in 0..area.height.div_ceil(8) {
                for column in (row % 2..area.width.div_ceil(8)).step_by(2) {
                    screen.fill_rect(Rect::new(area.x, area.y, 8, 8).moved((column * 8, row * 8)), odd);
                }
            }
            draw(screen);
        });
    }

    /// Zooms what has no scale of its own: `paint` draws in the world, at its true size.
    pub fn paint(&self, screen: &mut Framebuffer, paint: impl FnOnce(&mut Framebuffer)) {
        let corner = self.to_world(self.area.corner()).unwrap_or(Point::ZERO);
        let side = |side: u32| (f64::from(side) / self.zoom).ceil() as u32 + u32::from(self.zoom > 1.0);
        let size = Size::new(side(self.area.width), side(self.area.height));
        let mut camera = Camera::new(size);
        camera.set_corner(corner);
        screen.layer(
            size,
            |layer| layer.with_camera(&camera, paint),
            |screen, picture| screen.draw(picture.sprite().scale(self.zoom), self.to_screen(corner.x, corner.y)),
        );
    }

    pub fn outline(&self, screen: &mut Framebuffer, rect: Rect, color: Color) {
        screen.draw_shape(Shape::rect(self.rect_to_screen(rect)).stroke(1), color);
    }

    /// A cross on a point of the world.
    pub fn mark(&self, screen: &mut Framebuffer, at: Vec2, color: Color) {
        let at = self.to_screen(at.x, at.y);
        for (arm, thickness, color) in [(5, 1, Color::BLACK), (4, 0, color)] {
            let (long, short) = (2 * arm + 1, 2 * thickness + 1);
            screen.fill_rect((at.x - arm, at.y - thickness, long, short), color);
            screen.fill_rect((at.x - thickness, at.y - arm, short, long), color);
        }
    }
}
