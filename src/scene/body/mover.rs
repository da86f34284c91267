//! Moving a box by whole pixels among the colliders around it.
//!
//! Every move is along one axis and is tested before it is made, so a box that starts free stays free. Across, it goes
//! a pixel at a time, which is what lets it follow the ground.

use super::Platform;
use crate::geometry::Area;
use crate::scene::{Collider, Collision, STEEPEST_SLOPE, Source, Tilemap};

/// A long move looks this far ahead at a time.
const LOOK_AHEAD: i64 = 32;
/// The furthest that a box is moved to get it out of the map's solids.
const FURTHEST_LIFT: i64 = 32;

/// Which platforms stop the box. One that has moved counts only once it has had its turn to push.
#[derive(Clone, Copy)]
pub(super) enum Heeding {
    NoPlatforms,
    /// Those that stand still, and those with a lower index than this.
    PlatformsBefore(usize),
}

impl Heeding {
    pub const ALL: Self = Self::PlatformsBefore(usize::MAX);
}

pub(super) struct Mover<'a> {
    pub map: &'a Tilemap,
    pub platforms: &'a [Platform],
    /// The pixels that the box covers now.
    pub area: Area,
    pub heeding: Heeding,
    pub step_height: i64,
    /// Every collider that overlaps `searched`.
    pub near: &'a mut Vec<Collider>,
    pub searched: Area,
}

