//! Moves of Ur as a person reads and types them.

use ur_core::{Game, Move, MoveName};

use crate::failure::{Failure, Result};

/// A move with the number that plays it, any value, and what it does.
pub fn move_line(game: &Game, legal: Move, value: &str) -> String {
    let number = 1 + game.legal_moves().take_while(|other| *other != legal).count();
    format!("    {number}  {legal:<8} {value}{}", legal.effects(game.rules())).trim_end().to_owned()
}

/// The move that a number or two places stand for, legal or not.
pub fn typed_move(text: &str, game: &Game) -> Result<MoveName> {
    if let Ok(number) = text.trim().parse() {
        return numbered_move(number, game);
    }
    match MoveName::from_loose_text(text) {
        Ok(name) => Ok(name),
        Err(fault) if text.contains('-') => Err(fault.refuse(text).into()),
        Err(_) => {
            let start: String = text.chars().take(30).collect();
            Err(Failure::new(format_args!("'{start}' is not a move or a command: try a number, a2-d2 or help")))
        }
    }
}

fn numbered_move(number: usize, game: &Game) -> Result<MoveName> {
    if let Some(chosen) = number.checked_sub(1).and_then(|index| game.legal_moves().nth(index)) {
        return Ok(chosen.name());
    }
    let choices = match game.legal_moves().len() {
        1 => "the only one is 1".to_owned(),
        count => format!("choose 1 to {count}"),
    };
    Err(Failure::new(format_args!("there is no move {number}: {choices}")))
}
