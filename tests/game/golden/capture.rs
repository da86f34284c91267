//! APNG captures, read back by the `png` crate alone.

use super::support::*;
use celblit::golden::{Difference, Tolerance};
use celblit::prelude::*;
use celblit::{Capture, ErrorKind};
use std::io::Cursor;
use std::path::Path;
use tempfile::tempdir;

pub fn capture(path: &Path, frames: &[(Image, Span)]) -> Vec<u8> {
    let mut capture = Capture::create(path).unwrap();
    frames.iter().for_each(|(image, duration)| capture.push(image, *duration).unwrap());
    capture.finish().unwrap();
    std::fs::read(path).unwrap()
}

/// Pictures that each differ from the last in a few rectangles, painted from `colors`.
pub fn scribbles(rng: &mut Rng, count: usize, colors: &[Color]) -> Vec<Image> {
    let size = Size::new(rng.range(2..150), rng.range(1..12));
    let mut image = Image::new(size, *rng.pick(colors).unwrap());
    let mut next = |_| {
        let before = image.clone();
        while image == before {
            for _ in 0..rng.range(1..4) {
                let rect = Rect::from((rng.range(0..size.width), rng.range(0..size.height), rng.range(1..9), 2));
                let color = *rng.pick(colors).unwrap();
                let inside = |(index, _): &(u32, _)| rect.contains((index % size.width, index / size.width));
                (0..).zip(image.pixels_mut()).filter(inside).for_each(|(_, pixel)| *pixel = color);
            }
        }
        image.clone()
    };
    (0..count).map(&mut next).collect()
}

fn play(bytes: &[u8]) -> Vec<(Image, png::FrameControl)> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut canvas = Image::new(reader.info().size(), Color::TRANSPARENT);
    let mut stored = canvas.bytes().to_vec();
    let mut frames = Vec::new();
    for _ in 0..reader.info().animation_control.unwrap().num_frames {
        let length = reader.next_frame(&mut stored).unwrap().buffer_size();
        let control = reader.info().frame_control.unwrap();
        assert_eq!(control.dispose_op, png::DisposeOp::None);
        for (index, &[r, g, b, a]) in (0..).zip(stored[..length].as_chunks().0) {
            let (x, y) = (control.x_offset + index % control.width, control.y_offset + index / control.width);
            assert!(control.blend_op == png::BlendOp::Source || a == 0 || a == 255, "viewers round blends differently");
            if control.blend_op == png::BlendOp::Source || a == 255 {
                let at = (y * canvas.size().width + x) as usize;
                canvas.pixels_mut()[at] = Color::rgba(r, g, b, a);
            }
        }
        frames.push((canvas.clone(), control));
    }
    reader.finish().unwrap();
    frames
}

#[test]
fn every_frame_comes_back_exactly() {
    let folder = tempdir().unwrap();
    let mut rng = Rng::new(2);
    for round in 0..30 {
        let colors = [RED, BLUE, Color::WHITE, Color::TRANSPARENT, RED.with_alpha(90)];
        let images = scribbles(&mut rng, 12, &colors[..3 + round % 3]);
        let frames: Vec<_> = images.iter().map(|image| (image.clone(), Span::ticks(1))).collect();
        let played = play(&capture(&folder.path().join("a.apng"), &frames));
        assert_eq!(played.into_iter().map(|frame| frame.0).collect::<Vec<_>>(), images);
    }
}

#[test]
fn only_the_changed_rectangle_is_stored_and_equal_frames_are_joined() {
    let folder = tempdir().unwrap();
    let (before, after) = (picture(&["kkkk", "kkkk", "kkkk"]), picture(&["kkkk", "kkrk", "krkk"]));
    let tick = Span::ticks(1);
    let frames = [(before, tick), (after.clone(), tick), (after.clone(), tick), (after, Span::millis(50))];
    let stored: Vec<_> = (play(&capture(&folder.path().join("a.PNG"), &frames)).iter())
        .map(|(_, it)| (it.x_offset, it.y_offset, it.width, it.height, it.delay_num, it.delay_den))
        .collect();
    assert_eq!(stored, [(0, 0, 4, 3, 1, 60), (1, 1, 2, 2, 1, 12)]);
}

