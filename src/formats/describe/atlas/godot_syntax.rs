//! The syntax of Godot's text resources: `[section key=value]` headings, each followed by `key = value` properties.

use crate::error::{Error, Result};
use crate::formats::syntax::scalar::{self, Scalar, closing_quote, mismatch, quote};
use crate::limits::Limits;
use std::borrow::Cow;

#[derive(Debug)]
pub(super) enum Value<'a> {
    /// A number, a flag or `null`.
    Word(&'a str),
    Text(Cow<'a, str>),
    Array(Vec<Value<'a>>),
    Dictionary(Vec<(Value<'a>, Value<'a>)>),
    /// A constructor, such as `Rect2(0, 0, 16, 16)`.
    Call(&'a str, Vec<Value<'a>>),
}

#[derive(Debug)]
pub(super) struct Section<'a> {
    pub kind: &'a str,
    pub line: usize,
    /// The fields of the heading come first, and then the properties.
    fields: Vec<(&'a str, Value<'a>)>,
}

impl<'a> Section<'a> {
    pub fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.fields.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_text()
    }
}

impl Value<'_> {
    /// The entry of a dictionary.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Dictionary(entries) = self else { return None };
        entries.iter().find(|(name, _)| name.as_text() == Some(key)).map(|(_, value)| value)
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Word(text) => Some(text),
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn parse<T: Scalar>(&self) -> Result<T> {
        scalar::parse(self.as_text().ok_or_else(|| self.mismatch(&T::expected()))?)
    }

    pub fn items(&self) -> Result<&[Self]> {
        match self {
            Self::Array(items) => Ok(items),
            Self::Call("Array", inner) if inner.len() == 1 => inner[0].items(),
            _ => Err(self.mismatch("an array")),
        }
    }

    pub fn mismatch(&self, expected: &str) -> Error {
        let found = match self {
            Self::Word(_) | Self::Text(_) => quote(self.as_text().unwrap_or_default()),
            Self::Array(_) => "an array".into(),
            Self::Dictionary(_) => "a dictionary".into(),
            Self::Call(name, _) => format!("{}(...)", quote(name).replace('"', "")),
        };
        mismatch(expected, &found)
    }
}

pub(super) fn parse(text: &str, limits: Limits) -> Result<Vec<Section<'_>>> {
    let mut parser = Parser { rest: text, line: 1, limits, values: 0 };
    parser.sections().map_err(|error| error.at(format!("line {}", parser.line)))
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
    limits: Limits,
    /// How many values and sections have been kept.
    values: u64,
}

impl<'a> Parser<'a> {
    fn sections(&mut self) -> Result<Vec<Section<'a>>> {
        let mut sections = Vec::new();
        while self.peek().is_some() {
            self.expect('[')?;
            self.count_value()?;
            let mut section = Section { line: self.line, kind: self.word()?, fields: Vec::new() };
            while !self.eat(']') {
                section.fields.push(self.field()?);
            }
            while self.peek().is_some_and(|next| next != '[') {
                section.fields.push(self.field()?);
            }
            sections.push(Section { fields: exact(section.fields), ..section });
        }
        Ok(sections)
    }

    /// A frame takes about a dozen values, so eight of them count as one item.
    fn count_value(&mut self) -> Result<()> {
        self.values += 1;
        self.limits.check_items(self.values / 8)
    }

    fn field(&mut self) -> Result<(&'a str, Value<'a>)> {
        let key = if self.eat('"') { self.quoted()? } else { self.word()? };
        self.expect('=')?;
        Ok((key, self.value(1)?))
    }

    fn value(&mut self, depth: u64) -> Result<Value<'a>> {
        self.limits.check_nesting(depth)?;
        self.count_value()?;
        // These mark a string as a name or as a node's path.
        let _ = self.eat('&') || self.eat('^') || self.eat('@');
        if self.eat('"') {
            return Ok(Value::Text(unescape(self.quoted()?)));
        } else if self.eat('[') {
            return self.list(']', |parser| parser.value(depth + 1)).map(Value::Array);
        } else if self.eat('{') {
            let entry = |parser: &mut Self| {
                Ok((parser.value(depth + 1)?, parser.expect(':').and_then(|()| parser.value(depth + 1))?))
            };
            return self.list('}', entry).map(Value::Dictionary);
        }
        let word = self.word()?;
        if matches!(word, "Array" | "Dictionary") && self.eat('[') {
            // The types of a typed collection.
            self.list(']', |parser| parser.value(depth + 1))?;
        }
        if !self.eat('(') {
            return Ok(Value::Word(word));
        }
        // The arguments of `Object(...)` have keys, which nothing here needs.
        let argument = |parser: &mut Self| {
            let value = parser.value(depth + 1)?;
            if parser.eat(':') { parser.value(depth + 1) } else { Ok(value) }
        };
        // A scene's tiles and meshes are long lists of numbers, which nothing here needs either.
        if word.starts_with("Packed") || word.starts_with("Pool") {
            let kept = self.values;
            self.list(')', |parser| argument(parser).map(|_| parser.values = kept))?;
            return Ok(Value::Call(word, Vec::new()));
        }
        Ok(Value::Call(word, self.list(')', argument)?))
    }

    fn list<T>(&mut self, close: char, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if self.peek() != Some(close) {
                self.expect(',')?;
            }
        }
        Ok(exact(items))
    }

    fn word(&mut self) -> Result<&'a str> {
        self.peek();
        // A colon is part of a key such as `0:0/0`, but otherwise it follows a dictionary's key.
        let ends = |c: char| c.is_whitespace() || "[](){},=\";".contains(c);
        let word = self.rest.split(ends).next().unwrap_or_default().trim_end_matches(':');
        if word.is_empty() { Err(self.unexpected("a name or a value")) } else { Ok(self.advance(word.len())) }
    }

    /// The rest of a string whose opening quote has been read.
    fn quoted(&mut self) -> Result<&'a str> {
        let length = closing_quote(self.rest.as_bytes()).ok_or_else(truncated)?;
        Ok(&self.advance(length + 1)[..length])
    }

    /// The next character that is no space or comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            if !self.rest.starts_with(';') {
                return self.rest.chars().next();
            }
            self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        passed
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.advance(wanted.len_utf8());
        }
        found
    }

    fn expect(&mut self, wanted: char) -> Result<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.unexpected(&format!("`{wanted}`"))) }
    }

    fn unexpected(&self, expected: &str) -> Error {
        match self.rest.lines().next() {
            Some(found) => mismatch(expected, &quote(found)).with_cure("save it from Godot again"),
            None => truncated(),
        }
    }
}

/// Most lists are short, and their spare room would double the memory. Shrinking one in place leaves a hole as large.
fn exact<T>(mut items: Vec<T>) -> Vec<T> {
    let mut exact = Vec::with_capacity(items.len());
    exact.append(&mut items);
    exact
}

fn truncated() -> Error {
    Error::invalid("the resource is truncated").with_cure("copy or save it again")
}

fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let (mut plain, mut chars) = (String::new(), text.chars());
    while let Some(c) = chars.next() {
        let escape = if c == '\\' { chars.next() } else { None };
        let mut code = |digits| {
            let hex: String = chars.by_ref().take(digits).collect();
            u32::from_str_radix(&hex, 16).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
        };
        plain.push(match escape {
            None => c,
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('u') => code(4),
            Some('U') => code(6),
            Some(other) => other,
        });
    }
    plain.into()
}
