//! What a sheet or a font holds, read from its inspection.

use celblit::tools::Inspection;
use celblit::{Direction, Repeat, Sheet};
use serde_json::Value;

pub fn described(subject: impl Into<Inspection>) -> Value {
    serde_json::from_str(&subject.into().to_json()).unwrap()
}

/// A clip, as the sheet's file gives it.
#[derive(Debug, PartialEq)]
pub struct Tag {
    pub name: String,
    pub frames: Vec<usize>,
    pub direction: Direction,
    pub repeat: Repeat,
}

pub fn tags(sheet: &Sheet) -> Vec<Tag> {
    let tag = |clip: &Value| Tag {
        name: clip["name"].as_str().unwrap().into(),
        frames: serde_json::from_value(clip["frames"].clone()).unwrap(),
        direction: match clip["direction"].as_str().unwrap() {
            "forward" => Direction::Forward,
            "reverse" => Direction::Reverse,
            "pingpong" => Direction::PingPong,
            "pingpong_reverse" => Direction::PingPongReverse,
            other => panic!("{other} is no direction"),
        },
        repeat: clip["repeat"].as_u64().map_or(Repeat::Forever, |times| Repeat::Times(times as u32)),
    };
    described(sheet)["clips"].as_array().unwrap().iter().map(tag).collect()
}
