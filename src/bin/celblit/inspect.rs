//! `celblit inspect`: tells what a file holds.

use crate::limit_args::LimitArgs;
use crate::sheet_args::SheetArgs;
use crate::terminal::print;
use celblit::Error;
use celblit::tools::Inspection;
use std::path::PathBuf;
use std::process::ExitCode;

/// Lists the frames, clips and slices of a sheet, the glyphs of a font, the levels of a map or the length of a sound
#[derive(clap::Args)]
#[command(after_help = "Examples:
  celblit inspect hero.aseprite
  celblit inspect tiles.png --grid 16x16 --spacing 1 --json")]
pub struct Args {
    /// A file of any format that celblit reads, or a folder of numbered images
    file: PathBuf,
    /// Print JSON in place of tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sheet: SheetArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let inspection = Inspection::load_from(&args.limits.assets(), &args.file, &args.sheet.options())?;
    print(&if args.json { inspection.to_json() } else { inspection.to_string() })?;
    Ok(ExitCode::SUCCESS)
}
