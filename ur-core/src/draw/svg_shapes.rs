//! The layout of a picture in SVG, and the shapes that its parts share.
//!
//! Each side's hand and home lie in its notch of the board, where its route begins and ends. To stay small
//! without ids, all shapes of one colour share a path, and a disc is a dot drawn with a wide round stroke.

use std::fmt::Display;

use super::Picture;
use crate::board::{Place, Side, Square};

pub(super) type Point = (i32, i32);

pub(super) const WIDTH: i32 = 528;
pub(super) const HEIGHT: i32 = 282;
/// From the centre of one square to that of the next.
pub(super) const SQUARE_SIZE: i32 = 60;
/// The centre of the top left square.
pub(super) const ORIGIN: Point = (60, 60);

impl Picture {
    fn cell_centre(&self, file: u8, row: u8) -> Point {
        // Reversing an order twice restores it, so a row's place in the order is the row that stands at its number.
        let from_the_top = self.rows_from_the_top()[usize::from(row)];
        (ORIGIN.0 + SQUARE_SIZE * i32::from(file), ORIGIN.1 + SQUARE_SIZE * i32::from(from_the_top))
    }

    pub(super) fn square_centre(&self, square: Square) -> Point {
        self.cell_centre(square.file(), square.row())
    }

    /// The centre of a place, which for the hand and home depends on the side.
    pub(super) fn centre(&self, place: Place, side: Side) -> Point {
        // The hand and home are set a little away from the board's frame.
        let (file, right) = match place {
            Place::Square(square) => return self.square_centre(square),
            Place::Hand => (4, 2),
            Place::Home => (5, -2),
        };
        let (x, y) = self.cell_centre(file, if side == Side::Light { 0 } else { 2 });
        (x + right, if side == self.viewer { y + 4 } else { y - 4 })
    }
}

pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// One path that repeats a relative `shape` at each point; nothing if there are none.
pub(super) fn repeated(points: &[Point], shape: &str, attributes: &str) -> String {
    let data: String = points.iter().map(|(x, y)| format!("M{x} {y}{shape}")).collect();
    if data.is_empty() { data } else { format!("<path d=\"{data}\" {attributes}/>") }
}

pub(super) fn stroke(colour: &str, width: impl Display) -> String {
    format!("stroke=\"{colour}\" stroke-width=\"{width}\"")
}

pub(super) fn discs(points: &[Point], diameter: i32, colour: &str) -> String {
    repeated(points, "h.01", &stroke(colour, diameter))
}
