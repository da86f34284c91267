//! Golden-image tests: compare a picture, or every tick of a game, with one that you have looked at and accepted.
//!
//! | To check | Use |
//! | --- | --- |
//! | one picture against a PNG | [`assert_golden!`](crate::assert_golden) |
//! | every tick of a game, played on a [`Harness`] | [`assert_golden_run!`](crate::assert_golden_run) |
//! | what those ticks sound like, against a WAV (feature `sound`) | `assert_golden_sound!` |
//! | that no input breaks a game | [`Monkey`] |
//! | a small picture against rows of characters | [`assert_picture`] |
//! | two pictures or files, without failing a test | [`Difference`] |
//!
//! Goldens are kept in `tests/goldens/NAME.png`. A test that fails leaves `NAME.new.png` and `NAME.diff.png` there,
//! and running it with `CELBLIT_BLESS=1` accepts the new picture. To look before you accept, run `celblit golden test`,
//! `report` and `accept`. `docs/testing.md` walks through it.

mod check;
mod checksums;
mod claim;
mod difference;
mod file;
mod harness;
mod ledger;
mod mode;
mod monkey;
mod panics;
mod perception;
mod player;
mod run;
#[cfg(feature = "sound")]
mod sound;
mod store;
mod text;
mod tolerance;

pub use checksums::__compare_replays;
pub use difference::Difference;
pub use file::Golden;
pub use harness::Harness;
pub(crate) use mode::blessing_requested;
pub use monkey::Monkey;
pub use text::assert_picture;
pub use tolerance::Tolerance;
