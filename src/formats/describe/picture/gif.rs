//! Reading GIF. The `gif` crate gives the stored rectangles; they are put together here, as browsers do it.

use super::codec::{Animation, Codec, Frames};
use crate::anim::Repeat;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::describe::context::{Concern, Context};
use crate::formats::syntax::binary::truncated;
use crate::geometry::{Area, Size};
use crate::image::Image;
use crate::limits::Budget;
use crate::sheet::Frame;
use crate::sprite::Cell;
use crate::time::Span;
use gif::{DecodeOptions, DecodingError, DisposalMethod};

pub(crate) const CODEC: Codec = Codec { size: stated_size, picture: first_frame, frames: Frames::Flat(animation) };

fn stated_size(bytes: &[u8]) -> Option<Size> {
    let decoder = DecodeOptions::new().read_info(bytes).ok()?;
    Some(Size::new(decoder.width().into(), decoder.height().into()))
}

fn first_frame(bytes: &[u8], budget: &mut Budget) -> Result<Image> {
    let mut player = Player::new(bytes, budget)?;
    player.advance(budget)?.ok_or_else(no_frames)?;
    Ok(player.canvas)
}

fn animation(bytes: &[u8], context: &mut Context<'_>) -> Result<Animation> {
    // A frame can be a few bytes long, so they are counted before any is kept.
    let count = count_frames(bytes, context)?;
    let budget = &mut *context.budget;
    let size = stated_size(bytes).unwrap_or_default();
    budget.limits.check_side(size)?;
    budget.spend_pixels(size.pixel_count() * count.checked_sub(1).ok_or_else(no_frames)?)?;
    let mut player = Player::new(bytes, budget)?;
    let mut frames = Vec::new();
    for index in 0..count {
        let delay = player.advance(budget).and_then(|delay| delay.ok_or_else(truncated));
        let delay = delay.map_err(|error| error.at(format!("frame {index}")))?;
        // Browsers play frames that have no delay at our default of 10 a second.
        let duration = (delay > 0).then(|| Span::millis(10 * u32::from(delay)));
        frames.push(Frame { duration, ..Frame::new(Cell::new(&player.canvas)) });
    }
    let repeat = match player.decoder.repeat() {
        gif::Repeat::Infinite => Repeat::Forever,
        gif::Repeat::Finite(again) => Repeat::Times(u32::from(again) + 1),
    };
    Ok(Animation::untagged(frames, repeat))
}

/// As in browsers, a file that lacks its trailer, or has rubbish in its place, ends with its last frame.
fn count_frames(bytes: &[u8], context: &mut Context<'_>) -> Result<u64> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(explain)?;
    let mut count = 0;
    loop {
        match decoder.next_frame_info() {
            Ok(Some(_)) => count += 1,
            Ok(None) => return Ok(count),
            Err(error) if count == 0 => return Err(explain(error)),
            Err(_) => {
                let cause = format!("the GIF has no trailer after frame {}, so it may be cut short", count - 1);
                context.warnings.add(Concern::Truncated, Error::invalid(cause).with_cure("export it again"));
                return Ok(count);
            }
        }
        context.budget.limits.check_frames(count)?;
    }
}

struct Player<'a> {
    decoder: gif::Decoder<&'a [u8]>,
    canvas: Image,
    /// The area of the frame on show and what it leaves there, if it is not to stay.
    leaves: Option<(Area, Vec<Color>)>,
}

impl<'a> Player<'a> {
    /// Reads the header, and spends the pixels of one picture.
    fn new(bytes: &'a [u8], budget: &mut Budget) -> Result<Self> {
        let decoder = DecodeOptions::new().read_info(bytes).map_err(explain)?;
        let size = Size::new(decoder.width().into(), decoder.height().into());
        if size.is_empty() {
            return Err(damaged(format!("its size is {size}")));
        }
        budget.spend(size)?;
        Ok(Self { decoder, canvas: Image::new(size, Color::TRANSPARENT), leaves: None })
    }

    /// Moves to the next frame and returns its delay, in hundredths of a second.
    fn advance(&mut self, budget: &mut Budget) -> Result<Option<u16>> {
        let Some(frame) = self.decoder.next_frame_info().map_err(explain)?.cloned() else {
            return Ok(None);
        };
        let size = Size::new(frame.width.into(), frame.height.into());
        if size.pixel_count() > self.canvas.size().pixel_count() {
            budget.spend(size)?;
        }
        let mut indices = vec![0; size.buffer_len()];
        if !size.is_empty() {
            self.decoder.read_into_buffer(&mut indices).map_err(explain)?;
        }
        if let Some((area, colors)) = self.leaves.take() {
            each_pixel(&mut self.canvas, area).zip(colors).for_each(|(pixel, color)| *pixel = color);
        }
        // Whatever reaches past the right or the bottom is cut off.
        let area = Area::from(size).moved((frame.left.into(), frame.top.into())).intersect(self.canvas.size().into());
        if area.is_empty() {
            return Ok(Some(frame.delay));
        }
        self.leaves = match frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => None,
            DisposalMethod::Background => Some((area, vec![Color::TRANSPARENT; area.to_rect().size().buffer_len()])),
            DisposalMethod::Previous => Some((area, each_pixel(&mut self.canvas, area).map(|pixel| *pixel).collect())),
        };
        let palette = self.decoder.palette().map_err(explain)?.as_chunks().0;
        let shown = indices.chunks_exact(frame.width.into()).flat_map(|row| &row[..area.width() as usize]);
        for (pixel, &index) in each_pixel(&mut self.canvas, area).zip(shown) {
            if Some(index) != frame.transparent {
                let outside = || damaged(format!("it uses colour {index} of a palette of {}", palette.len()));
                let &[r, g, b] = palette.get(usize::from(index)).ok_or_else(outside)?;
                *pixel = Color::rgb(r, g, b);
            }
        }
        Ok(Some(frame.delay))
    }
}

fn each_pixel(image: &mut Image, area: Area) -> impl Iterator<Item = &mut Color> {
    image.rows_of_mut(area.to_rect()).flatten()
}

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::UnexpectedEof | DecodingError::Io(_) => truncated(),
        other => damaged(other),
    }
}

fn no_frames() -> Error {
    damaged("it has no frames")
}

fn damaged(detail: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the GIF is damaged: {detail}")).with_cure("export it again")
}
