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
/// Pointers are NULL or valid for the call. Any thread may call it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_file_replace(file: *const c_char, bytes: *const u8, length: usize) -> UrStatus {
    guard(|| {
        // SAFETY: `file` is NULL or ends in NUL, and `bytes` is NULL or has `length` bytes.
        let (file, bytes) = unsafe { (path(file)?, items(bytes, length, "bytes")?) };
        Ok(files::replace(file, |out| out.write_all(bytes))?)
    })
}
