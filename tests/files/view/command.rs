use super::Studio;
use celblit::Config;
use std::fs;

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_saves_a_picture_and_says_where() {
    let studio = Studio::new();
    let (code, output) = studio.run("hero.png --grid 32x32");
    let path = studio.path("celblit-view-screenshot.png").canonicalize().unwrap();
    assert!(code == Some(0) && output.contains("no display") && output.contains(path.to_str().unwrap()), "{output}");
    assert!(celblit::Image::load(path).unwrap() == studio.view("hero.png --grid 32x32", "180"));
}

#[test]
fn help_has_an_example_and_every_flag_of_a_game() {
    let (_, help) = Studio::new().run("--help");
    for name in Config::FLAGS.iter().map(|flag| flag.name).chain(["grid", "margin", "spacing", "color-key"]) {
        assert!(help.contains(&format!("  --{name}")), "{help}");
    }
    assert!(help.contains("celblit view hero.aseprite"));
}

#[test]
fn mistakes_are_named_and_no_input_is_replaced() {
    let studio = Studio::new();
    let hero = fs::read(studio.path("hero.png")).unwrap();
    for (arguments, words) in [
        ("nothing.png", "nothing.png: there is no such file"),
        ("meadow.tmx --grid 8", "takes none of a sheet's options"),
        ("hero.png --ticks soon", "--ticks N"),
        ("hero.png --screenshot ./hero.png", "would replace the file"),
    ] {
        let (code, output) = studio.run(&format!("{arguments} --headless"));
        assert!(code == Some(2) && output.contains(words), "{output}");
    }
    assert_eq!(fs::read(studio.path("hero.png")).unwrap(), hero);
}
