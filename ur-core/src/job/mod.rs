//! Threads, progress and cancellation for long calls.

mod pace;
mod workers;

use std::{
    cell::Cell,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use pace::Pace;

use crate::{Error, ErrorKind, Result, machine::memory};

const THREADS_MAX: usize = 1024;
/// So many of the quickest items take far longer than reading the clock, and of the slowest some milliseconds.
const ITEMS_BETWEEN_CHECKS: usize = 1 << 14;

/// How far a job has come, in units that the call documents. `total` is 0 while it is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Units finished.
    pub done: u64,
    /// Units in all.
    pub total: u64,
}

type Watcher<'a> = Box<dyn Fn(Progress) -> ControlFlow<()> + 'a>;

/// How a long call runs: on how many threads, and who hears of its progress.
///
/// Threads live only as long as the call, so a process may fork afterwards.
#[derive(Default)]
pub struct Job<'a> {
    threads: Option<NonZeroUsize>,
    watcher: Option<Watcher<'a>>,
    progress: Cell<Progress>,
    pace: Pace,
}

impl<'a> Job<'a> {
    /// A job on all cores that nobody watches.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads (and never more than 1,024); 0 means all cores.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = NonZeroUsize::new(threads.min(THREADS_MAX));
        self
    }

    /// Calls `watcher` on the calling thread about every 50 ms. `Break` cancels the job.
    #[must_use]
    pub fn with_progress(mut self, watcher: impl Fn(Progress) -> ControlFlow<()> + 'a) -> Self {
        self.watcher = Some(Box::new(watcher));
        self
    }

    /// The number of threads that the job may use. A limit on address space can make it fewer than were asked for.
    pub fn threads(&self) -> usize {
        if !cfg!(feature = "threads") {
            return 1;
        }
        // Asking the system reads files, which is too slow for every small batch.
        static CORES: OnceLock<usize> = OnceLock::new();
        static ROOM: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from));
        let wanted = self.threads.map_or_else(cores, usize::from);
        wanted.min(*ROOM.get_or_init(memory::room_for_threads))
    }

    /// Gives the watcher its turn if one is due, and fails if it cancels.
    pub fn check(&self) -> Result<()> {
        if self.watcher.is_some() && self.pace.is_due() { self.call_watcher() } else { Ok(()) }
    }

    /// [Checks](Self::check) now and then, in a loop over quick items that has come to this one.
    #[doc(hidden)]
    #[inline]
    pub fn check_at(&self, index: usize) -> Result<()> {
        if index % ITEMS_BETWEEN_CHECKS == ITEMS_BETWEEN_CHECKS - 1 { self.check() } else { Ok(()) }
    }

    fn call_watcher(&self) -> Result<()> {
        let Some(watcher) = &self.watcher else { return Ok(()) };
        if watcher(self.progress.get()).is_break() {
            return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
        }
        self.pace.note_report();
        Ok(())
    }

    /// Notes how far the job has come, then [checks](Self::check). The end is always reported.
    pub fn report(&self, done: u64, total: u64) -> Result<()> {
        let progress = Progress { done, total };
        let has_just_ended = self.progress.replace(progress) != progress && done == total;
        if has_just_ended { self.call_watcher() } else { self.check() }
    }

    /// A job for what comes before the first of `total` units. Its watcher hears that none is done, and can cancel.
    pub(crate) fn preparing(&self, total: u64) -> Job<'_> {
        self.relaying(move |_| Progress { done: 0, total })
    }

    /// A job for the units from `first` on, of this one's `total`.
    pub(crate) fn part_from(&self, first: u64, total: u64) -> Job<'_> {
        self.relaying(move |part| Progress { done: first + part.done, total })
    }

    /// A job on the same threads, whose progress goes through `relay` to this one's watcher.
    pub(crate) fn relaying<'b>(&'b self, relay: impl Fn(Progress) -> Progress + 'b) -> Job<'b> {
        Job { threads: self.threads, ..Job::new() }.with_progress(move |progress| {
            let Progress { done, total } = relay(progress);
            if self.report(done, total).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    }

    /// Runs `work` on every item, on the job's threads, and returns the results in the items' order.
    ///
    /// `work` gets a one-thread job to check during a long item. The reported progress is left alone.
    pub(crate) fn map<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &Job) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        workers::share(self.threads(), items, work, || self.check())
    }

    /// Like [`map`](Self::map) for items paired with their size, reporting the sizes finished out of `total`.
    pub(crate) fn map_counting<T, R: Send>(
        &self,
        total: u64,
        items: impl Iterator<Item = (T, u64)> + Send,
        work: impl Fn(T, &Job) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let done = AtomicU64::new(0);
        let counted = |(item, size), job: &Job| {
            let result = work(item, job)?;
            done.fetch_add(size, Relaxed);
            Ok(result)
        };
        let report = || self.report(done.load(Relaxed), total);
        let results = workers::share(self.threads(), items, counted, report)?;
        report()?;
        Ok(results)
    }
}

/// A number that changes at a fork. Only Unix forks, and WebAssembly has no process to ask about.
pub(crate) fn this_process() -> u32 {
    if cfg!(unix) { std::process::id() } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_the_items() {
        for threads in [1, 2, 7] {
            let squares = Job::new().with_threads(threads).map(0..500u32, |n, _| Ok(n * n));
            assert_eq!(squares.unwrap(), (0..500).map(|n| n * n).collect::<Vec<_>>());
        }
    }

    #[test]
    fn the_watcher_runs_on_the_calling_thread_and_sees_the_end() {
        let (caller, last) = (thread::current().id(), Cell::new(Progress::default()));
        let job = Job::new().with_threads(3).with_progress(|progress| {
            assert_eq!(thread::current().id(), caller);
            last.set(progress);
            ControlFlow::Continue(())
        });
        job.map_counting(30, (0..10).map(|n| (n, 3)), |n, _| Ok(n)).unwrap();
        assert_eq!(last.get(), Progress { done: 30, total: 30 });
    }

    #[test]
    fn cancelling_stops_items_that_would_never_end() {
        let calls = Cell::new(0);
        let job = Job::new().with_threads(3).with_progress(|_| {
            calls.set(calls.get() + 1);
            if calls.get() > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let endless = |_, job: &Job| -> Result<()> {
            loop {
                job.check()?;
            }
        };
        assert_eq!(job.map(0.., endless).unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(calls.get(), 2);
    }

    #[test]
    #[should_panic(expected = "the first")]
    fn a_panic_stops_items_that_wait_for_its_own() {
        let work = |n, job: &Job| -> Result<()> {
            assert!(n > 0, "the first");
            loop {
                job.check()?;
            }
        };
        Job::new().with_threads(2).map(0..2, work).ok();
    }

    #[test]
    fn a_failed_item_is_reported_rather_than_the_cancellations_it_causes() {
        let work = |n, job: &Job| if n == 5 { Err(Error::bad_argument("five")) } else { job.check() };
        let error = Job::new().with_threads(4).map(0u64.., work).unwrap_err();
        assert_eq!(error.to_string(), "five");
    }
}
