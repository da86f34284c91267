//! Which ticks of a run differ, and by how much, in words and as a strip of bars.

use std::ops::RangeInclusive;

#[derive(Default)]
pub struct Timeline {
    /// The ticks that differ, in order, each stretch with its amount.
    stretches: Vec<(RangeInclusive<u64>, u64)>,
}

impl Timeline {
    /// Adds a stretch, which must not start before the last one's last tick.
    pub fn add(&mut self, ticks: RangeInclusive<u64>, amount: u64) {
        self.stretches.push((ticks, amount));
    }

    /// The words and the strip. `lengths` are those of the old and the new run.
    pub fn to_html(&self, lengths: [u64; 2]) -> String {
        let most = self.stretches.iter().map(|stretch| stretch.1).max().unwrap_or(0);
        let strip = self.strip(lengths, most, "How much each tick differs");
        format!(r#"<div class="timeline"><p>{}</p>{strip}</div>"#, self.in_words(lengths[0].min(lengths[1])))
    }

    /// Bars that are full at an amount of `most`. The ticks past the lesser of `lengths` are shaded.
    pub fn strip(&self, lengths: [u64; 2], most: u64, label: &str) -> String {
        const MOST_BARS: u64 = 600;
        const HEIGHT: u64 = 32;
        let (shared, length) = (lengths[0].min(lengths[1]), lengths[0].max(lengths[1]).max(1));
        let bars = length.min(MOST_BARS);
        let bar_of = |tick: u64| (u128::from(tick.min(length) - 1) * u128::from(bars) / u128::from(length)) as usize;
        let mut amounts = vec![0; bars as usize];
        for (ticks, amount) in &self.stretches {
            for bar in &mut amounts[bar_of(*ticks.start())..=bar_of(*ticks.end())] {
                *bar = (*bar).max(*amount);
            }
        }
        let mut path = String::new();
        for (x, amount) in amounts.into_iter().enumerate().filter(|&(_, amount)| amount > 0) {
            // One pixel among a screenful must still show.
            let height = (amount * HEIGHT / most).max(3);
            path += &format!("M{x} {HEIGHT}v-{height}h1v{height}z");
        }
        let tail = if shared < length { bar_of(shared + 1) as u64 } else { bars };
        format!(
            r#"<div class="strip" data-ticks="{length}">
<svg viewBox="0 0 {bars} {HEIGHT}" preserveAspectRatio="none" role="img" aria-label="{label}">
<rect x="{tail}" width="{}" height="{HEIGHT}"/><path d="{path}"/></svg></div>
"#,
            bars - tail,
        )
    }

    fn in_words(&self, shared: u64) -> String {
        const MOST_LISTED: usize = 12;
        let mut joined: Vec<(u64, u64)> = Vec::new();
        for (ticks, _) in &self.stretches {
            match joined.last_mut() {
                Some((_, end)) if *ticks.start() <= *end + 1 => *end = *ticks.end(),
                _ => joined.push((*ticks.start(), *ticks.end())),
            }
        }
        let count: u64 = joined.iter().map(|(start, end)| end - start + 1).sum();
        let in_words =
            |&(start, end): &(u64, u64)| if start == end { start.to_string() } else { format!("{start}–{end}") };
        let mut listed: Vec<String> = joined.iter().take(MOST_LISTED).map(in_words).collect();
        listed
            .extend((joined.len() > MOST_LISTED).then(|| format!("and {} more stretches", joined.len() - MOST_LISTED)));
        let list = if listed.is_empty() { String::new() } else { format!(" ({})", listed.join(", ")) };
        format!("Ticks that differ: {count} of {shared}{list}")
    }
}
