//! How the game is cut up.
//!
//! A side's route is four *entry* squares, the *shared* squares, and on the short route two private *exit* squares.
//! A *filling* is one way for pieces to stand on some squares.
//!
//! - A *class* is a side's pieces at home and on exit squares, which never go back. Its other pieces are *loose*,
//!   and the loose ones in the hand or on entry squares are *free*.
//! - A *block* is the positions with one class for the mover and one for the opponent.
//! - A *tile* is a block's positions with one filling of the shared squares. It has a row for each filling of the
//!   mover's entry squares and a column for each of the opponent's.
//! - A *group* is a block's tiles with so many pieces of each side on shared squares. They all have one size.
//! - A tile's *mirror* has the same pieces with the other side to move. A *pair* is a block with its mirror.

use std::{iter, sync::OnceLock};

use crate::{Position, Roll, Route, Rules, Side, board::army::Army};

/// The number of entry squares, which is also an army's bit for the first shared square.
pub(super) const ENTRY_SQUARES: u32 = 4;

/// The fillings of the entry squares, emptiest first, so that a side with few free pieces has a prefix of them.
pub(super) const FILLINGS: [u8; 16] = [0, 1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14, 15];

/// Where each filling is in [`FILLINGS`].
pub(super) const FILLING_RANKS: [u8; 16] = {
    let (mut ranks, mut rank) = ([0; 16], 0);
    while rank < 16 {
        ranks[FILLINGS[rank] as usize] = rank as u8;
        rank += 1;
    }
    ranks
};

/// How many [`FILLINGS`] a side with this many free pieces can make.
#[inline(always)]
pub(super) const fn fillings(free: u8) -> usize {
    [1, 5, 11, 15, 16, 16, 16, 16][free as usize % 8]
}

/// A side's pieces at home and on exit squares, as `home << exit squares | exit bits`.
pub(super) type Class = usize;

/// The mover's pieces on shared squares, and the opponent's.
pub(super) type Group = [u8; 2];

/// A filling of the shared squares: each side's squares in its own frame, with bit 0 for step 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SharedFilling {
    pub mover: u16,
    pub opponent: u16,
}

impl SharedFilling {
    /// The same filling with the other side to move.
    #[inline]
    pub fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    pub fn group(self) -> Group {
        [self.mover, self.opponent].map(|squares| squares.count_ones() as u8)
    }
}

/// The parts of one rule set's route.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub rules: Rules,
    pub shared_squares: u32,
    exit_squares: u32,
    digits: &'static Digits,
}

/// What each side's shared squares add to a [numeral](Shape::numeral).
struct Digits {
    mover: Vec<u32>,
    opponent: Vec<u32>,
}

impl Digits {
    fn new(route: Route) -> Self {
        let frame = route.frame();
        let masks = 0..=frame.shared >> ENTRY_SQUARES;
        let ternary = |mask: u32| (0..12).rev().fold(0, |sum, square| 3 * sum + (mask >> square & 1));
        let mirrored = |mask: u32| frame.mirror(mask << ENTRY_SQUARES) >> ENTRY_SQUARES;
        Self {
            mover: masks.clone().map(ternary).collect(),
            opponent: masks.map(|mask| 2 * ternary(mirrored(mask))).collect(),
        }
    }
}

impl Shape {
    pub fn new(rules: Rules) -> Self {
        static DIGITS: [OnceLock<Digits>; 2] = [const { OnceLock::new() }; 2];
        let route = rules.route();
        let shared_squares = route.frame().shared.count_ones();
        let exit_squares = u32::from(route.length()) - ENTRY_SQUARES - shared_squares;
        Self { rules, shared_squares, exit_squares, digits: DIGITS[route as usize].get_or_init(|| Digits::new(route)) }
    }

    /// One more than the largest class of a side that has not won.
    #[inline]
    pub fn class_bound(&self) -> usize {
        usize::from(self.rules.pieces()) << self.exit_squares
    }

    /// A number for the block of these classes, the mover's first. It is below the square of the class bound.
    #[inline]
    pub fn block_number(&self, [mover, opponent]: [Class; 2]) -> usize {
        mover * self.class_bound() + opponent
    }

    /// The classes of a side that has not won, rising.
    pub fn classes(&self) -> impl Iterator<Item = Class> + Clone {
        (0..self.class_bound()).filter(|&class| self.settled(class) <= self.rules.pieces())
    }

    #[inline]
    pub fn class_of(&self, army: Army) -> Class {
        let exits = army.0 >> (ENTRY_SQUARES + self.shared_squares) & ((1 << self.exit_squares) - 1);
        usize::from(army.home()) << self.exit_squares | exits as usize
    }

    /// The pieces that have not settled at home or on exit squares.
    pub fn loose(&self, class: Class) -> u8 {
        self.rules.pieces() - self.settled(class)
    }

    /// The steps that a class's pieces have made beyond the shared squares. A move that changes the class raises it.
    pub fn advance(&self, class: Class) -> usize {
        let (home, exits) = self.parts(class);
        // Two exit squares are worth 1 and 2, like their bits.
        usize::from(home) * (self.exit_squares as usize + 1) + exits as usize
    }

