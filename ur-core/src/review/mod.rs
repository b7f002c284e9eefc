//! Luck and skill in a game.
