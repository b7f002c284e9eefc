//! Games.

use std::path::Path;

use pyo3::prelude::*;
use royalur::{
    dice::UrCast,
    game::*,
    json::ur_game_to_json,
    moves::{UR_MOVES_MAX, UrMove},
    position::UrPosition,
    rules::UrRules,
};

use super::{Owned, c_path, check, fetch, fetch_list, fetch_text};

pub type Game = Owned<UrGame>;

impl Game {
    pub fn seeded(rules: UrRules, seed: &[u8]) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe { Self::new(ur_game_free, |game| ur_game_new(rules, seed.as_ptr(), seed.len(), game)) }
    }

    pub fn from_position(start: UrPosition, seed: &[u8]) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe { Self::new(ur_game_free, |game| ur_game_from_position(start, seed.as_ptr(), seed.len(), game)) }
    }

    pub fn with_rolls(start: UrPosition, casts: &[UrCast]) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe { Self::new(ur_game_free, |game| ur_game_new_with_rolls(start, casts.as_ptr(), casts.len(), game)) }
    }

    pub fn from_bytes(bytes: &[u8]) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe { Self::new(ur_game_free, |game| ur_game_from_bytes(bytes.as_ptr(), bytes.len(), game)) }
    }

    pub fn load(path: &Path) -> PyResult<Self> {
        let path = c_path(path)?;
        // SAFETY: as the module says.
        unsafe { Self::new(ur_game_free, |game| ur_game_load(path.as_ptr(), game)) }
    }

    pub fn copy(&self) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe { Self::new(ur_game_free, |copy| ur_game_clone(self.as_ptr(), copy)) }
    }

    pub fn state(&self) -> PyResult<UrGameState> {
        // SAFETY: as the module says.
        fetch(|state| unsafe { ur_game_state(self.as_ptr(), state) })
    }

    /// The legal moves, in the caller's buffer, since this is asked at every turn.
    #[inline]
    pub fn moves<'a>(&self, buffer: &'a mut [UrMove; UR_MOVES_MAX]) -> PyResult<&'a [UrMove]> {
        // SAFETY: as the module says.
        let count = fetch(|count| unsafe { ur_game_moves(self.as_ptr(), buffer.as_mut_ptr(), buffer.len(), count) })?;
        Ok(&buffer[..count])
    }

    pub fn turns(&self) -> PyResult<Vec<UrTurn>> {
        // SAFETY: as the module says.
        fetch_list(|turns, room, count| unsafe { ur_game_turns(self.as_ptr(), 0, turns, room, count) })
    }

    pub fn opening(&self) -> PyResult<Vec<UrCast>> {
        // SAFETY: as the module says.
        fetch_list(|casts, room, count| unsafe { ur_game_opening(self.as_ptr(), casts, room, count) })
    }

    pub fn seed(&self) -> PyResult<Vec<u8>> {
        // SAFETY: as the module says.
        fetch_list(|bytes, room, count| unsafe { ur_game_seed(self.as_ptr(), bytes, room, count) })
    }

    pub fn given_rolls(&self) -> PyResult<Vec<UrCast>> {
        // SAFETY: as the module says.
        fetch_list(|casts, room, count| unsafe { ur_game_given_rolls(self.as_ptr(), casts, room, count) })
    }

    #[inline]
    pub fn play(&mut self, chosen: UrMove) -> PyResult<UrMove> {
        // SAFETY: as the module says.
        fetch(|played| unsafe { ur_game_play(self.as_mut_ptr(), chosen, played) })
    }

    pub fn undo(&mut self) -> PyResult<bool> {
        // SAFETY: as the module says.
        Ok(fetch(|changed| unsafe { ur_game_undo(self.as_mut_ptr(), changed) })? != 0)
    }

    pub fn resign(&mut self, loser: i32) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_game_resign(self.as_mut_ptr(), loser) })
    }

    pub fn add_roll(&mut self, cast: UrCast) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_game_add_roll(self.as_mut_ptr(), cast) })
    }

    pub fn withdraw_roll(&mut self) -> PyResult<bool> {
        // SAFETY: as the module says.
        Ok(fetch(|changed| unsafe { ur_game_withdraw_roll(self.as_mut_ptr(), changed) })? != 0)
    }

    pub fn record(&self) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe { ur_game_to_record(self.as_ptr(), text, room, length) })
    }

    pub fn json(&self) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe { ur_game_to_json(self.as_ptr(), text, room, length) })
    }

    pub fn save(&self, path: &Path) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_game_save(self.as_ptr(), c_path(path)?.as_ptr()) })
    }
}
