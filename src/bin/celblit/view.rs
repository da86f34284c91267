//! `celblit view`.

use crate::game_flags::GameFlags;
use crate::limit_args::LimitArgs;
use crate::sheet_args::SheetArgs;
use celblit::tools::Viewer;
use celblit::{Config, Error, Key};
use std::path::PathBuf;
use std::process::ExitCode;

/// Plays a sheet or a sound, or shows a map or a font, in a window that follows changes to the files
///
/// Press H there for the keys. With no display, it saves a PNG and says where.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  celblit view hero.aseprite
  celblit view hero.png --grid 16x16 --color-key top-left
  celblit view dungeon.tmx --headless --screenshot dungeon-view.png")]
pub struct Args {
    /// A file of any format that celblit reads, or a folder of numbered images
    file: PathBuf,
    #[command(flatten)]
    sheet: SheetArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    game: GameFlags,
}

pub fn run(Args { file, sheet, limits, game }: Args) -> Result<ExitCode, Error> {
    if let Some(flag) = game.replacing(&file) {
        let cause = format!("--{} would replace the file that is being viewed", flag.name);
        return Err(Error::new(cause).in_file(&file).with_cure("give it another name"));
    }
    let name = file.file_name().unwrap_or(file.as_os_str()).display();
    let config = Config::new("celblit view")
        .with_title(format!("{name} - celblit view"))
        .with_assets(limits.assets())
        .with_screenshot_key(Key::F12)
        .with_headless_fallback()
        .with_args_from(game.words());
    celblit::run(config, |setup| Viewer::new(setup, &file, &sheet.options()))?;
    Ok(ExitCode::SUCCESS)
}
