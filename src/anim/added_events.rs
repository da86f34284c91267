//! Events that wait to be merged into a long clip.
//!
//! [`Clip::event`](super::Clip::event) returns a changed copy. Copying a long clip for each of thousands of events would
//! take quadratic time, so the copies share the clip and a chain of the events, and merge them when they are first read.

use super::clip::Recipe;
use std::sync::{Arc, OnceLock};

pub(super) struct AddedEvents {
    last: Arc<Link>,
    merged: OnceLock<Recipe>,
}

struct Link {
    frame: usize,
    name: String,
    earlier: Option<Arc<Link>>,
}

impl AddedEvents {
    /// The `earlier` events and one more.
    pub fn new(earlier: Option<&Self>, frame: usize, name: String) -> Self {
        let last = Arc::new(Link { frame, name, earlier: earlier.map(|earlier| earlier.last.clone()) });
        Self { last, merged: OnceLock::new() }
    }

    /// The recipe that they were added to, with them in it.
    pub fn merged_into(&self, recipe: &Recipe) -> &Recipe {
        self.merged.get_or_init(|| {
            let mut added = vec![Vec::new(); recipe.frames.len()];
            for link in std::iter::successors(Some(&self.last), |link| link.earlier.as_ref()) {
                added[link.frame].push(&link.name);
            }
            let mut recipe = recipe.clone();
            for (frame, added) in recipe.frames.iter_mut().zip(added) {
                if !added.is_empty() {
                    frame.events = frame.events.iter().chain(added.into_iter().rev()).cloned().collect();
                }
            }
            recipe
        })
    }
}

/// The chain is dropped in a loop, as recursion would overflow the stack.
impl Drop for Link {
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut link) = next.and_then(Arc::into_inner) {
            next = link.earlier.take();
        }
    }
}
