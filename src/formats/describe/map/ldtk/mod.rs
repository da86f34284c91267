//! LDtk projects, and the levels that are saved apart from them.

pub(crate) mod description;
mod entities;
mod levels;
mod project;

pub(crate) use project::describe;
