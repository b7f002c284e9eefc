//! Keeps a large search within memory and able to stop, at no cost to a small one.

use crate::{Error, ErrorKind, Job, Result, machine::memory};

/// Twice a node's number must fit in 32 bits.
const ITEMS_MAX: usize = 1 << 30;
/// Reading the clock would be a noticeable share of the work on fewer nodes.
const UNCHECKED_NODES: usize = 256;

/// Checks the job before work on this many nodes, unless they are few.
#[inline]
pub(super) fn checkpoint(job: &Job, nodes: usize) -> Result<()> {
    if nodes < UNCHECKED_NODES { Ok(()) } else { job.check() }
}

/// Makes room for `more` items, or fails if the machine has none.
#[inline]
pub(super) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    if list.capacity() - list.len() >= more { Ok(()) } else { grow(list, more) }
}

#[cold]
fn grow<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    let too_deep = || Error::new(ErrorKind::OutOfMemory, "a search this deep does not fit in memory");
    let capacity = (list.len() + more).max(list.len() + list.len() / 2);
    if capacity > ITEMS_MAX {
        return Err(too_deep());
    }
    let bytes = capacity as u64 * size_of::<T>() as u64;
    if bytes > memory::UNASKED_BYTES {
        // Twice over, since other lists and other threads' searches are growing too.
        memory::require(2 * bytes, "the next part of a search this deep")?;
    }
    list.try_reserve_exact(capacity - list.len()).map_err(|cause| too_deep().with_cause(cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_that_cannot_fit_is_an_error() {
        assert_eq!(reserve(&mut Vec::<u8>::new(), ITEMS_MAX + 1).unwrap_err().kind(), ErrorKind::OutOfMemory);
        assert_eq!(reserve(&mut Vec::<[u8; 1 << 20]>::new(), 1 << 29).unwrap_err().kind(), ErrorKind::OutOfMemory);
    }
}
