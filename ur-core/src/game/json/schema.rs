//! The shapes that the reader takes. Other keys are ignored, and null counts as absent.
//!
//! A state is read in parts: its [`Tag`] first, and then the parts that its kind has.

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, IntoDeserializer},
};
use serde_json::{Map, Value};

use super::side_letter;
use crate::{Side, error::quoted, json::Whole};

#[derive(Deserialize)]
pub(super) struct Version {
    pub notation_version: Option<Whole>,
}

#[derive(Deserialize)]
pub(super) struct Document {
    pub settings: Map<String, Value>,
    pub initial_state: Value,
    pub states: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Tag {
    #[serde(rename = "type", deserialize_with = "in_any_case")]
    pub kind: Kind,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Wait4Roll,
    Wait4Move,
    Win,
    Roll,
    Move,
    Resigned,
    Abandoned,
}

/// What `initial_state` has beside its kind's parts.
#[derive(Deserialize)]
pub(super) struct Start {
    pub board: Board,
    pub players: Players,
    pub turn: Option<Letter>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Board {
    /// By the names of their squares.
    pub pieces: BTreeMap<String, WrittenPiece>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Players {
    #[serde(rename = "L")]
    pub light: Player,
    #[serde(rename = "D")]
    pub dark: Player,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Player {
    /// In the hand.
    pub pieces: Whole,
    /// At home.
    pub score: Whole,
}

#[derive(Deserialize)]
pub(super) struct ToPlay {
    pub turn: Letter,
}

#[derive(Deserialize)]
pub(super) struct Rolled {
    pub roll: WrittenRoll,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct WrittenRoll {
    pub value: Whole,
}

#[derive(Deserialize)]
pub(super) struct Listed {
    /// Only whether there are any matters.
    pub moves: Option<Vec<IgnoredAny>>,
}

#[derive(Deserialize)]
pub(super) struct Moved {
    #[serde(rename = "move")]
    pub played: WrittenMove,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct WrittenMove {
    /// Absent for the hand.
    pub src: Option<WrittenPiece>,
    /// Absent for home.
    pub dest: Option<WrittenPiece>,
    pub captured: Option<WrittenPiece>,
}

#[derive(Deserialize)]
pub(super) struct Resigned {
    pub player: Letter,
}

#[derive(Deserialize)]
pub(super) struct Abandoned {
    #[serde(deserialize_with = "in_any_case")]
    pub reason: Reason,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reason {
    PlayerLeft,
    External,
}

#[derive(Deserialize)]
pub(super) struct Won {
    pub winner: Option<Letter>,
}

/// A piece, not yet checked against its route.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a step, negative for dark, or an owner and an index")]
pub(super) enum WrittenPiece {
    Step(Whole),
    /// Version 1's form. The index is the step less one.
    Indexed {
        owner: Letter,
        index: Whole,
    },
}

impl fmt::Display for WrittenPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(Whole(step)) => step.fmt(f),
            Self::Indexed { owner: Letter(owner), index: Whole(index) } => write!(f, "{owner}'s index {index}"),
        }
    }
}

/// A side, written `L` or `D`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Letter(pub Side);

impl TryFrom<String> for Letter {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let side = Side::ALL.into_iter().find(|&side| text.trim().eq_ignore_ascii_case(side_letter(side)));
        side.map(Self).ok_or_else(|| format!("expected L or D, not {}", quoted(&text)))
    }
}

fn in_any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(name: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(name)?.trim().to_ascii_lowercase().into_deserializer())
}
