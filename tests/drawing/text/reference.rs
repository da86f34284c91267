//! The manual's rules for the pixels of text, one pixel at a time, against each of the quick ways to draw it.

use celblit::prelude::*;

/// The texel that a glyph leaves on a pixel of the font.
type Texels = dyn Fn(i32, i32) -> Color;

fn times(a: u8, b: u8) -> u8 {
    (f64::from(a) * f64::from(b) / 255.0).round() as u8
}

fn cover(beneath: Color, above: Color, share: u8) -> Color {
    let (upper, lower) = (f64::from(above.a) * f64::from(share), f64::from(beneath.a) * f64::from(255 - share));
    let mean = |a: u8, b: u8| ((f64::from(a) * upper + f64::from(b) * lower) / (upper + lower)).round() as u8;
    let alpha = ((upper + lower) / 255.0).round() as u8;
    Color::rgba(mean(above.r, beneath.r), mean(above.g, beneath.g), mean(above.b, beneath.b), alpha)
}

fn shade(texel: &Texels, (x, y): (i32, i32), face: Color, outline: Option<Color>, shadow: Option<Color>) -> Color {
    let around = |x: i32, y: i32| (0..9).map(|at| texel(x + at % 3 - 1, y + at / 3 - 1).a).max().unwrap();
    let mut color = Color::TRANSPARENT;
    if let Some(shadow) = shadow {
        color = cover(color, shadow, if outline.is_some() { around(x - 1, y - 1) } else { texel(x - 1, y - 1).a });
    }
    if let Some(outline) = outline {
        color = cover(color, outline, around(x, y));
    }
    let own = texel(x, y);
    cover(color, Color::rgba(times(own.r, face.r), times(own.g, face.g), times(own.b, face.b), face.a), own.a)
}

fn any_color(rng: &mut Rng) -> Color {
    let [r, g, b, a] = rng.next_u32().to_le_bytes();
    Color::rgba(r, g, b, if rng.chance(0.5) { 255 } else { a })
}

#[test]
fn one_bit_grey_and_coloured_fonts_follow_the_rules() {
    let mut rng = Rng::new(9);
    // One framebuffer serves all cases, so anything that a draw left in its working memory would show in the next.
    let mut screen = Framebuffer::transparent((70, 14));
    for case in 0..150 {
        let (width, height) = (*rng.pick(&[1, 5, 16, 17, 31, 32, 33, 70]).unwrap(), rng.range(1..20_i32));
        let mut art = Framebuffer::transparent((width, height));
        art.edit_pixels(|pixels| {
            for pixel in pixels {
                let color = any_color(&mut rng);
                let inks = [Color::WHITE, Color::WHITE.with_alpha(color.a), color];
                *pixel = if rng.chance(0.3) { inks[case % 3] } else { Color::TRANSPARENT };
            }
        });
        let font = Font::from_sheet(&Sheet::from_cells([Cell::new(&art)]), "x").unwrap();
        let (bold, scale, pitch) = (rng.chance(0.5), *rng.pick(&[1, 1, 2, 3, 4, 5]).unwrap(), rng.range(1..=height));
        let (face, opacity) = (any_color(&mut rng), any_color(&mut rng).a);
        let [outline, shadow] = [(); 2].map(|()| rng.chance(0.5).then(|| any_color(&mut rng)));
        let at = (rng.range(-2 * width * scale..40), rng.range(-height * scale..8));

        let mut text = Text::new("xxx\nxxx").font(&font).bold(bold).scale(scale as u32).line_spacing(pitch - height);
        text = text.color(face).opacity(f64::from(opacity) / 255.0);
        text = outline.map_or(text, |color| text.outline(color));
        text = shadow.map_or(text, |color| text.shadow(color));
        screen.clear(Color::TRANSPARENT);
        screen.draw_text(text, at);

        let mut layer = Framebuffer::transparent((3 * width + 4, 2 * height));
        for (glyph, shift) in (0..6).flat_map(|glyph| (0..=i32::from(bold)).map(move |shift| (glyph, shift))) {
            for (index, &texel) in (0..).zip(art.pixels()) {
                let x = glyph % 3 * (width + i32::from(bold)) + shift + index % width;
                let place = (x, glyph / 3 * pitch + index / width);
                if texel.a > layer.pixel(place).unwrap().a {
                    layer.set_pixel(place, texel);
                }
            }
        }
        let texel = move |x, y| layer.pixel((x, y)).unwrap_or_default();
        for (index, &pixel) in (0..).zip(screen.pixels()) {
            let place = (i32::div_euclid(index % 70 - at.0, scale), i32::div_euclid(index / 70 - at.1, scale));
            let color = shade(&texel, place, face, outline, shadow);
            let expected = Some(color.with_alpha(times(color.a, opacity))).filter(|color| color.a > 0);
            assert_eq!(pixel, expected.unwrap_or_default(), "pixel {index} of case {case}");
        }
    }
}
