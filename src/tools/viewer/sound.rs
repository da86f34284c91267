//! Showing a sound: its waveform, and a playhead that goes with what is heard.

use super::panels::{BLUE, DIM, GOLD, GREEN, INK, STATUS, TITLE, WELL, write};
use super::subject::{Help, Subject};
use crate::prelude::*;
use crate::sound::{Bus, Mixer, Sound, Voice};
use crate::time::TICKS_PER_SECOND;
use crate::tools::inspect::Inspection;
use std::fmt;
use std::ops::Range;

const RULER: Rect = Rect::new(0, 16, 640, 14);
const LANES: Rect = Rect::new(0, 30, 640, 300);
const COLUMNS: u64 = LANES.width as u64;

/// The waveform is kept finely enough to be enlarged by 2 to this power.
const MOST_ZOOM: u32 = 8;

pub struct SoundView {
    sound: Sound,
    peaks: Peaks,
    /// The sample under the playhead.
    at: u64,
    is_playing: bool,
    loops: bool,
    /// The voice that the playhead follows.
    voice: Option<Voice>,
    /// Whether what is heard is out of date.
    has_changed: bool,
    zoom: u32,
}

impl SoundView {
    pub fn new(sound: &Sound) -> Self {
        Self {
            sound: sound.clone(),
            peaks: Peaks::of(sound),
            at: 0,
            is_playing: true,
            loops: false,
            voice: None,
            has_changed: true,
            zoom: 0,
        }
    }

    fn seek(&mut self, sample: u64) {
        self.at = sample.min(self.sound.sample_count().saturating_sub(1));
        (self.voice, self.has_changed) = (None, true);
    }

    /// The samples on the screen. When the playhead leaves them, the next screenful is shown.
    fn shown(&self) -> Range<u64> {
        let count = self.sound.sample_count().div_ceil(1 << self.zoom).max(1);
        let start = self.at / count * count;
        start..start + count
    }

    fn sample_at(&self, column: u64) -> u64 {
        let Range { start, end } = self.shown();
        start + column * (end - start) / COLUMNS
    }

    fn column_of(&self, sample: u64) -> u64 {
        let Range { start, end } = self.shown();
        (sample.clamp(start, end) - start) * COLUMNS / (end - start)
    }

    fn time_of(&self, sample: u64) -> impl fmt::Display + use<> {
        let millis = sample * 1000 / u64::from(self.sound.rate());
        fmt::from_fn(move |f| write!(f, "{}:{:02}.{:03}", millis / 60_000, millis / 1000 % 60, millis % 1000))
    }

    fn draw_lane(&self, screen: &mut Framebuffer, channel: usize) {
        let height = LANES.height / self.sound.channels() as u32;
        let lane = Rect::new(0, LANES.y + channel as i32 * height as i32, LANES.width, height - 1);
        let y_of = |sample: i16| lane.center().y - i32::from(sample) * (lane.height as i32 / 2 - 1) / 32_768;
        screen.fill_rect(lane, WELL);
        screen.fill_rect((0, y_of(0), LANES.width, 1), DIM.with_alpha(90));
        for column in 0..COLUMNS {
            let samples = self.sample_at(column)..self.sample_at(column + 1);
            if let Some([lowest, highest]) = self.peaks.within(samples, channel) {
                screen.fill_rect((column, y_of(highest), 1, y_of(lowest) - y_of(highest) + 1), BLUE);
            }
        }
    }
}

impl Subject for SoundView {
    fn reload(&mut self, file: &Inspection) -> bool {
        // Whoever has just saved a sound wants to hear it.
        let Some(sound) = file.sound() else { return false };
        *self = Self { loops: self.loops, ..Self::new(sound) };
        true
    }

    fn update(&mut self, input: &Input) {
        let (shown, length) = (self.shown(), self.sound.sample_count());
        let stride = ((shown.end - shown.start) / 20).max(1);
        let clicked =
            input.mouse().filter(|&at| input.pressed(MouseButton::Left) && (RULER.y..LANES.bottom()).contains(&at.y));
        if let Some(at) = clicked {
            self.seek(self.sample_at(at.x as u64));
        } else if input.repeated(Key::Left) {
            self.seek(self.at.saturating_sub(stride));
        } else if input.repeated(Key::Right) {
            self.seek(self.at + stride);
        } else if input.pressed(Key::Home) {
            self.seek(0);
        }
        if input.pressed([Key::Space, Key::L]) {
            self.is_playing ^= input.pressed(Key::Space);
            self.loops ^= input.pressed(Key::L);
            self.has_changed = true;
        }
        // Zooming goes by what is typed, as these signs are on other keys in other layouts.
        let typed = |signs: &[char]| i32::from(input.typed().contains(signs));
        let closer = typed(&['+', '=']) - typed(&['-']) - input.wheel().y.signum();
        // It stops at about eight pixels a sample.
        let most = (length * 8 / COLUMNS).checked_ilog2().unwrap_or(0).min(MOST_ZOOM);
        let zoom = self.zoom.saturating_add_signed(closer).min(most);
        self.zoom = if input.typed().contains('0') { 0 } else { zoom };
    }

