//! A game in progress, and the forms in which it is saved.
//!
//! `Game`'s methods are in four files: playing is here, `text.rs` has its text forms, `state.rs` what a page may know,
//! and `files.rs` all that takes a path. The formats themselves are `record/`, our own, and `json/`, RoyalUr.net's.

mod decision;
mod dice;
#[cfg(feature = "entropy")]
mod entropy;
mod fault;
#[cfg(feature = "files")]
mod files;
mod json;
mod narration;
mod record;
mod seed;
mod state;
mod text;

pub use decision::Decision;
pub use dice::{Cast, Dice};
pub use fault::RecordFault;
#[cfg(feature = "files")]
pub use files::GameFormat;
pub use record::{Record, RecordedTurn};
pub use seed::Seed;
pub(crate) use seed::Streams;

use crate::{
    Detail, Ending, Error, Move, MoveFault, MoveName, Moves, Outcome, PLY_CAP, Position, Refusal, Result, Roll, Rules,
    Side, Throw,
};

/// One ply of a game: a move or a lost turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The position before it. Its side is the one that rolled.
    pub position: Position,
    /// What was rolled.
    pub cast: Cast,
    /// The move, or `None` for a lost turn.
    pub played: Option<Move>,
}

/// A game. Between calls an unfinished one has a roll with at least one legal move, unless its given
/// rolls have run out: lost turns are logged and passed by themselves.
///
/// ```
/// use ur_core::{Game, Rules, Seed};
///
/// let mut game = Game::new(Rules::FINKEL, Seed::new("any bytes")?);
/// while let Some(last) = game.legal_moves().last() {
///     game.play(last)?;
/// }
/// assert!(game.outcome().is_some());
/// # Ok::<(), ur_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    dice: Dice,
    opening: Vec<Throw>,
    turns: Vec<Turn>,
    position: Position,
    cast: Option<Cast>,
    resigned: Option<Side>,
}

impl Game {
    /// A game from the start, in which the sides throw to see who moves first.
    pub fn new(rules: Rules, seed: Seed) -> Self {
        let (first, opening) = seed.opening(rules);
        Self::begin(Position::start(rules).with_side(first), Dice::Seeded(seed), opening)
    }

    /// A game in which the position's side moves first.
    ///
    /// Fails for a given roll that the dice cannot give, with the detail `index`, and for faces that do not fit theirs.
    pub fn from_position(position: Position, dice: Dice) -> Result<Self> {
        let Dice::Given(casts) = dice else { return Ok(Self::begin(position, dice, Vec::new())) };
        for (index, cast) in casts.iter().enumerate() {
            position.rules().check_roll(cast.roll).map_err(|error| error.with(Detail::Index(index)))?;
        }
        Self::scripted(position, casts)
    }

    /// A game with given rolls, of which any from 0 to 4 is taken, even if the dice cannot give it.
    ///
    /// It is for restoring what was stored. Rolls that someone enters go to [`from_position`](Self::from_position).
    pub fn scripted(position: Position, casts: Vec<Cast>) -> Result<Self> {
        casts.iter().try_for_each(|cast| cast.check(position.rules()).map(drop))?;
        Ok(Self::begin(position, Dice::Given(casts), Vec::new()))
    }

    fn begin(position: Position, dice: Dice, opening: Vec<Throw>) -> Self {
        let mut game = Self { dice, opening, turns: Vec::new(), position, cast: None, resigned: None };
        game.roll_until_a_move();
        game
    }

    fn roll_until_a_move(&mut self) {
        self.cast = None;
        while !self.is_over() {
            let Some(cast) = self.dice.cast(self.throws(), self.rules()) else { return };
            if !self.position.moves(cast.roll).is_empty() {
                self.cast = Some(cast);
                return;
            }
            self.turns.push(Turn { position: self.position, cast, played: None });
            self.position = self.position.passed();
        }
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.position.rules()
    }

    /// The source of the rolls.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// The seed, unless the rolls are given.
    pub fn seed(&self) -> Option<&Seed> {
        match &self.dice {
            Dice::Seeded(seed) => Some(seed),
            Dice::Given(_) => None,
        }
    }

    /// The throws that decided who starts; none if that was given.
    pub fn opening(&self) -> &[Throw] {
        &self.opening
    }

    /// The position before the first turn.
    pub fn start(&self) -> Position {
        self.turns.first().map_or(self.position, |turn| turn.position)
    }

    /// The position now.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Every ply so far.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The number of plies so far.
    pub fn ply(&self) -> u64 {
        self.turns.len() as u64
    }

