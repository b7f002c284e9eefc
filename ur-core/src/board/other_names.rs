//! The names that the published dataset and RoyalUr.net give to squares: a letter for the row and a digit for the file.
//!
//! Their `B1` is our a2, and yet reads as our b1. So a refusal hints at the mix-up where that would explain it.

use super::{MoveName, Place, Position, Roll, Square};

impl Square {
    /// Such as `B4` for d2.
    pub(crate) fn other_name(self) -> String {
        format!("{}{}", char::from(b'A' + self.row()), self.file() + 1)
    }
}

/// The move that this text is in the other names.
fn translated(text: &str) -> Option<MoveName> {
    let place = |name: &str| match *name.as_bytes() {
        [row @ b'a'..=b'c', file @ b'1'..=b'8'] => Square::new(file - b'1', row - b'a').map(Place::Square),
        _ => Place::named(name).filter(|place| place.square().is_none()),
    };
    let text = text.to_ascii_lowercase();
    let (from, to) = text.split_once('-')?;
    MoveName::new(place(from.trim())?, place(to.trim())?).ok()
}

fn hint(meant: MoveName) -> String {
    format!("if those are the dataset's or RoyalUr.net's names for the squares, the move is {meant}")
}

/// Advice for text that names a place that we do not have.
pub(super) fn hint_for_text(text: &str) -> Option<String> {
    translated(text).map(hint)
}

/// Advice for an illegal move that is legal in the other names, or that only in those follows the mover's route.
pub(super) fn hint_for_move(position: Position, name: MoveName, roll: Roll) -> Option<String> {
    let meant = translated(&name.to_string())?;
    let step = |place| position.rules().route().step(position.side(), place);
    let follows_route = |name: MoveName| {
        let distance = step(name.to()).zip(step(name.from())).and_then(|(to, from)| to.checked_sub(from));
        distance.is_some_and(|steps| (1..=4).contains(&steps))
    };
    let is_legal = position.moves(roll).any(|legal| legal.name() == meant);
    (is_legal || (follows_route(meant) && !follows_route(name))).then(|| hint(meant))
}
