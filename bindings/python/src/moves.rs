//! Moves. The public class is written here, since a loop makes several at every turn.

use std::sync::OnceLock;

use pyo3::{
    IntoPyObjectExt,
    exceptions::PyTypeError,
    prelude::*,
    types::{PyString, PyTuple, PyType},
};
use royalur::{
    batch::UR_ACTIONS,
    moves::*,
    squares::{UR_HOME, ur_place_format},
};

use crate::boundary::{c_text, fetch, fetch_text};

/// A move from one place to another. It equals any move between the same places, and its own wire form.
///
/// A move that came from a position or a game also knows what it does there. For one made from text, those
/// attributes are None.
///
/// ```pycon
/// >>> move = ur.Position().moves(4)[0]
/// >>> str(move), move.display, move.lands_on_rosette
/// ('hand-a1', '4: hand-a1*', True)
/// >>> move == ur.Move("hand-a1") == "hand-a1"
/// True
///
/// ```
#[pyclass(frozen, subclass, module = "game_royalur._move")]
pub struct Move(pub UrMove);

impl Move {
    #[inline]
    pub fn tuple<'py>(py: Python<'py>, moves: &[UrMove]) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, moves.iter().copied().map(Legal))
    }

    /// Only a legal move has a roll, and knows more than its places.
    fn legal(&self) -> Option<UrMove> {
        (self.0.roll != 0).then_some(self.0)
    }
}

/// A legal move on its way to Python. Each has one object for ever, which spares a loop making and freeing them.
struct Legal(UrMove);

impl<'py> IntoPyObject<'py> for Legal {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        const SLOTS: usize = 1 << 13;
        static OBJECTS: [OnceLock<Py<Move>>; SLOTS] = [const { OnceLock::new() }; SLOTS];
        let UrMove { to, side, roll, from_step, captures, .. } = self.0;
        let fields = [(from_step, UR_ACTIONS), (to, UR_HOME as usize + 1), (roll, 5), (side, 2), (captures, 2)];
        let slot = fields.iter().fold(0, |slot, &(field, values)| slot * values + usize::from(field));
        match OBJECTS[slot % SLOTS].get() {
            Some(known) if known.get().0 == self.0 => Ok(known.bind(py).clone()),
            _ => Bound::new(py, Move(self.0)).inspect(|made| drop(OBJECTS[slot % SLOTS].set(made.clone().unbind()))),
        }
    }
}

#[pymethods]
impl Move {
    #[new]
    #[inline]
    pub fn new(text: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(given) = text.cast::<Self>() {
            Ok(Self(given.get().0))
        } else if let Ok(text) = text.cast::<PyString>() {
            let text = c_text(&text.to_string_lossy());
            // SAFETY: the text ends in a NUL, and there is room for the move.
            fetch(|parsed| unsafe { ur_move_parse_loose(text.as_ptr(), parsed) }).map(Self)
        } else {
            Err(PyTypeError::new_err(format!("a move is a Move or its text, not {}", text.get_type().name()?)))
        }
    }

    /// The place that the piece leaves: `hand` or a square.
    #[getter]
    fn origin(&self) -> PyResult<String> {
        place_name(self.0.from.into())
    }

    /// The place that it reaches: a square or `home`.
    #[getter]
    fn target(&self) -> PyResult<String> {
        place_name(self.0.to.into())
    }

    #[getter]
    fn _side(&self) -> Option<u8> {
        Some(self.legal()?.side)
    }

    /// The roll that it uses.
    #[getter]
    fn roll(&self) -> Option<u8> {
        Some(self.legal()?.roll)
    }

    /// The step of the route that it leaves, 0 for the hand. This is its action in batches and environments.
    #[getter(from_step)]
    fn step_left(&self) -> Option<u8> {
        Some(self.legal()?.from_step)
    }

    /// The step that it reaches.
    #[getter]
    fn to_step(&self) -> Option<u8> {
        Some(self.legal()?.to_step)
    }

    /// Whether it sends an enemy piece back to its hand.
    #[getter]
    fn captures(&self) -> Option<bool> {
        Some(self.legal()?.captures != 0)
    }

    /// Whether it ends on a rosette.
    #[getter]
    fn lands_on_rosette(&self) -> Option<bool> {
        Some(self.legal()?.rosette != 0)
    }

    /// The form for people: `3: a2-d2x*`, where `x` is a capture and `*` a rosette.
    #[getter]
    fn display(&self) -> PyResult<String> {
        let Some(legal) = self.legal() else { return self.__str__() };
        // SAFETY: the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_move_format_display(legal, text, size, length) })
    }

    /// Stored pickles have the fields in this order.
    fn _state(&self) -> [u8; 8] {
        let UrMove { from, to, side, roll, from_step, to_step, captures, rosette } = self.0;
        [from, to, side, roll, from_step, to_step, captures, rosette]
    }

    #[classmethod]
    fn _from_state<'py>(class: &Bound<'py, PyType>, state: [u8; 8]) -> PyResult<Bound<'py, PyAny>> {
        let [from, to, side, roll, from_step, to_step, captures, rosette] = state;
        let stored = Self(UrMove { from, to, side, roll, from_step, to_step, captures, rosette });
        class.py().get_type::<Self>().call_method1("__new__", (class, stored))
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let py = other.py();
        if let Ok(other) = other.cast::<Self>() {
            let other = other.get().0;
            (self.0.from == other.from && self.0.to == other.to).into_py_any(py)
        } else if other.is_instance_of::<PyString>() {
            other.eq(self.__str__()?)?.into_py_any(py)
        } else {
            Ok(py.NotImplemented())
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.__str__()?).hash()
    }

    fn __format__<'py>(&self, py: Python<'py>, specification: &str) -> PyResult<Bound<'py, PyAny>> {
        PyString::new(py, &self.__str__()?).call_method1("__format__", (specification,))
    }

    fn __str__(&self) -> PyResult<String> {
        // SAFETY: the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_move_format(self.0, text, size, length) })
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("Move('{}')", self.__str__()?))
    }
}

#[pyfunction]
fn place_name(place: i32) -> PyResult<String> {
    // SAFETY: the buffer has `size` bytes.
    fetch_text(|text, size, length| unsafe { ur_place_format(place, text, size, length) })
}

#[pyfunction]
fn lost_turn_display(roll: i32) -> PyResult<String> {
    // SAFETY: the buffer has `size` bytes.
    fetch_text(|text, size, length| unsafe { ur_move_format_lost_turn(roll, text, size, length) })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: place_name, lost_turn_display);
    module.add_class::<Move>()
}
