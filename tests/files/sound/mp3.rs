//! MP3 files from LAME.

use super::{assert_decodes_as_others_do, assert_refused, assert_streams_the_source, data, samples, survives_damage};
use celblit::{ErrorKind, Sound};

/// The length of the frame in which LAME tells the length of a file at 44.1 kHz.
const INFO_FRAME: usize = 417;

/// An ID3v2 tag with a cover, whose bytes are those of another MP3, so that only skipping the tag will do.
fn id3_tag() -> Vec<u8> {
    let seven_bits_a_byte = |length: usize| [21, 14, 7, 0].map(|shift| (length >> shift & 0x7f) as u8);
    let picture = [b"\0image/png\0\x03\0", &data("mono.mp3")[..]].concat();
    let frame = [b"APIC", &seven_bits_a_byte(picture.len())[..], b"\0\0", &picture].concat();
    [b"ID3\x04\0\0", &seven_bits_a_byte(frame.len())[..], &frame].concat()
}

#[test]
fn it_decodes_as_ffmpeg_does_with_no_padding() {
    assert_decodes_as_others_do("stereo.mp3", 44_100, 2, 6615);
    assert_decodes_as_others_do("mono.mp3", 22_050, 1, 3307);
}

#[test]
fn a_long_file_is_decoded_as_it_plays() {
    assert_streams_the_source(&data("long.mp3"), 10.0);
}

#[test]
fn tags_covers_and_stray_bytes_change_nothing() {
    let (clean, tag) = (data("stereo.mp3"), id3_tag());
    let old_tag = [&b"TAG"[..], &[b' '; 125]].concat();
    let format = b"fmt \x10\0\0\0\x55\0\x02\0\x44\xac\0\0\0\0\0\0\x01\0\0\0";
    for (what, parts) in [
        ("both tags", &[&tag[..], &clean, &old_tag][..]),
        ("two tags and padding", &[&tag, &tag, &[0; 300], &clean]),
        ("a tag at the end", &[&clean, &tag]),
        ("zeros around it", &[&[0; 99], &clean, &[0; 999]]),
        ("lyrics", &[&clean, b"LYRICSBEGIN la la \xff\xfb LYRICSEND", &old_tag]),
        ("a WAV file around it", &[b"RIFF\0\0\0\0WAVE", format, b"data", &(clean.len() as u32).to_le_bytes(), &clean]),
    ] {
        assert!(samples(&parts.concat()) == samples(&clean), "{what}");
    }
}

#[test]
fn a_file_that_does_not_say_how_long_it_is_keeps_its_padding() {
    let clean = data("stereo.mp3");
    let (trimmed, whole) = (samples(&clean), samples(&clean[INFO_FRAME..]));
    // LAME starts with 576 samples, and any decoder adds 529.
    assert_eq!(whole.len(), 2 * 7 * 1152);
    assert!(whole[2 * (576 + 529)..][..trimmed.len()] == trimmed);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let clean = data("stereo.mp3");
    assert_refused(&clean[..clean.len() - 9], ErrorKind::Invalid, "truncated");
    assert_refused(&id3_tag(), ErrorKind::Invalid, "no MP3 frame");
    assert_refused(&[clean, data("mono.mp3")].concat(), ErrorKind::Unsupported, "its rate changes");
}

#[test]
fn a_damaged_frame_spoils_only_its_neighbours() {
    let mut file = data("long.mp3");
    let clean = samples(&file);
    let middle = file.len() / 2;
    let frame = middle + file[middle..].windows(2).position(|pair| pair == b"\xff\xfb").unwrap();
    file[frame + 4..frame + 36].fill(0xff);
    let damaged = Sound::decode(&file).unwrap().to_samples();
    let differences = clean.iter().zip(&damaged).filter(|(clean, damaged)| clean != damaged).count();
    assert!(damaged.len() == clean.len() && (1..2 * 1152 * 10).contains(&differences), "{differences}");
}

#[test]
fn damage_never_panics() {
    for name in ["stereo.mp3", "mono.mp3"] {
        survives_damage(&data(name), 80, |_| {});
    }
}
