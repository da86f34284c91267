//! The cards of pictures and of runs.
//!
//! A run can be hundreds of megabytes, so its card has a timeline of every tick, and the pictures of a few of them.

use super::html::{data_url, escape};
use super::page::{Change, EXTRA_BYTES, Kind};
use super::timeline::Timeline;
use celblit::golden::{Difference, Tolerance};
use celblit::{Error, Image, Rect};
use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

/// The size of the files that one card may hold whole, for the browser to play.
const MOST_FILM_BYTES: u64 = 2_000_000;

pub fn added(file: &Path) -> Result<Change, Error> {
    alone(Kind::Added, "New", file)
}

pub fn removed(file: &Path) -> Result<Change, Error> {
    alone(Kind::Removed, "Old", file)
}

fn alone(kind: Kind, caption: &str, file: &Path) -> Result<Change, Error> {
    let image = Image::load(file)?;
    let body = figures(&figure("only", caption, &image.encode_png()?));
    let extras = Vec::from_iter(films(&[("The run", file)]));
    Ok(Change { body, extras, ..Change::in_words(kind, format!("a new golden of {}", image.size())) })
}

pub fn compare(old: &Path, new: &Path, tolerance: &Tolerance) -> Result<Change, Error> {
    let mut timeline = Timeline::default();
    let mut sample = Sample::default();
    let first = Difference::each_between_files(old, new, tolerance, |ticks, difference| {
        // Pictures of two sizes differ even if no pixel that they share does.
        timeline.add(ticks, difference.count().max(1));
        sample.offer(difference);
    });
    let first = match first {
        Ok(Some(first)) => first,
        Ok(None) => return Ok(Change { summary: "the pixels are the same".into(), ..alone(Kind::Equal, "New", new)? }),
        Err(error) => return Ok(Change { summary: error.to_string(), ..alone(Kind::Unreadable, "New", new)? }),
    };
    let mut change = Change { bounds: zoom_area(&first), ..Change::in_words(Kind::Changed, &first) };
    if let Some(lengths) = first.lengths() {
        change.body = timeline.to_html(lengths);
        change.extras.extend(films(&[("Old run", old), ("New run", new)]));
    }
    change.body += &figures(&three_figures(&first)?);
    let mut shown = vec![first.tick()];
    for moment in sample.best_first() {
        if change.extras.iter().map(String::len).sum::<usize>() >= EXTRA_BYTES {
            break;
        }
        if !shown.contains(&moment.tick()) {
            shown.push(moment.tick());
            change.extras.push(template(&moment)?);
        }
    }
    if let Some(tick) = first.tick() {
        change.body += &format!(r#"<template class="moment" data-tick="{tick}"></template>"#);
    }
    Ok(change)
}

/// A few of the moments that differ, spread evenly over them, however many there turn out to be.
#[derive(Default)]
struct Sample {
    /// Each with its number among all the moments, which is a multiple of the stride.
    spread: Vec<(usize, Difference)>,
    /// The stride is 2 to this power.
    thinnings: u32,
    offered: usize,
    worst: Option<Difference>,
    last: Option<Difference>,
}

impl Sample {
    fn offer(&mut self, moment: &Difference) {
        const MOST_PIXELS: usize = 8_000_000;
        if self.offered.trailing_zeros() >= self.thinnings {
            self.spread.push((self.offered, moment.clone()));
        }
        if self.spread.len() > (MOST_PIXELS / moment.new_image().pixels().len().max(1)).clamp(2, 32) {
            self.thinnings += 1;
            self.spread.retain(|(number, _)| number.trailing_zeros() >= self.thinnings);
        }
        if self.worst.as_ref().is_none_or(|worst| worst.count() < moment.count()) {
            self.worst = Some(moment.clone());
        }
        self.last = Some(moment.clone());
        self.offered += 1;
    }

    /// In such an order that wherever the list is cut, what is before the cut is still spread over the run.
    fn best_first(mut self) -> impl Iterator<Item = Difference> {
        self.spread.sort_by_key(|(number, _)| (Reverse(number.trailing_zeros()), number.reverse_bits()));
        self.worst.into_iter().chain(self.last).chain(self.spread.into_iter().map(|(_, moment)| moment))
    }
}

/// A further moment, which the script shows in place of the first.
fn template(moment: &Difference) -> Result<String, Error> {
    let Rect { x, y, width, height } = zoom_area(moment);
    Ok(format!(
        r#"<template class="moment" data-tick="{}" data-bounds="{x} {y} {width} {height}" data-summary="{}">{}</template>"#,
        moment.tick().unwrap_or(1),
        escape(&moment.to_string()),
        three_figures(moment)?,
    ))
}

fn zoom_area(difference: &Difference) -> Rect {
    if difference.old_image().size() == difference.new_image().size() { difference.bounds() } else { Rect::default() }
}

/// Whole runs, or where to find them if they are too large. There is nothing for files that are not animated.
fn films(runs: &[(&str, &Path)]) -> Option<String> {
    let mut size = 0;
    for (_, path) in runs {
        let file = File::open(path).ok()?;
        size += file.metadata().ok()?.len();
        png::Decoder::new(BufReader::new(file)).read_info().ok()?.info().animation_control()?;
    }
    if size > MOST_FILM_BYTES {
        let paths: Vec<String> = runs.iter().map(|(_, path)| escape(&path.to_string_lossy())).collect();
        return Some(format!(r#"<p class="note">Too large to play here. A browser plays {}</p>"#, paths.join(" and ")));
    }
    let films = runs.iter().map(|(caption, path)| Some(figure("film", caption, &fs::read(path).ok()?)));
    Some(format!(r#"<div class="films" hidden>{}</div>"#, films.collect::<Option<String>>()?))
}

fn three_figures(difference: &Difference) -> Result<String, Error> {
    Ok(figure("old", "Old", &difference.old_image().encode_png()?)
        + &figure("new", "New", &difference.new_image().encode_png()?)
        + &figure("diff", "Difference", &difference.to_image().encode_png()?))
}

fn figures(figures: &str) -> String {
    format!(r#"<div class="figures">{figures}</div>"#)
}

fn figure(class: &str, caption: &str, png: &[u8]) -> String {
    format!(
        r#"<figure class="{class}"><figcaption>{caption}</figcaption><div class="view"><div class="stage">
<img alt="{caption}" src="{}"></div></div></figure>"#,
        data_url("image/png", png)
    )
}
