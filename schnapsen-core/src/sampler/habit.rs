//! Sound play with the talon open, from one's own hand alone. The solver tries these cards
//! first, and beyond its depth no others.

use super::node::Side;
use crate::cards::Cards;
use crate::{Card, Rank, TARGET};

/// The queen of the best marriage, else the card least missed.
pub(super) fn lead(hand: Cards, trumps: Cards) -> Option<Card> {
    let couples = hand.couples();
    (couples & trumps).or(couples).or(hand - trumps).or(hand).cheapest()
}

/// Wins in suit, trumps what is worth it, and otherwise throws the card least missed.
pub(super) fn follow(side: Side, led: Card, trumps: Cards) -> Option<Card> {
    let couples = side.hand.couples();
    let winners = side.hand & Cards::beating(led, trumps);
    if let Some(best) = winners.dearest()
        && side.points + led.points() + best.points() >= TARGET
    {
        return Some(best);
    }
    let (spare, spare_winners) = (side.hand - couples, winners - couples);
    if (spare_winners - trumps).is_some() {
        return (spare_winners - trumps).dearest();
    }
    let small = spare - trumps - Cards::rank(Rank::Ace) - Cards::rank(Rank::Ten);
    let wants_trick = led.points() >= 10 || couples.is_some() || !small.is_some();
    let choice = if wants_trick { spare_winners } else { Cards::NONE };
    choice.or(small).or(spare).or(side.hand).cheapest()
}
