//! Files that the package writes itself.

use std::path::PathBuf;

use pyo3::prelude::*;
use royalur::files::ur_file_replace;

use crate::boundary::{c_path, check};

#[pyfunction]
fn file_replace(py: Python<'_>, path: PathBuf, content: &[u8]) -> PyResult<()> {
    let path = c_path(&path)?;
    // SAFETY: the path ends in a NUL, and the content goes with its length.
    py.detach(|| check(unsafe { ur_file_replace(path.as_ptr(), content.as_ptr(), content.len()) }))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: file_replace);
    Ok(())
}
