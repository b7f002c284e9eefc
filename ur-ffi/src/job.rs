//! Threads, progress and cancellation.

use std::{cell::Cell, ops::ControlFlow, ptr};

use libc::{c_int, c_void};
use ur_core::Job;

use crate::{
    boundary::{borrow_mut, free, guard, narrow, out},
    error::UrStatus,
};

/// Hears how far a long call has come, on the calling thread, about every 50 ms. `total` is 0 while it is
/// unknown. Returning anything but 0 ends the call with UR_CANCELLED.
pub type UrProgress = Option<unsafe extern "C" fn(context: *mut c_void, done: u64, total: u64) -> c_int>;

/// How long calls run. One job may serve any number of calls.
#[derive(Clone, Copy, Default)]
pub struct UrJob {
    threads: usize,
    progress: UrProgress,
    context: *mut c_void,
}

thread_local! {
    static DEFAULT: Cell<Option<UrJob>> = const { Cell::new(None) };
}

/// The job of a call that takes none.
pub(crate) fn default_job<'a>() -> Job<'a> {
    // SAFETY: NULL is no handle, and whoever set the thread's default keeps its callback fit to be called.
    unsafe { job_of(ptr::null()) }
}

/// The core's job for a handle, or the thread's default one for NULL.
///
/// # Safety
/// `job` is NULL or a live handle that no thread is changing. Its callback can be called with its context during `'a`.
pub(crate) unsafe fn job_of<'a>(job: *const UrJob) -> Job<'a> {
    // SAFETY: unless NULL, `job` is a live handle.
    let job = unsafe { job.as_ref() }.copied().or_else(|| DEFAULT.get());
    let Some(UrJob { threads, progress, context }) = job else { return Job::new() };
    let job = Job::new().with_threads(threads);
    let Some(callback) = progress else { return job };
    job.with_progress(move |progress| {
        // The callback may make calls of its own, which must not come back to it.
        let default = DEFAULT.take();
        // SAFETY: a live job's callback can be called with its context, on the thread that was given the job.
        let answer = unsafe { callback(context, progress.done, progress.total) };
        DEFAULT.set(default);
        if answer == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}

/// Makes a job that uses all cores and reports nothing.
///
/// # Safety
/// Unless NULL, `job` is writable.
/// The caller owns `*job` and frees it with `ur_job_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_job_new(job: *mut *mut UrJob) -> UrStatus {
    // SAFETY: unless NULL, `job` is writable.
    guard(|| unsafe { out(job, "job")?.put_new(UrJob::default()) })
}

/// Frees a job.
///
/// # Safety
/// Unless NULL, `job` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_job_free(job: *mut UrJob) {
    // SAFETY: unless NULL, `job` is a live handle in its last use.
    unsafe { free(job) }
}

/// Limits the job to so many threads; 0 means all cores.
///
/// # Safety
/// Unless NULL, `job` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_job_set_threads(job: *mut UrJob, threads: i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `job` is a live handle in no other use.
        let job = unsafe { borrow_mut(job, "job") }?;
        job.threads = narrow(threads, "threads")?;
        Ok(())
    })
}

/// Sets the job's callback, or removes it with NULL. The job keeps `progress` and `context`.
///
/// # Safety
/// Unless NULL, `job` is a live handle that no other thread is using. For as long as the job keeps `progress`, each
/// thread that passes the job to a call can call `progress` with `context`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_job_set_progress(job: *mut UrJob, progress: UrProgress, context: *mut c_void) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `job` is a live handle in no other use.
        let job = unsafe { borrow_mut(job, "job") }?;
        (job.progress, job.context) = (progress, context);
        Ok(())
    })
}

/// Makes a copy of the job the calling thread's default, until it is replaced, or removed with NULL.
///
/// The default serves wherever NULL is passed for a job. Its callback can also cancel the long calls that take no job,
/// such as ur_board_walk, ur_network_evaluate and the ur_batch_ calls, which tell it no figures. While a callback runs,
/// the thread has no default.
///
/// # Safety
/// Unless NULL, `job` is a live handle that no thread is changing. For as long as it is the default, this thread can
/// call its callback with its context.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_job_set_default(job: *const UrJob) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `job` is a live handle.
        DEFAULT.set(unsafe { job.as_ref() }.copied());
        Ok(())
    })
}

/// The bytes that this process could still use without swapping or meeting a limit, or UINT64_MAX where the system
/// does not tell. Long calls check their needs against this. Any thread may call it.
#[unsafe(no_mangle)]
pub extern "C" fn ur_memory_available() -> u64 {
    ur_core::machine::memory_available().unwrap_or(u64::MAX)
}

/// Frees the sweeps that are kept for later calls, and returns their bytes. One that is in use goes with its last user.
///
/// Datasets, matches, teachers and large analyses by expectimax may sweep the whole game, and share the result. It is
/// also freed when a call is short of memory. Any thread may call this, and a program should before it unloads the library.
#[unsafe(no_mangle)]
pub extern "C" fn ur_free_sweeps() -> u64 {
    ur_core::solver::free_sweeps()
}
