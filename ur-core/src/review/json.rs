//! A review as JSON.

use serde_json::{Map, Value, json};

use super::{Candidate, Grade, Review, SideReview, TurnReview};
use crate::Side;

impl Review {
    /// One object on one line, without a newline. Its keys are named as the fields are, and moves are in wire form.
    pub fn to_json(&self) -> String {
        json!({
            "rules": self.rules().to_string(),
            "estimated": self.estimated,
            "winner": self.outcome.and_then(|outcome| outcome.winner).map(Side::name),
            "how": self.outcome.map(|outcome| outcome.how.name()),
            "light_chance_at_start": self.light_chance_at_start,
            "light_chance_at_end": self.light_chance_at_end(),
            "light": side(&self.sides.light),
            "dark": side(&self.sides.dark),
            "turns": self.turns.iter().map(turn).collect::<Value>(),
        })
        .to_string()
    }
}

fn side(side: &SideReview) -> Value {
    let count = |grade: Grade| (grade.code().to_owned(), side.count(grade).into());
    json!({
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
    json!({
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
