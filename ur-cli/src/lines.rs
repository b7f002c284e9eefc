//! Lines of text as they arrive. They may end in LF, CR LF or CR alone.

use std::{
    io::{self, BufRead, BufReader, Read},
    iter, mem,
    path::{Path, PathBuf},
};

use ur_core::{Error, ErrorKind, Result, files};

const LINE_LIMIT: usize = 1 << 20;
const BUFFER_SIZE: usize = 256 << 10;

/// The lines of the standard input. Nothing is read until the first is asked for.
pub fn typed() -> impl Iterator<Item = Result<String>> + Send {
    iter::once_with(Lines::of_stdin).flat_map(|opened| {
        let (lines, error) = match opened {
            Ok(lines) => (Some(lines), None),
            Err(error) => (None, Some(Err(error))),
        };
        lines.into_iter().flatten().chain(error)
    })
}

pub struct Lines {
    text: BufReader<Box<dyn Read + Send>>,
    /// For errors.
    name: PathBuf,
    number: u64,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_return: bool,
}

impl Lines {
    /// Waits for the first bytes, which tell the encoding.
    pub fn new(input: impl Read + Send + 'static, name: &Path) -> Result<Self> {
        let text = files::text_reader(BufReader::with_capacity(BUFFER_SIZE, input));
        let text: Box<dyn Read + Send> = Box::new(text.map_err(|cause| Error::io("read", name, cause))?);
        Ok(Self {
            text: BufReader::with_capacity(BUFFER_SIZE, text),
            name: name.into(),
            number: 0,
            after_return: false,
        })
    }

    pub fn of_stdin() -> Result<Self> {
        Self::new(io::stdin(), Path::new("the standard input"))
    }

    /// The number of the line that was read last, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Whether there is surely another line to be had without waiting.
    pub fn next_has_arrived(&self) -> bool {
        // The first byte may be the rest of a CR LF.
        self.text.buffer().iter().skip(1).any(is_line_end)
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let arrived = self.text.fill_buf().map_err(|cause| Error::io("read", &self.name, cause))?;
            if arrived.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            if mem::take(&mut self.after_return) && arrived[0] == b'\n' {
                self.text.consume(1);
                continue;
            }
            let length = arrived.iter().position(is_line_end).unwrap_or(arrived.len());
            line.extend_from_slice(&arrived[..length]);
            if line.len() > LINE_LIMIT {
                let error = Error::new(ErrorKind::TooLarge, "a line may be at most 1 MB");
                return Err(error.at(format_args!("line {}", self.number + 1)));
            }
            if let Some(&end) = arrived.get(length) {
                self.after_return = end == b'\r';
                self.text.consume(length + 1);
                return Ok(Some(line));
            }
            self.text.consume(length);
        }
    }
}

impl Iterator for Lines {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line().transpose()?;
        self.number += 1;
        Some(line.map(|line| String::from_utf8(line).expect("the text reader gives UTF-8")))
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn lines_are_the_same_wherever_the_input_is_cut() {
        let text = "\u{feff}é\r\n\r\nb\rc\nd";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            for cut in 1..bytes.len() {
                let input = Cursor::new(bytes[..cut].to_vec()).chain(Cursor::new(bytes[cut..].to_vec()));
                let mut lines = Lines::new(input, Path::new("cut")).unwrap();
                assert_eq!(lines.by_ref().map(Result::unwrap).collect::<Vec<_>>(), ["é", "", "b", "c", "d"]);
                assert_eq!(lines.number(), 5);
            }
        }
    }
}
