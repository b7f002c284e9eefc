//! Large arrays in memory maps.

use std::{alloc::Layout, marker::PhantomData, slice};

use memmap2::{Mmap, MmapMut, MmapRaw};

use crate::{Error, ErrorKind, Result};

const HUGE_PAGE: usize = 2 << 20;

/// A type that can be read straight from fresh pages of memory.
///
/// # Safety
/// Any bytes are a value of the type, and its alignment is no more than a page's.
pub(super) unsafe trait Plain: Copy {}

// SAFETY: every byte is a `u8`, which needs no alignment.
unsafe impl Plain for u8 {}
// SAFETY: any four bytes are an `f32`, which is aligned to four.
unsafe impl Plain for f32 {}
// SAFETY: an array has no padding and the alignment of its items, and any bytes are `f32`s.
unsafe impl Plain for [f32; 16] {}

/// An array that starts as zeros, on a page boundary, and goes back to the system when dropped.
pub(super) struct Buffer<T> {
    map: MmapRaw,
    /// The bytes of the map before the first item.
    skipped: usize,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Plain> Buffer<T> {
    pub fn zeroed(length: usize) -> Result<Self> {
        let bytes =
            Layout::array::<T>(length).map_err(|_| out_of_memory("that much memory cannot be addressed"))?.size();
        // Huge pages spare most page faults and address translations, but only where whole ones fit.
        let huge = bytes >= HUGE_PAGE / 2;
        let mapped = if huge { bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE } else { bytes.max(1) };
        let map = MmapRaw::from(MmapMut::map_anon(mapped).map_err(|cause| {
            let megabytes = mapped.div_ceil(1_000_000);
            out_of_memory(format!("cannot get {megabytes} MB of memory: {cause}")).with_cause(cause)
        })?);
        #[cfg(target_os = "linux")]
        if huge {
            map.advise(memmap2::Advice::HugePage).ok();
        }
        let skipped = if huge { map.as_ptr().addr().next_multiple_of(HUGE_PAGE) - map.as_ptr().addr() } else { 0 };
        Ok(Self { map, skipped, length, items: PhantomData })
    }

    /// The address of the first item, for threads that each write a part of their own.
    pub fn pointer(&self) -> *mut T {
        self.map.as_mut_ptr().wrapping_add(self.skipped).cast()
    }

    #[inline]
    pub fn as_slice(&self) -> &[T] {
        // SAFETY: the map holds `length` items from a page boundary on, and `Plain` makes any bytes there a `T`.
        unsafe { slice::from_raw_parts(self.pointer(), self.length) }
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        // SAFETY: the map holds `length` aligned items, any bytes are a `T`, and `self` is borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.pointer(), self.length) }
    }
}

fn out_of_memory(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::OutOfMemory, message)
}

/// Bytes that no longer change: made here, or mapped from a file.
pub(super) enum Bytes {
    Made(Buffer<u8>),
    Mapped(Mmap),
}

impl Bytes {
    #[inline]
    pub fn as_slice(&self) -> &[u8] {
        match self {
            Self::Made(buffer) => buffer.as_slice(),
            Self::Mapped(map) => map,
        }
    }
}
