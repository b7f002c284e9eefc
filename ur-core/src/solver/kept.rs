//! The sweeps that a process keeps, so that its calls and threads make each only once.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, TryLockError, Weak,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread::{self, ThreadId},
    time::Duration,
};

use super::{Sweep, plies::Plies};
use crate::{Job, Progress, Result, Rules, job::this_process, machine::memory};

/// A new sweep and those that no call is using hold at most this, unless the new one alone is larger.
const BYTES_MAX: u64 = 1 << 30;
const PAUSE: Duration = Duration::from_millis(2);
const TRIES_TO_LOCK: usize = 100;

/// This process's sweeps.
pub(crate) static KEPT: Kept = Kept::new(BYTES_MAX);

/// Frees the sweeps that datasets, matches and teachers have left for later calls, and returns their bytes.
///
/// One that is in use goes when its last user does. Any thread may call this at any time.
pub fn free_sweeps() -> u64 {
    KEPT.free()
}

/// What a sweep is of: the rules and the depth.
pub(crate) type Subject = (Rules, u8);

pub(crate) struct Kept {
    bytes_max: u64,
    shelf: Mutex<Shelf>,
}

struct Shelf {
    /// The one that was asked for longest ago comes first.
    sweeps: Vec<Arc<Sweep>>,
    /// Only its maker holds one for long, so it lapses however the making ends.
    under_way: Vec<Weak<Making>>,
}

/// A sweep that a thread is making.
struct Making {
    subject: Subject,
    process: u32,
    thread: ThreadId,
    done: AtomicU64,
    total: AtomicU64,
}

/// What a thread that needs a sweep is to do.
enum Turn {
    Take(Arc<Sweep>),
    Wait(Progress),
    Make(Arc<Making>),
}

impl Kept {
    const fn new(bytes_max: u64) -> Self {
        Self { bytes_max, shelf: Mutex::new(Shelf { sweeps: Vec::new(), under_way: Vec::new() }) }
    }

    /// The sweep, if it is ready.
    pub fn find(&self, subject: Subject) -> Option<Arc<Sweep>> {
        self.lock()?.find(subject)
    }

    /// Whether another thread is making the sweep.
    pub fn is_under_way(&self, subject: Subject) -> bool {
        self.lock().is_some_and(|shelf| shelf.progress_of(subject).is_some())
    }

    /// The sweep: at once if it is ready, else from the thread that is making it, else made here. Progress is its
    /// maker's. If that fails or is cancelled, one of those that wait begins again.
    pub fn get(&self, subject: Subject, job: &Job) -> Result<Arc<Sweep>> {
        loop {
            match self.turn(subject) {
                Turn::Take(sweep) => return Ok(sweep),
                Turn::Make(making) => return self.make(&making, job),
                Turn::Wait(Progress { done, total }) if total > 0 => job.report(done, total)?,
                Turn::Wait(_) => job.check()?,
            }
            thread::sleep(PAUSE);
        }
    }

    fn turn(&self, subject: Subject) -> Turn {
        let (process, thread) = (this_process(), thread::current().id());
        let making = Arc::new(Making { subject, process, thread, done: 0.into(), total: 0.into() });
        if let Some(mut shelf) = self.lock() {
            if let Some(sweep) = shelf.find(subject) {
                return Turn::Take(sweep);
            }
            if let Some(progress) = shelf.progress_of(subject) {
                return Turn::Wait(progress);
            }
            shelf.under_way.retain(|other| other.strong_count() > 0);
            shelf.under_way.push(Arc::downgrade(&making));
        }
        Turn::Make(making)
    }

    fn make(&self, making: &Making, job: &Job) -> Result<Arc<Sweep>> {
        let (rules, depth) = making.subject;
        self.free_idle_beyond(self.bytes_max.saturating_sub(Plies::memory_kept(rules)));
        let shared_job = job.relaying(|progress| {
            making.done.store(progress.done, Relaxed);
            making.total.store(progress.total, Relaxed);
            progress
        });
        let sweep = Arc::new(Sweep::new(rules, depth, &shared_job)?);
        memory::when_short(|| KEPT.free_idle_beyond(0));
        if let Some(mut shelf) = self.lock() {
            // A watcher may have made the same one meanwhile.
            if let Some(first) = shelf.find(making.subject) {
                return Ok(first);
            }
            shelf.sweeps.push(sweep.clone());
        }
        Ok(sweep)
    }

    /// Frees sweeps that no call is using, oldest first, until the rest of those hold at most so many bytes.
    fn free_idle_beyond(&self, bytes: u64) {
        let Some(mut shelf) = self.lock() else { return };
        let idle_bytes =
            |sweep: &Arc<Sweep>| if Arc::strong_count(sweep) == 1 { Plies::memory_kept(sweep.rules()) } else { 0 };
        let mut excess = shelf.sweeps.iter().map(idle_bytes).sum::<u64>().saturating_sub(bytes);
        let is_to_go = |sweep: &mut Arc<Sweep>| {
            let gain = idle_bytes(sweep).min(excess);
            excess -= gain;
            gain > 0
        };
        let freed: Vec<_> = shelf.sweeps.extract_if(.., is_to_go).collect();
        // Giving pages back is slow, so the others need not wait for it.
        drop(shelf);
        drop(freed);
    }

