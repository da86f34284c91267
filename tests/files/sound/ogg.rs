//! Ogg Vorbis files from libvorbis, some with their pages rewritten here.

use super::{assert_decodes_as_others_do, assert_refused, assert_streams_the_source};
use super::{data, heard_after, samples, survives_damage};
use celblit::{ErrorKind, Sound};

/// The whole pages that a file starts with.
fn pages(mut file: &mut [u8]) -> Vec<&mut [u8]> {
    let length = |file: &[u8]| {
        let lengths = file.get(27..27 + usize::from(*file.get(26)?))?;
        Some(27 + lengths.len() + lengths.iter().map(|&length| usize::from(length)).sum::<usize>())
    };
    let mut pages = Vec::new();
    while let Some(page) = length(file).and_then(|length| file.split_off_mut(..length)) {
        pages.push(page);
    }
    pages
}

fn mend_checksums(file: &mut [u8]) {
    for page in pages(file) {
        page[22..26].fill(0);
        // Ogg's CRC is the usual one with the order of the bits reversed, and with no inversions.
        let mut crc = crc32fast::Hasher::new_with_initial(!0);
        crc.update(&page.iter().map(|byte| byte.reverse_bits()).collect::<Vec<u8>>());
        page[22..26].copy_from_slice(&(!crc.finalize()).reverse_bits().to_le_bytes());
    }
}

fn rewritten(name: &str, change: impl FnOnce(&mut [&mut [u8]])) -> Vec<u8> {
    let mut file = data(name);
    change(&mut pages(&mut file));
    mend_checksums(&mut file);
    file
}

fn find(bytes: &[u8], part: &[u8]) -> usize {
    bytes.windows(part.len()).position(|window| window == part).unwrap()
}

#[test]
fn it_decodes_as_libvorbis_does_with_no_padding() {
    assert_decodes_as_others_do("stereo.ogg", 44_100, 2, 6615);
    assert_decodes_as_others_do("mono.ogg", 22_050, 1, 3307);
}

#[test]
fn a_long_file_is_decoded_as_it_plays() {
    assert_streams_the_source(&data("long.ogg"), 10.0);
}

#[test]
fn comments_mark_the_loop() {
    let with_end = rewritten("long.ogg", |pages| {
        let at = find(pages[1], b"LOOPLENGTH=144000");
        pages[1][at..at + 17].copy_from_slice(b"loop_end=  240000");
    });
    for file in [data("long.ogg"), with_end] {
        let sound = Sound::decode(&file).unwrap();
        let whole = sound.to_samples();
        let seam = [&whole[2 * (240_000 - 800)..2 * 240_000], &whole[2 * 96_000..][..3200]].concat();
        assert!(heard_after(&sound.looping(), 299) == seam);
    }
}

#[test]
fn a_count_that_starts_late_loses_nothing_and_one_that_starts_early_cuts_the_start() {
    let whole = samples(&data("long.ogg"));
    for (shift, cut) in [(1_000_000, 0), (-100, 100)] {
        let shifted = rewritten("long.ogg", |pages| {
            for page in &mut pages[2..] {
                let granule = i64::from_le_bytes(page[6..14].try_into().unwrap());
                page[6..14].copy_from_slice(&(granule + shift).to_le_bytes());
            }
        });
        assert!(samples(&shifted) == whole[2 * cut..], "{shift}");
    }
}

#[test]
fn another_stream_and_a_tag_at_the_end_change_nothing() {
    let clean = data("stereo.ogg");
    let other_stream = rewritten("mono.ogg", |pages| {
        pages[0][28..35].copy_from_slice(b"\x80theora");
        pages.iter_mut().for_each(|page| page[14] = 2);
    });
    for parts in [[&other_stream[..], &clean], [&clean, &other_stream], [&clean, b"TAG and a title"]] {
        assert!(samples(&parts.concat()) == samples(&clean));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let mut clean = data("long.ogg");
    for length in [4, 40, 58, 1000, clean.len() / 2, clean.len() - 1] {
        assert_refused(&clean[..length], ErrorKind::Invalid, "truncated");
    }
    assert_refused(&[&clean[..9000], &[!clean[9000]], &clean[9001..]].concat(), ErrorKind::Invalid, "checksum");
    assert_refused(&[&clean[..], &data("mono.ogg")].concat(), ErrorKind::Unsupported, "several Vorbis streams");
    let opus = rewritten("mono.ogg", |pages| pages[0][28..36].copy_from_slice(b"OpusHead"));
    assert_refused(&opus, ErrorKind::Unsupported, "Opus, not Vorbis; export it as Ogg Vorbis");
    assert_refused(&rewritten("mono.ogg", |pages| pages[0][39] = 6), ErrorKind::Unsupported, "6 channels");
    let mut without_a_page = pages(&mut clean);
    without_a_page.remove(3);
    assert_refused(&without_a_page.concat(), ErrorKind::Invalid, "a page is missing");
}

#[test]
fn codebooks_that_would_fill_the_memory_are_refused_before_they_are_made() {
    let file = rewritten("mono.ogg", |pages| {
        // The first codebook gets 32 dimensions and 2²³ entries.
        let at = find(pages[1], b"BCV") + 3;
        pages[1][at..at + 5].copy_from_slice(&[32, 0, 0, 0, 0x80]);
    });
    let memory = allocation_counter::measure(|| assert_refused(&file, ErrorKind::Limit, "codebooks"));
    assert!(memory.bytes_max < 100_000);
}

#[test]
fn a_floor_with_two_points_at_0_is_refused() {
    // libvorbis's floor for short blocks has the points 14, 4 and 58 first, in seven bits each.
    let file = rewritten("stereo.ogg", |pages| {
        let bit = |page: &[u8], at: usize| u32::from(page[at / 8] >> (at % 8) & 1);
        let is_list = |&at: &usize| (0..21).map(|n| bit(pages[1], at + n) << n).sum::<u32>() == 14 | 4 << 7 | 58 << 14;
        let start = (0..8 * pages[1].len() - 21).rfind(is_list).unwrap();
        (start..start + 7).for_each(|at| pages[1][at / 8] &= !(1 << (at % 8)));
    });
    assert_refused(&file, ErrorKind::Invalid, "setup header is damaged");
}

#[test]
fn damage_never_panics() {
    for name in ["stereo.ogg", "mono.ogg"] {
        survives_damage(&data(name), 200, mend_checksums);
    }
}
