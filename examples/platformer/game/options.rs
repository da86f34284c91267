//! The options: volumes, the shake, full screen, and the buttons.

use super::art::Art;
use super::controls::{Action, BACK, LEFT, PAUSE, RIGHT};
use super::menu::Menu;
use super::saved::{LOUDEST, Settings};
use super::sounds::Sounds;
use celblit::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Music,
    Effects,
    Shake,
    FullScreen,
    Button(Action),
    ResetButtons,
    Back,
}

const ITEMS: &[(Item, &str)] = &[
    (Item::Music, "Music"),
    (Item::Effects, "Effects"),
    (Item::Shake, "Screen shake"),
    (Item::FullScreen, "Full screen"),
    (Item::Button(Action::Left), "Left"),
    (Item::Button(Action::Right), "Right"),
    (Item::Button(Action::Jump), "Jump"),
    (Item::Button(Action::Drop), "Drop down"),
    (Item::Button(Action::Talk), "Talk"),
    (Item::ResetButtons, "Reset buttons"),
    (Item::Back, "Back"),
];

#[derive(Clone)]
pub struct Options {
    menu: Menu<Item>,
    /// The action that the next press will be bound to.
    rebinding: Option<Action>,
}

impl Options {
    pub fn new() -> Self {
        Self { menu: Menu::new(ITEMS), rebinding: None }
    }

    /// It tells whether the player has left.
    pub fn update(&mut self, tick: &mut Tick, settings: &mut Settings, sounds: &Sounds) -> bool {
        let input = tick.input();
        if let Some(action) = self.rebinding {
            if let Some(button) = input.presses().next() {
                self.rebinding = None;
                if !input.pressed(PAUSE) {
                    settings.controls.rebind(action, button, tick.saved());
                    tick.play(&sounds.choice);
                }
            }
            return false;
        }

        let chosen = self.menu.update(tick, sounds);
        let step = i8::from(input.repeated(RIGHT)) - i8::from(input.repeated(LEFT));
        let turn = |volume: &mut u8| *volume = volume.saturating_add_signed(step).min(LOUDEST);
        match self.menu.current() {
            Item::Music if step != 0 => turn(&mut settings.music),
            Item::Effects if step != 0 => {
                turn(&mut settings.effects);
                tick.play(&sounds.choice);
            }
            Item::Shake if step != 0 || chosen.is_some() => settings.shake = !settings.shake,
            _ if chosen.is_none() => return input.pressed(BACK),
            Item::FullScreen => tick.toggle_fullscreen(),
            Item::Button(action) => self.rebinding = Some(action),
            Item::ResetButtons => settings.controls.reset(tick.saved()),
            Item::Back => return true,
            Item::Music | Item::Effects | Item::Shake => {}
        }
        settings.save(tick.saved());
        false
    }

    pub fn draw(&self, screen: &mut Framebuffer, settings: &Settings, art: &Art) {
        self.menu.draw(screen, art, 36, 440, |item| match item {
            Item::Music => Some(format!("◀ {} ▶", settings.music)),
            Item::Effects => Some(format!("◀ {} ▶", settings.effects)),
            Item::Shake => Some(if settings.shake { "On" } else { "Off" }.to_owned()),
            Item::Button(action) if self.rebinding == Some(action) => Some("Press a button…".to_owned()),
            Item::Button(action) => Some(settings.controls.label(action)),
            Item::FullScreen | Item::ResetButtons | Item::Back => None,
        });
    }
}
