//! The loop without a window: input in, ticks run, pictures out. Nothing here reads a clock.

mod binding;
mod button;
mod button_state;
mod control;
mod input;
mod pacer;
mod pad;
mod quoted;
mod replay;
mod runner;
mod saved;
mod setup;
mod state;
mod tick;
mod watched;

pub use binding::Binding;
pub use button::{Button, Buttons, Key, MouseButton, PadButton};
pub(crate) use control::Control;
pub use input::{Input, InputEvent};
pub use pad::{Gamepad, Pad, PadEvent};
pub use replay::Replay;
#[cfg(celblit_web)]
pub(crate) use replay::latest_recording;
pub(crate) use replay::{Departure, Departures};
pub use runner::Runner;
pub(crate) use saved::SavedChange;
pub use saved::SavedData;
pub use setup::Setup;
pub use state::{StateChecksum, StateValue};
pub use tick::{Game, Tick};
pub use watched::Watched;
