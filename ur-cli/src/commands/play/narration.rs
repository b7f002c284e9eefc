//! The game in words.

use ur_core::{Game, Move, Turn, draw::TextStyle};

use crate::output::capitalised;

/// Such as `Dark rolled 2  ^ . ^ .  and played b2-d2: a capture!`
pub fn turn(turn: &Turn, who: &str, style: TextStyle) -> String {
    turn.narration(who, turn.cast.throw.map(|throw| style.dice(throw)).as_deref())
}

/// The throws that decided who starts, and their result.
pub fn opening(game: &Game, style: TextStyle) -> Vec<String> {
    let throws = game.opening().chunks_exact(2).map(|pair| {
        let tie = if pair[0].marks() == pair[1].marks() { "  (a tie)" } else { "" };
        format!("For the start, light threw  {}  and dark  {}{tie}", style.dice(pair[0]), style.dice(pair[1]))
    });
    throws.chain([format!("{} moves first.", capitalised(game.start().side()))]).collect()
}

/// Every turn so far, a line each.
pub fn history(game: &Game) -> String {
    let line = |(number, turn): (u64, &Turn)| {
        let form = turn.played.map_or_else(|| turn.cast.roll.lost_turn_form(), Move::display_form);
        format!("{number:>4}. {:<5} {form}\n", turn.position.side())
    };
    if game.turns().is_empty() {
        "Nobody has moved yet.\n".to_owned()
    } else {
        (1..).zip(game.turns()).map(line).collect()
    }
}
