//! JSON values that know their place in the file, for the sake of error messages.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::{Error, ErrorKind, Refusal, Result, error::quoted};

const NESTING_LIMIT: usize = 64;
/// Twenty for each turn of the longest game. A parsed value can take over a hundred times the room of its text.
const VALUES_LIMIT: usize = 300_000;

pub(super) fn parse(text: &str) -> Result<Value> {
    require_within_limits(text)?;
    serde_json::from_str(text).map_err(|cause| {
        let fault = if cause.is_eof() { "cut short" } else { "malformed" };
        malformed(format!("the JSON is {fault}: {cause}")).with_detail("line", cause.line()).with_cause(cause)
    })
}

fn require_within_limits(text: &str) -> Result<()> {
    let (mut depth, mut values, mut line, mut in_string) = (0usize, 0, 1, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'\n', _) => line += 1,
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => drop(bytes.next()),
            (b',', false) => values += 1,
            (b'[' | b'{', false) => (depth, values) = (depth + 1, values + 1),
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
        let limit = if depth > NESTING_LIMIT {
            format!("JSON nesting may be at most {NESTING_LIMIT} deep")
        } else if values > VALUES_LIMIT {
            format!("JSON may hold at most {VALUES_LIMIT} values")
        } else {
            continue;
        };
        return Err(Error::new(ErrorKind::TooLarge, format!("line {line}: {limit}")).with_detail("line", line));
    }
    Ok(())
}

pub(super) fn refusal(why: &str, message: &str) -> Error {
    Error::new(ErrorKind::Refused(Refusal::BadRecord), message).with_detail("why", why)
}

fn malformed(message: String) -> Error {
    refusal("json", &message)
}

/// A value, and the keys that lead to it, such as `roll.value`.
pub(super) struct Node<'a> {
    pub value: &'a Value,
    path: String,
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { value, path: String::new() }
    }

    fn child(&self, key: &str, value: &'a Value) -> Self {
        Self { value, path: if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) } }
    }

    /// The refusal of this value, which should have been `expected`.
    pub fn is_not(&self, expected: &str) -> Error {
        let found = match self.value {
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "an object".to_owned(),
            Value::String(text) => format!("the text {}", quoted(text)),
            other => other.to_string(),
        };
        let name = if self.path.is_empty() { "it" } else { &self.path };
        malformed(format!("{name} is {found}, not {expected}"))
    }

    /// A member of this object. Null counts as absent.
    pub fn optional(&self, key: &str) -> Result<Option<Self>> {
        let members = self.value.as_object().ok_or_else(|| self.is_not("an object"))?;
        Ok(members.get(key).filter(|value| !value.is_null()).map(|value| self.child(key, value)))
    }

    pub fn required(&self, key: &str) -> Result<Self> {
        self.optional(key)?.ok_or_else(|| malformed(format!("{} is missing", self.child(key, self.value).path)))
    }

    pub fn members(&self) -> Result<impl Iterator<Item = (&'a str, Self)>> {
        let members = self.value.as_object().ok_or_else(|| self.is_not("an object"))?;
        Ok(members.iter().map(|(key, value)| (key.as_str(), self.child(&quoted(key), value))))
    }

    pub fn list(&self) -> Result<&'a [Value]> {
        self.value.as_array().map(Vec::as_slice).ok_or_else(|| self.is_not("a list"))
    }

    /// Some programs write every number as `3.0`.
    pub fn whole_number(&self) -> Option<i64> {
        self.value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)
    }

    pub fn number_in(&self, range: RangeInclusive<u8>) -> Result<u8> {
        let number = self.whole_number().and_then(|number| u8::try_from(number).ok());
        let expected = || self.is_not(&format!("a whole number from {} to {}", range.start(), range.end()));
        number.filter(|number| range.contains(number)).ok_or_else(expected)
    }

    /// What this name stands for, in any letter case.
    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let named =
            |choice: &&(&str, T)| self.value.as_str().is_some_and(|name| name.trim().eq_ignore_ascii_case(choice.0));
        let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
        choices.iter().find(named).map(|choice| choice.1).ok_or_else(|| self.is_not(&format!("one of {}", names())))
    }
}
