//! Writing JSON that keeps its order, reads well in a diff, and is harmless in a terminal.

use crate::geometry::{Point, Rect, Size, Vec2};
use std::fmt::{self, Write};

/// A value to write. `Display` puts each entry of the outer levels on a line of its own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Out {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Array(Vec<Out>),
    Object(Vec<(String, Out)>),
}

impl Out {
    /// An empty object, to fill with [`Out::with`].
    pub fn object() -> Self {
        Self::Object(Vec::new())
    }

    pub fn array(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::Array(items.into_iter().map(Into::into).collect())
    }

    /// This object with one more entry.
    pub fn with(mut self, key: &str, value: impl Into<Self>) -> Self {
        if let Self::Object(entries) = &mut self {
            entries.push((key.into(), value.into()));
        }
        self
    }

    /// As [`Out::with`], unless there is no value or it is an empty array or object.
    pub fn with_some(self, key: &str, value: impl Into<Self>) -> Self {
        match value.into() {
            Self::Null => self,
            Self::Array(items) if items.is_empty() => self,
            Self::Object(entries) if entries.is_empty() => self,
            value => self.with(key, value),
        }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        match self {
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Number(number) if number.is_finite() => write!(f, "{number}"),
            Self::Null | Self::Number(_) => f.write_str("null"),
            Self::Text(text) => write_text(f, text),
            Self::Array(items) => write_members(f, ['[', ']'], items.iter().map(|item| (None, item)), depth),
            Self::Object(entries) => {
                write_members(f, ['{', '}'], entries.iter().map(|(key, value)| (Some(&**key), value)), depth)
            }
        }
    }
}

fn write_members<'a>(
    f: &mut fmt::Formatter<'_>,
    [open, close]: [char; 2],
    members: impl Iterator<Item = (Option<&'a str>, &'a Out)> + Clone,
    depth: usize,
) -> fmt::Result {
    let nested = members.clone().any(|(_, value)| matches!(value, Out::Array(_) | Out::Object(_)));
    let on_lines = depth == 0 || (depth == 1 && nested);
    f.write_char(open)?;
    for (index, (key, value)) in members.enumerate() {
        if index > 0 {
            f.write_str(if on_lines { "," } else { ", " })?;
        }
        if on_lines {
            write!(f, "\n{:1$}", "", 2 * depth + 2)?;
        }
        if let Some(key) = key {
            write_text(f, key)?;
            f.write_str(": ")?;
        }
        value.write(f, depth + 1)?;
    }
    if on_lines {
        write!(f, "\n{:1$}", "", 2 * depth)?;
    }
    f.write_char(close)
}

fn write_text(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    text.chars().try_for_each(|c| match c {
        '"' | '\\' => write!(f, "\\{c}"),
        _ if crate::error::drives_terminal(c) => write!(f, "\\u{:04x}", u32::from(c)),
        _ => f.write_char(c),
    })?;
    f.write_char('"')
}

/// The whole file, with its last line ending.
impl fmt::Display for Out {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)?;
        f.write_char('\n')
    }
}

macro_rules! conversions {
    ($($value:ident: $from:ty => $out:expr,)*) => {$(
        impl From<$from> for Out {
            fn from($value: $from) -> Self {
                $out
            }
        }
    )*};
}

conversions! {
    flag: bool => Self::Bool(flag),
    number: f64 => Self::Number(number),
    number: f32 => Self::Number(number.into()),
    number: i32 => Self::Number(number.into()),
    number: u32 => Self::Number(number.into()),
    number: u64 => Self::Number(number as f64),
    number: usize => Self::Number(number as f64),
    text: &str => Self::Text(text.into()),
    text: String => Self::Text(text),
    point: Point => Self::array([point.x, point.y]),
    point: Vec2 => Self::array([point.x, point.y]),
    size: Size => Self::array([size.width, size.height]),
    rect: Rect => Self::Array(vec![rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into()]),
}

impl<T: Into<Out>> From<Option<T>> for Out {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_outer_levels_get_lines_and_text_is_escaped() {
        let row =
            Out::object().with("a", "\"\\\u{1b}\u{202e}é").with_some("b", None::<u32>).with("c", Point::new(1, -2));
        let written = Out::object().with("n", 0.5).with("rows", Out::array([row])).to_string();
        let row = r#"{"a": "\"\\\u001b\u202eé", "c": [1, -2]}"#;
        assert_eq!(written, format!("{{\n  \"n\": 0.5,\n  \"rows\": [\n    {row}\n  ]\n}}\n"));
    }
}
