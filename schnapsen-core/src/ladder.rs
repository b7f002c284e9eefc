//! The rule-based levels, which look neither ahead nor back.

use crate::cards::Cards;
use crate::{Card, Marriage, Move, Rank, Suit, TARGET, View};

/// How many rule-based levels there are.
pub const LEVELS: u8 = 2;

/// What the rule-based levels decide from. Its methods are their separate decisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Situation {
    /// Below 2 plays as level 1, above as level 2.
    pub level: u8,
    /// With `None`, every card is plain.
    pub trump: Option<Suit>,
    /// 1 or 2.
    pub phase: u8,
    /// The seat's counted points.
    pub my_points: i32,
    /// The points that a claim needs.
    pub target: i32,
}

/// Level 1, no trump, phase 1, no points and a target of 66.
impl Default for Situation {
    fn default() -> Self {
        Self { level: 1, trump: None, phase: 1, my_points: 0, target: TARGET.into() }
    }
}

impl Situation {
    /// The card to lead out of `cards`.
    pub fn best_lead(&self, cards: &[Card]) -> Option<Card> {
        self.lead(cards.iter().copied().collect())
    }

    /// The answer to `led`: the cheapest plain winner, else the cheapest winner, else the
    /// cheapest card.
    pub fn best_follow(&self, cards: &[Card], led: Card) -> Option<Card> {
        self.follow(cards.iter().copied().collect(), led)
    }

    /// The index of the most valuable marriage; ties go to clubs, diamonds, hearts, spades.
    pub fn best_marriage(marriages: &[Marriage]) -> Option<usize> {
        (0..marriages.len()).rev().max_by_key(|&index| preference(&marriages[index]))
    }

    /// Whether the seat has enough to claim.
    pub fn should_claim(&self) -> bool {
        self.my_points >= self.target
    }

    /// Whether to close: at level 2 and short of the target, with two trumps and a strength 20 beyond what is missing.
    pub fn should_close(&self, hand: &[Card]) -> bool {
        let missing = i64::from(self.target) - i64::from(self.my_points);
        self.level >= 2
            && missing > 0
            && hand.iter().filter(|&&card| self.trumps().has(card)).count() >= 2
            && i64::from(self.hand_strength(hand)) >= missing + 20
    }

    /// The hand's points, plus 5 a trump and 3 an ace.
    pub fn hand_strength(&self, hand: &[Card]) -> u32 {
        let strength = |&card: &Card| {
            let (is_trump, is_ace) = (self.trumps().has(card), card.rank() == Rank::Ace);
            u32::from(card.points()) + 5 * u32::from(is_trump) + 3 * u32::from(is_ace)
        };
        hand.iter().map(strength).fold(0, u32::saturating_add)
    }

    fn trumps(&self) -> Cards {
        self.trump.map_or(Cards::NONE, Cards::suit)
    }

    fn lead(&self, cards: Cards) -> Option<Card> {
        let plain = (cards - self.trumps()).or(cards);
        match (self.level, self.phase) {
            (..2, _) => cards.cheapest(),
            (_, ..2) => plain.cheapest(),
            _ => (cards & Cards::rank(Rank::Ace)).or(plain).most_valuable(),
        }
    }

    fn follow(&self, cards: Cards, led: Card) -> Option<Card> {
        let winners = cards & Cards::beating(led, self.trumps());
        (winners - self.trumps()).or(winners).or(cards).cheapest()
    }
}

fn preference(marriage: &Marriage) -> (u8, Suit) {
    (marriage.value, marriage.suit)
}

/// A level's move for a seat whose turn it is.
pub(crate) fn choose(level: u8, view: &View) -> Option<Move> {
    let (table, options) = (view.table(), view.options());
    let my_points = table.points[view.seat()].into();
    let situation =
        Situation { level, trump: Some(table.trump), phase: table.phase(), my_points, ..Situation::default() };
    if let Some(led) = table.lead {
        situation.follow(options.playable(), led).map(Move::Follow)
    } else if options.can_exchange().is_some() {
        Some(Move::Exchange)
    } else if let Some(marriage) = options.marriages().max_by_key(preference) {
        Some(Move::Marriage(marriage.suit))
    } else if options.can_claim() && situation.should_claim() {
        Some(Move::Claim)
    } else if options.can_close() && situation.should_close(view.hand().cards()) {
        Some(Move::Close)
    } else if table.pending_draw {
        Some(Move::Draw)
    } else {
        situation.lead(options.playable()).map(Move::Lead)
    }
}
