use celblit::prelude::*;

const RED: Color = Color::hex(0xff0000);

fn reds(screen: &Framebuffer) -> Vec<u8> {
    screen.pixels().iter().map(|pixel| pixel.r).collect()
}

#[test]
fn light_falls_off_by_the_formula_and_adds() {
    for (size, center) in [((9, 1), (4, 0)), ((1, 9), (0, 4))] {
        let mut screen = Framebuffer::opaque(size);
        screen.draw_glow(center, 4, RED);
        assert_eq!(reds(&screen), [0, 49, 143, 224, 255, 224, 143, 49, 0]);
        screen.draw_glow(center, 4, RED.with_alpha(128));
        assert_eq!(reds(&screen)[..4], [0, 74, 215, 255]);
    }
}

#[test]
fn a_clipped_glow_is_a_crop_of_the_whole() {
    let (mut whole, mut part) = (Framebuffer::opaque((300, 40)), Framebuffer::opaque((200, 10)));
    whole.draw_glow((150, 20), 140.5, RED);
    part.draw_glow((73, -5), 140.5, RED);
    assert_eq!(part.to_image(), whole.to_image().crop((77, 25, 200, 10)).unwrap());
}

#[test]
fn wild_sizes_and_places_cost_only_the_screen() {
    let mut screen = Framebuffer::opaque((2, 2));
    for radius in [0.0, -3.0, f64::NAN, f64::INFINITY] {
        screen.draw_glow((0, 0), radius, RED);
    }
    screen.draw_glow((f32::NAN, 0), 5, RED);
    screen.draw_glow((i64::MIN, i64::MAX), 1e9, RED);
    assert_eq!(reds(&screen), [0; 4]);
    screen.draw_glow((i32::MIN, i32::MAX), f64::MAX, RED);
    assert_eq!(reds(&screen), [255; 4]);
}
