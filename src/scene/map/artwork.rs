//! Pictures that an editor shows but that are not tiles of a layer: those of entities, and backgrounds.

use crate::draw::{Framebuffer, Panel};
use crate::error::Result;
use crate::geometry::{Point, Rect, Size, Vec2};
use crate::limits::Budget;
use crate::sprite::{Cell, Sprite};
use std::panic::UnwindSafe;
use std::sync::{Arc, LazyLock};

/// A picture, stretched over a box.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Artwork {
    pub cell: Cell,
    /// The top-left corner of the box, as seen from its owner: the position of an object, or the origin of a level.
    pub corner: Vec2,
    pub size: Vec2,
}

/// Work that is done when its result is first asked for, and only once for all the clones.
pub(crate) type Deferred<T> = Arc<LazyLock<T, Box<dyn FnOnce() -> T + Send + UnwindSafe>>>;

pub(crate) fn defer<T>(work: impl FnOnce() -> T + Send + UnwindSafe + 'static) -> Deferred<T> {
    Arc::new(LazyLock::new(Box::new(work)))
}

/// A level's background image. It may be larger than all the rest of the art, and many games never draw it.
#[derive(Clone)]
pub(crate) struct Backdrop {
    /// There is none if the image turns out to be damaged.
    pub artwork: Deferred<Option<Artwork>>,
    /// How far the level has been moved.
    pub origin: Vec2,
}

/// How a picture fills a box of another size. These are LDtk's tile render modes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Filling {
    Stretch,
    /// As large as fits without changing shape.
    FitInside,
    /// As small as covers the box without changing shape, and cut to the box.
    Cover,
    /// Side by side from the top-left corner.
    Repeat,
    FullSizeCropped,
    FullSizeUncropped,
    /// The corners are kept, and the edges and this centre are repeated.
    NineSlice(Rect),
}

impl Artwork {
    /// `picture` in a box of `size`. The point `anchor` of each, from 0 to 1, is at the owner's position.
    ///
    /// A filling that cuts or repeats needs a picture of its own, which `budget` pays for.
    pub fn filling(picture: &Cell, size: Vec2, anchor: Vec2, filling: Filling, budget: &mut Budget) -> Result<Self> {
        let own = Vec2::from((picture.size().width, picture.size().height));
        let anchored = |cell: &Cell, size: Vec2| Self {
            cell: cell.clone(),
            corner: -Vec2::new(size.x * anchor.x, size.y * anchor.y),
            size,
        };
        let mut cut_to = |size: Vec2, paint: &dyn Fn(&mut Framebuffer, Self)| {
            let pixels = Size::from((size.x, size.y));
            budget.spend(pixels)?;
            let (mut canvas, frame) = (Framebuffer::transparent(pixels), anchored(picture, size));
            paint(&mut canvas, frame);
            Ok(anchored(&Cell::new(&canvas), size))
        };
        let cropped = |whole: Self| {
            move |canvas: &mut Framebuffer, frame: Self| {
                let (sprite, corner) = whole.place(picture.sprite(), -frame.corner);
                canvas.draw(sprite, corner);
            }
        };
        let (across, down) = (size.x / own.x, size.y / own.y);
        match filling {
            _ if size == own || picture.size().is_empty() => Ok(anchored(picture, size)),
            Filling::Stretch => Ok(anchored(picture, size)),
            Filling::FitInside => Ok(anchored(picture, own * across.min(down))),
            Filling::FullSizeUncropped => Ok(anchored(picture, own)),
            Filling::Cover => cut_to(size, &cropped(anchored(picture, own * across.max(down)))),
            Filling::FullSizeCropped => {
                cut_to(Vec2::new(size.x.min(own.x), size.y.min(own.y)), &cropped(anchored(picture, own)))
            }
            Filling::Repeat => cut_to(size, &|canvas, _| canvas.draw_tiled(picture, canvas.size())),
            Filling::NineSlice(center) => {
                let panel = Panel::new(picture, center)?.tiled(true);
                cut_to(size, &|canvas, _| canvas.draw_panel(&panel, canvas.size()))
            }
        }
    }

    /// Stretches a sprite of its cell over its box, and tells where that box's corner is if the owner is at `owner`.
    pub(super) fn place<'a>(&self, mut sprite: Sprite<'a>, owner: Vec2) -> (Sprite<'a>, Point) {
        let own = self.cell.size();
        sprite.pivot = None;
        let stretched = sprite.scale_xy(self.size.x / own.width as f32, self.size.y / own.height as f32);
        (stretched, (owner + self.corner).snap())
    }
}
