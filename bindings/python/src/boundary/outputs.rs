//! Places for what a call writes.

use std::{ffi::c_char, ptr};

use pyo3::{
    exceptions::{PyMemoryError, PyValueError},
    prelude::*,
};
use royalur::error::UrStatus;

use super::{
    failure::{check, exception},
    text::try_text,
};

/// The value that a call writes, given a place for one.
#[inline]
pub fn fetch<T: Default>(call: impl FnOnce(*mut T) -> UrStatus) -> PyResult<T> {
    let mut output = T::default();
    check(call(&mut output))?;
    Ok(output)
}

/// The list that a call writes, given a buffer, its size in items and a place for the count.
pub fn fetch_list<T: Default + Clone>(call: impl Fn(*mut T, usize, *mut usize) -> UrStatus) -> PyResult<Vec<T>> {
    let count = fetch(|count| call(ptr::null_mut(), 0, count))?;
    let mut items = vec![T::default(); count];
    check(call(items.as_mut_ptr(), items.len(), &mut 0))?;
    Ok(items)
}

/// The text that a call writes, given a buffer, its size in bytes and a place for the length.
pub fn fetch_text(call: impl Fn(*mut c_char, usize, *mut usize) -> UrStatus) -> PyResult<String> {
    try_text(call).map_err(exception)
}

/// Room for `count` rows of `width` items, or `MemoryError` where `vec!` would end the process.
pub fn rows<T: Default + Clone>(count: usize, width: usize) -> PyResult<Vec<T>> {
    let (mut rows, length) = (Vec::new(), count.saturating_mul(width));
    rows.try_reserve_exact(length).map_err(|_| PyMemoryError::new_err(format!("no room for {count} rows")))?;
    rows.resize(length, T::default());
    Ok(rows)
}

pub fn require_length<T>(items: &[T], length: usize) -> PyResult<()> {
    if items.len() == length { Ok(()) } else { Err(PyValueError::new_err("the arrays differ in length")) }
}
