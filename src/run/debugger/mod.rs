//! The controls of `--debug`. They decide which ticks run and when, and never what happens in one.

mod overlay;

use crate::draw::Framebuffer;
use crate::game::{Button, Departure, Input, InputEvent, Key, MouseButton};
use crate::geometry::{Point, Size};
use crate::image::ImageView;

/// Speeds are counted in eighths of the game's own.
const NORMAL_SPEED: u32 = 8;
const FASTEST_SPEED: u32 = 16 * NORMAL_SPEED;
/// A key that steps starts to repeat after so many sixtieths of a second.
const REPEAT_DELAY: u32 = 18;

/// Where the run stands.
#[derive(Clone, Copy)]
pub(super) struct Status {
    pub tick: u64,
    /// The last tick that has been played.
    pub latest: u64,
    /// That, or the replay's last tick if it is later.
    pub length: u64,
    pub can_rewind: bool,
    pub running: bool,
    /// Whether the next tick is the player's, and not one of a replay or of the past.
    pub hears_input: bool,
    pub departure: Option<Departure>,
}

/// What the session is to do in this turn, in this order.
#[derive(Default)]
pub(super) struct Orders {
    pub seek: Option<u64>,
    pub take_over: bool,
    pub ticks: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Hide,
    Slower,
    Faster,
    TakeOver,
    Pause,
    Back,
    Forward,
}

/// Games seldom bind the function keys. F10 to F12 are left to the system, full screen and screenshots.
const KEYS: [(Key, Command); 7] = [
    (Key::F1, Command::Hide),
    (Key::F2, Command::Slower),
    (Key::F3, Command::Faster),
    (Key::F4, Command::TakeOver),
    (Key::F5, Command::Pause),
    (Key::F6, Command::Back),
    (Key::F7, Command::Forward),
];

pub(super) struct Debugger {
    paused: bool,
    hidden: bool,
    speed: u32,
    /// The eighths of a tick that are due but have not been run.
    owed: u32,
    /// The ticks to step by, from the presses since the last turn.
    steps: i64,
    /// The direction of the stepping key that is down, and for how long it has been.
    held: Option<(i64, u32)>,
    take_over: bool,
    mouse: Option<Point>,
    /// Whether the mouse went down on the timeline and is still down.
    dragging: bool,
    /// The tick that was last pointed at, until the run gets there.
    target: Option<u64>,
    /// A copy of the game's picture, so that no capture or checksum sees what is drawn over it.
    canvas: Framebuffer,
}

impl Debugger {
    pub fn new(paused: bool) -> Self {
        Self {
            paused,
            hidden: false,
            speed: NORMAL_SPEED,
            owed: 0,
            steps: 0,
            held: None,
            take_over: false,
            mouse: None,
            dragging: false,
            target: None,
            canvas: Framebuffer::opaque((1, 1)),
        }
    }

    pub fn pause(&mut self) {
        self.paused = true;
        self.held = None;
    }

    /// Sound cannot keep up with a game that runs at another speed. A single step is heard.
    #[cfg(feature = "sound")]
    pub fn is_audible(&self) -> bool {
        self.paused && self.target.is_none() || !self.paused && self.speed == NORMAL_SPEED
    }

    /// Takes note of an event, and tells whether the game should have it too.
    pub fn hear(&mut self, event: InputEvent, status: Status, screen: Size) -> bool {
        const CLICK: Button = Button::Mouse(MouseButton::Left);
        let was_dragging = self.dragging;
        match event {
            InputEvent::Down(Button::Key(key)) | InputEvent::Up(Button::Key(key)) => {
                let Some(&(_, command)) = KEYS.iter().find(|&&(bound, _)| bound == key) else { return true };
                self.obey(command, matches!(event, InputEvent::Down(_)));
                return false;
            }
            InputEvent::Down(CLICK) => {
                self.dragging = !self.hidden && self.mouse.is_some_and(|at| overlay::timeline(screen).contains(at));
            }
            InputEvent::Up(CLICK) => self.dragging = false,
            InputEvent::Mouse(position) => self.mouse = position,
            InputEvent::Focus(_) => {
                self.held = None;
                self.dragging = false;
                return true;
            }
            _ => return true,
        }
        if let Some(at) = self.mouse.filter(|_| self.dragging) {
            self.paused = true;
            self.target = Some(overlay::tick_at(at.x, screen, status.length));
        }
        !was_dragging && !self.dragging
    }

    /// `due` is how many ticks of real time have passed.
    pub fn orders(&mut self, due: u32, status: Status) -> Orders {
        if let Some((direction, time)) = &mut self.held {
            *time = time.saturating_add(due);
            self.steps += *direction * i64::from(due.min(time.saturating_sub(REPEAT_DELAY)));
        }
        let steps = std::mem::take(&mut self.steps);
        let mut orders = Orders { take_over: std::mem::take(&mut self.take_over), ..Orders::default() };
        let can_reach =
            |&tick: &u64| if tick < status.tick { status.can_rewind } else { tick > status.tick && status.running };
        self.target = self.target.filter(|tick| can_reach(tick) && steps == 0 && self.paused);
        if steps < 0 {
            orders.seek = Some(status.tick.saturating_add_signed(steps));
        } else if self.paused {
            orders.seek = self.target;
            orders.ticks = steps as u32;
        } else {
            self.owed += due * self.speed;
            orders.ticks = self.owed / NORMAL_SPEED;
            self.owed %= NORMAL_SPEED;
        }
        orders
    }

    /// The picture to show for a frame of the game.
    pub fn overlaid<'a>(&'a mut self, frame: &'a Framebuffer, status: Status, input: &Input) -> ImageView<'a> {
        if self.hidden {
            return frame.into();
        }
        if self.canvas.size() != frame.size() {
            self.canvas = Framebuffer::opaque(frame.size());
        }
        self.canvas.edit_pixels(|pixels| pixels.copy_from_slice(frame.pixels()));
        let speed = (!self.paused).then_some(f64::from(self.speed) / f64::from(NORMAL_SPEED));
        overlay::draw(&mut self.canvas, status, speed, input);
        (&self.canvas).into()
    }

    fn obey(&mut self, command: Command, down: bool) {
        match command {
            Command::Back | Command::Forward if !down => self.held = None,
            _ if !down => {}
            Command::Hide => self.hidden ^= true,
            Command::Slower => self.speed = (self.speed / 2).max(1),
            Command::Faster => self.speed = (self.speed * 2).min(FASTEST_SPEED),
            Command::TakeOver => self.take_over = true,
            Command::Pause => self.paused ^= true,
            Command::Back | Command::Forward => {
                let direction = if command == Command::Back { -1 } else { 1 };
                self.paused = true;
                self.steps += direction;
                self.held = Some((direction, 0));
            }
        }
    }
}