impl Mover<'_> {
    /// Makes sure that `near` has everything in `area`. If it must search, it looks `ahead` of that too.
    #[inline]
    pub fn survey(&mut self, area: Area, ahead: (i64, i64)) {
        if !self.searched.encloses(area) {
            let [x, y] = [ahead.0, ahead.1].map(|distance| distance.clamp(-LOOK_AHEAD, LOOK_AHEAD));
            self.search(area.union(area.moved((x, y))));
        }
    }

    fn search(&mut self, area: Area) {
        self.searched = area;
        self.near.clear();
        self.map.for_each_collider(area, &mut |collider| self.near.push(collider));
        for (index, platform) in self.platforms.iter().enumerate() {
            if !platform.area().intersect(area).is_empty() && platform.collides() {
                let one_way = platform.collision == Collision::OneWay;
                self.near.push(Collider { piece: platform.area().into(), one_way, source: Source::Platform(index) });
            }
        }
    }

    /// What one step across may touch.
    pub fn surroundings(&self) -> Area {
        let (area, climb) = (self.area, self.climb() + 1);
        Area { left: area.left - 1, top: area.top - climb, right: area.right + 1, bottom: area.bottom + climb }
    }

    /// The most that one step across may rise or sink.
    fn climb(&self) -> i64 {
        self.step_height.max(STEEPEST_SLOPE)
    }

    #[inline]
    fn colliders(&self) -> impl Iterator<Item = &Collider> {
        self.near.iter().filter(|collider| match (collider.source, self.heeding) {
            (Source::Platform(_), Heeding::NoPlatforms) => false,
            (Source::Platform(index), Heeding::PlatformsBefore(end)) => {
                index < end || !self.platforms[index].has_moved()
            }
            _ => true,
        })
    }

    pub fn solid_in(&self, area: Area) -> Option<&Collider> {
        self.colliders().find(|collider| !collider.one_way && collider.piece.overlaps(area))
    }

    /// The nearest floor within `reach` under `area`, and the gap to it. Of several, it is the one nearest the middle.
    pub fn floor_under(&self, area: Area, reach: i64) -> Option<(i64, &Collider)> {
        self.nearest(area, reach, |collider| Some(collider.piece.rows_at(area)?.start - area.bottom))
    }

    fn ceiling_over(&self, area: Area, reach: i64) -> Option<(i64, &Collider)> {
        self.nearest(area, reach, |collider| {
            if collider.one_way { None } else { Some(area.top - collider.piece.rows_at(area)?.end) }
        })
    }

    #[inline]
    fn nearest(&self, area: Area, reach: i64, gap: impl Fn(&Collider) -> Option<i64>) -> Option<(i64, &Collider)> {
        let middle = area.left + area.right;
        let mut nearest: Option<((i64, i64), &Collider)> = None;
        for collider in self.colliders() {
            let Some(gap) = gap(collider).filter(|gap| (0..=reach).contains(gap)) else { continue };
            let bounds = collider.piece.bounds;
            let rank = (gap, (2 * bounds.left - middle).max(middle - 2 * bounds.right));
            if nearest.is_none_or(|(best, _)| rank < best) {
                nearest = Some((rank, collider));
            }
        }
        nearest.map(|((gap, _), collider)| (gap, collider))
    }

    /// Goes down by up to `distance`, and tells what it then stands on.
    pub fn fall(&mut self, distance: i64) -> Option<Collider> {
        self.slide(distance, 1)
    }

    /// Goes up by up to `distance`, and tells what its top then touches.
    pub fn rise(&mut self, distance: i64) -> Option<Collider> {
        self.slide(distance, -1)
    }

    fn slide(&mut self, mut distance: i64, sign: i64) -> Option<Collider> {
        loop {
            let leg = distance.min(LOOK_AHEAD);
            self.survey(self.area.union(self.area.moved((0, sign * (leg + 1)))), (0, 0));
            let met = if sign > 0 { self.floor_under(self.area, leg) } else { self.ceiling_over(self.area, leg) };
            let (room, met) = met.map_or((leg, None), |(gap, collider)| (gap, Some(*collider)));
            self.area = self.area.moved((0, sign * room));
            distance -= leg;
            if met.is_some() || distance == 0 {
                return met;
            }
        }
    }

    /// Goes across by `distance`, up any slope on the way, unless it meets a wall. A box that is `grounded` also climbs
    /// small steps, and follows the ground down until that falls away.
    pub fn walk(&mut self, distance: i64, grounded: &mut bool) -> Result<(), Source> {
        let sign = distance.signum();
        for left in (1..=distance.abs()).rev() {
            self.survey(self.surroundings(), (sign * left, 0));
            self.area = self.step(sign, *grounded)?;
            if *grounded {
                let gap = self.floor_under(self.area, self.climb()).map(|(gap, _)| gap);
                self.area = self.area.moved((0, gap.unwrap_or(0)));
                *grounded = gap.is_some();
            }
        }
        Ok(())
    }

    /// Where one pixel across would take it, or the wall that is in the way. The surroundings must have been surveyed.
    pub fn step(&self, sign: i64, grounded: bool) -> Result<Area, Source> {
        let (here, there) = (self.area, self.area.moved((sign, 0)));
        let on_slope = || self.floor_under(here, 0).is_some_and(|(_, floor)| floor.piece.is_slope());
        let off_middle = |collider: &Collider| {
            (collider.piece.bounds.top + collider.piece.bounds.bottom - here.top - here.bottom).abs()
        };
        let (mut rise, mut wall, mut too_high) = (0, None::<&Collider>, false);
        for collider in self.colliders() {
            let piece = &collider.piece;
            if piece.bounds.top >= there.bottom {
                continue;
            }
            let Some(rows) = piece.rows_at(there).filter(|rows| rows.start < there.bottom) else { continue };
            // A steep side could otherwise be climbed as a flight of small steps.
            let height = there.bottom - if piece.is_steep() { piece.bounds.top } else { rows.start };
            let climbable = (grounded && height <= self.step_height)
                || (height <= STEEPEST_SLOPE && (piece.is_slope() || on_slope()));
            let blocks = match piece.rows_at(here) {
                _ if !collider.one_way => rows.end > there.top,
                // A one-way slope holds up a box that is over it, and is nothing to one that is already through.
                Some(rows_here) => rows_here.start >= here.bottom,
                None => {
                    if climbable && self.fits_raised(there, height) {
                        rise = rise.max(height);
                    }
                    false
                }
            };
            if blocks {
                too_high |= !climbable;
                rise = rise.max(height);
                wall = wall.filter(|wall| off_middle(wall) <= off_middle(collider)).or(Some(collider));
            }
        }
        match wall {
            Some(wall) if too_high || !self.fits_raised(there, rise) => Err(wall.source),
            _ => Ok(there.moved((0, -rise))),
        }
    }

    /// Whether it can go up by `height`, and then across to over `there`.
    fn fits_raised(&self, there: Area, height: i64) -> bool {
        self.ceiling_over(self.area, height - 1).is_none() && self.solid_in(there.moved((0, -height))).is_none()
    }

    /// Moves it to the nearest place that is free of solids, upwards if there is a choice. It tells whether it is free.
    pub fn lift_out(&mut self) -> bool {
        if self.solid_in(self.area).is_none() {
            return true;
        }
        self.survey(self.area.grown(FURTHEST_LIFT), (0, 0));
        for distance in 1..=FURTHEST_LIFT {
            for y in -distance..=distance {
                for x in [y.abs() - distance, distance - y.abs()] {
                    if self.solid_in(self.area.moved((x, y))).is_none() {
                        self.area = self.area.moved((x, y));
                        return true;
                    }
                }
            }
        }
        false
    }

    /// How far the slope under its middle is below it, as it is a corner of the box that rests on a slope.
    pub fn gap_to_slope(&mut self, floor: &Collider) -> i64 {
        if !self.near.iter().any(|collider| collider.piece.is_slope()) {
            return 0;
        }
        let (area, width) = (self.area, self.area.width());
        let middle = Area { left: area.left + (width - 1) / 2, right: area.right - (width - 1) / 2, ..area };
        self.survey(Area { bottom: area.bottom + width + 1, ..area }, (0, 0));
        let ground = self.floor_under(middle, width);
        ground.filter(|(_, ground)| ground.piece.is_slope() || floor.piece.is_slope()).map_or(0, |(gap, _)| gap)
    }
}
