//! Hides the wait for memory.

use crate::Position;

/// Look-ups in flight at once.
const BATCH: usize = 64;

/// Passes `take` the item at each position's `place`, in order, fetching many at once.
#[inline]
pub(super) fn look_up_many<T: Copy>(
    items: &[T],
    positions: &[Position],
    place: impl Fn(Position) -> usize,
    mut take: impl FnMut(usize, T),
) {
    let mut places = [0; BATCH];
    for (batch, positions) in positions.chunks(BATCH).enumerate() {
        for (found, position) in places.iter_mut().zip(positions) {
            *found = place(*position);
            prefetch(items.as_ptr().wrapping_add(*found));
        }
        for (number, found) in places[..positions.len()].iter().enumerate() {
            take(batch * BATCH + number, items[*found]);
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
