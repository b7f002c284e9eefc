//! A player's profile, which JavaScript keeps as its text.

use ur_core::coach::Profile;
use wasm_bindgen::prelude::*;

use crate::{board::decision_in, boundary::Result};

fn opened(text: Option<String>) -> Result<Profile> {
    Ok(text.map_or(Ok(Profile::default()), |text| Profile::from_bytes(text.as_bytes()))?)
}

/// With the mistakes of old games, unless they have since been got right.
#[wasm_bindgen(js_name = profileRecall)]
pub fn profile_recall(profile: Option<String>, mistakes: Vec<String>) -> Result<String> {
    let mut profile = opened(profile)?;
    mistakes.iter().try_for_each(|mistake| decision_in(mistake).map(|mistake| profile.recall(mistake)))?;
    Ok(profile.to_json())
}

#[wasm_bindgen(js_name = profileNote)]
pub fn profile_note(profile: Option<String>, decisions: Vec<String>, was_right: bool) -> Result<String> {
    let mut profile = opened(profile)?;
    decisions
        .iter()
        .try_for_each(|decision| decision_in(decision).map(|decision| profile.note(decision, was_right)))?;
    Ok(profile.to_json())
}
