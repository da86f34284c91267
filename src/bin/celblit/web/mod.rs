//! `celblit web`: a game as one HTML file.

mod build;
mod files;
mod page;
mod serve;

use crate::terminal::say;
use celblit::Error;
use files::Archive;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Builds the game in this package into one HTML file that plays in a browser
///
/// The file needs no server and no other file. The game's source stays as it is, and its flags come from the address,
/// as in game.html?seed=7. The only other tool is Rust's own target: rustup target add wasm32-unknown-unknown
#[derive(clap::Args)]
#[command(after_help = "Examples:
  celblit web --out game.html
  celblit web --assets art --assets sounds --out index.html
  celblit web --example walker --serve")]
pub struct Args {
    /// Where to write the page
    #[arg(long, value_name = "FILE.html", required_unless_present = "serve")]
    out: Option<PathBuf>,
    /// Pack all of this folder, for the game to load as if from disk. Without it, the files that the game names in
    /// full are packed, with those that they name
    #[arg(long, value_name = "FOLDER")]
    assets: Vec<PathBuf>,
    /// Serve the page to this computer alone, until Ctrl+C. Port 0 is any that is free
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8640")]
    serve: Option<u16>,
    #[command(flatten)]
    target: build::Target,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    // All that can be refused at once is, as the build may take minutes.
    args.out.as_deref().map(check_name).transpose()?;
    args.assets.iter().try_for_each(|folder| files::check_folder(folder))?;
    let server = args.serve.map(serve::Server::bind).transpose()?;

    let program = build::build(&args.target)?;
    let (template, code) = page::split(&program)?;
    let archive = match &args.assets[..] {
        [] => Archive::of_named_files(&code)?,
        folders => Archive::of_folders(folders, &code)?,
    };
    archive.summary().map(say).transpose()?;
    let page = page::fill(&template, &program.name, &code, archive.bytes())?;
    if let Some(path) = &args.out {
        write(path, &page).map_err(|error| Error::from(error).at("cannot be written").in_file(path))?;
        say(format_args!("wrote {} ({} KB)", path.display(), page.len().div_ceil(1000)))?;
    }
    if let Some(server) = server {
        say(format_args!("serving {} until Ctrl+C", server.address()?))?;
        server.serve(&page);
    }
    Ok(ExitCode::SUCCESS)
}

/// A browser shows a file of any other name as text, and a slip here would overwrite a source file.
fn check_name(path: &Path) -> Result<(), Error> {
    if files::is_page(path) {
        return Ok(());
    }
    Err(Error::new("the page is HTML").in_file(path).with_cure("end its name with .html"))
}

fn write(path: &Path, page: &str) -> std::io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(path, page)
}
