//! Everything that trusts a pointer from C or stops a panic from reaching it.
//!
//! The `unsafe` functions here share one condition: the pointer is NULL, or valid as the header's conventions say.

use std::{
    ffi::CStr,
    panic::{self, AssertUnwindSafe},
    path::Path,
    ptr::{self, NonNull},
    slice,
};

use libc::c_char;
use ur_core::Seed;

use crate::error::{Failure, UrStatus, remember};

pub(crate) type Checked<T> = Result<T, Failure>;

/// Runs the body of an exported function, turning its failure or panic into a status.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Checked<()>) -> UrStatus {
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => UrStatus::UrOk,
        Ok(Err(failure)) => remember(failure),
        Err(cause) => {
            let text = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
            remember(Failure::new(UrStatus::UrInternal, format!("a bug in libroyalur: {}", text.unwrap_or("panic"))))
        }
    }
}

pub(crate) fn null(name: &str) -> Failure {
    Failure::new(UrStatus::UrNullArgument, format!("{name} is NULL"))
}

/// The failure for a number from C that stands for nothing.
pub(crate) fn out_of_range(name: &str, value: impl std::fmt::Display) -> Failure {
    Failure::new(UrStatus::UrBadArgument, format!("{name} may not be {value}"))
}

/// The one of `choices` that a number from C stands for.
pub(crate) fn choice<T: Copy>(choices: &[T], index: impl Into<i64>, name: &str) -> Checked<T> {
    let index = index.into();
    usize::try_from(index).ok().and_then(|index| choices.get(index)).copied().ok_or_else(|| out_of_range(name, index))
}

/// Checks every item of a batch. A failure names the item, and has its `index` as a detail.
pub(crate) fn check_each<T, U>(batch: impl IntoIterator<Item = T>, check: impl Fn(T) -> Checked<U>) -> Checked<Vec<U>> {
    batch.into_iter().enumerate().map(|(index, item)| check(item).map_err(|failure| failure.of_item(index))).collect()
}

/// A number from C as a narrower one.
pub(crate) fn narrow<T: TryFrom<i32>>(value: i32, name: &str) -> Checked<T> {
    T::try_from(value).map_err(|_| out_of_range(name, value))
}

pub(crate) unsafe fn borrow<'a, T>(pointer: *const T, name: &str) -> Checked<&'a T> {
    // SAFETY: this module's condition.
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

pub(crate) unsafe fn borrow_mut<'a, T>(pointer: *mut T, name: &str) -> Checked<&'a mut T> {
    // SAFETY: this module's condition.
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

/// Drops a handle made by [`Out::put_new`].
pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: this module's condition; handles are boxes.
        drop(unsafe { Box::from_raw(handle) });
    }
}

/// The start of an array of `count` items, which may be NULL if it is empty.
fn array_start<T>(pointer: *mut T, count: usize, name: &str) -> Checked<*mut T> {
    match count {
        0 => Ok(ptr::dangling_mut()),
        _ if pointer.is_null() => Err(null(name)),
        _ if count > isize::MAX as usize / size_of::<T>() => Err(out_of_range(&format!("the length of {name}"), count)),
        _ => Ok(pointer),
    }
}

pub(crate) unsafe fn items<'a, T>(pointer: *const T, count: usize, name: &str) -> Checked<&'a [T]> {
    // SAFETY: this module's condition, and the checks of `array_start`.
    Ok(unsafe { slice::from_raw_parts(array_start(pointer.cast_mut(), count, name)?, count) })
}

/// An array for a batch call to fill. `T` is plain numbers, so whatever C left there is a valid one.
pub(crate) unsafe fn items_mut<'a, T>(pointer: *mut T, count: usize, name: &str) -> Checked<&'a mut [T]> {
    // SAFETY: this module's condition, and the checks of `array_start`.
    Ok(unsafe { slice::from_raw_parts_mut(array_start(pointer, count, name)?, count) })
}

