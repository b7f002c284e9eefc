//! Files of the caller's own.

use libc::c_char;
use ur_core::files;

use crate::{
    boundary::{guard, items, path},
    error::UrStatus,
};

/// Writes `length` bytes to a file as the library writes its own: afterwards it is either whole or as it was.
///
/// A link is followed. An existing file keeps its permissions, and is refused if they forbid writing. A device or pipe
/// is written directly.
///
/// # Safety
/// Unless NULL, `file` ends in a NUL and `bytes` holds `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_file_replace(file: *const c_char, bytes: *const u8, length: usize) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `file` ends in a NUL and `bytes` holds `length` bytes.
        let (file, bytes) = unsafe { (path(file)?, items(bytes, length, "bytes")?) };
        Ok(files::replace(file, |out| out.write_all(bytes))?)
    })
}

/// Fails now, rather than after a long job, if the library could not begin to write this file. It changes nothing.
///
/// # Safety
/// Unless NULL, `file` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_file_check_writable(file: *const c_char) -> UrStatus {
    // SAFETY: unless NULL, `file` ends in a NUL.
    guard(|| Ok(files::check_writable(unsafe { path(file) }?)?))
}
