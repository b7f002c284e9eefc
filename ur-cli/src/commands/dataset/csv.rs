//! Rows as CSV. No value needs quotes.

use ur_core::dataset::{Column, Row};

pub fn heading(columns: &[Column]) -> Vec<u8> {
    (columns.iter().map(|column| column.name()).collect::<Vec<_>>().join(",") + "\n").into()
}

pub fn lines(columns: &[Column], rows: &[Row]) -> Vec<u8> {
    let texts: Vec<_> = columns.iter().map(|column| column.texts(rows)).collect();
    let size = texts.iter().map(|texts| texts.bytes().len() + rows.len()).sum();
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
