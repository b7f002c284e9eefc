//! A review as JSON.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{Candidate, Grade, Review, SideReview, TurnReview};
use crate::Side;

/// The fields are in alphabetical order, as `json!` puts those of the objects inside.
#[derive(Serialize)]
struct Document<'a> {
    dark: Value,
    estimated: bool,
    how: Option<&'static str>,
    light: Value,
    light_chance_at_end: f64,
    light_chance_at_start: f64,
    rules: String,
    story: String,
    #[serde(serialize_with = "one_at_a_time")]
    turns: &'a [TurnReview],
    winner: Option<&'static str>,
}

/// A tree of all the turns would take many times the memory of their text.
fn one_at_a_time<S: Serializer>(turns: &[TurnReview], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(turns.iter().map(turn))
}

impl Review {
    /// One object on one line, without a newline. Its keys are named as the fields are, and moves are in wire form.
    pub fn to_json(&self) -> String {
        let document = Document {
            dark: side(&self.sides.dark),
            estimated: self.estimated,
            how: self.outcome.map(|outcome| outcome.how.name()),
            light: side(&self.sides.light),
            light_chance_at_end: self.light_chance_at_end(),
            light_chance_at_start: self.light_chance_at_start,
            rules: self.rules().to_string(),
            story: self.story(),
            turns: &self.turns,
            winner: self.outcome.and_then(|outcome| outcome.winner).map(Side::name),
        };
        serde_json::to_string(&document).expect("every key is text")
    }
}

fn side(side: &SideReview) -> Value {
    let count = |grade: Grade| (grade.code().to_owned(), side.count(grade).into());
    json!({
        "accuracy": side.accuracy(),
        "rolls": side.rolls,
        "captures": side.captures,
        "luck": side.luck,
        "regret": side.regret,
        "decisions": side.decisions,
        "error_rate": side.error_rate(),
        "best_share": side.best_share(),
        "grades": Map::from_iter(Grade::ALL.map(count)),
        "decisive_turns": side.decisive_turns,
    })
}

fn turn(turn: &TurnReview) -> Value {
    let comparison = turn.comparison();
    json!({
        "why": comparison.as_ref().map(ToString::to_string),
        "reasons": comparison.iter().flat_map(|it| &it.reasons).map(|reason| reason.to_json()).collect::<Value>(),
        "number": turn.number,
        "side": turn.side().name(),
        "position": turn.position.to_string(),
        "roll": turn.cast.roll.steps(),
        "played": turn.played.map(|played| played.to_string()),
        "best": turn.best().map(|best| best.to_string()),
        "candidates": turn.candidates.iter().map(candidate).collect::<Value>(),
        "light_chance_before": turn.light_chance_before,
        "light_chance_after": turn.light_chance_after,
        "luck": turn.luck,
        "fortune": turn.fortune().code(),
        "regret": turn.regret,
        "grade": turn.grade().map(Grade::code),
    })
}

fn candidate(&Candidate { candidate, mover_chance }: &Candidate) -> Value {
    json!({ "move": candidate.to_string(), "mover_chance": mover_chance })
}
