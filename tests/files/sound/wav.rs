//! WAV files, mostly written here byte by byte.

use super::{assert_refused, assert_streams_the_source, data, heard_after, samples, source, survives_damage};
use celblit::{ErrorKind, Sound};

const SAMPLES: [i16; 6] = [0, 1, -1, 32_767, -32_768, 0x1234];

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// The body of a `fmt ` chunk, at 48 kHz.
fn format(tag: u16, channels: u16, bits: u16) -> Vec<u8> {
    let (block, rate) = (channels * bits.div_ceil(8), 48_000_u32);
    let rates = [rate, rate * u32::from(block)].map(u32::to_le_bytes);
    [[tag, channels].map(u16::to_le_bytes).concat(), rates.concat(), [block, bits].map(u16::to_le_bytes).concat()]
        .concat()
}

fn wav(format: &[u8], data: &[u8]) -> Vec<u8> {
    riff(&[&chunk(b"fmt ", format), &chunk(b"data", data)])
}

fn plain() -> Vec<u8> {
    wav(&format(1, 2, 16), &SAMPLES.map(i16::to_le_bytes).concat())
}

fn sampler(first: u32, last: u32) -> Vec<u8> {
    chunk(b"smpl", &[0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0].map(u32::to_le_bytes).concat())
}

#[test]
fn bytes_128_255_and_0_are_0_32512_and_minus_32768() {
    assert_eq!(samples(&wav(&format(1, 1, 8), &[128, 255, 0])), [0, 32_512, -32_768]);
}

