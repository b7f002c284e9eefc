//! Rules of thumb for play with the talon open, from one's own hand alone. The solver tries these cards
//! first. In tricks that its depth does not cover, it tries no others.

use super::node::Side;
use crate::cards::Cards;
use crate::{Card, Rank, TARGET};

/// The queen of the best marriage, else the cheapest card, trumps last.
pub(super) fn lead(hand: Cards, trumps: Cards) -> Option<Card> {
    let marriage_cards = hand.marriage_cards();
    let best_marriage = (marriage_cards & trumps).or(marriage_cards);
    let plain = (hand - trumps).or(hand);
    best_marriage.or(plain).cheapest()
}

/// Wins in suit, trumps what is worth it, and otherwise discards the cheapest card that it can spare.
pub(super) fn follow(side: Side, led: Card, trumps: Cards) -> Option<Card> {
    let marriage_cards = side.hand.marriage_cards();
    let winners = side.hand & Cards::beating(led, trumps);
    if let Some(best) = winners.most_valuable()
        && side.points + led.points() + best.points() >= TARGET
    {
        return Some(best);
    }
    let (spare, spare_winners) = (side.hand - marriage_cards, winners - marriage_cards);
    if (spare_winners - trumps).is_some() {
        return (spare_winners - trumps).most_valuable();
    }
    let small = spare - trumps - Cards::rank(Rank::Ace) - Cards::rank(Rank::Ten);
    let wants_trick = led.points() >= 10 || marriage_cards.is_some() || !small.is_some();
    let choice = if wants_trick { spare_winners } else { Cards::NONE };
    choice.or(small).or(spare).or(side.hand).cheapest()
}
