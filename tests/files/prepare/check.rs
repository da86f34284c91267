//! Each fault is found where it is put, and the same art without it is quiet.

use super::{figure, figures, picture, tidy_strip};
use celblit::tools::{Fault, Report, Severity, check_from};
use celblit::{Assets, Color, Grid, Image, Rng, SheetOptions};

fn cells(side: u32) -> SheetOptions {
    SheetOptions::new().with_grid(Grid::cells(side, side))
}

fn of_image(image: &Image, options: SheetOptions) -> Report {
    check_from(&Assets::embedded([("a.png", image.encode_png().unwrap())]), "a.png", &options).unwrap()
}

fn of_folder(frames: impl IntoIterator<Item = (u32, Image)>) -> Report {
    let files = frames.into_iter().map(|(number, image)| (format!("a/walk_{number}.png"), image.encode_png().unwrap()));
    check_from(&Assets::embedded(files), "a", &SheetOptions::new()).unwrap()
}

/// There is one warning, and it says `words`.
#[track_caller]
fn assert_warns(report: &Report, fault: Fault, words: &[&str]) {
    let warnings: Vec<_> = report.findings().iter().filter(|finding| finding.severity() == Severity::Warning).collect();
    assert!(warnings.len() == 1 && warnings[0].fault() == fault && !report.is_clean(), "{report}");
    assert!(words.iter().all(|word| warnings[0].to_string().contains(word)), "{report}");
}

#[track_caller]
fn assert_notes(report: &Report, faults: &[Fault]) {
    assert!(
        report.is_clean() && report.findings().iter().map(|finding| finding.fault()).eq(faults.iter().copied()),
        "{report}"
    );
}

fn recolored(image: &Image, mut background: impl FnMut() -> Color) -> Image {
    let pixels = image.pixels().iter().map(|&pixel| if pixel.a == 0 { background() } else { pixel });
    Image::from_pixels(image.size(), pixels.collect()).unwrap()
}

#[test]
fn a_tidy_sheet_is_quiet_and_its_memory_is_told() {
    let report = of_image(&tidy_strip(), cells(16));
    assert_notes(&report, &[]);
    assert_eq!((report.decoded_bytes(), report.wasted_share()), (4096, (1024.0 - 4.0 * 121.0) / 1024.0));
    assert_eq!(report.to_string(), "0 warnings, 0 notes, 4.0 KB decoded, 53% wasted");
    assert_notes(&report.clone().with_budget(1.0 / 256.0), &[]);
    assert_warns(&report.with_budget(0.003), Fault::OverBudget, &["4.0 KB", "0.003 MB"]);
}

#[test]
fn a_jpeg_is_a_finding_whether_it_is_opened_named_or_converted() {
    let atlas = br#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}, "meta": {"image": "a.jpg"}}"#;
    let assets = Assets::embedded([("a.jpg", &b"\xff\xd8\xff\xe0"[..]), ("a.json", atlas), ("b.png", b"")]);
    for path in ["a.jpg", "a.json"] {
        assert_warns(&check_from(&assets, path, &SheetOptions::new()).unwrap(), Fault::Jpeg, &["a.jpg"]);
    }
    assert!(check_from(&assets, "b.png", &SheetOptions::new()).is_err());
    let mut rng = Rng::new(1);
    let speckled = recolored(&tidy_strip(), || Color::rgb(!rng.range(0..9_u32) as u8, rng.range(0..9_u32) as u8, 255));
    assert_warns(&of_image(&speckled, cells(16)), Fault::Jpeg, &["speckled"]);
}

#[test]
fn a_grid_must_divide_the_image_but_for_its_margin() {
    let strip = |size| figures(size, &[(3, 4), (19, 4)]);
    assert_warns(
        &of_image(&strip((35, 18)), cells(16)),
        Fault::UnevenGrid,
        &["35x18", "3 at the right and 2 at the bottom"],
    );
    for size in [(33, 17), (34, 18)] {
        assert_notes(&of_image(&strip(size), SheetOptions::new().with_grid(Grid::cells(16, 16).margin(1))), &[]);
    }
}

