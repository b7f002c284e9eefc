//! `game_royalur._native`: converts arguments, calls the C API and maps its errors.
//!
//! Rules and positions cross as their codes, and structs as dictionaries of their fields. The extension knows nothing
//! of the package above it, where the classes that users see are written, all but `Move`.

/// Adds `#[pyfunction]`s to a module, returning early on failure.
macro_rules! add_functions {
    ($module:ident: $($function:path),+ $(,)?) => {
        $($module.add_function(pyo3::wrap_pyfunction!($function, $module)?)?;)+
    };
}

/// Adds constants to a module under their names in the C API, returning early on failure.
macro_rules! add_constants {
    ($module:ident: $($constant:ident),+ $(,)?) => {
        $($module.add(stringify!($constant), $constant)?;)+
    };
}

/// A dictionary, as a `PyResult`. `dict!(py, turn { luck }, roll: 2)` is `{"luck": turn.luck, "roll": 2}`.
macro_rules! dict {
    ($py:ident, $($name:ident: $value:expr),+ $(,)?) => {{
        let dict = pyo3::types::PyDict::new($py);
        $(dict.set_item(pyo3::intern!($py, stringify!($name)), $value)?;)+
        PyResult::Ok(dict)
    }};
    ($py:ident, $source:ident { $($field:ident),+ } $($rest:tt)*) => {
        dict!($py, $($field: $source.$field),+ $($rest)*)
    };
}

mod assessment;
mod batch;
mod board;
mod boundary;
mod callbacks;
mod coach;
mod dataset;
mod dice;
mod environment;
mod files;
mod game;
mod matches;
mod moves;
mod network;
mod picture;
mod player;
mod program;
mod resolver;
mod review;
mod schnapsen;
mod table;

use pyo3::prelude::*;

type Register = fn(&Bound<'_, PyModule>) -> PyResult<()>;

const PARTS: &[Register] = &[
    assessment::register,
    board::register,
    coach::register,
    dice::register,
    environment::register,
    files::register,
    game::register,
    matches::register,
    moves::register,
    picture::register,
    player::register,
    program::register,
    resolver::register,
    review::register,
    table::register,
];

const SUBMODULES: &[(&str, Register)] = &[
    ("batch", batch::register),
    ("dataset", dataset::register),
    ("network", network::register),
    ("schnapsen", schnapsen::register),
];

// Nothing has been tested without the GIL, so a free-threaded Python turns it on for this module.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    add_functions!(module: boundary::set_exception_maker);
    PARTS.iter().try_for_each(|register| register(module))?;

    // Python imports a submodule of an extension only if it is already listed as loaded.
    let loaded = module.py().import("sys")?.getattr("modules")?;
    for (name, register) in SUBMODULES {
        let full_name = format!("game_royalur._native.{name}");
        let submodule = PyModule::new(module.py(), &full_name)?;
        register(&submodule)?;
        loaded.set_item(full_name, &submodule)?;
        module.add(name, submodule)?;
    }
    Ok(())
}
