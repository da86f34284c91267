//! Faults in how frames lie in their image.

use super::{Fault, Finding, Severity, list_frames};
use crate::formats::build::loaded_sheet::FrameSource;
use crate::geometry::Area;
use crate::image::Image;
use crate::sheet::{GridLayout, Sheet};
use std::collections::BTreeMap;
use std::mem::replace;

pub(super) fn uneven(image: &Image, layout: GridLayout) -> Option<Finding> {
    let (region, last) = (Area::from(layout.region), Area::from(layout.rects().last()?));
    // The far margin may be whole or missing, and some tools put a spacing after the last cell too.
    let (margin, spacing) = (i64::from(layout.first.x) - region.left, i64::from(layout.spacing));
    let strips = [(Area { left: last.right, ..region }, "right"), (Area { top: last.bottom, ..region }, "bottom")];
    let describe = |((strip, side), thickness): ((Area, &str), i64)| {
        let shows = || image.view().rows_of(strip.to_rect()).flatten().any(|pixel| pixel.a != 0);
        let explained = [0, margin, spacing, margin + spacing].contains(&thickness) || thickness < margin && !shows();
        (!explained).then(|| format!("{thickness} at the {side}"))
    };
    let thicknesses = [strips[0].0.width(), strips[1].0.height()];
    let spare: Vec<String> = strips.into_iter().zip(thicknesses).filter_map(describe).collect();
    (!spare.is_empty()).then(|| Finding {
        severity: Severity::Warning,
        fault: Fault::UnevenGrid,
        place: format!("the {} image", image.size()),
        cause: format!("cells of {} do not divide it, and leave over {}", layout.first.size(), spare.join(" and ")),
        effect: "frames that drift, each with a slice of its neighbour, or art that never shows",
        cure: "check the cell size, margin and spacing, or crop the image".into(),
    })
}

pub(super) fn cropped(sheet: &Sheet, frames: &[usize]) -> Option<Finding> {
    (!frames.is_empty()).then(|| Finding {
        severity: Severity::Warning,
        fault: Fault::CutOff,
        place: list_frames(sheet, frames),
        cause: "the atlas places some of the art outside the frame's untrimmed size".into(),
        effect: "a sprite with a piece missing",
        cure: "export the atlas again, or correct the frame's offset and untrimmed size".into(),
    })
}

/// Frames that share an edge with art on it. A GPU's filtering mixes the pixels across it.
pub(super) fn touching(sheet: &Sheet, sources: &[Option<FrameSource>]) -> Option<Finding> {
    let stored = || sources.iter().enumerate().filter_map(|(frame, source)| Some((frame, source.as_ref()?)));
    let mut frames = Vec::new();
    for sideways in [true, false] {
        // Swapping the axes turns the edges above and below into those at the sides.
        let upright = |area: Area| match sideways {
            true => area,
            false => Area { left: area.top, top: area.left, right: area.bottom, bottom: area.right },
        };
        let areas = || {
            stored().filter(|(_, source)| !source.rect.is_empty()).map(|(i, at)| (i, &at.page, upright(at.rect.into())))
        };
        let left_edges: BTreeMap<_, _> =
            areas().map(|(_, page, area)| ((page.id, area.left, area.top), area)).collect();
        for (frame, page, area) in areas() {
            let pixel = |x, y| page.pixel(if sideways { (x, y) } else { (y, x) }).unwrap_or_default().canonical();
            let beside = left_edges.range((page.id, area.right, 0)..(page.id, area.right, area.bottom));
            let neighbors = beside.rev().map(|(_, other)| other).take_while(|other| other.bottom > area.top);
            // Neighbours may overlap each other, and no row is looked at twice.
            let mut end = area.bottom;
            let mut shared =
                neighbors.flat_map(|other| other.top.max(area.top)..other.bottom.min(replace(&mut end, other.top)));
            if shared.any(|y| pixel(area.right - 1, y) != pixel(area.right, y)) {
                frames.push(frame);
            }
        }
    }
    frames.sort_unstable();
    frames.dedup();
    (!frames.is_empty()).then(|| Finding {
        severity: Severity::Note,
        fault: Fault::NoPadding,
        place: list_frames(sheet, &frames),
        cause: "the art touches the next frame in the image, with no padding".into(),
        effect: "nothing in celblit; on a GPU, lines that bleed in from the neighbour",
        cure: "if a GPU will draw it too, use `celblit pack --extrude 1`, with --keep-grid for a tileset".into(),
    })
}
