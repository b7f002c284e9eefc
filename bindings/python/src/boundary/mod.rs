//! What every call into the C API needs: handles, text, outputs, failures and jobs.

mod failure;
mod job;
mod outputs;
mod owned;
mod text;

pub use failure::{check, set_exception_maker};
pub use job::{Job, call_back, interruptible};
pub use outputs::{
    Array, Positions, Shaped, collect, fetch, fetch_array, fetch_list, fetch_sized, fetch_text, require_length, rows,
    unless_nan, unless_none,
};
pub use owned::Owned;
pub use text::{c_path, c_text, try_text};
