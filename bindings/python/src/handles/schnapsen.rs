//! Schnapsen.

use pyo3::prelude::*;
use royalur::schnapsen::{facts::*, game::*, moves::*, player::*, state::*, view::*, *};

use super::{Job, Owned, c_text, check, fetch, fetch_list, fetch_text, try_text};

pub type Game = Owned<UrSchnapsenGame>;
pub type View = Owned<UrSchnapsenView>;
pub type Player = Owned<UrSchnapsenPlayer>;

pub fn names(list: i32) -> Vec<String> {
    // SAFETY: as the module says.
    let name = |index| try_text(|text, room, length| unsafe { ur_schnapsen_name(list, index, text, room, length) });
    (0..).map_while(|index| name(index).ok()).collect()
}

pub fn seed_hash(bytes: &[u8]) -> PyResult<[u8; UR_SCHNAPSEN_SEED_BYTES]> {
    let mut seed = [0; UR_SCHNAPSEN_SEED_BYTES];
    // SAFETY: as the module says.
    check(unsafe { ur_schnapsen_seed_hash(bytes.as_ptr(), bytes.len(), seed.as_mut_ptr()) })?;
    Ok(seed)
}

pub fn card_named(name: &str) -> PyResult<u8> {
    // SAFETY: as the module says.
    fetch(|card| unsafe { ur_schnapsen_card_parse(c_text(name).as_ptr(), card) })
}

pub fn card_info(card: i32) -> PyResult<UrSchnapsenCard> {
    // SAFETY: as the module says.
    fetch(|info| unsafe { ur_schnapsen_card_info(card, info) })
}

pub fn move_text(mv: UrSchnapsenMove) -> PyResult<String> {
    // SAFETY: as the module says.
    fetch_text(|text, room, length| unsafe { ur_schnapsen_move_format(mv, text, room, length) })
}

impl Game {
    pub fn start(variant: i32, flags: u32, seed: &[u8], dealer: i32) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe {
            Self::new(ur_schnapsen_game_free, |game| {
                ur_schnapsen_game_new(variant, flags, seed.as_ptr(), seed.len(), dealer, game)
            })
        }
    }

    pub fn from_record(bytes: &[u8]) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe {
            Self::new(ur_schnapsen_game_free, |game| ur_schnapsen_game_from_record(bytes.as_ptr(), bytes.len(), game))
        }
    }

    pub fn record(&self) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe { ur_schnapsen_game_to_record(self.as_ptr(), text, room, length) })
    }

    pub fn seed(&self) -> PyResult<Vec<u8>> {
        // SAFETY: as the module says.
        fetch_list(|bytes, room, count| unsafe { ur_schnapsen_game_seed(self.as_ptr(), bytes, room, count) })
    }

    pub fn state(&self) -> PyResult<UrSchnapsenState> {
        // SAFETY: as the module says.
        fetch(|state| unsafe { ur_schnapsen_game_state(self.as_ptr(), state) })
    }

    pub fn view(&self, seat: i32) -> PyResult<View> {
        // SAFETY: as the module says.
        unsafe { View::new(ur_schnapsen_view_free, |view| ur_schnapsen_game_view(self.as_ptr(), seat, view)) }
    }

    pub fn history(&self) -> PyResult<Vec<UrSchnapsenMove>> {
        // SAFETY: as the module says.
        fetch_list(|moves, room, count| unsafe { ur_schnapsen_game_history(self.as_ptr(), moves, room, count) })
    }

    /// Gives the index of the move's first event.
    pub fn apply(&mut self, mv: UrSchnapsenMove) -> PyResult<usize> {
        // SAFETY: as the module says.
        fetch(|first| unsafe { ur_schnapsen_game_play(self.as_mut_ptr(), mv, first) })
    }

    pub fn events(&self, first: usize) -> PyResult<Vec<UrSchnapsenEvent>> {
        // SAFETY: as the module says.
        fetch_list(|events, room, count| unsafe { ur_schnapsen_game_events(self.as_ptr(), first, events, room, count) })
    }

    pub fn event_text(&self, index: usize) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe {
            ur_schnapsen_game_event_text(self.as_ptr(), index, text, room, length)
        })
    }
}

impl View {
    pub fn from_bytes(bytes: &[u8]) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe {
            Self::new(ur_schnapsen_view_free, |view| ur_schnapsen_view_from_bytes(bytes.as_ptr(), bytes.len(), view))
        }
    }

    pub fn to_bytes(&self) -> PyResult<Vec<u8>> {
        // SAFETY: as the module says.
        fetch_list(|bytes, room, count| unsafe { ur_schnapsen_view_to_bytes(self.as_ptr(), bytes, room, count) })
    }

    pub fn state(&self) -> PyResult<UrSchnapsenState> {
        // SAFETY: as the module says.
        fetch(|state| unsafe { ur_schnapsen_view_state(self.as_ptr(), state) })
    }

    pub fn hand(&self) -> PyResult<UrSchnapsenHand> {
        // SAFETY: as the module says.
        fetch(|hand| unsafe { ur_schnapsen_view_hand(self.as_ptr(), hand) })
    }

    pub fn text(&self) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe { ur_schnapsen_view_text(self.as_ptr(), text, room, length) })
    }

    pub fn html(&self) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe { ur_schnapsen_view_html(self.as_ptr(), text, room, length) })
    }

    pub fn parse_move(&self, typed: &str) -> PyResult<UrSchnapsenMove> {
        // SAFETY: as the module says.
        fetch(|mv| unsafe { ur_schnapsen_view_parse_move(self.as_ptr(), c_text(typed).as_ptr(), mv) })
    }
}

impl Player {
    pub fn named(name: &str, seed: Option<&[u8]>) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe {
            let mut player =
                Self::new(ur_schnapsen_player_free, |player| ur_schnapsen_player_new(c_text(name).as_ptr(), player))?;
            if let Some(seed) = seed {
                check(ur_schnapsen_player_set_seed(player.as_mut_ptr(), seed.as_ptr(), seed.len()))?;
            }
            Ok(player)
        }
    }

    pub fn name(&self) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe { ur_schnapsen_player_name(self.as_ptr(), text, room, length) })
    }

    pub fn seed(&self) -> PyResult<Vec<u8>> {
        // SAFETY: as the module says.
        fetch_list(|bytes, room, count| unsafe { ur_schnapsen_player_seed(self.as_ptr(), bytes, room, count) })
    }

    pub fn choose(&self, py: Python<'_>, view: &View) -> PyResult<UrSchnapsenMove> {
        // SAFETY: as the module says.
        py.detach(|| fetch(|chosen| unsafe { ur_schnapsen_player_choose(self.as_ptr(), view.as_ptr(), chosen) }))
    }

    pub fn duel(
        &self,
        py: Python<'_>,
        other: &Self,
        (variant, flags): (i32, u32),
        seed: &[u8],
        matches: u64,
        job: &Job,
    ) -> PyResult<UrSchnapsenScore> {
        job.run(py, |job| {
            let (a, b) = (self.as_ptr(), other.as_ptr());
            // SAFETY: as the module says.
            fetch(|score| unsafe {
                ur_schnapsen_duel(a, b, variant, flags, seed.as_ptr(), seed.len(), matches, job, score)
            })
        })
    }
}