#[test]
fn delays_that_fit_no_fraction_still_add_up() {
    let folder = tempdir().unwrap();
    let durations = [Span::ticks(70_001), Span::seconds(0.123457), Span::fps(7), Span::seconds(86_400), Span::ticks(0)];
    let frames: Vec<_> = (0..50).map(|n| (Image::new((1, 1), Color::hex(n)), durations[n as usize % 5])).collect();
    let played = play(&capture(&folder.path().join("a.apng"), &frames));
    let total: f64 = played.iter().map(|(_, it)| f64::from(it.delay_num) / f64::from(it.delay_den)).sum();
    assert!((total - 10.0 * (70_001.0 / 60.0 + 0.123457 + 1.0 / 7.0 + 86_400.0)).abs() < 0.001, "{total}");
}

#[test]
fn animations_are_compared_by_time_and_no_frame_is_passed_over() {
    let folder = tempdir().unwrap();
    let [old, new] = ["old.apng", "new.apng"].map(|name| folder.path().join(name));
    let compare = |old_frames: &[(&str, u32)], new_frames: &[(&str, u32)]| {
        for (path, frames) in [(&old, old_frames), (&new, new_frames)] {
            capture(path, &frames.iter().map(|&(row, n)| (picture(&[row]), Span::ticks(n))).collect::<Vec<_>>());
        }
        Difference::between_files(&old, &new, &Tolerance::EXACT).unwrap().map(|it| it.to_string()).unwrap_or_default()
    };
    assert_eq!(compare(&[("r", 2), ("b", 3)], &[("r", 2), ("b", 3)]), "");
    assert_says(&compare(&[("r", 2), ("b", 3)], &[("r", 3), ("b", 2)]), "on tick 3 of the animation, 1 pixel differs");
    assert_eq!(compare(&[("r", 2), ("b", 3)], &[("r", 2), ("b", 4)]), "the length was 5 ticks and is 6 ticks");
    assert_says(&compare(&[("r", 0), ("b", 0)], &[("r", 0), ("w", 0)]), "was #0000ff and is #ffffff");
}

#[test]
fn a_capture_that_goes_wrong_says_why_and_leaves_nothing() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.apng");
    assert_eq!(Capture::create(folder.path().join("a.mp4")).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_says(&Capture::create(&path).unwrap().finish().unwrap_err().to_string(), "at least one frame");
    let mut capture = Capture::create(&path).unwrap();
    let mut push = |rows, duration| capture.push(&picture(rows), duration).map_err(|error| error.to_string());
    assert_says(&push(&[], Span::ticks(1)).unwrap_err(), "cannot be 0x0");
    push(&["r"], Span::ticks(1)).unwrap();
    assert_says(&push(&["rr"], Span::ticks(1)).unwrap_err(), "a frame is 2x1, but the first was 1x1");
    for duration in [Span::seconds(f32::NAN), Span::ticks(1e18)] {
        assert_says(&push(&["r"], duration).unwrap_err(), "must last");
    }
    drop(capture);
    assert_eq!(files_in(&folder), [""; 0]);
}

#[test]
fn memory_does_not_grow_with_the_length_of_a_capture() {
    let folder = tempdir().unwrap();
    for name in ["a.apng", "a.gif"].into_iter().filter(|&name| name != "a.gif" || cfg!(feature = "formats")) {
        let peak = |ticks| {
            let (mut rng, mut image) = (Rng::new(1), Image::new((32, 32), RED));
            let memory = allocation_counter::measure(|| {
                let mut capture = Capture::create(folder.path().join(name)).unwrap();
                for _ in 0..ticks {
                    image.pixels_mut().fill_with(|| Color::rgb(rng.range(0..200), 0, 0));
                    capture.push(&image, Span::ticks(1)).unwrap();
                }
                capture.finish().unwrap();
            });
            memory.bytes_max
        };
        let (short, long) = (peak(10), peak(100));
        // The compressor's tables vary a little. Ninety more frames of noise would take over 80 KB.
        assert!(long < short + 16_384, "{name}: {short} bytes for 10 ticks, {long} for 100");
    }
}
