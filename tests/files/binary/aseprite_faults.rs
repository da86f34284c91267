//! Aseprite files that are damaged, or ask for too much.

use super::ase_file::*;
use super::{BLUE, GREEN, RED, assert_says, load, survives_damage};
use celblit::{Error, ErrorKind};

fn refusal(file: &File) -> Error {
    load(&file.bytes()).unwrap_err()
}

#[test]
fn each_fault_is_named_with_its_place() {
    let external = chunk(0x2023, &[longs(&[0, 1, 1]), words(&[1, 1, 1]), vec![0; 14], text("set"), longs(&[1, 0])]);
    let cases: [(&[Chunk], &[&str]); 11] = [
        (&[tags(&[("run", 0, 5, 0, 0)])], &["art", "tag \"run\"", "frame 0 to 5", "0 to 0"]),
        (&[tags(&[("run", 0, 0, 9, 0)])], &["tag \"run\"", "direction 9"]),
        (&[Layer { mode: 19, ..IMAGE }.named("glow")], &["layer \"glow\"", "blend mode 19"]),
        (&[IMAGE.named("a"), INNER.named("b")], &["layer \"b\"", "group that does not exist"]),
        (&[cel(3).dot(RED)], &["frame 0", "layer 3"]),
        (&[IMAGE.named("a"), cel(0).link(0)], &["layer \"a\"", "linked to frame 0"]),
        (&[IMAGE.named("a"), cel(0).image((2, 2), &RED)], &["frame 0", "layer \"a\"", "ends too soon"]),
        (&[IMAGE.named("a"), cel(0).image((1, 1), &[7; 4000])], &["layer \"a\"", "more pixels"]),
        (&[GROUP.named("a"), cel(0).dot(RED)], &["layer \"a\"", "type"]),
        (&[TILEMAP.named("map"), cel(0).tiles((1, 1), &[1])], &["layer \"map\"", "tileset 0"]),
        (&[external, TILEMAP.named("map"), cel(0).tiles((1, 1), &[0])], &["layer \"map\"", "another file"]),
    ];
    for (chunks, words) in cases {
        assert_says(&refusal(&File::new((2, 2), chunks)), words);
    }
}

#[test]
fn a_changed_bit_in_the_pixels_is_noticed() {
    let mut bytes = File::new((1, 1), [IMAGE.named("a"), cel(0).dot(RED)]).bytes();
    *bytes.last_mut().unwrap() ^= 1;
    assert_says(&load(&bytes).unwrap_err(), &["layer \"a\"", "cannot be unpacked"]);
}

#[test]
fn small_files_that_ask_for_much_are_refused_before_the_work() {
    let frames = |file: File, count, chunks: &[Chunk]| (0..count).fold(file, |file, _| file.frame(1, chunks));
    let big_cel = || File::new((1, 1), [IMAGE.named("a"), cel(0).image((8000, 8000), &[])]);
    let deep: Vec<Chunk> = (0..200).map(|level| Layer { level, ..GROUP }.named("g")).collect();
    for file in [
        File::new((65_535, 1), []),
        frames(File::new((8192, 8192), []), 2, &[]),
        File::new((1, 1), [IMAGE.named("a"), cel(0).image((16_000, 16_000), &[])]),
        frames(big_cel(), 100, &[cel(0).link(0)]),
        File::new((1, 1), [tileset((256, 256), u32::MAX, &[])]),
        File::new((1, 1), [tileset((1, 1), 0, &[]), TILEMAP.named("a"), cel(0).tiles((65_535, 65_535), &[])]),
        File::new((1, 1), deep),
        frames(File::new((1, 1), [tags(&[("t", 0, 9999, 0, 0); 1000])]), 10_000, &[]),
        frames(File::new((1, 1), vec![slice("s", 0, &[&[0, 0, 0, 1, 1]]); 1000]), 10_000, &[]),
    ] {
        let error = refusal(&file);
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}

#[test]
fn damage_never_panics() {
    for (depth, flags) in [(32, 3), (8, 1)] {
        let pixels = |count: usize| [RED, GREEN, BLUE].concat().repeat(count)[..count * depth / 8].to_vec();
        let chunks = [
            chunk(0x0004, &[words(&[1]), vec![0, 1, 9, 9, 9]]),
            palette(0, &[RED, GREEN]),
            tileset((2, 3), 2, &pixels(12)),
            GROUP.named("g"),
            Layer { mode: 12, ..INNER }.named("a"),
            TILEMAP.named("map"),
            tags(&[("t", 0, 1, 2, 2)]),
            slice("s", 3, &[&[1; 11]]),
            cel(1).raw((2, 2), &pixels(4)),
            user_data("event:e"),
            cel(2).tiles((2, 1), &[1, 1 | FLIP_DIAGONAL]),
        ];
        let file = File::new((4, 4), chunks).frame(9, [cel(1).image((1, 2), &pixels(2)), cel(2).link(0)]);
        survives_damage(&File { depth: depth as u16, flags, ..file }.bytes());
    }
}
