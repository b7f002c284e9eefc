//! Writes version 2.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Piece, VERSION, require_possible, side_letter};
use crate::{
    Ending, Error, ErrorKind, Game, Move, Outcome, Place, Position, Result, Roll, Route, Side, Square, Turn,
    board::Settings, machine::memory,
};

#[derive(Serialize)]
struct Document {
    notation_version: i64,
    /// RoyalUr-Java cannot read a game without it, even if it is empty.
    metadata: Map<String, Value>,
    settings: Settings,
    initial_state: Value,
    states: Vec<Value>,
}

pub(in crate::game) fn write(game: &Game) -> Result<String> {
    let settings = Settings::of(game.rules())?;
    if game.start().is_won() {
        let message = "RoyalUr.net's JSON cannot describe a game that begins already won";
        return Err(Error::new(ErrorKind::Unsupported, message).with_advice("save it as a record"));
    }
    for roll in game.turns().iter().map(|turn| turn.cast.roll).chain(game.roll()) {
        require_possible(roll, game.rules(), ErrorKind::Unsupported)?;
    }
    const BYTES_FOR_A_TURN: usize = 3 << 10;
    memory::require_if_large(game.turns().len() * BYTES_FOR_A_TURN, "JSON of so long a game")?;
    let document = Document {
        notation_version: VERSION,
        metadata: Map::new(),
        settings,
        initial_state: initial_state(game.start().require_no_strays()?),
        states: game.turns().iter().map(turn_state).chain(closing_states(game)).collect(),
    };
    Ok(serde_json::to_string(&document).expect("every key is text") + "\n")
}

impl From<Piece> for Value {
    fn from(Piece { owner, step }: Piece) -> Self {
        let step = i32::from(step);
        Self::from(if owner == Side::Light { step } else { -step })
    }
}

fn initial_state(start: Position) -> Value {
    let piece_on = |square: Square| {
        let owner = start.at(square)?;
        let step = start.rules().route().step(owner, Place::Square(square))?;
        Some((square.other_name(), Piece { owner, step }.into()))
    };
    let player =
        |side| (side_letter(side).to_owned(), json!({ "pieces": start.hand(side), "score": start.home(side) }));
    json!({
        "type": "wait4roll",
        "turn": side_letter(start.side()),
        "board": { "pieces": Map::from_iter(Square::ALL.into_iter().filter_map(piece_on)) },
        "players": Map::from_iter(Side::ALL.map(player)),
    })
}

fn rolled_state(kind: &str, position: Position, roll: Roll) -> Value {
    json!({ "type": kind, "turn": side_letter(position.side()), "roll": { "value": roll.steps() } })
}

fn turn_state(turn: &Turn) -> Value {
    let Some(played) = turn.played else { return choice_state("roll", turn.position, turn.cast.roll) };
    let mut state = rolled_state("move", turn.position, turn.cast.roll);
    state["move"] = move_object(played, turn.position.rules().route());
    state
}

/// A roll with its legal moves: a move home first, and the rest in our order.
fn choice_state(kind: &str, position: Position, roll: Roll) -> Value {
    let mut moves: Vec<_> = position.moves(roll).collect();
    moves.sort_by_key(|legal| !legal.goes_home());
    let mut state = rolled_state(kind, position, roll);
    state["moves"] = moves.into_iter().map(|legal| move_object(legal, position.rules().route())).collect();
    state
}

fn move_object(played: Move, route: Route) -> Value {
    let on_board = |place: Place, step| place.square().map(|_| Piece { owner: played.side(), step });
    let pieces = [
        ("src", on_board(played.from(), played.from_step())),
        ("dest", on_board(played.to(), played.to_step())),
        ("captured", Piece::captured_by(played, route)),
    ];
    pieces.into_iter().filter_map(|(key, piece)| Some((key, piece?))).collect()
}

fn closing_states(game: &Game) -> Vec<Value> {
    let position = game.position();
    match (game.outcome(), game.roll()) {
        (Some(Outcome { winner: Some(winner), how }), _) => {
            let resigned = json!({ "type": "resigned", "player": side_letter(winner.other()) });
            let win = json!({ "type": "win", "winner": side_letter(winner) });
            if how == Ending::Resign { vec![resigned, win] } else { vec![win] }
        }
        (_, Some(roll)) => ["roll", "wait4move"].map(|kind| choice_state(kind, position, roll)).into(),
        (_, None) => vec![json!({ "type": "wait4roll", "turn": side_letter(position.side()) })],
    }
}
