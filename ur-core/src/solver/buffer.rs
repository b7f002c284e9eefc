//! Large arrays in memory maps.

use std::{fs::File, io, marker::PhantomData, slice};

use memmap2::{Mmap, MmapMut, MmapRaw};

use crate::{Error, ErrorKind, Result};

const HUGE_PAGE: usize = 2 << 20;

/// A type for which any bytes are a value.
pub(super) trait Plain: Copy {}

impl Plain for u8 {}
impl Plain for f32 {}
impl Plain for [f32; 16] {}

/// An array that starts as zeros, on a page boundary, and goes back to the system when dropped.
pub(super) struct Buffer<T> {
    map: MmapRaw,
    skipped: usize,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Plain> Buffer<T> {
    pub fn zeroed(length: usize) -> Result<Self> {
        let bytes = length * size_of::<T>();
        // Huge pages spare most page faults and address translations, but only where whole ones fit.
        let huge = bytes >= HUGE_PAGE / 2;
        let mapped = if huge { bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE } else { bytes.max(1) };
        let map = MmapRaw::from(MmapMut::map_anon(mapped).map_err(|cause| {
            let message = format!("cannot get {} MB of memory: {cause}", mapped.div_ceil(1_000_000));
            Error::new(ErrorKind::OutOfMemory, message).with_cause(cause)
        })?);
        #[cfg(target_os = "linux")]
        if huge {
            map.advise(memmap2::Advice::HugePage).ok();
        }
        let skipped = if huge { map.as_ptr().addr().wrapping_neg() % HUGE_PAGE } else { 0 };
        Ok(Self { map, skipped, length, items: PhantomData })
    }

    /// For kernels that write through a shared buffer. No slice of it may be alive while they do.
    pub fn pointer(&self) -> *mut T {
        self.map.as_mut_ptr().wrapping_add(self.skipped).cast()
    }

    #[inline]
    pub fn as_slice(&self) -> &[T] {
        // SAFETY: the map holds `length` aligned items, and any bytes are a `T`.
        unsafe { slice::from_raw_parts(self.pointer(), self.length) }
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        // SAFETY: as above, and the borrow is exclusive.
        unsafe { slice::from_raw_parts_mut(self.pointer(), self.length) }
    }
}

/// Bytes that no longer change: made here, or mapped from a file.
pub(super) enum Bytes {
    Made(Buffer<u8>),
    Mapped(Mmap),
}

impl Bytes {
    pub fn map(file: &File) -> io::Result<Self> {
        // SAFETY: we replace files by renaming, never in place. The docs ask the same of other programs.
        unsafe { Mmap::map(file) }.map(Self::Mapped)
    }

    #[inline]
    pub fn as_slice(&self) -> &[u8] {
        match self {
            Self::Made(buffer) => buffer.as_slice(),
            Self::Mapped(map) => map,
        }
    }
}

/// Starts fetching memory that will soon be read. Any address will do.
#[inline(always)]
pub(super) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
