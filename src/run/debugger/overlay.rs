//! The debugger's panel, along the bottom of the picture: a line of status, a line of keys, and the timeline.

use super::Status;
use crate::color::Color;
use crate::draw::{Framebuffer, Text};
use crate::game::{Button, Departure, Input};
use crate::geometry::{Rect, Size};
use crate::time::TICKS_PER_SECOND;
use std::fmt::Write;

const MARGIN: i32 = 4;
const TIMELINE_HEIGHT: i32 = 10;

const PANEL: Color = Color::rgba(12, 14, 24, 216);
const DIM: Color = Color::hex(0x9aa3bd);
const UNPLAYED: Color = Color::hex(0x343b52);
const PLAYED: Color = Color::hex(0x5f9bd8);
const WARNING: Color = Color::hex(0xff6b5e);

/// The part of the screen that scrubs when it is clicked.
pub(super) fn timeline(screen: Size) -> Rect {
    Rect::from((0, screen.height as i32 - TIMELINE_HEIGHT, screen.width, TIMELINE_HEIGHT))
}

/// The tick that a column of the screen stands for.
pub(super) fn tick_at(x: i32, screen: Size, length: u64) -> u64 {
    let width = track_width(screen);
    let along = u128::from((x - MARGIN).max(0) as u64).min(width);
    ((along * u128::from(length) + width / 2) / width) as u64
}

/// `speed` is a multiple of the game's own, and there is none in a pause.
pub(super) fn draw(screen: &mut Framebuffer, status: Status, speed: Option<f64>, input: &Input) {
    let size = screen.size();
    let (status_line, keys_line) = (status_line(status, speed, input), keys_line(status, speed.is_none()));
    let width = size.width as i32 - 2 * MARGIN;
    let departure = status.departure.map(|departure| departure.to_string());
    let lines = [(departure.as_ref(), WARNING), (Some(&status_line), Color::WHITE), (Some(&keys_line), DIM)];
    let texts = lines.into_iter().filter_map(|(line, color)| Some(Text::new(line?.as_str()).color(color).wrap(width)));
    let mut y = timeline(size).y - texts.clone().map(|text| text.size().height as i32).sum::<i32>();
    screen.fill_rect((0, y - 2, size.width, size.height), PANEL);
    for text in texts {
        screen.draw_text(text, (MARGIN, y));
        y += text.size().height as i32;
    }
    draw_timeline(screen, status);
}

fn draw_timeline(screen: &mut Framebuffer, status: Status) {
    let width = track_width(screen.size());
    let column = |tick: u64| (u128::from(tick) * width / u128::from(status.length.max(1))) as i32;
    let top = timeline(screen.size()).y;
    screen.fill_rect((MARGIN, top + 3, width as i32, 4), UNPLAYED);
    screen.fill_rect((MARGIN, top + 3, column(status.latest), 4), PLAYED);
    if let Some(Departure::Game(tick) | Departure::OnlyPicture(tick) | Departure::Picture(tick)) = status.departure {
        screen.fill_rect((MARGIN + column(tick) - 1, top + 1, 2, 8), WARNING);
    }
    screen.fill_rect((MARGIN + column(status.tick) - 1, top + 1, 2, 8), Color::WHITE);
}

fn track_width(screen: Size) -> u128 {
    u128::from(screen.width.saturating_sub(2 * MARGIN as u32).max(1))
}

fn status_line(status: Status, speed: Option<f64>, input: &Input) -> String {
    let seconds = status.tick / TICKS_PER_SECOND;
    let pace = match speed {
        _ if !status.running => "ended".into(),
        Some(speed) => format!("x{speed}"),
        None => "paused".into(),
    };
    let source = if status.hears_input { "live" } else { "replay" };
    let (tick, length) = (status.tick, status.length);
    let mut line = format!("tick {tick} of {length}   {}:{:02}   {source}, {pace}  ", seconds / 60, seconds % 60);
    for button in Button::all().filter(|&button| input.held(button)) {
        let _ = write!(line, " [{button}]");
    }
    line
}

fn keys_line(status: Status, paused: bool) -> String {
    let take_over = if status.hears_input { "" } else { "F4 take over   " };
    let pause = if paused { "play" } else { "pause" };
    let back = if status.can_rewind { "F6 back   " } else { "" };
    format!("F1 hide   F2 slower   F3 faster   {take_over}F5 {pause}   {back}F7 step")
}
