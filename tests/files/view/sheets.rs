use super::Studio;
use celblit::{Color, Image, assert_golden};

/// A strip of 300 cells of one pixel, each with its index in its colour.
fn film() -> Studio {
    let studio = Studio::new();
    let pixels = (0..300).map(|index| Color::hex(0x80_0000 + index)).collect();
    Image::from_pixels((300, 1), pixels).unwrap().save_png(studio.path("film.png")).unwrap();
    studio
}

#[test]
fn frames_play_pause_step_and_play_on_from_there() {
    let studio = film();
    for (steps, frame) in [
        ("", 0),
        ("60", 10),
        ("60, Space, 60", 10),
        ("Right, Right, 60", 2),
        ("Left", 299),
        ("Left, Left, Space, 6", 299),
        ("mouse 230 310, MouseLeft, 60", 2),
    ] {
        let middle = studio.stage("film.png --grid 1", steps).pixel((254, 136));
        assert_eq!(middle, Some(Color::hex(0x80_0000 + frame)), "{steps}");
    }
}

#[test]
fn it_zooms_pans_and_fits_again() {
    let studio = film();
    let covered = |steps| {
        let stage = studio.stage("film.png --grid 1", &format!("Space, {steps}"));
        let is_art = |pixel: &Color| *pixel == Color::hex(0x80_0000);
        (stage.pixels().iter().position(is_art).unwrap() % 508, stage.pixels().iter().filter(|it| is_art(it)).count())
    };
    assert_eq!(covered("1"), (246, 16 * 16));
    assert_eq!(covered(r#"text "+""#), (242, 24 * 24));
    assert_eq!(covered(r#"text "--""#), (250, 8 * 8));
    assert_eq!(covered("mouse 300 100, down MouseLeft, mouse 305 100"), (251, 16 * 16));
    assert_eq!(covered(r#"mouse 390 150, wheel 0 -1, text "0""#), (246, 16 * 16));
}

#[test]
fn a_grid_lists_its_rows() {
    assert_golden!(&Studio::new().view("hero.png --grid 32x32", "Down, Down, 20"), "view/grid");
}

#[test]
fn an_atlas_shows_its_pivots_bounds_slices_and_odd_names() {
    assert_golden!(&Studio::new().view("fox.json", "Down, Right, P, B, S"), "view/atlas");
}

#[test]
fn help_lists_the_keys_and_escape_closes_it_first() {
    let studio = Studio::new();
    assert_golden!(&studio.view("backdrop.png", "H, C"), "view/help");
    assert!(studio.view("backdrop.png", "H, Escape, C") == studio.view("backdrop.png", "C"));
}

#[test]
fn a_clip_that_ends_rests_and_plays_again() {
    let studio = Studio::new();
    let after = |ticks| studio.stage("fox.json", &format!("Down, Down, {ticks}"));
    assert!(after(0) != after(50) && after(0) == after(62));
}
