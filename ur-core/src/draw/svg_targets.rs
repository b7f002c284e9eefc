//! What a page's pointer or a screen reader finds in a picture: named places, and moves to choose.

use super::{
    Picture,
    scheme::HALO,
    svg_shapes::{SQUARE_SIZE, stroke},
};
use crate::board::{MoveName, Place, Side, Square};

impl Picture {
    /// An unseen square over a place.
    fn cover(&self, place: Place, side: Side, attributes: &str) -> String {
        let (x, y) = self.centre(place, side);
        let (x, y, size) = (x - SQUARE_SIZE / 2, y - SQUARE_SIZE / 2, SQUARE_SIZE);
        format!("<rect x=\"{x}\" y=\"{y}\" width=\"{size}\" height=\"{size}\" fill=\"transparent\"{attributes}/>")
    }

    pub(super) fn named_places(&self) -> String {
        let squares = Square::ALL
            .map(|square| self.cover(Place::Square(square), Side::Light, &format!(" data-place=\"{square}\"")));
        let beside = |side| {
            [Place::Hand, Place::Home]
                .map(|place| self.cover(place, side, &format!(" data-place=\"{place}\" data-side=\"{side}\"")))
        };
        squares.concat() + &Side::ALL.map(beside).as_flattened().concat()
    }

    /// A ring round the piece and a broken one on its target. The page shows the preview when it likes.
    pub(super) fn choice(&self, name: MoveName) -> String {
        let side = self.board.side;
        let ring = |place, radius, dashes| {
            let (x, y) = self.centre(place, side);
            let circle = |colour, width| {
                let line = stroke(colour, width);
                format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"none\" {line}{dashes}/>")
            };
            circle(HALO, 6) + &circle("#0b5fe0", 4)
        };
        let radius = |place: Place| if place.square().is_some() { 22 } else { 28 };
        let marks = ring(name.from(), radius(name.from()), "")
            + &ring(name.to(), radius(name.to()), " pathLength=\"12\" stroke-dasharray=\".3 .7\"");
        let preview = self.ghost(name) + &self.preview_arrow(name);
        let covers = [name.from(), name.to()].map(|place| self.cover(place, side, "")).concat();
        format!(
            "<g data-move=\"{name}\" cursor=\"pointer\">{marks}\
             <g data-part=\"preview\" opacity=\"0\" pointer-events=\"none\">{preview}</g>{covers}</g>"
        )
    }

    /// Where the pieces are, in words.
    pub(super) fn description(&self) -> String {
        let of_side = |side| {
            let squares: Vec<_> = self.board.squares_of(side).map(Square::name).collect();
            let on_board = if squares.is_empty() { "the board".into() } else { squares.join(", ") };
            let count = if squares.is_empty() { "none" } else { "the rest" };
            let (hand, home) = (self.board.hand[side], self.board.home[side]);
            format!("{} has {hand} in hand, {home} home, and {count} on {on_board}.", side.title())
        };
        Side::ALL.map(of_side).join(" ")
    }
}
