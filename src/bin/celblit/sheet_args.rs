//! The arguments that say how to open a sheet, for every subcommand that opens one.

use celblit::{ColorKey, Grid, Pivot, SheetOptions};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Opening a file")]
pub struct SheetArgs {
    /// Cut a plain image into cells of this size
    #[arg(long, value_name = "WxH", value_parser = parse_grid)]
    grid: Option<Grid>,
    /// Pixels around the whole grid
    #[arg(long, value_name = "N", requires = "grid")]
    margin: Option<u32>,
    /// Pixels between the cells of the grid
    #[arg(long, value_name = "N", requires = "grid")]
    spacing: Option<u32>,
    /// Make a colour transparent: RRGGBB, or that of the `top-left` or each `cell-top-left` pixel
    #[arg(long, value_name = "COLOR", value_parser = parse_color_key)]
    color_key: Option<ColorKey>,
    /// Draw only this layer or group of an Aseprite file; may be repeated
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// Give every frame this pivot: top-left, center, feet or X,Y
    #[arg(long, value_name = "WHERE", value_parser = parse_pivot, allow_hyphen_values = true)]
    pivot: Option<Pivot>,
    /// Cut an atlas from this image, in place of the one that it names
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// Draw a TrueType or OpenType font with an em of so many pixels
    #[arg(long, value_name = "N")]
    font_size: Option<f64>,
}

impl SheetArgs {
    pub fn options(&self) -> SheetOptions {
        let grid = self.grid.map(|grid| grid.margin(self.margin.unwrap_or(0)).spacing(self.spacing.unwrap_or(0)));
        let options = grid.into_iter().fold(SheetOptions::new(), SheetOptions::with_grid);
        let options = self.color_key.into_iter().fold(options, SheetOptions::with_color_key);
        let options = self.pivot.into_iter().fold(options, SheetOptions::with_pivot);
        let options = self.image.iter().fold(options, SheetOptions::with_image);
        let options = self.font_size.into_iter().fold(options, SheetOptions::with_font_size);
        self.layer.iter().fold(options, SheetOptions::with_layer)
    }
}

fn parse_grid(text: &str) -> Result<Grid, &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width @ 1..), Ok(height @ 1..)) => Ok(Grid::cells(width, height)),
        _ => Err("give a cell's width and height in pixels, such as 16x24"),
    }
}

fn parse_color_key(text: &str) -> Result<ColorKey, &'static str> {
    match text {
        "top-left" => Ok(ColorKey::TopLeft),
        "cell-top-left" => Ok(ColorKey::CellTopLeft),
        _ => {
            text.parse().map(ColorKey::Color).map_err(|_| "give a colour such as ff00ff, or top-left, or cell-top-left")
        }
    }
}

fn parse_pivot(text: &str) -> Result<Pivot, &'static str> {
    let number = |text: &str| text.trim().parse::<f32>().ok().filter(|number| number.is_finite());
    match text {
        "top-left" => Ok(Pivot::TopLeft),
        "center" => Ok(Pivot::Center),
        "feet" => Ok(Pivot::Feet),
        _ => text
            .split_once(',')
            .and_then(|(x, y)| Some(Pivot::at(number(x)?, number(y)?)))
            .ok_or("give top-left, center, feet, or a point such as 8,15"),
    }
}
