//! The separate decisions of the rule-based levels.

use schnapsen_core::{Card, LEVELS, Marriage, Situation, Suit};

use super::{facts::card_of, moves::UrSchnapsenMove};
use crate::{
    boundary::{Checked, borrow, check_each, choice, guard, items, out, out_of_range},
    error::UrStatus,
    squares::UR_NONE,
};

/// How many rule-based levels there are.
pub const UR_SCHNAPSEN_LEVELS: i32 = 2;

const _: () = assert!(UR_SCHNAPSEN_LEVELS == LEVELS as i32);

/// What the rule-based levels decide from, besides their cards.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenSituation {
    /// Below 2 plays as level 1, and above as level 2.
    pub level: i32,
    /// The trump suit, or UR_NONE.
    pub trump: i32,
    /// 1 or 2.
    pub phase: i32,
    /// The card to answer, or 0.
    pub led: i32,
    /// The seat's counted points.
    pub my_points: i32,
    /// The points that a claim needs, usually 66.
    pub target: i32,
}

/// What a rule-based level makes of some cards.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenAdvice {
    /// Their points, plus 5 a trump and 3 an ace.
    pub strength: u32,
    /// The one that it would lead.
    pub lead: u8,
    /// The one with which it would answer `led`.
    pub follow: u8,
    /// 1 if it would claim.
    pub should_claim: u8,
    /// 1 if it would close with them as its hand.
    pub should_close: u8,
}

fn advise(given: UrSchnapsenSituation, cards: &[Card]) -> Checked<UrSchnapsenAdvice> {
    let mut situation = Situation::default();
    situation.level = given.level.clamp(1, UR_SCHNAPSEN_LEVELS) as u8;
    situation.trump = (given.trump != UR_NONE).then(|| choice(&Suit::ALL, given.trump, "trump")).transpose()?;
    situation.phase = given.phase.clamp(1, 2) as u8;
    (situation.my_points, situation.target) = (given.my_points, given.target);
    let led = (given.led != 0).then(|| card_of(given.led)).transpose()?;
    Ok(UrSchnapsenAdvice {
        strength: situation.hand_strength(cards),
        lead: situation.best_lead(cards).map_or(0, Card::id),
        follow: led.and_then(|led| situation.best_follow(cards, led)).map_or(0, Card::id),
        should_claim: situation.should_claim().into(),
        should_close: situation.should_close(cards).into(),
    })
}

/// What a rule-based level would do with these cards.
///
/// # Safety
/// Unless NULL, `situation` is readable, `cards` holds `count` items, and `advice` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_level_advise(
    situation: *const UrSchnapsenSituation,
    cards: *const u8,
    count: usize,
    advice: *mut UrSchnapsenAdvice,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `cards` holds `count` items and `advice` is writable.
        let (cards, advice) = unsafe { (items(cards, count, "cards")?, out(advice, "advice")?) };
        // SAFETY: unless NULL, `situation` is readable.
        let situation = unsafe { borrow(situation, "situation") }?;
        let cards = check_each(cards, |&id| card_of(id))?;
        advice.put(advise(*situation, &cards)?)
    })
}

/// The index of the marriage that the levels prefer, going by `suit` and `value`; UR_BAD_ARGUMENT if there is none.
///
/// # Safety
/// Unless NULL, `marriages` holds `count` items and `index` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_level_best_marriage(
    marriages: *const UrSchnapsenMove,
    count: usize,
    index: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `marriages` holds `count` items and `index` is writable.
        let (marriages, index) = unsafe { (items(marriages, count, "marriages")?, out(index, "index")?) };
        let marriage =
            |mv: &UrSchnapsenMove| Ok(Marriage { suit: choice(&Suit::ALL, mv.suit, "a suit")?, value: mv.value });
        let marriages = check_each(marriages, marriage)?;
        index.put(Situation::best_marriage(&marriages).ok_or_else(|| out_of_range("count", count))?)
    })
}
