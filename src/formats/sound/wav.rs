//! WAV files: their chunks, and which encoding the samples are in.

use super::adpcm::Adpcm;
use super::pcm::Pcm;
use super::reading::{Description, damaged, field, truncated};
use crate::error::{Error, Result};
use crate::sound::{Decoder, Encoded, Layout};
use std::ops::Range;
use std::sync::Arc;

pub(super) const PCM: u16 = 1;
const MICROSOFT_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
#[cfg(feature = "mp3")]
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xfffe;

pub(super) fn describe(bytes: Vec<u8>) -> Result<Description> {
    let chunks = Chunks::find(&bytes)?;
    let format = chunks.format.ok_or_else(|| damaged("it has no \"fmt \" chunk"))?;
    let data = chunks.data.ok_or_else(|| damaged("it is truncated or damaged: it has no \"data\" chunk"))?;
    #[cfg(feature = "mp3")]
    if format.starts_with(&MP3.to_le_bytes()) {
        return super::mp3::describe(bytes[data].to_vec());
    }
    let channels = usize::from(u16::from_le_bytes(field(format, 2)?));
    let rate = u32::from_le_bytes(field(format, 4)?);
    Layout::check_format(rate, channels)?;
    let encoding = Encoding::read(format, channels)?;
    let length = match &encoding {
        Encoding::Pcm(pcm) => (data.len() / (pcm.bytes() * channels)) as u64,
        Encoding::Adpcm(adpcm) => adpcm.length(data.len(), chunks.stated_length),
    };
    let layout = Layout { rate, channels, length, marked_loop: chunks.marked_loop };
    Ok(Description { layout, encoded: Box::new(Wav { bytes: Arc::new(bytes), data, channels, encoding }) })
}

/// The chunks that matter, which may come in any order.
#[derive(Default)]
struct Chunks<'a> {
    format: Option<&'a [u8]>,
    data: Option<Range<usize>>,
    /// From the `fact` chunk.
    stated_length: Option<u64>,
    marked_loop: Option<Range<u64>>,
}

impl<'a> Chunks<'a> {
    /// The length of the RIFF chunk itself is ignored, as many programs get it wrong.
    fn find(bytes: &'a [u8]) -> Result<Self> {
        let mut chunks = Self::default();
        let mut offset = 12;
        while let (Ok(name), Ok(size)) = (field::<4>(bytes, offset), field(bytes, offset + 4)) {
            let (start, mut size) = (offset + 8, u32::from_le_bytes(size) as usize);
            if &name == b"data" && chunks.data.is_none() {
                size = data_size(bytes, start, size)?;
                chunks.data = Some(start..start + size);
            }
            // Whatever is cut short here is not the sound, or its absence is reported later.
            let Some(body) = bytes[start..].get(..size) else { break };
            match &name {
                b"fmt " => chunks.format = chunks.format.or(Some(body)),
                b"fact" => chunks.stated_length = field(body, 0).ok().map(|count| u32::from_le_bytes(count).into()),
                b"smpl" => chunks.marked_loop = first_loop(body),
                _ => {}
            }
            // A chunk of odd length is followed by a byte of padding, which some programs leave out.
            offset = start + size;
            let lacks_padding = starts_chunk(&bytes[offset..]) && !starts_chunk(&bytes[offset + 1..]);
            offset += usize::from(size % 2 == 1 && !lacks_padding);
        }
        Ok(chunks)
    }
}

/// How many bytes of samples there are from `start`, given how many the chunk says.
fn data_size(bytes: &[u8], start: usize, stated: usize) -> Result<usize> {
    let rest = &bytes[start..];
    // A program that writes to a pipe cannot go back to fill in the length, and leaves 0, or about 2 or 4 GiB.
    let was_unknown = stated >= 0x7fff_0000 || stated == 0 && !starts_chunk(rest);
    // Others put the length of the whole file there, or of its RIFF chunk.
    let counts_header = stated == bytes.len() || stated == bytes.len() - 8;
    match stated {
        _ if was_unknown => Ok(rest.len()),
        _ if stated <= rest.len() => Ok(stated),
        _ if counts_header => Ok(rest.len()),
        _ => Err(truncated()),
    }
}

