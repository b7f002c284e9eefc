//! A mistake on the command line, said in one line. clap's own message runs to several, and ends with the usage.

use std::error::Error as _;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

/// The complaint, and any similar name that may have been meant.
pub fn one_line(error: &Error) -> String {
    let mut line = complaint(error);
    for (context, noun) in [
        (ContextKind::SuggestedSubcommand, "subcommand"),
        (ContextKind::SuggestedArg, "argument"),
        (ContextKind::SuggestedValue, "value"),
    ] {
        match words(error, context) {
            [] => {}
            [one] => line += &format!("; a similar {noun} exists: '{one}'"),
            several => line += &format!("; some similar {noun}s exist: '{}'", several.join("', '")),
        }
    }
    line
}

fn complaint(error: &Error) -> String {
    let argument = words(error, ContextKind::InvalidArg).join(" ");
    let value = words(error, ContextKind::InvalidValue).join(" ");
    let subcommand = words(error, ContextKind::InvalidSubcommand).join(" ");
    match error.kind() {
        ErrorKind::UnknownArgument => format!("unexpected argument '{argument}' found"),
        ErrorKind::InvalidSubcommand => format!("unrecognized subcommand '{subcommand}'"),
        ErrorKind::MissingRequiredArgument => format!("the following required arguments were not provided: {argument}"),
        ErrorKind::TooManyValues => format!("unexpected value '{value}' for '{argument}' found; no more were expected"),
        ErrorKind::InvalidValue if value.is_empty() => {
            format!("a value is required for '{argument}' but none was supplied{}", what_is_allowed(error))
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            format!("invalid value '{value}' for '{argument}'{}", what_is_allowed(error))
        }
        ErrorKind::ArgumentConflict if argument.is_empty() => conflict(error, "subcommand", &subcommand),
        ErrorKind::ArgumentConflict => conflict(error, "argument", &argument),
        other => other.as_str().unwrap_or("the command line cannot be read; add --help to see its form").to_owned(),
    }
}

fn what_is_allowed(error: &Error) -> String {
    match (error.source(), words(error, ContextKind::ValidValue)) {
        (Some(reason), _) => format!(": {reason}"),
        (None, []) => String::new(),
        (None, values) => format!(" [possible values: {}]", values.join(", ")),
    }
}

fn conflict(error: &Error, noun: &str, name: &str) -> String {
    let how = match words(error, ContextKind::PriorArg) {
        [] => "with one or more of the other specified arguments".to_owned(),
        [same] if same == name => "multiple times".to_owned(),
        [other] => format!("with '{other}'"),
        others => format!("with: {}", others.join(" ")),
    };
    format!("the {noun} '{name}' cannot be used {how}")
}

fn words(error: &Error, context: ContextKind) -> &[String] {
    match error.get(context) {
        Some(ContextValue::String(word)) => std::slice::from_ref(word),
        Some(ContextValue::Strings(words)) => words,
        _ => &[],
    }
}
