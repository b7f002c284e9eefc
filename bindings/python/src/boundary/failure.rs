//! Statuses as Python exceptions.

use std::{
    ffi::CStr,
    sync::{Mutex, PoisonError},
};

use pyo3::{exceptions::PyRuntimeError, prelude::*, types::IntoPyDict};
use royalur::error::*;

use super::text::{c_text, try_text};

/// The package's function from a [`Failure`] to an exception, whose classes the extension does not know.
static EXCEPTION_MAKER: Mutex<Option<Py<PyAny>>> = Mutex::new(None);

#[pyfunction]
pub fn set_exception_maker(maker: Py<PyAny>) {
    *EXCEPTION_MAKER.lock().unwrap_or_else(PoisonError::into_inner) = Some(maker);
}

/// Raises the calling thread's last failure, unless the status is a success.
#[inline]
pub fn check(status: UrStatus) -> PyResult<()> {
    if status == UrStatus::UrOk { Ok(()) } else { Err(exception(status)) }
}

#[cold]
pub(super) fn exception(status: UrStatus) -> PyErr {
    let failure = Failure::last(status);
    Python::attach(|py| failure.into_exception(py).map_or_else(|error| error, PyErr::from_value))
}

#[derive(IntoPyObject)]
enum Detail {
    Number(u64),
    Text(String),
}

struct Failure {
    code: String,
    message: String,
    reason: String,
    advice: Option<String>,
    details: Vec<(String, Detail)>,
}

impl Failure {
    fn last(status: UrStatus) -> Self {
        // SAFETY: the buffer has `size` bytes.
        let message = try_text(|text, size, length| unsafe { ur_error_message(text, size, length) });
        // SAFETY: the buffer has `size` bytes.
        let reason = try_text(|text, size, length| unsafe { ur_error_reason(text, size, length) });
        // SAFETY: the buffer has `size` bytes.
        let advice = try_text(|text, size, length| unsafe { ur_error_advice(text, size, length) });
        let details = (0..).map_while(detail).collect();
        let (message, reason) = (message.unwrap_or_default(), reason.unwrap_or_default());
        Self { code: code(status), message, reason, advice: advice.ok(), details }
    }

    fn into_exception(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let maker = EXCEPTION_MAKER.lock().unwrap_or_else(PoisonError::into_inner).as_ref().map(|it| it.clone_ref(py));
        let Some(maker) = maker else { return Err(PyRuntimeError::new_err(self.message)) };
        let parts = dict!(py, self { code, message, reason, advice }, detail: self.details.into_py_dict(py)?)?;
        maker.bind(py).call((), Some(&parts))
    }
}

/// The name by which Python knows a status.
fn code(status: UrStatus) -> String {
    match status {
        UrStatus::UrEvaluatorFailed => "bad_model".to_owned(),
        UrStatus::UrNullArgument | UrStatus::UrShortBuffer => code(UrStatus::UrInternal),
        // SAFETY: the name is static, and ends in a NUL.
        _ => unsafe { CStr::from_ptr(ur_status_name(status as i32)) }.to_string_lossy().into_owned(),
    }
}

fn detail(index: usize) -> Option<(String, Detail)> {
    // SAFETY: the buffer has `size` bytes.
    let name = try_text(|text, size, length| unsafe { ur_error_detail_name(index, text, size, length) }).ok()?;
    let (c_name, mut number) = (c_text(&name), 0);
    // SAFETY: the name ends in a NUL, and there is room for the number.
    if unsafe { ur_error_detail_number(c_name.as_ptr(), &mut number) } == UrStatus::UrOk {
        return Some((name, Detail::Number(number)));
    }
    // SAFETY: the name ends in a NUL, and the buffer has `size` bytes.
    let text = try_text(|text, size, length| unsafe { ur_error_detail(c_name.as_ptr(), text, size, length) }).ok()?;
    Some((name, Detail::Text(text)))
}
