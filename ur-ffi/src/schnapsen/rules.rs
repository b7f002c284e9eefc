//! Single rules, asked of cards and figures that need belong to no game.

use schnapsen_core::{BySeat, CloseState, Marriage, Seat, Standing, Suit};

use super::{
    NONE,
    facts::card_of,
    moves::{UR_SCHNAPSEN_MARRIAGE, UrSchnapsenMove},
    rules_of,
    state::{UrSchnapsenResult, UrSchnapsenState},
};
use crate::{
    boundary::{Checked, borrow, check_each, choice, guard, item, items, out, put_items},
    error::{Failure, UrStatus},
    squares::UR_NONE,
};

fn seat_or_none(seat: impl Into<i32>, name: &str) -> Checked<Option<Seat>> {
    let seat = seat.into();
    (seat != UR_NONE).then(|| choice(&Seat::ALL, seat, name)).transpose()
}

fn standing_of(state: &UrSchnapsenState) -> Checked<Standing> {
    let mut standing = Standing::new(rules_of(state.variant, 0)?.variant);
    (standing.points, standing.tricks) = (BySeat(state.points), BySeat(state.tricks_won));
    let (tricks, points) = (BySeat(state.tricks_at_close), BySeat(state.points_at_close));
    standing.close = seat_or_none(state.closed_by, "closed_by")?.map(|by| CloseState { by, tricks, points });
    if let Some(last) = state.trick_count.checked_sub(1) {
        let trick = item(&state.tricks, last.into(), "the last trick")?;
        standing.last_trick = Some(choice(&Seat::ALL, trick.winner, "the last trick's winner")?);
    }
    Ok(standing)
}

/// 1 if `card`, played second, takes the trick from `led`; else 0.
///
/// # Safety
/// Unless NULL, `beats` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_card_beats(card: i32, led: i32, trump: i32, beats: *mut i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `beats` is writable.
        let beats = unsafe { out(beats, "beats") }?;
        beats.put(card_of(card)?.beats(card_of(led)?, choice(&Suit::ALL, trump, "trump")?).into())
    })
}

/// Those of the cards, in their order, that may answer `led` once suit must be followed.
///
/// # Safety
/// Unless NULL, `cards` holds `card_count` items, `answers` has room for `capacity` items, and `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_cards_answers(
    cards: *const u8,
    card_count: usize,
    led: i32,
    trump: i32,
    answers: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `cards` holds `card_count` items.
        let cards = check_each(unsafe { items(cards, card_count, "cards") }?, |&id| card_of(id))?;
        let found = card_of(led)?.answers(&cards, choice(&Suit::ALL, trump, "trump")?);
        // SAFETY: unless NULL, `answers` has room for `capacity` items and `count` is writable.
        unsafe { put_items(found.map(|card| card.id()).collect::<Vec<_>>(), answers, capacity, count) }
    })
}

/// The marriages whose king and queen are both among the cards, as moves of no seat: clubs, diamonds, hearts, spades.
///
/// # Safety
/// Unless NULL, `cards` holds `card_count` items, `marriages` has room for `capacity` items, and `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_cards_marriages(
    cards: *const u8,
    card_count: usize,
    trump: i32,
    marriages: *mut UrSchnapsenMove,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `cards` holds `card_count` items.
        let cards = check_each(unsafe { items(cards, card_count, "cards") }?, |&id| card_of(id))?;
        let found = Marriage::among(&cards, choice(&Suit::ALL, trump, "trump")?).map(|Marriage { suit, value }| {
            UrSchnapsenMove { seat: NONE, kind: UR_SCHNAPSEN_MARRIAGE, card: 0, suit: suit as i8, value }
        });
        // SAFETY: unless NULL, `marriages` has room for `capacity` items and `count` is writable.
        unsafe { put_items(found.collect::<Vec<_>>(), marriages, capacity, count) }
    })
}

/// How the deal would end if `claimant` claimed now, or with UR_NONE if the cards had run out unclaimed.
///
/// It reads `variant`, `points`, `tricks_won`, `closed_by`, the figures at the close, and the winner of the last of
/// `tricks`. It does not check that they could occur.
///
/// # Safety
/// Unless NULL, `state` is readable and `result` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_state_score(
    state: *const UrSchnapsenState,
    claimant: i32,
    result: *mut UrSchnapsenResult,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `state` is readable.
        let standing = standing_of(unsafe { borrow(state, "state") }?)?;
        // SAFETY: unless NULL, `result` is writable.
        let result = unsafe { out(result, "result") }?;
        let scored = match seat_or_none(claimant, "claimant")? {
            Some(claimant) => standing.score_claim(claimant),
            None => standing.score_empty_hands().ok_or_else(|| {
                Failure::new(UrStatus::UrBadArgument, "without a claim or a close, the last trick decides")
            })?,
        };
        result.put(Some(scored).into())
    })
}
