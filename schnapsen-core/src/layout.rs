//! Where every card lies, and how moves change that.

use arrayvec::ArrayVec;

use crate::cards::Cards;
use crate::{
    BySeat, Card, CloseState, DealResult, Event, Events, Hand, Marriage, Meld, Move, Options, Rules, Seat, Suit, Table,
};

/// A deal with nothing hidden: the real one, or one that a player has sampled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub table: Table,
    pub hands: BySeat<Hand>,
    /// The face-down cards, the next to be drawn last.
    pub talon: ArrayVec<Card, 11>,
}

impl Layout {
    pub fn new(rules: Rules, dealer: Seat, deck: &[Card]) -> Self {
        let size = rules.variant.spec().hand_size;
        let (dealt, stock) = deck.split_at(2 * size);
        let (&turn_up, talon) = stock.split_last().expect("half of the deck is left");
        let (non_dealers, dealers) = dealt.split_at(size);
        let hand = |seat| if seat == dealer { dealers } else { non_dealers }.iter().copied().collect();
        Self {
            table: Table::new(rules, dealer, turn_up, stock.len() as u8),
            hands: BySeat::from_fn(hand),
            talon: talon.iter().rev().copied().collect(),
        }
    }

    pub fn options(&self, seat: Seat) -> Options<'_> {
        Options::new(&self.table, seat, &self.hands[seat])
    }

    /// Makes a move that is known to be legal for `seat`.
    pub fn play_unchecked(&mut self, seat: Seat, mv: Move) -> Events {
        let mut events = Events::new();
        match mv {
            Move::Lead(card) => {
                self.remove_from_hand(seat, card);
                self.table.lead = Some(card);
                self.table.must_lead = None;
                events.push(Event::Lead { seat, card });
            }
            Move::Follow(card) => self.follow(seat, card, &mut events),
            Move::Draw => {
                self.draw();
                events.push(Event::Draw { seat });
            }
            Move::Exchange => events.push(self.exchange(seat)),
            Move::Marriage(suit) => events.push(self.marry(seat, suit)),
            Move::Close => self.close(seat, &mut events),
            Move::Claim => self.claim(seat, &mut events),
        }
        events
    }

    fn remove_from_hand(&mut self, seat: Seat, card: Card) {
        self.hands[seat].remove(card);
        self.table.shown[seat] -= Cards::of(card);
    }

    fn follow(&mut self, seat: Seat, card: Card, events: &mut Events) {
        let lead = self.table.lead.take().expect("a follow is legal only after a lead");
        self.remove_from_hand(seat, card);
        if self.table.phase() == 2 {
            self.table.lacks[seat] |= preferred_to(card, lead, self.table.trump);
        }
        let winner = self.table.finish_trick(lead, card);
        events.push(Event::Follow { seat, card });
        events.push(Event::Trick { winner });

        if self.hands[winner].is_empty() {
            if self.table.claims_finally(winner) {
                self.claim(winner, events);
            } else {
                events.push(self.end(self.table.standing().score_empty_hands().expect("a trick was just won")));
            }
        } else if self.table.phase() == 1 {
            if self.table.spec().close_before_draw {
                self.table.pending_draw = true;
            } else {
                self.draw();
            }
        }
    }

    fn draw(&mut self) {
        for seat in [self.table.leader, self.table.leader.other()] {
            if let Some(card) = self.talon.pop() {
                self.hands[seat].add(card);
            } else {
                self.take_turn_up(seat, None);
            }
        }
        self.table.talon_left -= 2;
        self.table.pending_draw = false;
    }

    fn take_turn_up(&mut self, seat: Seat, replacement: Option<Card>) {
        if let Some(card) = std::mem::replace(&mut self.table.turn_up, replacement) {
            self.hands[seat].add(card);
            self.table.shown[seat] |= Cards::of(card);
        }
    }

    fn exchange(&mut self, seat: Seat) -> Event {
        let card = self.table.exchange_card();
        self.remove_from_hand(seat, card);
        self.take_turn_up(seat, Some(card));
        Event::Exchange { seat }
    }

    fn marry(&mut self, seat: Seat, suit: Suit) -> Event {
        let table = &mut self.table;
        let marriage = Marriage::new(suit, table.trump);
        let (value, counted) = (marriage.value, table.tricks_won[seat] > 0);
        if counted {
            table.points[seat] += value;
        }
        table.melds.push(Meld { seat, suit, value, counted });
        table.shown[seat] |= marriage.cards();
        table.must_lead = Some(marriage);
        Event::Marriage { seat, suit, value }
    }

    fn close(&mut self, seat: Seat, events: &mut Events) {
        let table = &mut self.table;
        table.close = Some(CloseState { by: seat, tricks: table.tricks_won, points: table.points });
        table.pending_draw = false;
        events.push(Event::Close { seat });
        if table.spec().exchange_on_close {
            let (other, card) = (seat.other(), table.exchange_card());
            table.lacks[other] |= Cards::of(card);
            if self.hands[other].contains(card) {
                events.push(self.exchange(other));
            }
        }
    }

    fn claim(&mut self, seat: Seat, events: &mut Events) {
        events.push(Event::Claim { seat });
        events.push(self.end(self.table.standing().score_claim(seat)));
    }

    fn end(&mut self, result: DealResult) -> Event {
        self.table.result = Some(result);
        Event::DealEnd(result)
    }
}

/// The cards that would have had to answer `led` in place of `card`, had they been held.
fn preferred_to(card: Card, led: Card, trump: Suit) -> Cards {
    let duties = [Cards::above(led), Cards::suit(led.suit()), Cards::suit(trump)];
    duties.into_iter().take_while(|duty| !duty.has(card)).fold(Cards::NONE, |all, duty| all | duty)
}
