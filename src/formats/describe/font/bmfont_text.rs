//! BMFont as lines of `tag key=value`, and as XML with the same tags and keys.

use super::bmfont::{Char, Common, Descriptor, GLYPH_AND_OUTLINE};
use super::description::{FontFile, FontPage};
use crate::error::{Error, Result};
use crate::formats::describe::context::{Concern, Context};
use crate::formats::syntax::content::Content;
use crate::formats::syntax::scalar::{self, Scalar};
use crate::geometry::{Rect, Size, snap};
use crate::limits::Budget;

/// The names that BMFont gives to character sets other than Latin-1 and its superset.
const CODE_PAGES: [&str; 16] = [
    "ARABIC",
    "BALTIC",
    "CHINESEBIG5",
    "EASTEUROPE",
    "GB2312",
    "GREEK",
    "HANGUL",
    "HEBREW",
    "JOHAB",
    "MAC",
    "OEM",
    "RUSSIAN",
    "SHIFTJIS",
    "THAI",
    "TURKISH",
    "VIETNAMESE",
];

/// No tag has nearly so many keys, and reading on could take time with the square of a line's length.
const MOST_PAIRS: usize = 64;

pub(crate) fn describe_lines(content: Content<'_>, context: &mut Context<'_>) -> Result<FontFile> {
    let mut font = Descriptor::default();
    for (index, line) in content.text().lines().enumerate() {
        let Some((tag, rest)) = line.trim().split_once(char::is_whitespace) else { continue };
        let pairs: Vec<_> = pairs(rest).take(MOST_PAIRS).collect();
        let find = |key: &str| pairs.iter().find(|pair| pair.0.eq_ignore_ascii_case(key)).map(|pair| pair.1);
        add(&mut font, tag, Record(&find), context.budget).map_err(|error| error.at(format!("line {}", index + 1)))?;
    }
    if is_cut_off(content.text(), &font) {
        let details = Error::invalid("the file ends in the middle of a line, so it may have been cut off")
            .with_cure("copy or export it again; if it is whole, end it with a line break");
        context.warnings.add(Concern::Truncated, details.at(format!("line {}", content.text().lines().count())));
    }
    font.finish()
}

pub(crate) fn describe_xml(content: Content<'_>, context: &mut Context<'_>) -> Result<FontFile> {
    let mut font = Descriptor::default();
    for part in content.xml()?.children() {
        for element in std::iter::once(part).chain(part.children()) {
            add(&mut font, element.name(), Record(&|key| element.attribute(key)), context.budget)
                .map_err(|error| element.locate(error))?;
        }
    }
    font.finish()
}

/// Many exporters do not end the last line. It is believed to be whole if it is as full as the line before it, and the
/// font has all the glyphs and pairs that it announces.
fn is_cut_off(text: &str, font: &Descriptor) -> bool {
    let mut lines = text.rsplit('\n');
    let (last, before) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    if last.trim().is_empty() {
        return false;
    }
    let lacks_some = |heading: &str, found: usize| {
        let line = text.lines().find_map(|line| line.trim_start().strip_prefix(heading));
        line.and_then(|line| pairs(line).next()?.1.parse::<usize>().ok()).is_some_and(|count| count > found)
    };
    let filled = |line: &str| pairs(line).take(MOST_PAIRS).filter(|pair| !pair.1.is_empty()).count();
    let is_same_tag = last.split_whitespace().next() == before.split_whitespace().next();
    filled(last) < if is_same_tag { filled(before) } else { 1 }
        || lacks_some("chars ", font.chars.len())
        || lacks_some("kernings ", font.kernings.len())
}

