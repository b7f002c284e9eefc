//! The `ur` program, which is the one thing here that is not reached through the C API.

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs a command line as the whole process, and returns its exit status.
#[pyfunction]
fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| ur_cli::run(arguments))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: run_program);
    Ok(())
}
