//! The `ur` program, driven as its users drive it.

mod analyse;
#[cfg(unix)]
mod autosave;
mod conventions;
mod manual;
mod matches;
#[cfg(unix)]
mod mishaps;
mod play;
mod show;
mod solve;
mod support;
#[cfg(unix)]
mod terminal;