    fn free(&self) -> u64 {
        let sweeps = self.lock().map(|mut shelf| std::mem::take(&mut shelf.sweeps)).unwrap_or_default();
        sweeps.iter().map(|sweep| Plies::memory_kept(sweep.rules())).sum()
    }

    /// The lock is held only for moments, but a fork in one of them leaves it held for ever. That child keeps nothing.
    fn lock(&self) -> Option<MutexGuard<'_, Shelf>> {
        for _ in 0..TRIES_TO_LOCK {
            match self.shelf.try_lock() {
                Ok(shelf) => return Some(shelf),
                Err(TryLockError::Poisoned(poisoned)) => return Some(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
            }
        }
        None
    }
}

impl Shelf {
    fn find(&mut self, subject: Subject) -> Option<Arc<Sweep>> {
        let place = self.sweeps.iter().position(|sweep| (sweep.rules(), sweep.depth()) == subject)?;
        self.sweeps[place..].rotate_left(1);
        self.sweeps.last().cloned()
    }

    /// How far another thread has come. Nobody may wait for a thread that a fork left behind, nor a watcher for its own.
    fn progress_of(&self, subject: Subject) -> Option<Progress> {
        let (process, thread) = (this_process(), thread::current().id());
        let mut all = self.under_way.iter().filter_map(Weak::upgrade);
        let making =
            all.find(|other| other.subject == subject && other.process == process && other.thread != thread)?;
        let total = making.total.load(Relaxed);
        Some(Progress { done: making.done.load(Relaxed).min(total), total })
    }
}

#[cfg(test)]
mod tests {
    use std::{cell::Cell, ops::ControlFlow, sync::Barrier};

    use super::*;
    use crate::ErrorKind;

    fn subject(depth: u8) -> Subject {
        ("pieces=2".parse().unwrap(), depth)
    }

    /// A job that runs `action` at its first report, and goes on if that gives true.
    fn at_first_report<'a>(action: impl Fn() -> bool + 'a) -> Job<'a> {
        let is_first = Cell::new(true);
        let goes_on = move || !is_first.replace(false) || action();
        Job::new().with_progress(move |_| if goes_on() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    /// What a maker gets, and a thread that asks while it is at work. Each either goes on or cancels.
    fn race(maker_goes_on: bool, waiter_goes_on: bool) -> [Result<Arc<Sweep>>; 2] {
        let (kept, begun, waiting) = (Kept::new(BYTES_MAX), Barrier::new(2), Barrier::new(2));
        thread::scope(|scope| {
            let waiter = scope.spawn(|| {
                begun.wait();
                let job = at_first_report(|| {
                    waiting.wait();
                    waiter_goes_on
                });
                kept.get(subject(3), &job)
            });
            let job = at_first_report(|| {
                begun.wait();
                waiting.wait();
                maker_goes_on
            });
            [kept.get(subject(3), &job), waiter.join().unwrap()]
        })
    }

    #[test]
    fn two_threads_share_one_sweep_and_either_can_cancel_alone() {
        let [made, awaited] = race(true, true);
        assert!(Arc::ptr_eq(&made.unwrap(), &awaited.unwrap()));
        let ([cancelled_maker, heir], [maker, cancelled_waiter]) = (race(false, true), race(true, false));
        for (cancelled, finished) in [(cancelled_maker, heir), (cancelled_waiter, maker)] {
            assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
            assert_eq!(finished.unwrap().depth(), 3);
        }
    }

    #[test]
    fn a_watcher_does_not_wait_for_its_own_thread() {
        let kept = Kept::new(BYTES_MAX);
        kept.get(subject(3), &at_first_report(|| kept.get(subject(3), &Job::new()).is_ok())).unwrap();
        assert_eq!(kept.free(), Plies::memory_kept(subject(3).0));
    }

    #[test]
    fn the_idle_sweep_that_was_used_longest_ago_makes_room() {
        let (kept, job) = (Kept::new(2 * Plies::memory_kept(subject(1).0)), Job::new());
        let in_use = kept.get(subject(1), &job).unwrap();
        for depth in [2, 3, 2, 4] {
            kept.get(subject(depth), &job).unwrap();
        }
        assert_eq!([1, 2, 3, 4].map(|depth| kept.find(subject(depth)).is_some()), [true, true, false, true]);
        assert_eq!(kept.free(), 3 * Plies::memory_kept(in_use.rules()));
        assert!(kept.find(subject(1)).is_none());
    }

    #[test]
    fn a_lock_that_is_never_released_only_stops_the_keeping() {
        let kept = Kept::new(BYTES_MAX);
        let _left_by_a_fork = kept.shelf.lock().unwrap();
        assert_eq!(kept.get(subject(2), &Job::new()).unwrap().depth(), 2);
    }
}
