//! One kind of tile: how it looks, what it is, and what it stops.

use super::{Collision, MapObject, Outline, Properties, Tile, TileShape};
use crate::anim::Clip;
use crate::color::Color;
use crate::geometry::{Area, Point, Rect, Size, Vec2, snap};
use crate::image::Image;
use crate::raster::AlphaClass;
use crate::sprite::Cell;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// One entry of a [`Tileset`](crate::Tileset).
#[derive(Clone)]
pub struct TileKind {
    picture: Arc<Picture>,
    /// The picture's cell again, one pointer nearer.
    upright: Cell,
    animation: Option<Arc<Animation>>,
    /// Holds the picture and every frame.
    extent: Size,
    /// Whether the picture and every frame are opaque all over that extent.
    opaque: bool,
    /// From the bottom-left corner of its square to that of its picture.
    pub(crate) offset: Point,
    pub(crate) opacity: u8,
    /// Whether a tile object of another shape shows it as large as fits, and not stretched.
    pub(crate) keeps_aspect: bool,
    pub(crate) class: Arc<str>,
    pub(crate) properties: Properties,
    pub(crate) collision: Collision,
    boxes: Arc<[Rect]>,
    /// What bodies collide with in place of the boxes, in pixels of its unflipped picture.
    pub(super) outlines: Arc<[Outline]>,
    /// Worked out when a body first comes near, and forgotten whenever the kind is changed.
    pub(super) shape: OnceLock<Option<Arc<TileShape>>>,
    /// The furthest that a box or an outline reaches out of the picture.
    overhang: i64,
}

/// A cell, and its diagonal flip. That is made when a map first holds such a tile, so drawing never has to.
struct Picture {
    upright: Cell,
    transposed: OnceLock<Cell>,
    /// The picture and its offset before its tileset resized them to the map's squares. Tile objects show this one.
    original: Option<(Arc<Picture>, Point)>,
}

struct Animation {
    clip: Clip,
    frames: Vec<Arc<Picture>>,
    all_transposed: OnceLock<()>,
    /// If frames of other sizes are stretched over the kind's own picture, the most that any is enlarged, rounded up.
    enlargement: Option<i64>,
}

impl Picture {
    fn new(cell: &Cell) -> Arc<Self> {
        Arc::new(Self { upright: cell.clone(), transposed: OnceLock::new(), original: None })
    }

    #[inline]
    fn cell(&self, transposed: bool) -> &Cell {
        if transposed { self.transposed.get_or_init(|| transpose(&self.upright)) } else { &self.upright }
    }
}

fn is_opaque_over(cell: &Cell, size: Size) -> bool {
    cell.texels().class() == AlphaClass::Opaque && cell.size() == size && cell.trimmed_bounds() == size.into()
}

fn transpose(cell: &Cell) -> Cell {
    let source = cell.to_image();
    let mut flipped = Image::new((source.size().height, source.size().width), Color::TRANSPARENT);
    for (y, row) in source.view().rows_of(source.size().into()).enumerate() {
        row.iter().enumerate().for_each(|(x, &color)| flipped.row_mut(x)[y] = color);
    }
    Cell::new(&flipped)
}

impl TileKind {
    pub(crate) fn new(cell: &Cell) -> Self {
        Self {
            picture: Picture::new(cell),
            upright: cell.clone(),
            animation: None,
            extent: cell.size(),
            opaque: is_opaque_over(cell, cell.size()),
            offset: Point::ZERO,
            opacity: u8::MAX,
            keeps_aspect: false,
            class: Arc::default(),
            properties: Properties::default(),
            collision: Collision::None,
            boxes: Arc::default(),
            outlines: Arc::default(),
            shape: OnceLock::new(),
            overhang: 0,
        }
    }

    /// A kind that shows `resized` in a layer, and as an object `original`, whose offset is `original_offset`.
    pub(crate) fn resized(resized: &Cell, original: &Cell, original_offset: Point) -> Self {
        let original = Some((Picture::new(original), original_offset));
        let picture = Arc::new(Picture { upright: resized.clone(), transposed: OnceLock::new(), original });
        Self { picture, ..Self::new(resized) }
    }

    /// The size of a tile object that states none.
    pub(crate) fn original_size(&self) -> Size {
        self.picture.original.as_ref().map_or(self.cell(), |(original, _)| &original.upright).size()
    }

    /// Its own picture, which it shows unless it is animated.
    pub fn cell(&self) -> &Cell {
        &self.upright
    }

    /// The most pixels that drawing it may touch.
    pub(crate) fn pixel_count(&self) -> u64 {
        self.extent.pixel_count()
    }

