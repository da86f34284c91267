use super::Studio;
use celblit::{Image, assert_golden};

#[test]
fn a_map_shows_its_layers_objects_and_grid() {
    assert_golden!(&Studio::new().view("meadow.tmx", "O, B, Tab, mouse 300 200"), "view/map");
}

#[test]
fn tiles_animate_unless_paused_or_hidden() {
    let studio = Studio::new();
    let stage = |steps| studio.stage("meadow.tmx", steps);
    let start = stage("");
    assert!(stage("29") == start && stage("30") != start && stage("Space, 30") == start);
    let hidden = stage("Tab, Enter");
    assert!(hidden != start && hidden == stage("Tab, Enter, 30") && stage("Tab, Enter, Enter") == start);
}

#[test]
fn arrows_pan_six_pixels_a_tick() {
    let studio = Studio::new();
    // Inside the sky, which hides the backdrop.
    let part = |steps, x| studio.stage("meadow.tmx", steps).crop((x, 60, 200, 150)).unwrap();
    assert!(part("down Right, 2, up Right", 100) == part("", 118));
}

#[test]
fn levels_go_round() {
    let studio = Studio::new();
    studio.write("world.ldtk", include_bytes!("../maps/files/world.ldtk"));
    studio.write("world/Depths.ldtkl", include_bytes!("../maps/files/Depths.ldtkl"));
    let tiles = Image::load(studio.path("hero.png")).unwrap().crop((12, 16, 8, 2)).unwrap();
    tiles.save_png(studio.path("tiles.png")).unwrap();
    let [first, second, round] = ["", "PageDown", "PageDown, PageDown"].map(|steps| studio.stage("world.ldtk", steps));
    assert!(first != second && first == round);
}
