//! Play by lines, through a pipe or on any terminal.

use ur_core::Game;

use super::{
    advice::Hint,
    dialogue::{Reply, respond},
    request::Request,
    session::{Awaiting, Session},
    view,
};
use crate::{
    background::BackgroundReader,
    failure::Result,
    lines,
    moves::move_line,
    output::{self, value_text},
};

/// Plays until the person leaves or the input ends. A terminal echoes what is typed, and a pipe does not.
pub fn play(session: &mut Session) -> Result<()> {
    let lines = BackgroundReader::new(lines::typed())?;
    output::line(format_args!("The Royal Game of Ur: {}", view::matchup(session)))?;
    output::print("Type help for the rules and commands.\n\n")?;
    show(session)?;
    loop {
        output::print(view::prompt(session))?;
        let line = match lines.next() {
            Ok(Some(Ok(line))) => line,
            // The prompt's line is finished however the input ends.
            ended => {
                output::line("")?;
                ended?.transpose()?;
                return Ok(());
            }
        };
        if !session.interactive {
            output::echo(&line)?;
        }
        match respond(session, Request::parse(&line, session.question()))? {
            Reply::Changed => show(session)?,
            Reply::Note(note) => output::line(note)?,
            Reply::Hint(hint) => show_hint(session.game(), &hint)?,
            Reply::Page(page) => output::verbatim(page + "\n")?,
            Reply::Leave => return Ok(()),
        }
    }
}

/// Lets the program take its turns, and prints what happened and what can be done now.
fn show(session: &mut Session) -> Result<()> {
    loop {
        session.events.drain(..).try_for_each(output::line)?;
        if session.awaiting() != Awaiting::Program {
            break;
        }
        session.advance()?;
    }
    let game = session.game();
    output::verbatim(format_args!("\n{}", view::picture(session, game.cast()).to_text(session.style)))?;
    if let Some(line) = view::chances(session) {
        output::line(format_args!("   {line}"))?;
    }
    match session.awaiting() {
        Awaiting::Nothing => output::line(view::game_over_note(session)),
        Awaiting::Roll => output::line("Throw the dice, and type the roll."),
        _ => game.legal_moves().try_for_each(|legal| output::line(move_line(game, legal, ""))),
    }
}

fn show_hint(game: &Game, hint: &Hint) -> Result<()> {
    output::line(&hint.sentence)?;
    for ranked in &hint.analysis.moves {
        let value = ranked.value.map(value_text).unwrap_or_default();
        output::line(move_line(game, ranked.candidate, &format!("{value:>7}  ")))?;
    }
    // The best move's reason is that of the next.
    hint.reasons.iter().skip(1).filter(|reason| !reason.is_empty()).try_for_each(|reason| output::paragraph(reason))
}
