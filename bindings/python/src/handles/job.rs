//! Long calls: without the GIL, with progress, and open to Ctrl-C.

use std::{
    cell::Cell,
    ffi::{c_int, c_void},
    ptr,
};

use pyo3::prelude::*;
use royalur::job::{UrJob, ur_job_free, ur_job_new, ur_job_set_progress, ur_job_set_threads};

use super::{Owned, check};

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
    /// Runs `call` without the GIL. An exception from a signal, the report or a model replaces its result.
    pub(super) fn run<T: Send>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(*const UrJob) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        // SAFETY: as the module says; `self` outlives the job.
        let job = unsafe {
            let mut job = Owned::new(ur_job_free, |job| ur_job_new(job))?;
            check(ur_job_set_threads(job.as_mut_ptr(), self.threads))?;
            check(ur_job_set_progress(job.as_mut_ptr(), Some(hear), ptr::from_ref(self).cast_mut().cast()))?;
            job
        };
        let result = py.detach(|| call(job.as_ptr()));
        RAISED.take().map_or(result, Err)
    }
}

unsafe extern "C" fn hear(context: *mut c_void, done: u64, total: u64) -> c_int {
    // SAFETY: `run` made the context from a `Job` that it still borrows.
    let job = unsafe { &*context.cast::<Job>() };
    call_back(|py| {
        py.check_signals()?;
        job.report.as_ref().map_or(Ok(()), |report| report.call1(py, (done, total)).map(drop))
    })
}

/// Runs Python code for a C callback, and keeps its exception for [`Job::run`] on this thread.
pub(super) fn call_back(body: impl FnOnce(Python<'_>) -> PyResult<()>) -> c_int {
    let succeeded = Python::try_attach(|py| body(py).map_err(|error| RAISED.set(Some(error))).is_ok());
    c_int::from(succeeded != Some(true))
}
