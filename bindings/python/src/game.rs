//! Games. What a loop asks at every turn is answered here, without running Python code.

use std::path::PathBuf;

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use royalur::{board::*, game::*, json::*, moves::UR_MOVES_MAX, position::UrPosition, rules::UrRules};

use crate::{
    board::position_rules,
    boundary::{Owned, c_path, check, fetch, fetch_list, fetch_text, unless_none},
    dice::Cast,
    moves::Move,
};

/// The base of `game_royalur.Game`.
#[pyclass(subclass, module = "game_royalur._native")]
pub struct Game(pub Owned<UrGame>);

impl Game {
    #[inline]
    fn state(&self) -> PyResult<UrGameState> {
        // SAFETY: the game is live, and there is room for the state.
        fetch(|state| unsafe { ur_game_state(self.0.as_ptr(), state) })
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(original: &Self) -> PyResult<Self> {
        // SAFETY: the original is live, and the copy is a new game.
        unsafe { Owned::new(ur_game_free, |copy| ur_game_clone(original.0.as_ptr(), copy)) }.map(Self)
    }

    /// Whether the game is won, drawn or resigned.
    #[getter]
    fn is_over(&self) -> PyResult<bool> {
        Ok(i32::from(self.state()?.outcome.how) != UR_ONGOING)
    }

    /// The moves that can be played now: from the hand first, then along the route.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let mut moves = [Default::default(); UR_MOVES_MAX];
        // SAFETY: the game is live, the array goes with its length, and there is room for the count.
        let count = fetch(|count| unsafe { ur_game_moves(self.0.as_ptr(), moves.as_mut_ptr(), moves.len(), count) })?;
        Move::tuple(py, &moves[..count])
    }

    /// The roll waiting to be played; None once the game is over or its given rolls have run out.
    #[getter]
    fn roll(&self) -> PyResult<Option<i8>> {
        Ok(self._cast()?.map(|cast| cast.0.roll))
    }

    /// The number of moves and lost turns so far.
    #[getter]
    fn ply(&self) -> PyResult<u32> {
        Ok(self.state()?.ply)
    }

    /// Play a Move or its text, roll for the next turn, and return the move.
    ///
    /// IllegalMove and MalformedText leave the game as it was.
    fn play<'py>(&mut self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Move>> {
        let Move(chosen) = Move::new(r#move)?;
        // SAFETY: the game is live and borrowed to change, and there is room for the move.
        let played = fetch(|played| unsafe { ur_game_play(self.0.as_mut_ptr(), chosen, played) })?;
        match r#move.cast_exact::<Move>() {
            // One of the legal moves is already the answer, which spares making another object.
            Ok(given) if chosen == played => Ok(given.clone()),
            _ => Bound::new(r#move.py(), Move(played)),
        }
    }

    /// Take back a resignation, or else the last move, keeping its roll. False if there is neither.
    fn undo(&mut self) -> PyResult<bool> {
        // SAFETY: the game is live and borrowed to change, and there is room for the flag.
        Ok(fetch(|changed| unsafe { ur_game_undo(self.0.as_mut_ptr(), changed) })? != 0)
    }

    /// Withdraw the last given roll. False if a move was played with it, or there is none.
    fn withdraw_roll(&mut self) -> PyResult<bool> {
        // SAFETY: the game is live and borrowed to change, and there is room for the flag.
        Ok(fetch(|changed| unsafe { ur_game_withdraw_roll(self.0.as_mut_ptr(), changed) })? != 0)
    }

    /// The game as record text, which `Game.from_record` reads.
    pub fn to_record(&self) -> PyResult<String> {
        // SAFETY: the game is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_game_to_record(self.0.as_ptr(), text, size, length) })
    }

    /// The game in version 2 of RoyalUr.net's JSON, which has no place for the seed or the dice's faces.
    fn to_json(&self) -> PyResult<String> {
        // SAFETY: the game is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_game_to_json(self.0.as_ptr(), text, size, length) })
    }

    fn _state_json(&self) -> PyResult<String> {
        // SAFETY: the game is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_game_state_json(self.0.as_ptr(), text, size, length) })
    }

    fn _rules(&self) -> PyResult<UrRules> {
        position_rules(self._position()?)
    }

    fn _position(&self) -> PyResult<UrPosition> {
        Ok(self.state()?.position)
    }

    fn _start(&self) -> PyResult<UrPosition> {
        Ok(self.state()?.start)
    }

    fn _side(&self) -> PyResult<i8> {
        Ok(self.state()?.side)
    }

    fn _cast(&self) -> PyResult<Option<Cast>> {
        let cast = self.state()?.cast;
        Ok(unless_none(cast.roll).and(Some(Cast(cast))))
    }

