//! Games in RoyalUr.net's JSON, as RoyalUr-Java defines it.
//!
//! It knows a piece by its owner and its step on the owner's route, and a square as `B4` for our d2.

mod parse;
mod read;
mod schema;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::{Detail, Error, ErrorKind, Move, Result, Roll, Route, Rules, Side};

const VERSION: i64 = 2;

const fn side_letter(side: Side) -> &'static str {
    match side {
        Side::Light => "L",
        Side::Dark => "D",
    }
}

/// A record or a script may hold any roll from 0 to 4, but this format only those that its dice give.
fn require_possible(roll: Roll, rules: Rules, kind: ErrorKind) -> Result<()> {
    if rules.weight(roll) > 0 {
        return Ok(());
    }
    Err(Error::new(kind, format!("the game's dice cannot roll {roll}")).with(Detail::Why("roll")))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Piece {
    owner: Side,
    step: u8,
}

impl Piece {
    /// The piece that a move captures. On the long route its step can differ from the mover's.
    fn captured_by(played: Move, route: Route) -> Option<Self> {
        let owner = played.side().other();
        route.step(owner, played.to()).filter(|_| played.captures()).map(|step| Self { owner, step })
    }
}
