//! BMFont files in their three forms.

use super::described;
use crate::ascii::{cell, check, drawn};
use celblit::ErrorKind;
use celblit::prelude::*;
use celblit::tools::{Export, Inspection};

const TEXT: &str = r#"info face="Two Words" size=3 charset="" unicode=1
common lineHeight=3 base=2 scaleW=3 scaleH=2 pages=2 packed=0
page id=0 file="a b.png"
page id=1 file="c d.png"
chars count=3
char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=15
char id=66 x=2 y=1 width=1 height=1 xoffset=-1 yoffset=0 xadvance=2 page=1 chnl=15
char id=4294967295 x=0 y=0 width=1 height=1 xoffset=0 yoffset=2 xadvance=1 page=1 chnl=15
kernings count=1
kerning first=65 second=66 amount=-1
"#;

fn load_with(file: impl Into<Vec<u8>>, first_page: &Image) -> Result<Font, Error> {
    let [first, second] = [first_page, &cell("#.. ..b").to_image()].map(|page| page.encode_png().unwrap());
    Font::load_from(&Assets::embedded([("f.fnt", file.into()), ("a b.png", first), ("c d.png", second)]), "f.fnt")
}

fn load(file: impl Into<Vec<u8>>) -> Result<Font, Error> {
    load_with(file, &cell("rg. .r.").to_image())
}

fn xml() -> String {
    let quote = |word: &str| match word.split_once('=') {
        Some((key, value)) if !value.starts_with('"') => format!("{key}='{value}'"),
        _ => word.to_owned(),
    };
    let element = |line: &str| format!("<{}/>\n", line.split(' ').map(quote).collect::<Vec<_>>().join(" "));
    let elements: Vec<String> = TEXT.lines().map(element).collect();
    let [head, pages, chars, kernings] = [0..2, 2..4, 5..8, 9..10].map(|lines| elements[lines].concat());
    format!("<font>\n{head}<pages>{pages}</pages><chars>{chars}</chars><kernings>{kernings}</kernings></font>")
}

/// As another library writes it.
fn binary() -> Vec<u8> {
    bmfont_rs::binary::to_vec(&bmfont_rs::text::from_str(TEXT).unwrap()).unwrap()
}

#[track_caller]
fn check_font(file: impl Into<Vec<u8>>) {
    let font = load(file).unwrap();
    assert_eq!((font.line_height(), font.baseline()), (3, 2));
    assert_eq!(described(&font)["font"]["kernings"].to_string(), "[[65,66,-1]]");
    check(".b...... rg..rg.. .r...r.#", |screen| screen.draw_text(Text::new("ABA日").font(&font), (0, 0)));
}

#[test]
fn all_three_forms_give_one_font() {
    [TEXT.into(), xml().into(), binary()].into_iter().for_each(check_font);
}

