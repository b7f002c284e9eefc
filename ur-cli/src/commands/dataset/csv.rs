//! Rows as CSV. No value needs quotes.

use std::mem;

use ur_core::dataset::{Column, Row, Texts};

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

/// Fills the lines a column at a time, since most columns are one character wide and need no general copy.
fn lines(columns: &[Column], rows: &[Row]) -> Vec<u8> {
    let texts: Vec<_> = columns.iter().map(|column| column.texts(rows)).collect();
    let are_letters: Vec<_> = texts.iter().map(is_one_letter_each).collect();
    let mut lengths = vec![texts.len() + are_letters.iter().filter(|&&is_letter| is_letter).count(); rows.len()];
    for (texts, _) in texts.iter().zip(&are_letters).filter(|(_, is_letter)| !**is_letter) {
        lengths.iter_mut().zip(texts.offsets().windows(2)).for_each(|(length, ends)| *length += ends[1] - ends[0]);
    }
    // The commas are there from the start, and the values go between them.
    let mut lines = vec![b','; lengths.iter().sum()];
    // A line's next value goes to its place plus `shift`, which counts what all lines have alike.
    let mut places: Vec<_> = lengths.iter().scan(0, |end, length| Some(mem::replace(end, *end + length))).collect();
    let mut shift = 0;
    for (texts, is_letter) in texts.iter().zip(are_letters) {
        if is_letter {
            places.iter().zip(texts.bytes()).for_each(|(place, &letter)| lines[place + shift] = letter);
        } else {
            for (row, place) in places.iter_mut().enumerate() {
                let text = texts.get(row);
                lines[*place + shift..][..text.len()].copy_from_slice(text);
                *place += text.len();
            }
        }
        shift += 1 + usize::from(is_letter);
    }
    places.iter().for_each(|place| lines[place + shift - 1] = b'\n');
    lines
}

/// No value is empty, so the count of bytes tells.
fn is_one_letter_each(texts: &Texts) -> bool {
    texts.bytes().len() + 1 == texts.offsets().len()
}
