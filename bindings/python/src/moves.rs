//! Moves. Each legal one is made once and shared, so that listing moves allocates only a tuple.

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    sync::PyOnceLock,
    types::{PyString, PyTuple},
};
use royalur::moves::{UR_MOVES_MAX, UrMove};

use crate::handles::board;

/// The base of `game_royalur.Move`.
#[pyclass(frozen, subclass, module = "game_royalur._native")]
pub struct Move(pub UrMove);

/// By origin, roll, side and capture; then one for each route.
static SHARED: [[PyOnceLock<Py<Move>>; 2]; 512] = [const { [const { PyOnceLock::new() }; 2] }; 512];

impl Move {
    /// The `game_royalur.Move` for a legal move.
    #[inline]
    pub fn shared(py: Python<'_>, legal: UrMove) -> PyResult<&Bound<'_, Self>> {
        let details = (legal.roll % 4) << 2 | legal.side << 1 | legal.captures;
        let cells = &SHARED[usize::from(legal.from_step) << 4 | usize::from(details)];
        match cells[0].get(py) {
            Some(found) if found.get().fields() == Self(legal).fields() => Ok(found.bind(py)),
            _ => Self::find_or_make(py, cells, legal),
        }
    }

    #[inline(never)]
    fn find_or_make<'py>(
        py: Python<'py>,
        [first, second]: &'py [PyOnceLock<Py<Self>>; 2],
        legal: UrMove,
    ) -> PyResult<&'py Bound<'py, Self>> {
        let make = || -> PyResult<Py<Self>> {
            let class = py.import("game_royalur._move")?.getattr("Move")?;
            Ok(class.call_method1("_from_state", (Self(legal).fields(),))?.cast_into()?.unbind())
        };
        let found = first.get_or_try_init(py, make)?;
        Ok(if found.get().0 == legal { found } else { second.get_or_try_init(py, make)? }.bind(py))
    }

    #[inline]
    pub fn tuple<'py>(py: Python<'py>, legal: &[UrMove]) -> PyResult<Bound<'py, PyTuple>> {
        let mut objects = [None; UR_MOVES_MAX];
        for (object, legal) in objects.iter_mut().zip(legal) {
            *object = Some(Self::shared(py, *legal)?);
        }
        PyTuple::new(py, &objects[..legal.len()])
    }

    /// Reads an argument that is a move or its text.
    #[inline]
    pub fn named(argument: &Bound<'_, PyAny>) -> PyResult<UrMove> {
        if let Ok(given) = argument.cast::<Self>() {
            Ok(given.get().0)
        } else if let Ok(text) = argument.cast::<PyString>() {
            board::move_parse(&text.to_string_lossy())
        } else {
            Err(PyTypeError::new_err(format!("a move is a Move or its text, not {}", argument.get_type().name()?)))
        }
    }
}

#[pymethods]
impl Move {
    #[new]
    fn new(fields: [u8; 8]) -> Self {
        let [from, to, side, roll, from_step, to_step, captures, rosette] = fields;
        Self(UrMove { from, to, side, roll, from_step, to_step, captures, rosette })
    }

    #[getter(_fields)]
    fn fields(&self) -> [u8; 8] {
        let UrMove { from, to, side, roll, from_step, to_step, captures, rosette } = self.0;
        [from, to, side, roll, from_step, to_step, captures, rosette]
    }

    fn _display(&self) -> PyResult<String> {
        board::move_display(self.0)
    }

    fn __str__(&self) -> PyResult<String> {
        board::move_text(self.0)
    }
}

#[pyfunction]
fn move_fields(r#move: &Bound<'_, PyAny>) -> PyResult<[u8; 8]> {
    Ok(Move(Move::named(r#move)?).fields())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: move_fields);
    module.add_class::<Move>()
}
