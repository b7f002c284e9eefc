//! The twenty squares, and the two places off the board.

use std::fmt;

const NAMES: [&str; 20] = [
    "a1", "b1", "c1", "d1", "g1", "h1", "a2", "b2", "c2", "d2", "e2", "f2", "g2", "h2", "a3", "b3", "c3", "d3", "g3",
    "h3",
];

/// A square: files a to h and rows 1 to 3, without e1, f1, e3 and f3.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// Every square by index: row 1, row 2, then row 3, each from file a.
    pub const ALL: [Self; 20] = {
        let mut all = [Self(0); 20];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    /// The square on a file (0 is a) and a row (0 is row 1), if the board has one there.
    pub const fn new(file: u8, row: u8) -> Option<Self> {
        match (file, row) {
            (0..8, 1) => Some(Self(6 + file)),
            (0..4, 0 | 2) => Some(Self(7 * row + file)),
            (6..8, 0 | 2) => Some(Self(7 * row + file - 2)),
            _ => None,
        }
    }

    /// The square with this lower-case name.
    pub const fn named(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', row @ b'1'..=b'3'] => Self::new(file - b'a', row - b'1'),
            _ => None,
        }
    }

    /// Its place in [`Square::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Such as `d2`.
    pub const fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// 0 for file a, up to 7 for file h.
    pub const fn file(self) -> u8 {
        self.name().as_bytes()[0] - b'a'
    }

    /// 0 for row 1, up to 2 for row 3.
    pub const fn row(self) -> u8 {
        self.name().as_bytes()[1] - b'1'
    }

    /// Whether landing here keeps the turn.
    pub const fn is_rosette(self) -> bool {
        matches!(self.name().as_bytes(), b"a1" | b"g1" | b"d2" | b"a3" | b"g3")
    }

    /// The square with rows 1 and 3 swapped.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self::new(self.file(), 2 - self.row()).expect("the board is symmetrical")
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Where a piece can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// Waiting to enter.
    Hand,
    /// On the board.
    Square(Square),
    /// Finished.
    Home,
}

impl Place {
    /// The place with this lower-case name.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "hand" => Some(Self::Hand),
            "home" => Some(Self::Home),
            _ => Square::named(name).map(Self::Square),
        }
    }

    /// `hand`, `home` or a square's name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hand => "hand",
            Self::Square(square) => square.name(),
            Self::Home => "home",
        }
    }

    /// The square, if the place is on the board.
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Square(square) => Some(square),
            _ => None,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
