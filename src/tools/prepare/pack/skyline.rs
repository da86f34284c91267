//! Places rectangles on pages, each as low as it will go on the outline of those before it.
//!
//! One pass is quick and, tallest first, nearly tight. So several widths and orders are tried and the smallest page
//! is kept. It is all in integers with stable sorts, so the same sizes always give the same places.

use crate::geometry::{Point, Size};
use std::cmp::Reverse;

/// About how many rectangles are placed in the search for one page's best shape.
const EFFORT: usize = 60_000;
/// When one page is not enough, a rectangle is offered to this many of the latest, so that time stays linear.
const OPEN_PAGES: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// Between rectangles; a page's edges need none.
    pub gap: u32,
    /// The longest side of a page. No rectangle may be larger.
    pub max_side: u32,
    pub power_of_two: bool,
}

pub(super) struct Page {
    pub size: Size,
    /// Each rectangle's index, and its corner.
    pub places: Vec<(usize, Point)>,
}

impl Rules {
    /// The page that holds `width` by `height` pixels.
    pub fn page_size(self, width: u32, height: u32) -> Size {
        let [width, height] =
            [width, height].map(|side| if self.power_of_two { side.next_power_of_two() } else { side.max(1) });
        Size::new(width, height)
    }

    pub fn arrange(self, sizes: &[Size]) -> Vec<Page> {
        let mut order: Vec<usize> = (0..sizes.len()).collect();
        if let Some(page) = self.smallest_page(sizes, &order) {
            return vec![page];
        }
        order.sort_by_key(|&index| Reverse(tallest(sizes[index])));
        let mut skylines: Vec<Skyline> = Vec::new();
        for index in order {
            let open = skylines.len().saturating_sub(OPEN_PAGES);
            if !skylines[open..].iter_mut().any(|skyline| skyline.add(index, sizes[index])) {
                let mut skyline = Skyline::new(self, self.max_side);
                assert!(skyline.add(index, sizes[index]), "a rectangle is larger than a page");
                skylines.push(skyline);
            }
        }
        let mut pages: Vec<Page> = skylines.into_iter().map(Skyline::into_page).collect();
        if let Some(last) = pages.last_mut() {
            let rest: Vec<usize> = last.places.iter().map(|place| place.0).collect();
            if let Some(smaller) = self.smallest_page(sizes, &rest).filter(|page| cost(page) < cost(last)) {
                *last = smaller;
            }
        }
        pages
    }

    fn smallest_page(self, sizes: &[Size], members: &[usize]) -> Option<Page> {
        let spaced = |size: Size| Size::new(size.width + self.gap, size.height + self.gap);
        let area: u64 = members.iter().map(|&index| spaced(sizes[index]).pixel_count()).sum();
        if area > spaced(Size::new(self.max_side, self.max_side)).pixel_count() {
            return None;
        }
        let widest = members.iter().map(|&index| sizes[index].width).max().unwrap_or(1);
        let count = (EFFORT / 2 / members.len().max(1)).clamp(3, 64) as u64;
        // From 3/4 to 7/4 of a square's side, and the most there is for when those are too tall.
        let near_square = (0..count).map(|step| area.isqrt() * (3 * count + 4 * step) / (4 * count));
        let mut widths: Vec<u32> = (near_square.map(|width| width.min(self.max_side.into()) as u32))
            .map(|width| self.page_size(width.max(widest), 1).width)
            .collect();
        widths.dedup();
        let best_of = |widths: &[u32]| {
            let by_order = [tallest, widest_first].into_iter().filter_map(|key| {
                let mut order = members.to_vec();
                order.sort_by_key(|&index| Reverse(key(sizes[index])));
                let attempts = widths.iter().filter_map(|&width| {
                    let mut skyline = Skyline::new(self, width);
                    order.iter().all(|&index| skyline.add(index, sizes[index])).then(|| skyline.into_page())
                });
                attempts.min_by_key(cost)
            });
            by_order.min_by_key(cost)
        };
        best_of(&widths).or_else(|| best_of(&[self.max_side]))
    }
}

fn tallest(size: Size) -> (u32, u32) {
    (size.height, size.width)
}

