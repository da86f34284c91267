//! Looking inside any file that celblit reads: what it holds, and its pictures.

mod export;
mod font_report;
mod inspection;
mod map_report;
mod sheet_report;
#[cfg(feature = "sound")]
mod sound_report;
mod table;

pub use export::Export;
pub use inspection::Inspection;
