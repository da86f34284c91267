//! Reading the text of a track: a word for each step, in bars.

use crate::error::{Error, Result};
use std::ops::Range;

/// The notes of a track, in order, and how many steps it has.
#[derive(Debug, Default)]
pub(super) struct Score {
    pub notes: Vec<WrittenNote>,
    pub steps: u64,
}

#[derive(Debug)]
pub(super) struct WrittenNote {
    pub steps: Range<u64>,
    /// Semitones above A4, or `None` for the synth's own pitch.
    pub key: Option<i64>,
}

pub(super) fn parse(text: &str) -> Result<Score> {
    let uncommented: Vec<&str> = text.lines().map(|line| line.split("//").next().unwrap_or(line)).collect();
    let text = uncommented.join(" ");
    let mut score = Score::default();
    let mut first_bar_steps = None;
    for (number, bar) in (1..).zip(text.split('|').filter(|bar| !bar.trim().is_empty())) {
        let start = score.steps;
        for word in bar.split_whitespace() {
            let step = score.steps - start + 1;
            score.add_step(word).map_err(|error| error.at(format!("bar {number}, step {step}")))?;
        }
        let steps = score.steps - start;
        let expected = *first_bar_steps.get_or_insert(steps);
        if steps != expected {
            let error =
                Error::invalid(format!("its count of steps is {steps}, and that of the first bar is {expected}"));
            return Err(error.at(format!("bar {number}")).with_cure("give every bar the same number"));
        }
    }
    Ok(score)
}

impl Score {
    fn add_step(&mut self, word: &str) -> Result<()> {
        let now = self.steps;
        self.steps += 1;
        match word {
            "." => {}
            // After a rest there is nothing to hold, and the rest goes on.
            "-" => self
                .notes
                .iter_mut()
                .rev()
                .take_while(|note| note.steps.end == now)
                .for_each(|note| note.steps.end += 1),
            chord => {
                for name in chord.split('+') {
                    let key = if name.eq_ignore_ascii_case("x") {
                        None
                    } else {
                        Some(key_of(name).ok_or_else(|| unknown(word))?)
                    };
                    self.notes.push(WrittenNote { steps: now..now + 1, key });
                }
            }
        }
        Ok(())
    }
}

/// The semitones from A4 to a note such as `c4`, `F#3` or `bb2`.
fn key_of(name: &str) -> Option<i64> {
    let [letter, accidental @ .., octave @ b'0'..=b'9'] = name.as_bytes() else { return None };
    // An octave's number changes at C, and the gaps are the black keys.
    let above_c = b"c d ef g a b".iter().position(|&key| key == letter.to_ascii_lowercase())? as i64;
    let shift = match accidental {
        b"" => 0,
        b"#" => 1,
        b"b" => -1,
        _ => return None,
    };
    Some(12 * (i64::from(octave - b'0') - 4) + above_c + shift - 9)
}

fn unknown(word: &str) -> Error {
    let start: String = word.chars().take(24).collect();
    Error::invalid(format!("{start:?} is not a note"))
        .with_cure("write a note such as c4, f#3 or bb2, a chord such as c4+e4, x for a drum, - to hold or . to rest")
}
