//! Rows as CSV. No value needs quotes.

use ur_core::dataset::{Column, Row};

use super::parallel;

/// The lines that a thread spells at once, few enough to stay in its cache.
const LINES_AT_ONCE: usize = 1024;

pub fn heading(columns: &[Column]) -> Vec<u8> {
    (columns.iter().map(|column| column.name()).collect::<Vec<_>>().join(",") + "\n").into()
}

/// The lines of the rows, in pieces.
pub fn encode(columns: &[Column], rows: &[Row], threads: usize) -> Vec<Vec<u8>> {
    let pieces: Vec<_> = rows.chunks(LINES_AT_ONCE).collect();
    parallel::map(&pieces, threads, |rows| lines(columns, rows))
}

fn lines(columns: &[Column], rows: &[Row]) -> Vec<u8> {
    let texts: Vec<_> = columns.iter().map(|column| column.texts(rows)).collect();
    let size = texts.iter().map(|texts| texts.bytes().len() + rows.len()).sum();
    // The commas are there from the start, and the values go between them.
    let (mut lines, mut end) = (vec![b','; size], 0);
    for row in 0..rows.len() {
        for texts in &texts {
            let text = texts.get(row);
            match *text {
                // Most values are one character, for which a general copy is slow.
                [letter] => lines[end] = letter,
                _ => lines[end..end + text.len()].copy_from_slice(text),
            }
            end += text.len() + 1;
        }
        lines[end - 1] = b'\n';
    }
    lines
}
