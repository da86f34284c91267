//! Making the page. Its HTML and script come out of the game's own program, so they always suit the release of celblit
//! that the game was built with, whichever release this command is.

use super::build::Program;
use celblit::Error;
use flate2::Compression;
use flate2::write::GzEncoder;
use std::io::Write;

const SECTION_NAME: &[u8] = b"celblit-page";
/// Where the game goes in the page's HTML.
const PLACE: &str = "<!--GAME-->";

/// The page's HTML, and the program without that or any other custom section, such as names and debug information.
pub fn split(program: &Program) -> Result<(String, Vec<u8>), Error> {
    let (template, code) = sections(&program.wasm).ok_or_else(|| Error::new("Cargo's output is not WebAssembly"))?;
    let template = template.ok_or_else(|| {
        Error::new(format!("the program {} does not use celblit, or uses a release with no browser", program.name))
            .with_cure("call celblit::run or celblit::show from its main, and run: cargo update celblit")
    })?;
    Ok((String::from_utf8_lossy(template).into_owned(), code))
}

pub fn fill(template: &str, name: &str, code: &[u8], files: &[u8]) -> Result<String, Error> {
    // The game sets its own title once it runs.
    let name = name.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let program = element(&format!(r#"id="program" data-name="{name}""#), code)?;
    let game = format!("<title>{name}</title>\n{program}\n{}", element(r#"id="files""#, files)?);
    Ok(template.replacen(PLACE, &game, 1))
}

/// An element that holds the bytes, compressed and in base 85, which is a sixteenth shorter than base 64.
///
/// Each little-endian word becomes five digits, the lowest first. They count from `(`, with `}` in place of the `<`
/// that could end the element.
fn element(attributes: &str, bytes: &[u8]) -> Result<String, Error> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    let packed = encoder.finish()?;
    let mut text = format!(r#"<script type="application/gzip" data-length="{}" {attributes}>"#, packed.len());
    for chunk in packed.chunks(4) {
        let word = chunk.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        let digits = (0..5).map(|place| char::from(b'(' + (word / 85_u32.pow(place) % 85) as u8));
        text.extend(digits.map(|digit| if digit == '<' { '}' } else { digit }));
    }
    Ok(text + "</script>")
}

/// A module is eight bytes and then sections, each a byte for its kind and a vector. Kind 0 is a custom section, which
/// starts with its name, as another vector.
fn sections(wasm: &[u8]) -> Option<(Option<&[u8]>, Vec<u8>)> {
    let (header, mut rest) = wasm.split_at_checked(8).filter(|_| wasm.starts_with(b"\0asm"))?;
    let (mut template, mut code) = (None, header.to_vec());
    while !rest.is_empty() {
        let start = rest;
        let kind = *rest.split_off_first()?;
        let mut contents = take_vector(&mut rest)?;
        if kind != 0 {
            code.extend(&start[..start.len() - rest.len()]);
        } else if take_vector(&mut contents)? == SECTION_NAME {
            template = Some(contents);
        }
    }
    Some((template, code))
}

/// A vector is its length, in LEB128, and then its bytes.
fn take_vector<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let digits = input.split_off(..=input.iter().take(5).position(|byte| byte & 0x80 == 0)?)?;
    input.split_off(..digits.iter().rfold(0, |length, digit| length << 7 | usize::from(digit & 0x7f)))
}
