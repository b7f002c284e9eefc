//! Pictures.

use pyo3::prelude::*;
use royalur::position::UrPosition;

use crate::{
    game::{Cast, cast_from},
    handles,
    moves::Move,
};

/// A board, and whatever is marked on it.
#[pyclass(module = "game_royalur._native")]
struct Picture(handles::picture::Picture);

#[pymethods]
impl Picture {
    #[new]
    fn new(position: UrPosition) -> PyResult<Self> {
        handles::picture::Picture::of(position).map(Self)
    }

    fn set_cast(&mut self, cast: Cast) -> PyResult<()> {
        self.0.set_cast(cast_from(cast))
    }

    fn set_caption(&mut self, caption: &str) -> PyResult<()> {
        self.0.set_caption(caption)
    }

    fn add_last_move(&mut self, r#move: &Move) -> PyResult<()> {
        self.0.add_last_move(r#move.0)
    }

    fn add_arrow(&mut self, r#move: &Bound<'_, PyAny>, style: i32, label: &str) -> PyResult<()> {
        self.0.add_arrow(Move::named(r#move)?, style, label)
    }

    fn text(&self) -> PyResult<String> {
        self.0.text()
    }

    fn svg(&self) -> PyResult<String> {
        self.0.svg()
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Picture>()
}
