//! Reading APNG. The `png` crate gives the stored rectangles; blending and disposal are done here.

use super::codec::{Animation, Codec, Frames};
use super::png::{damaged, decode, open, read_frame, stated_size};
use crate::anim::Repeat;
use crate::color::Color;
use crate::error::Result;
use crate::formats::describe::context::Context;
use crate::geometry::{Rect, Size};
use crate::image::{Image, ImageView};
use crate::limits::Budget;
use crate::raster::Blend;
use crate::sheet::Frame;
use crate::sprite::Cell;
use crate::time::{Span, TICKS_PER_SECOND};
use png::{BlendOp, DisposeOp, FrameControl};
use std::io::{BufRead, Cursor, Seek};

pub(crate) const CODEC: Codec = Codec { size: stated_size, picture: decode, frames: Frames::Flat(animation) };

fn animation(bytes: &[u8], context: &mut Context<'_>) -> Result<Animation> {
    Ok(Animation::untagged(decode_frames(bytes, context.budget)?, repeat(bytes)))
}

/// Whether a PNG has an animation: an `acTL` chunk before its picture.
pub(crate) fn is_animated(bytes: &[u8]) -> bool {
    animation_control(bytes).is_some()
}

/// How often an APNG plays.
fn repeat(bytes: &[u8]) -> Repeat {
    let plays = animation_control(bytes).and_then(|data| data.get(4..)?.first_chunk().copied());
    plays.map(u32::from_be_bytes).filter(|&plays| plays > 0).map_or(Repeat::Forever, Repeat::Times)
}

/// The file from the data of its `acTL` chunk on.
fn animation_control(bytes: &[u8]) -> Option<&[u8]> {
    let mut rest = bytes.strip_prefix(super::png::SIGNATURE).unwrap_or_default();
    while let Some((&[a, b, c, d, ref name @ ..], data)) = rest.split_first_chunk::<8>() {
        match name {
            b"acTL" => return Some(data),
            b"IDAT" => return None,
            _ => rest = data.get((u32::from_be_bytes([a, b, c, d]) as usize).saturating_add(4)..).unwrap_or_default(),
        }
    }
    None
}

/// Every frame, whole. A plain PNG gives one, with no duration.
pub(crate) fn decode_frames(bytes: &[u8], budget: &mut Budget) -> Result<Vec<Frame>> {
    let (decoder, size) = open(Cursor::new(bytes), budget)?;
    let count = frame_count(&decoder);
    budget.limits.check_frames(count.into())?;
    (1..count).try_for_each(|_| budget.spend(size))?;
    let mut reader = Reader::start(decoder, size)?;
    let mut frames = Vec::new();
    while let Some(delay) = reader.advance()? {
        frames.push(Frame { duration: Some(delay), ..Frame::new(Cell::new(reader.picture())) });
    }
    // Tools write delays of 0 when they are given none, and browsers then play at our default of 10 a second.
    if frames.iter().all(|frame| frame.duration == Some(Span::ticks(0))) {
        frames.iter_mut().for_each(|frame| frame.duration = None);
    }
    Ok(frames)
}

fn frame_count(decoder: &png::Reader<impl BufRead + Seek>) -> u32 {
    decoder.info().animation_control.map_or(1, |animation| animation.num_frames)
}

/// Plays an APNG frame by frame, in the memory of three pictures. A plain PNG is one frame with a delay of 0.
pub(crate) struct Reader<R: BufRead + Seek> {
    decoder: png::Reader<R>,
    canvas: Image,
    stored: Vec<Color>,
    /// What the frame on show leaves behind, row by row, if it is not to stay.
    beneath: Vec<Color>,
    disposed: Rect,
    count: u32,
    read: u32,
}

impl<R: BufRead + Seek> Reader<R> {
    /// Reads the header, and spends the pixels of one picture.
    pub fn new(input: R, budget: &mut Budget) -> Result<Self> {
        open(input, budget).and_then(|(decoder, size)| Self::start(decoder, size))
    }

    fn start(mut decoder: png::Reader<R>, size: Size) -> Result<Self> {
        let mut stored = bytemuck::zeroed_vec(size.buffer_len());
        if decoder.info().animation_control.is_some() && decoder.info().frame_control.is_none() {
            // This picture is only for viewers that cannot animate.
            read_frame(&mut decoder, &mut stored)?;
        }
        let count = frame_count(&decoder);
        let canvas = Image::new(size, Color::TRANSPARENT);
        Ok(Self { decoder, canvas, stored, beneath: Vec::new(), disposed: Rect::default(), count, read: 0 })
    }

