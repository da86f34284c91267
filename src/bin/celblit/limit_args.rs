//! The flags that raise or lower the limits, for every subcommand that opens art.

use celblit::{Assets, Limits};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits (N may end in K, M or G, for powers of 1024)")]
pub struct LimitArgs {
    /// The longest side of an image or a frame [default: 16K]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    limit_side: Option<u64>,
    /// Decoded pixels in one load [default: 128M]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    limit_pixels: Option<u64>,
    /// Frames, glyphs or kinds of tile [default: 256K]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    limit_frames: Option<u64>,
    /// Tiles in all the layers of a map [default: 64M]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    limit_tiles: Option<u64>,
    /// Clips, events, layers, objects, properties and the like, all together [default: 1M]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    limit_items: Option<u64>,
    /// Samples in a sound [default: 256M]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    limit_samples: Option<u64>,
    /// Bytes in a text file [default: 64M]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    limit_text_bytes: Option<u64>,
    /// How deep elements, groups and references nest [default: 128]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    limit_nesting: Option<u64>,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        let side = self.limit_side.map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        let limits = side.into_iter().fold(Limits::default(), Limits::with_side);
        let limits = self.limit_pixels.into_iter().fold(limits, Limits::with_pixels);
        let limits = self.limit_frames.into_iter().fold(limits, Limits::with_frames);
        let limits = self.limit_tiles.into_iter().fold(limits, Limits::with_tiles);
        let limits = self.limit_items.into_iter().fold(limits, Limits::with_items);
        let limits = self.limit_samples.into_iter().fold(limits, Limits::with_samples);
        let limits = self.limit_text_bytes.into_iter().fold(limits, Limits::with_text_bytes);
        self.limit_nesting.into_iter().fold(limits, Limits::with_nesting)
    }

    /// The working directory, within these limits.
    pub fn assets(&self) -> Assets {
        Assets::default().with_limits(self.limits())
    }
}

fn parse_count(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase().replace([',', '_'], "");
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let power = ["", "K", "M", "G"].iter().position(|&known| known == unit.trim().trim_end_matches(['I', 'B']));
    let count = digits.parse::<u64>().ok().zip(power).and_then(|(count, power)| count.checked_mul(1 << (10 * power)));
    count.ok_or("give a whole number, such as 500000 or 256M")
}
