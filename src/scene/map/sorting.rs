//! The two sorts that maps need. Each sorts plain keys, because every type that is sorted adds to the build's time.

/// Sorts by a number, and keeps equal items in their order.
pub(super) fn sort_by_number<T: Copy>(items: &mut [T], key: impl Fn(&T) -> i64) {
    let mut keys = Vec::with_capacity(items.len());
    keys.extend(items.iter().map(key).zip(0..items.len()));
    keys.sort_unstable();
    let unsorted = items.to_vec();
    for (item, (_, index)) in items.iter_mut().zip(keys) {
        *item = unsorted[index];
    }
}

/// Each name once, in sorted order, with the index at which it first comes.
pub(super) fn distinct_names<'a>(names: &mut dyn Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut names: Vec<_> = names.zip(0..).collect();
    names.sort_unstable();
    names.dedup_by_key(|entry| entry.0);
    names
}
