//! Bodies, cameras, parallax, particles and tilemaps made in code.

mod bodies;
mod camera;
mod collision;
mod parallax;
mod particles;
mod tilemap;

use celblit::prelude::*;

/// A colour for each capital letter.
fn palette() -> Vec<(char, Color)> {
    ('A'..='Z').zip(1..).map(|(letter, n)| (letter, Color::rgb(9 * n, 255 - 9 * n, 40))).collect()
}

fn art(cells: &[&[&str]]) -> Sheet {
    Sheet::from_text(cells, &palette()).unwrap()
}

fn camera_at(size: impl Into<Size>, corner: impl celblit::Position) -> Camera {
    let mut camera = Camera::new(size);
    camera.set_corner(corner);
    camera
}

/// Checks what `draw` leaves on transparency, through a camera at `corner`.
#[track_caller]
fn assert_view(corner: (i32, i32), rows: &[&str], draw: impl FnOnce(&mut Framebuffer)) {
    let mut screen = Framebuffer::transparent((rows[0].len(), rows.len()));
    screen.with_camera(&camera_at(screen.size(), corner), draw);
    celblit::golden::assert_picture(&screen, rows, &palette());
}