    fn _outcome<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let outcome = self.state()?.outcome;
        dict!(py, outcome { how, winner })
    }

    fn _turns<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        // SAFETY: the game is live, and the buffer has room for `size` turns.
        let turns = fetch_list(|turns, size, count| unsafe { ur_game_turns(self.0.as_ptr(), 0, turns, size, count) })?;
        let describe = |turn: UrTurn| dict!(py, turn { position }, cast: Cast(turn.cast), played: (turn.lost == 0).then_some(Move(turn.played)));
        turns.into_iter().map(describe).collect()
    }

    /// Whether the sides threw to see who starts.
    fn _has_opening(&self) -> PyResult<bool> {
        // SAFETY: the game is live, and the buffer has room for `size` casts.
        let casts = fetch_list(|casts, size, count| unsafe { ur_game_opening(self.0.as_ptr(), casts, size, count) })?;
        Ok(!casts.is_empty())
    }

    fn _given_rolls(&self) -> PyResult<Vec<Cast>> {
        let game = self.0.as_ptr();
        // SAFETY: the game is live, and the buffer has room for `size` casts.
        let casts = fetch_list(|casts, size, count| unsafe { ur_game_given_rolls(game, casts, size, count) })?;
        Ok(casts.into_iter().map(Cast).collect())
    }

    fn _seed(&self) -> PyResult<Vec<u8>> {
        // SAFETY: the game is live, and the buffer has `size` bytes.
        fetch_list(|bytes, size, count| unsafe { ur_game_seed(self.0.as_ptr(), bytes, size, count) })
    }

    fn _resign(&mut self, loser: i32) -> PyResult<()> {
        // SAFETY: the game is live and borrowed to change.
        check(unsafe { ur_game_resign(self.0.as_mut_ptr(), loser) })
    }

    fn _add_roll(&mut self, cast: &Cast) -> PyResult<()> {
        // SAFETY: the game is live and borrowed to change.
        check(unsafe { ur_game_add_roll(self.0.as_mut_ptr(), cast.0) })
    }

    /// Without a format, the file's name implies one.
    fn _save(&self, path: PathBuf, format: Option<i32>) -> PyResult<()> {
        let path = c_path(&path)?;
        // SAFETY: the path ends in a NUL, and there is room for the format.
        let implied = fetch(|format| unsafe { ur_game_format_of_path(path.as_ptr(), format) })?;
        // SAFETY: the game is live, and the path ends in a NUL.
        check(unsafe { ur_game_save_as(self.0.as_ptr(), path.as_ptr(), format.unwrap_or(implied)) })
    }
}

#[pyfunction]
fn game_seeded(rules: UrRules, seed: &[u8]) -> PyResult<Game> {
    // SAFETY: the seed goes with its length, and the call makes a new game.
    unsafe { Owned::new(ur_game_free, |game| ur_game_new(rules, seed.as_ptr(), seed.len(), game)) }.map(Game)
}

#[pyfunction]
fn game_from_position(start: UrPosition, seed: &[u8]) -> PyResult<Game> {
    // SAFETY: the seed goes with its length, and the call makes a new game.
    unsafe { Owned::new(ur_game_free, |game| ur_game_from_position(start, seed.as_ptr(), seed.len(), game)) }.map(Game)
}

#[pyfunction]
fn game_with_rolls(start: UrPosition, casts: Vec<Bound<'_, Cast>>) -> PyResult<Game> {
    let casts: Vec<_> = casts.iter().map(|cast| cast.get().0).collect();
    // SAFETY: the casts go with their number, and the call makes a new game.
    unsafe { Owned::new(ur_game_free, |game| ur_game_new_with_rolls(start, casts.as_ptr(), casts.len(), game)) }
        .map(Game)
}

#[pyfunction]
fn game_scripted(start: UrPosition, casts: Vec<Bound<'_, Cast>>) -> PyResult<Game> {
    let casts: Vec<_> = casts.iter().map(|cast| cast.get().0).collect();
    // SAFETY: the casts go with their number, and the call makes a new game.
    unsafe { Owned::new(ur_game_free, |game| ur_game_new_scripted(start, casts.as_ptr(), casts.len(), game)) }.map(Game)
}

#[pyfunction]
fn game_from_bytes(py: Python<'_>, saved: &[u8]) -> PyResult<Game> {
    // SAFETY: the bytes go with their length, and the call makes a new game.
    py.detach(|| unsafe { Owned::new(ur_game_free, |game| ur_game_from_bytes(saved.as_ptr(), saved.len(), game)) })
        .map(Game)
}

#[pyfunction]
fn game_load(py: Python<'_>, path: PathBuf) -> PyResult<Game> {
    let path = c_path(&path)?;
    // SAFETY: the path ends in a NUL, and the call makes a new game.
    py.detach(|| unsafe { Owned::new(ur_game_free, |game| ur_game_load(path.as_ptr(), game)) }).map(Game)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_constants!(module: UR_BY_HOME, UR_BY_PLY_CAP, UR_BY_RESIGN);
    add_constants!(module: UR_GAME_FORMAT_RECORD, UR_GAME_FORMAT_JSON, UR_SAVED_GAME_MAX);
    add_functions!(module: game_seeded, game_from_position, game_with_rolls, game_scripted, game_from_bytes, game_load);
    module.add_class::<Game>()
}
