//! What both front ends show of a session.

use ur_core::{Cast, draw::Picture};

use super::session::{Awaiting, Session};
use crate::output::{capitalised, result_text};

const MARKED_MOVES_MAX: usize = 3;

/// Who plays, and by what rules.
pub fn matchup(session: &Session) -> String {
    let rules = session.game().rules().short_form();
    let Some(opponent) = session.opponent() else { return format!("two players ({rules})") };
    let side = opponent.side.other();
    format!("you are {side} {} against {} ({rules})", session.style.piece(side), opponent.player)
}

/// The board of the shown turn, with these dice, and with the moves of the last side to move marked.
pub fn picture(session: &Session, cast: Option<Cast>) -> Picture {
    let (position, _) = session.shown_turn();
    let mut picture = Picture::of(position);
    if let Some(cast) = cast {
        picture = picture.with_roll(cast.roll, cast.throw);
    }

    let mut newest_first = session.turns_told().iter().rev().filter_map(|turn| turn.played).peekable();
    let last_mover = newest_first.peek().map(|played| played.side());
    for played in newest_first.take_while(|played| Some(played.side()) == last_mover).take(MARKED_MOVES_MAX) {
        picture = picture.with_last_move(played.side(), played);
    }
    if session.shows_route {
        picture = picture.with_steps(session.own_side().unwrap_or(position.side()));
    }
    match session.awaiting() {
        Awaiting::Nothing => picture.with_caption(&result_text(session.game()).unwrap_or_default()),
        Awaiting::Roll => picture.with_caption(&format!("{} to roll", capitalised(position.side()))),
        _ if session.own_side() == Some(position.side()) => picture.with_caption("Your turn"),
        _ => picture,
    }
}

/// A bar of both sides' win chances at the shown turn, if they are asked for and the game goes on.
pub fn chances(session: &Session) -> Option<String> {
    const WIDTH: usize = 20;
    if session.awaiting() == Awaiting::Nothing {
        return None;
    }
    let (position, cast) = session.shown_turn();
    let chance = session.advice.shown_chance(position, cast.map(|cast| cast.roll))?;
    let [full, empty] = if session.style.is_unicode() { ["█", "░"] } else { ["#", "-"] };
    let filled = (chance.light * WIDTH as f32).round() as usize;
    let bar = full.repeat(filled) + &empty.repeat(WIDTH.saturating_sub(filled));
    let light = 100.0 * chance.light;
    let remark = if chance.exact { "" } else { " (estimated)" };
    Some(format!("Win chance: light {light:.1}% {bar} {:.1}% dark{remark}", 100.0 - light))
}

/// What to say once the game is over.
pub fn game_over_note(session: &Session) -> String {
    let winner = session.game().outcome().and_then(|outcome| outcome.winner);
    let cheer = if winner.is_some() && winner == session.own_side() { "You win! " } else { "" };
    format!("{cheer}Luck or skill? Type review to find out, page for its web page, or new, undo or quit.")
}

pub fn prompt(session: &Session) -> String {
    let side = session.game().position().side();
    match (session.awaiting(), session.game().roll()) {
        (Awaiting::Move, Some(roll)) => format!("{side} ({roll})> "),
        (Awaiting::Roll, _) => format!("{side} rolls> "),
        _ => "> ".to_owned(),
    }
}
