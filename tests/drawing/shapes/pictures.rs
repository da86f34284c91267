//! What each shape looks like.

use crate::ascii::{BLUE, GREEN, RED, check};
use celblit::prelude::*;

#[track_caller]
fn looks<P: celblit::Position>(shape: Shape<'_, P>, expected: &str) {
    check(expected, |screen| screen.draw_shape(shape, Color::WHITE));
}

#[test]
fn lines_have_even_steps_and_both_ends() {
    looks(Shape::line((1, 0), (1, 0)), ".#.");
    looks(Shape::line((3, 0), (1, 0)), ".###.");
    looks(Shape::line((0, 2), (2, 0)), "..# .#. #..");
    looks(Shape::line((0, 0), (5, 2)), "##.... ..##.. ....##");
    looks(Shape::line((6, 3), (0, 0)), "##..... ..##... ....##. ......#");
    looks(Shape::line((2, 0), (0, 4)), "..# ..# .#. .#. #..");
    looks(Shape::line((-0.5, 0.49), (1.5, 0.0)), "###.");
}

#[test]
fn thick_lines_are_as_thick_as_asked_with_round_ends() {
    looks(Shape::line((1, 1), (4, 1)).stroke(2), "#####. #####. ......");
    looks(Shape::line((1, 1), (1, 2)).stroke(3), "###. ###. ###. ###. ....");
    looks(Shape::line((2, 2), (5, 2)).stroke(4), ".#####. ####### ####### .#####.");
    looks(Shape::line((1, 1), (3, 3)).stroke(2), "##.. ###. .### ..##");
}

#[test]
fn small_circles_are_the_ones_that_artists_draw() {
    looks(Shape::circle((1, 0), 0), ".#.");
    looks(Shape::circle((1, 1), 1), ".#. ### .#.");
    looks(Shape::circle((1, 1), 1).stroke(1), ".#. #.# .#.");
    looks(Shape::ellipse((0, 0, 2, 2)), "## ##");
    looks(Shape::ellipse((0, 0, 4, 4)), ".##. #### #### .##.");
    looks(Shape::circle((2, 2), 2).stroke(1), ".###. #...# #...# #...# .###.");
    looks(
        Shape::circle((3, 3), 3).stroke(1),
        "..###..
         .#...#.
         #.....#
         #.....#
         #.....#
         .#...#.
         ..###..",
    );
    looks(
        Shape::ellipse((0, 0, 8, 8)).stroke(2),
        "..####..
         .######.
         ###..###
         ##....##
         ##....##
         ###..###
         .######.
         ..####..",
    );
}

#[test]
fn ellipses_reach_their_box() {
    looks(Shape::ellipse((0, 0, 11, 5)).stroke(1), "..#######.. ##.......## #.........# ##.......## ..#######..");
    looks(Shape::ellipse((0, 0, 12, 2)), "############ ############");
}

#[test]
fn rectangles_are_outlined_inwards() {
    looks(Shape::rect((1, 0, 4, 3)).stroke(1), ".####. .#..#. .####.");
    looks(Shape::rect((0, 0, 6, 5)).stroke(2), "###### ###### ##..## ###### ######");
    looks(Shape::rect((0, 0, 3, 3)).stroke(9), "###. ###. ###.");
    looks(Shape::rounded_rect((0, 0, 6, 4), 1).stroke(1), ".####. #....# #....# .####.");
    looks(
        Shape::rounded_rect((0, 0, 11, 7), 99),
        "..#######..
         .#########.
         ###########
         ###########
         ###########
         .#########.
         ..#######..",
    );
}

#[test]
fn polygons_hold_their_outline() {
    looks(Shape::triangle((3, 0), (6, 3), (0, 3)), "...#... ..###.. .#####. #######");
    looks(Shape::triangle((3, 0), (6, 3), (0, 3)).stroke(1), "...#... ..#.#.. .#...#. #######");
    looks(Shape::polyline(&[(0, 2), (2, 0), (4, 2)]), "..#.. .#.#. #...#");
    looks(Shape::polygon(&[(0, 0), (4, 4), (4, 0), (0, 4)]), "#...# ##.## ##### ##.## #...#");
    looks(Shape::polygon(&[(0, 0), (3, 3), (6, 0), (6, 4), (0, 4)]), "#.....# ##...## ###.### ####### #######");
    looks(Shape::polygon(&[Vec2::new(1.0, 0.0)]), ".#.");
    looks(Shape::polyline(&[Point::new(1, 0)]), ".#.");
}

#[test]
fn shapes_of_no_size_or_no_place_draw_nothing() {
    looks(Shape::polygon(&[] as &[Point]), "..");
    looks(Shape::polyline(&[(0.0, 0.0), (1.0, 0.0), (f32::NAN, 0.0)]), "..");
    let dot = Shape::circle((0, 0), 0);
    for shape in
        [dot.stroke(0), dot.stroke(-1), dot.stroke(f32::NAN), Shape::circle((0, 0), -1), Shape::rect((0, 0, 0, 1))]
    {
        looks(shape, "..");
    }
}

#[test]
fn a_dither_is_fixed_to_the_coordinates() {
    let dither = |rect: (i32, i32, u32, u32), share: f32| {
        move |screen: &mut Framebuffer| screen.draw_shape(Shape::rect(rect), Brush::new(RED).dither(BLUE, share))
    };
    check("rrrr rrrr", dither((0, 0, 4, 2), f32::NAN));
    check("brbr rrrr brbr rrrr", dither((0, 0, 4, 4), 0.25));
    check(".rbr .brb", dither((1, -7, 9, 9), 0.5));
    check("bbbb bbbb", dither((0, 0, 4, 2), 7.0));
    check(&"br".repeat(70), dither((-3, 0, 200, 1), 0.5));
}

#[test]
fn brushes_blend() {
    check("r#g", |screen| {
        screen.fill_rect((0, 0, 2, 1), RED);
        screen.draw_shape(Shape::line((1, 0), (2, 0)), Brush::new(GREEN).blend(Blend::Add));
        screen.draw_shape(Shape::line((1, 0), (1, 0)), Brush::new(BLUE).blend(Blend::Add));
    });
    check("r.r ... r.r", |screen| {
        screen.clear(RED);
        screen.draw_shape(Shape::circle((1, 1), 1), Brush::new(Color::TRANSPARENT).blend(Blend::Replace));
    });
}
