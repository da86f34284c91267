//! `Mixer`: the voices that are playing, and all that a game can do to them.

use super::fader::{self, Fader};
use super::playing::{Motion, Playing};
use super::render::Sums;
use super::voice::Selection;
use super::{Bus, ONE, Sound, TickSamples, Voice, Voices};
use crate::geometry::Number;
use crate::time::Span;
use std::sync::Arc;

/// Everything that a game is playing. It moves on with the ticks, whether or not anybody listens.
///
/// A number that is out of range is taken as the nearest in range, and NaN changes nothing.
///
/// ```
/// use celblit::{Bus, Mixer, Sound, Span};
///
/// fn enter_cave(mixer: &mut Mixer, theme: &Sound, drips: &Sound) {
///     mixer.play_music(theme, Span::seconds(2));
///     mixer.set_volume(Bus::Music, 0.5);
///     let dripping = mixer.play(&drips.looping().pan(-0.5));
///     mixer.fade(dripping, 0.2, Span::seconds(10));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Mixer {
    /// The oldest comes first.
    voices: Vec<Playing>,
    /// How many voices there have ever been, which is also the number of the newest.
    played: u64,
    /// In the order of [`Bus`].
    bus_volumes: [Fader; 3],
    /// The sounds played in the tick that is under way, and in the one before it.
    starting: Vec<Sound>,
    started: Vec<Sound>,
    /// It is empty between ticks, and is kept for its memory.
    window: Vec<i16>,
}

impl Mixer {
    /// Samples a second in each of the mix's two channels, which is 800 a tick.
    pub const RATE: u32 = 48_000;

    /// How many voices can play, or be paused, at once.
    pub const VOICES: usize = 64;

    /// Starts an effect on this tick's first sample.
    ///
    /// If all [`Mixer::VOICES`] are taken, one is stopped: the oldest that is fading out, or else the oldest effect
    /// without a loop, or else the oldest effect.
    pub fn play(&mut self, sound: &Sound) -> Voice {
        self.start(sound, Bus::Effects)
    }

    /// Makes this the music, which loops unless it is marked [`once`](Sound::once). It fades in over `cross_fade`,
    /// while the music before it fades out.
    ///
    /// If it is the music already, it just goes on, so a game may call this on every tick.
    pub fn play_music(&mut self, sound: &Sound, cross_fade: Span) -> Voice {
        let current = self.selected(Bus::Music).find(|playing| !playing.is_fading_out);
        if let Some(current) = current.filter(|current| Arc::ptr_eq(&current.sound.source, &sound.source)) {
            return current.voice;
        }
        self.fade_out(Bus::Music, cross_fade);
        let fades_in_slower = sound.options.fade_in_ticks > fader::ticks(cross_fade);
        self.start(&if fades_in_slower { sound.clone() } else { sound.fade_in(cross_fade) }, Bus::Music)
    }

    /// Sets the volume of a voice or a bus, from 0 to 4. Each starts at 1, and they multiply.
    pub fn set_volume(&mut self, voices: impl Voices, volume: impl Number) {
        self.fade(voices, volume, Span::ticks(0));
    }

    /// Moves the volume of a voice or a bus in a straight line, to reach `volume` after `time`.
    pub fn fade(&mut self, voices: impl Voices, volume: impl Number, time: Span) {
        let Some(volume) = fader::volume(volume) else { return };
        let ticks = fader::ticks(time);
        match voices.selection() {
            Selection::Bus(bus) => self.bus_volumes[bus as usize].fade(volume, ticks),
            Selection::Voice(voice) => self.selected_mut(voice).for_each(|playing| playing.volume.fade(volume, ticks)),
        }
    }

    /// The volume of a voice or a bus, as far as its fade has got. It is 0 for a voice that has ended.
    pub fn volume(&self, voices: impl Voices) -> f32 {
        let volume = match voices.selection() {
            Selection::Bus(bus) => self.bus_volumes[bus as usize].value(),
            Selection::Voice(voice) => self.selected(voice).next().map_or(0, |playing| playing.volume.value()),
        };
        volume as f32 / ONE as f32
    }

    /// Moves a voice, from −1 for the left alone to 1 for the right alone.
    pub fn set_pan(&mut self, voice: Voice, pan: impl Number) {
        self.selected_mut(voice).for_each(|playing| playing.pan = fader::pan(pan).unwrap_or(playing.pan));
    }

    /// Sets the speed of a voice, and with it the pitch, from 1/64 to 16.
    pub fn set_speed(&mut self, voice: Voice, speed: impl Number) {
        self.selected_mut(voice).for_each(|playing| playing.speed = fader::speed(speed).unwrap_or(playing.speed));
    }

