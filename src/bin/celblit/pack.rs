//! `celblit pack`: makes an atlas.

use crate::limit_args::LimitArgs;
use crate::sheet_args::SheetArgs;
use crate::terminal::say;
use celblit::Error;
use celblit::tools::{JsonFormat, Packer};
use indicatif::{ProgressBar, ProgressStyle};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Packs sheets and images into one atlas: a PNG, and JSON that describes it
///
/// Frames are trimmed, and equal ones are stored once. Names, clips, timing, pivots, events and slices are kept. The same
/// inputs always give the same files, and neither an input nor a file of another atlas is ever overwritten.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  celblit pack hero.aseprite enemies/ coin.gif --out assets/sprites.json
  celblit pack tiles.png --grid 16x16 --keep-grid --padding 0 --extrude 1 --out padded.json
  celblit pack frames/ --format texturepacker --pot --max-size 2048 --out web/atlas.json")]
pub struct Args {
    /// Sheets of any format that celblit reads, images, or folders of images
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Where to write the JSON; NAME.png, NAME-1.png and so on go beside it
    #[arg(long, short, value_name = "NAME.json")]
    out: PathBuf,
    /// The form of the JSON
    #[arg(long, value_enum, default_value_t = Format::Celblit)]
    format: Format,
    /// Transparent pixels between frames
    #[arg(long, value_name = "N", default_value_t = 1)]
    padding: u32,
    /// Repeat each frame's edge pixels outwards, against seams on a GPU
    #[arg(long, value_name = "N", default_value_t = 0)]
    extrude: u32,
    /// Keep every cell, untrimmed, in its own column and row, as a tileset needs
    #[arg(long)]
    keep_grid: bool,
    /// Make each page's width and height a power of two
    #[arg(long)]
    pot: bool,
    /// The longest side of a page; what does not fit goes on further pages
    #[arg(long, value_name = "N", default_value_t = 4096)]
    max_size: u32,
    #[command(flatten)]
    sheet: SheetArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// celblit's own sheet JSON
    Celblit,
    /// TexturePacker's JSON (Hash), for Phaser, PixiJS and others
    #[value(name = "texturepacker")]
    TexturePacker,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let format = match args.format {
        Format::Celblit => JsonFormat::Celblit,
        Format::TexturePacker => JsonFormat::TexturePacker,
    };
    let packer = Packer::new().with_padding(args.padding).with_extrude(args.extrude).with_keep_grid(args.keep_grid);
    let packer = packer
        .with_power_of_two(args.pot)
        .with_max_size(args.max_size)
        .with_format(format)
        .with_limits(args.limits.limits());
    let bar = progress_bar();
    let show = |share: f32| bar.set_position((share * 100.0) as u64);
    let packed = packer.pack_files(&args.inputs, &args.sheet.options(), &args.out, show);
    bar.finish_and_clear();
    say(format_args!("{}: {}", args.out.display(), packed?))?;
    Ok(ExitCode::SUCCESS)
}

/// It shows only on a terminal, and leaves no trace.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} packing {bar:40} {percent}% {elapsed}");
    let bar = ProgressBar::new(100).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
