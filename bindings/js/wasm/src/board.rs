//! Rules, positions and moves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use ur_core::{Board, Decision, Move, MoveName, Position, Roll, Rules, Side, Square};
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, bad_argument, read};

/// What a `Position` of JavaScript becomes in JSON.
#[derive(Deserialize, Serialize)]
pub struct PositionText {
    text: String,
    rules: String,
}

impl PositionText {
    pub fn of(position: Position) -> Self {
        Self { text: position.to_string(), rules: position.rules().to_string() }
    }

    pub fn checked(&self) -> Result<Position> {
        Ok(Position::parse(&self.text, self.rules.parse()?)?)
    }
}

pub fn position_in(json: &str) -> Result<Position> {
    read::<PositionText>(json)?.checked()
}

pub fn position_json(position: Position) -> String {
    json!(PositionText::of(position)).to_string()
}

pub fn roll_of(steps: f64) -> Result<Roll> {
    Ok(steps.to_string().parse()?)
}

pub fn move_named(text: &str) -> Result<MoveName> {
    Ok(text.parse().map_err(|fault: ur_core::MoveFault| fault.refuse(text))?)
}

pub fn decision_in(json: &str) -> Result<Decision> {
    #[derive(Deserialize)]
    struct Given {
        position: PositionText,
        roll: f64,
        ply: u64,
    }
    let Given { position, roll, ply } = read(json)?;
    let position = position.checked()?;
    Ok(Decision::new(position, position.rules().check_roll(roll_of(roll)?)?).at_ply(ply))
}

/// Written without a tree, since every move of every game comes this way.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MoveFacts {
    origin: &'static str,
    target: &'static str,
    side: &'static str,
    roll: u8,
    from_step: u8,
    to_step: u8,
    captures: bool,
    lands_on_rosette: bool,
    display: String,
}

impl MoveFacts {
    fn of(legal: Move) -> Self {
        Self {
            origin: legal.from().name(),
            target: legal.to().name(),
            side: legal.side().name(),
            roll: legal.roll().steps(),
            from_step: legal.from_step(),
            to_step: legal.to_step(),
            captures: legal.captures(),
            lands_on_rosette: legal.lands_on_rosette(),
            display: legal.display_form(),
        }
    }
}

pub fn move_json(legal: Move) -> String {
    serde_json::to_string(&MoveFacts::of(legal)).expect("plain fields")
}

#[wasm_bindgen(js_name = ruleNames)]
pub fn rule_names() -> Vec<String> {
    Rules::names().map(String::from).collect()
}

#[wasm_bindgen(js_name = rulesFacts)]
pub fn rules_facts(text: &str) -> Result<String> {
    let rules: Rules = text.parse()?;
    let facts = json!({
        "text": rules.to_string(),
        "shortForm": rules.short_form(),
        "route": rules.route().name(),
        "dice": rules.dice(),
        "zeroRolls": rules.zero_rolls(),
        "safeRosettes": rules.safe_rosettes(),
        "pieces": rules.pieces(),
        "capturesGrantRolls": rules.captures_grant_rolls(),
        "rollChances": Roll::ALL.map(|roll| f64::from(rules.weight(roll)) / f64::from(rules.throws())),
    });
    Ok(facts.to_string())
}

/// The standard spelling of a position, or of the start.
#[wasm_bindgen(js_name = positionText)]
pub fn position_text(text: Option<String>, rules: &str) -> Result<String> {
    let rules = rules.parse()?;
    Ok(text.map_or(Ok(Position::start(rules)), |text| Position::parse(&text, rules))?.to_string())
}

#[wasm_bindgen(js_name = positionFacts)]
pub fn position_facts(position: &str) -> Result<String> {
    let position = position_in(position)?;
    let piece = |square: Square| Some((square.to_string(), position.at(square)?.name().into()));
    let by_side = |count: fn(Position, Side) -> u8| json!({ "light": count(position, Side::Light), "dark": count(position, Side::Dark) });
    let facts = json!({
        "side": position.side().name(),
        "winner": position.winner().map(Side::name),
        "pieces": Map::from_iter(Square::ALL.into_iter().filter_map(piece)),
        "hand": by_side(Position::hand),
        "home": by_side(Position::home),
    });
    Ok(facts.to_string())
}

/// The pieces that are neither on the board nor at home are in the hand.
#[wasm_bindgen(js_name = positionFromPieces)]
pub fn position_from_pieces(layout: &str, rules: &str) -> Result<String> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Layout {
        #[serde(default)]
        pieces: BTreeMap<String, String>,
        #[serde(default)]
        home: BTreeMap<String, u8>,
        side: Option<String>,
    }
    let (layout, rules): (Layout, Rules) = (read(layout)?, rules.parse()?);
    let mut board = Board { side: layout.side.map_or(Ok(Side::Light), |side| side.parse())?, ..Board::new(0) };
    for (name, side) in layout.pieces {
        let square = Square::named(&name).ok_or_else(|| bad_argument(format!("{name:?} is not a square")))?;
        board.squares[square.index()] = Some(side.parse()?);
    }
    for (side, count) in layout.home {
        board.home[side.parse::<Side>()?] = count;
    }
    for side in Side::ALL {
        let placed = board.home[side].saturating_add(board.squares_of(side).count() as u8);
        let too_many = || bad_argument(format!("{side} has only {} pieces", rules.pieces()));
        board.hand[side] = rules.pieces().checked_sub(placed).ok_or_else(too_many)?;
    }
    Ok(Position::from_board(&board, rules)?.to_string())
}

#[wasm_bindgen(js_name = positionMoves)]
pub fn position_moves(position: &str, roll: f64) -> Result<Vec<String>> {
    Ok(position_in(position)?.moves(roll_of(roll)?).map(move_json).collect())
}

#[wasm_bindgen(js_name = positionPlay)]
pub fn position_play(position: &str, name: &str, roll: Option<f64>) -> Result<String> {
    let (position, name) = (position_in(position)?, move_named(name)?);
    let roll = roll.map_or(Ok(position.nearest_roll(name)), roll_of)?;
    Ok(position.play(position.find_move(name, roll)?)?.to_string())
}

#[wasm_bindgen(js_name = positionWithSide)]
pub fn position_with_side(position: &str, side: &str) -> Result<String> {
    Ok(position_in(position)?.with_side(side.parse()?).to_string())
}

#[wasm_bindgen(js_name = positionMirrored)]
pub fn position_mirrored(position: &str) -> Result<String> {
    Ok(position_in(position)?.mirrored().to_string())
}

pub fn tree(json: &str) -> Value {
    serde_json::from_str(json).expect("the core's own JSON")
}
