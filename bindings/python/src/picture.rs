//! Pictures.

use pyo3::prelude::*;
use royalur::{draw::*, position::UrPosition};

use crate::{
    boundary::{Owned, c_text, check, fetch_text},
    dice::Cast,
    game::Game,
    moves::Move,
};

/// A board, and whatever is marked on it.
#[pyclass(module = "game_royalur._native")]
struct Picture(Owned<UrPicture>);

#[pymethods]
impl Picture {
    #[new]
    fn new(position: UrPosition) -> PyResult<Self> {
        // SAFETY: the call makes a new picture.
        unsafe { Owned::new(ur_picture_free, |picture| ur_picture_new(position, picture)) }.map(Self)
    }

    #[staticmethod]
    fn from_game(game: &Game) -> PyResult<Self> {
        // SAFETY: the game is live, and the call makes a new picture.
        unsafe { Owned::new(ur_picture_free, |picture| ur_picture_from_game(game.0.as_ptr(), picture)) }.map(Self)
    }

    #[staticmethod]
    fn from_game_at(game: &Game, ply: u64) -> PyResult<Self> {
        // SAFETY: the game is live, and the call makes a new picture.
        unsafe { Owned::new(ur_picture_free, |picture| ur_picture_from_game_at(game.0.as_ptr(), ply, picture)) }
            .map(Self)
    }

    fn set_cast(&mut self, cast: &Cast) -> PyResult<()> {
        // SAFETY: the picture is live and borrowed to change.
        check(unsafe { ur_picture_set_cast(self.0.as_mut_ptr(), cast.0) })
    }

    fn add_arrow(&mut self, shown: &Move, style: i32, label: &str) -> PyResult<()> {
        // SAFETY: the picture is live and borrowed to change, and the text ends in a NUL.
        check(unsafe { ur_picture_add_arrow(self.0.as_mut_ptr(), shown.0, style, c_text(label).as_ptr()) })
    }

    fn set_seen_by(&mut self, side: i32) -> PyResult<()> {
        // SAFETY: the picture is live and borrowed to change.
        check(unsafe { ur_picture_set_seen_by(self.0.as_mut_ptr(), side) })
    }

    fn set_scheme(&mut self, scheme: i32) -> PyResult<()> {
        // SAFETY: the picture is live and borrowed to change.
        check(unsafe { ur_picture_set_scheme(self.0.as_mut_ptr(), scheme) })
    }

    fn add_names(&mut self) -> PyResult<()> {
        // SAFETY: the picture is live and borrowed to change.
        check(unsafe { ur_picture_add_names(self.0.as_mut_ptr()) })
    }

    fn add_choice(&mut self, shown: &Move) -> PyResult<()> {
        // SAFETY: the picture is live and borrowed to change.
        check(unsafe { ur_picture_add_choice(self.0.as_mut_ptr(), shown.0) })
    }

    fn add_motion(&mut self) -> PyResult<()> {
        // SAFETY: the picture is live and borrowed to change.
        check(unsafe { ur_picture_add_motion(self.0.as_mut_ptr()) })
    }

    fn text(&self) -> PyResult<String> {
        // SAFETY: the picture is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_picture_text(self.0.as_ptr(), UR_TEXT_ASCII, text, size, length) })
    }

    fn svg(&self) -> PyResult<String> {
        // SAFETY: the picture is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_picture_svg(self.0.as_ptr(), text, size, length) })
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_constants!(module: UR_ARROW_BEST, UR_ARROW_PLAYED, UR_ARROW_OTHER);
    add_constants!(module: UR_SCHEME_LIGHT, UR_SCHEME_DARK, UR_SCHEME_AUTO);
    module.add_class::<Picture>()
}