unsafe fn c_string<'a>(pointer: *const c_char, name: &str) -> Checked<&'a CStr> {
    // SAFETY: this module's condition, which for text includes its NUL.
    unsafe { borrow(pointer, name).map(|_| CStr::from_ptr(pointer)) }
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Checked<&'a str> {
    // SAFETY: this module's condition.
    let text = unsafe { c_string(pointer, name) }?.to_str();
    text.map_err(|_| Failure::new(UrStatus::UrBadUtf8, format!("{name} is not UTF-8")))
}

/// A path, which on Unix may be any bytes.
pub(crate) unsafe fn path<'a>(pointer: *const c_char) -> Checked<&'a Path> {
    #[cfg(unix)]
    // SAFETY: this module's condition.
    let name: &std::ffi::OsStr =
        std::os::unix::ffi::OsStrExt::from_bytes(unsafe { c_string(pointer, "path") }?.to_bytes());
    #[cfg(not(unix))]
    // SAFETY: this module's condition.
    let name = unsafe { text(pointer, "path") }?;
    Ok(Path::new(name))
}

pub(crate) unsafe fn seed(pointer: *const u8, length: usize) -> Checked<Seed> {
    // SAFETY: this module's condition. One byte past the limit is enough to be refused.
    Ok(Seed::new(unsafe { items(pointer, length.min(Seed::LIMIT + 1), "seed") }?)?)
}

/// An output that has been checked, so that a call can fail for NULL before it changes anything.
pub(crate) struct Out<T>(NonNull<T>);

pub(crate) unsafe fn out<T>(pointer: *mut T, name: &str) -> Checked<Out<T>> {
    NonNull::new(pointer).map(Out).ok_or_else(|| null(name))
}

/// Writes an output that the caller may decline by passing NULL.
pub(crate) unsafe fn put_if_wanted<T>(pointer: *mut T, value: T) -> Checked<()> {
    NonNull::new(pointer).map_or(Ok(()), |pointer| Out(pointer).put(value))
}

impl<T> Out<T> {
    pub fn put(self, value: T) -> Checked<()> {
        // SAFETY: the condition under which `out` made it.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

impl<T> Out<*mut T> {
    /// Gives the caller a new handle.
    pub fn put_new(self, value: T) -> Checked<()> {
        self.put(Box::into_raw(Box::new(value)))
    }
}

/// Writes as many items as fit, and how many there are.
pub(crate) unsafe fn put_items<T>(
    list: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    buffer: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Checked<()> {
    let list = list.into_iter();
    // SAFETY: this module's condition. No more than `capacity` items are written.
    unsafe {
        let fits = report_size(list.len(), list.len(), buffer.is_null(), capacity, count);
        if !buffer.is_null() {
            list.take(capacity).enumerate().for_each(|(index, item)| buffer.add(index).write(item));
        }
        fits
    }
}

/// Writes text as `snprintf` does, except that it never cuts a character in two.
pub(crate) unsafe fn put_text(text: &str, buffer: *mut c_char, capacity: usize, length: *mut usize) -> Checked<()> {
    // SAFETY: this module's condition. The bytes and their NUL number at most `capacity`.
    unsafe {
        if !buffer.is_null() && capacity > 0 {
            let end = (0..capacity.min(text.len() + 1)).rfind(|end| text.is_char_boundary(*end)).unwrap_or(0);
            ptr::copy_nonoverlapping(text.as_ptr(), buffer.cast(), end);
            buffer.add(end).write(0);
        }
        report_size(text.len(), text.len() + 1, buffer.is_null(), capacity, length)
    }
}

unsafe fn report_size(size: usize, needed: usize, no_buffer: bool, capacity: usize, to: *mut usize) -> Checked<()> {
    if no_buffer && (capacity > 0 || to.is_null()) {
        return Err(null("buffer"));
    }
    // SAFETY: this module's condition.
    unsafe { put_if_wanted(to, size) }?;
    if no_buffer || needed <= capacity {
        return Ok(());
    }
    Err(Failure::new(UrStatus::UrShortBuffer, format!("the buffer has room for {capacity}, and {needed} are needed")))
}