/// The `key=value` pairs of a line. Quotes are never escaped: `letter="""` is common. So a quoted value ends at a quote
/// that ends a word.
fn pairs(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (before, after) = rest.split_once('=')?;
        let value;
        (value, rest) = match after.trim_start().strip_prefix('"') {
            Some(quoted) => {
                let ends_word = |&(at, _): &(usize, _)| quoted[at + 1..].chars().next().is_none_or(char::is_whitespace);
                quoted
                    .match_indices('"')
                    .find(ends_word)
                    .map_or((quoted, ""), |(at, _)| (&quoted[..at], &quoted[at + 1..]))
            }
            None => {
                let (word, following) =
                    after.trim_start().split_once(char::is_whitespace).unwrap_or((after.trim(), ""));
                // In `charset= unicode=1`, the value is empty and the word is the next pair.
                if word.contains('=') { ("", after) } else { (word, following) }
            }
        };
        Some((before.split_whitespace().next_back().unwrap_or(""), value))
    })
}

/// Takes in one line or element. Counts are ignored, as exporters often get them wrong.
fn add(font: &mut Descriptor, tag: &str, record: Record<'_, '_>, budget: &mut Budget) -> Result<()> {
    match tag {
        "info" => {
            let is_named = record.text("charset").is_some_and(|name| CODE_PAGES.contains(&name));
            font.has_code_page = is_named && record.text("unicode") != Some("1");
        }
        "common" => {
            let line_height = record.required("lineHeight")?;
            let side = |key| record.text(key).and_then(u32::from_text).unwrap_or(0);
            font.common = Some(Common {
                line_height,
                base: record.optional("base")?.map_or(line_height.min(0x7fff) as i16, |Metric(base)| base),
                page_size: Size::new(side("scaleW"), side("scaleH")),
                packed: record.optional("packed")?.unwrap_or(false),
                outline_in_channel: record.optional("alphaChnl")? == Some(GLYPH_AND_OUTLINE),
            });
        }
        "page" => {
            budget.spend_items(1)?;
            let id = record.optional("id")?.unwrap_or(font.pages.len() as u32);
            font.pages.push(FontPage { id, name: record.text("file").unwrap_or_default().to_owned() });
        }
        "char" => {
            budget.limits.check_frames(font.chars.len() as u64 + 1)?;
            let metric = |key| record.required(key).map(|Metric(pixels)| pixels);
            font.chars.push(Char {
                id: record.code("id")?,
                rect: Rect::new(
                    record.required("x")?,
                    record.required("y")?,
                    record.required("width")?,
                    record.required("height")?,
                ),
                offset: (metric("xoffset")?, metric("yoffset")?),
                advance: metric("xadvance")?,
                page: record.optional("page")?.unwrap_or(0),
                channel: record.optional("chnl")?.unwrap_or(0),
            });
        }
        "kerning" => {
            budget.spend_items(1)?;
            font.kernings.push((record.code("first")?, record.code("second")?, record.required::<Metric>("amount")?.0))
        }
        _ => {}
    }
    Ok(())
}

/// Finds the values of one line or element by their keys.
#[derive(Clone, Copy)]
struct Record<'f, 'a>(&'f dyn Fn(&str) -> Option<&'a str>);

impl<'a> Record<'_, 'a> {
    fn text(self, key: &str) -> Option<&'a str> {
        self.0(key).filter(|text| !text.trim().is_empty())
    }

    fn optional<T: Scalar>(self, key: &str) -> Result<Option<T>> {
        self.text(key).map(|text| scalar::parse(text).map_err(|error| error.at(key))).transpose()
    }

    fn required<T: Scalar>(self, key: &str) -> Result<T> {
        self.optional(key)?
            .ok_or_else(|| Error::invalid(format!("{key} is missing")).with_cure("copy or export it again"))
    }

    /// A character's number. Some exporters write −1 without its sign, as the binary form holds it.
    fn code(self, key: &str) -> Result<i64> {
        self.required(key).map(|code: i64| if code == i64::from(u32::MAX) { -1 } else { code })
    }
}

/// A distance, snapped to pixels: exporters that start from an outline font write fractions.
struct Metric(i16);

impl Scalar for Metric {
    fn expected() -> String {
        format!("a number from {} to {}", i16::MIN, i16::MAX)
    }

    fn from_number(number: f64) -> Option<Self> {
        snap(f64::from_number(number)?).try_into().ok().map(Self)
    }
}
