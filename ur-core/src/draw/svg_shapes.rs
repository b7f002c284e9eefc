//! The layout of a picture in SVG, and the shapes that its parts share.
//!
//! Each side's hand and home lie in its notch of the board, where its route begins and ends. To stay small
//! without ids, all shapes of one colour share a path, and a disc is a dot drawn with a wide round stroke.

use std::fmt::Display;

use crate::board::{Place, Side, Square};

pub(super) type Point = (i32, i32);

pub(super) const WIDTH: i32 = 528;
pub(super) const HEIGHT: i32 = 282;
/// From the centre of one square to that of the next.
pub(super) const SQUARE_SIZE: i32 = 60;
/// The centre of a3.
pub(super) const ORIGIN: Point = (60, 60);

pub(super) const BACKGROUND: &str = "#f7f0e1";

fn cell_centre(file: u8, row: u8) -> Point {
    (ORIGIN.0 + SQUARE_SIZE * i32::from(file), ORIGIN.1 + SQUARE_SIZE * (2 - i32::from(row)))
}

pub(super) fn square_centre(square: Square) -> Point {
    cell_centre(square.file(), square.row())
}

/// The centre of a place, which for the hand and home depends on the side.
pub(super) fn place_centre(place: Place, side: Side) -> Point {
    // The hand and home are set a little away from the board's frame.
    let (file, right) = match place {
        Place::Square(square) => return square_centre(square),
        Place::Hand => (4, 2),
        Place::Home => (5, -2),
    };
    let (row, down) = if side == Side::Light { (0, 4) } else { (2, -4) };
    let (x, y) = cell_centre(file, row);
    (x + right, y + down)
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
