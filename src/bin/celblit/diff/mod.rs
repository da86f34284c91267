//! `celblit diff`: compares the pixels of two files or two folders.

mod command;
mod json;
mod pair;

pub use command::{Args, run};
