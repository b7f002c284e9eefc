//! One deal, from the shuffle to its result.

use arrayvec::ArrayVec;

use crate::layout::Layout;
use crate::{
    Attempt, BySeat, Card, Event, Events, Hand, Move, Moves, Options, Refusal, Rules, Seat, Seed, Table, View,
};

/// A deal, hidden cards included. What is public is on its [`table`](Self::table).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    seed: Seed,
    number: u64,
    pub(crate) layout: Layout,
    /// At most 24 cards, six draws, four marriages, an exchange, a close and a claim.
    history: ArrayVec<(Seat, Move), 37>,
}

impl Deal {
    /// Deals the cards that a match on `seed` has in its deal `number`, counted from 1.
    pub fn new(rules: impl Into<Rules>, seed: Seed, number: u64, dealer: Seat) -> Result<Self, Refusal> {
        if number == 0 {
            return Err(Refusal::BadDeal);
        }
        Ok(Self::shuffled(rules.into(), seed, number, dealer))
    }

    /// [`new`](Self::new) from unchecked input: `bad_variant`, then `no_seed`, then `bad_deal`.
    pub fn build(variant: &str, seed: &[u8], number: u64, dealer: &str, final_claim: bool) -> Result<Self, Refusal> {
        let rules = Rules::new(variant.parse()?).with_final_claim(final_claim);
        Self::new(rules, seed.try_into()?, number, dealer.parse().map_err(|_| Refusal::BadDeal)?)
    }

    pub(crate) fn shuffled(rules: Rules, seed: Seed, number: u64, dealer: Seat) -> Self {
        let layout = Layout::new(rules, dealer, &seed.shuffle(rules.variant, number));
        Self { seed, number, layout, history: ArrayVec::new() }
    }

    /// The seed of the shuffle.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Its place in the match, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// All that both seats can see: trump, turn, tricks, points, result and more.
    pub fn table(&self) -> &Table {
        &self.layout.table
    }

    /// A seat's cards.
    pub fn hand(&self, seat: Seat) -> &Hand {
        &self.layout.hands[seat]
    }

    /// The face-down cards, the next to be drawn first.
    pub fn talon(&self) -> impl Iterator<Item = Card> {
        self.layout.talon.iter().rev().copied()
    }

    /// The moves made so far.
    pub fn history(&self) -> &[(Seat, Move)] {
        &self.history
    }

    /// The events of those moves.
    pub fn events(&self) -> Vec<Event> {
        let mut replay = Self::shuffled(self.table().rules, self.seed, self.number, self.table().dealer);
        self.history.iter().flat_map(|&(seat, mv)| replay.layout.play_unchecked(seat, mv)).collect()
    }

    /// Whether a seat may claim, close, exchange or declare a marriage.
    pub fn options(&self, seat: Seat) -> Options<'_> {
        self.layout.options(seat)
    }

    /// A seat's legal moves; none out of turn.
    pub fn legal(&self, seat: Seat) -> Moves {
        self.options(seat).moves()
    }

    /// What a seat can see, as if this deal opened a match.
    pub fn view(&self, seat: Seat) -> View {
        let scores = BySeat([self.table().spec().match_start; 2]);
        View::new(self, seat, scores, self.history.len() as u64)
    }

    /// Makes a move, or leaves the deal as it was.
    pub fn play(&mut self, seat: Seat, mv: Move) -> Result<Events, Refusal> {
        self.attempt(Attempt::new(seat, mv))
    }

    /// [`play`](Self::play) for a move that may be malformed.
    pub fn attempt(&mut self, attempt: Attempt) -> Result<Events, Refusal> {
        let (seat, mv) = self.check(attempt)?;
        Ok(self.play_unchecked(seat, mv))
    }

    pub(crate) fn check(&self, attempt: Attempt) -> Result<(Seat, Move), Refusal> {
        let seat = self.table().turn().ok_or(Refusal::DealOver)?;
        if attempt.seat != Some(seat) {
            return Err(Refusal::NotYourTurn);
        }
        Ok((seat, self.options(seat).check(attempt)?))
    }

    pub(crate) fn play_unchecked(&mut self, seat: Seat, mv: Move) -> Events {
        self.history.push((seat, mv));
        self.layout.play_unchecked(seat, mv)
    }
}
