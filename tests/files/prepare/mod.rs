//! Checking and packing sheets.

mod check;
#[cfg(feature = "cli")]
mod command;
mod pack;
mod samples;

use celblit::tools::{JsonFormat, Packer};
use celblit::{Color, Framebuffer, Image, Sheet};

/// A round figure with an outline and a face, 11 pixels wide. `pose` moves its mouth.
fn figure(pose: i32) -> Image {
    picture((11, 11), |x, y| match (x - 5) * (x - 5) + (y - 5) * (y - 5) {
        _ if (y == 3 && (x == 3 || x == 7)) || (y == 7 && x == 3 + pose % 5) => Color::WHITE,
        0..=19 => Color::hex(0xd08030),
        20..=29 => Color::hex(0x201010),
        _ => Color::TRANSPARENT,
    })
}

fn picture((width, height): (i32, i32), color: impl Fn(i32, i32) -> Color) -> Image {
    Image::from_pixels((width, height), (0..width * height).map(|i| color(i % width, i / width)).collect()).unwrap()
}

/// A figure at each of `corners`.
fn figures(size: (i32, i32), corners: &[(i32, i32)]) -> Image {
    let mut canvas = Framebuffer::transparent(size);
    for (pose, &corner) in (0..).zip(corners) {
        canvas.draw(&celblit::Cell::new(&figure(pose)), corner);
    }
    celblit::Cell::new(&canvas).to_image()
}

/// Four cells of 16×16, with nothing wrong.
fn tidy_strip() -> Image {
    figures((64, 16), &[(2, 4), (18, 3), (34, 4), (50, 3)])
}

/// Packs `sheet` in both forms, and holds what loads again against it.
#[track_caller]
fn assert_survives(sheet: &Sheet, packer: Packer, label: &str) {
    for format in [JsonFormat::Celblit, JsonFormat::TexturePacker] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("atlas.json");
        packer.with_format(format).pack(sheet).unwrap().save(&path).unwrap();
        let again = Sheet::load(&path).unwrap();
        let label = format!("{label}, {format:?}, {packer:?}");
        assert_eq!((again.len(), again.columns()), (sheet.len(), sheet.columns()), "{label}");
        let (old, new) = (crate::described::described(sheet), crate::described::described(&again));
        assert_eq!((&new["clips"], &new["slices"]), (&old["clips"], &old["slices"]), "{label}");
        for (old, new) in sheet.frames().iter().zip(again.frames()) {
            // Cells are equal if their pixels, trim, pivots and slices are.
            assert_eq!((new.cell(), new.duration()), (old.cell(), old.duration()), "{label}");
            assert!(new.events().eq(old.events()), "{label}");
            assert!(format == JsonFormat::TexturePacker || new.name() == old.name(), "{label}");
        }
    }
}
