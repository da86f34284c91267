//! The manual. Its pages are those of the package's `docs` folder, where their pictures show too.
//!
//! Start with [`first_game`]. This module exists only in the documentation.

macro_rules! pages {
    ($($module:ident: $file:literal, $about:literal;)*) => {$(
        #[doc = concat!($about, "\n")]
        #[doc = include_str!(concat!("../docs/", $file, ".md"))]
        #[doc = include_str!("../docs/rustdoc-links.html")]
        pub mod $module {}
    )*};
}

pages! {
    first_game: "first-game", "From an empty folder to a game with a test.";
    platformer: "platformer", "A whole game, written to be copied from.";
    sheets: "sheets", "Grids, file formats and limits.";
    drawing: "drawing", "Sprites, sorted lists, layers and the pixel rules.";
    animation: "animation", "Clips, events, states, facing, tweens and timelines.";
    games: "games", "The loop, flags, reloading and saved data.";
    input: "input", "Keys, the mouse, gamepads and rebinding.";
    sound: "sound", "Playing, music, files and the rules of the mix.";
    sound_synth: "sound-synth", "Effects and tunes with no files.";
    maps: "maps", "Cameras, parallax and tilemaps.";
    map_files: "map-files", "What is read of Tiled's and LDtk's files.";
    bodies: "bodies", "Slopes, steps and moving platforms.";
    text_and_shapes: "text-and-shapes", "Fonts, dialogue, shapes and panels.";
    effects: "effects", "Palettes, scanlines, mode 7, transitions and hit tests.";
    looks: "looks", "Outlines, and lights in the dark.";
    particles: "particles", "Bursts and streams.";
    replays: "replays", "Recording a run, and the file's format.";
    debugging: "debugging", "Pausing, stepping and going back in time.";
    testing: "testing", "The harness, goldens and the monkey.";
    command_line: "command-line", "The `celblit` command.";
    shipping: "shipping", "From a finished game to its players.";
    window: "window", "The window on a desktop.";
    web: "web", "The same game in a browser.";
    console: "console", "The same game on Linux with no desktop.";
    performance: "performance", "The measurements, and how to repeat them.";
    platforms: "platforms", "What was run where.";
    upgrading: "upgrading", "What a program from an earlier release may notice.";
    architecture: "architecture", "Modules and features, and how to add to them.";
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
