//! Sharing a job's items among threads that end with the call.

use std::{
    ops::ControlFlow,
    sync::{Mutex, OnceLock, PoisonError},
};

use super::Job;
use crate::{
    Error, ErrorKind, Result,
    machine::{list_for, reserve},
};

const RESULTS: &str = "the list of results";

/// Runs `work` on every item, and returns the results in the items' order, or else the first error.
///
/// The calling thread works too, and is the only one to call `watch`.
pub(super) fn share<T, R: Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T, &Job) -> Result<R> + Sync,
    watch: impl Fn() -> Result<()>,
) -> Result<Vec<R>> {
    let threads = threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    let queue = Queue { items: Mutex::new(items.enumerate()), first_error: OnceLock::new() };
    let keep_watch = || {
        if !queue.has_failed()
            && let Err(error) = watch()
        {
            queue.fail(error);
        }
    };
    let shares = on_threads(threads, |on_check| queue.work_through(&work, on_check), &keep_watch);
    if let Some(error) = queue.first_error.into_inner() {
        return Err(error);
    }
    let mut numbered = list_for(shares.iter().map(Vec::len).sum(), RESULTS)?;
    numbered.extend(shares.into_iter().flatten());
    numbered.sort_unstable_by_key(|(index, _)| *index);
    let mut results = list_for(numbered.len(), RESULTS)?;
    results.extend(numbered.into_iter().map(|(_, result)| result));
    Ok(results)
}

/// The items that no thread has taken yet, each with its index. The first error stops every thread.
struct Queue<I> {
    items: Mutex<I>,
    first_error: OnceLock<Error>,
}

impl<T, I: Iterator<Item = (usize, T)>> Queue<I> {
    /// Takes items until none is left, and calls `on_check` whenever `work` checks its job.
    fn work_through<R>(&self, work: impl Fn(T, &Job) -> Result<R>, on_check: &dyn Fn()) -> Vec<(usize, R)> {
        let job = Job::new().with_threads(1).with_progress(|_| {
            on_check();
            if self.has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let (_alarm, mut results) = (FailOnPanic(&self.first_error), Vec::new());
        while let Some((index, item)) = self.take() {
            match job.check().and_then(|()| reserve(&mut results, 1, RESULTS)).and_then(|()| work(item, &job)) {
                Ok(result) => results.push((index, result)),
                Err(error) => self.fail(error),
            }
        }
        results
    }

    fn take(&self) -> Option<(usize, T)> {
        if self.has_failed() {
            return None;
        }
        self.items.lock().unwrap_or_else(PoisonError::into_inner).next()
    }

    fn fail(&self, error: Error) {
        self.first_error.get_or_init(|| error);
    }

    fn has_failed(&self) -> bool {
        self.first_error.get().is_some()
    }
}

/// Stops the other threads if this one panics, since an item may be waiting for one of this thread's.
struct FailOnPanic<'a>(&'a OnceLock<Error>);

impl Drop for FailOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.get_or_init(|| Error::new(ErrorKind::Cancelled, "another thread failed"));
        }
    }
}

/// Runs `worker` on so many threads. On the calling one it is given `keep_watch`, which goes on until all have ended.
#[cfg(feature = "threads")]
fn on_threads<R: Send>(threads: usize, worker: impl Fn(&dyn Fn()) -> R + Sync, keep_watch: &dyn Fn()) -> Vec<R> {
    use std::{
        panic,
        sync::mpsc::{self, RecvTimeoutError},
        thread,
    };

    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last thread has dropped its sender.
        let (running, all_ended) = mpsc::channel::<()>();
        let mut others = Vec::new();
        for _ in 1..threads {
            let (running, worker) = (running.clone(), &worker);
            let spawned = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                worker(&|| ())
            });
            // A thread that cannot start only leaves more work for the others.
            others.extend(spawned.ok());
        }
        drop(running);
        let mut results = vec![worker(keep_watch)];
        while all_ended.recv_timeout(super::pace::REPORT_EVERY) == Err(RecvTimeoutError::Timeout) {
            keep_watch();
        }
        for other in others {
            results.push(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    })
}

#[cfg(not(feature = "threads"))]
fn on_threads<R>(_: usize, worker: impl Fn(&dyn Fn()) -> R, keep_watch: &dyn Fn()) -> Vec<R> {
    vec![worker(keep_watch)]
}
