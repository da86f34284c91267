//! `celblit export`: writes each picture of a file as a PNG.

use crate::limit_args::LimitArgs;
use crate::rect_arg::parse_rect;
use crate::sheet_args::SheetArgs;
use crate::terminal::say;
use celblit::tools::Export;
use celblit::{Error, Rect, Span};
use std::path::PathBuf;
use std::process::ExitCode;

/// Writes each frame of a sheet, glyph of a font or level of a map as a PNG, or a sound as a WAV file
///
/// They are named 0.png, 1.png and so on, as `celblit inspect` numbers them, and are untrimmed and unrotated. A
/// sound is 0.wav, in 16 bits at its own rate and channels.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  celblit export hero.json --out frames
  celblit export tiles.bmp --grid 16x16 --color-key ff00ff --out tiles
  celblit export dungeon.tmx --region=0,0,640,360 --at-ms 500 --out views")]
pub struct Args {
    /// A file of any format that celblit reads, or a folder of numbered images
    file: PathBuf,
    /// The folder to write into; it is made if need be
    #[arg(long, short, value_name = "FOLDER")]
    out: PathBuf,
    /// Draw only this part of a map, in pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_rect, allow_hyphen_values = true)]
    region: Option<Rect>,
    /// Draw a map's animated tiles as they are after so many milliseconds
    #[arg(long, value_name = "N")]
    at_ms: Option<u32>,
    /// Draw a map as its editor shows it: with tile objects, the tiles of entities and the background image
    #[arg(long)]
    editor_look: bool,
    #[command(flatten)]
    sheet: SheetArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let export = args.region.into_iter().fold(Export::new(), Export::with_region);
    let export = args.at_ms.map(Span::millis).into_iter().fold(export, Export::with_time);
    let written = export.with_editor_look(args.editor_look).write_from(
        &args.limits.assets(),
        &args.file,
        &args.sheet.options(),
        &args.out,
    )?;
    let is_sound = written == 1 && celblit::Sound::load_from(&args.limits.assets(), &args.file).is_ok();
    let noun = if is_sound {
        "sound"
    } else if written == 1 {
        "picture"
    } else {
        "pictures"
    };
    say(format_args!("wrote {written} {noun} to {}", args.out.display()))?;
    Ok(ExitCode::SUCCESS)
}
