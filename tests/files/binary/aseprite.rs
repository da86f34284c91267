//! What Aseprite files flatten to.

use super::ase_file::*;
use super::{BLUE, CLEAR, GREEN, RED, WHITE, assert_says, letters, load, source};
use crate::described;
use celblit::{Color, Direction, Error, Point, Rect, Repeat, Sheet, SheetOptions, Span};

fn open(file: &File) -> Sheet {
    load(&file.bytes()).unwrap()
}

fn corner(file: &File) -> Color {
    open(file).cell(0).pixel((0, 0)).unwrap()
}

#[test]
fn cels_raw_compressed_and_linked_are_placed_and_clipped() {
    let square = [RED, GREEN, BLUE, WHITE].concat();
    let file = File::new((3, 2), [IMAGE.named("a"), cel(0).at(1, 0).image((2, 2), &square)])
        .frame(250, [cel(0).at(-1, -1).raw((2, 2), &square)])
        .frame(0, [cel(0).at(2, 1).link(0)])
        .frame(1, [cel(0).at(-300, 1).link(2), chunk(0x7777, &[vec![1, 2, 3]])]);
    let sheet = open(&file);
    assert_eq!([0, 1, 2, 3].map(|frame| letters(&sheet, frame)), [".rg/.bw", "w../...", ".../..r", ".../..."]);
    let durations: Vec<_> = sheet.frames().iter().map(|frame| frame.duration().unwrap()).collect();
    assert_eq!(durations, [100, 250, 70, 1].map(Span::millis));
    assert_eq!((&*described::tags(&sheet)[0].name, &*described::tags(&sheet)[0].frames), ("art", &[0, 1, 2, 3][..]));
}

#[test]
fn layer_and_cel_opacity_multiply() {
    let faded = [Layer { opacity: 128, ..IMAGE }.named("a"), Cel { opacity: 128, ..cel(0) }.dot(RED)];
    assert_eq!(corner(&File::new((1, 1), faded.clone())), Color::rgba(255, 0, 0, 64));
    // Without the header's flag, a layer's opacity byte means nothing.
    assert_eq!(corner(&File { flags: 0, ..File::new((1, 1), faded) }), Color::rgba(255, 0, 0, 128));
}

fn blended(mode: u16, backdrop: [u8; 4], source: [u8; 4]) -> Color {
    let layers = [IMAGE.named("a"), Layer { mode, ..IMAGE }.named("b")];
    corner(&File::new((1, 1), [layers, [cel(0).dot(backdrop), cel(1).dot(source)]].concat()))
}

#[test]
fn each_blend_mode_follows_its_formula() {
    // The W3C's formulas, worked out in floating point.
    #[rustfmt::skip]
    let expected: [[f32; 3]; 19] = [
        [90.0, 140.0, 220.0], // normal
        [70.6, 54.9, 25.9], // multiply
        [219.4, 185.1, 224.1], // screen
        [183.8, 109.8, 51.8], // overlay
        [90.0, 100.0, 30.0], // darken
        [200.0, 140.0, 220.0], // lighten
        [255.0, 221.7, 218.6], // colour dodge
        [99.2, 0.0, 0.0], // colour burn
        [141.2, 115.2, 193.2], // hard light
        [187.3, 105.9, 69.4], // soft light
        [110.0, 40.0, 190.0], // difference
        [148.8, 130.2, 198.2], // exclusion
        [65.0, 130.4, 235.0], // hue
        [181.7, 105.2, 51.7], // saturation
        [78.5, 128.5, 208.5], // colour
        [211.5, 111.5, 41.5], // luminosity
        [255.0, 240.0, 250.0], // addition
        [110.0, 0.0, 0.0], // subtract
        [255.0, 182.1, 34.8], // divide
    ];
    for (mode, expected) in (0..).zip(expected) {
        let color = blended(mode, [200, 100, 30, 255], [90, 140, 220, 255]);
        let near =
            [color.r, color.g, color.b].iter().zip(expected).all(|(&got, want)| (f32::from(got) - want).abs() < 1.01);
        assert!(near && color.a == 255, "mode {mode} gave {color:?}, not {expected:?}");
        assert_eq!(blended(mode, CLEAR, [9, 8, 7, 6]), Color::rgba(9, 8, 7, 6), "mode {mode} over nothing");
    }
}

