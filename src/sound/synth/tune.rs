//! `Tune`: tracks of notes, which are synthesized as they play.

use super::notation::{self, Score};
use super::note::{self, Note};
use super::{LONGEST_NOTE, Synth, mono};
use crate::error::{Error, Result};
use crate::sound::source::Data;
use crate::sound::{Decoder, Encoded, Mixer, ONE, Sound};
use std::sync::Arc;

/// Music written as text, with a [`Synth`] for each track and a word for each step.
///
/// | Word | Means |
/// | --- | --- |
/// | `c4`, `f#3`, `bb2` | A note and its octave. `a4` is 440 Hz, and `c4` is middle C. |
/// | `c4+e4+g4` | A chord. |
/// | `x` | The synth's own pitch, for a drum. |
/// | `-` | Holds the step before. |
/// | `.` | A rest. |
///
/// A `|` ends a bar. It takes no time, but the bars of a track must be equally long, which catches a miscount. `//`
/// starts a comment. A track that is shorter than the longest repeats, and must fit a whole number of times.
///
/// ```
/// use celblit::{Span, Synth, Tune};
/// let theme = Tune::new(120, 2)
///     .track(Synth::pulse(0.25), "c5 - e5 g5 | a5 g5 e5 . | f5 - d5 b4 | c5 - - .")
///     .track(Synth::triangle(), "c3 . g2 .")
///     .track(Synth::noise().pitch(2000).decay(Span::millis(40), 0), ". x")
///     .to_sound()?;
/// assert_eq!(theme.duration(), Span::seconds(4));
/// # Ok::<(), celblit::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tune {
    steps_a_minute: u64,
    tracks: Vec<(Synth, String)>,
}

impl Tune {
    /// A tune with no tracks yet. With 2 steps a beat, each word is an eighth note; with 4, a sixteenth.
    pub fn new(beats_a_minute: u32, steps_a_beat: u32) -> Self {
        Self { steps_a_minute: u64::from(beats_a_minute) * u64::from(steps_a_beat), tracks: Vec::new() }
    }

    /// Adds a track, which plays at the same time as the others.
    pub fn track(mut self, synth: Synth, notes: &str) -> Self {
        self.tracks.push((synth, notes.into()));
        self
    }

    /// Makes the sound, in mono at [`Mixer::RATE`], named `tune`. An error names the track, bar and step at fault.
    ///
    /// Every note ends within its own steps, so the sound loops without a seam.
    pub fn to_sound(&self) -> Result<Sound> {
        const MOST_STEPS_A_MINUTE: u64 = 60_000;
        if !(1..=MOST_STEPS_A_MINUTE).contains(&self.steps_a_minute) {
            return Err(Error::invalid(format!("the tune has {} steps a minute", self.steps_a_minute))
                .with_cure(format!("give it from 1 to {MOST_STEPS_A_MINUTE}")));
        }
        let in_track = |index: usize| move |error: Error| error.at(format!("track {}", index + 1));
        let mut scores = Vec::new();
        for (index, (_, text)) in self.tracks.iter().enumerate() {
            scores.push(notation::parse(text).map_err(in_track(index))?);
        }
        let steps = scores.iter().map(|score| score.steps).max().unwrap_or(0);
        let layout = mono(self.start_of(steps));
        layout.check()?;
        let mut tracks = Vec::new();
        for (index, (score, &(synth, _))) in scores.iter().zip(&self.tracks).enumerate() {
            tracks.push(self.place_notes(synth, score, steps).map_err(in_track(index))?);
        }
        Ok(Sound::new(layout, Data::Encoded(Box::new(Tracks(tracks.into())))).with_name("tune"))
    }

    /// The first sample of a step. Each is rounded by itself, so the tempo does not drift.
    fn start_of(&self, step: u64) -> u64 {
        step * 60 * u64::from(Mixer::RATE) / self.steps_a_minute
    }

    /// The notes of a score that repeats until it has taken so many steps.
    fn place_notes(&self, synth: Synth, score: &Score, steps: u64) -> Result<Vec<Note>> {
        if score.steps == 0 || !steps.is_multiple_of(score.steps) {
            let cause = format!("its {} steps do not repeat evenly in the {steps} of the longest track", score.steps);
            return Err(Error::invalid(cause).with_cure("count them again, or fill it up with rests"));
        }
        let mut notes = Vec::new();
        for first_step in (0..steps).step_by(score.steps as usize) {
            for written in &score.notes {
                let start = self.start_of(first_step + written.steps.start);
                let length = self.start_of(first_step + written.steps.end) - start;
                if length > LONGEST_NOTE.into() {
                    let error = Error::invalid("the note is held for more than a minute").with_cure("play it again");
                    return Err(error.at(format!("step {}", written.steps.start + 1)));
                }
                let pitch = written.key.map_or(synth.pitch, |key| note::transpose(note::A4, key * i64::from(ONE)));
                notes.push(Note { synth: Synth { pitch, length: length as u32, ..synth }, start });
            }
        }
        Ok(notes)
    }
}

/// The notes of each track, whose starts and ends are both in order.
#[derive(Clone)]
struct Tracks(Arc<[Vec<Note>]>);

impl Encoded for Tracks {
    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(self.clone())
    }
}

impl Decoder for Tracks {
    fn decode_block(&mut self, sample: u64, output: &mut Vec<i16>) -> u64 {
        const BLOCK: usize = 2048;
        let mut totals = [0; BLOCK];
        for notes in self.0.iter() {
            let not_over = &notes[notes.partition_point(|note| note.end() <= sample)..];
            for note in not_over.iter().take_while(|note| note.start < sample + BLOCK as u64) {
                note.add_to(sample, &mut totals);
            }
        }
        output.extend(totals.map(note::clamp));
        sample
    }
}
