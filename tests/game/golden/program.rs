//! Running the `celblit` command in a folder of its own.

use super::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use celblit::Image;
use std::fs;
use std::process::Command;
use tempfile::{TempDir, tempdir};

pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, row)| picture(&[row]).save_png(folder.path().join(name)).unwrap());
    fs::write(folder.path().join("Cargo.toml"), "").unwrap();
    folder
}

pub fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_celblit"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

/// The exit code, and all that was printed, with `/` between folders.
pub fn outcome(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text.replace(std::path::MAIN_SEPARATOR, "/"))
}

#[track_caller]
pub fn expect(folder: &TempDir, arguments: &str, code: i32, part: &str) {
    let (found, text) = outcome(&mut command(folder, arguments));
    assert_eq!(found, code, "{text}");
    assert_says(&text, part);
}

/// The pictures that a report holds, in order.
pub fn pictures_in(page: &str) -> Vec<Image> {
    let decode = |rest: &str| Image::decode(&BASE64_STANDARD.decode(rest.split('"').next().unwrap()).unwrap()).unwrap();
    page.split("src=\"data:image/png;base64,").skip(1).map(decode).collect()
}
