//! Large arrays in pages of their own.

use std::{alloc::Layout, marker::PhantomData, slice};

use super::{block::Segment, pages::Pages};
use crate::{Error, ErrorKind, Result};

/// A type that can be read straight from fresh pages of memory.
///
/// # Safety
/// Any bytes are a value of the type, and its alignment is no more than a page's.
pub(super) unsafe trait Plain: Copy {}

// SAFETY: every byte is a `u8`, which needs no alignment.
unsafe impl Plain for u8 {}
// SAFETY: a segment is eight `f32`s, which any bytes are, and is aligned to 32.
unsafe impl Plain for Segment {}

/// An array that starts as zeros, on a page boundary, and goes back to the system when dropped.
pub(super) struct Buffer<T> {
    pages: Pages,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Plain> Buffer<T> {
    pub fn zeroed(length: usize) -> Result<Self> {
        let layout = Layout::array::<T>(length)
            .map_err(|_| Error::new(ErrorKind::OutOfMemory, "that much memory cannot be addressed"))?;
        Ok(Self { pages: Pages::zeroed(layout.size())?, length, items: PhantomData })
    }

    /// The most bytes of memory that an array of this length takes up.
    pub fn footprint(length: usize) -> u64 {
        Pages::footprint(length as u64 * size_of::<T>() as u64)
    }

    fn pointer(&self) -> *mut T {
        self.pages.start().cast()
    }

    #[inline]
    pub fn as_slice(&self) -> &[T] {
        // SAFETY: the pages hold `length` items from a page boundary on, and `Plain` makes any bytes there a `T`.
        unsafe { slice::from_raw_parts(self.pointer(), self.length) }
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        // SAFETY: the pages hold `length` aligned items, any bytes are a `T`, and `self` is borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.pointer(), self.length) }
    }
}

/// Bytes that no longer change: made here, handed over, or mapped from a file.
pub(super) enum Bytes {
    Made(Buffer<u8>),
    Given(Vec<u8>),
    #[cfg(feature = "files")]
    Mapped(memmap2::Mmap),
}

impl Bytes {
    #[inline]
    pub fn as_slice(&self) -> &[u8] {
        match self {
            Self::Made(buffer) => buffer.as_slice(),
            Self::Given(bytes) => bytes,
            #[cfg(feature = "files")]
            Self::Mapped(map) => map,
        }
    }
}
