//! Input that is read, or work that is done, on a thread of its own, so that waiting for it never hides a signal.

use std::{
    iter,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use crate::{
    failure::{Failure, Result},
    interrupt,
};

const CHECK_EVERY: Duration = Duration::from_millis(50);
const READ_AHEAD: usize = 64;

pub struct BackgroundReader<T>(Receiver<T>);

impl<T: Send + 'static> BackgroundReader<T> {
    pub fn new(mut source: impl Iterator<Item = T> + Send + 'static) -> Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        thread::Builder::new()
            .spawn(move || source.try_for_each(|item| sender.send(item)))
            .map_err(|cause| Failure::new(format_args!("cannot start a thread: {cause}")))?;
        Ok(Self(receiver))
    }

    /// The next item, or `None` at the end of the input.
    pub fn next(&self) -> Result<Option<T>> {
        self.next_within(Duration::MAX)
    }

    /// The next item, if one comes in time.
    pub fn next_within(&self, timeout: Duration) -> Result<Option<T>> {
        let started = Instant::now();
        loop {
            let time_left = timeout.saturating_sub(started.elapsed());
            let received = self.0.recv_timeout(time_left.min(CHECK_EVERY));
            interrupt::check()?;
            match received {
                Err(RecvTimeoutError::Timeout) if started.elapsed() < timeout => {}
                received => return Ok(received.ok()),
            }
        }
    }
}

/// The result of work that cannot be cancelled. At a signal it is left running, for the process is about to end.
pub fn wait_for<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    Ok(BackgroundReader::new(iter::once_with(work))?.next()?.expect("the work does not panic"))
}
