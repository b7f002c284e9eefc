//! Where a game stands, as JSON that a site can send to its players.

use serde_json::{Map, Value, json};

use super::{Game, Turn};
use crate::{Move, Rules, Side};

impl Game {
    /// All that both players can see, as one object on one line. It tells neither the seed nor any roll to come.
    ///
    /// Its keys are `rules`, `position`, `ply`, `side`, `roll`, `faces`, `squares`, `hand`, `home`, `legal`, `latest`
    /// and `result`. `latest` has the last move and the turns that were lost after it.
    pub fn state_json(&self) -> String {
        let board = self.position().board();
        let by_side = |count: &dyn Fn(Side) -> u8| json!({ "light": count(Side::Light), "dark": count(Side::Dark) });
        let pieces_of = |side: Side| board.squares_of(side).map(move |square| (square.to_string(), side.name().into()));
        let result = self.outcome().map(|end| json!({ "winner": end.winner.map(Side::name), "how": end.how.name() }));
        let state = json!({
            "rules": self.rules().to_string(),
            "position": self.position().to_string(),
            "ply": self.ply(),
            "side": self.side().map(Side::name),
            "roll": self.roll().map(|roll| roll.steps()),
            "faces": self.cast().and_then(|cast| cast.throw).map(|throw| throw.to_string()),
            "squares": Map::from_iter(Side::ALL.into_iter().flat_map(pieces_of)),
            "hand": by_side(&|side| board.hand[side]),
            "home": by_side(&|side| board.home[side]),
            "legal": self.legal_moves().map(|legal| legal_move(legal, self.rules())).collect::<Value>(),
            "latest": self.turns()[self.last_move_index().unwrap_or(0)..].iter().map(turn).collect::<Value>(),
            "result": result,
        });
        state.to_string()
    }
}

fn legal_move(legal: Move, rules: Rules) -> Value {
    json!({
        "move": legal.to_string(),
        "from": legal.from().to_string(),
        "to": legal.to().to_string(),
        "captures": legal.captures(),
        "rosette": legal.lands_on_rosette(),
        "home": legal.goes_home(),
        "effects": legal.effects(rules),
    })
}

fn turn(turn: &Turn) -> Value {
    json!({
        "side": turn.position.side().name(),
        "roll": turn.cast.roll.steps(),
        "move": turn.played.map(|played| played.to_string()),
        "text": turn.narration(turn.position.side().title(), None),
    })
}
