//! Which frames of an export Aseprite's tags, slices and cels mean.
//!
//! They count in the frames of their own sprite. The export may hold only some of those, or several sprites, and a
//! formatter may since have sorted its keys. The only link is the number that ends each frame's name, as in
//! `hero 12.aseprite`. Where the names tell nothing, frames count as they come.

use super::description::Entry;
use crate::error::Result;
use crate::geometry::Rect;
use crate::limits::Budget;
use crate::sheet::{NumberedName, SliceTrack};
use std::collections::BTreeMap;

/// A tag, whose ends are both included. One whose frames were all left out as empty ends just before it starts.
pub(super) struct SourceTag {
    pub name: String,
    pub from: i64,
    pub to: i64,
}

impl SourceTag {
    pub fn length(&self) -> u64 {
        self.to.saturating_sub(self.from).saturating_add(1).max(0).unsigned_abs()
    }

    fn fits(&self, count: usize) -> bool {
        (0..=self.to.saturating_add(1)).contains(&self.from) && self.to < count as i64
    }
}

/// The exported frames of one sprite: the number of each in the sprite and its index in the export, sorted.
type Frames = Vec<(u64, usize)>;

pub(super) struct Numbering {
    /// Slices and cels count in the first.
    sprites: Vec<Frames>,
    /// For each tag, the index of its sprite, and how far its own numbers are ahead of that sprite's.
    owners: Vec<(usize, i64)>,
    /// Whether the numbers come from names, so that a tag may have frames that were not exported.
    is_partial: bool,
}

impl Numbering {
    /// `is_signed` says that Aseprite itself wrote the file, so that no tag is outside its sprite.
    pub fn of(entries: &[Entry], tags: &[SourceTag], is_signed: bool) -> Self {
        let in_order = |indices: &mut dyn Iterator<Item = usize>| Self {
            sprites: vec![(0..).zip(indices).collect()],
            owners: vec![(0, 0); tags.len()],
            is_partial: false,
        };
        let as_they_come = in_order(&mut (0..entries.len()));
        let Some((stems, groups)) = group_by_stem(entries) else { return as_they_come };
        let mut all = groups.concat();
        all.sort_unstable();
        if has_no_repeats(&all) && (groups.len() == 1 || all.last().is_some_and(|last| last.0 == all.len() as u64 - 1))
        {
            let Some(lead) = lead_over_names(&all, tags, is_signed) else {
                return in_order(&mut all.iter().map(|frame| frame.1));
            };
            all.iter_mut().for_each(|frame| frame.0 += lead);
            return Self { sprites: vec![all], is_partial: true, ..as_they_come };
        }
        if !groups.iter().all(|group| has_no_repeats(group)) {
            return as_they_come;
        }
        if let Some(owners) = owners_by_tag_name(&stems, &groups, tags) {
            // The first sprite stands for the whole export, which is what slices and cels count in.
            let owners = owners.into_iter().map(|(group, lead)| (group + 1, lead)).collect();
            return Self { sprites: [as_they_come.sprites, groups].concat(), owners, is_partial: false };
        }
        match owners_by_sprite(&stems, &groups, tags) {
            Some(owners) => Self { sprites: groups, owners, is_partial: false },
            None => as_they_come,
        }
    }

    /// The indices of the exported frames of a tag, or `None` if the tag cannot be of this export.
    pub fn frames_of(&self, index: usize, tag: &SourceTag) -> Option<Vec<usize>> {
        let (sprite, lead) = self.owners[index];
        let (start, end) = (tag.from.checked_sub(lead)?, tag.to.checked_sub(lead)?.saturating_add(1));
        let numbers = u64::try_from(start).ok().filter(|_| start <= end)?..end.unsigned_abs();
        let frames = &self.sprites[sprite];
        let [first, last] = [numbers.start, numbers.end].map(|number| frames.partition_point(|frame| frame.0 < number));
        let is_whole = numbers.end <= frames.last().map_or(0, |last| last.0.saturating_add(1));
        (is_whole || self.is_partial).then(|| frames[first..last].iter().map(|frame| frame.1).collect())
    }

    pub fn index_of(&self, number: u64) -> Option<usize> {
        let frames = &self.sprites[0];
        frames.binary_search_by_key(&number, |frame| frame.0).ok().map(|found| frames[found].1)
    }

    /// The same slice, with its keys on the indices of the export.
    pub fn renumbered(&self, track: SliceTrack, budget: &mut Budget) -> Result<SliceTrack> {
        let frames = &self.sprites[0];
        if frames.iter().enumerate().all(|(place, &(number, index))| number == place as u64 && index == place) {
            return Ok(track);
        }
        budget.spend_pixels(16 * frames.len() as u64).map_err(|error| error.at("meta.slices"))?;
        let mut keys = Vec::from_iter(track.keys().iter().enumerate().map(|(place, key)| (key.frame() as u64, place)));
        keys.sort_unstable();
        let Some(any) = track.keys().first() else { return Ok(track) };
        let hidden = any.slice().with_bounds(Rect::default());
        let mut by_index = Vec::from_iter(frames.iter().map(|&(number, index)| (index as u64, number as usize)));
        by_index.sort_unstable();
        let (mut changes, mut shown) = (Vec::new(), &hidden);
        for (index, number) in by_index {
            let held = keys[..keys.partition_point(|key| key.0 <= number as u64)].last();
            let slice = held.map_or(&hidden, |key| track.keys()[key.1].slice());
            if std::mem::replace(&mut shown, slice) != slice {
                changes.push((index as usize, slice.clone()));
            }
        }
        Ok(SliceTrack::new(track.name(), changes))
    }
}

