//! FontBuilder's XML, pages that are no image files, and fonts that are cut off.

use super::{assert_warns, case, files, warnings};
use crate::described::described;
use celblit::tools::Fault;
use celblit::{Font, Text};
use serde_json::json;

const FONT: &str = "common lineHeight=1\npage id=0 file=\"letters.png\"\nchars count=2
char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=12 page=0
char id=66 x=1 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=12 page=0";

#[test]
fn fontbuilder_xml_is_a_font() {
    let told = described(&Font::load_from(&case("described/fontbuilder-xml"), "tiny.fnt").unwrap());
    assert_eq!((&told["font"]["line_height"], &told["font"]["metrics"]), (&json!(6), &json!([[0, 0, 4], [0, 1, 4]])));
    let sizes = [0, 1].map(|index| ["name", "width", "height"].map(|key| &told["frames"][index][key]));
    assert_eq!(json!(sizes), json!([["65", 3, 5], ["66", 3, 2]]));

    let kerned = r#"<Font height="2"><Char width="4" offset="0 0" rect="0 0 1 1" code="&lt;"><Kerning id=" " advance="-1"/></Char>
        <Char width="2" offset="0 0" rect="0 0 0 0" code=" "/></Font>"#;
    let told = described(&Font::load_from(&files(&[("a.xml", kerned), ("a.png", "A")]), "a.xml").unwrap());
    assert_eq!(told["font"]["kernings"], json!([[60, 32, -1]]));
}

#[test]
fn a_page_may_be_a_turned_and_trimmed_region_of_any_atlas() {
    let json = r#"{"frames": {"letters.png": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "rotated": true}}}"#;
    let xml =
        "<TextureAtlas><SubTexture name='letters' x='0' y='0' width='1' height='2' rotated='true'/></TextureAtlas>";
    let draw = |assets| {
        let (font, mut screen) =
            (Font::load_from(&assets, "a.fnt").unwrap(), celblit::Framebuffer::transparent((13, 1)));
        screen.draw_text(Text::new("AB").font(&font), (0, 0));
        crate::atlases::support::letters(&screen.to_image())
    };
    for atlas in [("skin.json", json), ("skin.xml", xml)] {
        assert_eq!(draw(files(&[("a.fnt", FONT), atlas, ("skin.png", "P/Q")])), "P...........Q");
    }
}

#[test]
fn a_page_that_no_glyph_uses_may_be_missing() {
    let text = FONT.replace("chars", "page id=1 file=\"gone.png\"\nchars");
    assert_warns(
        &files(&[("a.fnt", &text), ("letters.png", "AB")]),
        "a.fnt",
        Fault::LeftOut,
        "page 1, which no glyph uses",
    );
}

#[test]
fn a_font_that_is_cut_off_in_a_line_loads_and_is_told() {
    let assets = |text| files(&[("a.fnt", text), ("letters.png", "AB")]);
    assert_eq!(warnings(&assets(FONT), "a.fnt"), []);
    let last_line = FONT.rfind('\n').unwrap();
    for end in [last_line - "2 page=0".len(), last_line + 3, FONT.len() - "2 page=0".len(), FONT.len() - 1] {
        assert_warns(&assets(&FONT[..end]), "a.fnt", Fault::Truncated, "the middle of a line");
    }
}
