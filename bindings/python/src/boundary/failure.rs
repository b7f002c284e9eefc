//! Statuses as Python exceptions.

use pyo3::prelude::*;
use royalur::error::{UrStatus, ur_error_detail, ur_error_detail_name, ur_error_message, ur_refusal_code};

use super::text::{c_text, try_text};

/// Raises the calling thread's last failure, unless the status is a success.
#[inline]
pub fn check(status: UrStatus) -> PyResult<()> {
    if status == UrStatus::UrOk { Ok(()) } else { Err(exception(status)) }
}

#[cold]
pub(super) fn exception(status: UrStatus) -> PyErr {
    // SAFETY: as the module says.
    let message = try_text(|text, room, length| unsafe { ur_error_message(text, room, length) }).unwrap_or_default();
    let details: Vec<_> = (0..).map_while(detail).collect();
    // Last, since for any other status this call becomes the last failure.
    // SAFETY: as the module says.
    let refusal = try_text(|text, room, length| unsafe { ur_refusal_code(status as i32, text, room, length) }).ok();
    Python::attach(|py| {
        let arguments = (status as i32, refusal, message, details);
        let made = py.import("game_royalur.errors").and_then(|errors| errors.call_method1("_from_status", arguments));
        made.map_or_else(|error| error, PyErr::from_value)
    })
}

fn detail(index: usize) -> Option<(String, String)> {
    // SAFETY: as the module says.
    unsafe {
        let name = try_text(|text, room, length| ur_error_detail_name(index, text, room, length)).ok()?;
        let value = try_text(|text, room, length| ur_error_detail(c_text(&name).as_ptr(), text, room, length)).ok()?;
        Some((name, value))
    }
}
