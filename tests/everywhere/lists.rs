//! Sorted lists by each of the ways they are painted, and layers.

use crate::art::{self, BLUE, GOLD, RED};
use crate::sprites::{anywhere, dress};
use crate::stage::{BLENDS, Stage};
use celblit::{Blend, Cell, Color, Depth, Framebuffer, PaletteSwap, Pivot, Shape, SimdLevel};

/// Too few to be culled.
pub fn sorted(Stage { screen, rng, .. }: &mut Stage) {
    let (cells, swap) = (art::of_each_class().map(|cell| cell.with_pivot(Pivot::Feet)), PaletteSwap::default());
    screen.sorted(|list| {
        for cell in cells.iter().cycle().take(60) {
            let at = anywhere(rng);
            list.push(dress(cell.sprite(), &swap, 0.1, rng), at);
            list.push_at(cell.sprite().tint(BLUE), (at.x + 3.0, at.y), Depth::y(at.x).on_layer(rng.range(-1..=1)));
        }
    });
}

/// Much blending that hides nothing, on a wide target, and then sums that are sorted by place.
pub fn banded(Stage { screen, rng, notes }: &mut Stage) {
    let cloud = art::cloud(120, 30);
    let paint = |wide: &mut Framebuffer| {
        wide.sorted(|list| {
            for _ in 0..60 {
                let sprite = cloud.sprite().opacity(0.5).flip_x(rng.chance(0.5));
                list.push(sprite, (rng.range(-60..860), rng.range(-10..70)));
            }
        });
        notes.bytes(wide.bytes());
    };
    screen.layer((900, 80), paint, |screen, wide| screen.draw(wide, (-300, 12)));
    screen.sorted(|list| (0..16).for_each(|_| list.push(cloud.sprite().blend(Blend::Add).opacity(0.3), anywhere(rng))));
}

/// A cell is painted whole in the first crowded list that it is in, so this puts it in one elsewhere.
fn prepare_for_culling(cells: &[Cell]) {
    let mut elsewhere = Framebuffer::opaque((1, 1)).with_simd_level(SimdLevel::available().last().unwrap());
    let center = |cell| (Cell::sprite(cell).pivot(Pivot::Center), (0, 0));
    elsewhere.sorted(|list| list.extend(cells.iter().map(center)));
}

/// Opaque texels cover the screen more than three times over. The gaps between them take the waiting clear.
pub fn culled(Stage { screen, rng, .. }: &mut Stage) {
    let cells = [art::ball(16, 16), art::ball(31, 27), art::ball(45, 20), art::flag(), art::cloud(20, 20)];
    prepare_for_culling(&cells);
    screen.sorted(|list| {
        for cell in cells.iter().cycle().take(450) {
            list.push(cell, (rng.range(-20..125), rng.range(-15..100)));
        }
    });
}

pub fn culled_with_options(stage: &mut Stage) {
    stage.backdrop();
    let Stage { screen, rng, .. } = stage;
    let (cells, swap) = ([art::ball(19, 23), art::ball(33, 18), art::flag()], PaletteSwap::new([(RED, BLUE)]));
    prepare_for_culling(&cells);
    screen.clipped((21, 9, 131, 83), |screen| {
        screen.sorted(|list| {
            for cell in cells.iter().cycle().take(600) {
                list.push(dress(cell.sprite(), &swap, 0.08, rng), anywhere(rng));
            }
        });
    });
}

pub fn layers(stage: &mut Stage) {
    stage.backdrop();
    let (flag, cloud) = (art::flag(), art::cloud(30, 26));
    for (index, blend) in (0..).zip(BLENDS) {
        let paint = |layer: &mut Framebuffer| {
            layer.draw(&cloud, (0, 0));
            layer.draw(cloud.sprite().blend(blend), (11, 9));
            layer.layer(
                (15, 15),
                |inner| inner.draw_shape(Shape::circle((7, 7), 7), GOLD.with_alpha(140)),
                |layer, inner| layer.draw(inner, (24, 1)),
            );
            layer.clipped((2, 22, 9, 12), |corner| corner.clear(Color::WHITE.with_alpha(90)));
            layer.draw(&flag, (3, 22));
        };
        stage.screen.layer((41, 36), paint, |screen, layer| {
            let sprite = layer.sprite().rotate(index as f32 * 0.2).opacity(0.9).blend(BLENDS[index * 5 % 6]);
            screen.draw(sprite, (8 + index % 3 * 56, 6 + index / 3 * 52));
        });
    }
}
