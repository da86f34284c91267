//! GIFs, still and animated.

use super::{assert_says, letters, load, survives_damage};
use crate::described::tags;
use celblit::{Color, ErrorKind, Image, Repeat, Span};
use gif::{DisposalMethod, Encoder, Frame};

/// A row at `left`, in red (0), green (1), blue (2) and transparent (3).
fn row(left: u16, indices: &[u8], dispose: DisposalMethod, delay: u16) -> Frame<'static> {
    Frame { left, dispose, delay, ..Frame::from_indexed_pixels(indices.len() as u16, 1, indices, Some(3)) }
}

fn encode(size: (u16, u16), repeat: Option<gif::Repeat>, frames: &[Frame<'_>]) -> Vec<u8> {
    let mut encoder = Encoder::new(Vec::new(), size.0, size.1, &[255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9]).unwrap();
    repeat.into_iter().for_each(|repeat| encoder.set_repeat(repeat).unwrap());
    frames.iter().for_each(|frame| encoder.write_frame(frame).unwrap());
    encoder.into_inner().unwrap()
}

fn story(repeat: Option<gif::Repeat>) -> Vec<u8> {
    let frames = [
        row(0, &[0, 0, 0], DisposalMethod::Keep, 5),
        row(0, &[1, 3], DisposalMethod::Previous, 0),
        row(1, &[2], DisposalMethod::Background, 110),
        Frame { palette: Some(vec![255; 6]), ..row(3, &[1, 1, 1], DisposalMethod::Any, 1) },
    ];
    encode((4, 1), repeat, &frames)
}

#[test]
fn frames_are_put_together_and_keep_their_delays() {
    let sheet = load(&story(None)).unwrap();
    assert_eq!([0, 1, 2, 3].map(|frame| letters(&sheet, frame)), ["rrr.", "grr.", "rbr.", "r.rw"]);
    let durations: Vec<_> = sheet.frames().iter().map(|frame| frame.duration()).collect();
    assert_eq!(durations, [Some(50), None, Some(1100), Some(10)].map(|ms| ms.map(Span::millis)));
    assert_eq!(tags(&sheet)[0].frames, [0, 1, 2, 3]);
}

#[test]
fn it_plays_as_often_as_in_a_browser() {
    let plays = |repeat| tags(&load(&story(repeat)).unwrap())[0].repeat;
    assert_eq!(plays(Some(gif::Repeat::Infinite)), Repeat::Forever);
    assert_eq!(plays(Some(gif::Repeat::Finite(2))), Repeat::Times(3));
    assert_eq!(plays(None), Repeat::Times(1));
}

#[test]
fn as_an_image_it_is_its_first_frame() {
    let red = Color::rgb(255, 0, 0);
    assert_eq!(Image::decode(&story(None)).unwrap().pixels(), [red, red, red, Color::TRANSPARENT]);
}

#[test]
fn interlaced_rows_are_put_in_order() {
    // Of five rows, the passes hold 0, then 4, then 2, then 1 and 3.
    let frame = Frame { interlaced: true, ..Frame::from_indexed_pixels(1, 5, [0, 1, 2, 3, 0], Some(3)) };
    assert_eq!(letters(&load(&encode((1, 5), None, &[frame])).unwrap(), 0), "r/./b/r/g");
}

#[test]
fn faults_are_named() {
    let dots = vec![row(0, &[0], DisposalMethod::Keep, 1); 50];
    assert_eq!(load(&encode((2000, 2000), None, &dots)).unwrap_err().kind(), ErrorKind::Limit);
    assert_says(&load(&encode((1, 1), None, &[])).unwrap_err(), &["art", "damaged"]);
}

#[test]
fn damage_never_panics() {
    survives_damage(&story(Some(gif::Repeat::Infinite)));
}
