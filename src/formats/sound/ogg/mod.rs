//! Ogg Vorbis files: an index of the packets, with the encoder's padding cut off. Symphonia decodes the packets.
//!
//! A packet's samples depend on it and the one before it alone, so an index gives the same samples from any start.

mod pages;
mod setup;

use super::reading::{Description, damaged, field, from_float, truncated};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::sound::{Decoder, Encoded, Layout};
use pages::{Page, Pages};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use symphonia_codec_vorbis::VorbisDecoder;
use symphonia_core::audio::{Audio, GenericAudioBufferRef};
use symphonia_core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia_core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia_core::packet::PacketRef;

pub(super) fn describe(bytes: Vec<u8>, limits: Limits) -> Result<Description> {
    if u32::try_from(bytes.len()).is_err() {
        return Err(Error::unsupported("it is longer than 4 GiB").with_cure("split it"));
    }
    let mut pages = Pages::new(bytes);
    let (headers, mut page) = Headers::read(&mut pages)?;
    let mut index = Index::default();
    loop {
        index.add(&page, &pages.bytes, &headers);
        limits.check_samples(index.decoded.saturating_sub(index.skipped + index.padding) * headers.channels as u64)?;
        let Some(next) = pages.next()? else { break };
        page = next;
    }
    let Headers { rate, channels, marked_loop, parameters, .. } = headers;
    let length = index.decoded.saturating_sub(index.skipped + index.padding);
    index.packets.shrink_to_fit();
    let file = File { bytes: pages.bytes, index, channels, parameters };
    Ok(Description { layout: Layout { rate, channels, length, marked_loop }, encoded: Box::new(Arc::new(file)) })
}

/// What the first three packets say.
struct Headers {
    rate: u32,
    channels: usize,
    marked_loop: Option<Range<u64>>,
    /// The size of a block in each mode.
    block_sizes: Vec<u64>,
    parameters: AudioCodecParameters,
}

impl Headers {
    /// Also gives the rest of the page that they end on.
    fn read(pages: &mut Pages) -> Result<(Self, Page)> {
        let is_opus = pages.bytes.get(28..36) == Some(b"OpusHead");
        let mut page = pages.next()?.ok_or_else(|| {
            let cause = if is_opus { "this Ogg file holds Opus, not Vorbis" } else { "this Ogg file holds no Vorbis" };
            Error::unsupported(cause).with_cure("export it as Ogg Vorbis")
        })?;
        while page.packets.len() < 3 {
            let next = pages.next()?.ok_or_else(truncated)?;
            page = Page { packets: [page.packets, next.packets].concat(), ..next };
        }
        let [identity, comments, setup] = [0, 1, 2].map(|number| &pages.bytes[page.packets[number].clone()]);
        page.packets.drain(..3);
        let identity: [u8; 30] = field(identity, 0)?;
        let (channels, rate) = (usize::from(identity[11]), u32::from_le_bytes(field(&identity, 12)?));
        Layout::check_format(rate, channels)?;
        let block_size = |is_long| 1 << if is_long { identity[28] >> 4 } else { identity[28] & 15 };
        let block_sizes = setup::modes(setup, channels)?.into_iter().map(block_size).collect();
        let mut parameters = AudioCodecParameters::new();
        parameters.for_codec(CODEC_ID_VORBIS).with_extra_data([&identity, setup].concat().into());
        new_decoder(&parameters)?;
        Ok((Self { rate, channels, marked_loop: marked_loop(comments), block_sizes, parameters }, page))
    }

    /// `None` for a packet that is not sound, which the standard says to pass over.
    fn block_size_of(&self, packet: &[u8]) -> Option<u64> {
        let first = packet.first().filter(|&first| first & 1 == 0)?;
        let mode = first >> 1 & ((1 << setup::width_of(self.block_sizes.len() as u32 - 1)) - 1);
        self.block_sizes.get(usize::from(mode)).copied()
    }
}

fn new_decoder(parameters: &AudioCodecParameters) -> Result<VorbisDecoder> {
    catch_unwind(AssertUnwindSafe(|| VorbisDecoder::try_new(parameters, &AudioDecoderOptions::default())))
        .map_err(|_| damaged("its Vorbis headers are damaged"))?
        .map_err(|error| damaged(format!("its Vorbis headers are damaged ({error})")))
}

