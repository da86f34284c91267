//! The web page of changes that `golden report` and `diff --report` write. Pictures, sounds, style and script are all
//! inside it, so CI can keep it as one file.

mod html;
mod page;
pub mod pictures;
pub mod sounds;
mod timeline;

pub use page::{Card, Change, Kind, write};
