//! The two routes, and the bit tables that move generation reads.
//!
//! Each side sees the board in its own *frame*: bit `step - 1` is the square at that step of its route.
//! The squares that it never visits fill the remaining bits up to 19, so a frame can hold any board.

use std::fmt;

use super::{Place, Side, Square, army::Army};

/// The way from the hand to home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Route {
    /// 14 squares, of which the middle row is shared.
    Short,
    /// 16 squares, all but the first four of them shared.
    Long,
}

impl Route {
    /// Short, then long.
    pub const ALL: [Self; 2] = [Self::Short, Self::Long];

    /// `short` or `long`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Short => "short",
            Self::Long => "long",
        }
    }

    /// The number of squares on it. They are steps 1 and up; the hand is step 0.
    #[inline]
    pub const fn length(self) -> u8 {
        match self {
            Self::Short => 14,
            Self::Long => 16,
        }
    }

    /// The step that home counts as.
    #[inline]
    pub const fn home_step(self) -> u8 {
        self.length() + 1
    }

    /// Where `side` is at this step, if the route is that long.
    pub fn place(self, side: Side, step: u8) -> Option<Place> {
        match step {
            0 => Some(Place::Hand),
            _ if step == self.home_step() => Some(Place::Home),
            _ if step <= self.length() => Some(Place::Square(self.square_at_bit(side, step - 1))),
            _ => None,
        }
    }

    /// The step at which `side` comes to this place, if it ever does.
    pub fn step(self, side: Side, place: Place) -> Option<u8> {
        match place {
            Place::Hand => Some(0),
            Place::Square(square) => Some(self.bit_of(side, square) + 1).filter(|step| *step <= self.length()),
            Place::Home => Some(self.home_step()),
        }
    }

    /// Whether both sides pass this square.
    pub fn is_shared(self, square: Square) -> bool {
        self.frame().shared >> self.bit_of(Side::Light, square) & 1 == 1
    }

    pub(crate) fn square_at_bit(self, side: Side, bit: u8) -> Square {
        let square = self.frame().light_squares[usize::from(bit)];
        if side == Side::Light { square } else { square.mirrored() }
    }

    pub(crate) fn bit_of(self, side: Side, square: Square) -> u8 {
        let square = if side == Side::Light { square } else { square.mirrored() };
        self.frame().light_bits[square.index()]
    }

    #[inline]
    pub(crate) const fn frame(self) -> &'static Frame {
        &FRAMES[self as usize]
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

static FRAMES: [Frame; 2] = [
    Frame::new(Route::Short, "d1 c1 b1 a1 a2 b2 c2 d2 e2 f2 g2 h2 h1 g1 h3 g3 d3 c3 b3 a3"),
    Frame::new(Route::Long, "d1 c1 b1 a1 a2 b2 c2 d2 e2 f2 g2 g3 h3 h2 h1 g1 d3 c3 b3 a3"),
];

/// A route as bit masks, the same for both sides.
pub(crate) struct Frame {
    /// The squares on the route.
    pub on_route: u32,
    /// The squares on both sides' routes.
    pub shared: u32,
    /// The rosettes, on the route or not.
    pub rosettes: u32,
    /// What one piece at each step adds to an [`Army`]. Padded so that a masked index needs no bounds check.
    pub unit: [u32; 32],
    /// The enemy's bit for the square at each step; 0 for the hand and home.
    pub enemy_bit: [u32; 32],
    /// Light's square for each bit, and its bit for each square.
    light_squares: [Square; 20],
    light_bits: [u8; 20],
    /// Bits 11 to 15, where the routes differ, in the other side's frame.
    mirrored_tail: [u16; 32],
}

impl Frame {
    const fn new(route: Route, names: &str) -> Self {
        let mut frame = Self {
            on_route: (1 << route.length()) - 1,
            shared: 0,
            rosettes: 0,
            unit: [0; 32],
            enemy_bit: [0; 32],
            light_squares: Square::ALL,
            light_bits: [0; 20],
            mirrored_tail: [0; 32],
        };
        let mut bit = 0;
        while bit < 20 {
            // Each name is two letters and a space.
            let (_, rest) = names.split_at(3 * bit);
            let square = Square::named(rest.split_at(2).0).expect("a square's name");
            frame.light_squares[bit] = square;
            frame.light_bits[square.index()] = bit as u8;
            frame.rosettes |= (square.is_rosette() as u32) << bit;
            bit += 1;
        }
        frame.unit[0] = Army::ONE_IN_HAND;
        frame.unit[route.home_step() as usize] = Army::ONE_HOME;
        let mut step = 1;
        while step <= route.length() as usize {
            frame.unit[step] = 1 << (step - 1);
            frame.enemy_bit[step] = frame.mirrored_bit(step - 1);
            frame.shared |= frame.enemy_bit[step] & frame.on_route;
            step += 1;
        }
        let mut tail = 1usize;
        while tail < 32 {
            let lowest = frame.mirrored_bit(11 + tail.trailing_zeros() as usize);
            frame.mirrored_tail[tail] = frame.mirrored_tail[tail & (tail - 1)] | lowest as u16;
            tail += 1;
        }
        frame
    }

    const fn mirrored_bit(&self, bit: usize) -> u32 {
        1 << self.light_bits[self.light_squares[bit].mirrored().index()]
    }

    /// The same squares in the other side's frame. Bits above the frame are dropped.
    #[inline(always)]
    pub const fn mirror(&self, squares: u32) -> u32 {
        // The two sides' first four squares are bits 0 to 3 and 16 to 19, which change places.
        let entries = (squares & 0xF_000F).rotate_left(16);
        // Steps 5 to 11 are the same squares for both.
        let middle = squares & 0x7F0;
        entries | middle | self.mirrored_tail[(squares >> 11 & 31) as usize] as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mirroring_a_bit_names_the_same_square_for_the_other_side() {
        for (route, square) in Route::ALL.into_iter().flat_map(|route| Square::ALL.map(|square| (route, square))) {
            let [light, dark] = Side::ALL.map(|side| 1 << route.bit_of(side, square));
            assert_eq!((route.frame().mirror(light), route.frame().mirror(dark)), (dark, light));
        }
    }
}
