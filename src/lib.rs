//! An exact and fast CPU sprite renderer, with animation, a window and golden-image tests.
//!
//! ```no_run
//! use celblit::prelude::*;
//!
//! fn main() -> Result<(), Error> {
//!     let hero = Sheet::load_grid("hero.png", Grid::cells(32, 32))?;
//!     let walk = hero.clip(0..4).fps(10);
//!     celblit::show(|screen, tick| {
//!         screen.clear(Color::hex(0x101521));
//!         screen.draw(walk.at(tick), (304, 164));
//!     })
//! }
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Open art | [`Sheet`], [`Grid`], [`Tilemap`], [`Font`], [`Assets`] |
//! | Draw | [`Framebuffer`], [`Sprite`], [`Text`], [`Shape`], [`Camera`] |
//! | Animate | [`Clip`], [`Animator`], [`States`], [`Tween`], [`Timeline`] |
//! | Make a game | [`Game`], [`run()`], [`Config`], [`Input`], [`Body`] |
//! | Play sound | [the page on sound](manual::sound) |
//! | Use another display | [`Runner`], [`Surface`] |
//! | Test | [`golden`], [`assert_golden!`] |
//! | Check, pack or look at art | `tools` |
//!
//! [The manual](manual) has a page on each of these. A newcomer starts with [a first game](manual::first_game).

mod anim;
#[cfg_attr(not(feature = "formats"), allow(dead_code, unused_imports, reason = "only some readers need all of it"))]
mod assets;
mod color;
mod dependencies;
mod draw;
mod encoding;
mod error;
mod files;
#[cfg_attr(not(feature = "formats"), allow(dead_code, unused_imports, reason = "only some readers need all of it"))]
mod formats;
mod game;
mod geometry;
pub mod golden;
mod host;
mod image;
#[cfg_attr(not(feature = "formats"), allow(dead_code, unused_imports, reason = "only some readers need all of it"))]
mod limits;
pub mod math;
mod raster;
mod rng;
mod run;
mod scene;
#[cfg_attr(not(feature = "formats"), allow(dead_code, unused_imports, reason = "only some readers need all of it"))]
mod sheet;
#[cfg(feature = "sound")]
mod sound;
#[cfg_attr(not(feature = "formats"), allow(dead_code, unused_imports, reason = "only some readers need all of it"))]
mod sprite;
mod time;
#[cfg(feature = "formats")]
pub mod tools;

pub use anim::*;
pub use assets::Assets;
#[cfg(feature = "embed-folder")]
#[doc(hidden)]
pub use celblit_macros as __macros;
pub use color::Color;
pub use draw::*;
pub use error::{Error, ErrorKind};
pub use formats::SheetOptions;
pub use formats::capture::Capture;
pub use game::*;
pub use geometry::{Number, Point, Position, Rect, Size, Vec2};
pub use host::{Fit, Rotation};
pub use image::{Image, ImageView};
pub use limits::Limits;
pub use raster::*;
pub use rng::{RandomRange, Rng};
pub use run::{Config, Flag, run, show};
pub use scene::*;
pub use sheet::*;
#[cfg(feature = "sound")]
pub use sound::*;
pub use sprite::*;
pub use time::{Span, TICKS_PER_SECOND};

/// What most games need, for `use celblit::prelude::*`.
pub mod prelude {
    pub use crate::golden::Harness;
    pub use crate::{Align, Brush, Font, Panel, Shape, Text};
    pub use crate::{Animator, Clip, ClipEvent, Direction, Repeat, States};
    pub use crate::{Assets, Error, Rng, Span};
    pub use crate::{Blend, Color, Framebuffer};
    pub use crate::{Camera, Collision, Parallax, Particles, Tile, Tilemap, Tileset};
    pub use crate::{Cell, Grid, Image, Pivot, Sheet, SheetOptions, Sprite};
    pub use crate::{Compass, DirectionalClip, Ease, Facing, Timeline, Tween};
    pub use crate::{Config, Game, Input, Key, MouseButton, Setup, Tick, Watched};
    pub use crate::{Depth, SortedList};
    pub use crate::{Floor, Palette, PaletteCycle, PaletteSwap, Scanline};
    pub use crate::{Point, Rect, Size, Vec2};
    pub use crate::{assert_golden, assert_golden_run};
}

// The code in its pages is tested, and between them they use every feature.
#[cfg(all(doc, any(not(doctest), all(feature = "cli", feature = "embed-folder"))))]
pub mod manual;
