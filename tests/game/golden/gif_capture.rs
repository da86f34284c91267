//! GIF captures, read back by the `gif` crate alone.

use super::capture::{capture, scribbles};
use super::support::*;
use celblit::prelude::*;

/// Each frame as a viewer shows it, with its delay in hundredths of a second.
fn round_trip(frames: impl IntoIterator<Item = (Image, Span)>) -> (Vec<Image>, Vec<u32>) {
    let folder = tempfile::tempdir().unwrap();
    let bytes = capture(&folder.path().join("a.gif"), &frames.into_iter().collect::<Vec<_>>());
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&bytes[..]).unwrap();
    let width = usize::from(decoder.width());
    let mut canvas = Image::new((width, u32::from(decoder.height())), Color::TRANSPARENT);
    let (mut images, mut delays) = (Vec::new(), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        let places = (0..frame.buffer.len() / 4).map(|index| (top + index / across) * width + left + index % across);
        for (at, &[r, g, b, _]) in places.clone().zip(frame.buffer.as_chunks().0).filter(|(_, rgba)| rgba[3] > 0) {
            canvas.pixels_mut()[at] = Color::rgb(r, g, b);
        }
        images.push(canvas.clone());
        delays.push(frame.delay.into());
        if frame.dispose == gif::DisposalMethod::Background {
            places.for_each(|at| canvas.pixels_mut()[at] = Color::TRANSPARENT);
        }
    }
    (images, delays)
}

fn slowly(images: &[Image]) -> Vec<Image> {
    round_trip(images.iter().map(|image| (image.clone(), Span::millis(100)))).0
}

fn painted(size: (u32, u32), color: impl Fn(u32, u32) -> Color) -> Image {
    Image::from_pixels(size, (0..size.0 * size.1).map(|index| color(index % size.0, index / size.0)).collect()).unwrap()
}

#[test]
fn few_colours_and_transparency_come_back_exactly() {
    let mut rng = Rng::new(3);
    for round in 0..30 {
        let images = scribbles(&mut rng, 12, &[RED, BLUE, Color::BLACK, Color::TRANSPARENT][..3 + round % 2]);
        assert_eq!(slowly(&images), images);
    }
}

#[test]
fn all_256_colours_may_change_around_pixels_that_stay() {
    // The middle row keeps its colour, which would take a 257th entry to mark.
    let ramp = |shift| painted((256, 3), move |x, y| Color::rgb(if y == 1 { 0 } else { (x + shift) as u8 }, 0, 9));
    let images = [ramp(0), ramp(1), painted((256, 3), |x, _| Color::rgb(7, x as u8, 0))];
    assert_eq!(slowly(&images), images);
}

#[test]
fn many_colours_come_close_and_do_not_spoil_a_later_frame() {
    let smooth = painted((64, 64), |x, y| Color::rgb(4 * x as u8, 4 * y as u8, 50));
    let one_row_left = painted((64, 64), |x, y| if y == 9 { smooth.pixel((x, y)).unwrap() } else { BLUE });
    let shown = slowly(&[smooth.clone(), one_row_left.clone()]);
    // 256 equal squares of this ramp each span 12 levels, so the middle of one is within 6 of all of it.
    assert!(shown[0].bytes().iter().zip(smooth.bytes()).all(|(shown, &true_)| shown.abs_diff(true_) <= 6));
    assert_eq!(shown[1], one_row_left);
}

#[test]
fn any_number_of_ticks_adds_up_and_ends_on_the_last_picture() {
    let numbered = |number| Image::new((1, 1), Color::hex(number));
    for ticks in (1..40).chain([600]) {
        let (images, delays) = round_trip((0..ticks).map(|number| (numbered(number), Span::ticks(1))));
        assert_eq!(delays.iter().sum::<u32>(), (ticks * 100 + 30) / 60, "{ticks} ticks");
        assert!(delays.iter().all(|&delay| delay >= 2), "viewers would slow down {delays:?}");
        assert_eq!(images.last(), Some(&numbered(ticks - 1)));
        assert!(images.len() as u32 + 1 >= ticks * 5 / 6);
    }
}

#[test]
fn long_and_momentary_frames_keep_the_total() {
    let frames = [("r", 1_000_000), ("b", 110), ("w", 1)];
    let (images, delays) = round_trip(frames.map(|(row, millis)| (picture(&[row]), Span::millis(millis))));
    assert_eq!(images, ["r", "r", "b", "w"].map(|row| picture(&[row])));
    assert_eq!(delays.iter().sum::<u32>(), 100_011);
}
