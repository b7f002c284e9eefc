//! Text and paths, to C and back.

use std::{
    ffi::{CString, c_char},
    path::Path,
};

use pyo3::{exceptions::PyValueError, prelude::*};
use royalur::error::UrStatus;

/// Text for C. A NUL would end it early, so it becomes the symbol for one, which every parser refuses.
pub fn c_text(text: &str) -> CString {
    // The library refuses far less than this, so the rest need not be copied.
    const BYTES_MAX: usize = 64 << 20;
    let end = (0..=text.len().min(BYTES_MAX)).rfind(|&end| text.is_char_boundary(end)).unwrap_or_default();
    CString::new(text[..end].replace('\0', "\u{2400}")).unwrap_or_default()
}

pub fn c_path(path: &Path) -> PyResult<CString> {
    CString::new(path.as_os_str().as_encoded_bytes()).map_err(|_| PyValueError::new_err("the path has a NUL in it"))
}

/// The text that a call writes in the manner of `snprintf`, given a buffer, its size and a place for the length.
pub fn try_text(call: impl Fn(*mut c_char, usize, *mut usize) -> UrStatus) -> Result<String, UrStatus> {
    let (mut bytes, mut length) = (vec![0u8; 128], 0);
    loop {
        match call(bytes.as_mut_ptr().cast(), bytes.len(), &mut length) {
            UrStatus::UrOk => return Ok(String::from_utf8_lossy(&bytes[..length]).into_owned()),
            UrStatus::UrShortBuffer => bytes.resize(length + 1, 0),
            status => return Err(status),
        }
    }
}
