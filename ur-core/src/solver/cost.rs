//! What a solve takes, known before it starts.

use std::fmt;

use super::{
    format::{HEADER_SIZE, Stored},
    index::Index,
    schedule::Needs,
};
use crate::{Job, Route, Rules};

/// A solve is quick if it takes one core no longer than this, which is about two seconds on two.
const QUICK_CORE_SECONDS: f64 = 4.0;
/// More threads than this mostly wait for memory, or for each other.
const USEFUL_THREADS: usize = 8;

/// What solving a rule set takes. It displays as a sentence, to show before a solve that is not quick.
///
/// ```
/// use ur_core::{Job, Rules, solver::Cost};
///
/// let cost = Cost::of(Rules::MASTERS, &Job::new());
/// assert!(!cost.is_quick && cost.file_size > 1_000_000_000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// The rules to solve.
    pub rules: Rules,
    /// A rough time, on a processor of the early 2020s.
    pub seconds: f64,
    /// The bytes of memory that it needs.
    pub memory: u64,
    /// The bytes of the table's file.
    pub file_size: u64,
    /// Whether it is short enough to start unannounced. That depends on the rules alone.
    pub is_quick: bool,
}

impl Cost {
    /// The cost on the job's threads.
    pub fn of(rules: Rules, job: &Job) -> Self {
        let index = &Index::new(rules);
        // The long route has more captures, so its values take more rounds to settle.
        let seconds_a_position = match rules.route() {
            Route::Short => 100e-9,
            Route::Long => 300e-9,
        };
        let core_seconds = index.len() as f64 * seconds_a_position;
        let file_size = (HEADER_SIZE + size_of::<Stored>() * index.len()) as u64;
        Self {
            rules,
            seconds: core_seconds / job.threads().min(USEFUL_THREADS) as f64,
            memory: Needs::of(index).memory,
            file_size,
            is_quick: core_seconds <= QUICK_CORE_SECONDS,
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = match self.seconds {
            ..100.0 => format!("{:.0} s", self.seconds.max(1.0)),
            _ => format!("{:.0} minutes", self.seconds / 60.0),
        };
        let [memory, file_size] = [self.memory, self.file_size].map(|bytes| match bytes as f64 / 1e6 {
            megabytes @ ..1000.0 => format!("{:.0} MB", megabytes.ceil()),
            megabytes => format!("{:.1} GB", megabytes / 1000.0),
        });
        let rules = self.rules.short_form();
        write!(f, "Solving {rules} takes about {time} and {memory} of memory, and its table is {file_size}.")
    }
}
