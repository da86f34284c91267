//! Animation: ticks in, values out.

mod added_events;
mod animator;
mod clip;
mod clip_options;
mod cycle;
mod ease;
mod event;
mod facing;
mod playback;
mod playhead;
mod schedule;
mod states;
mod time_base;
mod timeline;
mod tween;
mod tweenable;

pub use animator::Animator;
pub use clip::Clip;
pub(crate) use clip::ClipFrame;
pub use cycle::PaletteCycle;
pub use ease::Ease;
pub use event::ClipEvent;
pub use facing::{Compass, DirectionalClip, Facing};
pub use playback::{Direction, Repeat};
pub use states::States;
pub use timeline::Timeline;
pub use tween::Tween;
pub use tweenable::Tweenable;
