//! What a solve takes, known before it starts.

use libc::c_char;
use ur_core::solver::Cost;

use crate::{
    boundary::{guard, out_sized, put_text},
    error::UrStatus,
    job::{UrJob, job_of},
    rules::{UrRules, rules_of},
};

/// What solving a rule set takes. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSolveCost {
    /// Set this to `sizeof(UrSolveCost)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// A rough time, on a processor of the early 2020s.
    pub seconds: f64,
    /// The bytes of memory that it needs.
    pub memory: u64,
    /// The bytes of the table's file.
    pub file_size: u64,
    /// 1 if it is short enough to start unannounced, else 0. That depends on the rules alone.
    pub is_quick: i32,
}

/// What solving these rules on the job's threads would take.
///
/// # Safety
/// Unless NULL, `job` is a live handle that no thread is changing, and `cost` has its `size` set and is writable for so
/// many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_solve_cost(rules: UrRules, job: *const UrJob, cost: *mut UrSolveCost) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `job` is a live handle, and `cost` begins with the number of bytes that may be written.
        let (job, cost) = unsafe { (job_of(job), out_sized(cost, "cost")?) };
        let Cost { seconds, memory, file_size, is_quick, .. } = Cost::of(rules_of(rules)?, &job);
        cost.put(UrSolveCost { size: size_of::<UrSolveCost>(), seconds, memory, file_size, is_quick: is_quick.into() })
    })
}

/// The same as a sentence, to show before a solve that is not quick.
///
/// # Safety
/// Unless NULL, `job` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and `length`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_solve_cost_text(
    rules: UrRules,
    job: *const UrJob,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `job` is a live handle, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(&Cost::of(rules_of(rules)?, &job_of(job)).to_string(), buffer, capacity, length) })
}
