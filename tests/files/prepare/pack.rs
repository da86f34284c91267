//! What the packer keeps, and how it lays frames out.

use super::{assert_survives, figure, picture, tidy_strip};
use crate::described::tags;
use celblit::tools::{JsonFormat, Packer};
use celblit::{Assets, Cell, Color, Grid, Image, Pivot, Rng, Sheet, SheetOptions, Size, Slice};
use std::fs;
use std::path::Path;

const RICH: &str = r#"{"image": "strip.png", "frameSize": [16, 16],
  "frames": [
    {"name": "a", "x": 0, "y": 0, "ms": 110, "pivot": [7.5, 15], "events": ["step", "dust"]},
    {"name": "a", "x": 16, "y": 0, "ticks": [60, 7]},
    {"x": 32, "y": 0, "slices": [{"name": "panel", "bounds": [1, 1, 9, 9], "center": [2, 2, 3, 3]}]},
    {"name": "same \"pixels\"", "x": 0, "y": 0, "pivot": [-3, 40]},
    {"name": "blank", "x": 0, "y": 0, "w": 2, "h": 2, "ms": 5}],
  "animations": {"walk": {"frames": [0, 1, 2, 1], "direction": "pingpong", "repeat": 3}, "hit": {"frames": [3, 4], "loop": false}},
  "slices": [{"name": "sword", "keys": [{"frame": 1, "bounds": [-2, 3, 8, 2], "pivot": [1, 1]}, {"frame": 3, "bounds": [0, 0, 0, 0]}]}]}"#;

fn rich() -> Sheet {
    let assets = Assets::embedded([("rich.json", RICH.into()), ("strip.png", tidy_strip().encode_png().unwrap())]);
    Sheet::load_from(&assets, "rich.json").unwrap()
}

fn noise(rng: &mut Rng, longest: i32) -> Cell {
    let mut image = Image::new((rng.range(1..=longest), rng.range(1..=longest)), Color::TRANSPARENT);
    image.pixels_mut().fill_with(|| Color::hex(rng.next_u32()).with_alpha(*rng.pick(&[0, 1, 128, 255, 255]).unwrap()));
    Cell::new(&image)
}

#[test]
fn names_clips_timing_pivots_events_and_slices_are_kept() {
    for packer in [
        Packer::new(),
        Packer::new().with_max_size(16),
        Packer::new().with_extrude(2).with_padding(3).with_power_of_two(true),
    ] {
        assert_survives(&rich(), packer, "rich");
    }
}

#[test]
fn random_sheets_survive_any_settings() {
    let mut rng = Rng::new(4);
    for _ in 0..20 {
        let cells: Vec<Cell> = (0..rng.range(1..30)).map(|_| noise(&mut rng, 12)).collect();
        let mark = |cell: Cell| cell.with_pivot(Pivot::Feet).with_slice(Slice::new("hit", (1, 2, 3, 4)));
        let sheet = Sheet::from_cells(cells.into_iter().map(mark));
        let packer =
            Packer::new().with_padding(rng.range(0..3)).with_extrude(rng.range(0..3)).with_max_size(rng.range(16..70));
        assert_survives(&sheet, packer.with_power_of_two(rng.chance(0.5)), "random");
    }
}

#[test]
fn frames_are_trimmed_and_equal_ones_stored_once() {
    let moved = super::figures((20, 30), &[(7, 9)]);
    let packed = Packer::new().pack(&Sheet::from_cells([Cell::new(&figure(0)), Cell::new(&moved)])).unwrap();
    assert_eq!(packed.pages(), [figure(0)]);
    assert_eq!(packed.to_string(), "2 frames (1 stored) and 0 clips on 1 page of 11x11, 100% filled");
}

#[test]
fn mixed_frames_fill_their_page() {
    let mut rng = Rng::new(5);
    let block = |index| Cell::new(&Image::new((rng.range(2..24), rng.range(2..24)), Color::hex(index)));
    let fill = Packer::new().with_padding(0).pack(&Sheet::from_cells((0..300).map(block))).unwrap().fill();
    assert!(fill >= 0.85, "{fill}");
}

#[test]
fn a_kept_grid_is_padded_and_extruded_in_its_own_order() {
    let shade = |value: u8| if value == 0 { Color::TRANSPARENT } else { Color::rgb(value, 0, 0) };
    let rows =
        |rows: &[&[u8]]| picture((rows[0].len() as i32, rows.len() as i32), |x, y| shade(rows[y as usize][x as usize]));
    let sheet = Sheet::from_grid(&rows(&[&[1, 2, 0, 0], &[1, 2, 0, 3]]), Grid::cells(2, 1)).unwrap();
    let packer = Packer::new().with_keep_grid(true).with_extrude(1);
    let page = packer.pack(&sheet).unwrap().pages()[0].clone();
    let (top, bottom) = (&[1, 1, 2, 2, 0, 0, 0, 0, 0][..], &[1, 1, 2, 2, 0, 0, 0, 3, 3][..]);
    assert_eq!(page, rows(&[top, top, top, &[0; 9], bottom, bottom, bottom]));
    assert_eq!(Sheet::from_grid(&page, Grid::cells(2, 1).margin(1).spacing(3)).unwrap().frames(), sheet.frames());
    assert_survives(&sheet, packer.with_power_of_two(true), "grid");
}