/// The loop that the comments `LOOPSTART` and `LOOPLENGTH` or `LOOPEND` mark, in samples.
fn marked_loop(packet: &[u8]) -> Option<Range<u64>> {
    fn take_text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
        let length = u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?);
        rest.split_off(..length as usize)
    }
    let rest = &mut packet.strip_prefix(b"\x03vorbis")?;
    let (_vendor, _count) = (take_text(rest)?, rest.split_off(..4)?);
    let (mut start, mut length, mut end) = (None, None, None);
    while let Some(comment) = take_text(rest) {
        let Some((name, value)) = str::from_utf8(comment).ok().and_then(|text| text.split_once('=')) else { continue };
        let number = value.trim().parse::<u64>().ok();
        match &*name.to_ascii_uppercase().replace(['_', '-'], "") {
            "LOOPSTART" => start = number,
            "LOOPLENGTH" => length = number.filter(|&length| length > 0),
            "LOOPEND" => end = number.filter(|&end| end > 0),
            _ => {}
        }
    }
    let start = start.or(end.and(Some(0))).or(length.and(Some(0)))?;
    Some(start..length.map(|length| start.saturating_add(length)).or(end).unwrap_or(u64::MAX))
}

#[derive(Default)]
struct Index {
    packets: Vec<Packet>,
    /// Where the last packet ends.
    end_byte: usize,
    /// The samples that all the packets decode to, and how many at the start and at the end are not the sound's.
    decoded: u64,
    skipped: u64,
    padding: u64,
    last_block_size: Option<u64>,
    /// That of the last page to give samples.
    last_granule: Option<u64>,
}

/// It is kept small, as five minutes of drums are 100,000 packets.
struct Packet {
    /// Its bytes run up to the next packet's.
    first_byte: u32,
    /// The samples that have been decoded once this packet has. A sound for which that overflows is refused.
    end: u32,
}

impl Index {
    fn add(&mut self, page: &Page, bytes: &[u8], headers: &Headers) {
        let before = self.decoded;
        for range in &page.packets {
            let Some(block_size) = headers.block_size_of(&bytes[range.clone()]) else { continue };
            // A packet gives the samples from the middle of the block before it to the middle of its own.
            self.decoded += self.last_block_size.replace(block_size).map_or(0, |last| (last + block_size) / 4);
            self.packets.push(Packet { first_byte: range.start as u32, end: self.decoded as u32 });
            self.end_byte = range.end;
        }
        if self.decoded == before {
            return;
        }
        // A page that counts fewer samples than it gives asks for a cut: at the end if it is the last, or else at the
        // start if it is the first.
        let last_granule = self.last_granule.replace(page.granule);
        let counted = page.granule.saturating_sub(last_granule.unwrap_or(0));
        let surplus = (self.decoded - before).saturating_sub(counted);
        if page.is_last {
            self.padding = surplus;
        } else if last_granule.is_none() {
            self.skipped = surplus;
        }
    }
}

struct File {
    bytes: Vec<u8>,
    index: Index,
    channels: usize,
    parameters: AudioCodecParameters,
}

impl Encoded for Arc<File> {
    fn decoder(&self) -> Box<dyn Decoder> {
        let decoder = new_decoder(&self.parameters).expect("the same headers were read when the file was opened");
        Box::new(PacketDecoder { file: self.clone(), decoder, next_packet: 0 })
    }
}

struct PacketDecoder {
    file: Arc<File>,
    decoder: VorbisDecoder,
    /// The packet that follows the one decoded last.
    next_packet: usize,
}

impl PacketDecoder {
    /// Leaves the samples in the decoder, or none if this packet or the one before it is damaged.
    fn decode_packet(&mut self, number: usize) {
        let Index { ref packets, end_byte, .. } = self.file.index;
        let end = packets.get(number + 1).map_or(end_byte, |next| next.first_byte as usize);
        let bytes = &self.file.bytes[packets[number].first_byte as usize..end];
        let packet = PacketRef::new(0, 0_i64.into(), 0_u64.into(), bytes);
        // The decoder trusts some of the numbers in a stream, and one that was made to be wrong must not end the game.
        if !catch_unwind(AssertUnwindSafe(|| self.decoder.decode_ref(&packet).is_ok())).unwrap_or(false) {
            self.decoder.reset();
        }
        self.next_packet = number + 1;
    }
}

impl Decoder for PacketDecoder {
    fn decode_block(&mut self, sample: u64, output: &mut Vec<i16>) -> u64 {
        let Index { ref packets, skipped, .. } = self.file.index;
        // The first packet ends at 0, so there is always one before this.
        let number = packets.partition_point(|packet| u64::from(packet.end) <= sample + skipped);
        let (start, end) = (u64::from(packets[number - 1].end), u64::from(packets[number].end));
        if self.next_packet != number {
            self.decoder.reset();
            self.decode_packet(number - 1);
        }
        self.decode_packet(number);
        let (first, channels, filled) = (start.max(skipped), self.file.channels, output.len());
        output.resize(filled + (end - first) as usize * channels, 0);
        if let GenericAudioBufferRef::F32(decoded) = self.decoder.last_decoded() {
            for (channel, plane) in decoded.iter_planes().enumerate() {
                let samples = output[filled + channel..].iter_mut().step_by(channels);
                for (sample, &value) in samples.zip(plane.iter().skip((first - start) as usize)) {
                    *sample = from_float(value.into());
                }
            }
        }
        first - skipped
    }
}
