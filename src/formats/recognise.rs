//! Telling what a file is. Every loader and command asks here, so a new format is one row of the table below.
//!
//! Content decides. A name counts only where content says nothing.

use super::describe::context::Context;
use super::describe::picture::codec::Codec;
use super::describe::{self, picture};
use super::syntax::{self, content::Content};
pub(crate) use super::table::Kind;
use super::table::{Row, Support, formats};
use crate::encoding::{decode_text, looks_like_text};
use crate::error::{Error, Result};
use crate::limits::Limits;
use std::path::Path;

type Reader<T> = fn(Content<'_>, &mut Context<'_>) -> Result<T>;

// A row is a name in Rust and one in English, the extensions, the feature, the test and the reader. The first test that
// passes decides.
formats! {
    Picture, codec -> &'static Codec {
        Apng "an APNG image" "apng", |file| picture::apng::is_animated(file.bytes()) => &picture::apng::CODEC;
        Png "a PNG image" "png", |file| file.has_magic(0, picture::png::SIGNATURE) => &picture::png::CODEC;
        Gif "a GIF image" "gif" if "images", |file| file.has_magic(0, b"GIF87a") || file.has_magic(0, b"GIF89a")
            => &picture::gif::CODEC;
        Bmp "a BMP image" "bmp" if "images", is_bmp => &picture::bmp::CODEC;
        Aseprite "an Aseprite file" "aseprite ase" if "aseprite", |file| file.has_magic(4, b"\xe0\xa5")
            => &picture::aseprite::CODEC;
        Jpeg "a JPEG" "jpg jpeg", |file| file.has_magic(0, b"\xff\xd8\xff"),
            refused ", which has no transparency and smears the edges of sprites" "export a PNG from the original art";
        WebP "a WebP file" "webp", |file| is_riff(file, b"WEBP"), refused ", not a PNG" "export a PNG";
        Photoshop "a Photoshop file" "psd", |file| file.has_magic(0, b"8BPS"), refused ", not a PNG" "export a PNG";
        Gimp "a GIMP file" "xcf", |file| file.has_magic(0, b"gimp xcf"), refused ", not a PNG" "export a PNG";
    }

    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    Map, map_reader -> Reader<describe::map::file::MapFile> {
        Ldtk "an LDtk file" "ldtk ldtkl" if "ldtk", is_ldtk => describe::map::ldtk::describe;
        Tiled "a Tiled file" "tmx tmj tsx tsj tx tj" if "tiled", is_tiled => describe::map::tiled::describe;
    }

    #[cfg(feature = "bitmap-fonts")]
    Font, font_reader -> Reader<describe::font::description::FontFile> {
        BmFontText "a BMFont" "fnt" if "bitmap-fonts", is_bmfont_text => describe::font::bmfont_text::describe_lines;
        BmFontXml "a BMFont" "" if "bitmap-fonts", |file| file.root_name() == "font" && !file.has_key("type")
            => describe::font::bmfont_text::describe_xml;
        BmFontBinary "a BMFont" "" if "bitmap-fonts", |file| file.has_magic(0, b"BMF")
            => describe::font::bmfont_binary::describe;
        BmFontJson "a BMFont in JSON" "", is_bmfont_json, refused ", which is not read" "export it as text or XML";
        FontBuilder "a FontBuilder font" "" if "bitmap-fonts", |file| file.root_name() == "Font" && !file.has_key("type")
            => describe::font::fontbuilder::describe;
        Bdf "a BDF font" "bdf" if "bitmap-fonts", is_bdf => describe::font::bdf::describe;
        TrueType "a TrueType or OpenType font" "ttf otf ttc otb" if "truetype", is_truetype;
        Woff "a web font" "woff woff2", |file| file.has_magic(0, b"wOFF") || file.has_magic(0, b"wOF2"),
            refused ", which is not read" "use the .ttf or .otf that it was made from";
        Pcf "a PCF font" "pcf", |file| file.has_magic(0, b"\x01fcp"),
            refused ", not a BMFont or BDF file" "use the BDF that it was made from, or convert it to one";
    }

    #[cfg(feature = "atlases")]
    Atlas, atlas_reader -> Reader<describe::atlas::description::AtlasFile> {
        PackerJson "a JSON atlas" "json" if "atlases", is_packer_json => describe::atlas::packer_json::describe;
        SheetJson "a sheet in JSON" "" if "atlases", is_sheet_json => describe::atlas::sheet_json::describe;
        Sparrow "an XML atlas" "xml" if "xml-atlases", |file| file.root_name().eq_ignore_ascii_case("TextureAtlas")
            => describe::atlas::sparrow::describe;
        Godot "a Godot resource" "tres tscn" if "atlases", is_godot => describe::atlas::godot::describe;
        LibGdx "a libGDX atlas" "atlas" if "atlases", is_libgdx => describe::atlas::libgdx::describe;
    }

    // Both are read by one function, as is any other text that a program opens as a palette.
    #[cfg(any())]
    Palette, palette_reader -> () {
        GimpPalette "a palette" "gpl" if "images", |file| file.text().starts_with("GIMP Palette");
        HexPalette "a palette" "hex" if "images", |_| false;
    }

    // A sound keeps its file's bytes and decodes them as it plays, so it has a builder and no description.
    #[cfg(any())]
    Sound, sound_reader -> () {
        Wav "a WAV sound" "wav" if "sound", |file| is_riff(file, b"WAVE");
        Ogg "an Ogg sound" "ogg oga" if "ogg", |file| file.has_magic(0, b"OggS");
        Mp3 "an MP3 sound" "mp3" if "mp3", is_mp3;
    }
}

