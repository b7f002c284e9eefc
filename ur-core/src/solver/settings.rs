//! The settings object of RoyalUr.net's tables and games.

use serde_json::{Value, json};

use super::format::bad_file;
use crate::{Error, ErrorKind, Result, Route, Rules, error::quoted};

/// Their names for dice, the current one first, with our `dice` and `zero_rolls`.
const DICE: [(&str, u8, u8); 3] = [("four_binary", 4, 0), ("three_binary_0eq4", 3, 4), ("three_binary_0max", 3, 4)];

const fn path_name(route: Route) -> &'static str {
    match route {
        Route::Short => "bell",
        Route::Long => "masters",
    }
}

/// The rules that a settings object describes. Rules that we do not play are refused by name.
pub(crate) fn rules_from_settings(settings: &Value) -> Result<Rules> {
    let settings = Settings(settings);
    settings.choice("board_shape", &["standard"], |name| name)?;
    let route = settings.choice("paths", &Route::ALL, path_name)?;
    let (_, dice, zero_rolls) = settings.choice("dice", &DICE, |dice| dice.0)?;
    let pieces = settings.field("start_pieces", "a whole number", Value::as_i64)?;
    if !settings.switch("rosettes_grant_rolls")? {
        return Err(unsupported("rosettes_grant_rolls", "false"));
    }
    Rules::FINKEL
        .with_field("pieces", &pieces.to_string())
        .map_err(|_| unsupported("start_pieces", &pieces.to_string()))?
        .with_field("route", route.name())?
        .with_field("dice", &dice.to_string())?
        .with_field("zero_rolls", &zero_rolls.to_string())?
        .with_field("safe_rosettes", &u8::from(settings.switch("safe_rosettes")?).to_string())?
        .with_field("captures_grant_rolls", &u8::from(settings.switch("captures_grant_rolls")?).to_string())
}

/// The settings object for these rules, unless RoyalUr.net has no such dice.
pub(crate) fn settings_from_rules(rules: Rules) -> Result<Value> {
    let (dice, zero_rolls) = (rules.dice(), rules.zero_rolls());
    let (dice, ..) = DICE.iter().find(|known| (known.1, known.2) == (dice, zero_rolls)).ok_or_else(|| {
        let message = format!("RoyalUr.net's files cannot describe the rules dice={dice} zero_rolls={zero_rolls}");
        Error::new(ErrorKind::Unsupported, message).with_detail("field", "dice")
    })?;
    Ok(json!({
        "board_shape": "standard",
        "paths": path_name(rules.route()),
        "dice": dice,
        "start_pieces": rules.pieces(),
        "safe_rosettes": rules.safe_rosettes(),
        "rosettes_grant_rolls": true,
        "captures_grant_rolls": rules.captures_grant_rolls(),
    }))
}

struct Settings<'a>(&'a Value);

impl<'a> Settings<'a> {
    fn field<T>(&self, key: &str, kind: &str, read: impl Fn(&'a Value) -> Option<T>) -> Result<T> {
        let value = self.0.get(key).ok_or_else(|| bad_file(format!("the settings lack {key}")))?;
        read(value).ok_or_else(|| bad_file(format!("the setting {key} is {}, not {kind}", quoted(&value.to_string()))))
    }

    fn switch(&self, key: &str) -> Result<bool> {
        self.field(key, "true or false", Value::as_bool)
    }

    /// Older files write `FourBinary` for `four_binary`, so case and underscores do not count.
    fn choice<T: Copy>(&self, key: &str, choices: &[T], name: impl Fn(T) -> &'static str) -> Result<T> {
        let given = self.field(key, "a name", Value::as_str)?;
        let plain = |name: &str| name.to_ascii_lowercase().replace('_', "");
        let found = choices.iter().copied().find(|choice| plain(name(*choice)) == plain(given));
        found.ok_or_else(|| unsupported(key, given))
    }
}

fn unsupported(key: &str, value: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("rules with {key} {} are not supported", quoted(value)))
        .with_detail("field", key)
        .with_detail("value", value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masters_with(key: &str, value: Value) -> Result<Rules> {
        let mut settings = settings_from_rules(Rules::MASTERS)?;
        settings[key] = value;
        rules_from_settings(&settings)
    }

    #[test]
    fn rules_come_back_unless_their_dice_have_no_name() {
        for rules in Rules::all() {
            let back = settings_from_rules(rules).and_then(|settings| rules_from_settings(&settings));
            let named = (rules.dice() == 4) == (rules.zero_rolls() == 0);
            assert_eq!(back.map_err(|error| error.kind()), if named { Ok(rules) } else { Err(ErrorKind::Unsupported) });
        }
    }

    #[test]
    fn older_names_are_read() {
        for (key, name) in [("dice", "ThreeBinary0Max"), ("paths", "Masters"), ("board_shape", "STANDARD")] {
            assert_eq!(masters_with(key, json!(name)).unwrap(), Rules::MASTERS);
        }
    }

    #[test]
    fn other_rules_and_wrong_types_are_refused_by_name() {
        for (key, value, message) in [
            ("paths", json!("murray"), "rules with paths 'murray' are not supported"),
            ("board_shape", json!("aseb"), "rules with board_shape 'aseb' are not supported"),
            ("start_pieces", json!(9), "rules with start_pieces '9' are not supported"),
            ("rosettes_grant_rolls", json!(false), "rules with rosettes_grant_rolls 'false' are not supported"),
            ("safe_rosettes", json!(1), "the setting safe_rosettes is '1', not true or false"),
        ] {
            assert_eq!(masters_with(key, value).unwrap_err().to_string(), message);
        }
        assert_eq!(rules_from_settings(&json!([])).unwrap_err().to_string(), "the settings lack board_shape");
    }
}
