//! Making up input that is like a player's.
//!
//! Input that is drawn afresh on every tick walks nowhere, and with every key at once some key always undoes what
//! another began. So the monkey has moods, each of a few seconds, with a pace and a subset of the controls. This is
//! "swarm testing" (Groce and others, 2012).

use crate::game::{Button, Control, InputEvent, Pad, PadEvent};
use crate::geometry::{Point, Size};
use crate::rng::Rng;

pub(super) struct Hands<'a> {
    rng: Rng,
    /// The only buttons to press, if the test names any.
    allowed: Option<&'a [Button]>,
    screen: Size,
    mood: Mood,
    /// The events that end what is going on, such as a hold, each with its tick.
    endings: Vec<(u64, InputEvent)>,
    /// The pads that the game has asked for by their number.
    pads: Vec<Pad>,
    last_pressed: Option<Button>,
    /// The buttons after which the game has quit. They are seldom pressed again, or no run would last.
    quitters: Vec<Button>,
}

#[derive(Default)]
struct Mood {
    last_tick: u64,
    /// The mean number of ticks from one action to the next.
    pause: u32,
    /// The share of presses that are taps, in percent.
    taps: u32,
    favourites: Vec<Control>,
}

impl<'a> Hands<'a> {
    pub fn new(seed: u64, allowed: Option<&'a [Button]>) -> Self {
        Self {
            rng: Rng::new(seed),
            allowed,
            screen: Size::SCREEN,
            mood: Mood::default(),
            endings: Vec::new(),
            pads: Vec::new(),
            last_pressed: None,
            quitters: Vec::new(),
        }
    }

    /// Gets ready for a new run. Any run before it has ended because the game quit.
    pub fn start(&mut self, screen: Size) {
        self.quitters.extend(self.last_pressed.take());
        self.screen = screen;
        self.mood = Mood::default();
        self.endings.clear();
    }

    /// Adds the events of one tick.
    pub fn play(&mut self, tick: u64, events: &mut Vec<(u64, InputEvent)>) {
        events.extend(self.endings.extract_if(.., |ending| ending.0 <= tick));
        if tick > self.mood.last_tick {
            self.change_mood(tick);
        }
        if !self.one_in(self.mood.pause) {
            return;
        }
        let controls = self.controls();
        let at_once = if self.one_in(8) { 2 } else { 1 };
        for _ in 0..at_once {
            if let Some(&control) = self.rng.pick(&controls) {
                events.extend(self.work(control, tick).map(|event| (tick, event)));
            }
        }
        if self.one_in(400) {
            events.push((tick, self.interrupt(tick)));
        }
    }

    fn change_mood(&mut self, tick: u64) {
        let liked = self.one_of([25, 50, 75, 100]);
        self.mood = Mood {
            last_tick: tick.saturating_add(self.rng.range(60..360)),
            pause: self.one_of([1, 2, 4, 4, 8, 8, 20, 60]),
            taps: self.one_of([10, 50, 80, 100]),
            favourites: Control::all().filter(|_| self.rng.range(0..100_u32) < liked).collect(),
        };
    }

    /// What to choose from now: the favourites among what the game has asked about since the last action.
    fn controls(&mut self) -> Vec<Control> {
        let mut controls = Control::take_asked();
        controls.retain(|control| match *control {
            Control::Pad(pad) => {
                self.pads.extend(Some(pad).filter(|pad| !self.pads.contains(pad)));
                false
            }
            Control::Button(_) => self.allowed.is_none(),
            _ => true,
        });
        if let Some(buttons) = self.allowed {
            controls.extend(buttons.iter().copied().map(Control::Button));
        } else if controls.is_empty() || self.one_in(50) {
            // A game may wait for any key at all, or for one that it asks about only now and then.
            return Button::all().map(Control::Button).collect();
        }
        if controls.iter().any(|control| self.mood.favourites.contains(control)) {
            controls.retain(|control| self.mood.favourites.contains(control));
        }
        controls
    }

