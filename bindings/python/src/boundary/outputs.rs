//! Places for what a call writes.

use std::{ffi::c_char, ptr};

use numpy::{Element, IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use pyo3::{
    exceptions::{PyMemoryError, PyValueError},
    prelude::*,
};
use royalur::{error::UrStatus, position::UrPosition, squares::UR_NONE};

use super::{
    failure::{check, exception},
    text::try_text,
};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;
pub type Shaped<'py, T> = Bound<'py, PyArrayDyn<T>>;
pub type Positions<'py> = PyReadonlyArray1<'py, UrPosition>;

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

/// The array that a call writes without the GIL, given room for one of this shape.
pub fn fetch_array<'py, T: Element + Default + Clone>(
    py: Python<'py>,
    shape: &[usize],
    call: impl FnOnce(*mut T) -> UrStatus + Send,
) -> PyResult<Shaped<'py, T>> {
    let items = py.detach(|| {
        let mut items = rows(shape[0], shape[1..].iter().product())?;
        check(call(items.as_mut_ptr())).map(|()| items)
    })?;
    items.into_pyarray(py).reshape(shape)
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

/// C gives NaN for a figure that does not exist.
pub fn unless_nan(figure: f64) -> Option<f64> {
    (!figure.is_nan()).then_some(figure)
}

/// C gives `UR_NONE` for a number that does not exist.
pub fn unless_none(number: impl Into<i32>) -> Option<i32> {
    Some(number.into()).filter(|number| *number != UR_NONE)
}
