//! What the `celblit` command does with art, for a test, a build script or an editor to call.
//!
//! | Command | Call |
//! | --- | --- |
//! | `view` | [`Viewer`] |
//! | `inspect`, `export` | [`Inspection`], [`Export`] |
//! | `check`, `pack` | [`check`], [`check_all`], [`Packer`] |
//!
//! ```no_run
//! use celblit::tools::{Packer, check};
//! use celblit::{Sheet, SheetOptions};
//! let report = check("art/hero.aseprite", &SheetOptions::new())?.with_budget(2);
//! assert!(report.is_clean(), "{report}");
//! Packer::new().pack(&Sheet::load("art/hero.aseprite")?)?.save("assets/hero.json")?;
//! # Ok::<(), celblit::Error>(())
//! ```

mod contents;
mod inspect;
mod prepare;
mod viewer;

pub use inspect::{Export, Inspection};
pub use prepare::{
    Fault, Finding, FolderReport, JsonFormat, Packed, Packer, Report, Severity, check, check_all, check_from,
};
pub use viewer::Viewer;

/// Lets the `celblit` command write a file as the tools do: whole or not at all, into a folder that is made if need be.
#[doc(hidden)]
pub fn __write_file(path: impl AsRef<std::path::Path>, bytes: &[u8]) -> Result<(), crate::Error> {
    crate::files::write_atomic(path.as_ref(), bytes)
}
