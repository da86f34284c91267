//! Looking around a map's levels and layers.

use super::label::{Count, Label};
use super::panels::{self, BLUE, DIM, GOLD, INK, PINK, STATUS, Slots, TALL_STAGE, TITLE, stepped, write};
use super::stage::Stage;
use super::subject::{Help, Subject, find_again, shifted};
use crate::prelude::*;
use crate::tools::inspect::Inspection;
use crate::{MapLayer, MapObject, ObjectShape};
use std::collections::BTreeMap;
use std::fmt;

const LEVELS: Slots = Slots::lines(16..24);
const LEAST_ZOOM: f64 = 0.25;

pub struct MapView {
    /// There is at least one.
    levels: Vec<Tilemap>,
    level: usize,
    /// A line of the list, which has the top layer first as editors do.
    line: usize,
    /// The layers that the user has shown or hidden, by name, and by how many beneath them have the same.
    switched: BTreeMap<(String, usize), bool>,
    tick: u64,
    paused: bool,
    stage: Stage,
    mouse: Option<Point>,
    bounds: bool,
    objects: bool,
    collision: bool,
}

impl MapView {
    pub fn new(levels: &[Tilemap]) -> Self {
        let mut view = Self {
            levels: as_in_editor(levels),
            level: 0,
            line: 0,
            switched: BTreeMap::new(),
            tick: 0,
            paused: false,
            stage: Stage::new(TALL_STAGE, LEAST_ZOOM),
            mouse: None,
            bounds: false,
            objects: false,
            collision: false,
        };
        view.enter(0);
        view
    }

    fn map(&self) -> &Tilemap {
        &self.levels[self.level]
    }

    fn layer_list(&self) -> Slots {
        Slots::lines(1..if self.levels.len() > 1 { 14 } else { 24 })
    }

    /// The index of the layer on a line of the list.
    fn layer_on(&self, line: usize) -> Option<usize> {
        self.map().layers().len().checked_sub(line + 1)
    }

    fn enter(&mut self, level: usize) {
        self.level = level;
        self.line = self.line.min(self.map().layers().len().saturating_sub(1));
        self.stage.set_content(self.map().bounds());
        let map = &mut self.levels[level];
        for ((name, beneath), &visible) in &self.switched {
            let index = (0..map.layers().len()).filter(|&index| map.layer(index).name() == name).nth(*beneath);
            index.into_iter().for_each(|index| _ = map.layer_mut(index).set_visible(visible));
        }
    }

    fn switch_layer(&mut self) {
        let Some(index) = self.layer_on(self.line) else { return };
        let layer = self.map().layer(index);
        let beneath = self.map().layers()[..index].iter().filter(|other| other.name() == layer.name()).count();
        self.switched.insert((layer.name().into(), beneath), !layer.is_visible());
        self.enter(self.level);
    }

    fn draw_level(&self, world: &mut Framebuffer) {
        let map = self.map();
        map.background().into_iter().for_each(|color| world.fill_rect(map.bounds(), color));
        world.draw_map(map, self.tick);
        if self.collision {
            world.draw_collision(map);
        }
    }

    /// The lines between the tiles, unless they would be too close to see anything else.
    fn draw_grid(&self, screen: &mut Framebuffer) {
        let (stage, bounds, tile) = (&self.stage, self.map().bounds(), self.map().tile_size());
        let shown = stage.rect_to_screen(bounds).intersection(TALL_STAGE);
        if let Some(shown) = shown.filter(|_| f64::from(tile.width.min(tile.height)) * stage.zoom() >= 4.0) {
            let square = |x, y| stage.to_world(Point::new(x, y)).map(|at| square_of(at, tile));
            for x in (shown.x + 1..shown.right()).filter(|&x| square(x, shown.y) != square(x - 1, shown.y)) {
                screen.fill_rect((x, shown.y, 1, shown.height), BLUE.with_alpha(70));
            }
            for y in (shown.y + 1..shown.bottom()).filter(|&y| square(shown.x, y) != square(shown.x, y - 1)) {
                screen.fill_rect((shown.x, y, shown.width, 1), BLUE.with_alpha(70));
            }
        }
        stage.outline(screen, bounds, BLUE);
    }