    pub fn size(&self) -> Size {
        self.canvas.size()
    }

    pub fn is_animated(&self) -> bool {
        self.decoder.info().animation_control.is_some()
    }

    /// The frame that [`Reader::advance`] last reached.
    pub fn picture(&self) -> ImageView<'_> {
        self.canvas.view()
    }

    /// Moves to the next frame and returns how long it shows. After the last, the picture stays as it is.
    pub fn advance(&mut self) -> Result<Option<Span>> {
        if self.read == self.count {
            return Ok(None);
        }
        let delay = self.compose().map_err(|error| {
            if self.is_animated() { error.at(format!("frame {} of {}", self.read + 1, self.count)) } else { error }
        })?;
        self.read += 1;
        Ok(Some(delay))
    }

    fn compose(&mut self) -> Result<Span> {
        let stride = read_frame(&mut self.decoder, &mut self.stored)?;
        let Size { width, height } = self.size();
        let still = FrameControl { width, height, delay_num: 0, ..FrameControl::default() };
        let control = self.decoder.info().frame_control.filter(|_| self.is_animated()).unwrap_or(still);
        let rect = Rect::new(control.x_offset as i32, control.y_offset as i32, control.width, control.height);
        self.canvas.view().check_inside(rect).map_err(|_| damaged("a frame reaches outside the picture"))?;

        for (row, beneath) in
            self.canvas.rows_of_mut(self.disposed).zip(self.beneath.chunks_exact(self.disposed.width.max(1) as usize))
        {
            row.copy_from_slice(beneath);
        }
        self.beneath.clear();
        self.disposed = rect;
        match control.dispose_op {
            DisposeOp::None => self.disposed = Rect::default(),
            DisposeOp::Background => self.beneath.resize(rect.size().buffer_len(), Color::TRANSPARENT),
            DisposeOp::Previous => self.canvas.view().rows_of(rect).for_each(|row| self.beneath.extend_from_slice(row)),
        }

        for (row, stored) in self.canvas.rows_of_mut(rect).zip(self.stored.chunks(stride)) {
            match control.blend_op {
                BlendOp::Source => row.copy_from_slice(&stored[..row.len()]),
                BlendOp::Over => blend_over(row, stored),
            }
        }
        let per_second = if control.delay_den == 0 { 100 } else { control.delay_den };
        Ok(Span::from_fraction(u128::from(control.delay_num) * u128::from(TICKS_PER_SECOND), per_second.into()))
    }
}

