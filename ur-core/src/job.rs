//! Threads, progress and cancellation for long calls.

use std::{
    cell::Cell,
    num::NonZeroUsize,
    ops::ControlFlow,
    panic,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use crate::machine::memory;
use crate::{Error, ErrorKind, Result};

const REPORT_EVERY: Duration = Duration::from_millis(50);
const THREADS_MAX: usize = 1024;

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
    last_report: Cell<Option<Instant>>,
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
        // Asking the system reads files, which is too slow for every small batch.
        static CORES: OnceLock<usize> = OnceLock::new();
        static ROOM: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from));
        self.threads.map_or_else(cores, usize::from).min(*ROOM.get_or_init(memory::room_for_threads))
    }

    /// Gives the watcher its turn if one is due, and fails if it cancels.
    pub fn check(&self) -> Result<()> {
        let Some(watcher) = &self.watcher else { return Ok(()) };
        if self.last_report.get().is_some_and(|last| last.elapsed() < REPORT_EVERY) {
            return Ok(());
        }
        if watcher(self.progress.get()).is_break() {
            return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
        }
        self.last_report.set(Some(Instant::now()));
        Ok(())
    }

    /// Notes how far the job has come, then [checks](Self::check). The end is always reported.
    pub fn report(&self, done: u64, total: u64) -> Result<()> {
        let progress = Progress { done, total };
        if self.progress.replace(progress) != progress && done == total {
            self.last_report.set(None);
        }
        self.check()
    }

    /// Runs `work` on every item, on the job's threads, and returns the results in the items' order.
    ///
    /// `work` gets a one-thread job to check during a long item. The reported progress is left alone.
    pub(crate) fn map<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &Job) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.share(items, work, || self.check())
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
        let results = self.share(items, counted, report)?;
        report()?;
        Ok(results)
    }

    /// The calling thread works too, and is the only one to call `watch`.
    fn share<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &Job) -> Result<R> + Sync,
        watch: impl Fn() -> Result<()>,
    ) -> Result<Vec<R>> {
        let threads = self.threads().min(items.size_hint().1.unwrap_or(usize::MAX));
        let queue = Mutex::new(items.enumerate());
        let failure = FirstFailure::default();
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = |keep_watch: &dyn Fn()| {
            let job = Job::new().with_threads(1).with_progress(|_| {
                keep_watch();
                if failure.happened() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let mut results = Vec::new();
            while let Some((index, item)) = next().filter(|_| !failure.happened()) {
                let result = job.check().and_then(|()| work(item, &job));
                results.extend(failure.note(result).map(|result| (index, result)));
            }
            results
        };
        let keep_watch = || {
            if !failure.happened() {
                failure.note(watch());
            }
        };
        let mut results = thread::scope(|scope| {
            let (alive, all_ended) = mpsc::channel::<()>();
            // A thread that cannot start only leaves more work for the others.
            let spawn = |_| {
                let (alive, drain) = (alive.clone(), &drain);
                let run = move || (drain(&|| ()), drop(alive)).0;
                thread::Builder::new().spawn_scoped(scope, run).ok()
            };
            let workers: Vec<_> = (1..threads).filter_map(spawn).collect();
            drop(alive);
            let mut results = drain(&keep_watch);
            while all_ended.recv_timeout(REPORT_EVERY) == Err(RecvTimeoutError::Timeout) {
                keep_watch();
            }
            for worker in workers {
                results.extend(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            results
        });
        if let Some(error) = failure.error.into_inner() {
            return Err(error);
        }
        results.sort_unstable_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}

#[derive(Default)]
struct FirstFailure {
    error: OnceLock<Error>,
    happened: AtomicBool,
}

impl FirstFailure {
    fn note<T>(&self, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| {
                self.error.get_or_init(|| error);
                self.happened.store(true, Relaxed);
            })
            .ok()
    }

    fn happened(&self) -> bool {
        self.happened.load(Relaxed)
    }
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
    fn a_failed_item_is_reported_rather_than_the_cancellations_it_causes() {
        let work = |n, job: &Job| if n == 5 { Err(Error::bad_argument("five")) } else { job.check() };
        let error = Job::new().with_threads(4).map(0u64.., work).unwrap_err();
        assert_eq!(error.to_string(), "five");
    }
}
