//! The part of a deal that both seats can see.

use arrayvec::ArrayVec;

use crate::cards::Cards;
use crate::variant::Spec;
use crate::{BySeat, Card, DealResult, Rank, Rules, Seat, Suit};

/// A finished trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trick {
    /// Who led.
    pub leader: Seat,
    /// The first card.
    pub lead: Card,
    /// The second card.
    pub follow: Card,
    /// Who took it.
    pub winner: Seat,
}

/// A king and queen of one suit, and what declaring them is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marriage {
    /// Their suit.
    pub suit: Suit,
    /// 20, or 40 in trumps.
    pub value: u8,
}

impl Marriage {
    /// The marriage in `suit` when `trump` is trump.
    pub fn new(suit: Suit, trump: Suit) -> Self {
        Self { suit, value: if suit == trump { 40 } else { 20 } }
    }

    /// The marriages whose king and queen are both among these cards, in the order clubs, diamonds, hearts, spades.
    pub fn among(cards: &[Card], trump: Suit) -> impl Iterator<Item = Self> + use<> {
        Self::in_set(cards.iter().copied().collect(), trump)
    }

    pub(crate) fn in_set(cards: Cards, trump: Suit) -> impl Iterator<Item = Self> {
        let paired = cards.marriage_cards();
        let suits = Suit::ALL.into_iter().rev().filter(move |&suit| (paired & Cards::suit(suit)).is_some());
        suits.map(move |suit| Self::new(suit, trump))
    }

    /// Its king.
    pub const fn king(self) -> Card {
        Card::new(Rank::King, self.suit)
    }

    /// Its queen.
    pub const fn queen(self) -> Card {
        Card::new(Rank::Queen, self.suit)
    }

    pub(crate) fn cards(self) -> Cards {
        Cards::of(self.king()) | Cards::of(self.queen())
    }
}

/// A declared marriage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Meld {
    /// Who declared it.
    pub seat: Seat,
    /// Its suit.
    pub suit: Suit,
    /// 20 or 40.
    pub value: u8,
    /// False until the seat has won a trick.
    pub counted: bool,
}

/// How things stood when the talon was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CloseState {
    /// Who closed.
    pub by: Seat,
    /// Tricks won by then.
    pub tricks: BySeat<u8>,
    /// Points counted by then.
    pub points: BySeat<u8>,
}

/// Everything about a deal that is public: all but the hands and the face-down cards.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    pub(crate) rules: Rules,
    pub(crate) dealer: Seat,
    pub(crate) trump: Suit,
    pub(crate) turn_up: Option<Card>,
    pub(crate) talon_left: u8,
    pub(crate) close: Option<CloseState>,
    pub(crate) pending_draw: bool,
    pub(crate) leader: Seat,
    pub(crate) lead: Option<Card>,
    pub(crate) must_lead: Option<Marriage>,
    pub(crate) tricks: ArrayVec<Trick, 12>,
    pub(crate) melds: ArrayVec<Meld, 4>,
    pub(crate) points: BySeat<u8>,
    pub(crate) tricks_won: BySeat<u8>,
    /// Cards seen to be in a hand: a marriage's, or a turn-up that was taken.
    pub(crate) shown: BySeat<Cards>,
    /// Cards that the rules have proved absent from a hand.
    pub(crate) lacks: BySeat<Cards>,
    pub(crate) result: Option<DealResult>,
    pub(crate) resigned: Option<Seat>,
}

