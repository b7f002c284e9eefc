//! `serde_json`'s parser, held to the documented limits. It has none on size, and none on depth that can be set.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::{
    Detail, Error, ErrorKind,
    game::fault::{bad_record, begins_a_game},
    machine::memory,
};

const DEPTH_MAX: usize = 64;
/// Twenty for each turn of the longest game. A parsed value can take over a hundred times the room of its text.
const VALUES_MAX: usize = 300_000;
const BYTES_FOR_AN_OBJECT: usize = 1 << 10;
const BYTES_FOR_A_VALUE: usize = 256;

/// The first value, and the line on which a second one or a record begins. Anything else after it is malformed.
pub(super) fn parse(text: &str) -> crate::Result<(Value, Option<usize>)> {
    let objects = text.bytes().filter(|&byte| byte == b'{').count().min(VALUES_MAX);
    let commas = text.bytes().filter(|&byte| byte == b',').count().min(VALUES_MAX);
    let bytes = text.len() + objects * BYTES_FOR_AN_OBJECT + commas * BYTES_FOR_A_VALUE;
    memory::require_if_large(bytes, "reading so much JSON")?;
    let mut size = Size::default();
    let mut parser = serde_json::Deserializer::from_str(text);
    let value = size.deserialize(&mut parser).and_then(|value| match parser.end() {
        Ok(()) => Ok((value, None)),
        Err(cause) if text_at(text, &cause).is_some_and(begins_a_game) => Ok((value, Some(cause.line()))),
        Err(cause) => Err(cause),
    });
    value.map_err(|cause| {
        let line = cause.line();
        let error = match size.broken_limit() {
            Some(limit) => Error::new(ErrorKind::TooLarge, limit).at(format_args!("line {line}")),
            None if cause.is_eof() => bad_record("json", format!("the JSON is cut short: {cause}")),
            None => bad_record("json", format!("the JSON is malformed: {cause}")),
        };
        error.with(Detail::Line(line)).with_cause(cause)
    })
}

/// The rest of the line at which the parser stopped.
fn text_at<'a>(text: &'a str, cause: &serde_json::Error) -> Option<&'a str> {
    text.lines().nth(cause.line().checked_sub(1)?)?.get(cause.column().checked_sub(1)?..)
}

/// The size of a value that is being built. The parser is stopped as soon as it breaks a limit.
#[derive(Default)]
struct Size {
    depth: usize,
    values: usize,
}

impl Size {
    fn broken_limit(&self) -> Option<String> {
        if self.depth > DEPTH_MAX {
            return Some(format!("JSON nesting may be at most {DEPTH_MAX} deep"));
        }
        // The outermost value is not counted.
        (self.values > 1 + VALUES_MAX).then(|| format!("JSON may hold at most {VALUES_MAX} values"))
    }

    fn check<E: de::Error>(&self) -> Result<(), E> {
        self.broken_limit().map_or(Ok(()), |limit| Err(E::custom(limit)))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Size {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Value, D::Error> {
        self.values += 1;
        self.check()?;
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Size {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        self.depth += 1;
        self.check()?;
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(&mut *self)? {
            list.push(item);
        }
        self.depth -= 1;
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        self.depth += 1;
        self.check()?;
        let mut object = Map::new();
        while let Some(key) = members.next_key()? {
            object.insert(key, members.next_value_seed(&mut *self)?);
        }
        self.depth -= 1;
        Ok(object.into())
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }
}
