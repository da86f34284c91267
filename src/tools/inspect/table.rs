//! Aligned columns of text.

use crate::error::Printable;
use std::fmt;

/// A longer cell pushes the rest of its row aside, so that one long name does not widen every row.
const WIDEST: usize = 48;

/// Writes a blank line, the headings and the rows, without the columns that are empty. No rows give no table.
pub(super) fn write_table<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> fmt::Result {
    let rows: Vec<[String; N]> = rows.map(|row| row.map(|cell| Printable(&cell).to_string())).collect();
    if rows.is_empty() {
        return Ok(());
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count().min(WIDEST)).max().filter(|&w| w > 0);
    let columns: Vec<(usize, usize)> =
        (0..N).filter_map(|column| Some((column, width(column)?.max(headings[column].len())))).collect();
    writeln!(f)?;
    for row in std::iter::once(&headings.map(String::from)).chain(&rows) {
        let cells: Vec<String> = columns.iter().map(|&(column, width)| format!("{:width$}", row[column])).collect();
        writeln!(f, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}

/// `1 frame`, `2 frames`.
pub(super) fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
