//! XML, parsed by roxmltree, with typed attributes and errors that name the line.

use super::scalar::{self, Scalar};
use crate::error::{Error, Result};
use crate::limits::Limits;
use roxmltree::{Document, Node, ParsingOptions};
use std::borrow::Cow;
use std::cell::Cell;

/// A file that is well formed. Read it through [`Xml::root`].
struct Xml<'a> {
    document: Document<'a>,
    /// The last byte whose line was asked for, and that line. The next is counted from here, as it is usually near.
    last_place: Cell<(usize, usize)>,
}

/// One element of an [`Xml`]. Its errors name its line and its tag.
#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    xml: &'a Xml<'a>,
    node: Node<'a, 'a>,
}

/// Escapes each `&` that starts no reference, as exporters built on text templates leave them in names.
fn mend(text: &str) -> Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    let (mut mended, mut in_cdata) = (String::with_capacity(text.len()), false);
    for piece in text.split('&') {
        let name = piece.split_once(';').map_or("", |(name, _)| name);
        let code = name
            .strip_prefix("#x")
            .map_or(name.strip_prefix('#').and_then(|n| n.parse().ok()), |hex| u32::from_str_radix(hex, 16).ok());
        let is_reference = code.is_some() || ["amp", "lt", "gt", "quot", "apos"].contains(&name);
        if !mended.is_empty() {
            mended.push_str(if is_reference || in_cdata { "&" } else { "&amp;" });
        }
        match code.and_then(char::from_u32).filter(|&c| c < ' ' && !c.is_ascii_whitespace() && !in_cdata) {
            // XML forbids control characters even as references, but a font's list of glyphs may start with them.
            Some(_) => mended.extend(["#xfffd", &piece[name.len()..]]),
            None => mended.push_str(piece),
        }
        let (opened, closed) = (piece.rfind("<![CDATA["), piece.rfind("]]>"));
        in_cdata = if opened == closed { in_cdata } else { opened > closed };
    }
    mended.into()
}

/// Passes the root of a file to `then`, once what exporters get wrong has been mended.
pub(crate) fn read(text: &str, limits: Limits, then: &mut dyn FnMut(Element<'_>)) -> Result<()> {
    /// Each costs another parse.
    const MOST_UNDECLARED_PREFIXES: usize = 4;
    let (mut text, mut declared) = (mend(text), 0);
    loop {
        let mut undeclared = None;
        let error = match Xml::parse(&text, limits, &mut undeclared) {
            Ok(xml) => {
                then(xml.root());
                return Ok(());
            }
            Err(error) => error,
        };
        // A prefix such as `xsi:` is sometimes used with no declaration. No reader here needs to know what it stands
        // for.
        let mending = undeclared.zip(end_of_root_name(&text)).filter(|_| declared < MOST_UNDECLARED_PREFIXES);
        let (prefix, at) = mending.ok_or(error)?;
        text.to_mut().insert_str(at, &format!(" xmlns:{prefix}='{prefix}'"));
        declared += 1;
    }
}

fn end_of_root_name(text: &str) -> Option<usize> {
    let mut rest = text.split_once('<')?.1;
    while rest.starts_with(['?', '!']) {
        let after = if rest.starts_with("!--") { rest.split_once("-->")?.1 } else { rest };
        rest = after.split_once('<')?.1;
    }
    Some(text.len() - rest.len() + rest.find([' ', '\t', '\r', '\n', '/', '>'])?)
}

impl<'a> Xml<'a> {
    /// If it fails for a prefix that is not declared, it leaves that in `undeclared`.
    fn parse(text: &'a str, limits: Limits, undeclared: &mut Option<String>) -> Result<Self> {
        check_cost(text, limits)?;
        // The parser would refuse a declaration that follows a comment or a blank line.
        let mut markup = text.trim_start();
        while let Some((_, after)) = markup.strip_prefix("<!--").and_then(|comment| comment.split_once("-->")) {
            markup = after.trim_start();
        }
        let first_line = 1 + line_breaks(&text[..text.len() - markup.len()]);
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(markup, options).map_err(|error| {
            if let roxmltree::Error::UnknownNamespace(prefix, _) = &error {
                *undeclared = Some(prefix.clone());
            }
            explain(&error, markup, first_line)
        })?;
        let xml = Self { document, last_place: Cell::new((0, first_line)) };
        xml.root().check_nesting(1, &limits)?;
        Ok(xml)
    }

    fn root(&self) -> Element<'_> {
        Element { xml: self, node: self.document.root_element() }
    }

    fn line_at(&self, byte: usize) -> usize {
        let ((last, line), text) = (self.last_place.get(), self.document.input_text());
        let line =
            if byte >= last { line + line_breaks(&text[last..byte]) } else { line - line_breaks(&text[byte..last]) };
        self.last_place.set((byte, line));
        line
    }
}

