//! From bytes to text.

use std::io::{self, BufRead, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The most that one read of a [`text_reader`] decodes.
const BUFFER_SIZE: usize = 256 << 10;

/// The text of a file saved as UTF-8 or UTF-16, with or without a byte-order mark, or else as Windows-1252.
pub fn decode_text(bytes: &[u8]) -> String {
    encoding_without_mark(bytes).decode(bytes).0.into_owned()
}

/// Turns a stream into UTF-8 as it arrives, like [`decode_text`]. It waits for the first bytes, which decide the encoding.
pub fn text_reader(mut input: impl BufRead) -> io::Result<impl Read> {
    let start = input.fill_buf()?;
    let encoding = encoding_without_mark(start);
    // The decoder waits for three bytes, to look for a mark. A typed line can be shorter, so plain text is given one.
    let mark = if encoding == UTF_8 && start.first().is_some_and(u8::is_ascii) { "\u{feff}" } else { "" };
    let input = mark.as_bytes().chain(UntilEnd { ended: start.is_empty(), input });
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding)).bom_override(true).strip_bom(true).build_with_buffer(input, vec![0; BUFFER_SIZE])
}

/// The decoder reads again after the end, for which a terminal would need a second Ctrl-D.
struct UntilEnd<R> {
    input: R,
    ended: bool,
}

impl<R: Read> Read for UntilEnd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if self.ended { 0 } else { self.input.read(buffer)? };
        self.ended = count == 0;
        Ok(count)
    }
}

/// Every format that the engine reads begins in ASCII, so a zero byte there is half of a UTF-16 letter.
fn encoding_without_mark(start: &[u8]) -> &'static Encoding {
    match start {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if is_legacy(start) => WINDOWS_1252,
        _ => UTF_8,
    }
}

/// Whether it has bytes that are not UTF-8, and no accent that is: one stray byte must not spoil all the others.
fn is_legacy(start: &[u8]) -> bool {
    // A letter that is merely cut off at the end has no `error_len`.
    let is_invalid = str::from_utf8(start).is_err_and(|error| error.error_len().is_some());
    is_invalid && start.utf8_chunks().all(|chunk| chunk.valid().is_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_reads_as_the_whole_does_in_every_encoding() {
        let (text, marked) = ("caf\u{e9}\u{a0}2\r\n", "\u{feff}caf\u{e9}\u{a0}2\r\n");
        let mut files = vec![b"caf\xe9\xa02\r\n".to_vec()];
        for text in [text, marked] {
            files.push(text.into());
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for bytes in files {
            assert_eq!(decode_text(&bytes), text);
            assert_eq!(io::read_to_string(text_reader(&bytes[..]).unwrap()).unwrap(), text);
        }
    }

    /// Gives these reads in turn, as a terminal does. One more would wait for the user.
    struct Typed(Vec<&'static str>);

    impl Read for Typed {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.remove(0).as_bytes().read(buffer)
        }
    }

    #[test]
    fn a_terminal_is_read_no_further_than_needed() {
        let reader = |reads: &[&'static str]| text_reader(io::BufReader::new(Typed(reads.into()))).unwrap();
        assert_eq!(reader(&["1\n"]).read(&mut [0; 10]).unwrap(), 2);
        assert_eq!(io::read_to_string(reader(&["1\n", ""])).unwrap(), "1\n");
        assert_eq!(io::read_to_string(reader(&[""])).unwrap(), "");
    }

    #[test]
    fn a_stray_byte_leaves_the_rest_utf_8() {
        assert_eq!(decode_text(b"caf\xe9 caf\xc3\xa9"), "caf\u{fffd} caf\u{e9}");
    }

    #[test]
    fn a_letter_may_straddle_two_reads() {
        let (first, rest) = "caf\u{e9}".as_bytes().split_at(4);
        assert_eq!(io::read_to_string(text_reader(first.chain(rest)).unwrap()).unwrap(), "caf\u{e9}");
    }
}