/// Whether these bytes start with a printable name and a length that fits.
fn starts_chunk(bytes: &[u8]) -> bool {
    let is_named = field::<4>(bytes, 0).is_ok_and(|name| name.iter().all(|byte| (b' '..=b'~').contains(byte)));
    is_named && field(bytes, 4).is_ok_and(|size| u32::from_le_bytes(size) as usize <= bytes.len() - 8)
}

/// The first loop of a `smpl` chunk, which gives the loop's last sample and not the one after it.
fn first_loop(sampler: &[u8]) -> Option<Range<u64>> {
    let number = |offset| field(sampler, offset).ok().map(|number| u64::from(u32::from_le_bytes(number)));
    let (count, first, last) = (number(28)?, number(44)?, number(48)?);
    // Some editors write a loop of zeros where there is none.
    (count > 0 && last > first).then_some(first..last + 1)
}

#[derive(Clone)]
enum Encoding {
    Pcm(Pcm),
    Adpcm(Adpcm),
}

impl Encoding {
    fn read(format: &[u8], channels: usize) -> Result<Self> {
        let number = |offset| field(format, offset).map(u16::from_le_bytes);
        let (block_bytes, bits) = (usize::from(number(12)?), number(14)?);
        let tag = match number(0)? {
            // The real tag is the start of the subformat's GUID.
            EXTENSIBLE => number(24)?,
            tag => tag,
        };
        // 24 bits may be stored in four bytes. Any other disagreement is a wrong block size, which is common.
        let is_padded = bits == 24 && block_bytes == 4 * channels;
        Ok(match (tag, if is_padded { 4 } else { bits.div_ceil(8) }) {
            (PCM, 1) => Self::Pcm(Pcm::Unsigned8),
            (PCM, bytes @ 2..=4) => Self::Pcm(Pcm::Signed { bytes: bytes.into() }),
            (FLOAT, 4) => Self::Pcm(Pcm::Float32),
            (FLOAT, 8) => Self::Pcm(Pcm::Float64),
            (A_LAW, 1) => Self::Pcm(Pcm::ALaw),
            (MU_LAW, 1) => Self::Pcm(Pcm::MuLaw),
            (MICROSOFT_ADPCM, _) if bits == 4 => Self::Adpcm(Adpcm::microsoft(format, channels, block_bytes)?),
            (IMA_ADPCM, _) if bits == 4 => Self::Adpcm(Adpcm::ima(format, channels, block_bytes)?),
            _ => {
                let cause = format!("its samples are in format {tag:#x} with {bits} bits, which celblit does not read");
                return Err(Error::unsupported(cause).with_cure("export it as 16-bit PCM"));
            }
        })
    }
}

/// Every block of a WAV file stands alone, so the file is its own decoder.
#[derive(Clone)]
struct Wav {
    bytes: Arc<Vec<u8>>,
    data: Range<usize>,
    channels: usize,
    encoding: Encoding,
}

impl Encoded for Wav {
    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(self.clone())
    }
}

impl Decoder for Wav {
    fn decode_block(&mut self, sample: u64, output: &mut Vec<i16>) -> u64 {
        const PCM_BLOCK: usize = 1024;
        let (block_samples, block_bytes) = match &self.encoding {
            Encoding::Pcm(pcm) => (PCM_BLOCK, PCM_BLOCK * pcm.bytes() * self.channels),
            Encoding::Adpcm(adpcm) => (adpcm.block_samples, adpcm.block_bytes),
        };
        let number = sample as usize / block_samples;
        let rest = &self.bytes[self.data.clone()][number * block_bytes..];
        let block = &rest[..block_bytes.min(rest.len())];
        match &self.encoding {
            Encoding::Pcm(pcm) => pcm.decode(block, output),
            Encoding::Adpcm(adpcm) => adpcm.decode(block, output),
        }
        (number * block_samples) as u64
    }
}
