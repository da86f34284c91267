//! The shape that a kind of tile has for a body: its own outlines, or the slope that it is marked as.

use super::{Collision, Outline, Piece, Tile, TileKind};
use crate::geometry::{Size, Vec2};
use std::sync::{Arc, OnceLock};

/// The shape of a kind that does not simply fill its square.
pub(super) struct TileShape {
    outlines: Arc<[Outline]>,
    size: Vec2,
    /// Whether a mark makes it a slope, which is solid without being called so.
    pub is_marked_slope: bool,
    /// For each way of flipping it, cut when a body first comes near.
    pieces: [OnceLock<Vec<Piece>>; 8],
}

impl TileShape {
    pub fn of(kind: &TileKind) -> Option<Arc<Self>> {
        let Size { width, height } = kind.cell().size();
        let size = Vec2::from((width, height));
        let flags = kind.properties.iter().map(|(name, _)| name).filter(|name| kind.properties.is(name));
        let slope = [kind.class()].into_iter().chain(flags).find_map(marked_heights);
        let outlines = match slope {
            _ if !kind.boxes().is_empty() => kind.outlines.clone(),
            Some((left, right)) => {
                let corners = [(0.0, 1.0), (0.0, 1.0 - left), (1.0, 1.0 - right), (1.0, 1.0)];
                let points = corners.map(|(x, y)| Vec2::new(x * size.x, y * size.y)).to_vec();
                Arc::from([Outline { points, filled: true }])
            }
            None => return None,
        };
        let is_marked_slope = slope.is_some() && Collision::marked("", &kind.properties) != Some(Collision::None);
        Some(Arc::new(Self { outlines, size, is_marked_slope, pieces: Default::default() }))
    }

    /// Its outlines, flipped as `tile` is, as seen from the top-left corner of the picture.
    pub fn outlines(&self, tile: Tile) -> impl Iterator<Item = Outline> {
        let turned = move |point: Vec2| if tile.is_flipped_diagonally() { Vec2::new(point.y, point.x) } else { point };
        let flipped = move |point: Vec2| {
            // Snapping first keeps a flipped shape the mirror image of the plain one.
            let (point, size) = (turned(point.snap().into()), turned(self.size));
            let x = if tile.is_flipped_x() { size.x - point.x } else { point.x };
            Vec2::new(x, if tile.is_flipped_y() { size.y - point.y } else { point.y })
        };
        self.outlines.iter().map(move |outline| outline.clone().mapped(flipped))
    }

    /// [`TileShape::outlines`], cut up.
    #[inline]
    pub fn pieces(&self, tile: Tile) -> &[Piece] {
        let flips = [tile.is_flipped_x(), tile.is_flipped_y(), tile.is_flipped_diagonally()].map(usize::from);
        self.pieces[flips[0] + 2 * flips[1] + 4 * flips[2]]
            .get_or_init(|| self.outlines(tile).flat_map(|outline| outline.cut()).collect())
    }

    /// Whether any of its top is not level, as it is drawn in the sheet.
    pub fn has_slope(&self) -> bool {
        self.pieces(Tile::new(0)).iter().any(Piece::is_slope)
    }
}

/// The heights at the left and the right edge, from 0 to 1, that a name such as `slope_up` or `slope_down_1_of_2`
/// stands for. Case, spaces, `-` and `_` are ignored.
fn marked_heights(name: &str) -> Option<(f32, f32)> {
    let name = name.replace([' ', '-', '_'], "").to_ascii_lowercase();
    let (rises, part) = match name.strip_prefix("slopeup") {
        Some(part) => (true, part),
        None => (false, name.strip_prefix("slopedown")?),
    };
    let (part, parts) = if part.is_empty() { ("1", "1") } else { part.split_once("of")? };
    let (part, parts) = (f32::from(part.parse::<u8>().ok()?), f32::from(parts.parse::<u8>().ok()?));
    let (left, right) = ((part - 1.0) / parts, part / parts);
    (1.0..=parts).contains(&part).then_some(if rises { (left, right) } else { (1.0 - left, 1.0 - right) })
}
