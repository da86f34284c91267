//! The steps from an Aseprite file to its frames: parse, plan and flatten.

use super::flatten::Flattener;
use super::{parse, plan};
use crate::anim::Repeat;
use crate::error::Result;
use crate::formats::describe::context::Context;
use crate::formats::describe::picture::codec::{Animation, Codec, Frames};
use crate::image::Image;
use crate::limits::Budget;
use crate::sheet::Frame;
use crate::sprite::Cell;

pub(crate) const CODEC: Codec = Codec { size: parse::stated_size, picture: first_frame, frames: Frames::Layered(all) };

fn first_frame(bytes: &[u8], budget: &mut Budget) -> Result<Image> {
    let document = parse::document(bytes, 1, budget)?;
    let plans = plan::frames(&document, &[], budget)?;
    Flattener::new(&document).frame(&plans[0], &document.frames[0].palette)
}

fn all(bytes: &[u8], layers: &[String], context: &mut Context<'_>) -> Result<Animation> {
    let document = parse::document(bytes, u16::MAX, context.budget)?;
    let plans = plan::frames(&document, layers, context.budget)?;
    let mut flattener = Flattener::new(&document);
    let mut frames = Vec::with_capacity(plans.len());
    for (index, (source, plan)) in document.frames.iter().zip(&plans).enumerate() {
        let image = flattener.frame(plan, &source.palette).map_err(|error| error.at(format!("frame {index}")))?;
        frames.push(Frame { duration: source.duration, events: source.events(), ..Frame::new(Cell::new(&image)) });
    }
    Ok(Animation { frames, tags: document.tags, repeat: Repeat::Forever, slices: document.slices })
}