    fn draw_object(&self, screen: &mut Framebuffer, object: &MapObject) {
        let (stage, rect) = (&self.stage, self.stage.rect_to_screen(object.bounds()));
        let (sine, cosine) = (crate::math::sin(object.rotation()), crate::math::cos(object.rotation()));
        let placed = |point: &Vec2| {
            let at =
                object.position() + Vec2::new(point.x * cosine - point.y * sine, point.x * sine + point.y * cosine);
            stage.to_screen(at.x, at.y)
        };
        match object.shape() {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
                let closing = points.first().filter(|_| matches!(object.shape(), ObjectShape::Polygon(_)));
                for (from, to) in points.iter().zip(points.iter().skip(1).chain(closing)) {
                    screen.draw_shape(Shape::line(placed(from), placed(to)), PINK);
                }
            }
            ObjectShape::Ellipse => screen.draw_shape(Shape::ellipse(rect).stroke(1), PINK),
            _ if object.bounds().is_empty() => stage.mark(screen, object.position(), PINK),
            _ => screen.draw_shape(Shape::rect(rect).stroke(1), PINK),
        }
        let name = [object.name(), object.class()].into_iter().find(|name| !name.is_empty());
        if let Some(name) = name.filter(|_| rect.overlaps(TALL_STAGE) && stage.zoom() >= 1.0) {
            panels::tag(screen, name, rect.corner(), PINK);
        }
    }

    fn describe(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let map = self.map();
        write!(f, "{} pixels   tiles of {}", map.bounds().size(), map.tile_size())?;
        if let Some(layer) = self.layer_on(self.line).map(|index| map.layer(index)) {
            write!(f, "   {}: ", Label::new(layer.name(), 140))?;
            match (layer.tile_size(), layer.image()) {
                (Some(_), _) => write!(f, "tiles")?,
                (_, Some(image)) => write!(f, "an image of {}", image.size())?,
                _ => write!(f, "{}", Count(layer.objects().len(), "object"))?,
            }
        }
        let Some(at) = self.mouse.and_then(|at| self.stage.to_world(at)) else { return Ok(()) };
        let (column, row) = square_of(at, map.tile_size());
        write!(f, "   pixel {}, {}   square {column}, {row}", at.x, at.y)
    }
}

fn as_in_editor(levels: &[Tilemap]) -> Vec<Tilemap> {
    levels.iter().map(|level| level.clone().with_editor_look(true)).collect()
}

fn square_of(at: Point, tile: Size) -> (i64, i64) {
    let along = |at: i32, side: u32| i64::from(at).div_euclid(side.max(1).into());
    (along(at.x, tile.width), along(at.y, tile.height))
}

impl Subject for MapView {
    fn reload(&mut self, file: &Inspection) -> bool {
        if file.levels().is_empty() {
            return false;
        }
        let level = find_again(self.map().name(), self.level, file.levels().iter().map(Tilemap::name));
        self.levels = as_in_editor(file.levels());
        self.enter(level);
        true
    }

    fn update(&mut self, input: &Input) {
        self.paused ^= input.pressed(Key::Space);
        self.bounds ^= input.pressed(Key::B);
        self.objects ^= input.pressed(Key::O);
        self.collision ^= input.pressed(Key::K);
        self.tick += u64::from(!self.paused);
        self.mouse = input.mouse();
        self.stage.update(input, true);

        let levels = self.levels.len();
        let next = stepped(self.level, levels, input.repeated(Key::PageUp), input.repeated(Key::PageDown));
        if let Some(level) = next.or(LEVELS.picked(input, levels, self.level)).filter(|_| levels > 1) {
            self.enter(level);
            self.stage.fit();
        }
        let (layers, tab) = (self.map().layers().len(), input.repeated(Key::Tab));
        let picked = self.layer_list().picked(input, layers, self.line);
        let next = stepped(self.line, layers, tab && shifted(input), tab && !shifted(input));
        self.line = next.or(picked).unwrap_or(self.line);
        if input.pressed(Key::Enter) || (picked.is_some() && input.pressed(MouseButton::Left)) {
            self.switch_layer();
        }
    }

    fn draw(&self, screen: &mut Framebuffer) {
        let (layers, stage) = (self.map().layers(), &self.stage);
        let counts = [Count(self.levels.len(), "level"), Count(layers.len(), "layer")];
        write(screen, TITLE, Align::Right, DIM, format_args!("{}   {}   {}", counts[0], counts[1], stage.zoom_text()));
        self.layer_list().draw_names(screen, "Layers", (layers.len(), self.line), |line| {
            let layer = &layers[layers.len() - 1 - line];
            (layer.name(), layer.is_visible())
        });
        if self.levels.len() > 1 {
            LEVELS.draw_names(screen, "Levels", (self.levels.len(), self.level), |it| (self.levels[it].name(), true));
        }
        stage.show(screen, |screen| {
            stage.paint(screen, |world| self.draw_level(world));
            if self.bounds {
                self.draw_grid(screen);
            }
            let shown = layers.iter().filter(|layer| self.objects && layer.is_visible()).flat_map(MapLayer::objects);
            shown.for_each(|object| self.draw_object(screen, object));
        });
        write(screen, STATUS, Align::Left, INK, fmt::from_fn(|f| self.describe(f)));
        if self.paused {
            write(screen, STATUS, Align::Right, GOLD, "paused");
        }
    }

    fn keys(&self) -> &'static Help {
        &[
            ("Arrows", "pan"),
            ("Tab", "layer"),
            ("Enter", "show or hide it"),
            ("PgUp PgDn", "level"),
            ("O", "objects"),
            ("B", "grid"),
            ("Space", "pause"),
        ]
    }

    fn rarer_keys(&self) -> &'static Help {
        &[("K", "collision")]
    }
}
