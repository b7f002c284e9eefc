//! Reading typed values out of other programs' JSON.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Number;

use crate::{Error, ErrorKind, Result};

/// The most characters of a message, which may quote any amount of the file.
const MESSAGE_MAX: usize = 200;

/// The JSON as a `T`. If it has another shape, the error is of this `kind` and names the keys that lead to the fault.
pub(crate) fn typed<'a, T: Deserialize<'a>>(json: impl Deserializer<'a>, kind: ErrorKind) -> Result<T> {
    serde_path_to_error::deserialize(json).map_err(|cause| {
        let error = Error::new(kind, one_line(&cause.inner().to_string()));
        let is_root = cause.path().iter().len() == 0;
        if is_root { error } else { error.at(one_line(&cause.path().to_string())) }
    })
}

fn one_line(text: &str) -> String {
    let start: String = text.chars().take(MESSAGE_MAX).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    start.replace(char::is_control, " ") + more
}

/// A whole number, which some programs write as `3.0`.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "Number")]
pub(crate) struct Whole(pub i64);

impl TryFrom<Number> for Whole {
    type Error = String;

    fn try_from(number: Number) -> std::result::Result<Self, String> {
        match number.as_f64() {
            Some(float) if float.fract() == 0.0 => Ok(Self(float as i64)),
            _ => Err(format!("expected a whole number, not {number}")),
        }
    }
}
