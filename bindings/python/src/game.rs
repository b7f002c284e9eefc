//! Games. What a loop asks at every turn is answered here, without a Python frame.

use std::path::PathBuf;

use pyo3::{prelude::*, sync::PyOnceLock, types::PyBool};
use royalur::{board::UR_ONGOING, dice::UrCast, position::UrPosition, rules::UrRules};

use crate::{
    handles::{self, Slot},
    moves::Move,
};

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

/// The slots of `game_royalur.Game` that follow the engine's game.
struct Slots {
    is_over: Slot,
    legal_moves: Slot,
}

impl Slots {
    #[inline]
    fn get(py: Python<'_>) -> PyResult<&'static Self> {
        static SLOTS: PyOnceLock<Slots> = PyOnceLock::new();
        SLOTS.get_or_try_init(py, || {
            let class = py.import("game_royalur._game")?.getattr("Game")?;
            Ok(Self { is_over: Slot::of(&class, "is_over")?, legal_moves: Slot::of(&class, "legal_moves")? })
        })
    }
}

impl Game {
    /// Every change but a move goes through here, so that the slots stay true.
    fn change<T>(slf: &Bound<'_, Self>, edit: impl FnOnce(&mut handles::game::Game) -> PyResult<T>) -> PyResult<T> {
        let mut game = slf.try_borrow_mut()?;
        let outcome = edit(&mut game.0)?;
        game.publish_moves(slf)?;
        game.publish_is_over(slf)?;
        Ok(outcome)
    }

    /// Returns whether there are any.
    #[inline]
    fn publish_moves(&self, slf: &Bound<'_, Self>) -> PyResult<bool> {
        let mut buffer = Default::default();
        let legal = self.0.moves(&mut buffer)?;
        Slots::get(slf.py())?.legal_moves.set(slf.as_any(), Move::tuple(slf.py(), legal)?.as_any())?;
        Ok(!legal.is_empty())
    }

    fn publish_is_over(&self, slf: &Bound<'_, Self>) -> PyResult<()> {
        let is_over = i32::from(self.0.state()?.outcome.how) != UR_ONGOING;
        Slots::get(slf.py())?.is_over.set(slf.as_any(), PyBool::new(slf.py(), is_over).as_any())
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(original: &Self) -> PyResult<Self> {
        original.0.copy().map(Self)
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

    /// Play a Move or its text, roll for the next turn, and return the move.
    ///
    /// IllegalMove and MalformedText leave the game as it was.
    fn play<'py>(slf: &Bound<'py, Self>, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Move>> {
        let mut game = slf.try_borrow_mut()?;
        let played = game.0.play(Move::named(r#move)?)?;
        if !game.publish_moves(slf)? {
            game.publish_is_over(slf)?;
        }
        Move::shared(slf.py(), played).cloned()
    }

    /// Take back a resignation, or else the last move, keeping its roll. False if there is neither.
    fn undo(slf: &Bound<'_, Self>) -> PyResult<bool> {
        Self::change(slf, |game| game.undo())
    }

    /// Withdraw the last given roll. False if a move was played with it, or there is none.
    fn withdraw_roll(slf: &Bound<'_, Self>) -> PyResult<bool> {
        Self::change(slf, |game| game.withdraw_roll())
    }

    /// The game as record text, which `Game.from_record` reads.
    fn to_record(&self) -> PyResult<String> {
        self.0.record()
    }

    /// The game in version 2 of RoyalUr.net's JSON, which has no place for the seed or the dice's faces.
    fn to_json(&self) -> PyResult<String> {
        self.0.json()
    }

    fn _fill_slots(slf: &Bound<'_, Self>) -> PyResult<()> {
        Self::change(slf, |_| Ok(()))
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

    fn _resign(slf: &Bound<'_, Self>, loser: i32) -> PyResult<()> {
        Self::change(slf, |game| game.resign(loser))
    }

    fn _add_roll(slf: &Bound<'_, Self>, cast: Cast) -> PyResult<()> {
        Self::change(slf, |game| game.add_roll(cast_from(cast)))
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
