//! What the platforms' last moves do to a box: they carry it, push it, and may crush it.

use super::mover::{Heeding, Mover};
use super::{FASTEST, Footing, Platform};
use crate::geometry::Area;
use crate::scene::{Collider, Collision};

impl Mover<'_> {
    /// Carries and pushes the box, and leaves it outside every platform if it can. It tells whether it was crushed.
    pub fn follow_platforms(&mut self, footing: Footing) -> bool {
        let (start, platforms) = (self.area, self.platforms);
        self.heeding = Heeding::PlatformsBefore(0);
        if let Some(ridden) = platforms.iter().find(|platform| platform.has_moved() && rides(start, footing, platform))
        {
            self.ride(ridden);
        }
        let mut crushed = false;
        for (index, platform) in platforms.iter().enumerate().filter(|(_, platform)| platform.has_moved()) {
            self.heeding = Heeding::PlatformsBefore(index);
            crushed = crushed || !self.give_way(start, platform);
        }
        self.heeding = Heeding::ALL;
        crushed
    }

    fn ride(&mut self, platform: &Platform) {
        let (from, to) = (platform.previous_area(), platform.area());
        let [across, down] = [to.left - from.left, to.top - from.top].map(|way| way.clamp(-FASTEST, FASTEST));
        // Going up first and down last keeps it clear of the ground that the platform leaves or comes to.
        self.rise((-down).max(0));
        // A wall only holds it back, while the platform goes on beneath it.
        _ = self.walk(across, &mut false);
        self.fall(down.max(0));
    }

    /// Gets out of the way of a platform, to the side that it was on at `start`. It tells whether there was room.
    fn give_way(&mut self, start: Area, platform: &Platform) -> bool {
        let (from, to, solid) = (platform.previous_area(), platform.area(), platform.collision == Collision::Solid);
        let share_rows = |a: Area, b: Area| a.top < b.bottom && b.top < a.bottom;
        if share_rows(start, from) {
            let push = match self.area {
                area if !solid || !share_rows(area, from.union(to)) => 0,
                area if start.right <= from.left => (to.left - area.right).min(0),
                area if start.left >= from.right => (to.right - area.left).max(0),
                _ => 0,
            };
            return push.abs() <= FASTEST && self.walk(push, &mut false).is_ok();
        }
        if self.area.right <= to.left || self.area.left >= to.right {
            return true;
        }
        if start.bottom <= from.top {
            self.rise((self.area.bottom - to.top).clamp(0, FASTEST));
            !solid || self.area.bottom <= to.top
        } else {
            self.fall(if solid { (to.bottom - self.area.top).clamp(0, FASTEST) } else { 0 });
            !solid || self.area.top >= to.bottom
        }
    }

    /// Takes the shortest straight way out of the platforms that it is in, which passes through nothing of the map. It
    /// tells whether it is free.
    pub fn leave_platforms(&mut self) -> bool {
        if self.solid_platform_in(self.area).is_none() {
            return true;
        }
        let ways = [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().filter_map(|way| self.exit(way));
        let exit = ways.min_by_key(|&(rank, _)| rank);
        self.area = exit.map_or(self.area, |(_, area)| area);
        exit.is_some()
    }

    /// The first free place in one direction, ranked by whether other platforms are on the way, and then by distance.
    fn exit(&self, way: (i64, i64)) -> Option<((bool, i64), Area)> {
        let (mut area, mut distance, mut through_others) = (self.area, 0, false);
        while let Some(platform) = self.solid_platform_in(area) {
            distance += match way {
                (-1, _) => area.right - platform.left,
                (1, _) => platform.right - area.left,
                (_, -1) => area.bottom - platform.top,
                _ => platform.bottom - area.top,
            };
            area = self.area.moved((way.0 * distance, way.1 * distance));
            through_others |= platform.intersect(self.area).is_empty();
        }
        let (path, mut blocked) = (area.union(self.area), false);
        self.map.for_each_collider(path, &mut |Collider { piece, one_way, .. }| {
            let is_floor = || way.1 > 0 && piece.rows_at(path).is_some_and(|rows| rows.start >= self.area.bottom);
            blocked |= piece.overlaps(path) && (!one_way || is_floor());
        });
        (!blocked).then_some(((through_others, distance), area))
    }

    fn solid_platform_in(&self, area: Area) -> Option<Area> {
        let solid = self.platforms.iter().filter(|platform| platform.collision == Collision::Solid);
        solid.map(Platform::area).find(|platform| !platform.intersect(area).is_empty())
    }
}

/// Whether the box stood on a platform before that moved. A platform that is no longer moved still remembers its last
/// move, which must not carry the box again.
fn rides(area: Area, footing: Footing, platform: &Platform) -> bool {
    let from = platform.previous_area();
    match footing {
        Footing::Platform(bounds) => bounds == from.to_rect(),
        Footing::JustPlaced => area.bottom == from.top && area.left < from.right && area.right > from.left,
        Footing::Air | Footing::Map => false,
    }
}
