//! The cases whose pictures were made by other software, or worked out from its source.

use super::case;
use celblit::tools::{Export, Inspection};
use celblit::{Cell, Image, Rect, SheetOptions};
use serde_json::{Value, from_value};

#[test]
fn each_case_gives_its_pictures_clips_and_pivots() {
    let data = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/faults/data");
    let mut count = 0;
    for kind in ["fonts", "maps", "sheets"] {
        for entry in data.join(kind).read_dir().unwrap() {
            check(&format!("{kind}/{}", entry.unwrap().file_name().display()));
            count += 1;
        }
    }
    assert_eq!(count, 18);
}

fn check(name: &str) {
    let (assets, options, out) = (case(name), SheetOptions::new(), tempfile::tempdir().unwrap());
    let expected: Value = serde_json::from_slice(&assets.read("expected.json").unwrap()).unwrap();
    let (input, pictures) = (expected["input"].as_str().unwrap(), expected["pictures"].as_array().unwrap());
    let region = from_value::<(i32, i32, u32, u32)>(expected["region"].clone()).ok().map(Rect::from);
    let export = region.into_iter().fold(Export::new(), Export::with_region);
    assert_eq!(export.write_from(&assets, input, &options, out.path()), Ok(pictures.len()), "{name}");
    for (index, picture) in pictures.iter().enumerate() {
        // As cells, invisible pixels are equal whatever their colour.
        let written = Cell::new(&Image::load(out.path().join(format!("{index}.png"))).unwrap());
        assert_eq!(written, Cell::load_from(&assets, picture.as_str().unwrap()).unwrap(), "{name}, picture {index}");
    }
    let told: Value =
        serde_json::from_str(&Inspection::load_from(&assets, input, &options).unwrap().to_json()).unwrap();
    for (clip, frames) in expected["clips"].as_object().into_iter().flatten() {
        let found = told["clips"].as_array().unwrap().iter().find(|it| it["name"] == **clip);
        assert_eq!(found.map(|it| &it["frames"]), Some(frames), "{name}, clip {clip}");
    }
    for (index, share) in expected["pivots"].as_object().into_iter().flatten() {
        let frame = &told["frames"][index.parse::<usize>().unwrap()];
        let pixels = [(0, "width"), (1, "height")]
            .map(|(axis, side)| share[axis].as_f64().unwrap() * frame[side].as_f64().unwrap());
        assert_eq!(from_value(frame["pivot"].clone()).ok(), Some(pixels), "{name}, frame {index}");
    }
}