/// A file whose format has been looked for.
#[derive(Clone, Copy)]
pub(crate) struct Recognised<'a> {
    pub format: Option<Format>,
    pub content: Content<'a>,
    /// What its name suggests, for the message if its content says nothing.
    by_name: Option<Format>,
}

/// Says what a file is, and lends that to `then`. Text is decoded and parsed once, here, and its tree is then dropped.
pub(crate) fn recognise<T>(
    bytes: &[u8],
    name: &Path,
    limits: Limits,
    then: impl FnOnce(Recognised<'_>) -> Result<T>,
) -> Result<T> {
    // Only this shell is compiled for each caller.
    let (mut then, mut outcome) = (Some(then), None);
    parse(bytes, limits, &mut |content| outcome = then.take().map(|then| then(Recognised::new(content, name))))?;
    outcome.unwrap_or_else(|| Err(Error::invalid("the file was not read")))
}

/// As [`recognise`], where only a picture or only a sound will do. The start of the file is enough, and no text is parsed.
pub(crate) fn recognise_binary(bytes: &[u8], wanted: Kind) -> Result<Format> {
    refuse_damage(bytes)?;
    Recognised::new(Content::Bytes(bytes), Path::new("")).require(wanted)
}

pub(crate) fn recognise_picture(bytes: &[u8]) -> Result<&'static Codec> {
    recognise_binary(bytes, Kind::Picture)?.codec()
}

fn parse(bytes: &[u8], limits: Limits, then: &mut dyn FnMut(Content<'_>)) -> Result<()> {
    refuse_damage(bytes)?;
    // A font's text may hold control characters, so whatever is no binary format is tried as text.
    let text =
        match Format::of(Content::Bytes(bytes)).map_or_else(|| decode_text(bytes, limits).map(Some), |_| Ok(None)) {
            Ok(Some(text)) => text,
            Err(error) if looks_like_text(bytes) => return Err(error),
            _ => {
                then(Content::Bytes(bytes));
                return Ok(());
            }
        };
    #[cfg(feature = "__json")]
    if syntax::json::starts_object(&text) {
        let mended;
        let tree = match syntax::json::parse(&text, limits) {
            Ok(tree) => tree,
            Err(_) => {
                mended = syntax::json::mend(&text);
                syntax::json::parse(&mended, limits)?
            }
        };
        then(Content::Json(syntax::json_node::Node::root(&tree)));
        return Ok(());
    }
    #[cfg(feature = "__xml")]
    if text.trim_start().starts_with('<') {
        return syntax::xml::read(&text, limits, &mut |root| then(Content::Xml(root)));
    }
    let lines = Content::Lines(&text);
    then(if looks_like_text(bytes) || Format::of(lines).is_some() { lines } else { Content::Bytes(bytes) });
    Ok(())
}

/// Names the usual ways in which a file is lost on its way from the artist.
fn refuse_damage(bytes: &[u8]) -> Result<()> {
    let (cause, cure) = match bytes {
        [] => ("the file is empty", "copy or export it again"),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            ("this is a Git LFS pointer, not the file itself", "run `git lfs pull`")
        }
        _ if bytes.starts_with(picture::png::SIGNATURE) => return Ok(()),
        _ if picture::png::SIGNATURE.starts_with(bytes) => ("the PNG is truncated", "copy or export it again"),
        [0x89, b'P', b'N', b'G', ..] => (
            "the PNG is damaged: its line endings were converted, as if it were text",
            "copy it again, and mark *.png as binary in .gitattributes",
        ),
        _ => return Ok(()),
    };
    Err(Error::invalid(cause).with_cure(cure))
}

