//! The four bytes that start each frame of an MP3 file. They are all that it takes to recognise one.

#![cfg_attr(not(feature = "mp3"), allow(dead_code, reason = "without the decoder, a file is only recognised"))]

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub rate: u32,
    pub channels: usize,
    /// In each channel.
    pub samples: usize,
    /// The length of the frame, with this header.
    pub bytes: usize,
    /// How much of that is header, checksum and side information. The rest is a share of the coded samples.
    pub overhead: usize,
}

impl Header {
    /// Reads a header of Layer III with a stated bit rate, in MPEG 1, 2 or 2.5.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        const MPEG_1_KILOBITS: [u32; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
        const MPEG_2_KILOBITS: [u32; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
        let &[0xff, kind, rates, mode, ..] = bytes else { return None };
        let (kilobits, rate_divisor) = match kind & 0xfe {
            0xfa => (&MPEG_1_KILOBITS, 1),
            0xf2 => (&MPEG_2_KILOBITS, 2),
            0xe2 => (&MPEG_2_KILOBITS, 4),
            _ => return None,
        };
        let bits_a_second = 1000 * kilobits.get(usize::from(rates >> 4).checked_sub(1)?)?;
        let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? / rate_divisor;
        let channels = if mode >> 6 == 3 { 1 } else { 2 };
        let (samples, side_information) = if rate_divisor == 1 { (1152, [17, 32]) } else { (576, [9, 17]) };
        let (padding, checksum) = (usize::from(rates >> 1 & 1), if kind & 1 == 0 { 2 } else { 0 });
        Some(Self {
            rate,
            channels,
            samples: samples as usize,
            bytes: (samples / 8 * bits_a_second / rate) as usize + padding,
            overhead: 4 + checksum + side_information[channels - 1],
        })
    }

    /// As [`Header::read`], if two more frames follow or the bytes end first. Other data may look like one by chance.
    pub fn read_confirmed(bytes: &[u8]) -> Option<Self> {
        let first = Self::read(bytes)?;
        let mut rest = bytes.get(first.bytes..)?;
        for _ in 0..2 {
            if !rest.is_empty() {
                let next = Self::read(rest).filter(|next| next.rate == first.rate)?;
                rest = rest.get(next.bytes..).unwrap_or_default();
            }
        }
        Some(first)
    }
}

/// Whether these bytes start with an ID3 tag or with frames, perhaps after some zeros.
pub(crate) fn is_mp3(bytes: &[u8]) -> bool {
    let zeros = bytes.iter().take(4096).take_while(|&&byte| byte == 0).count();
    matches!(bytes, [b'I', b'D', b'3', 2..=4, ..]) || Header::read_confirmed(&bytes[zeros..]).is_some()
}