#[test]
fn a_blank_matters_between_frames_and_not_after_them() {
    assert_warns(&of_image(&figures((64, 16), &[(2, 4), (34, 4)]), cells(16)), Fault::BlankCell, &["row 0, frame 1:"]);
    assert_notes(&of_image(&figures((64, 16), &[(2, 4), (18, 4)]), cells(16)), &[]);
    let (shown, blank) = (|| figures((16, 16), &[(2, 4)]), || figures((16, 16), &[]));
    assert_warns(&of_folder([(1, shown()), (2, blank()), (3, shown())]), Fault::BlankCell, &["\"walk\"", "walk_2.png"]);
    assert_notes(&of_folder([(1, shown()), (2, blank())]), &[Fault::BlankCell]);
}

#[test]
fn art_that_crosses_an_edge_is_cut_off_and_art_that_fills_its_cell_is_not() {
    let across = of_image(&figures((48, 16), &[(2, 4), (25, 4)]), cells(16));
    assert_warns(&across, Fault::CutOff, &["frame 1:", "right edge"]);
    assert_warns(&of_image(&figures((16, 32), &[(2, 10)]), cells(16)), Fault::CutOff, &["frame 0:", "bottom edge"]);
    let on_canvas =
        [(1, 2), (2, 0), (3, -2), (4, -4), (5, 1)].map(|(number, x)| (number, figures((16, 16), &[(x, 4)])));
    assert_warns(&of_folder(on_canvas), Fault::CutOff, &["walk_4.png", "left edge"]);
    assert_notes(&of_image(&figures((22, 22), &[(0, 0), (11, 0), (0, 11), (11, 11)]), cells(11)), &[]);
}

#[test]
fn tiles_that_touch_are_only_noted() {
    let tiles = picture((12, 8), |x, y| Color::hex((x * 0x150000 + y * 0x1f00 + (x + y) % 2 * 200) as u32));
    assert_notes(&of_image(&tiles, cells(4)), &[Fault::NoPadding]);
    assert_notes(
        &of_image(&tiles.crop((0, 0, 9, 4)).unwrap(), SheetOptions::new().with_grid(Grid::cells(4, 4).spacing(1))),
        &[],
    );
}

#[test]
fn one_frame_out_of_line_jumps_and_a_leap_does_not() {
    let strip = |places: [(i32, i32); 5]| {
        let corners: Vec<_> = (0..).zip(places).map(|(cell, (x, y))| (24 * cell + x, y)).collect();
        of_image(&figures((120, 24), &corners), cells(24))
    };
    assert_warns(&strip([12, 12, 9, 12, 12].map(|y| (6, y))), Fault::Jump, &["frames 1 and 2", "feet jump 3 pixels"]);
    assert_warns(&strip([6, 6, 6, 6, 10].map(|x| (x, 12))), Fault::Jump, &["frames 3 and 4", "sideways by 4"]);
    assert_notes(&strip([12, 7, 4, 7, 12].map(|y| (6, y))), &[]);
}

#[test]
fn a_pivot_may_move_only_with_its_art() {
    let report = |second_y: i32| {
        let json = r#"{"frameSize": [16, 16], "animations": {"walk": [
            {"x": 0, "y": 0, "pivot": [8, 15]}, {"x": 16, "y": 0, "pivot": [8, 12]}]}}"#;
        let image = figures((32, 16), &[(2, 4), (18, second_y)]).encode_png().unwrap();
        check_from(&Assets::embedded([("a.json", json.into()), ("a.png", image)]), "a.json", &SheetOptions::new())
            .unwrap()
    };
    assert_warns(&report(4), Fault::Jump, &["clip \"walk\"", "pivot moves 3 pixels"]);
    assert_notes(&report(1), &[]);
}

#[test]
fn one_figure_on_canvases_of_different_heights_is_noted() {
    assert_notes(&of_folder([(1, figures((11, 11), &[(0, 0)])), (2, figures((11, 14), &[(0, 3)]))]), &[Fault::Jump]);
}

#[test]
fn numbers_may_step_evenly_but_not_skip() {
    let numbered = |numbers: &[u32]| of_folder(numbers.iter().map(|&number| (number, figure(0))));
    assert_warns(&numbered(&[1, 2, 4, 5, 8]), Fault::NumberGap, &["\"walk\"", "without 3 and 6 to 7"]);
    assert_warns(&numbered(&[1, 3]), Fault::NumberGap, &["without 2"]);
    assert_notes(&numbered(&[10, 20, 30]), &[]);
    assert_notes(&numbered(&[16, 48, 512]), &[Fault::NumberGap]);
}

