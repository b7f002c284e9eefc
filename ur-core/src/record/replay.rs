//! Playing a record back into a game.

use super::{Record, RecordedTurn};
use crate::{Dice, Ending, Error, ErrorKind, Game, Position, Refusal, Result};

impl Record {
    /// Plays every turn.
    ///
    /// A record that contradicts the game is a `bad_record` with the details `ply` (from 0) and `why`.
    /// An illegal move keeps its own refusal and gains `ply`.
    pub fn replay(&self) -> Result<Game> {
        let mut game = self.begin()?;
        for (ply, turn) in self.turns.iter().enumerate() {
            replay_turn(&mut game, ply, turn)
                .map_err(|error| error.at(format_args!("turn {}", ply + 1)).with_detail("ply", ply))?;
        }
        let Some(result) = self.result else { return Ok(game) };
        if let (Ending::Resign, Some(winner), false) = (result.how, result.winner, game.is_over()) {
            game.resign(winner.other())?;
        }
        if game.outcome() != Some(result) {
            return Err(contradiction("result", "the result is not how the game ended").with_detail("ply", game.ply()));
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
            let given = || Dice::Given(self.turns.iter().map(|turn| turn.cast).collect());
            return Game::from_position(start, self.seed.clone().map_or_else(given, Dice::Seeded));
        }
        let game = self.seed.clone().map(|seed| Game::new(self.rules, seed));
        game.filter(|game| game.start() == start && game.opening().len() == self.opening as usize)
            .ok_or_else(|| contradiction("opening", "the seed opens the game differently").with_detail("ply", 0))
    }
}

fn replay_turn(game: &mut Game, ply: usize, turn: &RecordedTurn) -> Result<()> {
    // The game runs ahead of the record by the turns that it has lost by itself.
    let lost = game.turns().get(ply).map(|lost| (lost.position.side(), lost.cast.roll));
    if lost.is_some() && turn.played.is_some() {
        return Err(contradiction("move", "there is a move where the turn was lost"));
    }
    match lost.or(game.side().zip(game.roll())) {
        None => Err(contradiction("over", "the game was already over")),
        Some((side, _)) if side != turn.side => Err(contradiction("side", &format!("it was {side}'s turn"))),
        Some((_, roll)) if roll != turn.cast.roll => Err(contradiction("roll", &format!("the roll was {roll}"))),
        Some(_) => match turn.played {
            Some(name) => game.play(name).map(drop),
            None if lost.is_some() => Ok(()),
            None => Err(contradiction("forfeit", "the turn is marked as lost, but there was a move")),
        },
    }
}

fn contradiction(why: &str, message: &str) -> Error {
    Error::new(ErrorKind::Refused(Refusal::BadRecord), message).with_detail("why", why)
}
