//! A category column as Parquet pages, made straight from its codes.
//!
//! The parquet crate's column writer takes only the texts, and hashes each to find its code again. With it for these
//! columns too, `ur dataset --games 30000` takes 1.6 times the CPU time, and twice with `--player expectimax:1`.

use bytes::Bytes;
use parquet::{
    basic::{Compression, Encoding},
    column::page::{CompressedPage, Page, PageWriter},
    errors::Result,
    file::{
        metadata::ColumnChunkMetaData,
        writer::{SerializedPageWriter, TrackedWrite},
    },
    schema::types::ColumnDescPtr,
};

/// A dictionary page of the labels, then a data page of the codes.
pub fn encode(labels: &[&str], codes: &[u8], descriptor: ColumnDescPtr) -> Result<(Bytes, ColumnChunkMetaData)> {
    let (dictionary, data) = (with_lengths(labels), as_runs(codes, labels.len()));
    let dictionary_page = Page::DictionaryPage {
        buf: compress(&dictionary)?,
        num_values: labels.len() as u32,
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

/// Parquet's run-length encoding: the bits in a code, then for each run twice its length, as a varint, and its code.
fn as_runs(codes: &[u8], label_count: usize) -> Vec<u8> {
    let mut bytes = vec![label_count.next_power_of_two().ilog2() as u8];
    for run in codes.chunk_by(|a, b| a == b) {
        let mut header = 2 * run.len();
        while header >= 0x80 {
            bytes.push(header as u8 | 0x80);
            header >>= 7;
        }
        bytes.extend([header as u8, run[0]]);
    }
    bytes
}

fn compress(bytes: &[u8]) -> Result<Bytes> {
    Ok(snap::raw::Encoder::new().compress_vec(bytes)?.into())
}
