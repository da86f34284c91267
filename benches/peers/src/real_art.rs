//! Sheets that are cut from the PNG files of a folder.

use crate::scene::{Alpha, CELLS, Sheet};
use celblit::{Color, Image};
use std::path::{Path, PathBuf};

/// The pictures that sprites are cut from.
pub struct RealArt(Vec<Image>);

impl RealArt {
    /// Reads every PNG under `folder`, in order of name.
    pub fn load(folder: &Path) -> Result<Self, String> {
        let mut paths = vec![];
        find_pngs(folder, &mut paths).map_err(|error| format!("{}: {error}", folder.display()))?;
        paths.sort();
        let load = |path| Image::load(path).inspect_err(|error| eprintln!("skipped: {error}")).ok();
        let images: Vec<_> = paths.iter().filter_map(load).collect();
        if images.is_empty() { Err(format!("{} has no PNG files", folder.display())) } else { Ok(Self(images)) }
    }

    /// Cuts every picture on a grid of `size`, and takes cells evenly from all the squares that suit `alpha`. There is no
    /// sheet if none does.
    ///
    /// An opaque cell is one with no hole. Any other has from a fifth to nine tenths of its pixels visible. A cutout's
    /// alpha is rounded to 0 or 255, and a soft cell is drawn at three quarters of its own, as most pixel art has none
    /// between.
    pub fn sheet(&self, [w, h]: [usize; 2], alpha: Alpha, brightness: f32) -> Option<Sheet> {
        let mut suitable = vec![];
        for image in &self.0 {
            let (columns, rows) = (image.size().width as usize / w, image.size().height as usize / h);
            for square in 0..columns * rows {
                let cell = image.crop((square % columns * w, square / columns * h, w, h)).ok()?;
                let visible = cell.pixels().iter().filter(|pixel| pixel.a >= 128).count();
                let shares = if alpha == Alpha::Opaque { 10..=10 } else { 2..=8 };
                if shares.contains(&(10 * visible / (w * h))) {
                    suitable.push(cell);
                }
            }
        }
        let convert = |pixel: &Color| {
            let [r, g, b] = [pixel.r, pixel.g, pixel.b].map(|channel| (f32::from(channel) * brightness) as u8);
            let a = if alpha == Alpha::Soft { pixel.a - pixel.a / 4 } else { pixel.a / 128 * 255 };
            if a == 0 { Color::TRANSPARENT } else { Color::rgba(r, g, b, a) }
        };
        let mut sheet = Sheet::blank([w, h], alpha);
        for cell in 0..CELLS {
            let pixels = suitable.get(cell * suitable.len() / CELLS)?.pixels();
            sheet.set_cell(cell, &pixels.iter().map(convert).collect::<Vec<_>>());
        }
        Some(sheet)
    }
}

fn find_pngs(folder: &Path, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            find_pngs(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            found.push(path);
        }
    }
    Ok(())
}
