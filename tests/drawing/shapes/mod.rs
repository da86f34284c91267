//! Shapes, panels and tiling, against pictures written as characters and against their rules.

mod panels;
mod pictures;
mod rules;
