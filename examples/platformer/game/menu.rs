//! A list to choose from, with the keyboard or a gamepad.

use super::art::{Art, CREAM, GOLD};
use super::controls::{CONFIRM, DOWN, UP};
use super::sounds::Sounds;
use celblit::prelude::*;

const ROW_HEIGHT: i32 = 24;
const MARGIN: i32 = 12;

#[derive(Clone)]
pub struct Menu<T: 'static> {
    items: &'static [(T, &'static str)],
    cursor: usize,
}

impl<T: Copy> Menu<T> {
    pub fn new(items: &'static [(T, &'static str)]) -> Self {
        Self { items, cursor: 0 }
    }

    pub fn current(&self) -> T {
        self.items[self.cursor].0
    }

    /// Moves the cursor, and gives the item that was chosen on this tick.
    pub fn update(&mut self, tick: &mut Tick, sounds: &Sounds) -> Option<T> {
        let (input, count) = (tick.input(), self.items.len());
        if input.repeated(UP) || input.repeated(DOWN) {
            self.cursor = (self.cursor + if input.repeated(UP) { count - 1 } else { 1 }) % count;
            tick.play(&sounds.blip);
        }
        input.pressed(CONFIRM).then(|| {
            tick.play(&sounds.choice);
            self.current()
        })
    }

    /// Draws it centred, with its top at `top`. An item may have a value to show at its right.
    pub fn draw(&self, screen: &mut Framebuffer, art: &Art, top: i32, width: i32, value: impl Fn(T) -> Option<String>) {
        let frame = Rect::from((320 - width / 2, top, width, self.items.len() as i32 * ROW_HEIGHT + 2 * MARGIN));
        screen.draw_panel(&art.panel, frame);
        for (index, &(item, name)) in self.items.iter().enumerate() {
            let (y, chosen) = (top + MARGIN + index as i32 * ROW_HEIGHT, index == self.cursor);
            let color = if chosen { GOLD } else { CREAM };
            if chosen {
                screen.draw(art.spark_icon.sprite().scale(2), (frame.x + 14, y + 5));
            }
            screen.draw_text(Text::new(name).scale(2).color(color), (frame.x + 36, y - 1));
            if let Some(value) = value(item) {
                screen.draw_text(
                    Text::new(&value).scale(2).color(color).align(Align::Right),
                    (frame.right() - 20, y - 1),
                );
            }
        }
    }
}
