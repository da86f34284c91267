//! The cards of sounds: how loud each is over time, where they differ, and players to hear them.

use super::html::data_url;
use super::page::{Change, EXTRA_BYTES, Kind};
use super::timeline::Timeline;
use celblit::{Error, Sound, TICKS_PER_SECOND};
use std::ops::Range;
use std::path::Path;

/// A card always has a player for so many ticks around the first change, and one for the whole if there is room.
const EXCERPT_TICKS: u64 = 2 * TICKS_PER_SECOND;

struct Track {
    caption: &'static str,
    sound: Sound,
    samples: Vec<i16>,
}

pub fn added(file: &Path) -> Result<Change, Error> {
    let new = Track::load("New", file)?;
    let summary = format!("a new sound of {} ticks", new.ticks());
    with_tracks(Change::in_words(Kind::Added, summary), &[new], 1)
}

pub fn compare(old: &Path, new: &Path) -> Result<Change, Error> {
    let (old, new) = (Track::load("Old", old)?, Track::load("New", new)?);
    let [old_format, new_format] = [&old, &new].map(Track::format);
    if old_format != new_format {
        let summary = format!("it was {old_format} and is {new_format}");
        return with_tracks(Change::in_words(Kind::Changed, summary), &[old, new], 1);
    }
    let lengths = [old.ticks(), new.ticks()];
    let mut timeline = Timeline::default();
    let mut first = None;
    for tick in 1..=lengths[0].min(lengths[1]) {
        let pairs = old.during(tick..tick + 1).iter().zip(new.during(tick..tick + 1));
        if let Some(most) = pairs.map(|(was, is)| was.abs_diff(*is)).max().filter(|&most| most > 0) {
            timeline.add(tick..=tick, most.into());
            first.get_or_insert(tick);
        }
    }
    let resized = old.samples.len() != new.samples.len();
    let Some(first) = first.or(resized.then_some(lengths[0].min(lengths[1]) + 1)) else {
        return with_tracks(Change::in_words(Kind::Equal, "the samples are the same"), &[new], 1);
    };
    let mut summary = format!("tick {first} of the sound is the first that differs");
    if resized {
        summary += &format!("; the length in ticks was {} and is {}", lengths[0], lengths[1]);
    }
    with_tracks(
        Change { body: timeline.to_html(lengths), ..Change::in_words(Kind::Changed, summary) },
        &[old, new],
        first,
    )
}

fn with_tracks(mut change: Change, tracks: &[Track], first_change: u64) -> Result<Change, Error> {
    let length = tracks.iter().map(Track::ticks).max().unwrap_or(0);
    let loudest = tracks.iter().map(|track| peak(&track.samples)).max().unwrap_or(0);
    for track in tracks {
        let mut loudness = Timeline::default();
        (1..=track.ticks()).for_each(|tick| loudness.add(tick..=tick, peak(track.during(tick..tick + 1))));
        let strip = loudness.strip([track.ticks(), length], loudest, "How loud each tick is");
        change.body += &format!(r#"<div class="timeline loudness"><p>{}</p>{strip}</div>"#, track.caption);
    }
    let start = first_change.saturating_sub(EXCERPT_TICKS / 4).min(length.saturating_sub(EXCERPT_TICKS)) + 1;
    change.body += &players(tracks, start..length.min(start + EXCERPT_TICKS - 1) + 1)?;
    if length > EXCERPT_TICKS && tracks.iter().map(|track| size_of_val(&*track.samples)).sum::<usize>() < EXTRA_BYTES {
        change.extras.push(players(tracks, 1..length + 1)?);
    }
    Ok(change)
}

fn players(tracks: &[Track], ticks: Range<u64>) -> Result<String, Error> {
    let mut html = String::new();
    for track in tracks {
        let excerpt = Sound::from_samples(track.sound.rate(), track.sound.channels(), track.during(ticks.clone()))?;
        let caption = format!("{}, ticks {}–{}", track.caption, ticks.start, ticks.end - 1);
        let source = data_url("audio/wav", &excerpt.encode_wav()?);
        html +=
            &format!(r#"<figure><figcaption>{caption}</figcaption><audio controls src="{source}"></audio></figure>"#);
    }
    Ok(format!(r#"<div class="players">{html}</div>"#))
}

fn peak(samples: &[i16]) -> u64 {
    samples.iter().map(|sample| sample.unsigned_abs().into()).max().unwrap_or(0)
}

impl Track {
    fn load(caption: &'static str, file: &Path) -> Result<Self, Error> {
        let sound = Sound::load(file)?;
        Ok(Self { caption, samples: sound.to_samples(), sound })
    }

    fn format(&self) -> String {
        format!("{} at {} Hz", if self.sound.channels() == 1 { "mono" } else { "stereo" }, self.sound.rate())
    }

    fn ticks(&self) -> u64 {
        (self.sound.sample_count() * TICKS_PER_SECOND).div_ceil(self.sound.rate().into())
    }

    /// The samples of these ticks, as far as it has them. The first tick is 1.
    fn during(&self, ticks: Range<u64>) -> &[i16] {
        let start_of = |tick: u64| {
            let moment = (tick - 1) * u64::from(self.sound.rate()) / TICKS_PER_SECOND;
            (moment as usize * self.sound.channels()).min(self.samples.len())
        };
        &self.samples[start_of(ticks.start)..start_of(ticks.end)]
    }
}
