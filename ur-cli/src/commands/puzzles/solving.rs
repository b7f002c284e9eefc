//! The dialogue of puzzles, in plain lines.

use std::io::{self, IsTerminal};

use ur_core::{
    Dice, Game, MoveName, Rules,
    coach::Puzzle,
    draw::{Picture, TextStyle},
};

use crate::{
    failure::{Failure, Result},
    lines,
    moves::{move_line, typed_move},
    output::{self, capitalised},
};

const HELP: &str = "Type a move or its number; or hint, skip or quit.";

pub struct Solver {
    lines: Box<dyn Iterator<Item = ur_core::Result<String>>>,
    style: TextStyle,
    count: usize,
    answered: usize,
    right: usize,
}

enum Answer {
    Move(MoveName),
    Skip,
}

impl Solver {
    pub fn new(style: TextStyle, count: usize) -> Self {
        Self { lines: Box::new(lines::typed()), style, count, answered: 0, right: 0 }
    }

    /// Whether the person got it right, or `None` if they left.
    pub fn pose(&mut self, puzzle: &Puzzle) -> Result<Option<bool>> {
        let decision = puzzle.decision();
        let game = Game::from_position(decision.position, Dice::Given(vec![decision.roll.into()]))?;
        let rules =
            Some(game.rules()).filter(|rules| *rules != Rules::FINKEL).map(|rules| format!(", {}", rules.short_form()));
        let (number, side) = (self.answered + 1, decision.position.side());
        output::line(format_args!(
            "Puzzle {number} of {} ({}{}). You are {side} {}: find the best move.",
            self.count,
            puzzle.difficulty(),
            rules.unwrap_or_default(),
            self.style.piece(side),
        ))?;
        output::verbatim(format_args!("\n{}", Picture::of_game(&game).to_text(self.style)))?;
        game.legal_moves().try_for_each(|legal| output::line(move_line(&game, legal, "")))?;
        if number == 1 {
            output::line(HELP)?;
        }
        let Some(answer) = self.answer(puzzle, &game)? else { return Ok(None) };
        let chosen = match answer {
            Answer::Move(name) => puzzle.explanation().find(name),
            Answer::Skip => None,
        };
        let is_right = chosen.is_some_and(|chosen| puzzle.is_solved_by(chosen.candidate));
        let (verdict, why) = match chosen {
            Some(chosen) => (format!("{} {}", if is_right { "Right!" } else { "No." }, chosen.verdict()), &chosen.why),
            None => (puzzle.best().verdict(), &puzzle.best().why),
        };
        output::paragraph(&verdict)?;
        output::paragraph(why)?;
        output::line("")?;
        self.answered += 1;
        self.right += usize::from(is_right);
        Ok(Some(is_right))
    }

    fn answer(&mut self, puzzle: &Puzzle, game: &Game) -> Result<Option<Answer>> {
        loop {
            output::print("> ")?;
            let Some(line) = self.lines.next().transpose()? else { return output::line("").map(|()| None) };
            if !io::stdin().is_terminal() {
                output::echo(&line)?;
            }
            let reply = match line.trim().to_lowercase().as_str() {
                "q" | "quit" | "exit" => return Ok(None),
                "s" | "skip" => return Ok(Some(Answer::Skip)),
                "" | "?" | "help" => HELP.to_owned(),
                "h" | "hint" => puzzle.hint(),
                typed => match typed_move(typed, game).map(|name| (name, game.clone().play(name))) {
                    Ok((name, Ok(_))) => return Ok(Some(Answer::Move(name))),
                    Ok((_, Err(refusal))) => format!("{refusal}."),
                    Err(Failure::Message(cause)) => format!("{}.", capitalised(cause)),
                    Err(other) => return Err(other),
                },
            };
            output::line(reply)?;
        }
    }

    pub fn finish(self) -> Result<()> {
        if self.answered == 0 {
            Ok(())
        } else {
            output::line(format_args!("You got {} of {} right.", self.right, self.answered))
        }
    }
}
