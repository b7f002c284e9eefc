//! A picture as SVG.
//!
//! Each side's hand and home lie in its notch of the board, where its route begins and ends. To stay small
//! without ids, all shapes of one colour share a path, and a disc is a dot drawn with a wide round pen.

use super::{PIECES_SHOWN, Picture, svg_arrows};
use crate::board::{Place, Side, Square};

pub(super) type Point = (i32, i32);

pub(super) const WIDTH: i32 = 528;
const HEIGHT: i32 = 282;
const PITCH: i32 = 60;
/// The centre of a3.
const ORIGIN: Point = (60, 60);
const STATUS_Y: i32 = 256;

pub(super) const PAPER: &str = "#f7f0e1";
const LAPIS: &str = "#1f3a68";
const RED: &str = "#b5402f";
const INK: &str = "#2b2622";
const FAINT: &str = "#7a6a50";

/// The seven places of a hand or home, from its centre.
const CLUSTER: [Point; PIECES_SHOWN as usize] = [(0, 0), (-17, 0), (17, 0), (-8, -15), (9, -15), (-8, 15), (9, 15)];

pub(super) fn render(picture: &Picture) -> String {
    let status = escaped(&picture.status());
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" width=\"{WIDTH}\" \
         height=\"{HEIGHT}\" style=\"max-width:100%;height:auto\" role=\"img\" font-family=\"sans-serif\" \
         font-size=\"12\" text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\
         <title>{status}: {}</title><rect width=\"{WIDTH}\" height=\"{HEIGHT}\" rx=\"14\" fill=\"{PAPER}\"/>",
        picture.board
    );
    svg += &tiles(picture);
    svg += &rosettes();
    svg += &lettering(picture);
    svg += &Side::ALL.map(|side| pieces(picture, side)).concat();
    svg += &status_line(picture, &status);
    svg += &preview(picture);
    svg += &svg_arrows::render(picture);
    svg + "</svg>"
}

/// The middle of a place, which for the hand and home depends on the side.
pub(super) fn centre(place: Place, side: Side) -> Point {
    let (row, outwards) = if side == Side::Light { (0, 4) } else { (2, -4) };
    let at = |file: u8, row: u8| (ORIGIN.0 + PITCH * i32::from(file), ORIGIN.1 + PITCH * (2 - i32::from(row)));
    match place {
        Place::Square(square) => at(square.file(), square.row()),
        Place::Hand => (at(4, row).0 + 2, at(4, row).1 + outwards),
        Place::Home => (at(5, row).0 - 2, at(5, row).1 + outwards),
    }
}

