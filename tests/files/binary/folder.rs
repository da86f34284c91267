//! Folders of numbered images.

use super::assert_says;
use crate::described::tags;
use celblit::{Assets, Color, Image, Pivot, Sheet, SheetOptions, Vec2};

/// Each image is one pixel wider than the one before.
fn files(names: &[&'static str]) -> Vec<(&'static str, Vec<u8>)> {
    names
        .iter()
        .zip(1..)
        .map(|(&name, width)| (name, Image::new((width, 2), Color::WHITE).encode_png().unwrap()))
        .collect()
}

fn clips(sheet: &Sheet) -> Vec<(&str, Vec<u32>)> {
    let widths = |frames: &[usize]| frames.iter().map(|&frame| sheet.cell(frame).size().width).collect();
    sheet.clip_names().zip(tags(sheet)).map(|(name, tag)| (name, widths(&tag.frames))).collect()
}

#[test]
fn frames_come_in_natural_order_and_clips_from_their_names() {
    let mut files =
        files(&["hero/walk_10.png", "hero/walk_2.PNG", "hero/walk_1.png", "hero/Zap.png", "hero/idle/07.png"]);
    files.extend(
        ["hero/._walk_1.png", "hero/Thumbs.db", "hero/notes.txt", "hero/.git/1.png"].map(|name| (name, vec![1])),
    );
    let sheet = Sheet::load_from(&Assets::embedded(files), "hero").unwrap();
    let names: Vec<_> = sheet.frames().iter().filter_map(|frame| frame.name()).collect();
    assert_eq!(names, ["idle/07.png", "walk_1.png", "walk_2.PNG", "walk_10.png", "Zap.png"]);
    assert_eq!(clips(&sheet), [("idle", vec![5]), ("walk", vec![3, 2, 1])]);
}

#[test]
fn bare_numbers_make_a_clip_named_as_the_folder_is_on_disk_too() {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir(root.path().join("spin")).unwrap();
    for (name, bytes) in files(&["spin/10.png", "spin/9.png"]) {
        std::fs::write(root.path().join(name), bytes).unwrap();
    }
    let assets = Assets::folder(root.path().join("spin"));
    let sheet = SheetOptions::new().with_pivot(Pivot::Feet).load_from(&assets, ".").unwrap();
    assert_eq!(clips(&sheet), [("spin", vec![2, 1])]);
    assert_eq!(sheet.cell(0).pivot(), Some(Vec2::new(1.0, 2.0)));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(".", root.path().join("spin/again")).unwrap();
        assert_says(&Sheet::load_from(&assets, ".").unwrap_err(), &["again", "link"]);
    }
}

#[test]
fn a_bad_image_is_named_and_never_left_out() {
    let refusal = |name, bytes: &[u8]| {
        let files = files(&["hero/1.png"]).into_iter().chain([(name, bytes.to_vec())]);
        Sheet::load_from(&Assets::embedded(files), "hero").unwrap_err()
    };
    assert_says(&refusal("hero/2.jpg", b"\xff\xd8\xff\xe0"), &["hero", "2.jpg", "JPEG"]);
    assert_says(&refusal("hero/2.png", b""), &["2.png", "empty"]);
    let no_images = Assets::embedded([("hero/notes.txt", &b""[..])]);
    assert_says(&Sheet::load_from(&no_images, "hero").unwrap_err(), &["hero", "no PNG"]);
}