impl Format {
    /// The format of binary content is known from its first bytes.
    pub fn of(content: Content<'_>) -> Option<Self> {
        ROWS.iter().find(|(_, row)| (row.test)(content)).map(|&(format, _)| format)
    }

    pub fn by_name(name: &Path) -> Option<Self> {
        let extension = name.extension()?.to_str()?.to_ascii_lowercase();
        ROWS.iter().find(|(_, row)| row.extensions.split_whitespace().any(|known| known == extension)).map(|row| row.0)
    }

    pub fn kind(self) -> Kind {
        self.row().kind
    }

    /// The error for a format that this build does not read.
    pub fn unreadable(self) -> Error {
        let Row { name, support, .. } = self.row();
        match support {
            Support::Refused(why, cure) => Error::unsupported(format!("this is {name}{why}")).with_cure(cure),
            Support::Needs(feature) => Error::unsupported(format!("this is {name}, which this build does not read"))
                .with_cure(format!("turn on celblit's feature `{feature}`")),
            Support::Built => Error::unsupported(format!("this is {name}, which cannot be used here")),
        }
    }

    fn row(self) -> &'static Row {
        &ROWS[self as usize].1
    }
}

impl<'a> Recognised<'a> {
    fn new(content: Content<'a>, name: &Path) -> Self {
        let by_name = Format::by_name(name);
        // A list of colours has no mark of its own.
        let palette = by_name.filter(|format| format.kind() == Kind::Palette && !content.text().is_empty());
        Self { format: Format::of(content).or(palette), content, by_name }
    }

    /// What it holds, or else what its name suggests, so that the right loader explains what is wrong with it.
    pub fn kind(self) -> Option<Kind> {
        self.format.or(self.by_name).map(Format::kind)
    }

    /// Its format, if that is of the `wanted` kind. The error says what it is, and what to do.
    pub fn require(self, wanted: Kind) -> Result<Format> {
        match (self.format, self.by_name) {
            (Some(format), _) if format.kind() == wanted => Ok(format),
            (Some(format), _) => Err(wrong_kind(format, wanted)),
            // Without its feature, the text may not have been parsed at all.
            (None, Some(format)) if matches!(format.row().support, Support::Needs(_)) => Err(format.unreadable()),
            (None, _) => Err(unknown(self.content, wanted)),
        }
    }
}

fn wrong_kind(format: Format, wanted: Kind) -> Error {
    let noun = |kind| match kind {
        Kind::Picture => ("an image", "Image::load"),
        Kind::Atlas => ("a sprite sheet", "Sheet::load"),
        Kind::Font => ("a font", "Font::load"),
        Kind::Map => ("a map", "Tilemap::load"),
        Kind::Palette => ("a palette", "Palette::load"),
        Kind::Sound => ("a sound", "Sound::load"),
    };
    let (what, loader) = noun(format.kind());
    let what = if wanted == Kind::Map { format.row().name } else { what };
    let error = Error::unsupported(format!("this is {what}, not {}", noun(wanted).0));
    match (format.kind(), wanted) {
        (_, Kind::Map) => error.with_cure("open a .tmx, .tmj or .ldtk file"),
        (_, Kind::Sound) => error.with_cure("give a WAV, Ogg Vorbis or MP3 file"),
        (Kind::Picture, Kind::Font) => error.with_cures(
            "open the .fnt file beside it, or cut it with Sheet::load_grid and use Font::from_sheet",
            "open the .fnt file beside it",
        ),
        _ => error.with_cures(&format!("open it with {loader}"), &format!("give {} in its place", noun(wanted).0)),
    }
}

fn unknown(content: Content<'_>, wanted: Kind) -> Error {
    let (cause, cure) = match (wanted, content) {
        (Kind::Font, _) => {
            ("this is not a font that celblit reads".into(), "use a BMFont (text, XML or binary) or BDF")
        }
        (Kind::Map, _) => ("this is no file of Tiled's or LDtk's".into(), "save the map as .tmx, .tmj or .ldtk"),
        (Kind::Sound, _) => ("this is not a WAV, Ogg Vorbis or MP3 file".into(), "export it as one"),
        (Kind::Palette, _) => ("this is not a palette that celblit reads".into(), "export it as .hex, .gpl or a PNG"),
        #[cfg(feature = "__json")]
        (Kind::Atlas, Content::Json(_)) => (
            r#"this JSON is no sprite sheet: it has no "frames" or "animations""#.into(),
            "export it in the form JSON (Hash) or JSON (Array)",
        ),
        #[cfg(feature = "__xml")]
        (Kind::Atlas, Content::Xml(root)) => {
            (format!("this XML is a <{}>, not a <TextureAtlas>", root.name()), "export it for Sparrow or Starling")
        }
        (Kind::Atlas, Content::Lines(_)) => (
            "this text is not an atlas of a format that celblit reads".into(),
            "export JSON (Hash), JSON (Array), Sparrow XML or a libGDX .atlas",
        ),
        _ if cfg!(feature = "images") => ("this is not a PNG, a BMP or a GIF".into(), "export a PNG"),
        _ => (String::from("this is not a PNG"), "export it as one"),
    };
    Error::unsupported(cause).with_cure(cure)
}

