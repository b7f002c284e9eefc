//! One column of one batch as Parquet pages.
//!
//! The parquet crate's column writer hashes every value to find its dictionary code. Ours come as codes already.

use std::collections::HashMap;

use parquet::{
    basic::Encoding,
    column::page::{CompressedPage, Page, PageWriter},
    file::writer::{SerializedPageWriter, TrackedWrite},
};
use ur_core::dataset::{Column, Kind, Row, Texts, Values};

/// The most values in a bit-packed run whose header is one byte.
const PACKED_RUN: usize = 63 * 8;

/// What the footer says of a column's pages.
#[derive(Clone, Copy, Default)]
pub struct Chunk {
    /// The bytes of the dictionary page, which comes first; 0 without one.
    pub dictionary_size: i64,
    pub size: i64,
    pub uncompressed_size: i64,
    /// The least and the greatest of an integer column.
    pub range: [i32; 2],
}

/// Distinct values in the plain encoding.
#[derive(Default)]
struct Dictionary {
    bytes: Vec<u8>,
    length: u32,
}

impl Dictionary {
    fn of_numbers([least, most]: [i32; 2]) -> Self {
        Self { bytes: (least..=most).flat_map(i32::to_le_bytes).collect(), length: most.abs_diff(least) + 1 }
    }

    fn add_text(&mut self, text: &[u8]) -> u32 {
        self.bytes.extend((text.len() as u32).to_le_bytes());
        self.bytes.extend_from_slice(text);
        self.length += 1;
        self.length - 1
    }

    /// The code of each text. A position's rows are neighbours, so few need a look-up.
    fn add_texts(&mut self, texts: &Texts, count: usize) -> Vec<u32> {
        let (mut known, mut code) = (HashMap::with_capacity(count / 8), 0);
        let code_of = |row| {
            if row == 0 || texts.get(row) != texts.get(row - 1) {
                code = *known.entry(texts.get(row)).or_insert_with_key(|text| self.add_text(text));
            }
            code
        };
        (0..count).map(code_of).collect()
    }
}

/// The pages for rows, of which there is at least one.
pub fn encode(column: Column, rows: &[Row]) -> (Vec<u8>, Chunk) {
    let (mut dictionary, mut range) = (Dictionary::default(), [0; 2]);
    let data = match column.values(rows) {
        Values::Floats(numbers) => {
            numbers.iter().map(|number| number.to_le_bytes()).collect::<Vec<_>>().into_flattened()
        }
        Values::Codes(codes) if column.kind() == Kind::Boolean => {
            codes.chunks(8).map(|eight| eight.iter().rfold(0, |bits, code| bits << 1 | code)).collect()
        }
        Values::Codes(codes) => {
            for label in column.labels() {
                dictionary.add_text(label.as_bytes());
            }
            indices(&codes, dictionary.length)
        }
        Values::Integers(numbers) => {
            // The numbers of a batch lie close together, game numbers too.
            range = numbers.iter().fold([i32::MAX, 0], |[least, most], &number| [least.min(number), most.max(number)]);
            dictionary = Dictionary::of_numbers(range);
            indices(
                &numbers.into_iter().map(|number| (number - range[0]) as u32).collect::<Vec<_>>(),
                dictionary.length,
            )
        }
        Values::Texts(texts) => {
            let codes = dictionary.add_texts(&texts, rows.len());
            indices(&codes, dictionary.length)
        }
    };
    let (bytes, chunk) = write_pages(&dictionary, &data, rows.len() as u32).expect("pages fit in memory");
    (bytes, Chunk { range, ..chunk })
}

fn write_pages(dictionary: &Dictionary, data: &[u8], rows: u32) -> parquet::errors::Result<(Vec<u8>, Chunk)> {
    let (mut sink, mut chunk) = (TrackedWrite::new(Vec::new()), Chunk::default());
    let mut pages = SerializedPageWriter::new(&mut sink);
    let compressed = |bytes| snap::raw::Encoder::new().compress_vec(bytes).map(bytes::Bytes::from);
    let mut encoding = Encoding::PLAIN;
    if dictionary.length > 0 {
        let (buf, num_values) = (compressed(&dictionary.bytes)?, dictionary.length);
        let page = Page::DictionaryPage { buf, num_values, encoding, is_sorted: false };
        let written = pages.write_page(CompressedPage::new(page, dictionary.bytes.len()))?;
        (chunk.dictionary_size, chunk.uncompressed_size) =
            (written.bytes_written as i64, written.uncompressed_size as i64);
        encoding = Encoding::RLE_DICTIONARY;
    }
    let page = Page::DataPage {
        buf: compressed(data)?,
        num_values: rows,
        encoding,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    let written = pages.write_page(CompressedPage::new(page, data.len()))?;
    chunk.size = chunk.dictionary_size + written.bytes_written as i64;
    chunk.uncompressed_size += written.uncompressed_size as i64;
    Ok((sink.into_inner()?, chunk))
}

/// Codes below `bound`: their width in bits, then all as repeats or all bit-packed, whichever is shorter.
fn indices<T: Copy + PartialEq + Into<u32>>(codes: &[T], bound: u32) -> Vec<u8> {
    let width = bound.next_power_of_two().ilog2().max(1) as usize;
    let changes = codes.iter().zip(&codes[1..]).map(|(a, b)| u32::from(a != b)).sum::<u32>() as usize;
    let mut bytes = vec![width as u8];
    if 8 * changes * (1 + width.div_ceil(8)) < width * codes.len() {
        for run in codes.chunk_by(|a, b| a == b) {
            write_varint(run.len() << 1, &mut bytes);
            bytes.extend(run[0].into().to_le_bytes().into_iter().take(width.div_ceil(8)));
        }
    } else {
        codes.chunks(PACKED_RUN).for_each(|run| write_packed(run, width, &mut bytes));
    }
    bytes
}

fn write_packed<T: Copy + Into<u32>>(run: &[T], width: usize, bytes: &mut Vec<u8>) {
    let groups = run.len().div_ceil(8);
    write_varint(groups << 1 | 1, bytes);
    let (end, mut bits, mut count) = (bytes.len() + groups * width, 0u64, 0);
    for &code in run {
        bits |= u64::from(code.into()) << count;
        count += width;
        if count >= 32 {
            bytes.extend_from_slice(&(bits as u32).to_le_bytes());
            (bits, count) = (bits >> 32, count - 32);
        }
    }
    bytes.extend_from_slice(&bits.to_le_bytes());
    bytes.resize(end, 0);
}

fn write_varint(mut number: usize, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