    /// Holds a voice, or the voices that are on a bus now, with their fades. Sounds that are played later are heard.
    pub fn pause(&mut self, voices: impl Voices) {
        self.set_motion(voices, Motion::Paused);
    }

    /// Lets paused voices go on from where they were.
    pub fn resume(&mut self, voices: impl Voices) {
        self.set_motion(voices, Motion::Running);
    }

    /// Ends a voice, or all the voices on a bus.
    pub fn stop(&mut self, voices: impl Voices) {
        self.set_motion(voices, Motion::Stopped);
    }

    /// Fades a voice, or all the voices on a bus, to silence over `time`, and then ends them. Paused ones end at once.
    pub fn fade_out(&mut self, voices: impl Voices, time: Span) {
        self.selected_mut(voices).for_each(|playing| playing.fade_out(fader::ticks(time)));
    }

    /// Whether a voice, or any voice on a bus, has neither ended nor been paused.
    pub fn is_playing(&self, voices: impl Voices) -> bool {
        self.selected(voices).any(|playing| playing.motion == Motion::Running)
    }

    /// How far into its sound a voice is at the start of this tick, in the sound's own time, or `None` once it has
    /// ended. In a loop it goes back with the sound.
    pub fn position(&self, voice: Voice) -> Option<Span> {
        self.selected(voice).next().map(Playing::position)
    }

    fn selected(&self, voices: impl Voices) -> impl Iterator<Item = &Playing> {
        let selection = voices.selection();
        self.voices.iter().filter(move |playing| playing.is_in(selection))
    }

    fn selected_mut(&mut self, voices: impl Voices) -> impl Iterator<Item = &mut Playing> {
        let selection = voices.selection();
        self.voices.iter_mut().filter(move |playing| playing.is_in(selection))
    }

    fn set_motion(&mut self, voices: impl Voices, motion: Motion) {
        self.selected_mut(voices).for_each(|playing| playing.motion = motion);
    }

    fn start(&mut self, sound: &Sound, bus: Bus) -> Voice {
        if self.selected(Bus::All).count() == Self::VOICES {
            let worth = |playing: &&mut Playing| {
                (!playing.is_fading_out).then_some((playing.bus == Bus::Music, playing.looped.is_some()))
            };
            // Of those with the least worth, this finds the first, which is the oldest.
            if let Some(least) = self.selected_mut(Bus::All).min_by_key(worth) {
                least.motion = Motion::Stopped;
            }
        }
        // Only a voice that was heard in the last tick has to ramp down, so there are never more than twice `VOICES`.
        self.voices.retain(|playing| playing.motion != Motion::Stopped || playing.is_sounding());
        if self.played == 0 {
            // With this much room, a game does not allocate as it plays.
            self.voices.reserve(Self::VOICES);
            self.starting.reserve(Self::VOICES);
            self.started.reserve(Self::VOICES);
        }
        self.played += 1;
        let voice = Voice(self.played);
        self.voices.push(Playing::new(voice, sound, bus));
        self.starting.push(sound.clone());
        voice
    }
}

/// What the runner calls. A game cannot, as it would then hear a time of its own.
impl Mixer {
    pub(crate) const fn new() -> Self {
        Self {
            voices: Vec::new(),
            played: 0,
            bus_volumes: [Fader::at(ONE); 3],
            starting: Vec::new(),
            started: Vec::new(),
            window: Vec::new(),
        }
    }

    /// Ends a tick, and gives its samples.
    pub(crate) fn mix(&mut self, output: &mut TickSamples) {
        let mut sums = Sums::new(std::mem::take(&mut self.window));
        self.end_tick(Some(&mut sums));
        sums.clamp_into(output);
        self.window = sums.window;
        self.window.clear();
    }

    /// Ends a tick as [`Mixer::mix`] does, but mixes and decodes nothing.
    pub(crate) fn advance(&mut self) {
        self.end_tick(None);
    }

    /// Whether any sound has ever been played.
    pub(crate) fn has_played(&self) -> bool {
        self.played > 0
    }

    /// The sounds that have been played in the tick that is under way, in order.
    pub(crate) fn starting(&self) -> &[Sound] {
        &self.starting
    }

    /// The sounds that were played in the tick that ended last, in order.
    pub(crate) fn started(&self) -> &[Sound] {
        &self.started
    }

    fn end_tick(&mut self, mut sums: Option<&mut Sums>) {
        self.bus_volumes.iter_mut().for_each(Fader::advance);
        let volume_of = |bus: Bus| self.bus_volumes[bus as usize].value();
        for playing in &mut self.voices {
            playing.advance(fader::times(volume_of(playing.bus), volume_of(Bus::All)), sums.as_deref_mut());
        }
        self.voices.retain(|playing| playing.motion != Motion::Stopped);
        self.started.clear();
        self.started.append(&mut self.starting);
    }
}
