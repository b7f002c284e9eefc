//! Safe, owning wrappers of the C API: the only `unsafe` code in the crate.
//!
//! Each call passes live handles, and pointers that come from references or from the helpers here. That is
//! all that the C API asks, and what "as the module says" means in the safety comments.

pub mod batch;
pub mod board;
pub mod dataset;
mod failure;
pub mod game;
mod job;
pub mod network;
pub mod picture;
pub mod player;
pub mod review;
pub mod schnapsen;
mod slot;
pub mod table;

use std::{
    ffi::{CString, c_char},
    path::Path,
    ptr,
};

pub use failure::check;
pub use job::Job;
use pyo3::{exceptions::PyValueError, prelude::*};
use royalur::error::UrStatus;
pub use slot::Slot;

/// A handle, freed when this is dropped.
pub struct Owned<T> {
    handle: *mut T,
    free: unsafe extern "C" fn(*mut T),
}

// SAFETY: the C API lets a handle move between threads.
unsafe impl<T> Send for Owned<T> {}
// SAFETY: it lets threads share a handle that none is changing, and only `&mut self` gives a pointer to change it by.
unsafe impl<T> Sync for Owned<T> {}

impl<T> Owned<T> {
    /// Takes the handle that `make` writes, which `free` must be the function to free.
    fn new(free: unsafe extern "C" fn(*mut T), make: impl FnOnce(*mut *mut T) -> UrStatus) -> PyResult<Self> {
        let mut handle = ptr::null_mut();
        check(make(&mut handle))?;
        Ok(Self { handle, free })
    }

    fn as_ptr(&self) -> *const T {
        self.handle
    }

    fn as_mut_ptr(&mut self) -> *mut T {
        self.handle
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and nothing else owns it.
        unsafe { (self.free)(self.handle) }
    }
}

/// The one output of a call.
#[inline]
fn fetch<T: Default>(call: impl FnOnce(*mut T) -> UrStatus) -> PyResult<T> {
    let mut output = T::default();
    check(call(&mut output))?;
    Ok(output)
}

/// The list that a call writes, given a buffer, its capacity and a place for the count.
fn fetch_list<T: Default + Clone>(call: impl Fn(*mut T, usize, *mut usize) -> UrStatus) -> PyResult<Vec<T>> {
    let mut items = vec![T::default(); fetch(|count| call(ptr::null_mut(), 0, count))?];
    check(call(items.as_mut_ptr(), items.len(), &mut 0))?;
    Ok(items)
}

/// The text that a call writes in the manner of `snprintf`.
fn fetch_text(call: impl Fn(*mut c_char, usize, *mut usize) -> UrStatus) -> PyResult<String> {
    try_text(call).map_err(failure::exception)
}

fn try_text(call: impl Fn(*mut c_char, usize, *mut usize) -> UrStatus) -> Result<String, UrStatus> {
    let (mut bytes, mut length) = (vec![0u8; 128], 0);
    loop {
        match call(bytes.as_mut_ptr().cast(), bytes.len(), &mut length) {
            UrStatus::UrOk => return Ok(String::from_utf8_lossy(&bytes[..length]).into_owned()),
            UrStatus::UrShortBuffer => bytes.resize(length + 1, 0),
            status => return Err(status),
        }
    }
}

/// Text for C. A NUL would end it early, so it becomes the symbol for one, which every parser refuses.
fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{2400}")).unwrap_or_default()
}

fn c_path(path: &Path) -> PyResult<CString> {
    CString::new(path.as_os_str().as_encoded_bytes()).map_err(|_| PyValueError::new_err("the path has a NUL in it"))
}