fn blend_over(row: &mut [Color], stored: &[Color]) {
    // Most of a recorded frame is blank, meaning unchanged, so that is skipped a block at a time.
    const BLOCK: usize = 32;
    for (row, stored) in row.chunks_mut(BLOCK).zip(stored.chunks(BLOCK)) {
        if bytemuck::cast_slice::<Color, u8>(stored) == [0; 4 * BLOCK] {
            continue;
        }
        // The rest is opaque in a recording, and this loop has no branch, so it is vectorised.
        let mut translucent = false;
        for (pixel, source) in row.iter_mut().zip(stored) {
            let (old, new) = (pixel.to_bits(), source.to_bits());
            translucent |= new >> 24 != 0 && new >> 24 != 255;
            *pixel = bytemuck::cast(if new >> 24 == 255 { new } else { old }.to_le_bytes());
        }
        if translucent {
            row.iter_mut().zip(stored).for_each(|(pixel, &source)| *pixel = Blend::Over.apply(source, *pixel));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ErrorKind, Limits, Rng};
    use BlendOp::{Over, Source};

    const PALETTE: [(char, Color); 5] = [
        ('r', Color::hex(0xff0000)),
        ('b', Color::hex(0x0000ff)),
        ('R', Color::rgba(255, 0, 0, 128)),
        ('B', Color::rgba(0, 0, 255, 128)),
        ('m', Color::rgba(170, 0, 85, 192)),
    ];

    /// A row of pixels, its column, and how it is drawn and removed.
    type Patch = (&'static str, u32, BlendOp, DisposeOp);

    fn apng(patches: &[Patch], delays: &[(u16, u16)], hidden_first: bool) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = super::super::png::encoder(&mut bytes, Size::new(4, 1)).unwrap();
        encoder.set_animated(patches.len() as u32 - u32::from(hidden_first), 0).unwrap();
        encoder.set_sep_def_img(hidden_first).unwrap();
        let mut writer = encoder.write_header().unwrap();
        for (&(row, x, blend, dispose), &(numerator, denominator)) in patches.iter().zip(delays.iter().cycle()) {
            writer.reset_frame_position().unwrap();
            writer.set_frame_dimension(row.len() as u32, 1).unwrap();
            writer.set_frame_position(x, 0).unwrap();
            writer.set_blend_op(blend).unwrap();
            writer.set_dispose_op(dispose).unwrap();
            writer.set_frame_delay(numerator, denominator).unwrap();
            writer.write_image_data(Image::from_text(&[row], &PALETTE).unwrap().bytes()).unwrap();
        }
        writer.finish().unwrap();
        bytes
    }

    fn decode(bytes: &[u8], limits: Limits) -> Result<Vec<Frame>> {
        decode_frames(bytes, &mut Budget::new(limits))
    }

    #[track_caller]
    fn assert_shows(bytes: &[u8], rows: &[&str]) {
        let shown: Vec<_> = decode(bytes, Limits::default()).unwrap().iter().map(|it| it.cell.to_image()).collect();
        assert_eq!(shown, rows.iter().map(|row| Image::from_text(&[row], &PALETTE).unwrap()).collect::<Vec<_>>());
    }

    const PATCHES: [Patch; 5] = [
        ("rrBB", 0, Source, DisposeOp::None),
        (".R", 1, Over, DisposeOp::Previous),
        (".R", 0, Source, DisposeOp::Background),
        ("b", 3, Over, DisposeOp::None),
        ("R", 0, Over, DisposeOp::None),
    ];

    #[test]
    fn each_blend_and_disposal_follows_the_specification() {
        assert_shows(&apng(&PATCHES, &[(1, 10)], false), &["rrBB", "rrmB", ".RBB", "..Bb", "R.Bb"]);
        let back_to_nothing = [("rrrr", 0, Over, DisposeOp::Previous), ("b", 1, Over, DisposeOp::None)];
        assert_shows(&apng(&back_to_nothing, &[(1, 10)], false), &["rrrr", ".b.."]);
    }

    #[test]
    fn the_picture_for_old_viewers_is_no_frame() {
        assert_shows(&apng(&[PATCHES[0], PATCHES[3]], &[(1, 10)], true), &["...b"]);
    }

    #[test]
    fn delays_are_exact() {
        let durations = |delays: &[_]| {
            let frames = decode(&apng(&PATCHES[..4], delays, false), Limits::default()).unwrap();
            frames.iter().map(Frame::duration).collect::<Vec<_>>()
        };
        let expected = [Span::ticks(1), Span::fps(7), Span::millis(30), Span::ticks(0)];
        assert_eq!(durations(&[(1, 60), (1, 7), (3, 0), (0, 5)]), expected.map(Some));
        assert_eq!(durations(&[(0, 1000)]), [None; 4]);
    }

    #[test]
    fn a_plain_png_is_one_frame() {
        let plain = Image::from_text(&["rB"], &PALETTE).unwrap().encode_png().unwrap();
        assert_shows(&plain, &["rB"]);
        assert!(!is_animated(&plain) && is_animated(&apng(&PATCHES, &[(1, 10)], false)));
    }

    #[test]
    fn every_frame_counts_against_the_limits() {
        let bytes = apng(&PATCHES, &[(1, 10)], false);
        assert!(decode(&bytes, Limits::default().with_frames(5).with_pixels(20)).is_ok());
        for limits in [Limits::default().with_frames(4), Limits::default().with_pixels(19)] {
            assert_eq!(decode(&bytes, limits).unwrap_err().kind(), ErrorKind::Limit);
        }
    }

    #[test]
    fn damage_is_an_error_and_never_a_panic() {
        let sound = apng(&PATCHES, &[(1, 10)], false);
        let cut = decode(&sound[..sound.len() - 30], Limits::default()).unwrap_err().to_string();
        assert!(cut.starts_with("frame 5 of 5: the PNG is truncated"), "{cut}");

        let mut rng = Rng::new(4);
        let mut refused = 0;
        for _ in 0..3000 {
            let mut bytes = sound.clone();
            let (mut start, target) = (8, rng.range(8..sound.len()));
            let end = |start| start + 12 + usize::from(sound[start + 3]);
            while end(start) <= target {
                start = end(start);
            }
            bytes[target] = if rng.chance(0.5) { rng.range(0..5) } else { rng.next_u32() } as u8;
            // With its checksum mended, the damage gets past the first guard.
            let crc = crc32fast::hash(&bytes[start + 4..end(start) - 4]);
            bytes[end(start) - 4..end(start)].copy_from_slice(&crc.to_be_bytes());
            is_animated(&bytes);
            refused += u32::from(decode(&bytes, Limits::default().with_pixels(1 << 16)).is_err());
        }
        assert!(refused > 1000, "{refused}");
    }
}
