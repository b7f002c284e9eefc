//! Everything that trusts a pointer from C or stops a panic from reaching it.

use std::{
    ffi::CStr,
    mem::MaybeUninit,
    panic::{self, AssertUnwindSafe},
    path::Path,
    ptr::{self, NonNull},
    slice,
};

use libc::c_char;
use ur_core::{
    Job, Record, Seed,
    machine::{list_for, reserve},
};

use crate::{
    error::{Failure, UrStatus, remember},
    job::default_job,
};

/// No call takes so much text, and its copies could use up the memory before it is refused.
const TEXT_LIMIT: usize = 2 * Record::LIMIT;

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

/// The item of a list that an index from C stands for.
pub(crate) fn item<'a, T>(list: &'a [T], index: usize, name: &str) -> Checked<&'a T> {
    list.get(index).ok_or_else(|| out_of_range(name, index))
}

/// Checks every item of a batch. A failure names the item, and has its `index` as a detail.
pub(crate) fn check_each<T, U>(batch: impl IntoIterator<Item = T>, check: impl Fn(T) -> Checked<U>) -> Checked<Vec<U>> {
    check_each_watched(batch, &default_job(), check)
}

/// The same, for a call that takes a job.
pub(crate) fn check_each_watched<T, U>(
    batch: impl IntoIterator<Item = T>,
    job: &Job,
    check: impl Fn(T) -> Checked<U>,
) -> Checked<Vec<U>> {
    const WHAT: &str = "a batch of so many items";
    let batch = batch.into_iter();
    let mut checked = list_for(batch.size_hint().0, WHAT)?;
    for (index, item) in batch.enumerate() {
        job.check_at(index)?;
        reserve(&mut checked, 1, WHAT)?;
        checked.push(check(item).map_err(|failure| failure.of_item(index))?);
    }
    Ok(checked)
}

/// A number from C as a narrower one.
pub(crate) fn narrow<T: TryFrom<i32>>(value: i32, name: &str) -> Checked<T> {
    T::try_from(value).map_err(|_| out_of_range(name, value))
}

