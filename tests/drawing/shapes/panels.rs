//! Nine-slice panels and tiled cells.

use crate::ascii::{GREEN, cell, check, check_crop, drawn};
use celblit::Slice;
use celblit::prelude::*;

fn panel() -> Panel {
    Panel::new(&cell(".rg# rbbg g..r #gr."), (1, 1, 2, 2)).unwrap()
}

#[test]
fn edges_and_centre_stretch_or_tile() {
    check(".rg# rbbg g..r #gr.", |screen| screen.draw_panel(&panel(), (0, 0, 4, 4)));
    check(".rrgg# rbbbbg rbbbbg g....r g....r #ggrr.", |screen| screen.draw_panel(&panel(), (0, 0, 6, 6)));
    check(".rgrgr# rbbbbbg g.....r rbbbbbg #grgrg.", |screen| screen.draw_panel(&panel().tiled(true), (0, 0, 7, 5)));
    check("..rrg## ..rrg## rrbbbgg ##ggr.. ##ggr..", |screen| {
        screen.draw_panel(&panel().tiled(true).scale(2), (0, 0, 7, 5))
    });
    check(".g g.", |screen| screen.draw_panel(&panel().tint(GREEN), (0, 0, 2, 2)));
}

#[test]
fn borders_that_do_not_fit_lose_their_inner_pixels() {
    let bar = Panel::new(&cell("rg#gb"), (2, 0, 1, 1)).unwrap();
    for (expected, width) in [("rg##gb", 6), ("rggb..", 4), ("rb....", 2), ("......", 0)] {
        check(expected, |screen| screen.draw_panel(&bar, (0, 0, width, 1)));
    }
}

#[test]
fn a_slice_gives_its_own_part_of_the_cell() {
    let art = cell("##### #.rg# #rbbg #g..r ##gr.")
        .with_slice(Slice::new("box", (1, 1, 4, 4)).with_center((1, 1, 2, 2)))
        .with_slice(Slice::new("hit", (0, 0, 2, 2)))
        .with_slice(Slice::new("wide", (1, 1, 9, 4)).with_center((1, 1, 2, 2)))
        .with_pivot(Pivot::Feet);
    assert_eq!(Panel::from_slice(&art, "box"), Ok(panel()));
    for (name, words) in [("bx", r#""box", "hit""#), ("hit", "no centre"), ("wide", "outside the 5x5")] {
        assert!(Panel::from_slice(&art, name).unwrap_err().to_string().contains(words), "{name}");
    }
    assert!(Panel::new(&art, (2, 0, u32::MAX, 1)).unwrap_err().to_string().contains("no centre for a 5x5"));
}

#[test]
fn tiles_start_at_the_corner_whatever_the_pivot() {
    let tile = cell("rg. b..").with_pivot(Pivot::Center);
    check("...... .rg.r. .b..b. .rg.r.", |screen| screen.draw_tiled(&tile, (1, 1, 4, 3)));
    check("..b..b .gr.gr", |screen| screen.draw_tiled(tile.sprite().flip_x(true), (-3, -1, 99, 99)));
    check("brbr .g.g .... brbr", |screen| {
        screen.draw_tiled(tile.sprite().rotate(std::f64::consts::FRAC_PI_2).pivot(Pivot::TopLeft), (0, 0, 4, 4))
    });
    check("rrgg..r", |screen| screen.draw_tiled(tile.sprite().scale(2), (0, 0, 7, 1)));
    // 2³¹ is 2 more than a multiple of 3.
    check(".rg.", |screen| screen.draw_tiled(&tile, (i32::MIN, i32::MIN, u32::MAX, u32::MAX)));
}

#[test]
fn clipped_panels_are_crops_and_any_size_is_safe() {
    let mut rng = Rng::new(6);
    for _ in 0..100 {
        let rect = Rect::new(rng.range(-9..20), rng.range(-9..20), rng.range(0..50), rng.range(0..50));
        let panel = panel().tiled(rng.chance(0.5)).scale(rng.range(0..4));
        check_crop(&mut rng, |screen| screen.draw_panel(&panel, rect));
    }
    for (at, size, scale) in [i32::MIN, -1, i32::MAX]
        .into_iter()
        .flat_map(|at| [(at, u32::MAX, 1), (at, u32::MAX, u32::MAX), (at, 5, u32::MAX)])
    {
        for tiled in [false, true] {
            drawn((8, 8), |screen| screen.draw_panel(&panel().tiled(tiled).scale(scale), (at, at, size, size)));
        }
    }
    for scale in [0.0, 1e-9, 1e6, 1e300, f64::NAN] {
        drawn((8, 8), |screen| screen.draw_tiled(cell("r").sprite().scale(scale), (-9, -9, 1e9, 1e9)));
    }
}
