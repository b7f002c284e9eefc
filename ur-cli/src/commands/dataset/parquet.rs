//! The footer of a Parquet file. It is made from the journal, so a resumed run needs nothing else.

use std::sync::Arc;

use parquet::{
    basic::{Compression, Encoding, LogicalType, Repetition, Type as Physical},
    errors::Result,
    file::{
        metadata::{
            ColumnChunkMetaData, FileMetaData, KeyValue, ParquetMetaData, ParquetMetaDataWriter, RowGroupMetaData,
        },
        statistics::Statistics,
    },
    schema::types::{ColumnDescPtr, SchemaDescPtr, SchemaDescriptor, Type},
};
use ur_core::dataset::{Column, Kind};

use super::{
    journal::{Entry, text_of},
    pages::Chunk,
    recipe::Description,
};

pub const MAGIC: &[u8] = b"PAR1";

/// Each entry is a row group.
pub fn footer(columns: &[Column], description: &Description, entries: &[Entry]) -> Result<Vec<u8>> {
    let schema = schema(columns)?;
    let (mut groups, mut offset) = (Vec::new(), MAGIC.len() as i64);
    for entry in entries {
        let mut group = RowGroupMetaData::builder(schema.clone())
            .set_num_rows(entry.rows as i64)
            .set_total_byte_size(entry.chunks.iter().map(|chunk| chunk.uncompressed_size).sum())
            .set_file_offset(offset);
        for (column, chunk) in schema.columns().iter().zip(&entry.chunks) {
            group = group.add_column_metadata(column_metadata(column, chunk, entry.rows, offset)?);
            offset += chunk.size;
        }
        groups.push(group.build()?);
    }
    let rows = groups.iter().map(RowGroupMetaData::num_rows).sum();
    let pairs = description.iter().map(|(name, value)| KeyValue::new(name.clone(), text_of(value))).collect();
    let maker = format!("ur version {}", env!("CARGO_PKG_VERSION"));
    let metadata = ParquetMetaData::new(FileMetaData::new(1, rows, Some(maker), Some(pairs), schema, None), groups);
    let mut footer = Vec::new();
    ParquetMetaDataWriter::new(&mut footer, &metadata).finish()?;
    Ok(footer)
}

fn schema(columns: &[Column]) -> Result<SchemaDescPtr> {
    let field = |column: &Column| {
        let (physical, logical) = match column.kind() {
            Kind::Integer => (Physical::INT32, None),
            Kind::Float => (Physical::DOUBLE, None),
            Kind::Boolean => (Physical::BOOLEAN, None),
            Kind::Category | Kind::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        };
        let field = Type::primitive_type_builder(column.name(), physical).with_repetition(Repetition::REQUIRED);
        field.with_logical_type(logical).build().map(Arc::new)
    };
    let root = Type::group_type_builder("schema").with_fields(columns.iter().map(field).collect::<Result<_>>()?);
    Ok(Arc::new(SchemaDescriptor::new(Arc::new(root.build()?))))
}

fn column_metadata(column: &ColumnDescPtr, chunk: &Chunk, rows: u64, offset: i64) -> Result<ColumnChunkMetaData> {
    let has_dictionary = chunk.dictionary_size > 0;
    let encodings =
        [Encoding::PLAIN, Encoding::RLE].into_iter().chain(has_dictionary.then_some(Encoding::RLE_DICTIONARY));
    let metadata = ColumnChunkMetaData::builder(column.clone())
        .set_compression(Compression::SNAPPY)
        .set_encodings(encodings.collect())
        .set_num_values(rows as i64)
        .set_total_compressed_size(chunk.size)
        .set_total_uncompressed_size(chunk.uncompressed_size)
        .set_dictionary_page_offset(has_dictionary.then_some(offset))
        .set_data_page_offset(offset + chunk.dictionary_size);
    if column.physical_type() != Physical::INT32 {
        return metadata.build();
    }
    let [least, most] = chunk.range.map(Some);
    metadata.set_statistics(Statistics::int32(least, most, None, Some(0), false)).build()
}
