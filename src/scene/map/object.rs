//! Spawn points, triggers, paths and props: what a map holds besides tiles.

use super::{Artwork, Properties, Tile};
use crate::geometry::{Area, Rect, Vec2, snap};
use crate::math;
use std::sync::Arc;

/// A Tiled object or an LDtk entity. It is data for the game, and is drawn with the map only for
/// [the editor's look](crate::Tilemap::with_editor_look).
///
/// ```no_run
/// # #[cfg(feature = "formats")] {
/// let map = celblit::Tilemap::load("dungeon.tmx")?;
/// let hero = map.object("start").position();
/// for slime in map.objects().filter(|object| object.class() == "slime") {
///     let (at, health) = (slime.position(), slime.properties().get_value("health").unwrap_or(3));
/// }
/// # } Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject {
    pub(crate) id: Arc<str>,
    pub(crate) name: Arc<str>,
    pub(crate) class: Arc<str>,
    pub(crate) position: Vec2,
    pub(crate) size: Vec2,
    /// Where in its box `position` is, from 0 to 1.
    pub(crate) anchor: Vec2,
    pub(crate) rotation: f32,
    pub(crate) shape: ObjectShape,
    pub(crate) visible: bool,
    pub(crate) opacity: u8,
    /// The tile that an entity shows.
    pub(crate) artwork: Option<Arc<Artwork>>,
    pub(crate) properties: Properties,
}

/// What a [`MapObject`] looks like in the editor.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// Its whole box.
    #[default]
    Rect,
    /// The ellipse that fills its box.
    Ellipse,
    /// Its box, with the shorter sides made half circles.
    Capsule,
    /// Only its position.
    Point,
    /// A closed outline through these points, which count from its position.
    Polygon(Arc<[Vec2]>),
    /// An open path through these points, which count from its position.
    Polyline(Arc<[Vec2]>),
    /// Words in its box.
    Text(Arc<str>),
    /// A tile that fills its box.
    Tile(Tile),
}

impl MapObject {
    /// A visible, empty rectangle at the origin.
    pub(crate) fn blank() -> Self {
        Self {
            id: Arc::default(),
            name: Arc::default(),
            class: Arc::default(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            anchor: Vec2::ZERO,
            rotation: 0.0,
            shape: ObjectShape::Rect,
            visible: true,
            opacity: u8::MAX,
            artwork: None,
            properties: Properties::default(),
        }
    }

    /// What other objects refer to it by: Tiled's number or LDtk's `iid`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its name, which may be empty. An LDtk entity's is its class.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class or type, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its position as the editor shows it, plus its layer's offset. That is the top-left corner of a shape, the
    /// alignment point of a tile (its bottom-left corner as a rule), and the pivot of an entity.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The middle of the bottom edge of its box: where to stand a sprite with [`Pivot::Feet`](crate::Pivot::Feet).
    pub fn feet(&self) -> Vec2 {
        self.to_world()(self.in_box(0.5, 1.0))
    }

    /// Its width and height before it is turned.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How far it is turned about its position: clockwise, in radians.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// The upright rectangle around it, with each edge on the nearest pixel.
    pub fn bounds(&self) -> Rect {
        let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(x, y)| self.in_box(x, y));
        let points = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) if !points.is_empty() => points,
            _ => &corners[..],
        };
        let pixels = points.iter().copied().map(self.to_world());
        let dots = pixels.map(|point| Area::new((snap(point.x).into(), snap(point.y).into()), (0, 0)));
        dots.reduce(Area::union).unwrap_or_default().to_rect()
    }

    /// Its shape.
    pub fn shape(&self) -> &ObjectShape {
        &self.shape
    }

    /// Whether the editor shows it.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// Its own values, and those that it inherits from its template and its tile.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// A point of its box, given from 0 to 1, as seen from its position.
    pub(super) fn in_box(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new((x - self.anchor.x) * self.size.x, (y - self.anchor.y) * self.size.y)
    }

    pub(super) fn to_world(&self) -> impl Fn(Vec2) -> Vec2 {
        let (sin, cos) = (math::sin(self.rotation), math::cos(self.rotation));
        move |point| self.position + Vec2::new(point.x * cos - point.y * sin, point.x * sin + point.y * cos)
    }
}
