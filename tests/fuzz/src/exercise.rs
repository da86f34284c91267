//! One function for each kind of file.

use crate::input::{MAIN, assets};
use celblit::prelude::*;
use celblit::tools::Inspection;
use celblit::{Replay, Runner, SavedData, Sound};
use std::fmt::Display;
use std::hint::black_box;

const SCREEN: (u32, u32) = (24, 16);

/// Files give durations of any length, so late ticks matter.
const TICKS: [u64; 3] = [0, 1_000_003, u64::MAX];

pub fn sheet(bytes: &[u8]) {
    let assets = assets(bytes);
    let Some(sheet) = loaded(Sheet::load_from(&assets, MAIN)) else { return };
    let mut screen = Framebuffer::transparent(SCREEN);
    for cell in sheet.frames().iter().take(4).map(|frame| frame.cell()) {
        screen.draw(cell, (3, 3));
        screen.draw(cell.sprite().flip_x(true).scale(1.5), (3, 3));
        for panel in cell.slices().iter().filter_map(|slice| loaded(Panel::from_slice(cell, slice.name()))) {
            screen.draw_panel(&panel, Rect::new(1, 1, 20, 12));
        }
    }
    for clip in sheet.clip_names().take(4).map(|name| &sheet[name]) {
        black_box((clip.length(), TICKS.map(|tick| clip.frame_at(tick))));
        let mut animator = Animator::new(clip);
        for speed in [1, 7, -9] {
            animator.set_speed(speed);
            animator.advance();
            black_box((animator.events().take(100).count(), animator.progress()));
        }
        screen.draw(animator.sprite(), (0, 0));
    }
    // Each of these loads the file again, so an input gets only one.
    match bytes.len() % 3 {
        0 => inspect(&assets),
        1 => drop(loaded(celblit::tools::check_from(&assets, MAIN, &SheetOptions::new())).map(assert_printable)),
        _ => drop(loaded(SheetOptions::new().with_color_key(Color::BLACK).load_from(&assets, MAIN))),
    }
}

pub fn map(bytes: &[u8]) {
    let assets = assets(bytes);
    let Some(levels) = loaded(Tilemap::load_levels_from(&assets, MAIN)) else { return };
    let mut screen = Framebuffer::opaque(SCREEN);
    for map in levels.iter().take(2) {
        let mut camera = Camera::new(SCREEN).with_bounds(map.bounds());
        let places = map.objects().take(2).map(|object| object.feet()).chain([Vec2::new(1.0, -3.0)]);
        for (place, tick) in places.zip(TICKS) {
            camera.jump_to(place);
            screen.with_camera(&camera, |screen| screen.draw_map(map, tick));
            black_box(map.move_box(Rect::new(0, 0, 2, 2), place, Vec2::new(3.5, 9.0)).position());
            black_box(map.tiles_in(.., camera.visible_rect()).map(|tile| tile.bounds()).last());
        }
        screen.draw_map(map, 7);
        black_box((map.overlaps_solid(map.bounds()), map.objects().map(|object| object.bounds()).last()));
    }
    if bytes.len().is_multiple_of(3) {
        inspect(&assets);
    }
}

pub fn font(bytes: &[u8]) {
    let assets = assets(bytes);
    let Some(font) = loaded(Font::load_from(&assets, MAIN)) else { return };
    let words: String = font.characters().chain("AB A\t?\né".chars()).collect();
    let mut screen = Framebuffer::opaque(SCREEN);
    for font in [font.clone(), font.proportional(1)] {
        let text = Text::new(words.as_str()).font(&font);
        for text in [text, text.wrap(9).align(Align::Center).scale(2).outline(Color::WHITE)] {
            screen.draw_text(text, (2, 2));
            black_box(text.size());
        }
    }
    inspect(&assets);
}

pub fn palette(bytes: &[u8]) {
    if let Some(palette) = loaded(Palette::load_from(&assets(bytes), MAIN)) {
        black_box(palette.swap_to(&Palette::new(palette.colors().iter().rev().copied())));
    }
}

pub fn sound(bytes: &[u8]) {
    let assets =
        Assets::embedded([(MAIN, bytes.to_vec())]).with_limits(celblit::Limits::default().with_samples(1 << 20));
    if let Some(sound) = loaded(Sound::load_from(&assets, MAIN)) {
        assert_eq!(sound.to_samples().len() as u64, sound.sample_count() * sound.channels() as u64);
    }
}

pub fn replay(bytes: &[u8]) {
    struct Listener;

    impl Game for Listener {
        fn update(&mut self, tick: &mut Tick) {
            let input = tick.input();
            black_box((input.axis(), input.typed(), input.mouse(), input.wheel(), input.presses().count()));
        }

        fn draw(&self, _: &mut Framebuffer) {}
    }

    let Some(replay) = loaded(Replay::load_from(&assets(bytes), MAIN)) else { return };
    let new_game = |setup: &mut Setup| {
        setup.set_size(SCREEN);
        Ok(Listener)
    };
    let Some(mut runner) = loaded(Runner::new(Setup::default().with_replay(replay), new_game)) else { return };
    for _ in 0..20 {
        loaded(runner.step());
    }
    loaded(runner.finish());
}

/// Saved data is read only from the disk. Whatever loads must survive being saved.
pub fn saved_data(bytes: &[u8]) {
    let path = std::env::temp_dir().join(format!("celblit-fuzz-{}.txt", std::process::id()));
    std::fs::write(&path, bytes).unwrap();
    if let Some(saved) = loaded(SavedData::load(&path)) {
        saved.save(&path).unwrap();
        assert_eq!(SavedData::load(&path).unwrap(), saved);
    }
    std::fs::remove_file(path).unwrap();
}

fn inspect(assets: &Assets) {
    if let Some(inspection) = loaded(Inspection::load_from(assets, MAIN, &SheetOptions::new())) {
        assert_printable(inspection.to_json());
        assert_printable(inspection);
    }
}

fn loaded<T>(result: Result<T, Error>) -> Option<T> {
    result.map_err(assert_printable).ok()
}

/// Nothing from a file may reach a terminal as an escape.
fn assert_printable(message: impl Display) {
    let message = message.to_string();
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}
