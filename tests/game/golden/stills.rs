use super::support::*;
use celblit::golden::{Difference, Tolerance};
use celblit::prelude::*;
use std::fs;
use tempfile::tempdir;

fn count(old: Color, new: Color, tolerance: &Tolerance) -> u64 {
    Difference::between(&Image::new((1, 1), old), &Image::new((1, 1), new), tolerance).map_or(0, |it| it.count())
}

#[test]
fn one_step_in_any_channel_is_a_difference() {
    for other in [Color::rgba(0, 0, 0, 254), Color::rgb(1, 0, 0), Color::rgb(0, 1, 0), Color::rgb(0, 0, 1)] {
        assert_eq!(count(Color::BLACK, other, &Tolerance::EXACT), 1);
        assert_eq!(count(other, Color::BLACK, &Tolerance::EXACT.with_channel(1)), 0);
    }
    assert_eq!(count(Color::BLACK, Color::rgb(0, 2, 0), &Tolerance::EXACT.with_channel(1)), 1);
}

#[test]
fn invisible_pixels_are_equal_whatever_their_colour() {
    assert_eq!(count(RED.with_alpha(0), BLUE.with_alpha(0), &Tolerance::EXACT), 0);
    assert_eq!(count(RED.with_alpha(1), BLUE.with_alpha(1), &Tolerance::EXACT), 1);
}

#[test]
fn a_golden_may_be_rgb_rgba_or_indexed() {
    let folder = tempdir().unwrap();
    let encodings: [(_, &[u8]); 3] = [
        (png::ColorType::Rgb, &[255, 0, 0, 0, 0, 255]),
        (png::ColorType::Rgba, &[255, 0, 0, 255, 0, 0, 255, 255]),
        (png::ColorType::Indexed, &[1, 0]),
    ];
    for (kind, data) in encodings {
        let path = folder.path().join("a.png");
        let mut encoder = png::Encoder::new(fs::File::create(&path).unwrap(), 2, 1);
        encoder.set_color(kind);
        encoder.set_palette(&[0, 0, 255, 255, 0, 0][..]);
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        let bytes = fs::read(&path).unwrap();
        strict(&folder, "a").assert(&picture(&["rb"]));
        blessed(&folder, "a").assert(&picture(&["rb"]));
        assert_eq!(fs::read(&path).unwrap(), bytes, "blessing must leave an equal golden alone");
    }
}

#[test]
fn the_count_and_the_box_are_those_of_the_changed_pixels() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let (width, height) = (rng.range(1..200_u32), rng.range(1..6_u32));
        let old = Image::new((width, height), BLUE);
        let mut new = old.clone();
        let mut spots: Vec<_> = (0..rng.range(1..5)).map(|_| (rng.range(0..height), rng.range(0..width))).collect();
        spots.sort();
        spots.dedup();
        spots.iter().for_each(|(y, x)| new.pixels_mut()[(y * width + x) as usize] = RED);
        let (left, right) = spots.iter().fold((width, 0), |(left, right), &(_, x)| (left.min(x), right.max(x)));
        let (top, bottom) = (spots[0].0, spots[spots.len() - 1].0);
        let difference = Difference::between(&old, &new, &Tolerance::EXACT).unwrap();
        assert_eq!(difference.count(), spots.len() as u64);
        assert_eq!(difference.bounds(), Rect::from((left, top, right - left + 1, bottom - top + 1)));
        assert_says(&difference.to_string(), &format!("at ({}, {top}): it was #0000ff and is #ff0000", spots[0].1));
    }
}

#[test]
fn a_tolerance_allows_what_it_names_and_no_more() {
    let (old, new) = (picture(&["kkkk", "kkkk"]), picture(&["wkkk", "kkww"]));
    let left = |tolerance| Difference::between(&old, &new, &tolerance).map(|difference| difference.count());
    assert_eq!(left(Tolerance::EXACT.with_pixels(3)), None);
    assert_eq!(left(Tolerance::EXACT.with_pixels(2)), Some(3));
    assert_eq!(left(Tolerance::EXACT.with_ignored((1, 0, 2, 2))), Some(2));
    assert_eq!(left(Tolerance::EXACT.with_ignored((-5, -5, 6, 6)).with_ignored((2, 1, 99, 1))), None);
}