/// A handle or struct to read.
///
/// # Safety
/// `pointer` is NULL, or points to a `T` that nothing changes or frees during `'a`.
pub(crate) unsafe fn borrow<'a, T>(pointer: *const T, name: &str) -> Checked<&'a T> {
    // SAFETY: unless NULL, `pointer` points to a `T` that stays as it is during `'a`.
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

/// A handle or struct to change.
///
/// # Safety
/// `pointer` is NULL, or points to a `T` that nothing else uses during `'a`.
pub(crate) unsafe fn borrow_mut<'a, T>(pointer: *mut T, name: &str) -> Checked<&'a mut T> {
    // SAFETY: unless NULL, `pointer` points to a `T` that only this reference reaches during `'a`.
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

/// Drops a handle.
///
/// # Safety
/// `handle` is NULL, or was made by [`Out::put_new`] and is never used again.
pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: `put_new` made it with `Box::into_raw`, and this is its last use.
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

/// An array to read.
///
/// # Safety
/// `pointer` is NULL, or points to `count` initialised items that nothing changes during `'a`.
pub(crate) unsafe fn items<'a, T>(pointer: *const T, count: usize, name: &str) -> Checked<&'a [T]> {
    let start = array_start(pointer.cast_mut(), count, name)?;
    // SAFETY: `start` is not NULL, and its `count` items are initialised, unchanging and within `isize::MAX` bytes.
    Ok(unsafe { slice::from_raw_parts(start, count) })
}

/// Like [`items`], for an array that the caller may leave out: NULL gives no items.
///
/// # Safety
/// `pointer` is NULL, or points to `count` initialised items that nothing changes during `'a`.
pub(crate) unsafe fn optional_items<'a, T>(pointer: *const T, count: usize, name: &str) -> Checked<&'a [T]> {
    // SAFETY: a `pointer` that is not NULL has `count` initialised items, which do not change.
    if pointer.is_null() { Ok(&[]) } else { unsafe { items(pointer, count, name) } }
}

/// An array for a batch call to fill. C need not have initialised it, so its slots can be written but not read.
///
/// # Safety
/// `pointer` is NULL, or points to room for `count` items that nothing else uses during `'a`.
pub(crate) unsafe fn items_mut<'a, T>(pointer: *mut T, count: usize, name: &str) -> Checked<&'a mut [MaybeUninit<T>]> {
    let start = array_start(pointer, count, name)?;
    // SAFETY: `start` is not NULL, and only this slice reaches its room for `count` items, which is within
    // `isize::MAX` bytes. Any bytes are a valid `MaybeUninit`.
    Ok(unsafe { slice::from_raw_parts_mut(start.cast(), count) })
}

/// Writes values into slots until either runs out.
#[inline]
pub(crate) fn fill<T>(slots: &mut [MaybeUninit<T>], values: impl IntoIterator<Item = T>) {
    for (slot, value) in slots.iter_mut().zip(values) {
        slot.write(value);
    }
}

/// Fills each slot from the input of the same index. A failure names the item, and has its `index` as a detail.
#[inline]
pub(crate) fn fill_checked<I, T>(
    slots: &mut [MaybeUninit<T>],
    inputs: impl IntoIterator<Item = I>,
    convert: impl Fn(I) -> Checked<T>,
) -> Checked<()> {
    let job = default_job();
    for (index, (slot, input)) in slots.iter_mut().zip(inputs).enumerate() {
        job.check_at(index)?;
        slot.write(convert(input).map_err(|failure| failure.of_item(index))?);
    }
    Ok(())
}

/// # Safety
/// `pointer` is NULL, or points to bytes that end in a NUL and that nothing changes during `'a`.
unsafe fn c_string<'a>(pointer: *const c_char, name: &str) -> Checked<&'a CStr> {
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: `pointer` is not NULL, so its bytes end in a NUL and do not change.
    Ok(unsafe { CStr::from_ptr(pointer) })
}

/// Text, which must be UTF-8.
///
/// # Safety
/// `pointer` is NULL, or points to bytes that end in a NUL and that nothing changes during `'a`.
pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Checked<&'a str> {
    // SAFETY: unless NULL, `pointer` ends in a NUL and does not change.
    let text = unsafe { c_string(pointer, name) }?;
    if text.count_bytes() > TEXT_LIMIT {
        return Err(Failure::new(UrStatus::UrTooLarge, format!("{name} may be at most {} MB", TEXT_LIMIT >> 20)));
    }
    text.to_str().map_err(|_| Failure::new(UrStatus::UrBadUtf8, format!("{name} is not UTF-8")))
}

/// A path, which on Unix may be any bytes.
///
/// # Safety
/// `pointer` is NULL, or points to bytes that end in a NUL and that nothing changes during `'a`.
pub(crate) unsafe fn path<'a>(pointer: *const c_char) -> Checked<&'a Path> {
    #[cfg(unix)]
    let name = {
        use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
        // SAFETY: unless NULL, `pointer` ends in a NUL and does not change.
        OsStr::from_bytes(unsafe { c_string(pointer, "path") }?.to_bytes())
    };
    #[cfg(not(unix))]
    // SAFETY: unless NULL, `pointer` ends in a NUL and does not change.
    let name = unsafe { text(pointer, "path") }?;
    Ok(Path::new(name))
}

/// A copy of a seed of the dice.
///
/// # Safety
/// `pointer` is NULL, or points to `length` initialised bytes.
pub(crate) unsafe fn seed(pointer: *const u8, length: usize) -> Checked<Seed> {
    // One byte past the limit is enough to be refused.
    let length = length.min(Seed::LIMIT + 1);
    // SAFETY: unless NULL, `pointer` holds at least `length` bytes.
    let bytes = unsafe { items(pointer, length, "seed") }?;
    Ok(Seed::new(bytes)?)
}

/// An output that has been checked, so that a call can fail for NULL before it changes anything.
pub(crate) struct Out<T>(NonNull<T>);

/// The place for one output.
///
/// # Safety
/// `pointer` is NULL, or a `T` may be written to it for as long as the result is kept.
pub(crate) unsafe fn out<T>(pointer: *mut T, name: &str) -> Checked<Out<T>> {
    NonNull::new(pointer).map(Out).ok_or_else(|| null(name))
}

/// The place for a struct that begins with the size that its caller knows, so that later releases can extend it.
///
/// # Safety
/// `T` begins with a `usize`. `pointer` is NULL, or that field is set and so many bytes may be written.
pub(crate) unsafe fn out_sized<T>(pointer: *mut T, name: &str) -> Checked<Out<T>> {
    let place = NonNull::new(pointer).ok_or_else(|| null(name))?;
    // SAFETY: the pointer is not NULL, so it leads to the size that the caller set.
    let size = unsafe { place.cast::<usize>().read() };
    if size < size_of::<T>() {
        return Err(out_of_range(&format!("the size of {name}"), size));
    }
    Ok(Out(place))
}

/// Writes an output that the caller may decline by passing NULL.
///
/// # Safety
/// `pointer` is NULL, or a `T` may be written to it.
pub(crate) unsafe fn put_if_wanted<T>(pointer: *mut T, value: T) -> Checked<()> {
    NonNull::new(pointer).map_or(Ok(()), |pointer| Out(pointer).put(value))
}

impl<T> Out<T> {
    pub fn put(self, value: T) -> Checked<()> {
        // SAFETY: an `Out` is made only from a pointer that may be written while the `Out` is kept.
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
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` items and `count` is writable. Neither overlaps what `list` reads.
pub(crate) unsafe fn put_items<T>(
    list: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    buffer: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Checked<()> {
    let list = list.into_iter();
    let size = list.len();
    if !buffer.is_null() {
        // SAFETY: `buffer` has room of its own for `capacity` items, and no more are taken.
        fill(unsafe { items_mut(buffer, size.min(capacity), "buffer") }?, list);
    }
    // SAFETY: `count` is NULL or writable.
    unsafe { report_size(size, size, !buffer.is_null(), capacity, count) }
}

/// Writes text as `snprintf` does, except that it never cuts a character in two.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable. Neither overlaps `text`.
pub(crate) unsafe fn put_text(text: &str, buffer: *mut c_char, capacity: usize, length: *mut usize) -> Checked<()> {
    if !buffer.is_null() && capacity > 0 {
        let mut end = text.len().min(capacity - 1);
        while !text.is_char_boundary(end) {
            end -= 1;
        }
        // SAFETY: `end` bytes and their NUL fit in the `capacity` of `buffer`, which does not overlap `text`.
        unsafe {
            ptr::copy_nonoverlapping(text.as_ptr(), buffer.cast(), end);
            buffer.add(end).write(0);
        }
    }
    // SAFETY: `length` is NULL or writable.
    unsafe { report_size(text.len(), text.len() + 1, !buffer.is_null(), capacity, length) }
}

/// Tells the caller an output's `size`, and fails if a buffer's `capacity` is less than is `needed`.
///
/// # Safety
/// `to` is NULL or writable.
pub(crate) unsafe fn report_size(
    size: usize,
    needed: usize,
    has_buffer: bool,
    capacity: usize,
    to: *mut usize,
) -> Checked<()> {
    let asks_for_size_alone = !has_buffer && capacity == 0 && !to.is_null();
    if !has_buffer && !asks_for_size_alone {
        return Err(null("buffer"));
    }
    // SAFETY: `to` is NULL or writable.
    unsafe { put_if_wanted(to, size) }?;
    if has_buffer && capacity < needed {
        return Err(short_buffer("the buffer", capacity, needed));
    }
    Ok(())
}

pub(crate) fn short_buffer(name: &str, capacity: usize, needed: usize) -> Failure {
    Failure::new(UrStatus::UrShortBuffer, format!("{name} has room for {capacity}, and {needed} are needed"))
}
