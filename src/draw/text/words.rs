//! The characters of a text, wherever they come from.

use super::rich::RichText;
use std::fmt::{self, Write};

/// Formatted text up to this many bytes is kept on the stack.
const INLINE_BYTES: usize = 2048;

#[derive(Clone, Copy, Debug)]
pub(super) enum Words<'a> {
    Plain(&'a str),
    Formatted(fmt::Arguments<'a>),
    Rich(&'a RichText),
    Character(char),
}

impl<'a> Words<'a> {
    /// The characters, if they are a string already.
    pub fn as_str(self) -> Option<&'a str> {
        match self {
            Self::Plain(words) => Some(words),
            Self::Rich(words) => Some(words.as_str()),
            Self::Formatted(_) | Self::Character(_) => None,
        }
    }

    pub fn read<R>(self, read: impl FnOnce(&str) -> R) -> R {
        match self.as_str() {
            Some(words) => read(words),
            None => read(Spelled::new(self).as_str()),
        }
    }
}

/// Words as a string: borrowed if they are one, and otherwise on the stack until they outgrow it.
pub(super) struct Spelled<'a> {
    borrowed: Option<&'a str>,
    inline: [u8; INLINE_BYTES],
    len: usize,
    spilled: String,
}

impl<'a> Spelled<'a> {
    #[inline]
    pub fn new(words: Words<'a>) -> Self {
        let mut spelled = Self { borrowed: words.as_str(), inline: [0; INLINE_BYTES], len: 0, spilled: String::new() };
        // A `Display` that fails leaves what it had written, as drawing cannot fail.
        let _ = match words {
            Words::Formatted(arguments) => spelled.write_fmt(arguments),
            Words::Character(character) => spelled.write_char(character),
            Words::Plain(_) | Words::Rich(_) => Ok(()),
        };
        spelled
    }

    pub fn as_str(&self) -> &str {
        match self.borrowed {
            Some(words) => words,
            None if self.spilled.is_empty() => str::from_utf8(&self.inline[..self.len]).unwrap_or_default(),
            None => &self.spilled,
        }
    }
}

impl Write for Spelled<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if !self.spilled.is_empty() {
            self.spilled.push_str(piece);
        } else if let Some(room) = self.inline[self.len..].get_mut(..piece.len()) {
            room.copy_from_slice(piece.as_bytes());
            self.len += piece.len();
        } else {
            self.spilled = [self.as_str(), piece].concat();
        }
        Ok(())
    }
}
