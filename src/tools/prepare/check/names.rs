//! Gaps in numbered names.

use super::{Fault, Finding, Severity, list};
use crate::geometry::Size;
use crate::sheet::{NumberedName, Sheet};
use std::collections::BTreeMap;

pub(super) fn gaps(sheet: &Sheet) -> impl Iterator<Item = Finding> {
    let mut groups = BTreeMap::<&str, BTreeMap<u64, Size>>::new();
    for frame in sheet.frames() {
        if let Some(name) = frame.name().and_then(NumberedName::parse) {
            groups.entry(name.stem).or_default().insert(name.number, frame.cell.size());
        }
    }
    groups.into_iter().filter_map(|(stem, group)| gap(stem, &group))
}

fn gap(stem: &str, group: &BTreeMap<u64, Size>) -> Option<Finding> {
    let (numbers, sizes): (Vec<u64>, Vec<Size>) = group.iter().unzip();
    // Where most are missing, the numbers are sizes or a selection. Two pictures of different sizes are variants.
    let counts_frames = |missing| missing < numbers.len() as u64 && (sizes.len() > 2 || sizes[0] == sizes[1]);
    let steps = || numbers.windows(2).map(|pair| pair[1] - pair[0]);
    // Animators number on twos, or in tens to leave room.
    let usual = steps().min().filter(|&least| numbers.len() > 2 && steps().all(|step| step % least == 0)).unwrap_or(1);
    let missing: u64 = steps().map(|step| step / usual - 1).sum();
    let holes: Vec<String> = (numbers.windows(2).filter(|pair| pair[1] - pair[0] > usual))
        .map(|pair| (pair[0] + usual, pair[1] - usual))
        .map(|(first, last)| if first == last { first.to_string() } else { format!("{first} to {last}") })
        .collect();
    (missing > 0).then(|| Finding {
        severity: Severity::warning_if(counts_frames(missing)),
        fault: Fault::NumberGap,
        place: if stem.is_empty() { "the numbered frames".into() } else { format!("the frames named {stem:?}") },
        cause: format!(
            "they run from {} to {} without {}",
            numbers[0],
            numbers[numbers.len() - 1],
            list(holes.into_iter())
        ),
        effect: "the animation skips",
        cure: "export the missing frames, or number them again".into(),
    })
}
