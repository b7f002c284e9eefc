//! Handles that free themselves.

use std::ptr;

use pyo3::prelude::*;
use royalur::error::UrStatus;

use super::failure::check;

/// A handle, live until this is dropped. Only `&mut self` gives a pointer to change it by.
pub struct Owned<T> {
    handle: *mut T,
    free: unsafe extern "C" fn(*mut T),
}

// SAFETY: like a `Box<T>`, it is the only owner of its `T`, so moving it moves just that.
unsafe impl<T: Send> Send for Owned<T> {}
// SAFETY: a shared `Owned` gives only a `const` pointer, so sharing it is sharing a `&T`.
unsafe impl<T: Sync> Sync for Owned<T> {}

impl<T> Owned<T> {
    /// Calls `make` with a place for one handle, and takes the handle.
    ///
    /// # Safety
    /// If `make` succeeds, it has written NULL or a handle that nothing else owns, and `free` frees it.
    pub unsafe fn new(
        free: unsafe extern "C" fn(*mut T),
        make: impl FnOnce(*mut *mut T) -> UrStatus,
    ) -> PyResult<Self> {
        let mut handle = ptr::null_mut();
        check(make(&mut handle))?;
        Ok(Self { handle, free })
    }

    pub fn as_ptr(&self) -> *const T {
        self.handle
    }

    pub fn as_mut_ptr(&mut self) -> *mut T {
        self.handle
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: nothing else owns the handle, and `free` is the function for it.
        unsafe { (self.free)(self.handle) }
    }
}
