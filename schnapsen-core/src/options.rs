//! Which moves a seat may make. That follows from the table and its own hand alone.

use crate::cards::Cards;
use crate::{Attempt, Card, Hand, Marriage, Move, MoveKind, Moves, Refusal, Seat, Table};

/// What one seat may do now. Everything is refused out of turn.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    table: &'a Table,
    seat: Seat,
    hand: &'a Hand,
}

impl<'a> Options<'a> {
    pub(crate) fn new(table: &'a Table, seat: Seat, hand: &'a Hand) -> Self {
        Self { table, seat, hand }
    }

    /// The legal moves: claim, exchange, close, then draw or the marriages and cards.
    pub fn moves(self) -> Moves {
        let mut moves = Moves::new();
        if self.table.lead.is_some() {
            moves.extend(self.hand.among(self.playable()).map(Move::Follow));
            return moves;
        }
        moves.extend(self.can_claim().then_some(Move::Claim));
        moves.extend(self.can_exchange().map(|_| Move::Exchange));
        moves.extend(self.can_close().then_some(Move::Close));
        moves.extend((self.is_on_lead() && self.table.pending_draw).then_some(Move::Draw));
        moves.extend(self.marriages().map(|marriage| Move::Marriage(marriage.suit)));
        if self.table.must_lead.is_some() {
            moves.extend(self.playable().map(Move::Lead));
        } else {
            moves.extend(self.hand.among(self.playable()).map(Move::Lead));
        }
        moves
    }

    /// Whether a claim is allowed, be it true or false.
    pub fn can_claim(self) -> bool {
        self.is_on_lead() && !(self.table.tricks.is_empty() && self.table.melds.is_empty())
    }

    /// Whether the talon may be closed.
    pub fn can_close(self) -> bool {
        self.is_on_lead() && self.table.phase() == 1
    }

    /// The trump that may be given for the turn-up.
    pub fn can_exchange(self) -> Option<Card> {
        let table = self.table;
        let card = table.exchange_card();
        let has_earned = table.tricks_won[self.seat] > 0 || !table.spec().exchange_needs_trick;
        (self.hand.contains(card) && self.can_close() && !table.pending_draw && has_earned).then_some(card)
    }

    /// The marriages that may be declared, in the order clubs, diamonds, hearts, spades.
    pub fn marriages(self) -> impl Iterator<Item = Marriage> + use<> {
        let table = self.table;
        let is_allowed = self.is_on_lead()
            && !table.pending_draw
            && table.must_lead.is_none()
            && (table.phase() == 1 || table.spec().marriage_after_close);
        Marriage::in_set(if is_allowed { self.hand.set() } else { Cards::NONE }, table.trump)
    }

    /// The cards that may be led, or played to the card led.
    pub(crate) fn playable(self) -> Cards {
        let (table, hand) = (self.table, self.hand.set());
        if table.turn() != Some(self.seat) || table.pending_draw {
            return Cards::NONE;
        }
        match table.lead {
            Some(led) if table.phase() == 2 => hand.answers(led, Cards::suit(table.trump)),
            Some(_) => hand,
            None => table.must_lead.map_or(hand, Marriage::cards),
        }
    }

    /// The move that the seat on turn attempts, or the first reason to refuse it.
    pub(crate) fn check(self, attempt: Attempt) -> Result<Move, Refusal> {
        let allow = |is_allowed: bool, mv, refusal| if is_allowed { Ok(mv) } else { Err(refusal) };
        let held = attempt.card.filter(|&card| self.hand.contains(card)).ok_or(Refusal::NotHeld);
        match attempt.kind.filter(|&kind| self.fits(kind)).ok_or(Refusal::NotLegal)? {
            MoveKind::Lead => allow(self.playable().has(held?), Move::Lead(held?), Refusal::MustLead),
            MoveKind::Follow => allow(self.playable().has(held?), Move::Follow(held?), Refusal::MustFollow),
            MoveKind::Marriage => {
                let found = self.marriages().find(|marriage| Some(marriage.suit) == attempt.suit);
                found.map(|marriage| Move::Marriage(marriage.suit)).ok_or(Refusal::NoMarriage)
            }
            MoveKind::Exchange => allow(self.can_exchange().is_some(), Move::Exchange, Refusal::NoExchange),
            MoveKind::Close => allow(self.can_close(), Move::Close, Refusal::CannotClose),
            MoveKind::Claim => allow(self.can_claim(), Move::Claim, Refusal::CannotClaim),
            MoveKind::Draw => Ok(Move::Draw),
        }
    }

    /// Whether moves of this kind belong to the present stage of a trick.
    fn fits(self, kind: MoveKind) -> bool {
        let (is_led, pending_draw) = (self.table.lead.is_some(), self.table.pending_draw);
        match kind {
            MoveKind::Follow => is_led,
            MoveKind::Draw => pending_draw,
            MoveKind::Claim | MoveKind::Close => !is_led,
            MoveKind::Exchange | MoveKind::Marriage | MoveKind::Lead => !is_led && !pending_draw,
        }
    }

    fn is_on_lead(self) -> bool {
        self.table.lead.is_none() && self.table.turn() == Some(self.seat)
    }
}
