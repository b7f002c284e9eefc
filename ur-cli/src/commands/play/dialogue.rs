//! What each request does to a session, and what the person is told in reply.

use ur_core::Player;

use super::{
    advice::Hint,
    narration,
    request::{self, Request},
    session::{Awaiting, Session},
};
use crate::{
    failure::{Failure, Result},
    output::capitalised,
};

/// What a request leaves for the front end to do.
pub enum Reply {
    /// Show the game as it now stands.
    Changed,
    Note(String),
    Hint(Hint),
    /// Several lines.
    Page(String),
    Leave,
}

/// Does what was asked. Only an interruption is an error: anything else is a note, and the game goes on.
pub fn respond(session: &mut Session, request: Request) -> Result<Reply> {
    match carry_out(session, request) {
        Err(Failure::Message(cause)) => Ok(Reply::Note(format!("{}.", capitalised(cause)))),
        other => other,
    }
}

fn carry_out(session: &mut Session, request: Request) -> Result<Reply> {
    if let Some(player) = session.proposed.take() {
        match request {
            Request::Answer(true) => return session.change_opponent(player).map(|()| Reply::Changed),
            Request::Answer(false) | Request::Nothing => return Ok(Reply::Note("Your opponent stays.".to_owned())),
            Request::Quit => {}
            _ if session.interactive => {}
            _ => session.change_opponent(player)?,
        }
    }
    match request {
        Request::Nothing | Request::Answer(_) => {}
        Request::Undo => session.undo()?,
        Request::Resign => session.resign()?,
        Request::New => session.start_again()?,
        Request::Opponent(name) => return propose_opponent(session, name.parse()?),
        Request::Chances => session.advice.toggle_chances()?,
        Request::Route => session.shows_route = !session.shows_route,
        Request::MoveOrRoll(text) => return move_or_roll(session, &text),
        Request::Hint => return session.advice.hint(session.game()).map(Reply::Hint),
        Request::Save(named) => return Ok(Reply::Note(format!("Saved to {}.", session.save(named)?.display()))),
        Request::Review => return session.review().map(Reply::Page),
        Request::Moves => return Ok(Reply::Page(narration::history(session.game()))),
        Request::Help => return Ok(Reply::Page(request::help(session.game().rules()))),
        Request::Quit => return Ok(Reply::Leave),
    }
    Ok(Reply::Changed)
}

fn propose_opponent(session: &mut Session, player: Player) -> Result<Reply> {
    let Some(cost) = session.long_solve_for(&player) else {
        return session.change_opponent(player).map(|()| Reply::Changed);
    };
    session.proposed = Some(player);
    Ok(Reply::Note(format!("{cost} Solve it now? [y/N]")))
}

fn move_or_roll(session: &mut Session, text: &str) -> Result<Reply> {
    match session.awaiting() {
        Awaiting::Nothing => return Err(Failure::new("the game is over: type review, new, undo or quit")),
        Awaiting::Roll => session.add_roll(request::typed_roll(text, session.game().rules())?)?,
        Awaiting::Move | Awaiting::Program => {
            if let Err(refusal) = session.play(request::typed_move(text, session.game())?) {
                // A refusal begins with the move, which keeps its lower case.
                return Ok(Reply::Note(format!("{refusal}.")));
            }
        }
    }
    Ok(Reply::Changed)
}
