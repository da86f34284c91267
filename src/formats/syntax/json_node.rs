//! One value of a JSON file, read as the type that a format expects there.

use super::json::Value;
use super::scalar::{Scalar, mismatch, quote};
use crate::error::{Error, Result};
use crate::geometry::Vec2;
use std::borrow::Cow;
use std::slice;

/// A value, and the tree that it is in. Its errors name its place, as in `frames[2].frame.w`.
///
/// The place is searched for when an error is made, so do not make errors only to drop them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'a> {
    root: &'a Value<'a>,
    value: &'a Value<'a>,
}

/// The items of an array.
#[derive(Clone)]
pub(crate) struct Items<'a> {
    root: &'a Value<'a>,
    values: slice::Iter<'a, Value<'a>>,
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        Some(Node { root: self.root, value: self.values.next()? })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.values.size_hint()
    }
}

impl ExactSizeIterator for Items<'_> {}

impl<'a> Node<'a> {
    pub fn root(root: &'a Value<'a>) -> Self {
        Self { root, value: root }
    }

    /// The value of a key, unless it is absent or null, or this is no object. Of repeated keys the last counts.
    pub fn get(self, key: &str) -> Option<Self> {
        let Value::Object(entries) = self.value else { return None };
        let (_, value) = entries.iter().rfind(|(name, _)| name == key)?;
        Some(Self { value, ..self }).filter(|node| !node.is_null())
    }

    /// The value of a key that must be there.
    pub fn field(self, key: &str) -> Result<Self> {
        self.get(key).ok_or_else(|| match self.is_object() {
            true => self.error(&format!("{key:?} is missing")),
            false => self.mismatch(&format!("an object with {key:?}")),
        })
    }

    /// The number or flag of a key that must be there.
    pub fn required<T: Scalar>(self, key: &str) -> Result<T> {
        self.field(key)?.parse()
    }

    /// The number or flag of a key that may be absent or null.
    pub fn optional<T: Scalar>(self, key: &str) -> Result<Option<T>> {
        self.get(key).map(Self::parse).transpose()
    }