    /// Its animation, if it has one.
    pub fn clip(&self) -> Option<&Clip> {
        self.animation.as_ref().map(|animation| &animation.clip)
    }

    /// Its class or type, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its values.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// How it stops a moving box, unless its layer says otherwise.
    pub fn collision(&self) -> Collision {
        self.collision
    }

    /// Its collision boxes, in pixels of its unflipped picture. With none, a collision covers its whole square.
    pub fn boxes(&self) -> &[Rect] {
        &self.boxes
    }

    /// Its shape for a body, unless that is its whole square.
    #[inline]
    pub(super) fn shape(&self) -> Option<&TileShape> {
        self.shape.get_or_init(|| TileShape::of(self)).as_deref()
    }

    /// The size of its own picture, turned as `tile` is.
    #[inline]
    pub(super) fn size_of(&self, tile: Tile) -> Size {
        turned(self.cell().size(), tile)
    }

    /// Adds a shape that bodies collide with, and the box around it for everything else.
    pub(super) fn add_shape(&mut self, outline: Outline, bounds: Rect) {
        self.set_boxes(self.boxes.iter().copied().chain([bounds]).collect());
        self.outlines = self.outlines.iter().cloned().chain((!bounds.is_empty()).then_some(outline)).collect();
        self.make_room_for_lines();
    }

    /// A line is drawn below or to the right of its points, so it may reach a pixel past its box.
    fn make_room_for_lines(&mut self) {
        self.overhang += i64::from(self.outlines.iter().any(|outline| !outline.filled));
    }

    /// A kind that had no collision becomes solid, if there are any boxes.
    fn set_boxes(&mut self, boxes: Arc<[Rect]>) {
        let picture = Area::from(self.cell().size());
        let all = boxes.iter().fold(picture, |all, &rect| all.union(rect.into()));
        self.overhang = (-all.left).max(-all.top).max(all.right - picture.right).max(all.bottom - picture.bottom);
        if self.collision == Collision::None && !boxes.is_empty() {
            self.collision = Collision::Solid;
        }
        self.boxes = boxes;
    }

    /// Takes the shapes of an editor's collision view, whose points are scaled by `scale` and then moved by `corner`.
    /// A kind that had no collision becomes solid, unless they are all points.
    pub(crate) fn set_shapes(&mut self, shapes: &[MapObject], scale: Vec2, corner: Vec2) {
        let scaled = |point: Vec2| Vec2::new(point.x * scale.x, point.y * scale.y);
        // A level or an upright line has no area, and gets a thickness of one pixel.
        let bounds = shapes.iter().map(MapObject::bounds).filter(|rect| rect.size() != Size::default());
        let boxes = bounds.map(|rect| {
            let (at, size) = (corner + scaled(rect.corner().into()), scaled((rect.width, rect.height).into()));
            Rect::from((at.x, at.y, size.x.max(1.0), size.y.max(1.0)))
        });
        self.set_boxes(boxes.collect());
        let outlines = shapes.iter().filter_map(MapObject::outline);
        self.outlines = outlines.map(|outline| outline.mapped(|point| corner + scaled(point))).collect();
        self.make_room_for_lines();
    }

