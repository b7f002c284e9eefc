//! Arguments in, and errors out.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use ur_core::{Detail, Error, ErrorKind, Seed};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../src/error.js")]
extern "C" {
    #[wasm_bindgen(js_name = engineError)]
    fn engine_error(message: &str, code: &str, reason: &str, detail: &str) -> JsValue;
}

pub struct Failure(Error);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        let entry = |detail: &Detail| {
            (detail.name().to_owned(), detail.number().map_or_else(|| detail.to_string().into(), Value::from))
        };
        let details = Value::from(Map::from_iter(error.typed_details().map(entry)));
        engine_error(&error.to_string(), error.kind().code(), error.reason(), &details.to_string())
    }
}

pub fn bad_argument(message: impl Into<String>) -> Failure {
    Error::new(ErrorKind::BadArgument, message).into()
}

/// The error names the argument or option at fault.
pub fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    // By way of a tree, whose errors name no line and column of a text that the caller never saw.
    let tree: Value = serde_json::from_str(json).map_err(|cause| bad_argument(cause.to_string()))?;
    serde_path_to_error::deserialize(tree).map_err(|cause| bad_argument(without_rust_types(cause.to_string())))
}

fn without_rust_types(mut message: String) -> String {
    const WHOLE: &str = "a whole number from 0";
    for (name, words) in [("u8", WHOLE), ("u32", WHOLE), ("u64", WHOLE), ("f64", "a number")] {
        message = message.replace(&format!("expected {name}"), &format!("expected {words}"));
    }
    message
}

pub fn parsed<T: std::str::FromStr<Err = Error>>(text: Option<&String>) -> Result<Option<T>> {
    Ok(text.map(|text| text.parse()).transpose()?)
}

pub fn seed_or_random(bytes: Option<&Vec<u8>>) -> Result<Seed> {
    Ok(bytes.map_or_else(Seed::random, Seed::new)?)
}

/// Text as people really save it, for the app's own files.
#[wasm_bindgen(js_name = savedText)]
pub fn saved_text(bytes: &[u8]) -> String {
    ur_core::files::decode_text(bytes)
}