    fn work(&mut self, control: Control, tick: u64) -> Option<InputEvent> {
        let pad = self.pad();
        let (begin, end) = match control {
            Control::Button(button) => return self.press(button, pad, tick),
            Control::Mouse => return Some(InputEvent::Mouse(self.place())),
            Control::Wheel => return Some(InputEvent::Wheel(self.one_of([(0, 1), (0, -1), (0, 5), (1, 0)]).into())),
            Control::Text => return Some(InputEvent::Text(self.character())),
            Control::LeftStick => (PadEvent::LeftStick(self.tilt()), PadEvent::LeftStick(Point::ZERO)),
            Control::RightStick => (PadEvent::RightStick(self.tilt()), PadEvent::RightStick(Point::ZERO)),
            Control::LeftTrigger => (PadEvent::LeftTrigger(self.pull()), PadEvent::LeftTrigger(0)),
            Control::RightTrigger => (PadEvent::RightTrigger(self.pull()), PadEvent::RightTrigger(0)),
            Control::Pad(_) => return None,
        };
        self.end_later(InputEvent::Pad(pad, end), tick);
        Some(InputEvent::Pad(pad, begin))
    }

    fn press(&mut self, button: Button, pad: Pad, tick: u64) -> Option<InputEvent> {
        let (down, up) = match button {
            Button::Pad(button) => {
                (InputEvent::Pad(pad, PadEvent::Down(button)), InputEvent::Pad(pad, PadEvent::Up(button)))
            }
            _ => (InputEvent::Down(button), InputEvent::Up(button)),
        };
        let is_held = self.endings.iter().any(|ending| ending.1 == up);
        if is_held || self.quitters.contains(&button) && !self.one_in(500) {
            return None;
        }
        self.last_pressed = Some(button);
        self.end_later(up, tick);
        Some(down)
    }

    /// What befalls a player now and then: another window comes up, or a pad's battery dies.
    fn interrupt(&mut self, tick: u64) -> InputEvent {
        let pad = self.pad();
        let (begin, end) = if self.pads.is_empty() || self.one_in(2) {
            (InputEvent::Focus(false), InputEvent::Focus(true))
        } else {
            (InputEvent::Pad(pad, PadEvent::Unplugged), InputEvent::Pad(pad, PadEvent::Plugged))
        };
        self.end_later(end, tick);
        begin
    }

    fn end_later(&mut self, ending: InputEvent, tick: u64) {
        let longest = if self.rng.range(0..100_u32) < self.mood.taps { 4 } else { self.one_of([30, 30, 240]) };
        self.endings.retain(|earlier| earlier.1 != ending);
        self.endings.push((tick.saturating_add(self.rng.range(1..=longest)), ending));
    }

    fn pad(&mut self) -> Pad {
        self.rng.pick(&self.pads).copied().unwrap_or(Pad::First)
    }

    /// A place for the mouse. Faults gather at the screen's edges, so it is often on one.
    fn place(&mut self) -> Option<Point> {
        let [x, y] = [self.screen.width, self.screen.height].map(|length| {
            let anywhere = self.rng.range(0..length);
            if self.one_in(6) { self.one_of([0, length - 1]) as i32 } else { anywhere as i32 }
        });
        (!self.one_in(16)).then_some(Point::new(x, y))
    }

    fn character(&mut self) -> char {
        let printable = char::from(self.rng.range(b' '..=b'~'));
        // These take two, three and four bytes, change their length with their case, or join the letter before.
        if self.one_in(8) { self.one_of(['é', 'ß', '中', '😀', '\u{301}']) } else { printable }
    }

    fn tilt(&mut self) -> Point {
        let [x, y] = [(); 2].map(|()| {
            let anywhere = self.rng.range(-1000..=1000);
            self.one_of([-1000, 0, 1000, anywhere])
        });
        Point::new(x, y)
    }

    fn pull(&mut self) -> u16 {
        let anywhere = self.rng.range(0..=1000);
        self.one_of([1000, anywhere])
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.rng.range(0..times) == 0
    }

    fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.rng.range(0..N)]
    }
}
