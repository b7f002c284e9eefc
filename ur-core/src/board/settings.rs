//! Rules as RoyalUr.net's tables and games give them.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Route, Rules};
use crate::{
    Error, ErrorKind, Result,
    error::quoted,
    json::{Whole, typed},
};

/// Their names for dice, the current one first, with our `dice` and `zero_rolls`.
const DICE: [(&str, (u8, u8)); 3] =
    [("four_binary", (4, 0)), ("three_binary_0eq4", (3, 4)), ("three_binary_0max", (3, 4))];

const fn path_name(route: Route) -> &'static str {
    match route {
        Route::Short => "bell",
        Route::Long => "masters",
    }
}

/// The settings object. Its keys are written in this order.
#[derive(Deserialize, Serialize)]
#[serde(expecting = "an object")]
pub(crate) struct Settings {
    board_shape: String,
    captures_grant_rolls: bool,
    dice: String,
    paths: String,
    rosettes_grant_rolls: bool,
    safe_rosettes: bool,
    start_pieces: Whole,
}

impl Settings {
    /// Fails if RoyalUr.net has no such dice.
    pub fn of(rules: Rules) -> Result<Self> {
        let (dice, zero_rolls) = (rules.dice(), rules.zero_rolls());
        let Some((dice_name, _)) = DICE.into_iter().find(|&(_, known)| known == (dice, zero_rolls)) else {
            let message = format!("RoyalUr.net's files cannot describe the rules dice={dice} zero_rolls={zero_rolls}");
            return Err(Error::new(ErrorKind::Unsupported, message).with_detail("field", "dice"));
        };
        Ok(Self {
            board_shape: "standard".into(),
            captures_grant_rolls: rules.captures_grant_rolls(),
            dice: dice_name.into(),
            paths: path_name(rules.route()).into(),
            rosettes_grant_rolls: true,
            safe_rosettes: rules.safe_rosettes(),
            start_pieces: Whole(rules.pieces().into()),
        })
    }

    pub fn read(json: &Value) -> Result<Self> {
        typed(json, ErrorKind::BadFile).map_err(|error| error.at("the settings"))
    }

    /// Rules that we do not play are refused by name.
    pub fn rules(&self) -> Result<Rules> {
        look_up("board_shape", &self.board_shape, &[("standard", ())])?;
        let route = look_up("paths", &self.paths, &Route::ALL.map(|route| (path_name(route), route)))?;
        let (dice, zero_rolls) = look_up("dice", &self.dice, &DICE)?;
        if !self.rosettes_grant_rolls {
            return Err(unsupported("rosettes_grant_rolls", "false"));
        }
        let pieces = self.start_pieces.0.to_string();
        Rules::FINKEL
            .with_field("pieces", &pieces)
            .map_err(|_| unsupported("start_pieces", &pieces))?
            .with_field("route", route.name())?
            .with_field("dice", &dice.to_string())?
            .with_field("zero_rolls", &zero_rolls.to_string())?
            .with_field("safe_rosettes", &u8::from(self.safe_rosettes).to_string())?
            .with_field("captures_grant_rolls", &u8::from(self.captures_grant_rolls).to_string())
    }
}

/// What a name stands for. Older files write `FourBinary` for `four_binary`, so case and underscores do not count.
fn look_up<T: Copy>(key: &str, given: &str, choices: &[(&str, T)]) -> Result<T> {
    let plain = |name: &str| name.to_ascii_lowercase().replace('_', "");
    let found = choices.iter().find(|(name, _)| plain(name) == plain(given));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| unsupported(key, given))
}

fn unsupported(key: &str, value: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("rules with {key} {} are not supported", quoted(value)))
        .with_detail("field", key)
        .with_detail("value", value)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn masters_with(key: &str, value: Value) -> Result<Rules> {
        let mut settings = json!(Settings::of(Rules::MASTERS)?);
        settings[key] = value;
        Settings::read(&settings)?.rules()
    }

    #[test]
    fn rules_come_back_unless_their_dice_have_no_name() {
        for rules in Rules::all() {
            let back = Settings::of(rules).and_then(|settings| Settings::read(&json!(settings))?.rules());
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
            ("safe_rosettes", json!(1), "the settings: safe_rosettes: invalid type: integer `1`, expected a boolean"),
        ] {
            assert_eq!(masters_with(key, value).unwrap_err().to_string(), message);
        }
        assert_eq!(Settings::read(&json!({})).err().unwrap().to_string(), "the settings: missing field `board_shape`");
    }
}