    /// The number of throws so far, the opening and the current one included.
    pub fn throws(&self) -> u64 {
        self.opening.len() as u64 + self.ply() + u64::from(self.cast.is_some())
    }

    /// The side to move, unless the game is over.
    pub fn side(&self) -> Option<Side> {
        (!self.is_over()).then_some(self.position.side())
    }

    /// The roll waiting to be played, with its faces.
    pub fn cast(&self) -> Option<Cast> {
        self.cast.filter(|_| self.resigned.is_none())
    }

    /// The roll waiting to be played.
    pub fn roll(&self) -> Option<Roll> {
        self.cast().map(|cast| cast.roll)
    }

    /// The moves that can be played now.
    pub fn legal_moves(&self) -> Moves {
        // A roll of 0 has no moves.
        self.position.moves(self.roll().unwrap_or(Roll::ALL[0]))
    }

    /// The choice that the game is waiting for, if any.
    pub fn decision(&self) -> Option<Decision> {
        self.roll().map(|roll| Decision::new(self.position, roll).at_ply(self.ply()))
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let resignation = self.resigned.map(|loser| Outcome { winner: Some(loser.other()), how: Ending::Resign });
        resignation.or_else(|| Outcome::of(self.position, self.ply()))
    }

    /// Whether the game is won, drawn or resigned.
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    fn is_drawn(&self) -> bool {
        self.outcome().is_some_and(|outcome| outcome.winner.is_none())
    }

    fn require_cast(&self) -> Result<Cast> {
        match self.cast() {
            Some(cast) => Ok(cast),
            None if self.is_over() => Err(Refusal::GameOver.into()),
            None => Err(Refusal::NoRoll.into()),
        }
    }

    /// Plays a move and rolls for the next. A refusal changes nothing.
    pub fn play(&mut self, name: impl Into<MoveName>) -> Result<Move> {
        let cast = self.require_cast()?;
        let chosen = self.position.find_move(name.into(), cast.roll)?;
        self.turns.push(Turn { position: self.position, cast, played: Some(chosen) });
        self.position = self.position.play_unchecked(chosen);
        self.roll_until_a_move();
        Ok(chosen)
    }

    /// Plays a move given in wire form, such as `hand-b1`.
    pub fn play_text(&mut self, text: &str) -> Result<Move> {
        self.require_cast()?;
        self.play(text.parse::<MoveName>().map_err(|fault: MoveFault| fault.refuse(text))?)
    }

    /// Takes back a resignation, or else returns to the last choice, with the same roll. False if there is none.
    pub fn undo(&mut self) -> bool {
        if self.resigned.take().is_some() {
            return true;
        }
        let Some(index) = self.last_move_index() else { return false };
        self.rewind_to(index);
        true
    }

    fn last_move_index(&self) -> Option<usize> {
        self.turns.iter().rposition(|turn| turn.played.is_some())
    }

    fn rewind_to(&mut self, ply: usize) {
        self.position = self.turns.get(ply).map_or(self.position, |turn| turn.position);
        self.turns.truncate(ply);
        self.roll_until_a_move();
    }

    /// Ends the game as a loss for `loser`.
    pub fn resign(&mut self, loser: Side) -> Result<()> {
        if self.is_over() {
            return Err(Refusal::GameOver.into());
        }
        self.resigned = Some(loser);
        Ok(())
    }

    /// Adds a roll to a game whose rolls are given, as when playing on a real board.
    ///
    /// It is used after any that are still waiting. A roll without a move loses its turn at once, and one that the dice
    /// cannot give is refused.
    pub fn add_roll(&mut self, cast: impl Into<Cast>) -> Result<()> {
        let cast = cast.into().check(self.rules())?;
        if self.is_over() {
            return Err(Refusal::GameOver.into());
        }
        match &mut self.dice {
            Dice::Seeded(_) => return Err(Error::bad_argument("a seeded game throws its own dice")),
            Dice::Given(casts) if casts.len() as u64 >= PLY_CAP => {
                return Err(Error::bad_argument(format!("no game uses more than {PLY_CAP} rolls")));
            }
            Dice::Given(casts) => {
                self.position.rules().check_roll(cast.roll)?;
                casts.push(cast);
            }
        }
        self.roll_until_a_move();
        Ok(())
    }

    /// Withdraws the last given roll, as after a typing mistake. False if a move was played with it, or there is none.
    pub fn withdraw_roll(&mut self) -> bool {
        let after_last_move = self.last_move_index().map_or(0, |index| index + 1);
        match &mut self.dice {
            Dice::Given(casts) if casts.len() > after_last_move && self.resigned.is_none() => {
                casts.pop();
                self.rewind_to(after_last_move);
                true
            }
            _ => false,
        }
    }
}