    /// The class that a side comes to when a piece leaves the shared squares, if there is room for the piece.
    ///
    /// `alone` is the class of that piece by itself.
    pub fn joined(&self, class: Class, alone: Class) -> Option<Class> {
        (self.parts(class).1 & self.parts(alone).1 == 0).then_some(class + alone)
    }

    /// The classes that one move can take a side to, other than its own and a win, and whether the turn is kept.
    pub fn next_classes(&self, class: Class) -> impl Iterator<Item = (Class, bool)> {
        // The last four shared squares hold a piece in turn, since no roll takes one off them from farther back.
        let lone_pieces = (self.shared_squares - 4..self.shared_squares).map(|square| 1 << square);
        let fillings = lone_pieces.filter(move |_| self.loose(class) > 0).chain([0]);
        let positions =
            fillings.map(move |mover| self.position([class, 0], SharedFilling { mover, opponent: 0 }, [0, 0]));
        let next = positions.flat_map(|position| {
            Roll::ALL.into_iter().flat_map(move |roll| position.moves(roll)).map(move |at| position.play_unchecked(at))
        });
        let classes = next.map(|next| (self.class_of(next.army(Side::Light)), next.side == Side::Light));
        classes.filter(move |&(next, _)| next != class && next < self.class_bound())
    }

    /// Whether the route has exit squares.
    pub fn has_exits(&self) -> bool {
        self.exit_squares > 0
    }

    pub fn home(&self, class: Class) -> u8 {
        self.parts(class).0
    }

    fn settled(&self, class: Class) -> u8 {
        let (home, exits) = self.parts(class);
        home + exits.count_ones() as u8
    }

    /// A class's count of pieces at home, and its bits for the exit squares.
    fn parts(&self, class: Class) -> (u8, u32) {
        ((class >> self.exit_squares) as u8, class as u32 & ((1 << self.exit_squares) - 1))
    }

    #[inline]
    pub fn shared_of(&self, position: Position) -> SharedFilling {
        let squares = |army: Army| (army.0 >> ENTRY_SQUARES & ((1 << self.shared_squares) - 1)) as u16;
        SharedFilling { mover: squares(position.mover), opponent: squares(position.opponent) }
    }

    /// Every filling of the shared squares that the sides have the pieces for.
    pub fn shared_fillings(&self) -> impl Iterator<Item = SharedFilling> {
        let fits = |mask: &u16| mask.count_ones() as u8 <= self.rules.pieces();
        let masks: Vec<u16> = (0..1 << self.shared_squares).filter(fits).collect();
        masks.into_iter().flat_map(move |mover| {
            let open = !self.mirror(mover) & ((1 << self.shared_squares) - 1);
            let subsets = iter::successors(Some(open), move |mask| Some(mask.checked_sub(1)? & open));
            subsets.filter(fits).map(move |opponent| SharedFilling { mover, opponent })
        })
    }

    /// The filling as a number in base 3. Each of the mover's steps has a digit, the first step the lowest, which is
    /// 0 for no piece, 1 for the mover's and 2 for the opponent's.
    #[inline]
    pub fn numeral(&self, shared: SharedFilling) -> usize {
        (self.digits.mover[usize::from(shared.mover)] + self.digits.opponent[usize::from(shared.opponent)]) as usize
    }

    /// One side's shared squares in the other's frame.
    pub fn mirror(&self, squares: u16) -> u16 {
        (self.rules.route().frame().mirror(u32::from(squares) << ENTRY_SQUARES) >> ENTRY_SQUARES) as u16
    }

    /// The position, light to move, with these classes and fillings, the mover's first.
    #[inline]
    pub fn position(&self, classes: [Class; 2], shared: SharedFilling, entries: [u8; 2]) -> Position {
        let army = |class, shared: u16, entry: u8| {
            let (home, exits) = self.parts(class);
            let squares = (exits << self.shared_squares | u32::from(shared)) << ENTRY_SQUARES | u32::from(entry);
            Army::new(squares, self.rules.pieces() - home - squares.count_ones() as u8, home)
        };
        let (mover, opponent) =
            (army(classes[0], shared.mover, entries[0]), army(classes[1], shared.opponent, entries[1]));
        Position { mover, opponent, side: Side::Light, rules: self.rules }
    }
}

/// The number of fillings of `squares` squares with so many pieces of each side.
pub(super) fn arrangements(squares: u32, pieces: [u8; 2]) -> usize {
    const FACTORIALS: [u32; 13] = [1, 1, 2, 6, 24, 120, 720, 5040, 40_320, 362_880, 3_628_800, 39_916_800, 479_001_600];
    let [mover, opponent] = pieces.map(usize::from);
    (squares as usize).checked_sub(mover + opponent).map_or(0, |empty| {
        (FACTORIALS[squares as usize] / (FACTORIALS[mover] * FACTORIALS[opponent] * FACTORIALS[empty])) as usize
    })
}
