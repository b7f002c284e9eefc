//! Why a line was refused, in words for whoever must mend it.
//!
//! The parser knows only what it expected. Its faults are fixed, since programs match on them, but their reasons are not.

use super::parse::tag;
use crate::{
    Board, Error, MoveName, RecordFault, Roll, Rules,
    error::quoted,
    game::fault::{begins_a_game, second_game},
};

const TAGS: [&str; 6] = ["rules", "first", "position", "seed", "opening", "result"];

/// The refusal of line `number`, whose text is `line`.
pub(super) fn refusal(fault: RecordFault, number: usize, line: &str) -> Error {
    if matches!(fault, RecordFault::Turn | RecordFault::AfterResult) && begins_a_game(line) {
        return fault.detailing(second_game(number), number);
    }
    match reason(fault, line) {
        Some(reason) => fault.on_line_because(number, reason),
        None => fault.on_line(number),
    }
}

fn reason(fault: RecordFault, line: &str) -> Option<String> {
    match fault {
        RecordFault::Rules => tag(line, "rules")?.parse::<Rules>().err().map(|error| error.to_string()),
        RecordFault::Position => Board::parse(tag(line, "position")?).err().map(|error| error.to_string()),
        RecordFault::Turn if line.starts_with('[') => Some(of_a_tag(line)),
        RecordFault::Turn => of_a_roll(line),
        RecordFault::Move => {
            let (_, played) = line.split_once(": ")?;
            played.parse::<MoveName>().err().map(|fault| fault.refuse(played).to_string())
        }
        _ => None,
    }
}

/// For a tag that stands where a turn should.
fn of_a_tag(line: &str) -> String {
    let name = line.trim_matches(['[', ']']).split(' ').next().unwrap_or_default();
    match name {
        _ if !TAGS.contains(&name) => format!("a record has no tag {}; its tags are {}", quoted(name), TAGS.join(", ")),
        "result" => RecordFault::Result.to_string(),
        "seed" => "a record has one seed, before its opening and turns: pairs of hexadecimal digits".to_owned(),
        "opening" => RecordFault::Opening.to_string(),
        _ => format!("the {name} tag is out of place; the order is {}, each once", TAGS.join(", ")),
    }
}

/// For a turn whose roll is a number, but no roll.
fn of_a_roll(line: &str) -> Option<String> {
    let roll = line.split([' ', ':']).nth(2).filter(|word| word.parse::<i64>().is_ok())?;
    roll.parse::<Roll>().err().map(|error| error.to_string())
}
