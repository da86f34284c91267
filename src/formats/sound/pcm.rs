//! The encodings of WAV files in which each sample stands alone.

use super::reading::from_float;

#[derive(Clone, Copy)]
pub(super) enum Pcm {
    Unsigned8,
    Signed { bytes: usize },
    Float32,
    Float64,
    ALaw,
    MuLaw,
}

impl Pcm {
    /// The size of one sample.
    pub fn bytes(self) -> usize {
        match self {
            Self::Unsigned8 | Self::ALaw | Self::MuLaw => 1,
            Self::Signed { bytes } => bytes,
            Self::Float32 => 4,
            Self::Float64 => 8,
        }
    }

    pub fn decode(self, data: &[u8], output: &mut Vec<i16>) {
        match self {
            Self::Unsigned8 => output.extend(data.iter().map(|&byte| (i16::from(byte) - 128) << 8)),
            // A wider sample keeps its top 16 bits.
            Self::Signed { bytes } => output.extend(
                data.chunks_exact(bytes).map(|sample| i16::from_le_bytes([sample[bytes - 2], sample[bytes - 1]])),
            ),
            Self::Float32 => {
                output.extend(data.as_chunks().0.iter().map(|&sample| from_float(f32::from_le_bytes(sample).into())));
            }
            Self::Float64 => {
                output.extend(data.as_chunks().0.iter().map(|&sample| from_float(f64::from_le_bytes(sample))));
            }
            Self::ALaw => output.extend(data.iter().map(|&byte| expand_a_law(byte))),
            Self::MuLaw => output.extend(data.iter().map(|&byte| expand_mu_law(byte))),
        }
    }
}

/// Both laws of G.711 are tiny floats: a sign, three bits of exponent and four of mantissa.
fn split(code: u8) -> (bool, u8, i16) {
    (code & 0x80 != 0, code >> 4 & 7, i16::from(code & 15))
}

fn expand_a_law(byte: u8) -> i16 {
    let (is_positive, exponent, mantissa) = split(byte ^ 0x55);
    let magnitude = if exponent == 0 { (2 * mantissa + 1) << 3 } else { (2 * mantissa + 33) << (exponent + 2) };
    if is_positive { magnitude } else { -magnitude }
}

fn expand_mu_law(byte: u8) -> i16 {
    let (is_negative, exponent, mantissa) = split(!byte);
    let magnitude = (((2 * mantissa + 33) << exponent) - 33) << 2;
    if is_negative { -magnitude } else { magnitude }
}
