use super::support::*;

pub const STARLING: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="hero.png">
  <SubTexture name="run0001" x="0" y="0" width="3" height="2" pivotX="1.5" pivotY="-2"/>
  <SubTexture name="run0000" x="3" y="0" width="2" height="3" rotated="true"
              frameX="-1" frameY="-0" frameWidth="4" frameHeight="3"/>
  <SubTexture name="gone" x="0" y="0" width="0" height="0" frameWidth="2" frameHeight="1"/>
  <SubTexture name="cropped" x="0" y="0" width="3" height="2" frameX="1" frameY="0" frameWidth="2" frameHeight="1"/>
</TextureAtlas>"#;

#[test]
fn frames_come_back_upright_and_untrimmed() {
    let sheet = load(STARLING);
    assert_eq!(pictures(&sheet), ["ABC/DEF", ".ABC/.DEF/....", "..", "BC"]);
    assert_eq!(clips(&sheet), ["run [1, 0] Forward Forever"]);
}

#[test]
fn a_pivot_holds_for_the_rest_of_its_sequence() {
    assert_eq!(pivots(&load(STARLING)), [Some((1.5, -2.0)), Some((1.5, -2.0)), None, None]);
}

#[test]
fn generic_xml_is_read_from_both_packers() {
    let rest = r#"x="3" y="0" r="y" oX="1" oY="1" oW="4" oH="3" pX="0.5" pY="1"/></TextureAtlas>"#;
    let texture_packer = format!(r#"<TextureAtlas><sprite n="a&amp;b" w="2" h="3" {rest}"#);
    let free = format!(
        r#"<!-- -><> --><?xml version="1.0"?><TextureAtlas scale="1" format="RGBA8888"><sprite n="a&b" w="3" h="2" {rest}"#
    );
    for sheet in [load(&texture_packer), load(&free)] {
        assert_eq!(letters(&sheet.cell("a&b").to_image()), "..../.ABC/.DEF");
        assert_eq!(pivots(&sheet), [Some((2.0, 3.0))]);
    }
}

#[test]
fn faults_name_the_item_and_the_cause() {
    assert_refused(&STARLING.replace(r#"x="3""#, r#"x="9""#), &["frame \"run0000\"", "outside"]);
    assert_refused(&STARLING.replace(r#"x="3""#, r#"x="three""#), &["line 4, <SubTexture>: x", "three"]);
    assert_refused(&STARLING.replace(r#"x="3""#, ""), &["line 4", "x is missing"]);
    assert_refused(&STARLING.replace("</TextureAtlas>", ""), &["truncated"]);
    assert_refused("<plist/>", &["<plist>", "Sparrow"]);
}