#[test]
fn enlarged_art_is_told_from_smoothed_art() {
    let small = tidy_strip();
    let at = |x: i32, y: i32| small.pixel((x.div_euclid(3), y.div_euclid(3))).unwrap_or_default();
    assert_warns(&of_image(&picture((192, 48), at), cells(48)), Fault::Upscaled, &["3x3", ".scale(3)"]);
    // Averaging the blocks over their own size is bilinear enlargement.
    let smooth = picture((192, 48), |x, y| {
        let mean = |of: fn(Color) -> u8| {
            ((0..9).map(|i| u32::from(of(at(x + i % 3 - 1, y + i / 3 - 1)))).sum::<u32>() / 9) as u8
        };
        Color::rgba(mean(|c| c.r), mean(|c| c.g), mean(|c| c.b), mean(|c| c.a))
    });
    assert_warns(&of_image(&smooth, cells(48)), Fault::Blurred, &["nearest-neighbour"]);
}

#[test]
fn a_solid_background_is_a_key_until_it_is_keyed() {
    let on = |rgb| recolored(&tidy_strip(), || Color::hex(rgb));
    assert_warns(&of_image(&on(0xff00ff), SheetOptions::new()), Fault::ColorKey, &["--color-key ff00ff"]);
    assert_warns(&of_image(&on(0x4080a0), cells(16)), Fault::ColorKey, &["#4080a0"]);
    assert_notes(&of_image(&on(0x4080a0), SheetOptions::new()), &[Fault::ColorKey]);
    assert_notes(&of_image(&on(0xff00ff), cells(16).with_color_key(Color::hex(0xff00ff))), &[]);
}

#[test]
fn any_small_picture_and_grid_can_be_checked() {
    let mut rng = Rng::new(9);
    for _ in 0..200 {
        let mut image = Image::new((rng.range(4..10), rng.range(4..10)), Color::TRANSPARENT);
        let density = *rng.pick(&[0.0, 0.1, 0.6, 1.0]).unwrap();
        image
            .pixels_mut()
            .fill_with(|| Color::hex(rng.range(0..3_u32) * 99).with_alpha(255 * u8::from(rng.chance(density))));
        let grid = Grid::cells(rng.range(1..4), rng.range(1..4)).margin(rng.range(0..2)).spacing(rng.range(0..2));
        let report = of_image(&image, SheetOptions::new().with_grid(grid.drop_trailing_blanks(true)));
        assert!((0.0..=1.0).contains(&report.wasted_share()));
    }
}

#[test]
fn art_outside_its_untrimmed_frame_is_told() {
    // The figure is 11 pixels wide, at (2, 4) of what is stored.
    let report = |width: u32| {
        let frame = format!(r#"{{"x": 0, "y": 0, "w": 16, "h": 16, "offset": [0, 0], "size": [{width}, 16]}}"#);
        let json = format!(r#"{{"image": "a.png", "frames": [{frame}]}}"#);
        let assets = Assets::embedded([("a.json", json.into_bytes()), ("a.png", tidy_strip().encode_png().unwrap())]);
        check_from(&assets, "a.json", &SheetOptions::new()).unwrap()
    };
    assert_notes(&report(13), &[]);
    assert_warns(&report(12), Fault::CutOff, &["frame 0", "untrimmed size"]);
}

#[test]
fn a_palette_is_checked_alone_as_it_is_among_other_files() {
    let check = |text: &'static str| {
        check_from(&Assets::embedded([("dusk.hex", text.as_bytes())]), "dusk.hex", &SheetOptions::new())
    };
    assert_notes(&check("ff00ff\n102030\n").unwrap(), &[]);
    let error = check("ff00ff\nmauve\n").unwrap_err().to_string();
    assert!(error.contains("dusk.hex") && error.contains("line 2"), "{error}");

    // The content decides what a file is, whatever its name.
    let files = Assets::embedded([
        ("dusk.txt", b"GIMP Palette\n255 0 255 pink\n".to_vec()),
        ("tiles.hex", Image::new((130, 32), Color::WHITE).encode_png().unwrap()),
    ]);
    assert_notes(&check_from(&files, "dusk.txt", &SheetOptions::new()).unwrap(), &[]);
    assert_warns(&check_from(&files, "tiles.hex", &cells(32)).unwrap(), Fault::UnevenGrid, &[]);
}
