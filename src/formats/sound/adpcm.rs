//! The two ADPCM encodings of WAV files, Microsoft's and the IMA's.
//!
//! Each codes a sample as four bits of difference from a prediction, in steps that grow and shrink with the signal. A
//! block starts with the whole state of each channel, so blocks can be decoded in any order.

use super::reading::{damaged, field};
use crate::error::Result;

#[derive(Clone)]
pub(super) struct Adpcm {
    kind: Kind,
    channels: usize,
    pub block_bytes: usize,
    /// In each channel.
    pub block_samples: usize,
}

#[derive(Clone)]
enum Kind {
    /// Holds the pairs of weights, in 256ths, that a block may predict with.
    Microsoft(Vec<[i16; 2]>),
    Ima,
}

impl Adpcm {
    pub fn microsoft(format: &[u8], channels: usize, block_bytes: usize) -> Result<Self> {
        const STANDARD: [[i16; 2]; 7] = [[256, 0], [512, -256], [0, 0], [192, 64], [240, 0], [460, -208], [392, -232]];
        // A file lists the standard weights first, and may add its own.
        let own = format.get(22 + 4 * STANDARD.len()..).unwrap_or_default().as_chunks().0.iter();
        let own = own.map(|&[a, b, c, d]| [i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d])]);
        Self::new(Kind::Microsoft(STANDARD.into_iter().chain(own).collect()), format, channels, block_bytes)
    }

    pub fn ima(format: &[u8], channels: usize, block_bytes: usize) -> Result<Self> {
        Self::new(Kind::Ima, format, channels, block_bytes)
    }

    fn new(kind: Kind, format: &[u8], channels: usize, block_bytes: usize) -> Result<Self> {
        let mut adpcm = Self { kind, channels, block_bytes, block_samples: 0 };
        let room = adpcm.room_in(block_bytes);
        if room == 0 {
            return Err(damaged(format!("its blocks of {block_bytes} bytes are too small to hold a sample")));
        }
        let stated = field(format, 18).map_or(0, |count| usize::from(u16::from_le_bytes(count)));
        adpcm.block_samples = if (1..room).contains(&stated) { stated } else { room };
        Ok(adpcm)
    }

    /// How many samples of each channel fit in a block of this size.
    fn room_in(&self, bytes: usize) -> usize {
        match self.kind {
            Kind::Microsoft(_) => bytes.checked_sub(7 * self.channels).map_or(0, |rest| 2 + rest * 2 / self.channels),
            Kind::Ima => (bytes / (4 * self.channels)).checked_sub(1).map_or(0, |words| 1 + 8 * words),
        }
    }

    /// The samples of each channel in so many bytes. The length that the file states cuts the padding off the last
    /// block, and is ignored if it is further out than that.
    pub fn length(&self, bytes: usize, stated: Option<u64>) -> u64 {
        let in_last = self.room_in(bytes % self.block_bytes).min(self.block_samples);
        let held = (bytes / self.block_bytes) as u64 * self.block_samples as u64 + in_last as u64;
        stated.filter(|&stated| stated <= held && held - stated < self.block_samples as u64).unwrap_or(held)
    }

    /// Appends one block, which is shorter than the rest if it is the last.
    pub fn decode(&self, block: &[u8], output: &mut Vec<i16>) {
        let start = output.len();
        output.resize(start + self.room_in(block.len()).min(self.block_samples) * self.channels, 0);
        for channel in 0..self.channels {
            let samples = output[start..].iter_mut().skip(channel).step_by(self.channels);
            match &self.kind {
                Kind::Microsoft(weights) => decode_microsoft(block, channel, self.channels, weights, samples),
                Kind::Ima => decode_ima(block, channel, self.channels, samples),
            }
        }
    }
}

fn decode_microsoft<'a>(
    block: &[u8],
    channel: usize,
    channels: usize,
    weights: &[[i16; 2]],
    mut samples: impl Iterator<Item = &'a mut i16>,
) {
    /// How each code changes the step, in 256ths.
    const GROWTH: [i64; 16] = [230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230];
    let Some(&[newer_weight, older_weight]) = weights.get(usize::from(block[channel])) else { return };
    // The header has each field for all channels in turn: the weights' number, the step, and two samples, newer first.
    let [mut step, mut newer, mut older] = [0, 1, 2].map(|number| {
        let offset = channels + 2 * (number * channels + channel);
        i64::from(i16::from_le_bytes([block[offset], block[offset + 1]]))
    });
    [older, newer].into_iter().zip(&mut samples).for_each(|(value, sample)| *sample = value as i16);
    let codes = block[7 * channels..].iter().flat_map(|byte| [byte >> 4, byte & 15]).skip(channel).step_by(channels);
    for (code, sample) in codes.zip(samples) {
        let predicted = (newer * i64::from(newer_weight) + older * i64::from(older_weight)) >> 8;
        let signed_code = i64::from((code << 4).cast_signed() >> 4);
        (older, newer) = (newer, (predicted + signed_code * step).clamp(i16::MIN.into(), i16::MAX.into()));
        step = ((step * GROWTH[usize::from(code)]) >> 8).clamp(16, i32::MAX.into());
        *sample = newer as i16;
    }
}

fn decode_ima<'a>(block: &[u8], channel: usize, channels: usize, mut samples: impl Iterator<Item = &'a mut i16>) {
    const STEPS: [u16; 89] = [
        7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97,
        107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796,
        876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871,
        5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623,
        27086, 29794, 32767,
    ];
    const INDEX_CHANGES: [isize; 8] = [-1, -1, -1, -1, 2, 4, 6, 8];
    // The channels take turns, four bytes at a time. The first four are a sample and the index of the step.
    let mut words = block.as_chunks().0.iter().skip(channel).step_by(channels);
    let (Some(&[low, high, index, _]), Some(first)) = (words.next(), samples.next()) else { return };
    *first = i16::from_le_bytes([low, high]);
    let (mut value, mut index) = (i32::from(*first), usize::from(index).min(STEPS.len() - 1));
    for (code, sample) in words.flatten().flat_map(|byte| [byte & 15, byte >> 4]).zip(samples) {
        // Each part is rounded down before the sum, as the standard has it.
        let step = i32::from(STEPS[index]);
        let part = |bit: u8, amount: i32| if code & bit == 0 { 0 } else { amount };
        let change = part(4, step) + part(2, step >> 1) + part(1, step >> 2) + (step >> 3);
        value = (value + if code & 8 == 0 { change } else { -change }).clamp(i16::MIN.into(), i16::MAX.into());
        index = index.saturating_add_signed(INDEX_CHANGES[usize::from(code & 7)]).min(STEPS.len() - 1);
        *sample = value as i16;
    }
}
