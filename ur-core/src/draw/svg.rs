//! A picture as SVG.

use super::{
    PIECES_SHOWN, Picture, svg_arrows,
    svg_shapes::{
        BACKGROUND, HEIGHT, ORIGIN, Point, SQUARE_SIZE, WIDTH, discs, escaped, place_centre, repeated, square_centre,
        stroke,
    },
};
use crate::board::{Place, Side, Square};

const STATUS_Y: i32 = 256;

const BLUE: &str = "#1f3a68";
const RED: &str = "#b5402f";
const TEXT: &str = "#2b2622";
const FAINT_TEXT: &str = "#7a6a50";

/// The seven slots of a hand or home, from its centre.
const SLOTS: [Point; PIECES_SHOWN as usize] = [(0, 0), (-17, 0), (17, 0), (-8, -15), (9, -15), (-8, 15), (9, 15)];

pub(super) fn render(picture: &Picture) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" width=\"{WIDTH}\" \
         height=\"{HEIGHT}\" style=\"max-width:100%;height:auto\" role=\"img\" font-family=\"sans-serif\" \
         font-size=\"12\" text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">{}</svg>",
        layers(picture).concat()
    )
}

pub(super) fn layers(picture: &Picture) -> Vec<String> {
    let status = escaped(&picture.status());
    let mut layers = vec![format!("<title>{status}: {}</title>", picture.board), empty_board(picture)];
    for side in Side::ALL {
        let on_board: Vec<Point> = picture.board.squares_of(side).map(square_centre).collect();
        layers.extend([hand_and_home(picture, side), spotted_pieces(&on_board, side)]);
    }
    layers.extend([status_line(picture, &status), dice(picture), preview(picture)]);
    layers.extend(svg_arrows::layers(picture));
    layers.retain(|layer| !layer.is_empty());
    layers
}

fn empty_board(picture: &Picture) -> String {
    let background = format!("<rect width=\"{WIDTH}\" height=\"{HEIGHT}\" rx=\"14\" fill=\"{BACKGROUND}\"/>");
    [background, tiles(picture), rosettes(), labels(picture)].concat()
}

fn tiles(picture: &Picture) -> String {
    let frame =
        format!("<path d=\"M30 30h240v60h120V30h120v180H390v-60H270v60H30z\" fill=\"{BLUE}\" {}/>", stroke(BLUE, 6));
    let paint = |squares: Vec<Square>, colour: &str| {
        let corners: Vec<Point> = squares.into_iter().map(square_centre).map(|(x, y)| (x - 25, y - 25)).collect();
        repeated(&corners, "h50v50h-50z", &format!("fill=\"{colour}\" {}", stroke(colour, 6)))
    };
    let (rosettes, others) = Square::ALL.into_iter().partition(|square| square.is_rosette());
    let marked = picture.last_moves.iter().flat_map(|(_, name)| [name.from(), name.to()]).filter_map(Place::square);
    [frame, paint(others, "#e0c694"), paint(rosettes, "#f3e3bd"), paint(marked.collect(), "#a9c6e4")].concat()
}

fn rosettes() -> String {
    let centres: Vec<Point> = Square::ALL.into_iter().filter(|square| square.is_rosette()).map(square_centre).collect();
    let upright = "q-9-14 0-25q9 11 0 25q14-9 25 0q-11 9-25 0q9 14 0 25q-9-11 0-25q-14 9-25 0q11-9 25 0";
    let slanting = "q4-19 22-22q-3 18-22 22q19 4 22 22q-18-3-22-22q-4 19-22 22q3-18 22-22q-19-4-22-22q18 3 22 22";
    let petals = |shape, colour| repeated(&centres, shape, &format!("fill=\"{colour}\""));
    [petals(slanting, RED), petals(upright, BLUE), discs(&centres, 9, "#e3b23c")].concat()
}

