//! A file's content, parsed as far as that can be done without knowing its format.

#[cfg(feature = "__json")]
use super::json_node::Node;
#[cfg(feature = "__xml")]
use super::xml::Element;
use crate::error::{Error, Result};

/// What a test of the table of formats looks at, and what a reader then reads.
#[derive(Clone, Copy)]
pub(crate) enum Content<'a> {
    Bytes(&'a [u8]),
    /// Text that is neither JSON nor XML, or whose parser is not in this build.
    Lines(&'a str),
    #[cfg(feature = "__json")]
    Json(Node<'a>),
    #[cfg(feature = "__xml")]
    Xml(Element<'a>),
}

impl<'a> Content<'a> {
    /// The bytes of a binary file. Text has none.
    pub fn bytes(self) -> &'a [u8] {
        if let Self::Bytes(bytes) = self { bytes } else { &[] }
    }

    /// The text of a file of plain lines. Other files have none.
    pub fn text(self) -> &'a str {
        if let Self::Lines(text) = self { text } else { "" }
    }

    /// Whether it is a binary file with `magic` at the byte `offset`.
    pub fn has_magic(self, offset: usize, magic: &[u8]) -> bool {
        self.bytes().get(offset..).is_some_and(|rest| rest.starts_with(magic))
    }

    /// Whether it is a JSON object with this key.
    #[cfg_attr(not(feature = "__json"), allow(unused_variables))]
    pub fn has_key(self, key: &str) -> bool {
        match self {
            #[cfg(feature = "__json")]
            Self::Json(root) => root.get(key).is_some(),
            _ => false,
        }
    }

    /// The tag of an XML file's root, or the `type` of a JSON object. It is empty for anything else.
    pub fn root_name(self) -> &'a str {
        match self {
            #[cfg(feature = "__json")]
            Self::Json(root) => root.get("type").and_then(Node::as_text).unwrap_or_default(),
            #[cfg(feature = "__xml")]
            Self::Xml(root) => root.name(),
            _ => "",
        }
    }

    #[cfg(feature = "__json")]
    pub fn json(self) -> Result<Node<'a>> {
        if let Self::Json(root) = self { Ok(root) } else { Err(Error::unsupported("this is not JSON")) }
    }

    #[cfg(feature = "__xml")]
    pub fn xml(self) -> Result<Element<'a>> {
        if let Self::Xml(root) = self { Ok(root) } else { Err(Error::unsupported("this is not XML")) }
    }
}