#[test]
fn translucent_pixels_are_rounded_as_aseprite_does() {
    // 70 + trunc(185·128/255) is 162, where celblit's own blend gives 163.
    assert_eq!(blended(0, [70, 70, 90, 255], [255, 255, 255, 128]), Color::rgb(162, 162, 172));
    // Red times green is black. A half-clear backdrop goes half the way there from green, twice.
    assert_eq!(blended(1, [255, 0, 0, 128], GREEN), Color::rgb(0, 63, 0));
}

#[test]
fn grey_sprites_have_no_hue_to_blend() {
    let layers = [IMAGE.named("a"), Layer { mode: 14, ..IMAGE }.named("b")];
    let cels = [cel(0).image((2, 1), &[10, 255, 20, 30]), cel(1).image((1, 1), &[200, 255])];
    let sheet = open(&File { depth: 16, ..File::new((2, 1), [layers, cels].concat()) });
    assert_eq!(sheet.cell(0).to_image().pixels(), [Color::rgb(200, 200, 200), Color::rgba(20, 20, 20, 30)]);
}

#[test]
fn indexed_sprites_follow_the_palette_of_each_frame() {
    let indexed = |layer: Layer| {
        let first = [palette(0, &[RED, GREEN, BLUE]), layer.named("a"), cel(0).image((4, 1), &[0, 1, 2, 9])];
        let file = File::new((4, 1), first).frame(100, [palette(2, &[WHITE]), cel(0).link(0)]);
        let sheet = open(&File { depth: 8, transparent: 1, ..file });
        [letters(&sheet, 0), letters(&sheet, 1)]
    };
    assert_eq!(indexed(IMAGE), ["r.b.", "r.w."]);
    assert_eq!(indexed(Layer { flags: VISIBLE | BACKGROUND, ..IMAGE }), ["rgbg", "rgwg"]);
}

#[test]
fn old_palettes_count_only_without_a_new_one() {
    let old = |kind, full| chunk(kind, &[words(&[2]), vec![1, 1, full, 0, 0], vec![1, 1, 0, 0, full]]);
    let shown = |palettes: &[Chunk]| {
        let chunks = [palettes, &[IMAGE.named("a"), cel(0).image((2, 1), &[1, 3])]].concat();
        letters(&open(&File { depth: 8, ..File::new((2, 1), chunks) }), 0)
    };
    assert_eq!(shown(&[old(0x0004, 255)]), "rb");
    assert_eq!(shown(&[old(0x0011, 63)]), "rb");
    assert_eq!(shown(&[palette(0, &[WHITE; 4]), old(0x0004, 255)]), "ww");
}

/// Each layer has a dot in a column of its own.
fn figure(chosen: &[&str]) -> Result<String, Error> {
    let layers = [
        IMAGE.named("shadow"),
        GROUP.named("body"),
        INNER.named("arm"),
        Layer { flags: 0, ..INNER }.named("sketch"),
        Layer { flags: 0, ..GROUP }.named("armour"),
        INNER.named("arm"),
        Layer { flags: VISIBLE | REFERENCE, ..IMAGE }.named("photo"),
    ];
    let cels = [0, 2, 3, 5, 6].into_iter().zip(0..).map(|(layer, x)| cel(layer).at(x, 0).dot(RED));
    let file = File::new((5, 1), layers.into_iter().chain(cels).collect::<Vec<_>>());
    let options = chosen.iter().copied().fold(SheetOptions::new(), SheetOptions::with_layer);
    options.load_from(&source(&file.bytes()), "art").map(|sheet| letters(&sheet, 0))
}

#[test]
fn visible_or_chosen_layers_are_drawn() {
    assert_eq!(figure(&[]).unwrap(), "rr...");
    assert_eq!(figure(&["body"]).unwrap(), ".r...");
    assert_eq!(figure(&["sketch", "shadow"]).unwrap(), "r.r..");
    assert_eq!(figure(&["arm"]).unwrap(), ".r.r.");
    assert_eq!(figure(&["armour/arm"]).unwrap(), "...r.");
    assert_says(&figure(&["leg"]).unwrap_err(), &["art", "\"leg\"", "\"shadow\", \"body\""]);
}

