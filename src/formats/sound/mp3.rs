//! MP3 files: finding the frames among the tags, and cutting off what the encoder added. nanomp3 decodes them.

use super::mpeg_header::Header;
use super::reading::{Description, damaged, truncated};
use crate::error::{Error, Result};
use crate::sound::{Decoder, Encoded, Layout};
use nanomp3::{MAX_SAMPLES_PER_FRAME, VbrTag};
use std::sync::Arc;

/// Every decoder's output lags by this many samples, which the delay in a file's tag leaves out.
const DECODER_DELAY: u64 = 529;

pub(super) fn describe(bytes: Vec<u8>) -> Result<Description> {
    let Frames { mut starts, ends_inside_a_frame } = Frames::find(nanomp3::strip_trailing_tags(&bytes))?;
    let (header, first) = starts.first().and_then(|&start| frame_at(&bytes, start)).ok_or_else(no_frames)?;
    // The first frame may hold the file's length in place of sound, in Xing's form or in Fraunhofer's.
    let tag = VbrTag::parse(first);
    if tag.is_some() || first.get(36..40) == Some(b"VBRI") {
        starts.remove(0);
    }
    let stated_frames = tag.and_then(|tag| tag.frames).map(|count| count as usize);
    // A file that was shortened on purpose may keep its old tag, but it ends where a frame does.
    if ends_inside_a_frame && stated_frames.is_some_and(|stated| stated > starts.len()) {
        return Err(truncated());
    }
    let held = starts.len() as u64 * header.samples as u64;
    let (skipped, end) = match tag.and_then(|tag| tag.encoder_delay_padding) {
        Some((delay, padding)) => {
            let padding = if stated_frames == Some(starts.len()) { padding } else { 0 };
            (u64::from(delay) + DECODER_DELAY, held.saturating_sub(u64::from(padding).saturating_sub(DECODER_DELAY)))
        }
        None => (0, held),
    };
    let channels = starts.first().and_then(|&start| frame_at(&bytes, start)).map_or(header, |frame| frame.0).channels;
    let layout = Layout { rate: header.rate, channels, length: end.saturating_sub(skipped), marked_loop: None };
    let file = File { bytes, starts, channels, frame_samples: header.samples, skipped };
    Ok(Description { layout, encoded: Box::new(Mp3(Arc::new(file))) })
}

fn no_frames() -> Error {
    damaged("it is truncated or damaged, or is not Layer III: no MP3 frame was found")
}

fn frame_at(bytes: &[u8], start: usize) -> Option<(Header, &[u8])> {
    let header = Header::read(&bytes[start..])?;
    Some((header, bytes[start..].get(..header.bytes)?))
}

#[derive(Default)]
struct Frames {
    starts: Vec<usize>,
    ends_inside_a_frame: bool,
}

impl Frames {
    /// nanomp3's own search is not used, as it drops the ten frames before any stray bytes, such as padding at the end.
    fn find(bytes: &[u8]) -> Result<Self> {
        let mut frames = Self::default();
        let (mut offset, mut rate, mut follows_a_frame) = (0, None, false);
        while let Some(rest @ [_, ..]) = bytes.get(offset..) {
            let expected = Header::read(rest).filter(|header| follows_a_frame && Some(header.rate) == rate);
            let Some(header) = expected.or_else(|| Header::read_confirmed(rest)) else {
                frames.ends_inside_a_frame |= follows_a_frame && matches!(rest, [0xff] | [0xff, _] | [0xff, _, _]);
                follows_a_frame = false;
                offset += nanomp3::id3v2_len(rest).max(1);
                continue;
            };
            if header.rate != *rate.get_or_insert(header.rate) {
                let error = Error::unsupported("its rate changes part of the way through");
                return Err(error.with_cure("export it again, at one rate"));
            }
            if header.bytes <= rest.len() {
                frames.starts.push(offset);
            } else {
                frames.ends_inside_a_frame = true;
            }
            follows_a_frame = true;
            offset += header.bytes;
        }
        Ok(frames)
    }
}

struct File {
    bytes: Vec<u8>,
    starts: Vec<usize>,
    channels: usize,
    frame_samples: usize,
    /// The decoded samples that come before the sound.
    skipped: u64,
}

impl File {
    fn frame(&self, number: usize) -> Option<(Header, &[u8])> {
        frame_at(&self.bytes, *self.starts.get(number)?)
    }

    /// Where decoding must begin for a frame to come out right. Its filters overlap the two frames before it, and the
    /// coded samples of those may lie up to 511 bytes further back.
    fn run_up_to(&self, number: usize) -> usize {
        let (mut first, mut reach) = (number.saturating_sub(2), 0);
        while first > 0 && reach < 511 {
            first -= 1;
            reach += self.frame(first).map_or(0, |(header, _)| header.bytes.saturating_sub(header.overhead)).max(1);
        }
        first
    }
}

/// Each block is decoded afresh, with a run-up. That costs a little time, but then not even a damaged frame can make
/// the samples depend on where playing began.
#[derive(Clone)]
struct Mp3(Arc<File>);

impl Encoded for Mp3 {
    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(self.clone())
    }
}

impl Decoder for Mp3 {
    fn decode_block(&mut self, sample: u64, output: &mut Vec<i16>) -> u64 {
        const BLOCK_FRAMES: usize = 8;
        let file = &*self.0;
        let first = ((sample + file.skipped) / file.frame_samples as u64) as usize / BLOCK_FRAMES * BLOCK_FRAMES;
        let (mut decoder, mut decoded) = (nanomp3::Decoder::new(), [0_i16; MAX_SAMPLES_PER_FRAME]);
        let start = output.len();
        for number in file.run_up_to(first)..first + BLOCK_FRAMES {
            let Some((header, frame)) = file.frame(number) else { break };
            if decoder.decode(frame, &mut decoded).1.is_err() {
                decoded.fill(0);
            }
            if number >= first {
                append(&decoded[..header.samples * header.channels], header.channels, file.channels, output);
            }
        }
        let first_sample = first as u64 * file.frame_samples as u64;
        output.drain(start..start + file.skipped.saturating_sub(first_sample) as usize * file.channels);
        first_sample.saturating_sub(file.skipped)
    }
}

/// A frame may have other channels than its file, if files were joined.
fn append(samples: &[i16], channels: usize, wanted_channels: usize, output: &mut Vec<i16>) {
    match (channels, wanted_channels) {
        (1, 2) => output.extend(samples.iter().flat_map(|&sample| [sample; 2])),
        (2, 1) => output.extend(samples.as_chunks().0.iter().map(|&[left, right]| i16::midpoint(left, right))),
        _ => output.extend(samples),
    }
}
