//! Draws a frame's cels onto one canvas.

use super::blend::Mode;
use super::document::{Cel, Depth, Document, LayerKind, Palette, TileFormat};
use super::plan::{Content, Plan, Step};
use crate::color::{Color, mul255};
use crate::error::{Error, Result};
use crate::formats::syntax::binary::little_endian;
use crate::geometry::{Area, Size};
use crate::image::Image;
use std::borrow::Cow;
use std::collections::btree_map::{BTreeMap, Entry};

pub(super) struct Flattener<'d> {
    document: &'d Document<'d>,
    /// The pixels of the tilesets that have been needed so far.
    tilesets: BTreeMap<u32, Cow<'d, [u8]>>,
}

/// How one layer's pixels are read and laid down.
#[derive(Clone, Copy)]
struct Brush<'p> {
    depth: Depth,
    palette: &'p Palette,
    mode: Mode,
    opacity: u8,
}

impl<'d> Flattener<'d> {
    pub fn new(document: &'d Document<'d>) -> Self {
        Self { document, tilesets: BTreeMap::new() }
    }

    pub fn frame(&mut self, plan: &Plan<'_>, palette: &Palette) -> Result<Image> {
        let beneath = match self.document.depth {
            // On a background layer, the transparent index is a colour like any other.
            Depth::Indexed { transparent } if plan.has_background => palette[usize::from(transparent)],
            _ => None,
        };
        self.stack(&plan.steps, palette, beneath.unwrap_or(Color::TRANSPARENT))
    }

    fn stack(&mut self, steps: &[Step<'_>], palette: &Palette, beneath: Color) -> Result<Image> {
        let mut canvas = Image::new(self.document.size, beneath);
        let depth = self.document.depth;
        for Step { layer, content, .. } in steps {
            let mode = if depth == Depth::Gray && layer.mode.needs_color() { Mode::Normal } else { layer.mode };
            let brush = Brush { depth, palette, mode, opacity: layer.opacity };
            match content {
                Content::Group(steps) => {
                    let group = self.stack(steps, palette, Color::TRANSPARENT)?;
                    let pairs = canvas.pixels_mut().iter_mut().zip(group.pixels());
                    pairs.filter(|(_, color)| color.a != 0).for_each(|(pixel, &color)| brush.lay(pixel, color));
                }
                Content::Cel(cel) => {
                    let brush = Brush { opacity: mul255(layer.opacity, cel.opacity), ..brush };
                    let drawn = match (layer.kind, cel.picture.tiles) {
                        (LayerKind::Tilemap { tileset }, Some(format)) => {
                            self.tilemap(&mut canvas, cel, tileset, format, brush)
                        }
                        _ => image(&mut canvas, cel, brush),
                    };
                    drawn.map_err(|error| error.at(format!("layer {:?}", layer.name)))?;
                }
            }
        }
        Ok(canvas)
    }

    fn tilemap(
        &mut self,
        canvas: &mut Image,
        cel: &Cel<'_>,
        id: u32,
        format: TileFormat,
        brush: Brush<'_>,
    ) -> Result<()> {
        let tileset = &self.document.tilesets[&id];
        let pixels = match self.tilesets.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let stored = tileset.stored.ok_or_else(|| {
                    Error::unsupported("its tileset is in another file").with_cure("save the tileset inside this one")
                })?;
                let pixels = stored.unpack(tileset.pixel_count(), brush.depth.bytes_a_pixel());
                entry.insert(pixels.map_err(|error| error.at("its tileset"))?)
            }
        };
        let entries = cel.picture.stored.unpack(cel.picture.size.pixel_count(), format.bytes)?;
        let (width, height) = (tileset.tile.width as usize, tileset.tile.height as usize);
        let columns = cel.picture.size.width as usize;
        for (index, entry) in entries.chunks_exact(format.bytes).map(little_endian).enumerate() {
            let tile = (entry & format.id).unbounded_shr(format.id.trailing_zeros());
            // Aseprite, too, leaves a gap where a tile has been deleted from the tileset.
            if tile >= tileset.count || tile == 0 && tileset.first_is_empty {
                continue;
            }
            let [flip_x, flip_y, diagonal] =
                [format.flip_x, format.flip_y, format.flip_diagonal].map(|mask| entry & mask != 0);
            let [column, row] = [index % columns, index / columns].map(|place| place as i64);
            let corner = (cel.corner.0 + column * width as i64, cel.corner.1 + row * height as i64);
            brush.paint(canvas, corner, tileset.tile, pixels, |x, y| {
                let (x, y) = (if flip_x { width - 1 - x } else { x }, if flip_y { height - 1 - y } else { y });
                let (x, y) = if diagonal { (y, x) } else { (x, y) };
                (x < width && y < height).then(|| (tile as usize * height + y) * width + x)
            });
        }
        Ok(())
    }
}

fn image(canvas: &mut Image, cel: &Cel<'_>, brush: Brush<'_>) -> Result<()> {
    let size = cel.picture.size;
    let pixels = cel.picture.stored.unpack(size.pixel_count(), brush.depth.bytes_a_pixel())?;
    brush.paint(canvas, cel.corner, size, &pixels, |x, y| Some(y * size.width as usize + x));
    Ok(())
}

impl Brush<'_> {
    /// Covers a box of `size` at `corner`. For each place in the box, `locate` tells which of `pixels` shows there.
    fn paint(
        self,
        canvas: &mut Image,
        corner: (i64, i64),
        size: Size,
        pixels: &[u8],
        locate: impl Fn(usize, usize) -> Option<usize>,
    ) {
        let area = Area::from(size).moved(corner).intersect(canvas.size().into());
        if area.is_empty() {
            return;
        }
        for y in area.rows() {
            let row = canvas.row_mut(y as usize);
            for x in area.columns() {
                let index = locate((x - corner.0) as usize, (y - corner.1) as usize);
                if let Some(color) = index.and_then(|index| self.read(pixels, index)) {
                    self.lay(&mut row[x as usize], color);
                }
            }
        }
    }

    /// `None` for a pixel that leaves the canvas alone.
    #[inline]
    fn read(self, pixels: &[u8], index: usize) -> Option<Color> {
        let color = match self.depth {
            Depth::Rgba => bytemuck::cast(pixels.as_chunks::<4>().0[index]),
            Depth::Gray => {
                let [value, alpha] = pixels.as_chunks().0[index];
                Color::rgba(value, value, value, alpha)
            }
            Depth::Indexed { transparent } if pixels[index] == transparent => return None,
            Depth::Indexed { .. } => return self.palette[usize::from(pixels[index])],
        };
        (color.a != 0).then_some(color)
    }

    #[inline]
    fn lay(self, pixel: &mut Color, color: Color) {
        *pixel = match self.depth {
            // An indexed sprite is exported as indices, which cannot be mixed: the top one wins.
            Depth::Indexed { .. } => color,
            Depth::Rgba | Depth::Gray => self.mode.blend(*pixel, color, self.opacity),
        };
    }
}
