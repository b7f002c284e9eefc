//! A picture as lines of text.
//!
//! A square is five columns: rosette, mark, piece, mark, rosette. The marks are `_O_` for a piece that
//! has just moved, and in a preview `[ ]` where it leaves, `(O)` where it lands and `<@>` for the piece that it captures.

use super::{
    ArrowStyle, PIECES_SHOWN, Picture,
    text_style::{Canvas, Colour, TextStyle},
};
use crate::board::{Place, Side, Square};

const TILE: Colour = 137;
const ROSETTE_TILE: Colour = 131;
const PREVIEW_TILE: Colour = 71;
const MOVED_TILE: Colour = 67;
const LINES: Colour = 17;
const EMPTY_SLOT: Colour = 94;
const PETALS: Colour = 222;
const FAINT: Colour = 223;

/// The line above each row and the one below, with a character for each corner; `_` is not drawn.
const CORNERS: [&str; 4] = ["╭┬┬┬╮_╭┬╮", "├┼┼┼┼┬┼┼┤", "├┼┼┼┼┴┼┼┤", "╰┴┴┴╯_╰┴╯"];

pub(super) fn render(picture: &Picture, style: TextStyle) -> String {
    let mut drawing = Drawing { picture, style, canvas: Canvas::new(style) };
    drawing.hand_and_home(picture.viewer.other());
    for (corners, row) in CORNERS.into_iter().zip(picture.rows_from_the_top()) {
        drawing.border(corners);
        drawing.row(row);
    }
    drawing.border(CORNERS[3]);
    drawing.canvas.plain("      a     b     c     d     e     f     g     h\n");
    drawing.hand_and_home(picture.viewer);
    drawing.status();
    drawing.canvas.finish()
}

const fn piece_colour(side: Side) -> Colour {
    match side {
        Side::Light => 231,
        Side::Dark => 16,
    }
}

struct Drawing<'a> {
    picture: &'a Picture,
    style: TextStyle,
    canvas: Canvas,
}

impl Drawing<'_> {
    fn border(&mut self, corners: &str) {
        self.canvas.plain("   ");
        let corners: Vec<char> = corners.chars().collect();
        for (index, &corner) in corners.iter().enumerate() {
            match corner {
                '_' => self.canvas.plain(" "),
                _ => self.canvas.paint(self.style.pick('+', corner), LINES, TILE),
            }
            match corners.get(index + 1) {
                Some(&next) if next == '_' || corner == '_' => self.canvas.plain("     "),
                Some(_) => (0..5).for_each(|_| self.canvas.paint(self.style.pick('-', '─'), LINES, TILE)),
                None => self.canvas.end_line(),
            }
        }
    }

    fn row(&mut self, row: u8) {
        self.canvas.plain(&format!(" {} ", row + 1));
        for file in 0..=8u8 {
            let square = Square::new(file, row);
            let square_to_the_left = Square::new(file.saturating_sub(1), row);
            if square.is_some() || square_to_the_left.is_some() {
                self.canvas.paint(self.style.pick('|', '│'), LINES, TILE);
            } else {
                self.canvas.plain(" ");
            }
            match square {
                Some(square) => self.square(square),
                None if file < 8 => self.canvas.plain("     "),
                None => self.canvas.end_line(),
            }
        }
    }

    fn square(&mut self, square: Square) {
        let (picture, place) = (self.picture, Place::Square(square));
        let tile = if square.is_rosette() { ROSETTE_TILE } else { TILE };
        let piece = picture.piece_on(square);
        let arrived = picture.last_moves.iter().any(|(side, name)| name.to() == place && piece == Some(*side));
        let (piece, [left, right], background) = match picture.preview {
            Some(name) if name.to() == place => (Some(picture.board.side), ['(', ')'], PREVIEW_TILE),
            Some(name) if name.from() == place => (None, ['[', ']'], PREVIEW_TILE),
            _ if arrived => (piece, ['_', '_'], MOVED_TILE),
            _ => (piece, [' ', ' '], tile),
        };
        let left_behind = picture.last_moves.iter().any(|(_, name)| name.from() == place);
        let (middle, colour) = match (piece, picture.step_at(square)) {
            (Some(side), _) => (format!("{left}{}{right}", self.style.piece(side)), piece_colour(side)),
            (None, _) if left != ' ' => (format!("{left} {right}"), piece_colour(picture.board.side)),
            (None, Some(step)) => (format!("{step:>2} "), FAINT),
            (None, None) if left_behind => (self.style.pick(" . ", " · ").to_owned(), FAINT),
            (None, None) => ("   ".to_owned(), FAINT),
        };
        let petal = if square.is_rosette() { self.style.rosette() } else { ' ' };
        self.canvas.paint(petal, PETALS, background);
        middle.chars().for_each(|character| self.canvas.paint(character, colour, background));
        self.canvas.paint(petal, PETALS, background);
    }

    fn hand_and_home(&mut self, side: Side) {
        let (picture, board, piece) = (self.picture, &self.picture.board, self.style.piece(side));
        let own_move = picture.preview.filter(|_| board.side == side);
        let opponents_move = picture.preview.filter(|_| board.side != side);
        let enters = own_move.is_some_and(|name| name.from() == Place::Hand) && board.hand[side] > 0;
        let is_captured = opponents_move.and_then(|name| picture.piece_on(name.to().square()?)) == Some(side);
        let goes_home = own_move.is_some_and(|name| name.to() == Place::Home);

        self.canvas.plain(&format!("   {side:<5} hand "));
        if enters {
            self.slots(side, board.hand[side] - 1, Some(['[', ' ', ']']));
        } else {
            self.slots(side, board.hand[side], is_captured.then_some(['<', piece, '>']));
        }
        self.canvas.plain("  home ");
        self.slots(side, board.home[side], goes_home.then_some(['(', piece, ')']));
        self.canvas.end_line();
    }

    /// A slot for each of the side's pieces, a space apart. The first `count` are filled, and a preview's `mark` covers
    /// the next one with the spaces around it.
    fn slots(&mut self, side: Side, count: u8, mark: Option<[char; 3]>) {
        let room = if mark.is_some() { PIECES_SHOWN - 1 } else { PIECES_SHOWN };
        let count = usize::from(count.min(room));
        let colour = piece_colour(side);
        let filled = (self.style.piece(side), colour, TILE);
        let empty = (self.style.pick('.', '·'), EMPTY_SLOT, TILE);
        let mut cells = [(' ', colour, TILE); 2 * PIECES_SHOWN as usize + 1];
        for slot in 0..self.picture.slots(side) {
            cells[2 * slot + 1] = if slot < count { filled } else { empty };
        }
        if let Some(mark) = mark {
            cells[2 * count..][..3].copy_from_slice(&mark.map(|character| (character, colour, PREVIEW_TILE)));
        }
        for (character, foreground, background) in cells {
            self.canvas.paint(character, foreground, background);
        }
    }

    fn status(&mut self) {
        self.canvas.plain(&format!("\n   {}", self.picture.status()));
        if let Some(throw) = self.picture.faces() {
            self.canvas.plain(&format!("   {}", self.style.dice(throw)));
        }
        self.canvas.end_line();
        for arrow in &self.picture.arrows {
            let word = match arrow.style {
                ArrowStyle::Best => "best",
                ArrowStyle::Played => "played",
                ArrowStyle::Other => "or",
            };
            self.canvas.plain(format!("   {word:<6} {:<8} {}", arrow.name, arrow.label).trim_end());
            self.canvas.end_line();
        }
    }
}
