//! Getting art ready to ship: [`check()`] finds what is wrong with a file, and a [`Packer`] makes atlases.

mod check;
mod pack;

pub use check::{Fault, Finding, FolderReport, Report, Severity, check, check_all, check_from};
pub use pack::{JsonFormat, Packed, Packer};

use crate::image::ImageView;
use crate::sheet::Sheet;
use std::collections::BTreeMap;

/// A sheet's trimmed pictures, each once, and for each frame the index of its own.
fn distinct_pictures(sheet: &Sheet) -> (Vec<ImageView<'_>>, Vec<usize>) {
    let (mut pictures, mut known) = (Vec::new(), BTreeMap::<(u32, &[u8]), usize>::new());
    let indices = sheet.frames().iter().map(|frame| {
        let picture = frame.cell.texels().view();
        *known.entry((picture.size().width, bytemuck::cast_slice(picture.pixels()))).or_insert_with(|| {
            pictures.push(picture);
            pictures.len() - 1
        })
    });
    let indices = indices.collect();
    (pictures, indices)
}
