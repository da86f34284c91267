//! Which cels each frame draws, in what order, and whether that is more work than the limits allow.

use super::document::{Cel, Document, Layer, LayerKind, SourceFrame, damaged};
use crate::error::{Error, Result, list_names};
use crate::limits::Budget;

/// Layers overlap, so flattening may touch this many times the pixels that a load may keep.
const OVERDRAW: u64 = 8;

pub(super) struct Plan<'d> {
    /// From the bottom up.
    pub steps: Vec<Step<'d>>,
    pub has_background: bool,
}

pub(super) struct Step<'d> {
    pub layer: &'d Layer<'d>,
    pub content: Content<'d>,
    /// The layer's place in the stack plus the cel's z-index; then, for ties, the z-index.
    order: (i64, i16),
}

pub(super) enum Content<'d> {
    Cel(&'d Cel<'d>),
    /// A group that is flattened alone.
    Group(Vec<Step<'d>>),
}

pub(super) fn frames<'d>(document: &'d Document<'d>, chosen: &[String], budget: &mut Budget) -> Result<Vec<Plan<'d>>> {
    let shown = shown_layers(&document.layers, chosen)?;
    let has_background = document.layers.iter().zip(&shown).any(|(layer, &shown)| layer.background && shown);
    let mut planner = Planner { document, places: places(document), shown, work: 0, deepest: 0, budget };
    let mut plans = Vec::with_capacity(document.frames.len());
    for (index, frame) in document.frames.iter().enumerate() {
        let steps = planner.frame(frame).map_err(|error| error.at(format!("frame {index}")))?;
        plans.push(Plan { steps, has_background });
    }
    let scratch = planner.deepest as u64 * document.size.pixel_count();
    budget.spend_pixels(scratch)?;
    Ok(plans)
}

/// A chosen layer is drawn even if it is hidden. Inside a chosen group, hidden layers stay hidden.
fn shown_layers(layers: &[Layer<'_>], chosen: &[String]) -> Result<Vec<bool>> {
    let mut shown = vec![false; layers.len()];
    for name in chosen {
        let named: Vec<usize> = (0..layers.len()).filter(|&index| is_called(layers, index, name)).collect();
        if named.is_empty() {
            let names = list_names(layers.iter().map(|layer| &*layer.name));
            return Err(Error::invalid(format!("it has no layer {name:?}")).with_cure(format!("choose from: {names}")));
        }
        named.into_iter().for_each(|index| shown[index] = true);
    }
    for (index, layer) in layers.iter().enumerate() {
        let inherited = layer.parent.map_or(chosen.is_empty(), |parent| shown[parent]);
        shown[index] = !layer.reference && (shown[index] || layer.visible && inherited);
    }
    for (index, layer) in layers.iter().enumerate().rev() {
        if let (true, Some(parent)) = (shown[index], layer.parent) {
            shown[parent] = true;
        }
    }
    Ok(shown)
}

/// Whether `path` is the layer's name, alone or after those of its groups, as in `body/arm`.
fn is_called(layers: &[Layer<'_>], index: usize, path: &str) -> bool {
    let layer = &layers[index];
    path.strip_suffix(&*layer.name).is_some_and(|groups| {
        let within = groups.strip_suffix('/').zip(layer.parent);
        groups.is_empty() || within.is_some_and(|(groups, parent)| is_called(layers, parent, groups))
    })
}

/// Each layer's place in the stack, which a z-index is added to. As in Aseprite, hidden layers take their places too.
fn places(document: &Document<'_>) -> Vec<i64> {
    // One count for the contents of each isolated group, and the last for everything else.
    let mut counts = vec![0; document.layers.len() + 1];
    let place = |layer: &Layer<'_>| {
        let count = &mut counts[layer.parent.filter(|_| document.isolates_groups).unwrap_or(document.layers.len())];
        *count += 1;
        *count
    };
    document.layers.iter().map(place).collect()
}

struct Planner<'d, 'b> {
    document: &'d Document<'d>,
    shown: Vec<bool>,
    places: Vec<i64>,
    /// How many pixels are to be unpacked and blended.
    work: u64,
    /// The most isolated groups that are open at once, each on a canvas of its own.
    deepest: usize,
    budget: &'b Budget,
}

impl<'d> Planner<'d, '_> {
    fn frame(&mut self, frame: &'d SourceFrame<'d>) -> Result<Vec<Step<'d>>> {
        let mut cels = Vec::new();
        for (&index, cel) in &frame.cels {
            let layer = &self.document.layers[index];
            if self.shown[index] {
                let cost = self.cost(layer, cel).map_err(|error| error.at(format!("layer {:?}", layer.name)))?;
                self.add_work(cost)?;
                cels.push((index, cel));
            }
        }
        self.stack(&cels, 0)
    }

    /// Orders `cels`, which are all inside the same `level` isolated groups.
    fn stack(&mut self, cels: &[(usize, &'d Cel<'d>)], level: usize) -> Result<Vec<Step<'d>>> {
        let Document { layers, isolates_groups, size, .. } = self.document;
        let holder = |index: usize| {
            let mut outwards = std::iter::successors(Some(index), |&index| layers[index].parent);
            outwards.find(|&index| !isolates_groups || layers[index].level == level).unwrap_or(index)
        };
        self.deepest = self.deepest.max(level);
        let mut steps = Vec::new();
        for together in cels.chunk_by(|a, b| holder(a.0) == holder(b.0)) {
            let (first, cel) = together[0];
            let index = holder(first);
            let (content, z_index) = if index == first {
                (Content::Cel(cel), cel.z_index)
            } else {
                // The constant stands for the step's own memory, which is what counts on a tiny canvas.
                self.add_work(size.pixel_count() + 256)?;
                (Content::Group(self.stack(together, level + 1)?), 0)
            };
            let layer = &layers[index];
            let place = if layer.background { i64::MIN } else { self.places[index] + i64::from(z_index) };
            steps.push(Step { layer, content, order: (place, z_index) });
        }
        steps.sort_by_key(|step| step.order);
        Ok(steps)
    }

    fn cost(&self, layer: &Layer<'_>, cel: &Cel<'_>) -> Result<u64> {
        let (limits, count) = (self.budget.limits, cel.picture.size.pixel_count());
        let unpacking = count + cel.picture.stored.stored_len() as u64;
        let LayerKind::Tilemap { tileset } = layer.kind else {
            limits.check_side(cel.picture.size)?;
            limits.check_pixels(count)?;
            return Ok(unpacking);
        };
        limits.check_tiles(count)?;
        let tiles = self.document.tilesets.get(&tileset);
        let tiles = tiles.ok_or_else(|| damaged(format!("it uses tileset {tileset}, which does not exist")))?;
        Ok(unpacking + (count * tiles.tile.pixel_count()).min(self.document.size.pixel_count()))
    }

    fn add_work(&mut self, pixels: u64) -> Result<()> {
        self.work = self.work.saturating_add(pixels);
        self.budget.limits.check_pixels(self.work / OVERDRAW).map_err(|error| error.at("flattening the layers"))
    }
}