#[test]
fn another_size_differs_whatever_the_tolerance() {
    let anything = Tolerance::EXACT.with_channel(255).with_pixels(u64::MAX);
    let difference = Difference::between(&picture(&["kk"]), &picture(&["k", "k"]), &anything).unwrap();
    assert_eq!(difference.to_string(), "the size was 2x1 and is 1x2");
    assert_eq!(difference.to_image().size(), Size::new(2, 2));
}

#[test]
fn a_mismatch_is_told_and_drawn_and_cleared_by_a_pass() {
    let folder = tempdir().unwrap();
    let (old, new) = (picture(&["kkk", "kkk"]), picture(&["kkr", "kbk"]));
    blessed(&folder, "a").assert(&old);
    let message = failure(|| strict(&folder, "a").assert(&new));
    assert_says(
        &message,
        "2 pixels differ, within 2x2 at (1, 0); the first is at (2, 0): it was #000000 and is #ff0000",
    );
    assert_says(&message, &format!("celblit golden accept --dir {:?} a", folder.path()));
    assert_eq!(files_in(&folder), ["a.diff.png", "a.new.png", "a.png"]);
    let load = |name| Image::load(folder.path().join(name)).unwrap();
    assert_eq!((load("a.png"), load("a.new.png")), (old.clone(), new));
    let marked: Vec<_> = load("a.diff.png").pixels().iter().map(|&pixel| pixel == Color::hex(0xff00ff)).collect();
    assert_eq!(marked, [false, false, true, false, true, false]);
    strict(&folder, "a").assert(&old);
    assert_eq!(files_in(&folder), ["a.png"]);
}

#[test]
fn an_unreadable_golden_is_explained_and_can_be_blessed() {
    let folder = tempdir().unwrap();
    let whole = picture(&["r"]).encode_png().unwrap();
    let cases: [(&[u8], _); 3] = [
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (&whole[..45], "truncated"),
        (b"", "empty"),
    ];
    for (bytes, cure) in cases {
        fs::write(folder.path().join("a.png"), bytes).unwrap();
        assert_says(&failure(|| strict(&folder, "a").assert(&picture(&["r"]))), cure);
        blessed(&folder, "a").assert(&picture(&["r"]));
        strict(&folder, "a").assert(&picture(&["r"]));
    }
}

#[test]
fn a_name_cannot_leave_the_folder_or_pass_for_a_pending_file() {
    let folder = tempdir().unwrap();
    let goldens = folder.path().join("goldens");
    let absolute = folder.path().join("x");
    let names = ["", "..", "../x", "a/../../x", r"..\x", "C:x", "a//b", "a.new", "a.Diff.png", "nul", "a\n", "-a"];
    for name in names.into_iter().chain(absolute.to_str()) {
        assert_says(&failure(|| blessed(&goldens, name).assert(&picture(&["r"]))), "cannot be the name of a golden");
    }
    assert_eq!(files_in(&folder), [""; 0]);
    blessed(&goldens, "menus/écran_1.5x.png").assert(&picture(&["r"]));
    assert_eq!(files_in(goldens.join("menus")), ["écran_1.5x.png"]);
}

#[test]
fn parallel_tests_never_see_half_a_golden() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("shared.png");
    std::thread::scope(|scope| {
        for shade in 0..4 {
            let (folder, path) = (&folder, &path);
            scope.spawn(move || {
                for round in 0..20 {
                    blessed(folder, "shared").assert(&Image::new((40, 40), Color::rgb(shade, round, 0)));
                    assert_eq!(Image::load(path).unwrap().size(), Size::new(40, 40));
                }
            });
        }
    });
    assert_eq!(files_in(&folder), ["shared.png"]);
}

#[test]
fn rgba_bytes_make_a_picture_if_there_are_just_enough() {
    assert_eq!(Image::from_rgba((1, 2), vec![255, 0, 0, 255, 0, 0, 255, 255]), Ok(picture(&["r", "b"])));
    for (size, count) in [((2, 1), 6), ((2, 1), 9), ((u32::MAX, u32::MAX), 4)] {
        let error = Image::from_rgba(size, vec![0; count]).unwrap_err();
        assert_says(&error.to_string(), &format!("bytes, but {count} were given"));
    }
}
