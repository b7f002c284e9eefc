//! What a file records of the recipe that made it.

use libc::c_char;

use super::{
    UrDataset,
    columns::{UrSchema, schema_of},
};
use crate::{
    boundary::{borrow, guard, out_of_range, put_text, text},
    error::UrStatus,
};

/// The keys of the metadata that a file of this dataset should have, sorted, with a space between them. They name
/// everything that decides the rows and their columns. More keys may be added.
///
/// # Safety
/// `dataset` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_metadata_keys(
    dataset: *const UrDataset,
    schema: UrSchema,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: the handle is NULL or live, and `buffer` is NULL or has room for `capacity` bytes.
    guard(|| unsafe {
        let keys: Vec<_> = borrow(dataset, "dataset")?.0.metadata(schema_of(schema)?).into_keys().collect();
        put_text(&keys.join(" "), buffer, capacity, length)
    })
}

/// The value of one of ur_dataset_metadata_keys, as the text that a Parquet file holds.
///
/// `seed` may contain NUL. If the seed is not UTF-8, `seed` has U+FFFD in it and `seed_bytes` lists its bytes.
///
/// # Safety
/// `dataset` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_metadata_value(
    dataset: *const UrDataset,
    schema: UrSchema,
    key: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: the handle is NULL or live, `key` is NULL or ends in NUL, and `buffer` is NULL or has room for
    // `capacity` bytes.
    guard(|| unsafe {
        let (metadata, key) = (borrow(dataset, "dataset")?.0.metadata(schema_of(schema)?), text(key, "key")?);
        let value = metadata.get(key).ok_or_else(|| out_of_range("key", format_args!("'{key}'")))?;
        put_text(&value.to_string(), buffer, capacity, length)
    })
}
