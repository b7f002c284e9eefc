//! How often a job's watcher is called.

#[cfg(feature = "clock")]
use std::{
    cell::Cell,
    time::{Duration, Instant},
};

#[cfg(feature = "clock")]
pub(super) const REPORT_EVERY: Duration = Duration::from_millis(50);

/// Spaces out reports. Without a clock, one is always due.
#[derive(Default)]
pub(super) struct Pace {
    #[cfg(feature = "clock")]
    last_report: Cell<Option<Instant>>,
}

impl Pace {
    pub fn is_due(&self) -> bool {
        #[cfg(feature = "clock")]
        if let Some(last) = self.last_report.get() {
            return last.elapsed() >= REPORT_EVERY;
        }
        true
    }

    pub fn note_report(&self) {
        #[cfg(feature = "clock")]
        self.last_report.set(Some(Instant::now()));
    }
}
