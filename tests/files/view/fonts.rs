use super::Studio;
use crate::described::described;
use celblit::{Font, Framebuffer, assert_golden};
use std::fmt::Write;

/// The ASCII of the built-in font, as a BDF file.
fn studio() -> Studio {
    let mut bdf = String::from("STARTFONT 2.1\nFONTBOUNDINGBOX 8 12 0 -2\nCHARS 95\n");
    let font = described(&Font::default());
    for (glyph, metrics) in font["frames"].as_array().unwrap().iter().zip(font["font"]["metrics"].as_array().unwrap()) {
        let Some(code @ 32..127) = glyph["name"].as_str().and_then(|name| name.parse::<u8>().ok()) else { continue };
        let [left, top, advance, width, height] =
            [&metrics[0], &metrics[1], &metrics[2], &glyph["width"], &glyph["height"]].map(|n| n.as_i64().unwrap());
        writeln!(bdf, "STARTCHAR c\nENCODING {code}\nDWIDTH {advance} 0").unwrap();
        writeln!(bdf, "BBX {width} {height} {left} {}\nBITMAP", 10 - top - height).unwrap();
        let mut picture = Framebuffer::transparent((8, height));
        picture.draw_text(&char::from(code).to_string(), (-left, -top));
        for y in 0..height {
            let inked = (0..8).filter(|&x| picture.pixel((x, y)).is_some_and(|pixel| pixel.a != 0));
            writeln!(bdf, "{:02X}", inked.map(|x| 0x80 >> x).sum::<u8>()).unwrap();
        }
        bdf += "ENDCHAR\n";
    }
    let studio = Studio::new();
    studio.write("small.bdf", bdf + "ENDFONT\n");
    studio
}

#[test]
fn a_font_shows_a_sample_a_table_and_one_glyph() {
    let studio = studio();
    assert_golden!(&studio.view("small.bdf", "B"), "view/font_sample");
    assert_golden!(&studio.view("small.bdf", "Down, Right"), "view/font_table");
    assert_golden!(&studio.view("small.bdf", "Left, B"), "view/font_glyph");
}
