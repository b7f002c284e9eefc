//! Playing a record back into a game.

use super::{Record, RecordedTurn};
use crate::{Detail, Dice, Ending, Error, Game, Outcome, Position, Result, game::fault::bad_record};

/// The part of a record that a game contradicts.
pub(super) enum Part {
    Header,
    /// From 0.
    Turn(usize),
    Result,
}

impl Record {
    /// Plays every turn.
    ///
    /// A record that contradicts the game is a `bad_record` with the details `ply` (from 0) and `why`.
    /// An illegal move keeps its own refusal and gains `ply`.
    pub fn replay(&self) -> Result<Game> {
        self.replay_by_parts().map_err(|(_, error)| error)
    }

    /// The same, and a failure comes with the part that is to blame.
    pub(super) fn replay_by_parts(&self) -> std::result::Result<Game, (Part, Error)> {
        let mut game = self.begin().map_err(|error| (Part::Header, error))?;
        for (ply, turn) in self.turns.iter().enumerate() {
            if let Err(error) = replay_turn(&mut game, ply, turn) {
                let error = error.at(format_args!("turn {}", ply + 1)).with(Detail::Ply(ply as u64));
                return Err((Part::Turn(ply), error));
            }
        }
        if let Some(result) = self.result {
            replay_result(&mut game, result).map_err(|error| (Part::Result, error))?;
        }
        Ok(game)
    }

    fn begin(&self) -> Result<Game> {
        let start = match self.position {
            Some(position) => Position::from_board_with_strays(&position.board(), self.rules)?,
            None => Position::start(self.rules),
        };
        let start = start.with_side(self.first);
        if self.opening == 0 {
            return match &self.seed {
                Some(seed) => Game::from_position(start, Dice::Seeded(seed.clone())),
                None => Game::scripted(start, self.turns.iter().map(|turn| turn.cast).collect()),
            };
        }
        match self.seed.clone().map(|seed| Game::new(self.rules, seed)) {
            Some(game) if game.start() == start && game.opening().len() == self.opening as usize => Ok(game),
            _ => Err(bad_record("opening", "the seed opens the game differently").with(Detail::Ply(0))),
        }
    }
}

fn replay_turn(game: &mut Game, ply: usize, turn: &RecordedTurn) -> Result<()> {
    // A game passes its lost turns by itself, so it may already hold this one.
    let lost = game.turns().get(ply).map(|lost| (lost.position.side(), lost.cast.roll));
    if lost.is_some() && turn.played.is_some() {
        return Err(bad_record("move", "there is a move where the turn was lost"));
    }
    let waiting = game.side().zip(game.roll());
    let Some((side, roll)) = lost.or(waiting) else { return Err(bad_record("over", "the game was already over")) };
    if side != turn.side {
        return Err(bad_record("side", format!("it was {side}'s turn")));
    }
    if roll != turn.cast.roll {
        return Err(bad_record("roll", format!("the roll was {roll}")));
    }
    match turn.played {
        Some(name) => game.play(name).map(drop),
        None if lost.is_some() => Ok(()),
        None => Err(bad_record("forfeit", "the turn is marked as lost, but there was a move")),
    }
}

fn replay_result(game: &mut Game, result: Outcome) -> Result<()> {
    if let Outcome { winner: Some(winner), how: Ending::Resign } = result
        && !game.is_over()
    {
        game.resign(winner.other())?;
    }
    if game.outcome() != Some(result) {
        return Err(bad_record("result", "the result is not how the game ended").with(Detail::Ply(game.ply())));
    }
    Ok(())
}