fn is_riff(file: Content<'_>, form: &[u8]) -> bool {
    file.has_magic(0, b"RIFF") && file.has_magic(8, form)
}

/// Two letters are too few to go by, so this also looks for the length of a known header.
fn is_bmp(file: Content<'_>) -> bool {
    match file.bytes().get(14..18) {
        Some(length) => file.has_magic(0, b"BM") && matches!(length, [12 | 40 | 52 | 56 | 64 | 108 | 124, 0, 0, 0]),
        None => file.has_magic(0, b"BM") && !file.has_magic(0, b"BMF"),
    }
}

fn is_ldtk(file: Content<'_>) -> bool {
    let has = |key| file.has_key(key);
    has("jsonVersion") || has("layerInstances") || has("defs") && (has("levels") || has("worlds"))
}

/// Old JSON files do not say what they are.
fn is_tiled(file: Content<'_>) -> bool {
    let has = |key| file.has_key(key);
    let is_sheet = has("frames") || has("animations") || has("textures");
    let is_named =
        matches!(file.root_name(), "map" | "tileset" | "template") || has("maps") && file.root_name() == "world";
    has("tiledversion") || has("layers") && has("tilesets") || !is_sheet && (is_named || has("tilewidth"))
}

/// The first word and the rest of each line. Godot's files are left out, as a script in one may hold any line.
fn keyword_lines(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = if text.trim_start().starts_with(['[', ';', '{', '<']) { "" } else { text }.lines().map(str::trim);
    lines.map(|line| line.split_once(char::is_whitespace).unwrap_or((line, "")))
}

fn is_bmfont_text(file: Content<'_>) -> bool {
    let mut lines = keyword_lines(file.text()).take_while(|line| line.0 != "STARTFONT");
    lines.any(|(word, rest)| matches!(word, "info" | "common" | "char") && rest.contains('='))
}

fn is_bmfont_json(file: Content<'_>) -> bool {
    let has = |key| file.has_key(key);
    has("chars") && has("common") || has("font") && !has("frames") && !has("animations")
}

fn is_bdf(file: Content<'_>) -> bool {
    keyword_lines(file.text()).any(|line| line.0 == "STARTFONT")
}

fn is_truetype(file: Content<'_>) -> bool {
    // A text file may start with the word "true", but not with a zero after it.
    [&b"\0\x01\0\0"[..], b"OTTO", b"ttcf", b"true\0"].iter().any(|magic| file.has_magic(0, magic))
}

fn is_packer_json(file: Content<'_>) -> bool {
    // Our own JSON has an array of frames too, but their rectangles are not under a key.
    #[cfg(feature = "__json")]
    if let Content::Json(root) = file
        && let Some(frames) = root.get("frames").filter(|frames| frames.is_array())
    {
        let first = frames.items().ok().and_then(|mut frames| frames.next());
        return first.map_or(file.has_key("meta"), |first| first.get("frame").or(first.get("filename")).is_some());
    }
    file.has_key("frames") || file.has_key("textures")
}

fn is_sheet_json(file: Content<'_>) -> bool {
    let has = |key| file.has_key(key);
    has("frames") || has("animations") || has("version") && (has("image") || has("images"))
}

fn is_godot(file: Content<'_>) -> bool {
    let first = file.text().lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(';'));
    first.is_some_and(|line| line.starts_with("[gd_resource") || line.starts_with("[gd_scene"))
}

fn is_libgdx(file: Content<'_>) -> bool {
    let mut fields =
        file.text().lines().filter(|line| !line.trim().is_empty()).take(24).filter_map(|line| line.split_once(':'));
    fields.any(|(key, _)| matches!(key.trim(), "xy" | "bounds" | "filter" | "rotate"))
}

fn is_mp3(file: Content<'_>) -> bool {
    #[cfg(feature = "sound")]
    return super::sound::mpeg_header::is_mp3(file.bytes());
    #[cfg(not(feature = "sound"))]
    matches!(file.bytes(), [b'I', b'D', b'3', 2..=4, ..])
}