#[test]
fn a_group_fades_as_a_whole_only_if_the_header_says_so() {
    let group = Layer { opacity: 100, ..GROUP }.named("g");
    let file = File::new((1, 1), [group, INNER.named("a"), INNER.named("b"), cel(1).dot(RED), cel(2).dot(BLUE)]);
    assert_eq!(corner(&file), Color::rgb(0, 0, 255));
    assert_eq!(corner(&File { flags: 1 | 2, ..file }), Color::rgba(0, 0, 255, 100));
}

#[test]
fn a_z_index_moves_a_cel_past_so_many_layers() {
    let top = |z: [i16; 3]| {
        let layers = ["a", "b", "c"].map(|name| IMAGE.named(name));
        let cels = [0, 1, 2].map(|i| Cel { z: z[i], ..cel(i as u16) }.dot([RED, GREEN, BLUE][i]));
        letters(&open(&File::new((1, 1), [layers, cels].concat())), 0)
    };
    assert_eq!(
        [[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0], [0, 0, -1], [1, 0, -1]].map(top),
        ["b", "b", "r", "g", "g", "r"]
    );
}

#[test]
fn tiles_flip_and_empty_ones_leave_gaps() {
    let tiles = tileset((2, 2), 2, &[[WHITE; 4], [RED, GREEN, BLUE, WHITE]].concat().concat());
    let map = [1, 1 | FLIP_X, 1 | FLIP_Y, 0, 1 | FLIP_DIAGONAL, 1 | FLIP_DIAGONAL | FLIP_X, 7, 1 | FLIP_X | FLIP_Y];
    let sheet = open(&File::new((8, 4), [tiles, TILEMAP.named("map"), cel(0).at(1, 0).tiles((4, 2), &map)]));
    assert_eq!(letters(&sheet, 0), ".rggrbw./.bwwbrg./.rbbr..w/.gwwg..g");
}

#[test]
fn tags_become_clips_and_user_data_events() {
    let list = tags(&[("all", 0, 2, 0, 0), ("back", 1, 2, 1, 1), ("sway", 0, 1, 2, 3), ("swing", 2, 2, 3, 0)]);
    let first = [IMAGE.named("a"), user_data("event:layer"), Layer { flags: 0, ..IMAGE }.named("marks")];
    let marks = [cel(0).dot(RED), user_data("just a note"), list, user_data("event:tag")];
    let second =
        [cel(0).dot(RED), chunk(0x2006, &[]), user_data("event:step"), cel(1).dot(RED), user_data("event: dust ")];
    let sheet = open(&File::new((1, 1), [&first[..], &marks].concat()).frame(100, second).frame(100, [cel(0).link(1)]));
    let tags = described::tags(&sheet);
    let tags: Vec<_> = tags.iter().map(|tag| (&*tag.name, &*tag.frames, tag.direction, tag.repeat)).collect();
    let expected = [
        ("all", &[0, 1, 2][..], Direction::Forward, Repeat::Forever),
        ("back", &[1, 2], Direction::Reverse, Repeat::Times(1)),
        ("sway", &[0, 1], Direction::PingPong, Repeat::Times(3)),
        ("swing", &[2], Direction::PingPongReverse, Repeat::Forever),
    ];
    assert_eq!(tags, expected);
    let events: Vec<Vec<&str>> = sheet.frames().iter().map(|frame| frame.events().collect()).collect();
    assert_eq!(events, [vec![], vec!["step", "dust"], vec!["step"]]);
}

#[test]
fn slices_reach_the_cells_of_their_frames() {
    let panel = slice("panel", 3, &[&[0, 0, 0, 6, 6, 2, 2, 2, 1, 3, -1]]);
    let sword = slice("sword", 0, &[&[1, -2, 1, 4, 2], &[2, 0, 0, 0, 0]]);
    let sheet = open(&File::new((8, 8), [panel, sword]).frame(100, []).frame(100, []));
    let panel = &sheet.cell(2).slices()[0];
    assert_eq!((panel.center(), panel.pivot()), (Some(Rect::new(2, 2, 2, 1)), Some(Point::new(3, -1))));
    let boxes = [0, 1, 2].map(|frame| sheet.cell(frame).sprite().flip_x(true).slice_bounds((10, 20), "sword"));
    assert_eq!(boxes, [None, Some(Rect::new(16, 21, 4, 2)), None]);
}
