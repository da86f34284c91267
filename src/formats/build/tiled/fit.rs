//! The size at which a tileset asks for its tiles to be shown.

use crate::draw::Framebuffer;
use crate::formats::describe::map::tiled::description::Tileset;
use crate::geometry::{Size, Vec2};
use crate::scene::TileKind;
use crate::sprite::Cell;

/// The kind of tile that shows `cell`, in a map whose squares are of the size `square`.
pub(super) fn kind_of(cell: &Cell, set: &Tileset, square: Size) -> TileKind {
    let (scale, corner) = placement(cell.size(), set, square);
    let mut kind = if set.is_resized {
        let mut resized = Framebuffer::transparent(square);
        resized.draw(cell.sprite().scale_xy(scale.x, scale.y), corner);
        TileKind::resized(&Cell::new(&resized), cell, set.offset.snap())
    } else {
        TileKind::new(cell)
    };
    kind.offset = Vec2::new(set.offset.x * scale.x, set.offset.y * scale.y).snap();
    kind.keeps_aspect = set.keeps_aspect;
    kind
}

/// The scale of a picture of `size`, and where its corner goes.
pub(super) fn placement(size: Size, set: &Tileset, square: Size) -> (Vec2, Vec2) {
    if !set.is_resized || size.is_empty() {
        return (Vec2::new(1.0, 1.0), Vec2::ZERO);
    }
    let [size, square] = [size, square].map(|size| Vec2::from((size.width, size.height)));
    let scale = Vec2::new(square.x / size.x, square.y / size.y);
    let least = scale.x.min(scale.y);
    if set.keeps_aspect { (Vec2::new(least, least), (square - size * least) / 2.0) } else { (scale, Vec2::ZERO) }
}