#[test]
fn files_as_exporters_and_editors_leave_them_are_read() {
    for (from, to) in [
        ("\n", " \r\n\r\n\t"),
        ("info", "\u{feff}info"),
        ("count=3", "count=95"),
        ("char id=65", r#"char letter=""" id=65"#),
        ("char id=65", r#"char letter=" " note="x=9" id=65"#),
        ("char id=65", "char letter== id=65"),
        ("charset=\"\" unicode=1", "charset= unicode="),
        ("xadvance=3", "xadvance = 2.6"),
        ("4294967295", "-1"),
        ("a b.png", r"C:\Fonts\A B.PNG"),
    ] {
        check_font(TEXT.replace(from, to));
    }
    check_font(TEXT.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
}

#[test]
fn of_two_entries_the_later_is_drawn() {
    let font = load(format!(
        "{TEXT}kerning first=65 second=66 amount=0\nchar id=65 x=1 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=3"
    ))
    .unwrap();
    let file = described(&font);
    assert_eq!([&file["frames"], &file["font"]["kernings"]].map(|list| list.as_array().unwrap().len()), [4, 2]);
    check("g.b ...", |screen| screen.draw_text(Text::new("AB").font(&font), (0, 0)));
}

#[test]
fn a_code_page_is_trusted_only_for_ascii() {
    let with = |info| load(TEXT.replace("charset=\"\" unicode=1", info).replace("id=66", "id=233")).unwrap();
    assert!(with("charset=\"ANSI\" unicode=0").characters().any(|c| c == 'é'));
    assert!(with("charset=\"RUSSIAN\" unicode=0").characters().all(|c| c != 'é'));
}

#[test]
fn grey_and_packed_pages_draw_as_shapes() {
    let first_row = |file: String, pixels: [Color; 2]| {
        let font = load_with(file, &Image::from_pixels((2, 2), pixels.repeat(2)).unwrap()).unwrap();
        drawn((2, 1), |screen| screen.draw_text(Text::new("A").font(&font), (0, -1))).pixels().to_vec()
    };
    let white = |alpha| Color::WHITE.with_alpha(alpha);
    assert_eq!(first_row(TEXT.into(), [Color::BLACK, Color::hex(0x808080)]), [Color::TRANSPARENT, white(128)]);
    let packed = |common, channel| TEXT.replace("packed=0", common).replace("chnl=15", &format!("chnl={channel}"));
    let pixels = [Color::rgba(10, 20, 30, 40), Color::rgba(255, 255, 255, 0)];
    for (channel, value) in [(4, 10), (2, 20), (1, 30)] {
        assert_eq!(first_row(packed("packed=1", channel), pixels), [white(value), Color::WHITE]);
    }
    assert_eq!(first_row(packed("packed=1", 8), pixels), [white(40), Color::TRANSPARENT]);
    assert_eq!(first_row(packed("packed=1 alphaChnl=2", 1), pixels), [Color::BLACK.with_alpha(60), Color::WHITE]);
}

#[test]
fn faults_are_named_with_their_place() {
    let binary = binary();
    let cases: [(Vec<u8>, &str); 12] = [
        (TEXT.replace("x=2", "x=two").into(), r#"f.fnt: line 7: x: expected a whole number, but found "two""#),
        (TEXT.replace(" xadvance=3", "").into(), "line 6: xadvance is missing"),
        (xml().replace("'-1'", "'1e9'").into(), "<char>: xoffset: expected a number from -32768 to 32767"),
        (TEXT.replace("x=2", "x=3").into(), "char 66: the rectangle 1x1 at (3, 1) reaches outside the 3x2 image"),
        (TEXT.replace("page=0", "page=7").into(), "char 65: it is on page 7"),
        (TEXT.replace("c d", "gone").into(), r#"page 1: the file "gone.png" is missing"#),
        (TEXT.replace("common", "").into(), "no \"common\" part"),
        (TEXT.replace("char ", "").into(), "no glyphs"),
        (binary[..binary.len() - 1].into(), "truncated"),
        (b"BMF\x02".into(), "version 2"),
        (b"OTTO....".into(), if cfg!(feature = "truetype") { "damaged" } else { "truetype" }),
        (b"<map/>".into(), "not a font"),
    ];
    for (file, words) in cases {
        let message = load(file).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn limits_count_glyphs_and_their_pixels() {
    let page = cell("rg. .r.").to_image().encode_png().unwrap();
    for file in [TEXT.into(), xml().into(), binary()] {
        let assets = Assets::embedded([("f.fnt", file), ("a b.png", page.clone()), ("c d.png", page.clone())]);
        for limits in [celblit::Limits::default().with_frames(2), celblit::Limits::default().with_pixels(17)] {
            assert_eq!(
                Font::load_from(&assets.clone().with_limits(limits), "f.fnt").unwrap_err().kind(),
                ErrorKind::Limit
            );
        }
    }
}

#[test]
fn damaged_files_do_not_panic() {
    for clean in [TEXT.into(), xml().into(), binary()] {
        super::mutate(&clean, load);
    }
}

#[test]
fn inspect_and_export_take_fonts() {
    let page = cell("rg. .r.").to_image().encode_png().unwrap();
    let file = TEXT.replace("id=66", "id=27").replace("x=2 y=1 width=1", "x=2 y=1 width=0").into_bytes();
    let assets = Assets::embedded([("f.fnt", file), ("a b.png", page.clone()), ("c d.png", page)]);
    let inspection = Inspection::load_from(&assets, "f.fnt", &SheetOptions::new()).unwrap();
    let (tables, json) = (inspection.to_string(), inspection.to_json().replace([' ', '\n'], ""));
    assert!(
        tables.starts_with("3 glyphs, 1 kerning pair, line height 3, base 2") && !tables.contains('\u{1b}'),
        "{tables}"
    );
    assert!(json.contains(r#"{"name":"65","width":2,"height":2,"#), "{json}");
    assert!(json.contains(r#""metrics":[[0,1,3],[-1,0,2],[0,2,1]],"kernings":[[65,66,-1]]"#), "{json}");

    let refusal = Inspection::load_from(&assets, "f.fnt", &SheetOptions::new().with_pivot(Pivot::Feet)).unwrap_err();
    assert!(refusal.to_string().contains("none of a sheet's options"), "{refusal}");

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Export::new().write_from(&assets, "f.fnt", &SheetOptions::new(), folder.path()), Ok(2));
    assert_eq!(Image::load(folder.path().join("0.png")), Ok(cell("rg .r").to_image()));
}

/// ASCII has tables of its own, so every letter here has a twin beyond ASCII that takes the general way.
#[test]
fn plain_words_are_laid_out_and_drawn_as_any_others() {
    const TWIN: u32 = 0x100;
    crate::random::cases(150, |rng| {
        let mut page = Image::new((40, 20), Color::WHITE);
        page.pixels_mut().iter_mut().for_each(|pixel| pixel.a = if rng.chance(0.5) { 255 } else { 0 });
        let (tallest, widest) = (*rng.pick(&[5, 10, 14, 18]).unwrap(), *rng.pick(&[6, 6, 36]).unwrap());
        let mut file =
            format!("info unicode=1\ncommon lineHeight={tallest} base=2 pages=1\npage id=0 file=\"a b.png\"\n");
        for code in "abcd- ".chars().map(u32::from) {
            let [width, height, left, top, advance] =
                [0..widest, 1..tallest, -1..4, -1..3, -1..9].map(|it| rng.range(it));
            let rest = format!("x={} y=0 width={width} height={height} xoffset={left} yoffset={top}", code % 4);
            [code, code + TWIN].iter().for_each(|id| file += &format!("char id={id} {rest} xadvance={advance}\n"));
        }
        for _ in 0..rng.range(0..9) {
            let [first, second] = [(); 2].map(|()| u32::from(*rng.pick(b"abcd- ").unwrap()));
            let amount = *rng.pick(&[-1, -1, -3, 2, 200]).unwrap();
            for (first, second) in [(0, 0), (0, TWIN), (TWIN, 0), (TWIN, TWIN)].map(|(a, b)| (first + a, second + b)) {
                file += &format!("kerning first={first} second={second} amount={amount}\n");
            }
        }
        let font = load_with(file, &page).unwrap();
        let plain: String = (0..60).map(|_| char::from(*rng.pick(b"aaabbbcccddd--    \t\n?").unwrap())).collect();
        let twin = |letter: char| char::from_u32(u32::from(letter) + TWIN).filter(|_| letter.is_ascii_lowercase());
        let twins: String = plain.chars().map(|character| twin(character).unwrap_or(character)).collect();
        let (bold, wrap, shown, outline) = (rng.chance(0.3), rng.range(1..120), rng.range(0..120), rng.chance(0.3));
        let (align, at) = (*rng.pick(&[Align::Left, Align::Center]).unwrap(), (rng.range(-9..50), rng.range(-9..9)));
        let canvas = Framebuffer::opaque((rng.range(1..100), rng.range(1..70)));
        let [got, want] = [&plain, &twins].map(|words| {
            let text = Text::new(words).font(&font).bold(bold).wrap(wrap).align(align).reveal(shown);
            let text = if outline { text.outline(crate::ascii::RED) } else { text };
            let image = crate::pictures::at_every_level(&canvas, |canvas| {
                // Anything that the first draw left in the working memory would show in the second.
                canvas.draw_text(text, at);
                canvas.draw_text(text.color(crate::ascii::BLUE), (at.0 + 7, at.1 + 5));
            });
            (text.size(), image)
        });
        assert_eq!(got.0, want.0, "{plain:?}");
        crate::pictures::assert_same(&got.1, &want.1, &plain);
    });
}
