//! Long calls: without the GIL, with progress, and open to Ctrl-C.

use std::{
    cell::Cell,
    ffi::{c_int, c_void},
    ptr,
};

use pyo3::prelude::*;
use royalur::job::{UrJob, ur_job_free, ur_job_new, ur_job_set_default, ur_job_set_progress, ur_job_set_threads};

use super::{failure::check, owned::Owned};

thread_local! {
    /// What a callback raised during this thread's current call.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// How to run a long call, read from a `game_royalur._jobs.Job`. The default is all cores and no report.
#[derive(Default, FromPyObject)]
pub struct Job {
    threads: i32,
    report: Option<Py<PyAny>>,
}

impl Job {
    /// Runs `call` without the GIL, giving it a job that is live until it returns.
    ///
    /// An exception from a signal, the report or a model replaces its result.
    pub fn run<T: Send>(&self, py: Python<'_>, call: impl FnOnce(*const UrJob) -> PyResult<T> + Send) -> PyResult<T> {
        let result = py.detach(|| {
            // SAFETY: the call makes a new job, which `ur_job_free` frees.
            let mut job = unsafe { Owned::new(ur_job_free, |job| ur_job_new(job)) }?;
            // SAFETY: the job is live, and this thread alone has it.
            check(unsafe { ur_job_set_threads(job.as_mut_ptr(), self.threads) })?;
            let context = ptr::from_ref(self).cast_mut().cast();
            // SAFETY: the job is live, and is freed before the borrow of `self`, its context, ends.
            check(unsafe { ur_job_set_progress(job.as_mut_ptr(), Some(on_progress), context) })?;
            call(job.as_ptr())
        });
        RAISED.take().map_or(result, Err)
    }
}

/// Runs a long call that takes no job: without the GIL, and open to Ctrl-C.
pub fn interruptible<T: Send>(py: Python<'_>, call: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    struct Removal;
    impl Drop for Removal {
        fn drop(&mut self) {
            // SAFETY: NULL only removes the default.
            unsafe { ur_job_set_default(ptr::null()) };
        }
    }

    Job::default().run(py, |job| {
        let _removal = Removal;
        // SAFETY: the job and its context are live until this closure ends, and by then it is the default no longer.
        check(unsafe { ur_job_set_default(job) })?;
        call()
    })
}

/// # Safety
/// `context` points to a live `Job`.
unsafe extern "C" fn on_progress(context: *mut c_void, done: u64, total: u64) -> c_int {
    // SAFETY: the context points to a live `Job`, which is only read.
    let job = unsafe { &*context.cast::<Job>() };
    call_back(|py| {
        py.check_signals()?;
        job.report.as_ref().map_or(Ok(()), |report| report.call1(py, (done, total)).map(drop))
    })
}

/// Runs Python code for a C callback, and returns 0 if it succeeded. Its exception is kept for [`Job::run`].
pub fn call_back(body: impl FnOnce(Python<'_>) -> PyResult<()>) -> c_int {
    match Python::try_attach(body) {
        Some(Ok(())) => 0,
        Some(Err(error)) => {
            RAISED.set(Some(error));
            1
        }
        // The interpreter is shutting down.
        None => 1,
    }
}
