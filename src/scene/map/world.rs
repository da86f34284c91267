//! Where a level is among the others of its world.

use super::Tilemap;
use crate::anim::Facing;
use crate::geometry::Point;

/// Where a neighbouring level is, as [`Tilemap::neighbours`] tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Adjacency {
    /// At the same depth, touching this edge or corner.
    Beside(Facing),
    /// At the same depth, and sharing some of its area.
    Overlapping,
    /// At a lower [depth](Tilemap::world_depth).
    Below,
    /// At a greater depth.
    Above,
}

impl Tilemap {
    /// Where its level is in an LDtk world. The map itself starts at the origin, until it is [`moved`](Self::moved).
    pub fn world_position(&self) -> Point {
        self.0.world_position
    }

    /// Which storey of an LDtk world its level is on: 0 unless it was moved up or down.
    pub fn world_depth(&self) -> i32 {
        self.0.world_depth
    }

    /// The levels that touch it in an LDtk world, each by the text of its property `iid`.
    ///
    /// ```
    /// use celblit::{Adjacency, Tilemap};
    /// /// The level that a trapdoor leads to.
    /// fn cellar<'a>(level: &Tilemap, world: &'a [Tilemap]) -> Option<&'a Tilemap> {
    ///     let (iid, _) = level.neighbours().find(|&(_, adjacency)| adjacency == Adjacency::Below)?;
    ///     let cellar = world.iter().find(|other| other.properties().value::<&str>("iid") == iid)?;
    ///     (cellar.world_depth() == level.world_depth() - 1).then_some(cellar)
    /// }
    /// ```
    pub fn neighbours(&self) -> impl Iterator<Item = (&str, Adjacency)> {
        self.0.neighbours.iter().map(|(id, adjacency)| (&**id, *adjacency))
    }
}
