use super::WILD;
use crate::pictures::cell;
use crate::random::{Options, art, cases};
use celblit::prelude::*;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

/// Room for any of the random sprites, with the origin in the middle.
const SIDE: i32 = 340;

/// A speckled cell, whose box is hit far more often than its art.
fn sparse(rng: &mut Rng) -> Cell {
    let (mut image, density) = (art(rng, 9), rng.range(0.3..1.0_f32));
    image.pixels_mut().iter_mut().filter(|_| !rng.chance(density)).for_each(|pixel| pixel.a = 0);
    Cell::new(&image)
}

fn drawn(sprite: Sprite<'_>, at: (i32, i32)) -> Framebuffer {
    let mut layer = Framebuffer::transparent((SIDE, SIDE));
    layer.draw(sprite.tint(Color::WHITE).opacity(1).blend(Blend::Over), at);
    layer
}

#[test]
fn overlap_and_picking_agree_with_what_is_drawn() {
    let (hits, near_misses) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    cases(700, |rng| {
        let cells = [sparse(rng), sparse(rng)];
        let (zoom, view) = (*rng.pick(&[1.0, 6.0]).unwrap(), Rect::new(0, 0, SIDE as u32, SIDE as u32));
        let options = [(); 2].map(|()| {
            let mut options = Options::new(rng, Size::new(1, 1), 0.5);
            options.scale = (options.scale.0 * zoom, options.scale.1 * zoom * *rng.pick(&[1.0, -1.0]).unwrap());
            options.at = (SIDE / 2 + rng.range(-4..4), SIDE / 2 + rng.range(-4..4));
            options
        });
        let [(first, first_at), (second, second_at)] = [0, 1].map(|i| (options[i].sprite(&cells[i]), options[i].at));
        let shared = first.bounds(first_at).intersection(second.bounds(second_at)).unwrap_or_default();
        if !shared.is_empty() && view.intersection(shared) != Some(shared) {
            return;
        }
        let layers = [drawn(first, first_at), drawn(second, second_at)];
        let visible = |layer: usize, point: (i32, i32)| layers[layer].pixel(point).unwrap().a != 0;
        let mut points = (shared.y..shared.bottom()).flat_map(|y| (shared.x..shared.right()).map(move |x| (x, y)));
        let expected = points.any(|point| visible(0, point) && visible(1, point));
        assert_eq!(first.overlaps(first_at, second, second_at), expected, "{options:?}");
        assert_eq!(second.overlaps(second_at, first, first_at), expected, "{options:?}");
        for _ in 0..60 {
            let point = (SIDE / 2 + rng.range(-12..20), SIDE / 2 + rng.range(-12..20));
            assert_eq!(first.contains(first_at, point), visible(0, point), "{point:?} {options:?}");
        }
        hits.update(|count| count + u32::from(expected));
        near_misses.update(|count| count + u32::from(!expected && !shared.is_empty()));
    });
    assert!(hits.get() > 40 && near_misses.get() > 40, "{hits:?} {near_misses:?}");
}

#[test]
fn positions_are_snapped_and_touching_is_not_overlapping() {
    let block = cell("AA/AA");
    let hit_at = |x: f32| block.sprite().overlaps((0, 0), &block, (x, 0));
    assert_eq!([-2.0, -1.6, -1.5, 1.4, 1.5, 2.0].map(hit_at), [false, false, true, true, false, false]);
    assert!(block.sprite().opacity(0).overlaps((0, 0), &block, (1, 1)));
    assert!(!block.sprite().overlaps((0, 0), &cell("../.."), (0, 0)));
}

#[test]
fn giants_that_interlock_miss_until_one_moves_a_pixel() {
    let cells = [cell("A.A./.A.A/A.A./.A.A"), cell(".A.A/A.A./.A.A/A.A.")];
    for angle in [0.0, 0.3, FRAC_PI_4, FRAC_PI_2, 4.0] {
        for scale in [(1e3, 1e3), (1e6, 1e6), (1e9, 3.0), (1e30, 1e30)] {
            let [black, white] = cells.each_ref().map(|cell| cell.sprite().scale_xy(scale.0, scale.1).rotate(angle));
            assert!(!black.overlaps((5, 5), white, (5, 5)), "{angle} {scale:?}");
            assert!(black.overlaps((5, 5), white, (6, 5)), "{angle} {scale:?}");
        }
    }
}

#[test]
fn a_speck_overlaps_a_giant_where_the_giant_contains_it() {
    let (speck, ring) = (cell("A"), cell("AAA/A.A/AAA").with_pivot(Pivot::Center));
    let giant = ring.sprite().scale(1e6);
    assert_eq!([499_999, 500_000].map(|x| giant.overlaps((0, 0), &speck, (x, 0))), [false, true]);
    assert_eq!([499_999, 500_000].map(|x| giant.contains((0, 0), (x, 0))), [false, true]);
}

#[test]
fn any_numbers_are_safe_and_symmetric() {
    let (art, mut rng) = (cell("A.A/.A./AA."), Rng::new(1));
    for _ in 0..3000 {
        let mut wild = || *rng.pick(&WILD).unwrap();
        let [(first, first_at), (second, second_at)] = [(); 2].map(|()| {
            let sprite = art.sprite().scale_xy(wild(), wild()).rotate(wild()).pivot(Pivot::at(wild(), wild()));
            (sprite, (wild(), wild()))
        });
        assert_eq!(first.overlaps(first_at, second, second_at), second.overlaps(second_at, first, first_at));
        assert!(!first.contains(first_at, second_at) || first.overlaps(first_at, first, first_at));
    }
}
