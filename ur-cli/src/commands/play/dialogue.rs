//! What each request does to a session, and what the person is told in reply.

use ur_core::{Decision, MoveName, Player, files};

use super::{
    advice::Hint,
    narration,
    request::{self, Request},
    session::{Awaiting, Session},
    tutor,
};
use crate::{
    autosave,
    failure::{Failure, Result},
    moves::typed_move,
    output::capitalised,
    profile,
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
    if let (Request::Why, Some(why)) = (&request, session.tutor.why()) {
        return Ok(Reply::Note(why));
    }
    let questioned = session.tutor.let_go();
    match request {
        Request::Nothing | Request::Answer(_) | Request::Rethink => {}
        Request::GoOn => questioned.map_or(Ok(()), |questioned| session.play(questioned.name()))?,
        Request::Why => return why_last_move(session).map(Reply::Note),
        Request::Tutor(grade) => return set_tutor(session, &grade).map(Reply::Note),
        Request::Turn(number) => session
            .play_on_from(number.parse().map_err(|_| Failure::new("name a turn by its number, as in: turn 12"))?)?,
        Request::Page => return write_page(session).map(Reply::Note),
        Request::Undo => session.undo()?,
        Request::Resign => session.resign()?,
        Request::New => session.start_again()?,
        Request::Opponent(name) => return propose_opponent(session, name.parse()?),
        Request::Chances => session.advice.toggle_chances()?,
        Request::Route => session.shows_route = !session.shows_route,
        Request::MoveOrRoll(text) => return move_or_roll(session, &text, questioned.map(|it| it.name())),
        Request::Hint => return session.advice.hint(session.game()).map(Reply::Hint),
        Request::Save(named) => return Ok(Reply::Note(format!("Saved to {}.", session.save(named)?.display()))),
        Request::Review => return Ok(Reply::Page(session.advice.review(session.game())?.to_summary(session.style))),
        Request::Moves => return Ok(Reply::Page(narration::history(session.game()))),
        Request::Help => return Ok(Reply::Page(request::help(session.game().rules(), session.style))),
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

/// To give the `questioned` move again is to go on with it.
fn move_or_roll(session: &mut Session, text: &str, questioned: Option<MoveName>) -> Result<Reply> {
    match session.awaiting() {
        Awaiting::Nothing => return Err(Failure::new("the game is over: type review, new, undo or quit")),
        Awaiting::Roll => session.add_roll(request::typed_roll(text, session.game().rules())?)?,
        Awaiting::Move | Awaiting::Program => {
            let name = typed_move(text, session.game())?;
            if questioned != Some(name)
                && let Some(question) = tutors_question(session, name)?
            {
                return Ok(Reply::Note(question));
            }
            if let Err(refusal) = session.play(name) {
                // A refusal begins with the move, which keeps its lower case.
                return Ok(Reply::Note(format!("{refusal}.")));
            }
        }
    }
    Ok(Reply::Changed)
}

fn tutors_question(session: &mut Session, name: MoveName) -> Result<Option<String>> {
    let Some(decision) = session.game().decision().filter(|_| session.tutor.stops_at.is_some()) else {
        return Ok(None);
    };
    let question = session.advice.explain(decision)?.find(name).and_then(|explained| session.tutor.question(explained));
    if question.is_some() && session.interactive {
        // A move that is rethought is in no record, so it is noted for `ur puzzles --mine` here, if that can be done.
        profile::update(|profile| profile.note(decision, false)).ok();
    }
    Ok(question)
}

fn set_tutor(session: &mut Session, grade: &str) -> Result<String> {
    let stops_at = match grade.to_lowercase().as_str() {
        "" if session.tutor.stops_at.is_some() => None,
        "off" => None,
        "" | "on" => Some(tutor::USUAL_GRADE),
        grade => Some(tutor::grade_named(grade).map_err(Failure::new)?),
    };
    session.set_tutor(stops_at)?;
    Ok(session.tutor.status())
}

fn why_last_move(session: &Session) -> Result<String> {
    let mut own = session.turns_told().iter().rev().filter(|turn| session.is_person(turn.position.side()));
    let last = own.find_map(|turn| Some((Decision::new(turn.position, turn.cast.roll), turn.played?)));
    let (decision, played) = last.ok_or_else(|| Failure::new("you have not moved yet: type hint for advice"))?;
    let explanation = session.advice.explain(decision)?;
    let explained = explanation.find(played).expect("it was legal");
    Ok(if explanation.moves.len() > 1 {
        format!("{} {}", explained.verdict(), explained.why)
    } else {
        explained.why.clone()
    })
}

fn write_page(session: &Session) -> Result<String> {
    let (page, path) = (session.advice.review(session.game())?.to_html(), autosave::file_to_write("review.html")?);
    files::replace(&path, |file| file.write_all(page.as_bytes()))?;
    Ok(format!("Open this in a browser: {}", path.display()))
}
