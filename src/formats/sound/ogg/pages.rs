//! The Ogg container: pages in, and the packets of the Vorbis stream out.
//!
//! The packets are moved together within the file's own bytes, so that even a long file is never held twice.

use crate::error::{Error, Result};
use crate::formats::sound::reading::{damaged, field, truncated};
use std::ops::Range;
use symphonia_core::checksum::Crc32;
use symphonia_core::io::Monitor;

const CONTINUES_A_PACKET: u8 = 1;
const FIRST_OF_STREAM: u8 = 2;
const LAST_OF_STREAM: u8 = 4;

/// What a page of the Vorbis stream completes.
pub(super) struct Page {
    /// Where they now lie in [`Pages::bytes`].
    pub packets: Vec<Range<usize>>,
    /// The stream's count of samples at the end of the last of them.
    pub granule: u64,
    pub is_last: bool,
}

pub(super) struct Pages {
    pub bytes: Vec<u8>,
    next_page: usize,
    /// The serial number of the Vorbis stream, and the number of its last page so far.
    stream: Option<(u32, u32)>,
    has_ended: bool,
    /// What has been gathered of the next packet. All before it are finished packets.
    unfinished: Range<usize>,
}

impl Pages {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, next_page: 0, stream: None, has_ended: false, unfinished: 0..0 }
    }

    /// The next page of the Vorbis stream. Those of other streams, such as a cover, are passed over.
    pub fn next(&mut self) -> Result<Option<Page>> {
        loop {
            let start = self.next_page;
            let rest = &self.bytes[start..];
            // Some encoders do not mark the last page, and some taggers add bytes after it.
            if rest.is_empty() || self.has_ended && !rest.starts_with(b"OggS") {
                return if self.unfinished.is_empty() { Ok(None) } else { Err(truncated()) };
            }
            let header = Header::read(rest).map_err(|error| error.at(format!("byte {start}")))?;
            self.next_page += header.body.end;
            if header.flags & FIRST_OF_STREAM != 0 && rest[header.body.clone()].starts_with(b"\x01vorbis") {
                if self.stream.is_some() {
                    let error = Error::unsupported("it holds several Vorbis streams");
                    return Err(error.with_cure("export it again, as one"));
                }
                self.stream = Some((header.serial, header.number.wrapping_sub(1)));
            }
            let Some((_, last)) = self.stream.as_mut().filter(|(serial, _)| *serial == header.serial) else { continue };
            let is_next = std::mem::replace(last, header.number).wrapping_add(1) == header.number;
            if !is_next || (header.flags & CONTINUES_A_PACKET != 0) == self.unfinished.is_empty() {
                return Err(damaged("a page is missing").at(format!("byte {start}")));
            }
            return Ok(Some(self.gather(start, &header)));
        }
    }

    fn gather(&mut self, start: usize, header: &Header) -> Page {
        let mut packets = Vec::new();
        let destination = self.unfinished.end;
        // A packet is a run of segments, of which all but the last are 255 bytes long.
        for &length in &self.bytes[start + Header::BYTES..start + header.body.start] {
            self.unfinished.end += usize::from(length);
            if length < 255 {
                packets.push(self.unfinished.clone());
                self.unfinished.start = self.unfinished.end;
            }
        }
        self.bytes.copy_within(start + header.body.start..start + header.body.end, destination);
        self.has_ended |= header.flags & LAST_OF_STREAM != 0;
        Page { packets, granule: header.granule, is_last: self.has_ended }
    }
}

struct Header {
    flags: u8,
    granule: u64,
    serial: u32,
    number: u32,
    /// From the start of the page. The lengths of its segments come before it.
    body: Range<usize>,
}

impl Header {
    const BYTES: usize = 27;

    /// Reads the header of a page that is whole and undamaged.
    fn read(page: &[u8]) -> Result<Self> {
        let fixed: [u8; Self::BYTES] = field(page, 0)?;
        if !fixed.starts_with(b"OggS\0") {
            return Err(damaged("it is damaged: no page starts here"));
        }
        let start = Self::BYTES + usize::from(fixed[26]);
        let lengths = page.get(Self::BYTES..start).ok_or_else(truncated)?;
        let end = start + lengths.iter().map(|&length| usize::from(length)).sum::<usize>();
        // The checksum is of the whole page, with zeros in its own place.
        let mut checksum = Crc32::new(0);
        for part in [&fixed[..22], &[0; 4], page.get(26..end).ok_or_else(truncated)?] {
            checksum.process_buf_bytes(part);
        }
        let number = |offset| field(page, offset).map(u32::from_le_bytes);
        if checksum.crc() != number(22)? {
            return Err(damaged("it is damaged: the page's checksum is wrong"));
        }
        let granule = u64::from_le_bytes(field(page, 6)?);
        Ok(Self { flags: fixed[5], granule, serial: number(14)?, number: number(18)?, body: start..end })
    }
}
