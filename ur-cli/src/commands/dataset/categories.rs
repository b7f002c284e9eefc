//! A column of few values as Parquet pages, made straight from its codes.
//!
//! The parquet crate's column writer takes only the values, and hashes each to find its code again. With it for the
//! categories alone, `ur dataset --games 3000 --player expectimax:1` takes 1.8 times the CPU time.

use bytes::Bytes;
use parquet::{
    basic::{Compression, Encoding},
    column::page::{CompressedPage, Page, PageWriter},
    errors::Result,
    file::{
        metadata::ColumnChunkMetaData,
        statistics::Statistics,
        writer::{SerializedPageWriter, TrackedWrite},
    },
    schema::types::ColumnDescPtr,
};

const BITS_OF_A_SHORT_RUN: usize = 16;
/// The most bit-packed codes that a header of one byte can count.
const PACKED_AT_ONCE: usize = 63 * 8;

/// A column of labels, from at least one code.
pub fn encode(labels: &[&str], codes: &[u8], descriptor: ColumnDescPtr) -> Result<(Bytes, ColumnChunkMetaData)> {
    pages(&with_lengths(labels), labels.len(), codes, descriptor)
}

/// A column of integers counted from the least, or `None` unless they are all from 0 to 255.
pub fn encode_small(numbers: &[i32], descriptor: ColumnDescPtr) -> Result<Option<(Bytes, ColumnChunkMetaData)>> {
    let (least, most) = numbers.iter().fold((i32::MAX, 0), |(least, most), &next| (least.min(next), most.max(next)));
    if !(0..=most).contains(&least) || most > u8::MAX.into() {
        return Ok(None);
    }
    // A second entry keeps the codes at least one bit wide.
    let entries = (most - least).max(1) + 1;
    let dictionary: Vec<_> = (least..least + entries).flat_map(i32::to_le_bytes).collect();
    let codes: Vec<_> = numbers.iter().map(|&number| (number - least) as u8).collect();
    let (pages, metadata) = pages(&dictionary, entries as usize, &codes, descriptor)?;
    let statistics = Statistics::int32(Some(least), Some(most), None, Some(0), false);
    Ok(Some((pages, metadata.into_builder().set_statistics(statistics).build()?)))
}

/// A page of the dictionary, which has so many entries, and then one of the codes.
fn pages(
    dictionary: &[u8],
    entries: usize,
    codes: &[u8],
    descriptor: ColumnDescPtr,
) -> Result<(Bytes, ColumnChunkMetaData)> {
    let data = pack(codes, entries);
    let dictionary_page = Page::DictionaryPage {
        buf: compress(dictionary)?,
        num_values: entries as u32,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    };
    let data_page = Page::DataPage {
        buf: compress(&data)?,
        num_values: codes.len() as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    let mut pages = TrackedWrite::new(Vec::new());
    let mut writer = SerializedPageWriter::new(&mut pages);
    let dictionary = writer.write_page(CompressedPage::new(dictionary_page, dictionary.len()))?;
    let data = writer.write_page(CompressedPage::new(data_page, data.len()))?;
    let metadata = ColumnChunkMetaData::builder(descriptor)
        .set_compression(Compression::SNAPPY)
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
        .set_num_values(codes.len() as i64)
        .set_total_compressed_size(pages.bytes_written() as i64)
        .set_total_uncompressed_size((dictionary.uncompressed_size + data.uncompressed_size) as i64)
        .set_dictionary_page_offset(Some(dictionary.offset as i64))
        .set_data_page_offset(data.offset as i64)
        .build()?;
    Ok((pages.into_inner()?.into(), metadata))
}

/// Parquet's plain encoding of texts.
fn with_lengths(labels: &[&str]) -> Vec<u8> {
    labels.iter().flat_map(|label| (label.len() as u32).to_le_bytes().into_iter().chain(label.bytes())).collect()
}

/// Parquet's encoding of codes: their width in bits, then all as runs or all bit-packed, whichever is shorter.
fn pack(codes: &[u8], label_count: usize) -> Vec<u8> {
    let width = label_count.next_power_of_two().ilog2() as usize;
    let changes = codes.iter().zip(&codes[1..]).filter(|(a, b)| a != b).count();
    let mut bytes = vec![width as u8];
    if changes * BITS_OF_A_SHORT_RUN < codes.len() * width {
        for run in codes.chunk_by(|a, b| a == b) {
            write_varint(2 * run.len(), &mut bytes);
            bytes.push(run[0]);
        }
    } else {
        for block in codes.chunks(PACKED_AT_ONCE) {
            // An odd header counts groups of eight codes, where an even one gives the length of a run.
            write_varint(2 * block.len().div_ceil(8) + 1, &mut bytes);
            let (groups, rest) = block.as_chunks();
            let last = (!rest.is_empty()).then(|| std::array::from_fn(|place| rest.get(place).copied().unwrap_or(0)));
            groups.iter().chain(&last).for_each(|group| write_group(group, width, &mut bytes));
        }
    }
    bytes
}

/// All eight bytes are written and the spare ones taken back, since a copy of varying length is slow.
fn write_group(codes: &[u8; 8], width: usize, bytes: &mut Vec<u8>) {
    let bits = codes.iter().rfold(0, |bits, &code| bits << width | u64::from(code));
    let end = bytes.len() + width;
    bytes.extend_from_slice(&bits.to_le_bytes());
    bytes.truncate(end);
}

fn write_varint(mut number: usize, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn compress(bytes: &[u8]) -> Result<Bytes> {
    Ok(snap::raw::Encoder::new().compress_vec(bytes)?.into())
}
