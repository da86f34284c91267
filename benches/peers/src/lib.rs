//! Times sprite blitters on fixed scenes. To add one, implement [`Contender`] and pass its
//! [`Factory`] to [`run`] along with [`peers::ALL`].

mod art;
mod native;
pub mod peers;
pub mod pixels;
mod real_art;
mod rng;
mod runner;
pub mod scene;
mod whole_frames;

pub use runner::run;
use scene::Scene;
use std::time::{Duration, Instant};

/// One library in one configuration, prepared for one scene.
pub trait Contender {
    /// `"library version/configuration"`. The summary keeps each library's best configuration.
    fn name(&self) -> String;

    /// Clears the target and draws the scene's frame number `frame`.
    fn draw(&mut self, frame: usize);

    /// The last frame drawn, as `0x??RRGGBB`. `None` for a limit that draws no picture.
    fn pixels(&mut self) -> Option<Vec<u32>>;

    /// Draws a frame and says how long it took. Contenders in another process time themselves.
    fn time(&mut self, frame: usize) -> Duration {
        let start = Instant::now();
        self.draw(frame);
        start.elapsed()
    }
}

pub type Contenders<'a> = Vec<Box<dyn Contender + 'a>>;

/// Prepares (untimed) each configuration worth trying; none if the scene is not supported.
pub type Factory = for<'a> fn(&'a Scene) -> Contenders<'a>;
