//! An XML element or a JSON object, read alike.
//!
//! Tiled's two syntaxes hold one model under nearly the same names, so one reader serves both, and they cannot drift
//! apart.

use super::content::Content;
use super::json_node::{Items, Node};
use super::scalar::{Scalar, mismatch, parse_color, quote};
use super::xml::Element;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geometry::Vec2;

#[derive(Clone, Copy)]
pub(crate) enum Record<'a> {
    Xml(Element<'a>),
    Json(Node<'a>),
}

/// Where a record is in its file, kept for the errors that show only once the file is closed. The root's is empty.
#[derive(Clone, Default)]
pub(crate) struct Place(Box<str>);

impl Place {
    pub fn locate(&self, error: Error) -> Error {
        if self.0.is_empty() { error } else { error.at(&self.0) }
    }

    /// The place of `record`, which in JSON is at `step` from this one, such as `layers[2]`.
    pub fn of(&self, record: Record<'_>, step: std::fmt::Arguments<'_>) -> Self {
        Self(match record {
            Record::Xml(element) => element.place().into(),
            Record::Json(_) if self.0.is_empty() => step.to_string().into(),
            // Groups nest, and each of their many layers would otherwise repeat a long path.
            Record::Json(_) if self.0.len() > 100 => format!("...{step}").into(),
            Record::Json(_) => format!("{}.{step}", self.0).into(),
        })
    }
}

impl<'a> Record<'a> {
    pub fn root(content: Content<'a>) -> Result<Self> {
        if let Content::Xml(root) = content { Ok(Self::Xml(root)) } else { content.json().map(Self::Json) }
    }

    /// The tag of an element, or the `type` of an object.
    pub fn kind(self) -> Option<&'a str> {
        match self {
            Self::Xml(element) => Some(element.name()),
            Self::Json(node) => node.get("type").and_then(Node::as_text),
        }
    }

    pub fn text(self, key: &str) -> Result<Option<&'a str>> {
        match self {
            Self::Xml(element) => Ok(element.attribute(key)),
            Self::Json(node) => node.optional_text(key),
        }
    }

    /// The text of a key that is there and not blank.
    pub fn filled_text(self, key: &str) -> Result<Option<&'a str>> {
        Ok(self.text(key)?.filter(|text| !text.trim().is_empty()))
    }

    pub fn required<T: Scalar>(self, key: &str) -> Result<T> {
        match self {
            Self::Xml(element) => element.required(key),
            Self::Json(node) => node.required(key),
        }
    }

    pub fn optional<T: Scalar>(self, key: &str) -> Result<Option<T>> {
        match self {
            Self::Xml(element) => element.optional(key),
            Self::Json(node) => node.optional(key),
        }
    }

    /// The numbers of two keys. The part of `default` stands in for each that is absent.
    pub fn pair(self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2> {
        Ok((self.optional::<f64>(x)?.unwrap_or(default.x.into()), self.optional::<f64>(y)?.unwrap_or(default.y.into()))
            .into())
    }

    pub fn color(self, key: &str) -> Result<Option<Color>> {
        self.filled_text(key)?.map(parse_color).transpose().map_err(|error| self.locate(error.at(key)))
    }

    /// What one of a few words stands for. The first choice is taken if the key is absent.
    pub fn choice<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        choose(self.filled_text(key)?, choices).map_err(|error| self.locate(error.at(key)))
    }

    pub fn child(self, name: &str) -> Option<Self> {
        match self {
            Self::Xml(element) => element.child(name).map(Self::Xml),
            Self::Json(node) => node.get(name).map(Self::Json),
        }
    }

    /// The elements with one tag, or with any if `tag` is `None`; or the items of the array under `key`.
    pub fn list(self, tag: Option<&'a str>, key: &str) -> Result<Records<'a>> {
        Ok(match self {
            Self::Xml(element) => Records::Xml(element.first_child(), tag),
            Self::Json(node) => Records::Json(node.list(key)?),
        })
    }

    pub fn locate(self, error: Error) -> Error {
        match self {
            Self::Xml(element) => element.locate(error),
            Self::Json(node) => node.locate(error),
        }
    }
}

/// What a word stands for. The first choice is taken if there is no word.
pub(crate) fn choose<T: Copy>(word: Option<&str>, choices: &[(&str, T)]) -> Result<T> {
    let word = word.map_or(choices[0].0, str::trim);
    choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(word)).map(|choice| choice.1).ok_or_else(|| {
        let words: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        mismatch(&format!("one of {}", words.join(", ")), &quote(word))
    })
}

pub(crate) enum Records<'a> {
    /// The next element, and the tag that is wanted.
    Xml(Option<Element<'a>>, Option<&'a str>),
    Json(Items<'a>),
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        match self {
            Self::Json(items) => items.next().map(Record::Json),
            Self::Xml(next, tag) => loop {
                let element = (*next)?;
                *next = element.next_sibling();
                if tag.is_none_or(|tag| element.name() == tag) {
                    return Some(Record::Xml(element));
                }
            },
        }
    }
}
