//! The objects of one layer that collide, in a tree that finds those near a body without looking at the rest.

use super::piece::MOST_PIECES;
use super::sorting::sort_by_number;
use super::{Collision, MapLayer, MapObject, ObjectShape, Outline, Piece, Tileset};
use crate::geometry::{Area, Vec2};

/// A binary tree in one list: the middle entry of any range is the root of that range.
pub(crate) struct ObjectIndex(Vec<Entry>);

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub piece: Piece,
    pub collision: Collision,
    /// The index of the object in its layer.
    pub object: usize,
    /// Holds every piece of the range that this entry is the root of.
    hull: Area,
}

impl ObjectIndex {
    pub(super) fn new(layer: &MapLayer, tileset: &Tileset) -> Self {
        let (mut entries, mut corners) = (Vec::new(), 0);
        for (index, object) in layer.objects().iter().enumerate() {
            let collision = layer.collision_of(object);
            // A template can give each of many objects a long outline.
            if collision == Collision::None || corners.max(entries.len()) > MOST_PIECES {
                continue;
            }
            for outline in object.outlines(tileset) {
                corners += outline.points.len();
                for piece in outline.cut() {
                    entries.push(Entry { piece, collision, object: index, hull: piece.bounds });
                }
            }
        }
        arrange(&mut entries);
        Self(entries)
    }

    /// Visits each entry whose bounds meet `area`.
    pub(super) fn for_each_near(&self, area: Area, visit: &mut impl FnMut(&Entry)) {
        search(&self.0, area, visit);
    }
}

fn arrange(entries: &mut [Entry]) {
    let Some(hull) = entries.iter().map(|entry| entry.piece.bounds).reduce(Area::union) else { return };
    let middle =
        |area: Area| if hull.width() > hull.height() { area.left + area.right } else { area.top + area.bottom };
    sort_by_number(entries, |entry| middle(entry.piece.bounds));
    let (before, rest) = entries.split_at_mut(entries.len() / 2);
    rest[0].hull = hull;
    arrange(before);
    arrange(&mut rest[1..]);
}

fn search(entries: &[Entry], area: Area, visit: &mut impl FnMut(&Entry)) {
    let meets = |other: Area| {
        other.left < area.right && other.right > area.left && other.top < area.bottom && other.bottom > area.top
    };
    let (before, rest) = entries.split_at(entries.len() / 2);
    if let Some((root, after)) = rest.split_first().filter(|(root, _)| meets(root.hull)) {
        if meets(root.piece.bounds) {
            visit(root);
        }
        search(before, area, visit);
        search(after, area, visit);
    }
}

impl MapLayer {
    /// How one of its objects stops a body: as it is marked, or else as the layer is.
    pub(super) fn collision_of(&self, object: &MapObject) -> Collision {
        if matches!(object.shape, ObjectShape::Point | ObjectShape::Text(_)) || !self.may_collide() {
            return Collision::None;
        }
        Collision::marked(&object.class, &object.properties).or(self.collision).unwrap_or_default()
    }
}

impl MapObject {
    /// What collides of it in the world. A tile object has the shape of its tile, stretched over its box.
    fn outlines(&self, tileset: &Tileset) -> Vec<Outline> {
        let ObjectShape::Tile(tile) = self.shape else { return self.outline().into_iter().collect() };
        let kind = tileset.kind(tile);
        let Some(shape) = kind.shape() else { return self.outline().into_iter().collect() };
        let size = kind.size_of(tile);
        let place = |point: Vec2| {
            let point = point + kind.offset.into();
            self.to_world()(self.in_box(point.x / size.width as f32, point.y / size.height as f32))
        };
        shape.outlines(tile).map(|outline| outline.mapped(place)).collect()
    }
}
