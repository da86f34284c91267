//! Letting the machine play: random input until something breaks, and then the least of it that still does.

mod hands;
mod hunt;
mod options;
mod shrink;
mod trial;

pub(super) use hunt::hunt;
pub use options::Monkey;
