//! Pictures of the board.