    /// The same kind, playing a clip of the pictures of other kinds: one for each of its frames. As in Tiled, a frame
    /// of another size is stretched over the kind's own picture.
    pub(crate) fn animated<'a>(&self, clip: Clip, frames: impl Iterator<Item = &'a Self>) -> Self {
        let mut kind = self.clone();
        let own = self.cell().size();
        let others = clip.cells().map(Cell::size).filter(|&size| size != own && !size.is_empty());
        let enlargement = others.map(|size| own.width.div_ceil(size.width).max(own.height.div_ceil(size.height))).max();
        kind.set_animation(clip, frames.map(|frame| frame.picture.clone()).collect(), enlargement.map(i64::from));
        kind
    }

    pub(super) fn set_clip(&mut self, clip: &Clip) {
        self.set_animation(clip.clone(), clip.cells().map(Picture::new).collect(), None);
    }

    fn set_animation(&mut self, clip: Clip, frames: Vec<Arc<Picture>>, enlargement: Option<i64>) {
        let larger = |a: Size, b: Size| Size::new(a.width.max(b.width), a.height.max(b.height));
        self.extent = clip.cells().filter(|_| enlargement.is_none()).map(Cell::size).fold(self.cell().size(), larger);
        self.opaque = frames.iter().all(|frame| is_opaque_over(&frame.upright, self.extent));
        self.animation = Some(Arc::new(Animation { clip, frames, all_transposed: OnceLock::new(), enlargement }));
    }

    /// Makes whatever cells `tile` will need to be drawn.
    #[inline]
    pub(crate) fn prepare(&self, tile: Tile) {
        match &self.animation {
            _ if !tile.is_flipped_diagonally() => {}
            None => _ = self.picture.cell(true),
            Some(all) => {
                _ = all.all_transposed.get_or_init(|| all.frames.iter().for_each(|frame| _ = frame.cell(true)))
            }
        }
    }

    /// The cell to draw for `tile`, with the diagonal flip and no other.
    #[inline]
    pub(super) fn cell_at(&self, tile: Tile, tick: u64) -> &Cell {
        self.picture_at(tick).cell(tile.is_flipped_diagonally())
    }

    /// [`TileKind::cell_at`] and the offset for a tile object, as they were before any resizing to the map's squares.
    pub(super) fn original_at(&self, tile: Tile, tick: u64) -> (&Cell, Point) {
        match &self.picture_at(tick).original {
            Some((original, offset)) => (original.cell(tile.is_flipped_diagonally()), *offset),
            None => (self.cell_at(tile, tick), self.offset),
        }
    }

    #[inline]
    fn picture_at(&self, tick: u64) -> &Picture {
        self.animation.as_ref().map_or(&self.picture, |all| &all.frames[all.clip.frame_at(tick)])
    }

    /// The scale and the [corner](TileKind::corner) of a frame of `size`, if its frames are stretched.
    #[inline]
    pub(super) fn stretch(&self, tile: Tile, size: Size) -> Option<((f64, f64), (i64, i64))> {
        self.animation.as_ref()?.enlargement?;
        let own = turned(self.extent, tile);
        let scale = (f64::from(own.width) / f64::from(size.width), f64::from(own.height) / f64::from(size.height));
        // Tiled stretches the offset with the frame.
        let (x, y) = (snap(f64::from(self.offset.x) * scale.0), snap(f64::from(self.offset.y) * scale.1));
        Some((scale, (x.into(), i64::from(y) - i64::from(own.height))))
    }

    /// Whether `tile` always paints exactly its square, opaquely.
    #[inline]
    pub(super) fn fills(&self, tile: Tile, square: Size) -> bool {
        self.opaque && self.opacity == u8::MAX && self.offset == Point::ZERO && turned(self.extent, tile) == square
    }

    /// The cell of `tile`, if it is neither animated, flipped, faded nor offset: most are, and need no more looking up.
    #[inline(always)]
    pub(super) fn plain_cell(&self, tile: Tile) -> Option<&Cell> {
        let plain = self.animation.is_none() & (self.opacity == u8::MAX) & (self.offset == Point::ZERO);
        (plain & (tile == Tile::new(tile.index()))).then_some(&self.upright)
    }

    /// The top-left corner of a picture of `size`, as seen from the bottom-left corner of its square.
    #[inline]
    pub(super) fn corner(&self, size: Size) -> (i64, i64) {
        (self.offset.x.into(), i64::from(self.offset.y) - i64::from(size.height))
    }

    /// Holds all of `tile`'s frames and boxes, as seen from the bottom-left corner of its square.
    #[inline]
    pub(super) fn reach(&self, tile: Tile) -> Area {
        let size = turned(self.extent, tile);
        let enlargement = self.animation.as_ref().and_then(|animation| animation.enlargement).unwrap_or(0);
        let stretched_offset = enlargement * i64::from(self.offset.x).abs().max(i64::from(self.offset.y).abs());
        Area::from(size).moved(self.corner(size)).grown(self.overhang + stretched_offset)
    }

    /// One of its boxes, flipped as `tile` is, as seen from the bottom-left corner of its square.
    pub(super) fn place_box(&self, tile: Tile, rect: Rect) -> Area {
        let size = self.size_of(tile);
        let rect = if tile.is_flipped_diagonally() { Rect::new(rect.y, rect.x, rect.height, rect.width) } else { rect };
        let (mut area, picture) = (Area::from(rect), Area::from(size));
        if tile.is_flipped_x() {
            (area.left, area.right) = (picture.right - area.right, picture.right - area.left);
        }
        if tile.is_flipped_y() {
            (area.top, area.bottom) = (picture.bottom - area.bottom, picture.bottom - area.top);
        }
        area.moved(self.corner(size))
    }
}

#[inline]
fn turned(size: Size, tile: Tile) -> Size {
    if tile.is_flipped_diagonally() { Size::new(size.height, size.width) } else { size }
}

impl fmt::Debug for TileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut kind = f.debug_struct("TileKind");
        kind.field("class", &self.class).field("collision", &self.collision).field("properties", &self.properties);
        kind.finish_non_exhaustive()
    }
}