#[test]
fn pages_keep_to_the_largest_size_and_to_powers_of_two() {
    let sheet = Sheet::from_cells((0..5).map(|pose| Cell::new(&figure(pose))));
    let sizes = |packer: Packer| packer.pack(&sheet).unwrap().pages().iter().map(Image::size).collect::<Vec<_>>();
    assert_eq!(sizes(Packer::new().with_max_size(30)), [Size::new(23, 23), Size::new(11, 11)]);
    assert_eq!(sizes(Packer::new().with_max_size(30).with_power_of_two(true)), [Size::new(16, 16); 5]);
}

#[test]
fn what_cannot_be_packed_is_refused_with_the_cure() {
    for (packer, words) in [
        (
            Packer::new().with_max_size(12).with_extrude(1),
            "frame \"a\": it needs 13x13, and a page is at most 12x12; raise",
        ),
        (Packer::new().with_keep_grid(true), "frames 0 and 4 differ in size"),
        (Packer::new().with_max_size(0), "give 1 to 16384"),
        (Packer::new().with_padding(u32::MAX), "the padding is 4294967295"),
    ] {
        let error = packer.pack(&rich()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(Packer::new().pack(&Sheet::from_cells([])).is_err());
}

#[test]
fn the_png_is_indexed_when_the_colours_fit() {
    let folder = tempfile::tempdir().unwrap();
    for (colors, color_type) in [(256, 3), (257, 6)] {
        let sheet = Sheet::from_cells([Cell::new(&picture((colors, 1), |x, _| Color::hex(x as u32).with_alpha(9)))]);
        Packer::new().pack(&sheet).unwrap().save(folder.path().join("a.json")).unwrap();
        assert_eq!(fs::read(folder.path().join("a.png")).unwrap()[25], color_type);
        assert_survives(&sheet, Packer::new(), "colours");
    }
}

fn write_inputs(folder: &Path) {
    tidy_strip().save_png(folder.join("strip.png")).unwrap();
    ["hero.json", "foe.json"].iter().for_each(|name| fs::write(folder.join(name), RICH).unwrap());
    [10, 2].iter().for_each(|&pose| figure(pose).save_png(folder.join(format!("coin_{pose}.png"))).unwrap());
}

#[test]
fn several_inputs_are_joined_and_always_give_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    write_inputs(folder.path());
    let inputs = ["coin_10.png", "coin_2.png", "hero.json", "foe.json"].map(|name| folder.path().join(name));
    let mut shares = Vec::new();
    let [first, second] = ["one", "two"].map(|name| {
        shares.clear();
        let out = folder.path().join(name).join("all.json");
        Packer::new().pack_files(&inputs, &SheetOptions::new(), &out, |share| shares.push(share)).unwrap();
        [fs::read(&out).unwrap(), fs::read(out.with_extension("png")).unwrap()]
    });
    assert_eq!(first, second);
    assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
    let all = Sheet::load(folder.path().join("one/all.json")).unwrap();
    let tags = tags(&all);
    let clips: Vec<_> = tags.iter().map(|tag| (&*tag.name, &*tag.frames)).collect();
    let walks = [("hero/walk", &[2, 3, 4, 3][..]), ("hero/hit", &[5, 6]), ("foe/walk", &[7, 8, 9, 8])];
    assert_eq!(clips, [&walks[..], &[("foe/hit", &[10, 11]), ("coin", &[1, 0])]].concat());
    assert_eq!(all.cell("coin_2.png").to_image(), figure(2));
    assert_eq!(all.cell("foe/a"), rich().cell(0));
    assert!((0..5).all(|frame| all.cell(7 + frame) == rich().cell(frame)));
}

#[test]
fn no_input_is_overwritten_not_even_an_image_that_one_names() {
    let folder = tempfile::tempdir().unwrap();
    write_inputs(folder.path());
    let count = || folder.path().read_dir().unwrap().count();
    let before = count();
    for (out, words) in [
        ("hero.json", "hero.json: this is one of the inputs"),
        ("strip.json", "strip.png: this is one of the inputs"),
        ("new/../strip.json", "strip.png: this is one of the inputs"),
        ("atlas.png", "ends in .json"),
    ] {
        let (inputs, out) = ([folder.path().join("hero.json")], folder.path().join(out));
        let packed =
            Packer::new().with_format(JsonFormat::TexturePacker).pack_files(&inputs, &SheetOptions::new(), out, |_| {});
        let error = packed.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!((count(), Image::load(folder.path().join("strip.png"))), (before, Ok(tidy_strip())));
}

#[test]
fn a_failed_save_leaves_no_part_of_the_atlas() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("a.json")).unwrap();
    assert!(Packer::new().pack(&rich()).unwrap().save(folder.path().join("a.json")).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn clips_that_a_program_added_are_saved() {
    let mut sheet = Sheet::from_grid(&super::tidy_strip(), celblit::Grid::cells(16, 16)).unwrap();
    sheet.add_clip("plain", sheet.clip([3, 1])).unwrap();
    sheet.add_clip("cut", sheet.clip([2, 0]).ticks(3).holds([1, 2]).event(1, "hit").once()).unwrap();
    for format in [JsonFormat::Celblit, JsonFormat::TexturePacker] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("atlas.json");
        Packer::new().with_format(format).pack(&sheet).unwrap().save(&path).unwrap();
        let again = Sheet::load(path).unwrap();
        assert_eq!((again.len(), again["plain"].length(), again["cut"].length()), (6, 12, 9));
        assert!(["plain", "cut"].iter().all(|&name| again[name].cells().eq(sheet[name].cells())));
        assert!(again["cut"].is_finished_at(9) && again.frames()[5].events().eq(["hit"]));
    }
}
