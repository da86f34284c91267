//! A walk through the setup header of a Vorbis stream, which keeps only what the decoder does not tell.
//!
//! The header ends with the modes, which say how many samples each packet gives, so a file can be indexed without
//! being decoded. It starts with the codebooks, in which a few kilobytes can ask the decoder for gigabytes.

use crate::error::{Error, ErrorKind, Result};
use crate::formats::sound::reading::damaged;
use symphonia_core::io::{BitReaderRtl, ReadBitsRtl};

/// The values in all codebooks together. libvorbis writes less than a tenth of this.
const MOST_CODEBOOK_VALUES: u32 = 4 << 20;

/// For each mode, whether its packets are long blocks.
pub(super) fn modes(setup: &[u8], channels: usize) -> Result<Vec<bool>> {
    let bits = &mut Bits(BitReaderRtl::new(setup.strip_prefix(b"\x05vorbis").ok_or_else(bad_setup)?));
    let mut values = 0;
    for _ in 0..=bits.read(8)? {
        values += skip_codebook(bits)?;
        if values > MOST_CODEBOOK_VALUES {
            return Err(too_large());
        }
    }
    let unused_transforms = bits.read(6)? + 1;
    bits.skip(16 * unused_transforms)?;
    (0..=bits.read(6)?).try_for_each(|_| skip_floor(bits))?;
    (0..=bits.read(6)?).try_for_each(|_| skip_residue(bits))?;
    (0..=bits.read(6)?).try_for_each(|_| skip_mapping(bits, channels as u32))?;
    let mut modes = Vec::new();
    for _ in 0..=bits.read(6)? {
        modes.push(bits.flag()?);
        bits.skip(16 + 16 + 8)?;
    }
    Ok(modes)
}

/// How many bits it takes to write a number.
pub(super) fn width_of(number: u32) -> u32 {
    u32::BITS - number.leading_zeros()
}

/// Gives how many values the codebook unfolds to.
fn skip_codebook(bits: &mut Bits<'_>) -> Result<u32> {
    let (sync, dimensions, entries) = (bits.read(24)?, bits.read(16)?, bits.read(24)?);
    if sync != 0x56_4342 || dimensions == 0 || entries == 0 {
        return Err(bad_setup());
    }
    let values =
        entries.checked_mul(dimensions).filter(|&values| values <= MOST_CODEBOOK_VALUES).ok_or_else(too_large)?;
    skip_codeword_lengths(bits, entries)?;
    let lookup = bits.read(4)?;
    if lookup != 0 {
        bits.skip(32 + 32)?;
        let (width, _is_sequence) = (bits.read(4)? + 1, bits.flag()?);
        // The first kind of table is a lattice, and lists the values along one side.
        let fits = |side: &u32| side.checked_pow(dimensions).is_some_and(|points| points <= entries);
        let listed = if lookup == 1 { (1..).take_while(fits).count() as u32 } else { values };
        bits.skip(listed * width)?;
    }
    Ok(values)
}

fn skip_codeword_lengths(bits: &mut Bits<'_>, entries: u32) -> Result<()> {
    let is_ordered = bits.flag()?;
    if !is_ordered {
        let is_sparse = bits.flag()?;
        return (0..entries).try_for_each(|_| if is_sparse && !bits.flag()? { Ok(()) } else { bits.skip(5) });
    }
    // It lists how many codewords there are of each length, up to 32 bits.
    let mut left = entries;
    for _ in bits.read(5)? + 1..=32 {
        left = left.checked_sub(bits.read(width_of(left))?).ok_or_else(bad_setup)?;
        if left == 0 {
            return Ok(());
        }
    }
    Err(bad_setup())
}

fn skip_floor(bits: &mut Bits<'_>) -> Result<()> {
    if bits.read(16)? == 0 {
        bits.skip(8 + 16 + 16 + 6 + 8)?;
        let books = bits.read(4)? + 1;
        return bits.skip(8 * books);
    }
    let mut partitions_by_class = [0; 16];
    for _ in 0..bits.read(5)? {
        partitions_by_class[bits.read(4)? as usize] += 1;
    }
    let classes = partitions_by_class.iter().rposition(|&partitions| partitions > 0).map_or(0, |last| last + 1);
    let mut points = 0;
    for partitions in &partitions_by_class[..classes] {
        points += partitions * (bits.read(3)? + 1);
        let subclass_bits = bits.read(2)?;
        let books = u32::from(subclass_bits > 0) + (1 << subclass_bits);
        bits.skip(8 * books)?;
    }
    let (_multiplier, point_width) = (bits.read(2)?, bits.read(4)?);
    // The curve has a point at 0 already. The decoder does not look for a second, and would divide by their distance.
    (0..points).try_for_each(|_| if bits.read(point_width)? == 0 { Err(bad_setup()) } else { Ok(()) })
}

fn skip_residue(bits: &mut Bits<'_>) -> Result<()> {
    bits.skip(16 + 3 * 24)?;
    let (classes, _class_book) = (bits.read(6)? + 1, bits.read(8)?);
    let mut books = 0;
    for _ in 0..classes {
        books += bits.read(3)?.count_ones() + if bits.flag()? { bits.read(5)?.count_ones() } else { 0 };
    }
    bits.skip(8 * books)
}

fn skip_mapping(bits: &mut Bits<'_>, channels: u32) -> Result<()> {
    bits.skip(16)?;
    let submaps = if bits.flag()? { bits.read(4)? + 1 } else { 1 };
    let couplings = if bits.flag()? { bits.read(8)? + 1 } else { 0 };
    let submap_numbers = if submaps > 1 { channels } else { 0 };
    bits.skip(couplings * 2 * width_of(channels - 1) + 2 + 4 * submap_numbers + 24 * submaps)
}

struct Bits<'a>(BitReaderRtl<'a>);

impl Bits<'_> {
    fn read(&mut self, width: u32) -> Result<u32> {
        self.0.read_bits_leq32(width).map_err(|_| bad_setup())
    }

    fn flag(&mut self) -> Result<bool> {
        Ok(self.read(1)? == 1)
    }

    fn skip(&mut self, count: u32) -> Result<()> {
        self.0.ignore_bits(count).map_err(|_| bad_setup())
    }
}

fn bad_setup() -> Error {
    damaged("its Vorbis setup header is damaged")
}

fn too_large() -> Error {
    let cause = format!("its Vorbis codebooks need more than {MOST_CODEBOOK_VALUES} values");
    Error::of_kind(ErrorKind::Limit, cause).with_cure("export it again")
}
