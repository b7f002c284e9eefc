//! Zeroed memory that begins on a page boundary.

use crate::{Error, ErrorKind, Result};

const PAGE: usize = 4096;
const HUGE_PAGE: usize = 2 << 20;

/// Bytes that go back to the system when dropped.
pub(super) struct Pages {
    block: Block,
    /// The bytes of the block before the boundary.
    skipped: usize,
}

impl Pages {
    /// The address of the first byte, which may be written through.
    #[inline]
    pub fn start(&self) -> *mut u8 {
        self.block.as_ptr().cast::<u8>().cast_mut().wrapping_add(self.skipped)
    }

    /// The most memory that so many bytes take up.
    pub fn footprint(bytes: u64) -> u64 {
        bytes.next_multiple_of(if bytes < HUGE_PAGE as u64 / 2 { PAGE } else { HUGE_PAGE } as u64)
    }

    /// The address space that pages with this footprint take, since huge ones must be aligned.
    pub fn addresses(footprint: u64) -> u64 {
        footprint + if footprint < HUGE_PAGE as u64 { 0 } else { HUGE_PAGE as u64 }
    }

    fn from_boundary(block: Block, page: usize) -> Self {
        let address = block.as_ptr().addr();
        Self { block, skipped: address.next_multiple_of(page) - address }
    }
}

fn out_of_memory(bytes: usize, cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    let message = format!("cannot get {} MB of memory: {cause}", bytes.div_ceil(1_000_000));
    Error::new(ErrorKind::OutOfMemory, message).with_cause(cause)
}

#[cfg(feature = "files")]
type Block = memmap2::MmapRaw;

#[cfg(feature = "files")]
impl Pages {
    pub fn zeroed(bytes: usize) -> Result<Self> {
        let map =
            |bytes| memmap2::MmapMut::map_anon(bytes).map(Block::from).map_err(|cause| out_of_memory(bytes, cause));
        if bytes < HUGE_PAGE / 2 {
            return Ok(Self { block: map(bytes.max(1))?, skipped: 0 });
        }
        // Huge pages spare most page faults and address translations, but only where whole ones fit.
        let block = map(bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
        #[cfg(target_os = "linux")]
        block.advise(memmap2::Advice::HugePage).ok();
        Ok(Self::from_boundary(block, HUGE_PAGE))
    }
}

/// The bytes are atomic only so that they may be written through a shared reference.
#[cfg(not(feature = "files"))]
type Block = Vec<std::sync::atomic::AtomicU8>;

#[cfg(not(feature = "files"))]
impl Pages {
    pub fn zeroed(bytes: usize) -> Result<Self> {
        let mut block = Block::new();
        block.try_reserve_exact(bytes + PAGE).map_err(|cause| out_of_memory(bytes, cause))?;
        block.resize_with(bytes + PAGE, Default::default);
        Ok(Self::from_boundary(block, PAGE))
    }
}