/// The frames whose names differ only in their number, in order of first appearance. Every name must have a number.
fn group_by_stem(entries: &[Entry]) -> Option<(Vec<&str>, Vec<Frames>)> {
    let (mut stems, mut groups, mut known) = (Vec::new(), Vec::<Frames>::new(), BTreeMap::new());
    for (index, entry) in entries.iter().enumerate() {
        let NumberedName { stem, number } = NumberedName::parse(entry.name.as_deref()?)?;
        let group = *known.entry(stem).or_insert(groups.len());
        if group == groups.len() {
            stems.push(stem);
            groups.push(Vec::new());
        }
        groups[group].push((number, index));
    }
    groups.iter_mut().for_each(|group| group.sort_unstable());
    (!groups.is_empty()).then_some((stems, groups))
}

fn has_no_repeats(frames: &[(u64, usize)]) -> bool {
    frames.windows(2).all(|pair| pair[0].0 != pair[1].0)
}

/// How far one sprite's own numbers are ahead of those in the names. It is `None` if the names are no guide, and the
/// tags count from the first exported frame.
fn lead_over_names(frames: &[(u64, usize)], tags: &[SourceTag], is_signed: bool) -> Option<u64> {
    let (count, first, last) = (frames.len(), frames[0].0, frames[frames.len() - 1].0);
    let is_exported =
        |tag: &SourceTag| tag.length() > 0 && tag.from >= 0 && tag.from as u64 <= last && tag.to as u64 >= first;
    if tags.iter().all(|tag| tag.fits(count)) {
        // Names may count from 1, and some releases move the tags when they leave out the empty frames.
        let counts_from_one = first == 1 && last == count as u64;
        let were_moved = tags.iter().any(|tag| tag.length() == 0 || tag.to == count as i64 - 1);
        return (tags.iter().any(is_exported) && !counts_from_one && !were_moved).then_some(0);
    }
    if first > 0 || last >= count as u64 {
        return (is_signed || tags.iter().any(is_exported)).then_some(0);
    }
    // Some releases number the frames of one exported tag from 0. Only its length then tells which tag it is.
    let starts = Vec::from_iter(tags.iter().filter(|tag| tag.length() == count as u64).map(|tag| tag.from));
    match starts[..] {
        _ if starts.contains(&0) => Some(0),
        [only] if only >= count as i64 || is_signed => only.try_into().ok(),
        [] if is_signed => Some(0),
        _ => None,
    }
}

/// With a name format such as `{tag}_{tagframe}` or `{title} #{tag} {tagframe}`, each tag has a stem of its own.
fn owners_by_tag_name(stems: &[&str], groups: &[Frames], tags: &[SourceTag]) -> Option<Vec<(usize, i64)>> {
    let mut by_tag = BTreeMap::new();
    for (group, stem) in stems.iter().enumerate().rev() {
        by_tag.insert(stem.rsplit('#').next().unwrap_or(stem), group);
    }
    let owner = |tag: &SourceTag| {
        let group = *by_tag.get(&*tag.name)?;
        let (first, last) = (groups[group].first()?.0, groups[group].last()?.0);
        let lead = tag.from.checked_sub(i64::try_from(first).ok()?)?;
        (tag.length() == groups[group].len() as u64 && last - first + 1 == tag.length()).then_some((group, lead))
    };
    tags.iter().map(owner).collect()
}

/// In an export of several sprites, the tags of each are listed in turn, sorted by their first frames.
fn owners_by_sprite(stems: &[&str], groups: &[Frames], tags: &[SourceTag]) -> Option<Vec<(usize, i64)>> {
    // With its layers split, a sprite has a group for each, named `title (layer)`. The first stands for them all.
    let title = |group: usize| stems[group].rsplit_once(" (").map_or(stems[group], |(title, _)| title);
    let (mut sprites, mut by_title) = (Vec::new(), BTreeMap::new());
    for group in 0..groups.len() {
        by_title.entry(title(group)).or_insert_with(|| {
            sprites.push(group);
            sprites.len() - 1
        });
    }
    let fits = |tag: &SourceTag, sprite: usize| {
        groups[sprites[sprite]].last().is_some_and(|last| u64::try_from(tag.to).is_ok_and(|to| to <= last.0))
    };
    // A shorter tag with the same start may be nested in the one before, or be the first of the next sprite.
    let starts_again = |before: &SourceTag, tag: &SourceTag| (tag.from, before.to) <= (before.from, tag.to);
    let sure_starts = tags.windows(2).filter(|pair| starts_again(&pair[0], &pair[1])).count();
    let mut spare = sprites.len().saturating_sub(1 + sure_starts);
    let (mut owners, mut sprite) = (Vec::new(), 0);
    for (index, tag) in tags.iter().enumerate() {
        let mut prefixes =
            tag.name.rmatch_indices(['_', '-', ' ', '/', '.', ':']).take(8).map(|(end, _)| &tag.name[..end]);
        match (prefixes.find_map(|prefix| by_title.get(prefix)), index.checked_sub(1).map(|before| &tags[before])) {
            (Some(&named), _) => sprite = named,
            (None, Some(before)) if starts_again(before, tag) => sprite += 1,
            (None, Some(before)) if tag.from == before.from && spare > 0 => (sprite, spare) = (sprite + 1, spare - 1),
            // A tag that starts later than the one before and fits no more counts through the whole export.
            (None, Some(_)) if !fits(tag, sprite) => return None,
            _ => {}
        }
        sprite = (sprite..sprites.len()).take(64).find(|&sprite| fits(tag, sprite))?;
        owners.push((sprites[sprite], 0));
    }
    Some(owners)
}
