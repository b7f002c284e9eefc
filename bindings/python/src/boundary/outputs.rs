//! Places for what a call writes.

use std::{ffi::c_char, ptr};

use numpy::{Element, IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use pyo3::{
    exceptions::{PyMemoryError, PyValueError},
    prelude::*,
};
use royalur::{
    error::UrStatus,
    job::{ur_free_sweeps, ur_memory_available},
    position::UrPosition,
    squares::UR_NONE,
};

use super::{
    failure::{check, exception},
    job::interruptible,
    text::try_text,
};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;
pub type Shaped<'py, T> = Bound<'py, PyArrayDyn<T>>;
pub type Positions<'py> = PyReadonlyArray1<'py, UrPosition>;

/// Filling so much memory takes some milliseconds.
const QUICK_BYTES: usize = 16 << 20;

/// The value that a call writes, given a place for one.
#[inline]
pub fn fetch<T: Default>(call: impl FnOnce(*mut T) -> UrStatus) -> PyResult<T> {
    let mut output = T::default();
    check(call(&mut output))?;
    Ok(output)
}

/// The same for a struct that must be told its size.
///
/// # Safety
/// `T` begins with a `usize`, which is that size.
pub unsafe fn fetch_sized<T: Default>(call: impl FnOnce(*mut T) -> UrStatus) -> PyResult<T> {
    fetch(|output: *mut T| {
        // SAFETY: `output` points to a `T`, which begins with a `usize`.
        unsafe { output.cast::<usize>().write(size_of::<T>()) };
        call(output)
    })
}

/// The list that a call writes, given a buffer, its size in items and a place for the count.
pub fn fetch_list<T: Default + Clone>(call: impl Fn(*mut T, usize, *mut usize) -> UrStatus) -> PyResult<Vec<T>> {
    let count = fetch(|count| call(ptr::null_mut(), 0, count))?;
    let mut items = rows(count, 1)?;
    check(call(items.as_mut_ptr(), items.len(), &mut 0))?;
    Ok(items)
}

/// The text that a call writes, given a buffer, its size in bytes and a place for the length.
pub fn fetch_text(call: impl Fn(*mut c_char, usize, *mut usize) -> UrStatus) -> PyResult<String> {
    try_text(call).map_err(exception)
}

/// The array that a call writes, [`interruptible`], given room for one of this shape.
pub fn fetch_array<'py, T: Element + Default + Clone>(
    py: Python<'py>,
    shape: &[usize],
    call: impl FnOnce(*mut T) -> UrStatus + Send,
) -> PyResult<Shaped<'py, T>> {
    let items = interruptible(py, || {
        let mut items = rows(shape[0], shape[1..].iter().product())?;
        check(call(items.as_mut_ptr())).map(|()| items)
    })?;
    items.into_pyarray(py).reshape(shape)
}

/// Room for `count` rows of `width` items, or `MemoryError` where `vec!` would end the process.
pub fn rows<T: Default + Clone>(count: usize, width: usize) -> PyResult<Vec<T>> {
    let (mut rows, length) = (Vec::new(), count.saturating_mul(width));
    reserve(&mut rows, length)?;
    loop {
        rows.resize(length.min(rows.len() + QUICK_BYTES / size_of::<T>()), T::default());
        if rows.len() == length {
            return Ok(rows);
        }
        Python::attach(|py| py.check_signals())?;
    }
}

/// The items as a list, or `MemoryError` where `Iterator::collect` would end the process. It is open to Ctrl-C.
pub fn collect<T>(py: Python<'_>, items: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    const ITEMS_BETWEEN_CHECKS: usize = 1 << 12;
    let mut list = Vec::new();
    reserve(&mut list, items.size_hint().0)?;
    for item in items {
        let length = list.len();
        if length == list.capacity() {
            reserve(&mut list, length / 2 + 16)?;
        }
        if length.is_multiple_of(ITEMS_BETWEEN_CHECKS) {
            py.check_signals()?;
        }
        list.push(item?);
    }
    Ok(list)
}

fn reserve<T>(list: &mut Vec<T>, more: usize) -> PyResult<()> {
    let bytes = more.saturating_mul(size_of::<T>());
    // Beyond the memory of the machine or of a control group, allocating succeeds and the process is killed later.
    let mut fits =
        || (bytes <= QUICK_BYTES || bytes as u64 <= ur_memory_available()) && list.try_reserve_exact(more).is_ok();
    if fits() || (ur_free_sweeps() > 0 && fits()) {
        return Ok(());
    }
    Err(PyMemoryError::new_err(format!("there is no room for an array of {} MB", bytes.div_ceil(1_000_000))))
}

pub fn require_length<T>(items: &[T], length: usize) -> PyResult<()> {
    if items.len() == length { Ok(()) } else { Err(PyValueError::new_err("the arrays differ in length")) }
}

/// C gives NaN for a figure that does not exist.
pub fn unless_nan(figure: f64) -> Option<f64> {
    (!figure.is_nan()).then_some(figure)
}

/// C gives `UR_NONE` for a number that does not exist.
pub fn unless_none(number: impl Into<i32>) -> Option<i32> {
    Some(number.into()).filter(|number| *number != UR_NONE)
}
