//! Turning what happens in a run into the lines of a replay.

use super::Checksum;
use crate::game::quoted::Quoted;
use crate::game::{Button, InputEvent, PadEvent, SavedData};
use crate::geometry::{Point, Size};
use crate::time::TICKS_PER_SECOND;
use std::fmt::{self, Write};

/// The ticks from one checksum of the picture to the next, and those in one line of the state's.
pub(in crate::game) const CHECKSUM_PERIOD: u64 = TICKS_PER_SECOND;
/// What comes before the version's one digit, at the start of the file.
pub(super) const SIGNATURE: &str = "celblit replay ";

/// What a run started from.
pub(in crate::game) struct Header {
    pub seed: u64,
    pub size: Size,
    pub saved: SavedData,
    pub flags: String,
}

/// Something that a replay keeps of a tick.
#[derive(Clone, Copy, Debug)]
pub(in crate::game) enum Entry {
    Event(InputEvent),
    /// The checksum of the game's state.
    State(u16),
    /// The checksum of the picture.
    Frame(u32),
}

/// Writing to a `String` cannot fail, so those results are ignored here.
#[derive(Clone)]
pub(super) struct Transcript {
    /// The lines that have not been taken yet.
    pub text: String,
    /// The oldest version that has every line so far. The first line says 1 until its owner mends it.
    pub version: u8,
    /// The state checksums that wait for their line, and the tick of the last.
    states: String,
    states_until: u64,
    last_frame: Option<u64>,
}

impl Transcript {
    /// `recorded` marks a replay that is written as the game runs, and so may be cut short.
    pub fn new(Header { seed, size, saved, flags }: &Header, recorded: bool) -> Self {
        let mut text = String::with_capacity(1024);
        let _ = writeln!(text, "{SIGNATURE}1\n{}seed {seed}\nsize {size}", if recorded { "recorded\n" } else { "" });
        if !flags.is_empty() {
            let _ = writeln!(text, "flags {}", Quoted(flags));
        }
        saved.lines().for_each(|value| text += &format!("saved {value}\n"));
        Self { text, version: 1, states: String::with_capacity(256), states_until: 0, last_frame: None }
    }

    /// A whole replay that ends on tick `ticks`.
    pub fn whole(header: &Header, entries: &mut dyn Iterator<Item = (u64, Entry)>, ticks: u64) -> String {
        let mut transcript = Self::new(header, false);
        entries.for_each(|(tick, entry)| transcript.add(tick, entry));
        transcript.into_replay(ticks)
    }

    /// Ends a transcript of which no text has been taken.
    pub fn into_replay(mut self, ticks: u64) -> String {
        self.end(ticks);
        self.text.replace_range(SIGNATURE.len()..=SIGNATURE.len(), &self.version.to_string());
        self.text
    }

    pub fn add(&mut self, tick: u64, entry: Entry) {
        match entry {
            Entry::Event(event) => self.event(tick, event),
            Entry::State(checksum) => {
                let _ = write!(self.states, "{checksum:04x}");
                self.states_until = tick;
                if tick > 0 && tick.is_multiple_of(CHECKSUM_PERIOD) {
                    self.write_states();
                }
            }
            Entry::Frame(crc) => {
                if self.last_frame.replace(tick) != Some(tick) {
                    let _ = writeln!(self.text, "{}", Checksum { tick, crc });
                }
            }
        }
    }

    pub fn end(&mut self, tick: u64) {
        // After a panic the last state is of the tick before, and its line would come out of order.
        if self.states_until == tick {
            self.write_states();
        }
        self.line(tick, format_args!("end"));
    }

    fn write_states(&mut self) {
        if !self.states.is_empty() {
            let _ = writeln!(self.text, "{} state crc32 {}", self.states_until, self.states);
            self.states.clear();
            self.version = 2;
        }
    }

    fn event(&mut self, tick: u64, event: InputEvent) {
        if let InputEvent::Pad(..) | InputEvent::Down(Button::Pad(_)) | InputEvent::Up(Button::Pad(_)) = event {
            self.version = 2;
        }
        match event {
            InputEvent::Down(button) => self.line(tick, format_args!("down {button}")),
            InputEvent::Up(button) => self.line(tick, format_args!("up {button}")),
            InputEvent::Text(c) => self.line(tick, format_args!("text {}", Quoted(c.encode_utf8(&mut [0; 4])))),
            InputEvent::Mouse(Some(Point { x, y })) => self.line(tick, format_args!("mouse {x} {y}")),
            InputEvent::Mouse(None) => self.line(tick, format_args!("mouse outside")),
            InputEvent::Wheel(Point { x, y }) => self.line(tick, format_args!("wheel {x} {y}")),
            InputEvent::Focus(true) => self.line(tick, format_args!("focus gained")),
            InputEvent::Focus(false) => self.line(tick, format_args!("focus lost")),
            InputEvent::Close => self.line(tick, format_args!("close")),
            InputEvent::Pad(pad, event) => {
                let mut line =
                    |action: fmt::Arguments<'_>| self.line(tick, format_args!("pad {} {action}", pad as u8 + 1));
                match event {
                    PadEvent::Plugged => line(format_args!("plugged")),
                    PadEvent::Unplugged => line(format_args!("unplugged")),
                    PadEvent::Down(button) => line(format_args!("down {}", Button::Pad(button))),
                    PadEvent::Up(button) => line(format_args!("up {}", Button::Pad(button))),
                    PadEvent::LeftStick(Point { x, y }) => line(format_args!("left stick {x} {y}")),
                    PadEvent::RightStick(Point { x, y }) => line(format_args!("right stick {x} {y}")),
                    PadEvent::LeftTrigger(position) => line(format_args!("left trigger {position}")),
                    PadEvent::RightTrigger(position) => line(format_args!("right trigger {position}")),
                }
            }
        }
    }

    fn line(&mut self, tick: u64, action: fmt::Arguments<'_>) {
        let _ = writeln!(self.text, "{tick} {action}");
    }
}