fn widest_first(size: Size) -> (u32, u32) {
    (size.width, size.height)
}

/// Of pages of one area, the squarest is best.
fn cost(page: &Page) -> (u64, u32) {
    (page.size.pixel_count(), page.size.width.max(page.size.height))
}

/// Every rectangle is a gap wider and taller here, and so is the page.
struct Skyline {
    rules: Rules,
    width: u32,
    /// From left to right. Each reaches to the next, and the last to the page's edge.
    steps: Vec<Step>,
    places: Vec<(usize, Point)>,
    used: Size,
}

#[derive(Clone, Copy)]
struct Step {
    x: u32,
    /// The first free row.
    y: u32,
}

impl Skyline {
    fn new(rules: Rules, width: u32) -> Self {
        let steps = vec![Step { x: 0, y: 0 }];
        Self { rules, width: width + rules.gap, steps, places: Vec::new(), used: Size::default() }
    }

    /// Whether there was room.
    fn add(&mut self, index: usize, size: Size) -> bool {
        let (width, mut best) = (size.width + self.rules.gap, None);
        let mut too_low = self.rules.max_side - size.height + 1;
        for (first, step) in self.steps.iter().enumerate().take_while(|(_, step)| step.x + width <= self.width) {
            let mut beneath = self.steps[first..].iter().take_while(|other| other.x < step.x + width);
            if let Some(y) = beneath.try_fold(0, |y: u32, other| (other.y < too_low).then(|| y.max(other.y))) {
                (best, too_low) = (Some((first, step.x, y)), y);
            }
        }
        let Some((first, x, y)) = best else { return false };
        let end = self.steps.partition_point(|step| step.x <= x + width);
        let raised = Step { x, y: y + size.height + self.rules.gap };
        let after = Step { x: x + width, y: self.steps[end - 1].y };
        let joins_left = first > 0 && self.steps[first - 1].y == raised.y;
        let new = [(!joins_left).then_some(raised), (after.y != raised.y).then_some(after)];
        self.steps.splice(first..end, new.into_iter().flatten());
        self.used = Size::new(self.used.width.max(x + size.width), self.used.height.max(y + size.height));
        self.places.push((index, Point::new(x as i32, y as i32)));
        true
    }

    fn into_page(self) -> Page {
        Page { size: self.rules.page_size(self.used.width, self.used.height), places: self.places }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rect, Rng};

    #[test]
    fn every_rectangle_is_placed_once_inside_its_page_and_a_gap_from_the_others() {
        let mut rng = Rng::new(1);
        for _ in 0..60 {
            let max_side = *rng.pick(&[32, 64, 512]).unwrap();
            let rules = Rules { gap: rng.range(0..4), max_side, power_of_two: rng.chance(0.3) };
            let sizes: Vec<Size> =
                (0..rng.range(0..40)).map(|_| Size::new(rng.range(1..33), rng.range(1..33))).collect();
            let mut placed = Vec::new();
            for Page { size, places } in rules.arrange(&sizes) {
                assert!(size.width.max(size.height) <= max_side);
                assert!(!rules.power_of_two || size.pixel_count().is_power_of_two());
                let rects: Vec<Rect> = places.iter().map(|&(index, at)| Rect::from(sizes[index]).moved(at)).collect();
                let spaced =
                    |rect: &Rect| Rect { width: rect.width + rules.gap, height: rect.height + rules.gap, ..*rect };
                for (i, rect) in rects.iter().enumerate() {
                    assert_eq!(rect.intersection(size), Some(*rect));
                    assert!(!rects[..i].iter().any(|other| spaced(other).overlaps(spaced(rect))));
                }
                placed.extend(places.iter().map(|place| place.0));
            }
            placed.sort();
            assert!(placed.into_iter().eq(0..sizes.len()));
        }
    }

    #[test]
    fn equal_squares_fill_their_pages() {
        let pages = Rules { gap: 1, max_side: 35, power_of_two: false }.arrange(&[Size::new(8, 8); 36]);
        assert_eq!(pages.iter().map(|page| page.places.len()).collect::<Vec<_>>(), [16, 16, 4]);
        assert!(pages[2].size.pixel_count() <= 17 * 17);
    }
}
