//! JSON as exporters write it, parsed by serde_json.
//!
//! Its own `Value` sorts an object's keys and drops the repeats, and both matter in an atlas. So the tree is ours.

use super::scalar::closing_quote;
use crate::error::{Error, Result};
use crate::limits::Limits;
use serde_core::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

#[derive(Debug)]
pub(crate) enum Value<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    Array(Box<[Value<'a>]>),
    /// The entries are in file order, with every repeat of a key.
    Object(Box<[(Cow<'a, str>, Value<'a>)]>),
}

/// Whether text starts as a JSON object does, after any comments.
pub(crate) fn starts_object(mut text: &str) -> bool {
    while let Some(length) = comment_length(text.trim_start().as_bytes()) {
        text = &text.trim_start()[length..];
    }
    text.trim_start().starts_with('{')
}

/// The tree of strict JSON. What fails here may pass once it is [mended](mend).
pub(crate) fn parse(text: &str, limits: Limits) -> Result<Value<'_>> {
    let (mut parser, too_deep) = (serde_json::Deserializer::from_str(text), Cell::new(None));
    parser.disable_recursion_limit();
    let tree = TreeBuilder { depth: 0, limits: &limits, too_deep: &too_deep }.deserialize(&mut parser);
    tree.and_then(|tree| parser.end().map(|()| tree)).map_err(|error| {
        let place = format!("line {} column {}", error.line(), error.column());
        too_deep.take().unwrap_or_else(|| explain(&error, &place)).at(place)
    })
}

fn explain(error: &serde_json::Error, place: &str) -> Error {
    if error.is_eof() {
        return Error::invalid("the JSON is truncated").with_cure("copy or export it again");
    }
    let message = error.to_string();
    let cause = message.strip_suffix(&format!(" at {place}")).unwrap_or(&message);
    Error::invalid(format!("this is not valid JSON: {cause}")).with_cure("mend it there, or export it again")
}

/// Removes what JSON forbids and files have all the same: comments, a comma after the last item, and the raw line
/// breaks and tabs that some exporters leave in strings. They become spaces, so an error's place stays where it was.
pub(crate) fn mend(text: &str) -> String {
    let (mut bytes, mut at, mut last_comma) = (text.as_bytes().to_vec(), 0, None);
    while let Some(&byte) = bytes.get(at) {
        let rest = &mut bytes[at..];
        if let Some(length) = comment_length(rest) {
            rest[..length].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            at += length;
            continue;
        }
        match (byte, last_comma) {
            (b'"', _) => {
                let length = closing_quote(&rest[1..]).unwrap_or(rest.len() - 1);
                mend_string(&mut rest[1..=length]);
                at += length + 1;
            }
            (b']' | b'}', Some(comma)) => bytes[comma] = b' ',
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            last_comma = (byte == b',').then_some(at);
        }
        at += 1;
    }
    // Only whole characters were replaced, so nothing is lost here.
    String::from_utf8(bytes).unwrap_or_default()
}

/// Also replaces half a surrogate pair, which JavaScript writes for a string that was cut in the middle of an emoji.
fn mend_string(string: &mut [u8]) {
    let mut at = 0;
    while let Some(rest) = string.get_mut(at..).filter(|rest| !rest.is_empty()) {
        at += match rest {
            [b'\\', b'u', b'd' | b'D', b'8' | b'9' | b'a' | b'b' | b'A' | b'B', _, _, b'\\', b'u', b'd' | b'D', ..] => {
                12
            }
            [b'\\', b'u', b'd' | b'D', b'8'..=b'f', ..=b'f', ..=b'f', ..] => {
                rest[2..6].copy_from_slice(b"fffd");
                6
            }
            [b'\\', ..] => 2,
            _ => {
                rest[0] = rest[0].max(b' ');
                1
            }
        };
    }
}

/// The length of the comment that `text` starts with, if it does.
fn comment_length(text: &[u8]) -> Option<usize> {
    let (close, rest): (&[u8], _) = match text {
        [b'/', b'/', rest @ ..] => (b"\n", rest),
        [b'/', b'*', rest @ ..] => (b"*/", rest),
        _ => return None,
    };
    Some(rest.windows(close.len()).position(|window| window == close).map_or(text.len(), |end| 2 + end + close.len()))
}

#[derive(Clone, Copy)]
struct TreeBuilder<'s> {
    depth: u64,
    limits: &'s Limits,
    /// serde passes on only the words of an error, so ours waits here.
    too_deep: &'s Cell<Option<Error>>,
}

impl TreeBuilder<'_> {
    fn deeper<E: de::Error>(self) -> std::result::Result<Self, E> {
        self.limits.check_nesting(self.depth + 1).map_err(|error| {
            self.too_deep.set(Some(error));
            E::custom("too deep")
        })?;
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'a> DeserializeSeed<'a> for TreeBuilder<'_> {
    type Value = Value<'a>;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> std::result::Result<Value<'a>, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for TreeBuilder<'_> {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> std::result::Result<Value<'a>, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> std::result::Result<Value<'a>, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> std::result::Result<Value<'a>, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> std::result::Result<Value<'a>, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> std::result::Result<Value<'a>, E> {
        Ok(Value::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> std::result::Result<Value<'a>, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Value<'a>, E> {
        Ok(Value::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> std::result::Result<Value<'a>, A::Error> {
        let (inner, mut items) = (self.deeper()?, Vec::new());
        while let Some(item) = array.next_element_seed(inner)? {
            push_tightly(&mut items, item);
        }
        Ok(Value::Array(items.into()))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> std::result::Result<Value<'a>, A::Error> {
        let (inner, mut entries) = (self.deeper()?, Vec::new());
        while let Some((Value::Text(key), value)) = object.next_entry_seed(inner, inner)? {
            push_tightly(&mut entries, (key, value));
        }
        Ok(Value::Object(entries.into()))
    }
}

/// A `Vec` starts with room for four. Shrinking it leaves a hole, and a file of short lists would be mostly holes.
fn push_tightly<T>(items: &mut Vec<T>, item: T) {
    if items.len() < 2 {
        items.reserve_exact(1);
    }
    items.push(item);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[test]
    fn nesting_stops_at_the_limit() {
        let nested = |depth| parse(&("[".repeat(depth) + &"]".repeat(depth)), Limits::default()).map(drop);
        assert!(nested(128).is_ok());
        assert_eq!(nested(129).unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(nested(1_000_000).unwrap_err().kind(), ErrorKind::Limit);
    }

    #[test]
    fn an_error_names_its_line_and_column() {
        let error = parse("{\n\"a\" 1}", Limits::default()).unwrap_err();
        assert!(error.to_string().starts_with("line 2 column 5: this is not valid JSON"), "{error}");
    }

    #[test]
    fn mending_keeps_every_byte_in_its_place() {
        assert_eq!(mend("[\"a\nb\",\n\"c"), "[\"a b\",\n\"c");
        assert_eq!(mend("//é\n[\"//\\\",]\", /*,\n*/ {},/**/]"), "    \n[\"//\\\",]\",    \n   {}     ]");
        assert_eq!(mend(r#""\ud83d\ude42 \ud83d \\ud83d""#), r#""\ud83d\ude42 \ufffd \\ud83d""#);
    }

    #[test]
    fn comments_may_come_before_an_object() {
        assert!(starts_object(" // a\n/* b */ {") && !starts_object("// a {\nff00ff") && !starts_object("/* {"));
    }
}
