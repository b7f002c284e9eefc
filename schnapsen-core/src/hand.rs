//! The cards that a seat holds.

use arrayvec::ArrayVec;

use crate::cards::Cards;
use crate::{Card, Suit};

/// Distinct cards in the order they arrived, which is the order of the legal moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand {
    order: ArrayVec<Card, { Card::COUNT }>,
    set: Cards,
}

impl Hand {
    /// The cards, oldest first.
    pub fn cards(&self) -> &[Card] {
        &self.order
    }

    /// How many cards it holds.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// Whether it holds `card`.
    pub fn contains(&self, card: Card) -> bool {
        self.set.has(card)
    }

    /// Puts `card` on the end. False, and no change, if it is already held.
    pub fn add(&mut self, card: Card) -> bool {
        let is_new = !self.contains(card);
        if is_new {
            self.order.push(card);
            self.set |= Cards::of(card);
        }
        is_new
    }

    /// Takes `card` out and closes the gap. False if it was not held.
    pub fn remove(&mut self, card: Card) -> bool {
        let was_held = self.contains(card);
        self.order.retain(|held| *held != card);
        self.set -= Cards::of(card);
        was_held
    }

    /// The cards of one suit, in hand order.
    pub fn of_suit(&self, suit: Suit) -> impl Iterator<Item = Card> {
        self.among(Cards::suit(suit))
    }

    /// The cards by id.
    pub fn sorted(&self) -> impl Iterator<Item = Card> + use<> {
        self.set
    }

    /// The sum of the cards' points.
    pub fn points(&self) -> u8 {
        self.set.points()
    }

    pub(crate) fn set(&self) -> Cards {
        self.set
    }

    pub(crate) fn among(&self, set: Cards) -> impl Iterator<Item = Card> {
        self.order.iter().copied().filter(move |&card| set.has(card))
    }
}

/// Keeps the first of any repeated card.
impl FromIterator<Card> for Hand {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let mut hand = Self::default();
        for card in cards {
            hand.add(card);
        }
        hand
    }
}
