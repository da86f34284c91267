//! Names from files, made fit for one line of the screen.

use crate::Text;
use std::fmt::{self, Write};

/// No line has room for more characters than this.
const MOST: usize = 200;

/// A name on one line. If it is too wide it loses its middle, as the names in a file often differ only at one end.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    head: &'a str,
    /// What follows the ellipsis, if there is one.
    tail: Option<&'a str>,
}

impl<'a> Label<'a> {
    pub fn new(name: &'a str, width: u32) -> Self {
        let whole = Self { head: if name.is_empty() { "(no name)" } else { name }, tail: None };
        let length = name.chars().take(MOST).count();
        if length < MOST && whole.width() <= width {
            return whole;
        }
        let keeping = |count: usize| {
            let head_end = name.char_indices().nth(count / 2).map_or(0, |(index, _)| index);
            let tail_start = name.char_indices().rev().take(count.div_ceil(2)).last().map_or(name.len(), |it| it.0);
            Self { head: &name[..head_end], tail: Some(&name[tail_start..]) }
        };
        let (mut fits, mut too_many) = (0, length);
        while too_many - fits > 1 {
            let middle = usize::midpoint(fits, too_many);
            *(if keeping(middle).width() <= width { &mut fits } else { &mut too_many }) = middle;
        }
        keeping(fits)
    }

    pub fn width(self) -> u32 {
        Text::new(format_args!("{self}")).size().width
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rest = self.tail.into_iter().flat_map(|tail| ['…'].into_iter().chain(tail.chars()));
        self.head.chars().chain(rest).try_for_each(|c| f.write_char(if c.is_control() { '·' } else { c }))
    }
}

/// A number of things, as in "1 frame" and "2 frames".
pub struct Count(pub usize, pub &'static str);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_both_ends_and_one_line() {
        assert_eq!(Label::new("a\nb\u{1b}", 100).to_string(), "a·b·");
        let long = format!("knight_{}_007", "é".repeat(100_000));
        for width in [90, 300, 640] {
            let label = Label::new(&long, width);
            let text = label.to_string();
            assert!(text.starts_with("knight") && text.ends_with("_007") && text.contains('…'), "{text}");
            assert!((width - 12..=width).contains(&label.width()), "{text}");
        }
        assert_eq!(Label::new("wide", 0).to_string(), "…");
    }
}
