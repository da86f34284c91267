//! What a game's world is made of: bodies, a camera, parallax, tilemaps and particles.

mod body;
mod camera;
mod map;
mod parallax;
mod particles;

pub use body::{Body, Contacts, Platform};
pub use camera::Camera;
pub use map::*;
pub use parallax::Parallax;
pub use particles::Particles;
