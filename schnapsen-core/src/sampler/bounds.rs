//! Bounds on a seat's points that need no search, once suit must be followed.

use super::node::Side;
use crate::cards::Cards;
use crate::{Card, Rank, Suit};

/// Indexed by two holdings in trumps, 64 × ours + theirs: those of theirs that win a trick even
/// if each of ours captures the best that it can.
static SAFE_TRUMPS: [u8; 1 << 12] = {
    let mut safe = [0; 1 << 12];
    let mut index = 0;
    while index < safe.len() {
        let (mut rank, mut stronger) = (0, 0);
        while rank < 6 {
            if index >> rank & 1 == 0 {
                stronger += index >> (6 + rank) & 1;
            } else if stronger > 0 {
                stronger -= 1;
            } else {
                safe[index] |= 1 << rank;
            }
            rank += 1;
        }
        index += 1;
    }
    safe
};

/// The most points that `side` could reach, however the rest is played.
pub(super) fn most_points(side: Side, theirs: Cards, trump: Suit, may_marry: bool) -> u8 {
    let holding = |hand: Cards| (hand.0 >> (6 * trump as u32)) as usize & 0o77;
    let safe = Cards(SAFE_TRUMPS[holding(side.hand) << 6 | holding(theirs)].into());
    let marriage_cards = if may_marry { side.hand.marriage_cards() } else { Cards::NONE };
    // Each card of a marriage counts 10, and twice in trumps.
    let marriages = 10 * (marriage_cards.len() + (marriage_cards & Cards::suit(trump)).len());
    side.points + (side.hand | theirs).points() + marriages - safe.points() - least_points(side.hand, safe.len())
}

/// The points that the leader can reach without giving up the lead or playing its last card.
pub(super) fn sure_points(leader: Side, theirs: Cards, trumps: Cards, may_marry: bool) -> u8 {
    let mut cashed = leader.hand - weaker_than(theirs);
    if (cashed & trumps).len() < (theirs & trumps).len() {
        cashed = cashed & trumps;
    }
    if cashed == leader.hand {
        cashed -= cashed.cheapest().into_iter().collect();
    }
    let marriage_cards = if may_marry { leader.hand.marriage_cards() } else { Cards::NONE };
    let marriage = 20 * (u8::from(marriage_cards.is_some()) + u8::from((marriage_cards & trumps).is_some()));
    leader.points + cashed.points() + least_points(theirs, cashed.len()) + marriage
}

/// The cards of `hand` that `theirs` cannot take if they are led now.
pub(super) fn sure_winners(hand: Cards, theirs: Cards, trumps: Cards) -> Cards {
    let beaten = weaker_than(theirs);
    // Each suit that they hold has its nine among the beaten cards. The product spreads that bit over the suit.
    let held_suits = Cards(((beaten & Cards::rank(Rank::Nine)).0 >> 5) * 0o77);
    let safe_suits = if (theirs & trumps).is_some() { held_suits } else { Cards::ALL };
    (hand & safe_suits) - beaten
}

/// These cards and all the weaker ones of their suits. Each suit is two octal digits.
fn weaker_than(Cards(mut set): Cards) -> Cards {
    set |= set << 1 & 0o76_76_76_76;
    set |= set << 2 & 0o74_74_74_74;
    Cards(set | set << 4 & 0o60_60_60_60)
}

/// The points of the `count` cheapest cards.
fn least_points(cards: Cards, mut count: u8) -> u8 {
    let mut points = 0;
    for rank in (0..6).rev() {
        // The product gathers the four suits' bits of this rank in the last suit's place.
        let held = ((cards.0 >> rank & 0o01_01_01_01).wrapping_mul(0o01_01_01_01) >> 18 & 7) as u8;
        points += held.min(count) * Card(rank).points();
        count = count.saturating_sub(held);
    }
    points
}
