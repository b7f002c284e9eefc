//! Lines of text as they arrive, in whatever encoding and with whatever line ends they were saved.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8, UTF_16BE, UTF_16LE};
use ur_core::{Error, ErrorKind, Result};

use crate::options::unreadable_input;

const LINE_LIMIT: usize = 1 << 20;
const CHUNK: usize = 256 << 10;

/// Gives all the whole lines that have arrived, with their numbers, and waits only when there is none.
pub struct Lines<R> {
    input: R,
    chunk: Vec<u8>,
    decoder: Option<Decoder>,
    /// The start of a line whose end has not arrived.
    unfinished: String,
    after_return: bool,
    number: u64,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let (chunk, unfinished) = (vec![0; CHUNK], String::new());
        Self { input, chunk, decoder: None, unfinished, after_return: false, number: 0, ended: false }
    }

    fn read_text(&mut self) -> io::Result<String> {
        let count = self.input.read(&mut self.chunk)?;
        let bytes = &self.chunk[..count];
        self.ended = count == 0;
        // A byte-order mark overrules the guess.
        let decoder = self.decoder.get_or_insert_with(|| match bytes {
            [0, 1..=255, ..] => UTF_16BE.new_decoder(),
            [1..=255, 0, ..] => UTF_16LE.new_decoder(),
            _ => UTF_8.new_decoder(),
        });
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(count).expect("a small chunk"));
        let _all_read = decoder.decode_to_string(bytes, &mut text, self.ended);
        Ok(if self.ended && !(text.is_empty() && self.unfinished.is_empty()) { text + "\n" } else { text })
    }

    fn split(&mut self, text: &str) -> Result<Vec<(u64, String)>> {
        let mut lines = Vec::new();
        for piece in text.split_inclusive(['\n', '\r']) {
            if std::mem::replace(&mut self.after_return, piece.ends_with('\r')) && piece == "\n" {
                continue;
            }
            let content = piece.trim_end_matches(['\n', '\r']);
            self.unfinished += content;
            if self.unfinished.len() > LINE_LIMIT {
                self.ended = true;
                let error = Error::new(ErrorKind::TooLarge, "a line may be at most 1 MB");
                return Err(error.at(format_args!("line {}", self.number + 1)));
            }
            if content.len() < piece.len() {
                self.number += 1;
                lines.push((self.number, std::mem::take(&mut self.unfinished)));
            }
        }
        Ok(lines)
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Vec<(u64, String)>>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.ended).then(|| match self.read_text() {
            Ok(text) => self.split(&text),
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => Ok(Vec::new()),
            Err(cause) => Err(unreadable_input(cause)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_wherever_the_input_is_cut() {
        let text = "\u{feff}é\r\n\r\nb\rc\nd";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            for cut in 1..bytes.len() {
                let lines: Vec<_> = Lines::new(bytes[..cut].chain(&bytes[cut..])).flat_map(Result::unwrap).collect();
                assert_eq!(lines, (1..).zip(["é", "", "b", "c", "d"].map(String::from)).collect::<Vec<_>>());
            }
        }
    }
}
