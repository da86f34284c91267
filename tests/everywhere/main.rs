//! The same pixels everywhere: small scenes whose checksums must hold on every CPU, at every SIMD level and in every
//! release. They need no feature and no file, so `.ci/cross` runs them under emulators and in WebAssembly too.
//!
//! Other tests show that the pixels follow the rules. These show that they never differ, so a line of `checksums.txt`
//! is added for a new scene and never changed.

mod art;
mod bodies;
mod effects;
mod lists;
mod numbers;
mod shapes;
#[cfg(feature = "sound")]
mod sound;
mod sprites;
mod stage;
mod text;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod world;

use celblit::{Cell, Color, Framebuffer, SimdLevel};
use stage::{SIZE, Stage};
#[cfg(target_arch = "wasm32")]
use wasm::println;

type Scene = (&'static str, fn(&mut Stage));

macro_rules! scenes {
    ($($module:ident: $($scene:ident)*;)*) => {
        const SCENES: &[Scene] = &[$($((stringify!($scene), $module::$scene),)*)*];
    };
}
scenes! {
    sprites: widths flips_and_pivots scales rotations shades blends mixed_options extremes;
    lists: sorted banded culled culled_with_options layers;
    shapes: shapes brushes text panels;
    world: tilemap camera particles clips upscales;
    bodies: bodies;
    effects: palettes transitions scanlines floor hit_tests;
    text: dialogue looks;
    numbers: easing tweens math rng;
}

/// A scene on an opaque target, and on a transparent one.
fn play((_, scene): Scene, level: SimdLevel) -> [Stage; 2] {
    [Framebuffer::opaque(SIZE), Framebuffer::transparent(SIZE)].map(|screen| {
        let mut stage = Stage::new(screen.with_simd_level(level));
        scene(&mut stage);
        stage
    })
}

#[test]
fn every_scene_has_its_checksums_at_every_level() {
    #[cfg(target_arch = "wasm32")]
    wasm::show_panics();
    let committed: Vec<&str> = include_str!("checksums.txt").lines().collect();
    let mut wrong = String::new();
    for level in SimdLevel::available() {
        for &scene in SCENES {
            let [opaque, transparent] = play(scene, level).map(Stage::checksum);
            let line = format!("{opaque:08x} {transparent:08x} {}", scene.0);
            if !committed.contains(&line.as_str()) {
                wrong += &format!("{level:>8}: {line}\n");
            }
        }
    }
    assert!(wrong.is_empty(), "these are not in checksums.txt:\n{wrong}To see them, run this test with --ignored.");
    assert_eq!(committed.len(), SCENES.len(), "checksums.txt has lines that no scene gives");
    let levels: Vec<String> = SimdLevel::available().map(|level| level.to_string()).collect();
    println!("{} scenes match at: {}", SCENES.len(), levels.join(" "));
}

#[test]
#[ignore = "writes pictures to look at"]
fn write_contact_sheets() {
    const PAIRS_ACROSS: u32 = 4;
    let (width, height) = (SIZE.width + 4, SIZE.height + 16);
    for level in SimdLevel::available() {
        let rows = (SCENES.len() as u32).div_ceil(PAIRS_ACROSS);
        let mut sheet = Framebuffer::opaque((2 * PAIRS_ACROSS * width, rows * height));
        sheet.clear(Color::hex(0x585858));
        for (index, &scene) in (0..).zip(SCENES) {
            let (x, y) = (index % PAIRS_ACROSS * 2 * width + 2, index / PAIRS_ACROSS * height);
            sheet.draw_text(scene.0, (x, y));
            for (side, stage) in (0..).zip(play(scene, level)) {
                sheet.draw(&Cell::new(&stage.screen), (x + side * width, y + 13));
            }
        }
        let path = format!("{}/everywhere-{level}.png", env!("CARGO_TARGET_TMPDIR"));
        sheet.save_png(&path).unwrap();
        println!("wrote {path}");
    }
}
