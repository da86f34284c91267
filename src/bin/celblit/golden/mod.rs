//! `celblit golden`: runs golden tests, and reviews and settles the changes that they leave pending.

mod command;
mod entry;
mod report;
mod settle;
mod store;
mod suite;
mod test;
mod unused;

pub use command::{Args, run};
