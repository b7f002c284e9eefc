//! Games. What a loop asks at every turn is answered here, without a Python frame.

use std::path::PathBuf;

use pyo3::{prelude::*, types::PyTuple};
use royalur::{board::UR_ONGOING, dice::UrCast, position::UrPosition, rules::UrRules};

use crate::{handles, moves::Move};

/// The roll, the number of dice and their faces.
pub type Cast = (i8, u8, u8);
/// The position before a turn, its roll, and its move unless it was lost.
type Turn<'py> = (UrPosition, Cast, Option<Bound<'py, Move>>);

pub fn cast_from((roll, dice, faces): Cast) -> UrCast {
    UrCast { roll, dice, faces }
}

fn cast_of(cast: UrCast) -> Cast {
    (cast.roll, cast.dice, cast.faces)
}

/// The base of `game_royalur.Game`.
#[pyclass(subclass, module = "game_royalur._native")]
pub struct Game(pub handles::game::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(original: &Self) -> PyResult<Self> {
        original.0.copy().map(Self)
    }

    /// Whether the game is won, drawn or resigned.
    #[getter]
    fn is_over(&self) -> PyResult<bool> {
        Ok(i32::from(self.0.state()?.outcome.how) != UR_ONGOING)
    }

    /// The roll waiting to be played; None once the game is over or its given rolls have run out.
    #[getter]
    fn roll(&self) -> PyResult<Option<u8>> {
        Ok(self.0.state()?.cast.roll.try_into().ok())
    }

    /// The number of moves and lost turns so far.
    #[getter]
    fn ply(&self) -> PyResult<u32> {
        Ok(self.0.state()?.ply)
    }

    /// The moves that can be played now: from the hand first, then along the route.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        Move::tuple(py, self.0.moves(&mut Default::default())?)
    }

    /// Play a Move or its text, roll for the next turn, and return the move.
    ///
    /// IllegalMove and MalformedText leave the game as it was.
    fn play<'py>(&mut self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Move>> {
        Move::shared(r#move.py(), self.0.play(Move::named(r#move)?)?).cloned()
    }

    /// Take back a resignation, or else the last move, keeping its roll. False if there is neither.
    fn undo(&mut self) -> PyResult<bool> {
        self.0.undo()
    }

    /// Withdraw the last given roll. False if a move was played with it, or there is none.
    fn withdraw_roll(&mut self) -> PyResult<bool> {
        self.0.withdraw_roll()
    }

    /// The game as record text, which `Game.from_record` reads.
    fn to_record(&self) -> PyResult<String> {
        self.0.record()
    }

    /// The game in version 2 of RoyalUr.net's JSON, which has no place for the seed or the dice's faces.
    fn to_json(&self) -> PyResult<String> {
        self.0.json()
    }

    fn _rules(&self) -> PyResult<UrRules> {
        handles::board::position_rules(self._position()?)
    }

    fn _position(&self) -> PyResult<UrPosition> {
        Ok(self.0.state()?.position)
    }

    fn _start(&self) -> PyResult<UrPosition> {
        Ok(self.0.state()?.start)
    }

    fn _side(&self) -> PyResult<i8> {
        Ok(self.0.state()?.side)
    }

    fn _cast(&self) -> PyResult<Cast> {
        Ok(cast_of(self.0.state()?.cast))
    }

    fn _outcome(&self) -> PyResult<(i8, i8)> {
        self.0.state().map(|state| (state.outcome.how, state.outcome.winner))
    }

    fn _turns<'py>(&self, py: Python<'py>) -> PyResult<Vec<Turn<'py>>> {
        let turns = self.0.turns()?.into_iter().map(|turn| {
            let played = (turn.lost == 0).then(|| Move::shared(py, turn.played).cloned()).transpose()?;
            Ok((turn.position, cast_of(turn.cast), played))
        });
        turns.collect()
    }

    fn _opening(&self) -> PyResult<Vec<Cast>> {
        Ok(self.0.opening()?.into_iter().map(cast_of).collect())
    }

    fn _given_rolls(&self) -> PyResult<Vec<Cast>> {
        Ok(self.0.given_rolls()?.into_iter().map(cast_of).collect())
    }

    fn _seed(&self) -> PyResult<Vec<u8>> {
        self.0.seed()
    }

    fn _resign(&mut self, loser: i32) -> PyResult<()> {
        self.0.resign(loser)
    }

    fn _add_roll(&mut self, cast: Cast) -> PyResult<()> {
        self.0.add_roll(cast_from(cast))
    }

    fn _save(&self, path: PathBuf) -> PyResult<()> {
        self.0.save(&path)
    }
}

#[pyfunction]
fn game_seeded(rules: UrRules, seed: &[u8]) -> PyResult<Game> {
    handles::game::Game::seeded(rules, seed).map(Game)
}

#[pyfunction]
fn game_from_position(start: UrPosition, seed: &[u8]) -> PyResult<Game> {
    handles::game::Game::from_position(start, seed).map(Game)
}

#[pyfunction]
fn game_with_rolls(start: UrPosition, casts: Vec<Cast>) -> PyResult<Game> {
    handles::game::Game::with_rolls(start, &casts.into_iter().map(cast_from).collect::<Vec<_>>()).map(Game)
}

#[pyfunction]
fn game_from_bytes(py: Python<'_>, saved: &[u8]) -> PyResult<Game> {
    py.detach(|| handles::game::Game::from_bytes(saved)).map(Game)
}

#[pyfunction]
fn game_load(py: Python<'_>, path: PathBuf) -> PyResult<Game> {
    py.detach(|| handles::game::Game::load(&path)).map(Game)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: game_seeded, game_from_position, game_with_rolls, game_from_bytes, game_load);
    module.add_class::<Game>()
}
