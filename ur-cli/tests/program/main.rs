//! The `ur` program, driven as its users drive it.

mod analyse;
#[cfg(unix)]
mod autosave;
mod coach;
mod conventions;
mod large_games;
#[cfg(unix)]
mod manual;
mod matches;
#[cfg(unix)]
mod mishaps;
#[cfg(unix)]
mod names;
mod options;
mod play;
mod position_lists;
mod saving;
mod show;
mod solve;
mod support;
#[cfg(unix)]
mod terminal;
mod tournament;
