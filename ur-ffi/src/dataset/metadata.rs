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
/// Unless NULL, `dataset` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_metadata_keys(
    dataset: *const UrDataset,
    schema: UrSchema,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `dataset` is a live handle.
        let dataset = &unsafe { borrow(dataset, "dataset") }?.0;
        let keys: Vec<_> = dataset.metadata(schema_of(schema)?).into_keys().collect();
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&keys.join(" "), buffer, capacity, length) }
    })
}

/// The value of one of ur_dataset_metadata_keys, as the text that a Parquet file holds.
///
/// `seed` may contain NUL. If the seed is not UTF-8, `seed` has U+FFFD in it and `seed_bytes` lists its bytes.
///
/// # Safety
/// Unless NULL, `dataset` is a live handle that no thread is changing, `key` ends in a NUL, `buffer` has room for
/// `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_metadata_value(
    dataset: *const UrDataset,
    schema: UrSchema,
    key: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `dataset` is a live handle and `key` ends in a NUL.
        let (dataset, key) = unsafe { (&borrow(dataset, "dataset")?.0, text(key, "key")?) };
        let metadata = dataset.metadata(schema_of(schema)?);
        let value = metadata.get(key).ok_or_else(|| out_of_range("key", format_args!("'{key}'")))?;
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&value.to_string(), buffer, capacity, length) }
    })
}
