//! Cutting sheets, colour keys and text art.

use crate::pictures::{image, text};
use celblit::{Cell, Color, ColorKey, Grid, Image, Pivot, Rect, Sheet, Size, Vec2};

/// Cuts an image in which each pixel tells where it is.
fn cut(width: u32, height: u32, grid: Grid) -> Result<Sheet, String> {
    let pixels = (0..width * height).map(|i| Color::rgb((i % width) as u8, (i % width / 256) as u8, (i / width) as u8));
    Sheet::from_grid(&Image::from_pixels((width, height), pixels.collect()).unwrap(), grid).map_err(|e| e.to_string())
}

fn source_of(cell: &Cell) -> Rect {
    let corner = cell.pixel((0, 0)).unwrap();
    Rect::from(cell.size()).moved((u32::from(corner.r) + 256 * u32::from(corner.g), corner.b))
}

#[test]
fn cells_are_numbered_along_the_rows() {
    for grid in [Grid::split(4, 2), Grid::cells(32, 32)] {
        let sheet = cut(128, 64, grid).unwrap();
        let corners = [(96, 0), (0, 32), (64, 32)].map(|(x, y)| Rect::new(x, y, 32, 32));
        assert_eq!([3, 4, 6].map(|index| source_of(sheet.cell(index))), corners);
        assert_eq!(sheet.cell((1, 1)), sheet.cell(5));
        assert_eq!((sheet.get_cell(8), sheet.get_cell((4, 0)), sheet.get_cell((0, usize::MAX))), (None, None, None));
    }
}

#[test]
fn a_region_is_cut_as_if_it_were_the_image() {
    let second_cell = |grid: Grid| source_of(cut(128, 64, grid.region((0, 32, 128, 32))).unwrap().cell(1));
    assert_eq!(second_cell(Grid::split(4, 2)), Rect::new(32, 32, 32, 16));
    assert_eq!(second_cell(Grid::strip(4)), Rect::new(32, 32, 32, 32));
    assert!(cut(128, 63, Grid::strip(4).region((0, 32, 128, 32))).unwrap_err().contains("outside the 128x63 image"));
}

#[test]
fn margin_and_spacing_count_on_both_axes() {
    for (length, cell, margin, spacing, count) in
        [(432, 32, 2, 4, 12), (34, 16, 1, 1, 2), (35, 16, 1, 1, 2), (130, 32, 0, 0, 4)]
    {
        let (grid, other) = (Grid::cells(cell, cell).margin(margin).spacing(spacing), cell + 2 * margin);
        let (wide, tall) = (cut(length, other, grid).unwrap(), cut(other, length, grid).unwrap());
        assert_eq!((wide.columns(), wide.len(), tall.columns(), tall.len()), (count, count, 1, count));
        assert_eq!(source_of(wide.cell(1)), (margin + cell + spacing, margin, cell, cell).into());
        assert_eq!(source_of(tall.cell(1)), (margin, margin + cell + spacing, cell, cell).into());
    }
    for length in [34, 35] {
        let sheet = cut(length, length, Grid::split(2, 2).margin(1).spacing(1)).unwrap();
        assert_eq!(source_of(sheet.cell(3)), Rect::new(18, 18, 16, 16));
    }
}

#[test]
fn a_grid_that_does_not_fit_gives_the_sizes() {
    assert!(cut(130, 32, Grid::strip(4)).unwrap_err().contains("width 130 does not divide into 4 columns"));
    assert!(cut(32, 130, Grid::split(1, 4)).unwrap_err().contains("height 130 does not divide into 4 rows"));
    for (width, height) in [(0, 8), (8, 0), (65, 8), (8, 33), (u32::MAX, u32::MAX)] {
        let error = cut(64, 32, Grid::cells(width, height)).unwrap_err();
        assert!(error.contains(&format!("{width}x{height}")) && error.contains("64x32"), "{error}");
    }
    for grid in
        [Grid::split(0, 1), Grid::strip(2).margin(u32::MAX), Grid::strip(2).spacing(64), Grid::cells(1, 1).margin(99)]
    {
        assert!(cut(64, 32, grid).is_err(), "{grid:?}");
    }
    assert!(cut(600, 600, Grid::cells(1, 1)).unwrap_err().contains("limit is 262144"));
}

#[test]
fn a_colour_key_ignores_alpha_and_nothing_else() {
    let (magenta, near) = (Color::rgb(255, 0, 255), Color::rgb(255, 0, 254));
    let art = Image::from_pixels((3, 1), vec![magenta, magenta.with_alpha(128), near]).unwrap();
    for key in [ColorKey::Color(magenta), ColorKey::TopLeft, ColorKey::CellTopLeft] {
        let sheet = Sheet::from_grid(&art, Grid::strip(1).color_key(key)).unwrap();
        assert_eq!(sheet.cell(0).to_image().pixels(), [Color::TRANSPARENT, Color::TRANSPARENT, near]);
    }
}

#[test]
fn a_key_comes_from_the_sheet_or_from_each_cell() {
    let keyed = |key| {
        let sheet = Sheet::from_grid(&image("abba"), Grid::strip(2).color_key(key)).unwrap();
        [0, 1].map(|index| text(&sheet.cell(index).to_image()))
    };
    assert_eq!(keyed(ColorKey::TopLeft), [".b", "b."]);
    assert_eq!(keyed(ColorKey::CellTopLeft), [".b", ".a"]);
}

#[test]
fn an_invisible_corner_does_not_erase_black() {
    let art = Image::from_pixels((2, 1), vec![Color::TRANSPARENT, Color::BLACK]).unwrap();
    assert_eq!(Sheet::from_grid(&art, Grid::strip(1).color_key(ColorKey::TopLeft)).unwrap().cell(0).to_image(), art);
}

#[test]
fn only_blanks_at_the_end_are_dropped() {
    let sheet = Sheet::from_grid(&image("a.b/c.."), Grid::cells(1, 1).drop_trailing_blanks(true)).unwrap();
    assert_eq!((sheet.len(), sheet.columns()), (4, 3));
}

#[test]
fn pivots_are_set_for_a_sheet_or_a_cell() {
    let sheet = cut(30, 8, Grid::strip(2)).unwrap().with_pivot(Pivot::Feet).with_cell_pivot(1, Pivot::at(1.3, -2));
    assert_eq!([0, 1].map(|index| sheet.cell(index).pivot()), [Some(Vec2::new(7.5, 8.0)), Some(Vec2::new(1.5, -2.0))]);
}

#[test]
#[should_panic(expected = "the sheet has no cell (4, 0); it has 8 cells in 4 columns")]
fn a_missed_lookup_says_what_there_is() {
    cut(128, 64, Grid::split(4, 2)).unwrap().cell((4, 0));
}

#[test]
fn text_rows_become_pixels() {
    let (a, b, none) = (Color::WHITE, Color::BLACK, Color::TRANSPARENT);
    let art = Image::from_text(&[".aé", "éa?"], &[('a', a), ('é', b)]).unwrap();
    assert_eq!((art.size(), art.pixels()), (Size::new(3, 2), &[none, a, b, b, a, none][..]));
    let error = Sheet::from_text(&[&["a"], &[".ab", "ba"]], &[]).unwrap_err().to_string();
    assert!(error.starts_with(r#"cell 1: row 2 of 2: "ba" has 2 characters, but the first row has 3"#), "{error}");
}
