//! Play by lines, through a pipe or on any terminal.

use std::io;

use ur_core::Move;

use super::{
    advice::Hint,
    inbox::Inbox,
    narration,
    request::Request,
    session::{Awaiting, Reply, Session},
};
use crate::{
    failure::Result,
    lines::Lines,
    output::{self, on_one_line, value_text},
};

/// Plays until the player leaves or the input ends. `attended` input is echoed by its terminal.
pub fn play(session: &mut Session, attended: bool) -> Result<()> {
    let lines = Lines::new(io::stdin()).flat_map(|batch| match batch {
        Ok(lines) => lines.into_iter().map(|(_, line)| Ok(line)).collect(),
        Err(error) => vec![Err(error)],
    });
    let inbox = Inbox::new(lines)?;
    output::line(format_args!("The Royal Game of Ur: {}\nType help for the rules and commands.\n", session.billing()))?;
    show(session)?;
    loop {
        output::print(session.prompt())?;
        let line = match inbox.next() {
            Ok(Some(Ok(line))) => line,
            // The prompt's line is finished however the input ends.
            ended => return output::line("").and(ended).and_then(|last| Ok(last.transpose().map(drop)?)),
        };
        if !attended {
            output::line(on_one_line(&line.chars().take(200).collect::<String>()))?;
        }
        match session.obey(Request::read(&line))? {
            Reply::Changed => show(session)?,
            Reply::Note(note) => output::line(note)?,
            Reply::Hint(hint) => output::print(ranking(session, &hint))?,
            Reply::Page(page) => output::line(page)?,
            Reply::Leave => return Ok(()),
        }
    }
}

/// Lets the program take its turns, and prints what happened and what can be done now.
fn show(session: &mut Session) -> Result<()> {
    loop {
        session.events.drain(..).try_for_each(output::line)?;
        if session.awaiting() != Awaiting::Step {
            break;
        }
        session.step()?;
    }
    let cast = session.game.cast();
    let picture = cast.iter().fold(session.picture(), |picture, cast| picture.with_roll(cast.roll, cast.throw));
    output::print(format_args!("\n{}", picture.to_text(session.style)))?;
    session.chances().into_iter().try_for_each(|line| output::line(format_args!("   {line}")))?;
    match session.awaiting() {
        Awaiting::Nothing => output::line(session.closing()),
        Awaiting::Roll => output::line("Throw the dice, and type the roll."),
        _ => session.game.legal_moves().try_for_each(|legal| output::print(choice(session, legal, ""))),
    }
}

fn choice(session: &Session, legal: Move, value: &str) -> String {
    let number = 1 + session.game.legal_moves().take_while(|other| *other != legal).count();
    format!("    {number}  {legal:<8} {value}{}", narration::effects(legal, &session.game)).trim_end().to_owned() + "\n"
}

fn ranking(session: &Session, hint: &Hint) -> String {
    let lines = hint.analysis.moves.iter().map(|ranked| {
        choice(session, ranked.candidate, &format!("{:>7}  ", ranked.value.map(value_text).unwrap_or_default()))
    });
    format!("{}\n{}", hint.sentence, lines.collect::<String>())
}
