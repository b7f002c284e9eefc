//! What one seat knows.

use crate::cards::Cards;
use crate::{BySeat, Card, Deal, Error, Hand, Move, Moves, Options, Seat, Table};

/// One seat's knowledge: the public table, its own hand and the score. It has no room for the
/// other hand, the talon or the seed, and it is all that a [`Player`](crate::Player) is given.
///
/// It prints as a few lines of text; [`to_html`](Self::to_html) draws it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    table: Table,
    seat: Seat,
    hand: Hand,
    scores: BySeat<i32>,
    number: u64,
    ply: u64,
}

impl View {
    pub(crate) fn new(deal: &Deal, seat: Seat, scores: BySeat<i32>, ply: u64) -> Self {
        let (table, hand) = (deal.table().clone(), deal.hand(seat).clone());
        Self { table, seat, hand, scores, number: deal.number(), ply }
    }

    pub(crate) fn of_parts(table: Table, seat: Seat, hand: Hand, scores: BySeat<i32>, number: u64, ply: u64) -> Self {
        Self { table, seat, hand, scores, number, ply }
    }

    /// Whose view it is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// All that both seats can see.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The seat's own cards.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// The match scores.
    pub fn scores(&self) -> BySeat<i32> {
        self.scores
    }

    /// The game points that a seat still needs.
    pub fn to_win(&self, seat: Seat) -> u32 {
        self.table.rules.variant.to_win(self.scores[seat])
    }

    /// Who has won the match, on points or because the other seat resigned.
    pub fn winner(&self) -> Option<Seat> {
        let on_points = || Seat::ALL.into_iter().find(|&seat| self.to_win(seat) == 0);
        self.table.resigned.map(Seat::other).or_else(on_points)
    }

    /// The number of the deal, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// How many moves the match has had.
    pub fn ply(&self) -> u64 {
        self.ply
    }

    /// Whether the seat may claim, close, exchange or declare a marriage.
    pub fn options(&self) -> Options<'_> {
        Options::new(&self.table, self.seat, &self.hand)
    }

    /// The seat's legal moves; none out of turn.
    pub fn legal(&self) -> Moves {
        self.options().moves()
    }

    /// How many cards the other seat holds.
    pub fn opponent_hand_size(&self) -> usize {
        match self.table.lead {
            None => self.hand.len(),
            Some(_) if self.table.leader == self.seat => self.hand.len() + 1,
            Some(_) => self.hand.len() - 1,
        }
    }

    /// The cards that the other seat has shown and still holds, by id.
    pub fn opponent_shown(&self) -> impl Iterator<Item = Card> + use<> {
        self.table.shown[self.seat.other()]
    }

    /// The cards that this seat has not seen, by id.
    pub fn unseen(&self) -> impl Iterator<Item = Card> + use<> {
        let table = &self.table;
        let seen: Cards = table.cards_out().chain(table.turn_up).chain(self.opponent_shown()).collect();
        Card::of_ranks(table.spec().ranks).collect::<Cards>() - seen - self.hand.set()
    }

    /// Reads a move as a person types it: the text form, or a bare card for a lead or follow.
    /// Whether it is legal is for `play` to say.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        match text.trim().parse() {
            Ok(card) if self.table.lead.is_some() => Ok(Move::Follow(card)),
            Ok(card) => Ok(Move::Lead(card)),
            Err(_) => text.parse(),
        }
    }
}
