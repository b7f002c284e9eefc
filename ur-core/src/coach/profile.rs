//! What is kept about a player between games.

use serde::{Deserialize, Serialize};

use crate::{
    Decision, Error, ErrorKind, Position, Result, Roll, error::require_at_most, files::decode_text, json::typed,
};

const VERSION: u32 = 1;
/// Of each list, the oldest beyond so many are forgotten.
const DECISIONS_MAX: usize = 10_000;

/// A player's chosen opponent, and the mistakes that they have yet to get right.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    /// The name of the player that they meet unless they ask for another.
    pub opponent: Option<String>,
    waiting: Vec<Decision>,
    solved: Vec<Decision>,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Deserialize, Serialize)]
struct Stored {
    version: u32,
    opponent: Option<String>,
    #[serde(default)]
    waiting: Vec<StoredDecision>,
    #[serde(default)]
    solved: Vec<StoredDecision>,
}

#[derive(Deserialize, Serialize)]
struct StoredDecision {
    rules: String,
    position: String,
    roll: u8,
}

impl StoredDecision {
    fn of(decision: &Decision) -> Self {
        let Decision { position, roll, .. } = decision;
        Self { rules: position.rules().short_form(), position: position.to_string(), roll: roll.steps() }
    }

    fn checked(&self) -> Result<Decision> {
        let position = Position::parse(&self.position, self.rules.parse()?)?;
        let decision = Roll::new(self.roll).map(|roll| Decision::new(position, roll));
        let has_choice = |decision: &Decision| decision.moves().len() > 1;
        decision
            .filter(has_choice)
            .ok_or_else(|| Error::bad_argument(format!("'{position}' has no choice with a roll of {}", self.roll)))
    }
}

impl Profile {
    /// The most bytes that a stored one may have.
    pub const LIMIT: usize = 16 << 20;

    /// Reads what [`to_json`](Self::to_json) wrote. One from a later release is [`Unsupported`](ErrorKind::Unsupported),
    /// and should be left alone; any other error means that it is damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        require_at_most(bytes.len(), Self::LIMIT, "a profile")?;
        let text = decode_text(bytes);
        let reader = || serde_json::Deserializer::from_str(&text);
        let Header { version } = typed(&mut reader(), ErrorKind::BadArgument)?;
        if version > VERSION {
            return Err(Error::new(
                ErrorKind::Unsupported,
                format!("it has version {version}, and this release reads {VERSION}"),
            ));
        }
        let Stored { opponent, waiting, solved, .. } = typed(&mut reader(), ErrorKind::BadArgument)?;
        let [waiting, solved] =
            [waiting, solved].map(|list| list.iter().map(StoredDecision::checked).collect::<Result<_>>());
        Ok(Self { opponent, waiting: waiting?, solved: solved? })
    }

    /// One object, with its format's `version`.
    pub fn to_json(&self) -> String {
        let [waiting, solved] = [&self.waiting, &self.solved].map(|list| list.iter().map(StoredDecision::of).collect());
        serde_json::to_string(&Stored { version: VERSION, opponent: self.opponent.clone(), waiting, solved })
            .expect("plain fields")
    }

    /// The mistakes that are still to be got right, oldest first.
    pub fn waiting(&self) -> &[Decision] {
        &self.waiting
    }

    /// Notes a mistake that was found in an old game, unless it has since been got right.
    pub fn recall(&mut self, decision: Decision) {
        let decision = decision.at_ply(0);
        if !self.solved.contains(&decision) && !self.waiting.contains(&decision) {
            self.note(decision, false);
        }
    }

    /// Notes how a decision has just gone. One that went wrong waits again, behind the others.
    pub fn note(&mut self, decision: Decision, was_right: bool) {
        let decision = decision.at_ply(0);
        if decision.moves().len() < 2 {
            return;
        }
        self.waiting.retain(|other| *other != decision);
        self.solved.retain(|other| *other != decision);
        let list = if was_right { &mut self.solved } else { &mut self.waiting };
        list.push(decision);
        list.drain(..list.len().saturating_sub(DECISIONS_MAX));
    }
}
