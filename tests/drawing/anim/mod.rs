//! Clips, animators, states, facing, tweens and timelines.

mod allocation;
mod animator;
mod clips;
mod facing;
mod glow;
mod properties;
mod states;
mod timelines;
mod tweens;

use celblit::prelude::*;

/// A sheet of 1×1 cells, each with its own index as its red.
fn numbered(columns: u32, rows: u32) -> Sheet {
    let pixels = (0..columns * rows).map(|index| Color::rgb(index as u8, 0, 0)).collect();
    Sheet::from_grid(&Image::from_pixels((columns, rows), pixels).unwrap(), Grid::cells(1, 1)).unwrap()
}

/// The first so many cells of a [`numbered`] sheet.
fn clip(frames: usize) -> Clip {
    numbered(frames as u32, 1).clip(0..frames)
}

/// Which cell of a [`numbered`] sheet a sprite draws.
fn number(sprite: Sprite<'_>) -> usize {
    sprite.cell().pixel((0, 0)).unwrap().r.into()
}

/// The cells of the first so many ticks, written as `0×6 1×12`.
fn runs(clip: &Clip, ticks: u64) -> String {
    let cells: Vec<usize> = (0..ticks).map(|tick| number(clip.at(tick))).collect();
    cells.chunk_by(|a, b| a == b).map(|run| format!("{}×{}", run[0], run.len())).collect::<Vec<_>>().join(" ")
}

/// Advances to tick `last`, and lists the ticks that report an event.
fn ticks_of<'a>(animator: &Animator, event: impl Into<ClipEvent<'a>> + Copy, last: u64) -> Vec<u64> {
    let mut animator = animator.clone();
    let reports = |_: &u64| {
        animator.advance();
        animator.fired(event)
    };
    (1..=last).filter(reports).collect()
}

fn advance(animator: &mut Animator, ticks: u64) {
    (0..ticks).for_each(|_| animator.advance());
}