#[test]
fn every_depth_gives_the_same_16_bits_plain_or_extensible() {
    let wide = SAMPLES.map(|sample| (i32::from(sample) << 16 | 0xabcd).to_le_bytes());
    for (tag, bits, data) in [
        (1, 16, SAMPLES.map(i16::to_le_bytes).concat()),
        (1, 24, wide.map(|[_, bytes @ ..]| bytes).concat()),
        (1, 32, wide.concat()),
        (3, 32, SAMPLES.map(|sample| (f32::from(sample) / 32_768.0).to_le_bytes()).concat()),
        (3, 64, SAMPLES.map(|sample| (f64::from(sample) / 32_768.0).to_le_bytes()).concat()),
    ] {
        for channels in [1, 2] {
            let guid = [&u16::to_le_bytes(tag), &b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71"[..]].concat();
            let extensible = [format(0xfffe, channels, bits), vec![22, 0, bits as u8, 0, 3, 0, 0, 0], guid].concat();
            for format in [format(tag, channels, bits), extensible] {
                let sound = Sound::decode(&wav(&format, &data)).unwrap();
                assert_eq!(
                    (sound.rate(), sound.channels(), sound.to_samples()),
                    (48_000, channels.into(), SAMPLES.into())
                );
            }
        }
    }
}

#[test]
fn floats_are_rounded_and_clamped() {
    let floats = [1.0, -1.5, f32::INFINITY, f32::NAN, 0.7 / 32_768.0, -2.5 / 32_768.0];
    assert_eq!(
        samples(&wav(&format(3, 1, 32), &floats.map(f32::to_le_bytes).concat())),
        [32_767, -32_768, 32_767, 0, 1, -2]
    );
}

#[test]
fn adpcm_and_the_telephone_laws_decode_as_in_sox_and_lose_their_padding() {
    let crcs = String::from_utf8(data("crcs.txt")).unwrap();
    assert_eq!(crcs.lines().count(), 8);
    for (crc, name) in crcs.lines().filter_map(|line| line.split_once(' ')) {
        let sound = Sound::decode(&data(name)).unwrap();
        let found = format!("{:08x}", crc32fast::hash(&sound.encode_wav().unwrap()[44..]));
        assert_eq!((&*found, sound.sample_count()), (crc, 1200), "{name}");
    }
}

#[test]
fn a_file_as_programs_really_write_it_gives_the_clean_files_samples() {
    let clean = plain();
    let (format, data) = (&clean[12..36], &clean[36..]);
    let (list, odd) = (chunk(b"LIST", b"INFOISFT\x04\0\0\0data"), chunk(b"note", b"odd"));
    let with_length = |offset: usize, length: usize| {
        [&clean[..offset], &(length as u32).to_le_bytes(), &clean[offset + 4..]].concat()
    };
    for (what, file) in [
        ("lists", riff(&[&list, format, &list, data, &list])),
        ("a sampler chunk", riff(&[format, data, &sampler(1, 2)])),
        ("an odd chunk", riff(&[&odd, format, &odd, data])),
        ("an odd chunk with no padding", riff(&[format, &odd[..11], data])),
        ("the format last", riff(&[data, format])),
        ("a chunk cut short after the data", riff(&[format, data, &list[..14]])),
        ("a tag after the end", [&clean[..], b"TAG", &[b' '; 125]].concat()),
        ("half a sample more", wav(&format[8..], &[&data[8..], &[7, 7, 7]].concat())),
        ("a wrong block size", [&clean[..32], &[1], &clean[33..]].concat()),
        ("an endless RIFF chunk", with_length(4, 0xffff_ffff)),
        ("an empty RIFF chunk", with_length(4, 0)),
        ("endless data", with_length(40, 0xffff_ffff)),
        ("data as sox writes it to a pipe", with_length(40, 0x7fff_f000)),
        ("data of no length", with_length(40, 0)),
        ("data as long as the file", with_length(40, clean.len())),
    ] {
        assert_eq!(Sound::decode(&file).map(|sound| sound.to_samples()), Ok(SAMPLES.into()), "{what}");
    }
    assert_eq!(samples(&riff(&[format, &chunk(b"data", &[]), &list])), [0_i16; 0]);
}

#[test]
fn a_sampler_chunk_marks_the_loop() {
    let looped = |sampler: &[u8]| {
        let file = riff(&[&chunk(b"fmt ", &format(1, 1, 16)), sampler, &chunk(b"data", &[1, 0, 2, 0, 3, 0, 4, 0])]);
        let sound = Sound::decode(&file).unwrap();
        assert_eq!(heard_after(&sound, 0)[6..10], [4, 4, 0, 0], "it loops unasked");
        heard_after(&sound.looping(), 0).into_iter().step_by(2).take(7).collect::<Vec<_>>()
    };
    assert_eq!(looped(&sampler(1, 2)), [1, 2, 3, 2, 3, 2, 3]);
    assert_eq!(looped(&sampler(2, 4)), [1, 2, 3, 4, 3, 4, 3]);
    for useless in [sampler(0, 0), sampler(3, 1), sampler(50, 60)] {
        assert_eq!(looped(&useless), [1, 2, 3, 4, 1, 2, 3]);
    }
}

#[test]
fn a_written_file_is_the_plain_one() {
    let sound = Sound::from_samples(48_000, 2, SAMPLES).unwrap();
    let folder = tempfile::tempdir().unwrap();
    sound.save_wav(folder.path().join("new/a.wav")).unwrap();
    assert_eq!(
        [sound.encode_wav().unwrap(), std::fs::read(folder.path().join("new/a.wav")).unwrap()],
        [plain(), plain()]
    );
}

#[test]
fn a_long_file_is_decoded_as_it_plays() {
    let file = source().encode_wav().unwrap();
    assert_streams_the_source(&file, f64::MAX);
    let memory = allocation_counter::measure(|| drop(Sound::decode(&file)));
    assert!(memory.bytes_max < file.len() as u64 + 4096);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let clean = plain();
    for length in 12..clean.len() {
        assert_refused(&clean[..length], ErrorKind::Invalid, "copy or export it again");
    }
    assert_refused(&riff(&[&clean[36..]]), ErrorKind::Invalid, "no \"fmt \" chunk");
    assert_refused(
        &wav(&format(1, 6, 16), &[0; 12]),
        ErrorKind::Unsupported,
        "6 channels; export it in mono or stereo",
    );
    assert_refused(&wav(&format(1, 0, 16), &[]), ErrorKind::Invalid, "no channels");
    assert_refused(&wav(&format(1, 1, 0), &[]), ErrorKind::Unsupported, "0 bits");
    assert_refused(&wav(&format(0x31, 1, 16), &[]), ErrorKind::Unsupported, "format 0x31");
    assert_refused(&wav(&format(0x11, 1, 4), &[0; 9]), ErrorKind::Invalid, "too small");
    assert_refused(&[&clean[..24], &[0; 4], &clean[28..]].concat(), ErrorKind::Invalid, "0 Hz");
}

#[test]
fn damage_never_panics() {
    for name in ["stereo-ms-adpcm.wav", "mono-ms-adpcm.wav", "stereo-ima-adpcm.wav", "mono-mu-law.wav"] {
        survives_damage(&data(name), 300, |_| {});
    }
}
