use crate::described::tags;
use celblit::prelude::*;

/// Each capital letter is a colour of its own.
pub fn picture(rows: &str) -> Image {
    let palette: Vec<_> = ('A'..='Z').map(|letter| (letter, color(letter))).collect();
    Image::from_text(&Vec::from_iter(rows.split('/')), &palette).unwrap()
}

pub fn color(letter: char) -> Color {
    Color::rgb(letter as u8, 0, 0)
}

pub fn png(rows: &str) -> Vec<u8> {
    picture(rows).encode_png().unwrap()
}

/// `ABC/DEF` upright at x 0, turned clockwise at 3, counter-clockwise at 5 and upside down at 7.
pub const PAGE: &str = "ABCDACFFED/DEFEBBECBA/...FCAD...";

/// A description called `hero.txt`, with [`PAGE`] beside it as `hero.png`, and `XY` as `other.png`.
pub fn assets(description: impl Into<Vec<u8>>) -> Assets {
    assets_with(description, &[])
}

pub fn assets_with(description: impl Into<Vec<u8>>, more: &[(&str, &str)]) -> Assets {
    let files = [("hero.txt", description.into()), ("hero.png", png(PAGE)), ("other.png", png("XY"))];
    Assets::embedded(files.into_iter().chain(more.iter().map(|&(name, text)| (name, text.into()))))
}

#[track_caller]
pub fn load(description: &str) -> Sheet {
    Sheet::load_from(&assets(description), "hero.txt").unwrap()
}

#[track_caller]
pub fn assert_refused(description: &str, parts: &[&str]) {
    assert_error(Sheet::load_from(&assets(description), "hero.txt"), &[&["hero.txt: "], parts].concat());
}

#[track_caller]
pub fn assert_error(result: Result<Sheet, Error>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "some of {parts:?} are missing from: {message}");
}

pub fn letters(image: &Image) -> String {
    let letter = |pixel: &Color| if pixel.a == 0 { '.' } else { char::from(pixel.r) };
    let rows = image.pixels().chunks(image.size().width.max(1) as usize);
    Vec::from_iter(rows.map(|row| String::from_iter(row.iter().map(letter)))).join("/")
}

/// Every frame, untrimmed.
pub fn pictures(sheet: &Sheet) -> Vec<String> {
    sheet.frames().iter().map(|frame| letters(&frame.cell().to_image())).collect()
}

/// Every tag, as `walk [0, 1] Forward Forever`.
pub fn clips(sheet: &Sheet) -> Vec<String> {
    tags(sheet)
        .iter()
        .map(|tag| format!("{} {:?} {:?} {:?}", tag.name, tag.frames, tag.direction, tag.repeat))
        .collect()
}

pub fn durations(sheet: &Sheet) -> Vec<Option<Span>> {
    sheet.frames().iter().map(|frame| frame.duration()).collect()
}

pub fn pivots(sheet: &Sheet) -> Vec<Option<(f32, f32)>> {
    sheet.frames().iter().map(|frame| frame.cell().pivot().map(|pivot| (pivot.x, pivot.y))).collect()
}