fn middle(square: Square) -> Point {
    centre(Place::Square(square), Side::Light)
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// One path that repeats a relative `shape` at each point; nothing if there are none.
fn stamp(points: impl IntoIterator<Item = Point>, shape: &str, attributes: &str) -> String {
    let data: String = points.into_iter().map(|(x, y)| format!("M{x} {y}{shape}")).collect();
    if data.is_empty() { data } else { format!("<path d=\"{data}\" {attributes}/>") }
}

fn pen(colour: &str, width: impl std::fmt::Display) -> String {
    format!("stroke=\"{colour}\" stroke-width=\"{width}\"")
}

fn discs(points: &[Point], diameter: i32, colour: &str) -> String {
    stamp(points.iter().copied(), "h.01", &pen(colour, diameter))
}

fn tiles(picture: &Picture) -> String {
    let frame =
        format!("<path d=\"M30 30h240v60h120V30h120v180H390v-60H270v60H30z\" fill=\"{LAPIS}\" {}/>", pen(LAPIS, 6));
    let paint = |squares: Vec<Square>, colour: &str| {
        let corners = squares.into_iter().map(middle).map(|(x, y)| (x - 25, y - 25));
        stamp(corners, "h50v50h-50z", &format!("fill=\"{colour}\" {}", pen(colour, 6)))
    };
    let (rosettes, others) = Square::ALL.into_iter().partition(|square| square.is_rosette());
    let marked = picture.last_moves.iter().flat_map(|(_, name)| [name.from(), name.to()]).filter_map(Place::square);
    [frame, paint(others, "#e0c694"), paint(rosettes, "#f3e3bd"), paint(marked.collect(), "#a9c6e4")].concat()
}

fn rosettes() -> String {
    let centres: Vec<Point> = Square::ALL.into_iter().filter(|square| square.is_rosette()).map(middle).collect();
    let upright = "q-9-14 0-25q9 11 0 25q14-9 25 0q-11 9-25 0q9 14 0 25q-9-11 0-25q-14 9-25 0q11-9 25 0";
    let slanting = "q4-19 22-22q-3 18-22 22q19 4 22 22q-18-3-22-22q-4 19-22 22q3-18 22-22q-19-4-22-22q18 3 22 22";
    let petals = |shape, colour| stamp(centres.iter().copied(), shape, &format!("fill=\"{colour}\""));
    [petals(slanting, RED), petals(upright, LAPIS), discs(&centres, 9, "#e3b23c")].concat()
}

fn lettering(picture: &Picture) -> String {
    let text = |(x, y): Point, words: &str| format!("<text x=\"{x}\" y=\"{y}\">{words}</text>");
    let mut group = format!("<g fill=\"{FAINT}\">");
    for (x, file) in (ORIGIN.0..).step_by(PITCH as usize).zip(["a", "b", "c", "d", "e", "f", "g", "h"]) {
        group += &text((x, 20), file);
    }
    for (y, row) in (ORIGIN.1 + 4..).step_by(PITCH as usize).zip(["3", "2", "1"]) {
        group += &text((16, y), row);
    }
    for place in [Place::Hand, Place::Home] {
        group += &text((centre(place, Side::Light).0, 225), place.name());
    }
    for square in Square::ALL.into_iter().filter(|&square| picture.piece_on(square).is_none()) {
        let Some(step) = picture.step_at(square) else { continue };
        let (x, y) = middle(square);
        group += &(discs(&[(x, y)], 22, PAPER) + &text((x, y + 4), &step.to_string()));
    }
    group + "</g>"
}

/// A side's body, rim and spots.
const fn colours(side: Side) -> [&'static str; 3] {
    match side {
        Side::Light => ["#fffdf7", "#5c4d36", LAPIS],
        Side::Dark => ["#26232a", "#000", "#f3e3bd"],
    }
}

fn counters(points: &[Point], diameter: i32, side: Side) -> String {
    let [body, rim, _] = colours(side);
    discs(points, diameter, rim) + &discs(points, diameter - 3, body)
}

fn spotted(points: &[Point], side: Side) -> String {
    let five_spots = "h.01m-8 0h.01m16 0h.01m-8-8h.01m0 16h.01";
    counters(points, 38, side) + &stamp(points.iter().copied(), five_spots, &pen(colours(side)[2], 4))
}

fn pieces(picture: &Picture, side: Side) -> String {
    let board = &picture.board;
    let (mut filled, mut empty) = (Vec::new(), Vec::new());
    for (place, count) in [(Place::Hand, board.hand[side]), (Place::Home, board.home[side])] {
        let (x, y) = centre(place, side);
        for (index, (right, down)) in (0..).zip(CLUSTER).take(picture.places(side)) {
            if index < count { &mut filled } else { &mut empty }.push((x + right, y + down));
        }
    }
    let playing: Vec<Point> = board.squares_of(side).map(middle).collect();
    [discs(&empty, 5, "#ddd0b3"), counters(&filled, 16, side), spotted(&playing, side)].concat()
}

fn preview(picture: &Picture) -> String {
    let side = picture.board.side;
    let ghost = |to| format!("<g opacity=\".6\">{}</g>", spotted(&[centre(to, side)], side));
    picture.preview.map(|name| ghost(name.to())).unwrap_or_default()
}

fn status_line(picture: &Picture, status: &str) -> String {
    let whose = counters(&[(38, STATUS_Y)], 20, picture.winner().unwrap_or(picture.board.side));
    let (x, whose) = if picture.caption.is_some() { (28, String::new()) } else { (56, whose) };
    let words = format!(
        "<text x=\"{x}\" y=\"{}\" font-size=\"15\" text-anchor=\"start\" fill=\"{INK}\">{status}</text>",
        STATUS_Y + 5
    );
    [whose, words, dice(picture)].concat()
}

/// Four-sided dice from above, each with a white tip if it is marked.
fn dice(picture: &Picture) -> String {
    let Some(throw) = picture.faces() else { return String::new() };
    let first = 494 - 38 * (i32::from(throw.dice()) - 1);
    let tips = || (first..).step_by(38).map(|x| (x, STATUS_Y + 3)).zip(throw.faces());
    let marked: Vec<Point> = tips().filter(|(_, marked)| *marked).map(|(tip, _)| tip).collect();
    let bodies = stamp(tips().map(|(tip, _)| tip), "m0-17l15 26h-30z", &format!("fill=\"{LAPIS}\" {}", pen(LAPIS, 3)));
    let edges = stamp(
        tips().map(|(tip, _)| tip),
        "v-16m0 16l14 8m-14-8l-14 8",
        &format!("fill=\"none\" {}", pen("#6582b5", 1)),
    );
    [bodies, edges, discs(&marked, 10, "#fff")].concat()
}
