//! What the viewers of sheets, maps, fonts and sounds have in common.

use crate::prelude::*;
use crate::tools::inspect::Inspection;

/// Keys, and what they do.
pub type Help = [(&'static str, &'static str)];

/// Something to look at. It has the side panel, the stage, the status line and the right of the title bar.
pub trait Subject {
    /// Takes a new version of its file and keeps the user's place. False if the file is now of another kind.
    fn reload(&mut self, file: &Inspection) -> bool;

    fn update(&mut self, input: &Input);

    /// Follows `update`, for a subject that can be heard.
    #[cfg(feature = "sound")]
    fn play(&mut self, _: &mut crate::sound::Mixer) {}

    fn draw(&self, screen: &mut Framebuffer);

    /// Its own keys, the most needed first.
    fn keys(&self) -> &'static Help;

    /// Whether it can be dragged, and has a backdrop.
    fn has_stage(&self) -> bool {
        true
    }

    /// Its keys that only the help lists.
    fn rarer_keys(&self) -> &'static Help {
        &[]
    }
}

/// Whether the arrows are to pan, where they usually step through a list.
pub fn shifted(input: &Input) -> bool {
    input.held(Key::LeftShift) || input.held(Key::RightShift)
}

/// Where an item is in a new version of its list: where it was if the name there is the same, or else by its name.
pub fn find_again<'a>(name: &str, index: usize, names: impl Iterator<Item = &'a str> + Clone) -> usize {
    let unmoved = (names.clone().nth(index) == Some(name)).then_some(index);
    let found = unmoved.or_else(|| names.clone().position(|other| other == name));
    found.unwrap_or_else(|| index.min(names.count().saturating_sub(1)))
}
