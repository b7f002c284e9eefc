//! `game_royalur._native`: converts arguments, calls the C API and maps its errors.
//!
//! Rules and positions cross as their codes. The classes that users see are written in Python.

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

mod batch;
mod board;
mod boundary;
mod dataset;
mod game;
mod handles;
mod moves;
mod network;
mod picture;
mod player;
mod review;
mod schnapsen;
mod table;

use pyo3::prelude::*;

type Register = fn(&Bound<'_, PyModule>) -> PyResult<()>;

/// The parts that are submodules, such as `_native.dataset`.
const AREAS: [(&str, Register); 4] = [
    ("batch", batch::register),
    ("dataset", dataset::register),
    ("network", network::register),
    ("schnapsen", schnapsen::register),
];

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    for register in [
        board::register,
        moves::register,
        game::register,
        player::register,
        picture::register,
        table::register,
        review::register,
    ] {
        register(module)?;
    }
    let loaded = module.py().import("sys")?.getattr("modules")?;
    for (name, register) in AREAS {
        let full_name = format!("game_royalur._native.{name}");
        let area = PyModule::new(module.py(), &full_name)?;
        register(&area)?;
        loaded.set_item(full_name, &area)?;
        module.add(name, area)?;
    }
    Ok(())
}
