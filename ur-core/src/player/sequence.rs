//! Where a player is in its sequence of random choices.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::job::this_process;

/// The counter behind a player's random words.
pub(super) struct Sequence {
    counter: AtomicU64,
    /// The process that it belongs to, unless a seed fixes it.
    process: Option<AtomicU32>,
}

impl Sequence {
    /// One that is not `seeded` starts afresh after a fork, since every worker would otherwise make the same choices.
    pub fn new(start: u64, seeded: bool) -> Self {
        Self { counter: start.into(), process: (!seeded && cfg!(feature = "entropy")).then(|| this_process().into()) }
    }

    pub fn get(&self) -> u64 {
        self.own_counter().load(Relaxed)
    }

    pub fn set(&self, state: u64) {
        self.own_counter().store(state, Relaxed);
    }

    /// Reserves `count` consecutive numbers, and returns the first.
    pub fn draw(&self, count: u64) -> u64 {
        self.own_counter().fetch_add(count, Relaxed)
    }

    fn own_counter(&self) -> &AtomicU64 {
        if let Some(process) = &self.process {
            let this = this_process();
            if process.load(Relaxed) != this {
                // A process's number alone would repeat itself once the system reuses it.
                self.counter.fetch_xor(fresh_word().unwrap_or(u64::from(this) << 32), Relaxed);
                process.store(this, Relaxed);
            }
        }
        &self.counter
    }
}

impl Clone for Sequence {
    fn clone(&self) -> Self {
        Self::new(self.get(), self.process.is_none())
    }
}

fn fresh_word() -> Option<u64> {
    #[cfg(feature = "entropy")]
    return getrandom::u64().ok();
    #[cfg(not(feature = "entropy"))]
    None
}
