//! The furniture around the stage: where it is, its colours, and drawing it.

use super::label::Label;
use crate::prelude::*;
use std::fmt::Display;
use std::ops::Range;

pub const PANEL: Color = Color::hex(0x171a24);
pub const WELL: Color = Color::hex(0x2a2f3e);
pub const INK: Color = Color::hex(0xe8ecf4);
pub const DIM: Color = Color::hex(0x8a93a8);
pub const GOLD: Color = Color::hex(0xffcd75);
pub const BLUE: Color = Color::hex(0x5fcdf7);
pub const GREEN: Color = Color::hex(0x8fe070);
pub const PINK: Color = Color::hex(0xff7ab0);

pub const TITLE: Rect = Rect::new(6, 1, 628, 14);
pub const SIDE: Rect = Rect::new(0, 16, 132, 314);
/// The stage of a subject that has no strip.
pub const TALL_STAGE: Rect = Rect::new(132, 16, 508, 314);
pub const STAGE: Rect = Rect::new(132, 16, 508, 272);
pub const STATUS: Rect = Rect::new(6, 331, 628, 14);
pub const HINTS: Rect = Rect::new(6, 345, 628, 14);
pub const STRIP: Slots = Slots { first: Rect::new(133, 291, 37, 37), across: true, count: 13, gap: 2 };

const ROW_HEIGHT: u32 = 13;

/// Writes in a bar, from its left end or its right.
pub fn write(screen: &mut Framebuffer, bar: Rect, align: Align, color: Color, words: impl Display) {
    let x = if align == Align::Right { bar.right() } else { bar.x };
    screen.clipped(bar, |screen| {
        screen.draw_text(Text::new(format_args!("{words}")).align(align).color(color), (x, bar.y))
    });
}

/// Writes a name on the stage, just above a point of the screen.
pub fn tag(screen: &mut Framebuffer, name: &str, at: Point, color: Color) {
    let label = Label::new(name, 120);
    screen.draw_text(Text::new(format_args!("{label}")).color(color).outline(PANEL), (at.x + 1, at.y - 13));
}

/// The index after a step each way that was asked for, going round at the ends.
pub fn stepped(index: usize, length: usize, back: bool, on: bool) -> Option<usize> {
    (back != on && length > 0).then(|| (if on { index + 1 } else { index + length - 1 }) % length)
}

/// A row or a column of equal places that shows the part of a list around its chosen item.
#[derive(Clone, Copy)]
pub struct Slots {
    first: Rect,
    across: bool,
    count: usize,
    gap: u32,
}

impl Slots {
    /// Lines of the side panel. The one before them is for their heading.
    pub const fn lines(lines: Range<usize>) -> Self {
        let top = SIDE.y + (lines.start as u32 * ROW_HEIGHT) as i32;
        Self {
            first: Rect::new(2, top, SIDE.width - 7, ROW_HEIGHT),
            across: false,
            count: lines.end - lines.start,
            gap: 0,
        }
    }

    /// The items that show, and where. They move a page at a time, so that the eye and the mouse can follow.
    fn shown(self, length: usize, chosen: usize) -> impl Iterator<Item = (usize, Rect)> {
        let start = chosen / self.count * self.count;
        let step = if self.across { (self.first.width + self.gap, 0) } else { (0, self.first.height + self.gap) };
        (start..length)
            .zip(0..self.count as u32)
            .map(move |(item, n)| (item, self.first.moved((n * step.0, n * step.1))))
    }

    /// The item that was clicked, or that the wheel has turned to.
    pub fn picked(self, input: &Input, length: usize, chosen: usize) -> Option<usize> {
        let mouse = input.mouse()?;
        let (item, _) = self.shown(length, chosen).find(|(_, place)| place.contains(mouse))?;
        let turned = stepped(chosen, length, input.wheel().y < 0, input.wheel().y > 0);
        if input.pressed(MouseButton::Left) { Some(item) } else { turned }
    }

    /// Draws a list of names. `item` gives each, and whether it is in use.
    pub fn draw_names<'a>(
        self,
        screen: &mut Framebuffer,
        heading: &str,
        (length, chosen): (usize, usize),
        item: impl Fn(usize) -> (&'a str, bool),
    ) {
        let inset = |line: Rect| Rect::new(line.x + 4, line.y, line.width - 6, line.height);
        let above = inset(self.first).moved((0, -(ROW_HEIGHT as i32)));
        write(screen, above, Align::Left, DIM, heading);
        write(screen, above, Align::Right, DIM, format_args!("{}/{length}", length.min(chosen + 1)));
        for (index, line) in self.shown(length, chosen) {
            let (name, in_use) = item(index);
            if index == chosen {
                screen.fill_rect(line, WELL);
                screen.fill_rect((line.x, line.y, 2, line.height), GOLD);
            }
            let (line, color) = (
                inset(line),
                if !in_use {
                    DIM
                } else if index == chosen {
                    GOLD
                } else {
                    INK
                },
            );
            let label = Label::new(name, line.width);
            write(screen, line, Align::Left, color, label);
            if !in_use {
                screen.fill_rect((line.x, line.y + 7, label.width(), 1), DIM);
            }
        }
    }

    /// Draws small pictures, all at the scale that fits one of the size `largest`.
    pub fn draw_cells<'a>(
        self,
        screen: &mut Framebuffer,
        largest: Size,
        (length, chosen): (usize, usize),
        cell: impl Fn(usize) -> &'a Cell,
    ) {
        let room = f64::from(self.first.width - 4) / f64::from(largest.width.max(largest.height).max(1));
        let scale = if room < 1.0 { room } else { room.floor() };
        for (index, place) in self.shown(length, chosen) {
            screen.fill_rect(place, WELL);
            screen.draw(cell(index).sprite().pivot(Pivot::Center).scale(scale), place.center());
            if index == chosen {
                screen.draw_shape(Shape::rect(place).stroke(1), GOLD);
            }
        }
    }
}

/// The size that holds each of these cells.
pub fn largest<'a>(cells: impl Iterator<Item = &'a Cell>) -> Size {
    let holding = |so_far: Size, size: Size| Size::new(so_far.width.max(size.width), so_far.height.max(size.height));
    cells.map(Cell::size).fold(Size::default(), holding)
}
