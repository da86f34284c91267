//! The keys of a sheet JSON that mean nothing. The format is typed by people, so such a key is usually a slip.

use crate::error::Error;
use crate::formats::describe::context::{Concern, Warnings};
use crate::formats::syntax::json_node::{Node, step};
use crate::formats::syntax::scalar::quote;

/// One kind of object in the file.
struct Kind {
    name: &'static str,
    keys: &'static [&'static str],
}

const SHEET: Kind = Kind {
    name: "a sheet",
    keys: &["version", "image", "images", "frameSize", "frames", "animations", "slices", "columns"],
};
const ANIMATION: Kind = Kind { name: "an animation", keys: &["frames", "direction", "loop", "repeat"] };
const FRAME: Kind = Kind {
    name: "a frame",
    keys: &[
        "x", "y", "w", "h", "page", "offset", "size", "name", "ms", "ticks", "duration", "pivot", "events", "slices",
    ],
};
const SLICE: Kind = Kind { name: "a slice", keys: &["name", "keys", "frame", "bounds", "center", "pivot"] };

/// Looks through a file that has been read without an error.
pub(super) fn warn(root: Node<'_>, warnings: &mut Warnings) {
    let mut finder = Finder { warnings, told: Vec::new() };
    finder.look(root, &SHEET, &String::new);
    finder.look_at_frames(root.get("frames"), &|| "frames".into());
    for (name, animation) in root.get("animations").and_then(|all| all.entries().ok()).into_iter().flatten() {
        let place = || format!("animations{}", step(name));
        finder.look(animation, &ANIMATION, &place);
        match animation.get("frames") {
            None => finder.look_at_frames(Some(animation), &place),
            frames => finder.look_at_frames(frames, &|| place() + ".frames"),
        }
    }
}

struct Finder<'w, 'a> {
    warnings: &'w mut Warnings,
    /// A slip is usually repeated in every frame, and is told once for each kind of object.
    told: Vec<(&'static str, &'a str)>,
}

impl<'a> Finder<'_, 'a> {
    const MOST_TOLD: usize = 32;

    fn look_at_frames(&mut self, frames: Option<Node<'a>>, place: &dyn Fn() -> String) {
        for (index, frame) in frames.and_then(|frames| frames.items().ok()).into_iter().flatten().enumerate() {
            self.look(frame, &FRAME, &|| format!("{}[{index}]", place()));
        }
    }

    fn look(&mut self, object: Node<'a>, kind: &Kind, place: &dyn Fn() -> String) {
        for (key, value) in object.is_object().then(|| object.entries().ok()).flatten().into_iter().flatten() {
            if kind.keys.contains(&key) {
                if matches!(key, "slices" | "keys") && value.is_array() {
                    for (index, slice) in value.items().into_iter().flatten().enumerate() {
                        self.look(slice, &SLICE, &|| format!("{}.{key}[{index}]", place()));
                    }
                }
                continue;
            }
            // These are the usual ways to put a remark in JSON.
            let is_remark = key.starts_with(['_', '$', '/', '#']) || key == "comment";
            if !is_remark && self.told.len() < Self::MOST_TOLD && !self.told.contains(&(kind.name, key)) {
                self.told.push((kind.name, key));
                let details = Error::invalid(format!("{} has no key {}, so it is ignored", kind.name, quote(key)));
                let place = place() + &step(key);
                let details = details.with_cure(cure(key, value, kind)).at(place.trim_start_matches('.'));
                self.warnings.add(Concern::UnknownKey, details);
            }
        }
    }
}

fn cure(key: &str, value: Node<'_>, kind: &Kind) -> String {
    let plain = |key: &str| key.to_ascii_lowercase().replace(['_', '-'], "");
    let written = plain(key);
    let meant = match &*written {
        "fps" | "framerate" | "speed" => {
            let millis =
                value.as_number().filter(|&rate| rate > 0.0).map_or(100.0, |rate| (1e5 / rate).round() / 100.0);
            return format!(r#"give each frame its duration, as "ms": {millis}"#);
        }
        "event" if kind.keys.contains(&"events") => {
            return format!(r#"write "events": [{}]"#, quote(value.as_text().unwrap_or("NAME")));
        }
        "width" => "w",
        "height" => "h",
        "time" | "delay" | "millis" => "ms",
        "origin" | "anchor" => "pivot",
        "looping" | "looped" => "loop",
        "clips" | "anims" | "tags" => "animations",
        "centre" => "center",
        _ => kind.keys.iter().find(|known| known.len() > 1 && is_one_slip(&plain(known), &written)).unwrap_or(&""),
    };
    if kind.keys.contains(&meant) {
        return format!("write {meant:?}");
    }
    match [&FRAME, &ANIMATION, &SHEET]
        .into_iter()
        .find(|other| other.keys.contains(&key) || other.keys.contains(&meant))
    {
        Some(other) => format!("write {:?} in {}", if meant.is_empty() { key } else { meant }, other.name),
        None => format!("remove it, or use one of: {}", kind.keys.join(", ")),
    }
}

/// Whether two words are the same but for one letter added, dropped or changed, or two swapped.
fn is_one_slip(a: &str, b: &str) -> bool {
    let start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a.as_bytes()[start..], &b.as_bytes()[start..]);
    let end = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    match (&a[..a.len() - end], &b[..b.len() - end]) {
        ([] | [_], [] | [_]) => true,
        ([first, second], [third, fourth]) => first == fourth && second == third,
        _ => false,
    }
}
