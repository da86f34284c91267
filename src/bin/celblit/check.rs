//! `celblit check`: a pre-flight list for a file of art, or for all of them.

use crate::limit_args::LimitArgs;
use crate::sheet_args::SheetArgs;
use crate::terminal::print;
use celblit::Error;
use celblit::tools::{FolderReport, Report, check_all, check_from};
use std::path::PathBuf;
use std::process::ExitCode;

/// Looks for faults in a sheet, a map or a font that players would see, and tells how much memory it takes
///
/// Each finding says where it is, what players would see, and the cure. A warning is probably a mistake. A note is often
/// intended, or harmless in celblit.
#[derive(clap::Args)]
#[command(after_help = "Exits with 0 if there are no warnings, 1 if there are, and 2 on an error.

Examples:
  celblit check hero.aseprite
  celblit check hero.png --grid 32x32 --budget 0.5 --json
  celblit check --all art")]
pub struct Args {
    /// A file of any format that celblit reads, or a folder of numbered images
    file: PathBuf,
    /// Check each file under the folder, at any depth
    #[arg(long, conflicts_with = "SheetArgs")]
    all: bool,
    /// Warn if a file's decoded pixels take more memory than this
    #[arg(long, value_name = "MB", value_parser = parse_budget)]
    budget: Option<f64>,
    /// Print JSON in place of text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sheet: SheetArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let assets = args.limits.assets();
    if args.all {
        let report = args.budget.into_iter().fold(check_all(&assets, &args.file)?, FolderReport::with_budget);
        print(&if args.json { report.to_json() } else { format!("{report}\n") })?;
        let has_errors = report.files().any(|(_, outcome)| outcome.is_err());
        return Ok(ExitCode::from(if has_errors { 2 } else { u8::from(!report.is_clean()) }));
    }
    let report = check_from(&assets, &args.file, &args.sheet.options())?;
    let report = args.budget.into_iter().fold(report, Report::with_budget);
    print(&if args.json { report.to_json() } else { format!("{report}\n") })?;
    Ok(ExitCode::from(u8::from(!report.is_clean())))
}

fn parse_budget(text: &str) -> Result<f64, &'static str> {
    let text = text.to_ascii_uppercase();
    let number = text.trim().strip_suffix("MB").unwrap_or(&text).trim().parse();
    number.ok().filter(|&megabytes| megabytes >= 0.0).ok_or("give a number of megabytes, such as 16 or 0.5")
}
