//! Rolls and seeds.

use pyo3::prelude::*;
use royalur::{dice::*, rules::UrRules};

use crate::boundary::{c_text, fetch, fetch_text};

/// A roll, with the faces that made it when they are known.
#[pyclass(frozen, module = "game_royalur._native")]
pub struct Cast(pub UrCast);

#[pymethods]
impl Cast {
    #[new]
    fn new(roll: i8) -> Self {
        Self(UrCast { roll, ..UrCast::default() })
    }

    #[staticmethod]
    fn of_faces(rules: UrRules, faces: &str) -> PyResult<Self> {
        // SAFETY: the text ends in a NUL, and there is room for the cast.
        fetch(|cast| unsafe { ur_dice_faces_parse(rules, c_text(faces).as_ptr(), cast) }).map(Self)
    }

    #[getter]
    fn roll(&self) -> i8 {
        self.0.roll
    }

    #[getter]
    fn faces(&self) -> PyResult<Option<String>> {
        // SAFETY: the buffer has `size` bytes.
        let faces = fetch_text(|text, size, length| unsafe { ur_dice_faces_format(self.0, text, size, length) })?;
        Ok((!faces.is_empty()).then_some(faces))
    }
}

#[pyfunction]
fn random_seed() -> PyResult<String> {
    // SAFETY: the buffer has `size` bytes.
    fetch_text(|text, size, length| unsafe { ur_seed_random(text, size, length) })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_constants!(module: UR_ROLL_MAX);
    add_functions!(module: random_seed);
    module.add_class::<Cast>()
}
