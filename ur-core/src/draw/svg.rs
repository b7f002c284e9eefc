//! A picture as SVG.

use super::{
    Picture,
    scheme::{BACKGROUND, Colour, DIE, DIE_EDGE, FAINT_TEXT, FRAME, MOVED_TILE, ROSETTE_TILE, STEP, TEXT, TILE},
    svg_shapes::{HEIGHT, ORIGIN, Point, SQUARE_SIZE, WIDTH, discs, escaped, repeated, stroke},
};
use crate::board::{Place, Side, Square};

const STATUS_Y: i32 = 256;

impl Picture {
    /// One `<svg>` element with no ids, style sheet or outside reference, so a page may hold many.
    pub fn to_svg(&self) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" width=\"{WIDTH}\" \
             height=\"{HEIGHT}\" style=\"max-width:100%;height:auto\" role=\"img\" font-family=\"sans-serif\" \
             font-size=\"12\" text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">{}</svg>",
            self.svg_layers().concat()
        )
    }

    /// The content of that element from the bottom up, in parts that recur from one picture of a game to another.
    pub(crate) fn svg_layers(&self) -> Vec<String> {
        let status = escaped(&self.status());
        let title = match self.names_parts {
            true => format!("<title>{status}. {}</title>", self.description()),
            false => format!("<title>{status}: {}</title>", self.board),
        };
        let mut layers = vec![title, self.empty_board()];
        for side in Side::ALL {
            layers.extend([self.hand_and_home(side), self.pieces_on_board(side)]);
        }
        layers.extend([self.motion(), self.part("status", self.status_line(&status)), self.dice()]);
        layers.extend(self.names_parts.then(|| self.named_places()));
        layers.extend(self.choices.iter().map(|&name| self.choice(name)));
        layers.extend(self.preview.map(|name| self.ghost(name)));
        layers.extend(self.arrow_layers());
        layers.retain(|layer| !layer.is_empty());
        layers
    }

    fn part(&self, name: &str, content: String) -> String {
        if self.names_parts { format!("<g data-part=\"{name}\">{content}</g>") } else { content }
    }

    /// The attributes of a shape of one colour, whose corners a stroke rounds.
    fn solid(&self, colour: Colour, width: i32) -> String {
        let colour = self.scheme.paint(colour);
        format!("fill=\"{colour}\" {}", stroke(&colour, width))
    }

    fn centres(&self, squares: impl IntoIterator<Item = Square>) -> Vec<Point> {
        squares.into_iter().map(|square| self.square_centre(square)).collect()
    }

    fn empty_board(&self) -> String {
        let colour = self.scheme.paint(BACKGROUND);
        let background = format!("<rect width=\"{WIDTH}\" height=\"{HEIGHT}\" rx=\"14\" fill=\"{colour}\"/>");
        [background, self.tiles(), self.rosettes(), self.labels()].concat()
    }

    fn tiles(&self) -> String {
        let frame = format!("<path d=\"M30 30h240v60h120V30h120v180H390v-60H270v60H30z\" {}/>", self.solid(FRAME, 6));
        let paint = |squares: Vec<Square>, colour| {
            let corners: Vec<Point> = self.centres(squares).into_iter().map(|(x, y)| (x - 25, y - 25)).collect();
            repeated(&corners, "h50v50h-50z", &self.solid(colour, 6))
        };
        let (rosettes, others) = Square::ALL.into_iter().partition(|square| square.is_rosette());
        let marked = self.last_moves.iter().flat_map(|(_, name)| [name.from(), name.to()]).filter_map(Place::square);
        [frame, paint(others, TILE), paint(rosettes, ROSETTE_TILE), paint(marked.collect(), MOVED_TILE)].concat()
    }

    fn rosettes(&self) -> String {
        let centres = self.centres(Square::ALL.into_iter().filter(|square| square.is_rosette()));
        let upright = "q-9-14 0-25q9 11 0 25q14-9 25 0q-11 9-25 0q9 14 0 25q-9-11 0-25q-14 9-25 0q11-9 25 0";
        let slanting = "q4-19 22-22q-3 18-22 22q19 4 22 22q-18-3-22-22q-4 19-22 22q3-18 22-22q-19-4-22-22q18 3 22 22";
        let petals = |shape, colour| repeated(&centres, shape, &format!("fill=\"{colour}\""));
        [petals(slanting, "#b5402f"), petals(upright, "#1f3a68"), discs(&centres, 9, "#e3b23c")].concat()
    }

    /// The names of the files, rows, hand and home, and the steps of a route if they are asked for.
    fn labels(&self) -> String {
        let text = |(x, y): Point, words: &str| format!("<text x=\"{x}\" y=\"{y}\">{words}</text>");
        let mut group = format!("<g fill=\"{}\">", self.scheme.paint(FAINT_TEXT));
        for (index, file) in (0..).zip(["a", "b", "c", "d", "e", "f", "g", "h"]) {
            group += &text((ORIGIN.0 + SQUARE_SIZE * index, 20), file);
        }
        for (index, row) in (0..).zip(self.rows_from_the_top()) {
            group += &text((16, ORIGIN.1 + SQUARE_SIZE * index + 4), &(row + 1).to_string());
        }
        for place in [Place::Hand, Place::Home] {
            group += &text((self.centre(place, self.viewer).0, 225), place.name());
        }
        for square in Square::ALL.into_iter().filter(|&square| self.piece_on(square).is_none()) {
            let Some(step) = self.step_at(square) else { continue };
            let (x, y) = self.square_centre(square);
            group += &discs(&[(x, y)], 22, &self.scheme.paint(STEP));
            group += &format!("<text x=\"{x}\" y=\"{}\" font-size=\"14\" fill=\"#4a3d26\">{step}</text>", y + 5);
        }
        group + "</g>"
    }

    /// The status, after a piece of the side that it names. A caption names no side.
    fn status_line(&self, status: &str) -> String {
        let text = |x: i32| {
            let (y, colour) = (STATUS_Y + 5, self.scheme.paint(TEXT));
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"15\" text-anchor=\"start\" fill=\"{colour}\">{status}</text>"
            )
        };
        if self.caption.is_some() {
            return text(28);
        }
        self.plain_pieces(&[(38, STATUS_Y)], 20, self.winner().unwrap_or(self.board.side)) + &text(56)
    }

    /// Four-sided dice from above, each with a white tip if it is marked.
    fn dice(&self) -> String {
        const LAST_X: i32 = 494;
        const SPACING: i32 = 38;
        let Some(throw) = self.faces() else { return String::new() };
        let tips = (0..i32::from(throw.dice())).rev().map(|index| (LAST_X - SPACING * index, STATUS_Y + 3));
        let dice: Vec<(Point, bool)> = tips.zip(throw.faces()).collect();
        let draw = |dice: &[(Point, bool)]| {
            let tips: Vec<Point> = dice.iter().map(|(tip, _)| *tip).collect();
            let marked: Vec<Point> = dice.iter().filter(|(_, marked)| *marked).map(|(tip, _)| *tip).collect();
            let edge = format!("fill=\"none\" {}", stroke(&self.scheme.paint(DIE_EDGE), 1));
            let bodies = repeated(&tips, "m0-17l15 26h-30z", &self.solid(DIE, 3));
            [bodies, repeated(&tips, "v-16m0 16l14 8m-14-8l-14 8", &edge), discs(&marked, 10, "#fff")].concat()
        };
        let together = if self.names_parts { 1 } else { dice.len() };
        self.part("dice", dice.chunks(together).map(|dice| self.part("die", draw(dice))).collect())
    }
}
