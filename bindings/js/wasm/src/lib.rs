//! ur-core for JavaScript. Only `../../src` calls it, and values cross as JSON.

mod board;
mod boundary;
mod coach;
mod game;
mod picture;
mod player;
mod profile;
mod tables;
