//! Files as real games have them, where a reader could easily differ from the format's own tools.
//!
//! Each folder of `data` is one case, and its `expected.json` says where the right answer comes from. The other files
//! here try the rest of each case's kind.

mod aseprite_tags;
mod atlases;
mod cases;
mod fonts;
mod maps;

use crate::atlases::support::png;
use celblit::tools::{Fault, Severity, check_from};
use celblit::{Assets, SheetOptions};

/// The folder of one case.
fn case(name: &str) -> Assets {
    Assets::folder(format!("{}/tests/files/faults/data/{name}", env!("CARGO_MANIFEST_DIR")))
}

/// Each `.png` is given as rows of letters, and anything else as its text.
fn files(files: &[(&str, &str)]) -> Assets {
    Assets::embedded(
        files.iter().map(|&(name, text)| (name, if name.ends_with(".png") { png(text) } else { text.into() })),
    )
}

/// The warnings of `check`, each as its fault and as it is printed.
#[track_caller]
fn warnings(assets: &Assets, path: &str) -> Vec<(Fault, String)> {
    let report = check_from(assets, path, &SheetOptions::new()).unwrap();
    let warnings = report.findings().iter().filter(|finding| finding.severity() == Severity::Warning);
    warnings.map(|finding| (finding.fault(), finding.to_string())).collect()
}

/// Checks that there is exactly one warning.
#[track_caller]
fn assert_warns(assets: &Assets, path: &str, fault: Fault, words: &str) {
    let found = warnings(assets, path);
    assert!(matches!(&found[..], [only] if only.0 == fault && only.1.contains(words)), "{found:#?}");
}
