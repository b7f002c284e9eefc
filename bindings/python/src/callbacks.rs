//! How a player of the C API calls a Python function, which is its context.

use std::{
    ffi::{c_int, c_void},
    ptr, slice,
};

use numpy::{Element, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use royalur::{batch::UR_ACTIONS, position::UrPosition};

use crate::boundary::{call_back, require_length};

/// # Safety
/// `items` holds `count` items.
unsafe fn array_of<T: Element>(py: Python<'_>, items: *const T, count: usize) -> Bound<'_, PyArray1<T>> {
    // SAFETY: `items` holds `count` items.
    PyArray1::from_slice(py, unsafe { slice::from_raw_parts(items, count) })
}

/// # Safety
/// `room` is the library's own room for `count` items.
unsafe fn copy_out<T: Element + Copy>(answer: PyReadonlyArray1<'_, T>, room: *mut T, count: usize) -> PyResult<()> {
    let answer = answer.as_slice()?;
    require_length(answer, count)?;
    // SAFETY: the answer has `count` items, and `room` is another place for as many.
    unsafe { ptr::copy_nonoverlapping(answer.as_ptr(), room, count) };
    Ok(())
}

/// The model maps an array of position codes to a float32 array of their values.
///
/// # Safety
/// `model` is a live Python object, `positions` holds `count` codes, and `values` has room for as many numbers.
pub unsafe extern "C" fn evaluate(
    model: *mut c_void,
    positions: *const UrPosition,
    count: usize,
    values: *mut f32,
) -> c_int {
    // SAFETY: `model` is a live Python object, and both arrays have `count` items.
    call_back(|py| unsafe {
        let answer = Bound::from_borrowed_ptr(py, model.cast()).call1((array_of(py, positions, count),))?;
        copy_out(answer.extract()?, values, count)
    })
}

/// The policy maps arrays of codes, rolls and plies to a flat array of int32 actions or of float64 scores.
///
/// # Safety
/// `policy` is a live Python object, `scores` has room for `count` rows, and the other arrays have `count` items.
pub unsafe extern "C" fn answer(
    policy: *mut c_void,
    positions: *const UrPosition,
    rolls: *const u8,
    plies: *const u64,
    count: usize,
    actions: *mut i32,
    scores: *mut f64,
) -> c_int {
    // SAFETY: `policy` is a live Python object, `scores` has `count` rows, and the other arrays have `count` items.
    call_back(|py| unsafe {
        let decisions = (array_of(py, positions, count), array_of(py, rolls, count), array_of(py, plies, count));
        let answer = Bound::from_borrowed_ptr(py, policy.cast()).call1(decisions)?;
        match answer.extract() {
            Ok(given) => copy_out(given, scores, count * UR_ACTIONS),
            Err(_) => copy_out(answer.extract()?, actions, count),
        }
    })
}
