//! The board as the dataset draws it: `x` is the row and `y` the file, both from 0.

use std::sync::LazyLock;

use crate::{Move, Place, Position, Route, Side, Square};

/// The length of a board's text, such as `--- --- --- --- .-. .-. --- ---`.
pub(super) const TEXT_LENGTH: usize = 31;
pub(super) const EMPTY_TEXT: [u8; TEXT_LENGTH] = *b"--- --- --- --- .-. .-. --- ---";
/// A hand is written as the gap beside its side's first square.
const HAND_FILE: u8 = 4;

/// By route and side, the `[x, y]` of each step but home.
pub(super) struct Grid([[[[u8; 2]; 32]; 2]; 2]);

impl Grid {
    pub fn get() -> &'static Self {
        static GRID: LazyLock<Grid> = LazyLock::new(|| {
            let point = |route: Route, side, step| match route.place(side, step).and_then(Place::square) {
                Some(square) => [square.row(), square.file()],
                None => hand_point(side),
            };
            let points = |route, side| std::array::from_fn(|step| point(route, side, step as u8));
            Grid(Route::ALL.map(|route| Side::ALL.map(|side| points(route, side))))
        });
        &GRID
    }

    /// The `[x, y]` that a move of the position leaves.
    #[inline]
    pub fn origin(&self, position: Position, chosen: Move) -> [u8; 2] {
        self.0[position.rules.route() as usize][chosen.side() as usize][usize::from(chosen.from_step()) % 32]
    }
}

/// The `[x, y]` of a side's hand.
pub(super) const fn hand_point(side: Side) -> [u8; 2] {
    [2 * side as u8, HAND_FILE]
}

/// Where a square is in a board's text.
pub(super) const fn offset(square: Square) -> usize {
    4 * square.file() as usize + square.row() as usize
}

/// The text of a position's board.
pub(super) fn text(position: Position) -> [u8; TEXT_LENGTH] {
    /// By route and side, the [`offset`] of the square at each bit of an army.
    static OFFSETS: LazyLock<[[[u8; 20]; 2]; 2]> = LazyLock::new(|| {
        let of = |route: Route, side| std::array::from_fn(|bit| offset(route.square_at_bit(side, bit as u8)) as u8);
        Route::ALL.map(|route| Side::ALL.map(|side| of(route, side)))
    });
    let mut text = EMPTY_TEXT;
    for (side, letter) in Side::ALL.into_iter().zip(*b"LD") {
        let offsets = &OFFSETS[position.rules.route() as usize][side as usize];
        let mut squares = position.army(side).squares();
        while squares != 0 {
            text[usize::from(offsets[squares.trailing_zeros() as usize])] = letter;
            squares &= squares - 1;
        }
    }
    text
}
