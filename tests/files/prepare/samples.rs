//! Real files from other people's tools, which are not ours to include.
//!
//! `CELBLIT_SAMPLES` names a folder of `KIND/CASE/` folders. Each has an `expected.json` whose `input` is the file to
//! open, or a `list.json` with an array of such objects.

use super::assert_survives;
use celblit::Sheet;
use celblit::tools::Packer;
use std::io::Write;
use std::path::{Path, PathBuf};

fn inputs(case: &Path) -> Vec<PathBuf> {
    let text = ["expected.json", "list.json"].iter().find_map(|name| std::fs::read(case.join(name)).ok());
    let described: serde_json::Value = serde_json::from_slice(&text.unwrap()).unwrap();
    let all = described.as_array().map_or(std::slice::from_ref(&described), Vec::as_slice);
    all.iter().map(|one| case.join(one["input"].as_str().unwrap())).collect()
}

#[test]
fn every_sample_sheet_packs_and_loads_again_unchanged() {
    let Some(root) = std::env::var_os("CELBLIT_SAMPLES") else {
        // The test runner hides `eprintln!` for a test that passes.
        return writeln!(std::io::stderr(), "skipped the sample sheets: CELBLIT_SAMPLES is not set").unwrap();
    };
    let cases = ["aseprite", "atlas", "png"].iter().flat_map(|kind| Path::new(&root).join(kind).read_dir().unwrap());
    let paths: Vec<PathBuf> = cases.flat_map(|case| inputs(&case.unwrap().path())).collect();
    assert!(!paths.is_empty());
    for path in paths {
        assert_survives(&Sheet::load(&path).unwrap(), Packer::new(), &path.to_string_lossy());
    }
}