fn line_breaks(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

/// Refuses what would cost the parser more than linear time, or many times the text's limit in memory.
fn check_cost(text: &str, limits: Limits) -> Result<()> {
    if text.contains("<!ENTITY") {
        return Err(Error::unsupported("the XML declares entities of its own").with_cure("write their values in place"));
    }
    let (mut nodes, mut comparisons) = (0_u64, 0_u64);
    for tag in text.split('<') {
        let signs = tag.bytes().filter(|&byte| byte == b'=').count() as u64;
        // A tag may be an element and the text after it. The parser compares each attribute with those before it.
        nodes += 2 + signs;
        if signs > 32 {
            let quoted = tag.split('=').filter(|value| value.trim_start().starts_with(['"', '\''])).count() as u64;
            comparisons += quoted * quoted;
        }
    }
    // Each element that declares a namespace gets a copy of all that are in force.
    if comparisons > 8 * text.len() as u64 + (1 << 24) || text.contains("xmlns") && text.matches("xmlns").count() > 1024
    {
        return Err(
            Error::invalid("its elements have thousands of attributes or namespaces").with_cure("export it again")
        );
    }
    // No editor writes more than one node in four bytes, and each takes 72 in memory.
    limits.check_text_bytes(4 * nodes).map_err(|error| error.at("its elements and attributes"))
}

fn explain(error: &roxmltree::Error, text: &str, first_line: usize) -> Error {
    use roxmltree::Error::{NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
    let row = error.pos().row as usize;
    let is_in_last_tag = row == 1 + line_breaks(text) && !text.trim_end().ends_with('>');
    if is_in_last_tag || matches!(error, NoRootNode | UnclosedRootNode | UnexpectedEndOfStream) {
        return Error::invalid("the XML is truncated").with_cure("copy or export it again");
    }
    let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
    Error::invalid(format!("this is not valid XML: {cause}"))
        .with_cure("mend it there, or export it again")
        .at(format!("line {}", first_line + row - 1))
}

impl<'a> Element<'a> {
    /// Its tag, without a namespace.
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// The elements directly inside it.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        std::iter::successors(self.first_child(), |child| child.next_sibling())
    }

    pub fn first_child(self) -> Option<Self> {
        Some(Self { node: self.node.first_element_child()?, ..self })
    }

    pub fn next_sibling(self) -> Option<Self> {
        Some(Self { node: self.node.next_sibling_element()?, ..self })
    }

    /// The first element of that name directly inside it.
    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    /// The text directly inside it, joined across any comments.
    pub fn text(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    /// As XML requires, the line breaks and tabs of an attribute are spaces.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let mut attributes = self.node.attributes();
        attributes.find(|attribute| attribute.name() == name && attribute.namespace().is_none()).map(|it| it.value())
    }

    /// The text of an attribute that must be there.
    pub fn required_text(self, name: &str) -> Result<&'a str> {
        self.attribute(name).ok_or_else(|| self.locate(Error::invalid(format!("the attribute {name} is missing"))))
    }

    /// The number or flag of an attribute that must be there.
    pub fn required<T: Scalar>(self, name: &str) -> Result<T> {
        scalar::parse(self.required_text(name)?).map_err(|error| self.locate(error.at(name)))
    }

    /// The number or flag of an attribute that may be absent or empty.
    pub fn optional<T: Scalar>(self, name: &str) -> Result<Option<T>> {
        match self.attribute(name) {
            Some(text) if !text.trim().is_empty() => self.required(name).map(Some),
            _ => Ok(None),
        }
    }

    /// Where it is, as in `line 3, <image>`.
    pub fn place(self) -> String {
        format!("line {}, <{}>", self.xml.line_at(self.node.range().start), self.name())
    }

    /// Adds this element's place to an error.
    pub fn locate(self, error: Error) -> Error {
        error.at(self.place())
    }

    fn check_nesting(self, depth: u64, limits: &Limits) -> Result<()> {
        limits.check_nesting(depth).map_err(|error| self.locate(error))?;
        self.children().try_for_each(|child| child.check_nesting(depth + 1, limits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    fn parse(text: &str) -> Result<Xml<'_>> {
        Xml::parse(text, Limits::default(), &mut None)
    }

    fn refusal(text: &str) -> Error {
        parse(text).err().expect("it was parsed")
    }

    #[test]
    fn a_doctype_is_allowed_and_errors_name_the_line() {
        let xml = parse("\n<?xml version='1.0'?>\n<!DOCTYPE a SYSTEM 'a.dtd'>\n<a>\n<b w='16.0' h='x'/></a>").unwrap();
        let b = xml.root().child("b").unwrap();
        assert_eq!((b.required("w"), b.optional::<i32>("d")), (Ok(16_u32), Ok(None)));
        let error = b.required::<i32>("h").unwrap_err();
        assert_eq!(error.to_string(), r#"line 5, <b>: h: expected a whole number, but found "x""#);
        assert_eq!(xml.root().place(), "line 4, <a>");
    }

    #[test]
    fn nesting_stops_at_the_limit() {
        let nested = |depth| "<a>".repeat(depth) + &"</a>".repeat(depth);
        assert!(parse(&nested(128)).is_ok());
        assert_eq!([129, 100_000].map(|depth| refusal(&nested(depth)).kind()), [ErrorKind::Limit; 2]);
    }

    #[test]
    fn entities_and_floods_of_attributes_are_refused() {
        let attributes: String = (0..5000).map(|index| format!(" a{index}=''")).collect();
        assert!(refusal(&format!("<a{attributes}/>")).to_string().contains("thousands of attributes"));
        assert!(parse(&format!("<a>{}</a>", "=".repeat(5000))).is_ok());
        assert_eq!(refusal("<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>").kind(), ErrorKind::Unsupported);
    }

    #[test]
    fn a_bare_ampersand_stands_for_itself() {
        let text = mend("<a e=\"'&#x41;&#66;\n&amp;&c;&\" f='&#1;'>1&lt;<![CDATA[&lt;& &]]><!-- -->&2</a>");
        let xml = parse(&text).unwrap();
        assert_eq!(xml.root().text(), "1<&lt;& &&2");
        assert_eq!(xml.root().attribute("e"), Some("'AB &&c;&"));
    }

    #[test]
    fn a_few_prefixes_need_no_declaration() {
        let mut found = None;
        let text = "<?xml version='1.0'?><!-- <b> -->\n<a xsi:w='1' w='2'>\n<x:b/></a>";
        let outcome =
            read(text, Limits::default(), &mut |a| found = Some((a.required("w"), a.child("b").map(Element::place))));
        assert_eq!((outcome, found), (Ok(()), Some((Ok(2_u32), Some("line 3, <b>".into())))));
        let error = read("<a b:a='' c:a='' d:a='' e:a='' f:a=''/>", Limits::default(), &mut |_| ()).unwrap_err();
        assert!(error.to_string().contains("namespace prefix 'f'"), "{error}");
    }

    #[test]
    fn faults_are_named() {
        for (text, words) in [
            ("<a>\n<b></a>", "line 2: this is not valid XML: expected 'b' tag, not 'a';"),
            ("<a b='1' b='2'/>", "attribute 'b' is already defined"),
            ("\n<a>\n<b c=1/></a>", "line 3: this is not valid XML: expected a quote not '1';"),
            ("<a/><a/>", "not valid XML"),
            ("<a><b/>", "truncated"),
            ("<a><b/><b c='1", "truncated"),
            ("<a><b/><", "truncated"),
        ] {
            let message = refusal(text).to_string();
            assert!(message.contains(words), "{message}");
        }
    }
}