    /// The string of a key that may be absent or null.
    pub fn optional_text(self, key: &str) -> Result<Option<&'a str>> {
        self.get(key).map(Self::text).transpose()
    }

    /// The numbers of two keys. `default` stands in for each that is absent.
    pub fn pair(self, [x, y]: [&str; 2], default: f64) -> Result<Vec2> {
        Ok((self.optional(x)?.unwrap_or(default), self.optional(y)?.unwrap_or(default)).into())
    }

    /// The items of a key's array. There are none if the key is absent or null.
    pub fn list(self, key: &str) -> Result<Items<'a>> {
        self.get(key).map_or(Ok(Items { root: self.root, values: [].iter() }), Self::items)
    }

    /// This value as a number or a flag, which may be spelt as a string.
    pub fn parse<T: Scalar>(self) -> Result<T> {
        let parsed = match self.value {
            Value::Number(number) => T::from_number(*number),
            Value::Text(text) => T::from_text(text),
            Value::Bool(flag) => T::from_text(if *flag { "true" } else { "false" }),
            _ => None,
        };
        parsed.ok_or_else(|| self.mismatch(&T::expected()))
    }

    /// This value as an array of exactly `N` numbers.
    pub fn numbers<T: Scalar + Copy + Default, const N: usize>(self) -> Result<[T; N]> {
        if !matches!(self.value, Value::Array(items) if items.len() == N) {
            return Err(self.mismatch(&format!("an array of {N} numbers")));
        }
        let mut numbers = [T::default(); N];
        for (number, item) in numbers.iter_mut().zip(self.items()?) {
            *number = item.parse()?;
        }
        Ok(numbers)
    }

    pub fn text(self) -> Result<&'a str> {
        self.as_text().ok_or_else(|| self.mismatch("a string"))
    }

    /// A name, which some tools write as a number when it is one.
    pub fn label(self) -> Result<String> {
        self.as_number().map_or_else(|| self.text().map(Into::into), |number| Ok(number.to_string()))
    }

    pub fn as_text(self) -> Option<&'a str> {
        if let Value::Text(text) = self.value { Some(text) } else { None }
    }

    pub fn as_number(self) -> Option<f64> {
        if let Value::Number(number) = self.value { Some(*number) } else { None }
    }

    /// The items of an array.
    pub fn items(self) -> Result<Items<'a>> {
        let Value::Array(items) = self.value else { return Err(self.mismatch("an array")) };
        Ok(Items { root: self.root, values: items.iter() })
    }

    /// The keys and values of an object, in file order and with every repeat.
    pub fn entries(self) -> Result<impl ExactSizeIterator<Item = (&'a str, Self)> + use<'a>> {
        let Value::Object(entries) = self.value else { return Err(self.mismatch("an object")) };
        Ok(entries.iter().map(move |(key, value): &'a (Cow<'a, str>, _)| (&**key, Self { value, ..self })))
    }

    pub fn is_null(self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_array(self) -> bool {
        matches!(self.value, Value::Array(_))
    }

    pub fn is_object(self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    /// An error at this value.
    pub fn error(self, cause: &str) -> Error {
        self.locate(Error::invalid(cause))
    }

    /// Adds this value's place to an error.
    pub fn locate(self, error: Error) -> Error {
        match path_to(self.value, self.root) {
            Some(path) if !path.is_empty() => error.at(path.trim_start_matches('.')),
            _ => error,
        }
    }

    /// An error that says what should be here, and what is.
    pub fn mismatch(self, expected: &str) -> Error {
        let found = match self.value {
            Value::Null => "null".into(),
            Value::Bool(flag) => flag.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => quote(text),
            Value::Array(items) => format!("an array of {}", items.len()),
            Value::Object(_) => "an object".into(),
        };
        self.locate(mismatch(expected, &found))
    }
}

/// The way from `outer` to `target`, if that is inside it.
fn path_to(target: &Value<'_>, outer: &Value<'_>) -> Option<String> {
    match outer {
        _ if std::ptr::addr_eq(target, outer) => Some(String::new()),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .find_map(|(index, item)| path_to(target, item).map(|rest| format!("[{index}]{rest}"))),
        Value::Object(entries) => {
            entries.iter().find_map(|(key, value)| path_to(target, value).map(|rest| step(key) + &rest))
        }
        _ => None,
    }
}

/// How a place names the value of a key: `.walk`, or `["walk 2"]`.
pub(crate) fn step(key: &str) -> String {
    let plain = (1..40).contains(&key.len()) && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if plain { format!(".{key}") } else { format!("[{}]", quote(key)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::syntax::json::parse;
    use crate::limits::Limits;

    #[test]
    fn objects_keep_their_order_and_repeats() {
        let json = parse(r#"{"b": 1, "\u0061": "2", "b": 3.0}"#, Limits::default()).unwrap();
        let root = Node::root(&json);
        let entries: Vec<(&str, u32)> = root.entries().unwrap().map(|(k, v)| (k, v.parse().unwrap())).collect();
        assert_eq!(entries, [("b", 1), ("a", 2), ("b", 3)]);
        assert_eq!(root.required("b"), Ok(3_u32));
    }

    #[test]
    fn errors_name_the_place() {
        let json = parse(r#"{"frames": {"a.png": [{"w": 1.5}]}}"#, Limits::default()).unwrap();
        let frame = Node::root(&json).field("frames").unwrap().list("a.png").unwrap().next().unwrap();
        let message = |key| frame.required::<i32>(key).unwrap_err().to_string();
        assert_eq!(message("w"), r#"frames["a.png"][0].w: expected a whole number, but found 1.5"#);
        assert_eq!(message("h"), r#"frames["a.png"][0]: "h" is missing"#);
    }
}