    fn play(&mut self, mixer: &mut Mixer) {
        let rate = u128::from(self.sound.rate());
        match self.voice.map(|voice| mixer.position(voice).and_then(Span::fraction)) {
            Some(Some((ticks, parts))) => {
                self.at = (u128::from(ticks) * rate / (u128::from(parts) * u128::from(TICKS_PER_SECOND))) as u64;
            }
            Some(None) => (self.at, self.is_playing, self.voice) = (0, false, None),
            None => {}
        }
        if std::mem::take(&mut self.has_changed) {
            mixer.stop(Bus::All);
            let sound = self.sound.start_at(Span::from_fraction((self.at * TICKS_PER_SECOND).into(), rate));
            self.voice = self.is_playing.then(|| mixer.play(&if self.loops { sound.looping() } else { sound }));
        }
    }

    fn draw(&self, screen: &mut Framebuffer) {
        let (sound, channels) = (&self.sound, if self.sound.channels() == 1 { "mono" } else { "stereo" });
        write(screen, TITLE, Align::Right, DIM, format_args!("{channels}   {} Hz   ×{}", sound.rate(), 1 << self.zoom));
        for column in (0..COLUMNS).step_by(128) {
            screen.fill_rect((column, RULER.y + 2, 1, RULER.height - 2), DIM);
            write(screen, RULER.moved((column + 3, 0)), Align::Left, DIM, self.time_of(self.sample_at(column)));
        }
        (0..sound.channels()).for_each(|channel| self.draw_lane(screen, channel));
        if let Some(marked) = sound.marked_loop() {
            let [left, right] = [marked.start, marked.end].map(|sample| self.column_of(sample));
            screen.fill_rect((left, LANES.y, right - left, 3), GREEN);
            write(screen, STATUS, Align::Right, GREEN, format_args!("loop {marked:?}"));
        }
        screen.fill_rect((self.column_of(self.at), LANES.y, 1, LANES.height - 1), GOLD);
        let (now, length) = (self.time_of(self.at), self.time_of(sound.sample_count()));
        let (motion, repeat) =
            (if self.is_playing { "playing" } else { "paused" }, if self.loops { "   looping" } else { "" });
        write(
            screen,
            STATUS,
            Align::Left,
            INK,
            format_args!("{now} of {length}   sample {}   {motion}{repeat}", self.at),
        );
    }

    fn keys(&self) -> &'static Help {
        &[("Space", "play or pause"), ("L", "loop"), ("← →", "seek"), ("Click", "seek"), ("Home", "start")]
    }

    fn has_stage(&self) -> bool {
        false
    }
}

/// The lowest and the highest sample in each short stretch of a sound, so that it is decoded only once to be drawn.
struct Peaks {
    stretch: u64,
    /// Each channel has the least and the greatest sample of each stretch.
    extremes: Vec<Vec<[i16; 2]>>,
}

impl Peaks {
    fn of(sound: &Sound) -> Self {
        let stretch = sound.sample_count().div_ceil(COLUMNS << MOST_ZOOM).max(1);
        let count = sound.sample_count().div_ceil(stretch) as usize;
        let (mut extremes, mut number) = (vec![vec![[i16::MAX, i16::MIN]; count]; sound.channels()], 0);
        sound.for_each_block(|block| {
            for moment in block.chunks(sound.channels()) {
                for (channel, &sample) in extremes.iter_mut().zip(moment) {
                    let peaks = &mut channel[(number / stretch) as usize];
                    *peaks = widened(*peaks, [sample; 2]);
                }
                number += 1;
            }
        });
        Self { stretch, extremes }
    }

    /// It takes in the stretch at the end of the range too, which joins each column to the next.
    fn within(&self, samples: Range<u64>, channel: usize) -> Option<[i16; 2]> {
        let [first, last] = [samples.start, samples.end].map(|sample| (sample / self.stretch) as usize);
        self.extremes[channel].get(first..)?.iter().take(last - first + 1).copied().reduce(widened)
    }
}

fn widened([lowest, highest]: [i16; 2], [low, high]: [i16; 2]) -> [i16; 2] {
    [lowest.min(low), highest.max(high)]
}
