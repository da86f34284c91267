use crate::pictures::{at_every_level, cell, drawn, image};
use crate::random::{cases, color};
use celblit::prelude::*;

fn palette(letters: &str) -> Palette {
    Palette::new(image(letters).pixels().iter().copied())
}

fn swapped(art: &str, swap: &PaletteSwap) -> String {
    drawn((art.len(), 1), |screen| screen.draw(cell(art).sprite().swap(swap), (0, 0)))
}

#[test]
fn a_swap_finds_what_a_search_of_its_pairs_finds() {
    cases(30, |rng| {
        let pairs: Vec<_> =
            (0..*rng.pick(&[0, 1, 2, 16, 256, 900]).unwrap()).map(|_| (color(rng), color(rng))).collect();
        let swap = PaletteSwap::new(pairs.iter().copied());
        let (mut row, mut expected) = (Vec::new(), Vec::new());
        for _ in 0..200 {
            let other = color(rng);
            let asked = rng.pick(&pairs).filter(|_| other.r < 128).map_or(other, |pair| pair.0.with_alpha(other.a));
            let found = pairs.iter().find(|pair| asked.a != 0 && pair.0.with_alpha(asked.a) == asked);
            assert_eq!(swap.apply(asked), found.map_or(asked, |pair| pair.1.with_alpha(asked.a)));
            row.push(asked);
            expected.push(if asked.a == 0 { Color::TRANSPARENT } else { swap.apply(asked) });
        }
        let row = Cell::new(&Image::from_pixels((200, 1), row).unwrap());
        let blank = Framebuffer::transparent(row.size());
        assert_eq!(at_every_level(&blank, |screen| screen.draw(row.sprite().swap(&swap), (0, 0))).pixels(), expected);
        assert_eq!(swap, PaletteSwap::new(pairs.iter().rev().map(|pair| (pair.0, swap.apply(pair.0.with_alpha(1))))));
    });
}

#[test]
fn a_cell_gives_its_colours_in_reading_order() {
    assert_eq!(Palette::from_cell(&cell("..C./BCCA/.AB.")), palette("CBA"));
}

#[test]
fn palettes_swap_place_by_place_and_only_once() {
    assert_eq!(swapped("ABCDE.", &palette("ABCD").swap_to(&palette("BAA"))), "BAADE.");
    assert_eq!(swapped("AB", &palette("AB").swap_to(&palette(".C"))), "AC");
    let with_a_clear_entry = Palette::new([Color::TRANSPARENT, Color::BLACK]);
    assert_eq!(with_a_clear_entry.swap_to(&palette("AB")).apply(Color::BLACK).r, b'B');
}

#[test]
fn each_range_cycles_at_its_own_pace() -> Result<(), Error> {
    let mut cycle =
        PaletteCycle::new(&palette("ABCDEFG")).range(0..3, Span::ticks(1))?.range(4..7, Span::ticks(1.5))?.reversed();
    for expected in ["ABCDEFG", "CABDEFG", "BCADFGE", "ABCDGEF", "CABDGEF", "BCADEFG"] {
        assert_eq!(swapped("ABCDEFG", cycle.swap()), expected);
        assert_eq!(allocation_counter::measure(|| cycle.advance()).count_total, 0);
    }
    cycle.seek(9_000_000_000_000_000_002);
    assert_eq!(swapped("ABCDEFG", cycle.swap()), "BCADFGE");
    Ok(())
}

#[test]
fn a_range_that_cannot_cycle_is_named() {
    let refusal = |places, step| PaletteCycle::new(&palette("ABC")).range(places, step).unwrap_err().to_string();
    assert!(refusal(1..4, Span::ticks(1)).starts_with("range 1..4: the palette has only 3 colours"));
    assert!(refusal(2..2, Span::ticks(1)).contains("no colours"));
    assert!(refusal(0..3, Span::ticks(0)).contains("step") && refusal(0..3, Span::fps(f32::NAN)).contains("step"));
}
