//! The pieces, in SVG: on the board, beside it, and on their way.

use super::{
    PIECES_SHOWN, Picture,
    scheme::{Colour, EMPTY_SLOT},
    svg_shapes::{Point, discs, repeated, stroke},
};
use crate::board::{MoveName, Place, Side};

/// The seven slots of a hand or home, from its centre.
const SLOTS: [Point; PIECES_SHOWN as usize] = [(0, 0), (-17, 0), (17, 0), (-8, -15), (9, -15), (-8, 15), (9, 15)];
const MILLISECONDS_A_STEP: usize = 110;
const MILLISECONDS_TO_THE_HAND: usize = 320;

struct PieceColours {
    body: Colour,
    rim: Colour,
    spots: &'static str,
}

const fn colours(side: Side) -> PieceColours {
    match side {
        Side::Light => {
            PieceColours { body: Colour("#fffdf7", "#fffdf7"), rim: Colour("#5c4d36", "#5c4d36"), spots: "#1f3a68" }
        }
        Side::Dark => {
            PieceColours { body: Colour("#26232a", "#0c0b0e"), rim: Colour("#000", "#8b909c"), spots: "#f3e3bd" }
        }
    }
}

impl Picture {
    pub(super) fn plain_pieces(&self, points: &[Point], diameter: i32, side: Side) -> String {
        discs(points, diameter, &self.scheme.paint(colours(side).rim))
            + &discs(points, diameter - 3, &self.scheme.paint(colours(side).body))
    }

    fn spotted_pieces(&self, points: &[Point], side: Side) -> String {
        let five_spots = "h.01m-8 0h.01m16 0h.01m-8-8h.01m0 16h.01";
        self.plain_pieces(points, 38, side) + &repeated(points, five_spots, &stroke(colours(side).spots, 4))
    }

    /// A see-through piece where a move of the side to move would land.
    pub(super) fn ghost(&self, name: MoveName) -> String {
        let side = self.board.side;
        format!("<g opacity=\".6\">{}</g>", self.spotted_pieces(&[self.centre(name.to(), side)], side))
    }

    /// Pieces share their paths unless each must have a name.
    fn pieces(&self, side: Side, pieces: &[(Place, Point)], draw: impl Fn(&[Point]) -> String) -> String {
        if !self.names_parts {
            return draw(&pieces.iter().map(|(_, point)| *point).collect::<Vec<_>>());
        }
        let named =
            |&(place, point): &_| format!("<g data-piece=\"{side}\" data-at=\"{place}\">{}</g>", draw(&[point]));
        pieces.iter().map(named).collect()
    }

    fn standing_on(&self, side: Side, places: impl Iterator<Item = Place>) -> String {
        let pieces: Vec<_> = places.map(|place| (place, self.centre(place, side))).collect();
        self.pieces(side, &pieces, |points| self.spotted_pieces(points, side))
    }

    /// All but the one that is on its way.
    pub(super) fn pieces_on_board(&self, side: Side) -> String {
        let arriving = self.moving().map(|(mover, name)| (mover, name.to()));
        let places = self.board.squares_of(side).map(Place::Square);
        self.standing_on(side, places.filter(|&place| arriving != Some((side, place))))
    }

    pub(super) fn hand_and_home(&self, side: Side) -> String {
        let (mut filled, mut empty) = (Vec::new(), Vec::new());
        for (place, count) in [(Place::Hand, self.board.hand[side]), (Place::Home, self.board.home[side])] {
            let (x, y) = self.centre(place, side);
            let mut slots = SLOTS.iter().take(self.slots(side)).map(|(right, down)| (x + right, y + down));
            filled.extend(slots.by_ref().take(count.into()).map(|slot| (place, slot)));
            empty.extend(slots);
        }
        discs(&empty, 5, &self.scheme.paint(EMPTY_SLOT))
            + &self.pieces(side, &filled, |points| self.plain_pieces(points, 16, side))
    }

    /// The last move, if it is to be seen happening.
    fn moving(&self) -> Option<(Side, MoveName)> {
        self.last_moves.last().copied().filter(|_| self.has_motion)
    }

    /// The piece of the last move, coming along its route, and any that it sends back. Where nothing can move, what
    /// shows is the end of it.
    pub(super) fn motion(&self) -> String {
        let Some((side, name)) = self.moving() else { return String::new() };
        let steps = self.route.step(side, name.from()).zip(self.route.step(side, name.to()));
        let between = steps.into_iter().flat_map(|(from, to)| from + 1..to);
        let between = between.filter_map(|step| self.route.place(side, step));
        let way: Vec<_> = [name.from()].into_iter().chain(between).chain([name.to()]).collect();
        let (end, arrives) = (self.centre(name.to(), side), (way.len() - 1) * MILLISECONDS_A_STEP);

        let along = |side, places: &[Place], begin, time| {
            let points = places.iter().map(|&place| self.centre(place, side));
            let path: Vec<_> = points.map(|(x, y)| format!("{} {}", x - end.0, y - end.1)).collect();
            format!("<animateMotion begin=\"{begin}ms\" dur=\"{time}ms\" path=\"M{}\"/>", path.join("L"))
        };
        let passing = |side, time, motion: &str| {
            let piece = self.spotted_pieces(&[end], side);
            format!("<g opacity=\"0\"><set attributeName=\"opacity\" to=\"1\" dur=\"{time}ms\"/>{motion}{piece}</g>")
        };
        let mut layer = String::new();
        if self.shows_a_capture {
            let retreat = along(side.other(), &[name.to(), Place::Hand], arrives, MILLISECONDS_TO_THE_HAND);
            layer += &passing(side.other(), arrives + MILLISECONDS_TO_THE_HAND, &retreat);
        }
        let advance = along(side, &way, 0, arrives);
        if name.to().square().is_some_and(|square| self.piece_on(square) == Some(side)) {
            layer + &format!("<g>{advance}{}</g>", self.standing_on(side, [name.to()].into_iter()))
        } else {
            layer + &passing(side, arrives, &advance)
        }
    }
}
