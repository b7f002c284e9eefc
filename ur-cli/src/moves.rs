//! Moves of Ur as a person reads and types them.

use ur_core::{Game, Move, MoveName, Place};

use crate::failure::{Failure, Result};

/// What a move does besides moving, such as `captures, rolls again`; often nothing.
pub fn effects(chosen: Move, game: &Game) -> String {
    let again = chosen.lands_on_rosette() || chosen.captures() && game.rules().captures_grant_rolls();
    let effects = [(chosen.captures(), "captures"), (again, "rolls again"), (chosen.goes_home(), "goes home")];
    let words: Vec<&str> = effects.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect();
    if words.is_empty() && chosen.from() == Place::Hand { "enters the board".to_owned() } else { words.join(", ") }
}

/// A move with the number that plays it, any value, and what it does.
pub fn move_line(game: &Game, legal: Move, value: &str) -> String {
    let number = 1 + game.legal_moves().take_while(|other| *other != legal).count();
    format!("    {number}  {legal:<8} {value}{}", effects(legal, game)).trim_end().to_owned()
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
