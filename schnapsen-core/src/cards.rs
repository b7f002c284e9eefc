//! Sets of cards as bit masks. Within a suit, a lower bit is a stronger card.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::{Card, Rank, Suit};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cards(pub u32);

/// The points of every set of cards within two suits.
static POINTS: [u8; 1 << 12] = {
    let mut points = [0; 1 << 12];
    let mut set = 1_usize;
    while set < points.len() {
        points[set] = points[set & (set - 1)] + Card(set.trailing_zeros() as u8).points();
        set += 1;
    }
    points
};

/// The size of every set of cards within two suits.
static SIZES: [u8; 1 << 12] = {
    let mut sizes = [0; 1 << 12];
    let mut set = 1_usize;
    while set < sizes.len() {
        sizes[set] = set.count_ones() as u8;
        set += 1;
    }
    sizes
};

impl Cards {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << 24) - 1);

    pub const fn of(card: Card) -> Self {
        Self(1 << card.0)
    }

    pub const fn suit(suit: Suit) -> Self {
        Self(0o77 << (6 * suit as u32))
    }

    pub const fn rank(rank: Rank) -> Self {
        Self(0o01_01_01_01 << rank as u32)
    }

    /// The stronger cards of the same suit.
    pub fn above(card: Card) -> Self {
        Self::suit(card.suit()) & Self(Self::of(card).0 - 1)
    }

    /// The cards that take a trick from `led`.
    pub fn beating(led: Card, trumps: Self) -> Self {
        Self::above(led) | (trumps - Self::suit(led.suit()))
    }

    pub const fn is_some(self) -> bool {
        self.0 != 0
    }

    pub const fn has(self, card: Card) -> bool {
        self.0 & Self::of(card).0 != 0
    }

    /// A look-up, since the baseline x86-64 has no instruction that counts bits.
    pub fn len(self) -> u8 {
        SIZES[self.0 as usize & 0xfff] + SIZES[(self.0 >> 12) as usize & 0xfff]
    }

    pub fn points(self) -> u8 {
        POINTS[self.0 as usize & 0xfff] + POINTS[(self.0 >> 12) as usize & 0xfff]
    }

    /// This set, or `fallback` if it is empty.
    pub const fn or(self, fallback: Self) -> Self {
        if self.is_some() { self } else { fallback }
    }

    /// The kings and queens whose partner is in the set too.
    pub const fn marriage_cards(self) -> Self {
        let kings = self.0 & (self.0 >> 1) & Self::rank(Rank::King).0;
        Self(kings | kings << 1)
    }

    /// The cards of this hand that may answer `led` once suit must be followed.
    pub fn answers(self, led: Card, trumps: Self) -> Self {
        (self & Self::above(led)).or(self & Self::suit(led.suit())).or(self & trumps).or(self)
    }

    /// The card with the fewest points, ties to the lower id.
    pub fn cheapest(self) -> Option<Card> {
        Rank::ALL.into_iter().rev().find_map(|rank| (self & Self::rank(rank)).next())
    }

    /// The card with the most points, ties to the lower id.
    pub fn most_valuable(self) -> Option<Card> {
        Rank::ALL.into_iter().find_map(|rank| (self & Self::rank(rank)).next())
    }
}

/// Yields the cards by id.
impl Iterator for Cards {
    type Item = Card;

    fn next(&mut self) -> Option<Card> {
        self.is_some().then(|| {
            let card = Card(self.0.trailing_zeros() as u8);
            self.0 &= self.0 - 1;
            card
        })
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::NONE, |set, card| set | Self::of(card))
    }
}

impl BitAnd for Cards {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cards {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Cards {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for Cards {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Cards {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