impl Table {
    pub(crate) fn new(rules: Rules, dealer: Seat, turn_up: Card, talon_left: u8) -> Self {
        Self {
            rules,
            dealer,
            trump: turn_up.suit(),
            turn_up: Some(turn_up),
            talon_left,
            close: None,
            pending_draw: false,
            leader: dealer.other(),
            lead: None,
            must_lead: None,
            tricks: ArrayVec::new(),
            melds: ArrayVec::new(),
            points: BySeat::default(),
            tricks_won: BySeat::default(),
            shown: BySeat::default(),
            lacks: BySeat::default(),
            result: None,
            resigned: None,
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Who dealt.
    pub fn dealer(&self) -> Seat {
        self.dealer
    }

    /// The trump suit.
    pub fn trump(&self) -> Suit {
        self.trump
    }

    /// The face-up card under the talon, until it is drawn.
    pub fn turn_up(&self) -> Option<Card> {
        self.turn_up
    }

    /// The cards in the talon, turn-up included.
    pub fn talon_left(&self) -> u8 {
        self.talon_left
    }

    /// The cards that can still be drawn: none once the talon is closed.
    pub fn draw_left(&self) -> u8 {
        if self.close.is_some() { 0 } else { self.talon_left }
    }

    /// How many cards have been drawn, by both seats together.
    pub fn cards_drawn(&self) -> u8 {
        2 * self.spec().hand_size as u8 - self.talon_left
    }

    /// 1 while cards can be drawn; 2 afterwards, when suit must be followed.
    pub fn phase(&self) -> u8 {
        if self.draw_left() > 0 { 1 } else { 2 }
    }

    /// Who closed the talon.
    pub fn closed_by(&self) -> Option<Seat> {
        self.close.map(|close| close.by)
    }

    /// How things stood at the close.
    pub fn close_state(&self) -> Option<CloseState> {
        self.close
    }

    /// Whether the last trick's winner has yet to choose between drawing and closing.
    pub fn pending_draw(&self) -> bool {
        self.pending_draw
    }

    /// Who leads, or has led, the current trick.
    pub fn leader(&self) -> Seat {
        self.leader
    }

    /// The card that waits for an answer.
    pub fn lead(&self) -> Option<Card> {
        self.lead
    }

    /// The marriage just declared, whose king or queen must be led.
    pub fn must_lead(&self) -> Option<Marriage> {
        self.must_lead
    }

    /// Who moves; `None` once the deal is over or the match is resigned.
    pub fn turn(&self) -> Option<Seat> {
        let seat = if self.lead.is_some() { self.leader.other() } else { self.leader };
        (self.result.is_none() && self.resigned.is_none()).then_some(seat)
    }

    /// The finished tricks, oldest first.
    pub fn tricks(&self) -> &[Trick] {
        &self.tricks
    }

    /// How many tricks each seat has.
    pub fn tricks_won(&self) -> BySeat<u8> {
        self.tricks_won
    }

    /// The declared marriages, oldest first.
    pub fn melds(&self) -> &[Meld] {
        &self.melds
    }

    /// Each seat's points from tricks and counted marriages.
    pub fn points(&self) -> BySeat<u8> {
        self.points
    }

    /// The cards played so far, in order, with any that waits for an answer.
    pub fn cards_out(&self) -> impl Iterator<Item = Card> {
        self.tricks.iter().flat_map(|trick| [trick.lead, trick.follow]).chain(self.lead)
    }

    /// The outcome, once the deal is over.
    pub fn result(&self) -> Option<DealResult> {
        self.result
    }

    /// Who gave up the match during this deal, which then has no result.
    pub fn resigned(&self) -> Option<Seat> {
        self.resigned
    }

    pub(crate) fn spec(&self) -> &'static Spec {
        self.rules.variant.spec()
    }

    /// Scores a trick, and gives its winner the lead.
    pub(crate) fn finish_trick(&mut self, lead: Card, follow: Card) -> Seat {
        let leader = self.leader;
        let winner = if follow.beats(lead, self.trump) { leader.other() } else { leader };
        self.points[winner] += lead.points() + follow.points() + self.uncounted(winner);
        for meld in &mut self.melds {
            meld.counted |= meld.seat == winner;
        }
        self.tricks_won[winner] += 1;
        self.tricks.push(Trick { leader, lead, follow, winner });
        self.leader = winner;
        winner
    }

    /// The trump that can be given for the turn-up.
    pub(crate) fn exchange_card(&self) -> Card {
        Card::new(self.spec().exchange_rank, self.trump)
    }

    /// The value of the marriages that wait for the seat's first trick.
    pub(crate) fn uncounted(&self, seat: Seat) -> u8 {
        self.melds.iter().filter(|meld| meld.seat == seat && !meld.counted).map(|meld| meld.value).sum()
    }
}