/// The names of the files, rows, hand and home, and the steps of a route if they are asked for.
fn labels(picture: &Picture) -> String {
    let text = |(x, y): Point, words: &str| format!("<text x=\"{x}\" y=\"{y}\">{words}</text>");
    let mut group = format!("<g fill=\"{FAINT_TEXT}\">");
    for (index, file) in (0..).zip(["a", "b", "c", "d", "e", "f", "g", "h"]) {
        group += &text((ORIGIN.0 + SQUARE_SIZE * index, 20), file);
    }
    for (index, row) in (0..).zip(["3", "2", "1"]) {
        group += &text((16, ORIGIN.1 + SQUARE_SIZE * index + 4), row);
    }
    for place in [Place::Hand, Place::Home] {
        group += &text((place_centre(place, Side::Light).0, 225), place.name());
    }
    for square in Square::ALL.into_iter().filter(|&square| picture.piece_on(square).is_none()) {
        let Some(step) = picture.step_at(square) else { continue };
        let (x, y) = square_centre(square);
        group += &discs(&[(x, y)], 22, BACKGROUND);
        group += &text((x, y + 4), &step.to_string());
    }
    group + "</g>"
}

struct PieceColours {
    body: &'static str,
    rim: &'static str,
    spots: &'static str,
}

const fn colours(side: Side) -> PieceColours {
    match side {
        Side::Light => PieceColours { body: "#fffdf7", rim: "#5c4d36", spots: BLUE },
        Side::Dark => PieceColours { body: "#26232a", rim: "#000", spots: "#f3e3bd" },
    }
}

fn plain_pieces(points: &[Point], diameter: i32, side: Side) -> String {
    discs(points, diameter, colours(side).rim) + &discs(points, diameter - 3, colours(side).body)
}

fn spotted_pieces(points: &[Point], side: Side) -> String {
    let five_spots = "h.01m-8 0h.01m16 0h.01m-8-8h.01m0 16h.01";
    plain_pieces(points, 38, side) + &repeated(points, five_spots, &stroke(colours(side).spots, 4))
}

fn hand_and_home(picture: &Picture, side: Side) -> String {
    let board = &picture.board;
    let (mut filled, mut empty) = (Vec::new(), Vec::new());
    for (place, count) in [(Place::Hand, board.hand[side]), (Place::Home, board.home[side])] {
        let (x, y) = place_centre(place, side);
        let mut slots = SLOTS.iter().take(picture.slots(side)).map(|(right, down)| (x + right, y + down));
        filled.extend(slots.by_ref().take(count.into()));
        empty.extend(slots);
    }
    discs(&empty, 5, "#ddd0b3") + &plain_pieces(&filled, 16, side)
}

/// A see-through piece where the previewed move would land.
fn preview(picture: &Picture) -> String {
    let Some(name) = picture.preview else { return String::new() };
    let side = picture.board.side;
    format!("<g opacity=\".6\">{}</g>", spotted_pieces(&[place_centre(name.to(), side)], side))
}

/// The status, after a piece of the side that it names. A caption names no side.
fn status_line(picture: &Picture, status: &str) -> String {
    let text = |x: i32| {
        let y = STATUS_Y + 5;
        format!("<text x=\"{x}\" y=\"{y}\" font-size=\"15\" text-anchor=\"start\" fill=\"{TEXT}\">{status}</text>")
    };
    if picture.caption.is_some() {
        return text(28);
    }
    let side = picture.winner().unwrap_or(picture.board.side);
    plain_pieces(&[(38, STATUS_Y)], 20, side) + &text(56)
}

/// Four-sided dice from above, each with a white tip if it is marked.
fn dice(picture: &Picture) -> String {
    const LAST_X: i32 = 494;
    const SPACING: i32 = 38;
    let Some(throw) = picture.faces() else { return String::new() };
    let tips: Vec<Point> =
        (0..i32::from(throw.dice())).rev().map(|index| (LAST_X - SPACING * index, STATUS_Y + 3)).collect();
    let marked: Vec<Point> =
        tips.iter().zip(throw.faces()).filter(|(_, marked)| *marked).map(|(tip, _)| *tip).collect();
    let bodies = repeated(&tips, "m0-17l15 26h-30z", &format!("fill=\"{BLUE}\" {}", stroke(BLUE, 3)));
    let edges = repeated(&tips, "v-16m0 16l14 8m-14-8l-14 8", &format!("fill=\"none\" {}", stroke("#6582b5", 1)));
    [bodies, edges, discs(&marked, 10, "#fff")].concat()
}
