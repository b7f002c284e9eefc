//! Rows as Parquet. A part is a Parquet file with one row group, which is copied into the whole as it is.

use std::{collections::BTreeMap, mem, sync::Arc};

use bytes::Bytes;
use parquet::{
    basic::{Compression, LogicalType, Repetition, Type as Physical},
    column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer, get_typed_column_writer_mut},
    data_type::{BoolType, ByteArrayType, DataType, DoubleType, Int32Type},
    errors::Result,
    file::{
        metadata::{ColumnChunkMetaData, KeyValue, ParquetMetaDataReader},
        properties::{EnabledStatistics, WriterProperties, WriterPropertiesPtr},
        writer::{SerializedFileWriter, SerializedPageWriter, SerializedRowGroupWriter, TrackedWrite},
    },
    schema::types::{ColumnDescPtr, Type},
};
use ur_core::dataset::{Column, Kind, Row, Values};

use super::{categories, parallel};

/// The values that are made at once, few enough to stay in the cache.
const VALUES_AT_ONCE: usize = 4096;

/// A part, for which each thread encodes whole columns.
pub fn encode(columns: &[Column], rows: &[Row], threads: usize) -> Result<Vec<u8>> {
    let mut file = file_writer(columns)?;
    let described: Vec<_> = columns.iter().zip(file.schema_descr().columns()).collect();
    let properties = file.properties();
    let chunks = parallel::map(&described, threads, |&(&column, descriptor)| {
        encode_column(column, rows, descriptor.clone(), properties.clone())
    });
    let mut row_group = file.next_row_group()?;
    for chunk in chunks {
        let (pages, metadata) = chunk?;
        append_column(&mut row_group, &pages, metadata)?;
    }
    row_group.close()?;
    file.into_inner()
}

/// Gives the bytes of the whole file as they become known.
pub struct Joiner(SerializedFileWriter<Vec<u8>>);

impl Joiner {
    pub fn new(columns: &[Column], metadata: &BTreeMap<String, String>) -> Result<Self> {
        let mut file = file_writer(columns)?;
        for (key, value) in metadata {
            file.append_key_value_metadata(KeyValue::new(key.clone(), value.clone()));
        }
        Ok(Self(file))
    }

    pub fn append(&mut self, part: &[u8]) -> Result<Vec<u8>> {
        let part = Bytes::copy_from_slice(part);
        for source in ParquetMetaDataReader::new().parse_and_finish(&part)?.row_groups() {
            let mut row_group = self.0.next_row_group()?;
            for chunk in source.columns() {
                append_column(&mut row_group, &part, chunk.clone())?;
            }
            row_group.close()?;
        }
        self.take_bytes()
    }

    pub fn finish(&mut self) -> Result<Vec<u8>> {
        self.0.finish()?;
        self.take_bytes()
    }

    fn take_bytes(&mut self) -> Result<Vec<u8>> {
        self.0.flush()?;
        Ok(mem::take(self.0.inner_mut()))
    }
}

/// Copies the pages that `metadata` points to in `source`.
fn append_column(
    row_group: &mut SerializedRowGroupWriter<Vec<u8>>,
    source: &Bytes,
    metadata: ColumnChunkMetaData,
) -> Result<()> {
    let written = ColumnCloseResult {
        bytes_written: metadata.compressed_size() as u64,
        rows_written: metadata.num_values() as u64,
        metadata,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    };
    row_group.append_column(source, written)
}

fn file_writer(columns: &[Column]) -> Result<SerializedFileWriter<Vec<u8>>> {
    let fields = columns.iter().map(|&column| field(column).map(Arc::new)).collect::<Result<_>>()?;
    let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
    SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties(columns)))
}

fn field(column: Column) -> Result<Type> {
    let (physical, logical) = match column.kind() {
        Kind::Integer => (Physical::INT32, None),
        Kind::Float => (Physical::DOUBLE, None),
        Kind::Boolean => (Physical::BOOLEAN, None),
        Kind::Category | Kind::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    let field = Type::primitive_type_builder(column.name(), physical).with_repetition(Repetition::REQUIRED);
    field.with_logical_type(logical).build()
}

fn properties(columns: &[Column]) -> WriterProperties {
    let mut properties = WriterProperties::builder()
        .set_created_by(format!("ur version {}", env!("CARGO_PKG_VERSION")))
        .set_compression(Compression::SNAPPY)
        // A part's boards fill more than the usual 1 MB, and without a dictionary each would be stored many times.
        .set_dictionary_page_size_limit(64 << 20)
        .set_data_page_row_count_limit(usize::MAX)
        .set_statistics_enabled(EnabledStatistics::None)
        .set_offset_index_disabled(true);
    for column in columns {
        let path = column.name().into();
        properties = match column.kind() {
            Kind::Integer => properties.set_column_statistics_enabled(path, EnabledStatistics::Chunk),
            // Utilities hardly repeat.
            Kind::Float => properties.set_column_dictionary_enabled(path, false),
            Kind::Boolean | Kind::Category | Kind::Text => properties,
        };
    }
    properties.build()
}

fn encode_column(
    column: Column,
    rows: &[Row],
    descriptor: ColumnDescPtr,
    properties: WriterPropertiesPtr,
) -> Result<(Bytes, ColumnChunkMetaData)> {
    if column.kind() == Kind::Category {
        let Values::Codes(codes) = column.values(rows) else { unreachable!("a category has codes") };
        return categories::encode(column.labels(), &codes, descriptor);
    }
    if column.kind() == Kind::Integer
        && let Values::Integers(numbers) = column.values(rows)
        && let Some(encoded) = categories::encode_small(&numbers, descriptor.clone())?
    {
        return Ok(encoded);
    }
    let mut pages = TrackedWrite::new(Vec::new());
    let mut writer = get_column_writer(descriptor, properties, Box::new(SerializedPageWriter::new(&mut pages)));
    for rows in rows.chunks(VALUES_AT_ONCE) {
        match column.values(rows) {
            Values::Integers(numbers) => write::<Int32Type>(&mut writer, numbers),
            Values::Floats(numbers) => write::<DoubleType>(&mut writer, numbers),
            Values::Codes(booleans) => write::<BoolType>(&mut writer, booleans.iter().map(|&code| code == 1).collect()),
            Values::Texts(texts) => {
                let bytes = Bytes::copy_from_slice(texts.bytes());
                let texts = texts.offsets().windows(2).map(|ends| bytes.slice(ends[0]..ends[1]).into());
                write::<ByteArrayType>(&mut writer, texts.collect())
            }
        }?;
    }
    let metadata = writer.close()?.metadata;
    Ok((pages.into_inner()?.into(), metadata))
}

fn write<T: DataType>(writer: &mut ColumnWriter, values: Vec<T::T>) -> Result<usize> {
    get_typed_column_writer_mut::<T>(writer).write_batch(&values, None, None)
}
