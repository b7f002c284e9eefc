//! Input that is read on a thread of its own, so that waiting for it never hides a signal.

use std::{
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

pub struct Inbox<T>(Receiver<T>);

impl<T: Send + 'static> Inbox<T> {
    pub fn new(mut source: impl Iterator<Item = T> + Send + 'static) -> Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        let reader = thread::Builder::new().spawn(move || source.try_for_each(|item| sender.send(item)).is_ok());
        reader.map(|_| Self(receiver)).map_err(|cause| Failure::new(format_args!("cannot start a thread: {cause}")))
    }

    /// The next item, or `None` at the end of the input.
    pub fn next(&self) -> Result<Option<T>> {
        self.within(Duration::MAX)
    }

    /// The next item, if one comes in time.
    pub fn within(&self, patience: Duration) -> Result<Option<T>> {
        let started = Instant::now();
        loop {
            let received = self.0.recv_timeout(patience.saturating_sub(started.elapsed()).min(CHECK_EVERY));
            interrupt::check()?;
            if !matches!(received, Err(RecvTimeoutError::Timeout)) || started.elapsed() >= patience {
                return Ok(received.ok());
            }
        }
    }
}
