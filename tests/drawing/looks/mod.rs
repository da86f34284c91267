//! Outlines around sprites, and lights in the dark.

mod lights;
mod outline;
