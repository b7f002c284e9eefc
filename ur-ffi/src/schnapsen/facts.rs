//! Names, cards and variants: what never changes.

use libc::c_char;
use schnapsen_core::{Card, Ending, FieldValue, MoveKind, Player, Rank, Refusal, Seat, Suit, Variant};

use super::{failure, rules_of};
use crate::{
    boundary::{Checked, guard, out, out_of_range, put_text, text},
    error::UrStatus,
};

/// `schnapsen` and `sixtysix`.
pub const UR_SCHNAPSEN_LIST_VARIANTS: i32 = 0;
/// `p1` and `p2`.
pub const UR_SCHNAPSEN_LIST_SEATS: i32 = 1;
/// The suits' letters.
pub const UR_SCHNAPSEN_LIST_SUITS: i32 = 2;
/// The ranks' letters.
pub const UR_SCHNAPSEN_LIST_RANKS: i32 = 3;
/// Names such as `AS`. Card 1 is at index 0.
pub const UR_SCHNAPSEN_LIST_CARDS: i32 = 4;
/// Names such as `ace of spades`, in the same order.
pub const UR_SCHNAPSEN_LIST_LONG_CARDS: i32 = 5;
/// The kinds of move and event, such as `lead` and `deal_end`.
pub const UR_SCHNAPSEN_LIST_KINDS: i32 = 6;
/// The ways in which a deal ends, such as `failed_close`.
pub const UR_SCHNAPSEN_LIST_ENDINGS: i32 = 7;
/// The values of the detail `refusal`, in the order in which they are checked.
pub const UR_SCHNAPSEN_LIST_REFUSALS: i32 = 8;
/// The refusals in words, in the same order.
pub const UR_SCHNAPSEN_LIST_REASONS: i32 = 9;
/// The rules in which the variants differ, for ur_schnapsen_variant_field.
pub const UR_SCHNAPSEN_LIST_FIELDS: i32 = 10;
/// The players, weakest first.
pub const UR_SCHNAPSEN_LIST_PLAYERS: i32 = 11;

/// The parts of a card.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenCard {
    /// From 0 to 3.
    pub suit: u8,
    /// From 0 to 5.
    pub rank: u8,
    /// What it adds to a trick.
    pub points: u8,
    /// Its strength within the suit, from 5 for the ace to 0 for the nine.
    pub power: u8,
}

fn names(list: i32) -> Checked<Vec<String>> {
    fn texts<T: ToString>(names: impl IntoIterator<Item = T>) -> Vec<String> {
        names.into_iter().map(|name| name.to_string()).collect()
    }
    Ok(match list {
        UR_SCHNAPSEN_LIST_VARIANTS => texts(Variant::ALL),
        UR_SCHNAPSEN_LIST_SEATS => texts(Seat::ALL),
        UR_SCHNAPSEN_LIST_SUITS => texts(Suit::ALL),
        UR_SCHNAPSEN_LIST_RANKS => texts(Rank::ALL.map(Rank::letter)),
        UR_SCHNAPSEN_LIST_CARDS => texts(Card::all()),
        UR_SCHNAPSEN_LIST_LONG_CARDS => texts(Card::all().map(Card::long_name)),
        UR_SCHNAPSEN_LIST_KINDS => {
            texts(MoveKind::ALL.map(MoveKind::name).into_iter().chain(["trick", "deal_end", "game_end", "deal"]))
        }
        UR_SCHNAPSEN_LIST_ENDINGS => texts(Ending::ALL.map(Ending::name)),
        UR_SCHNAPSEN_LIST_REFUSALS => texts(Refusal::ALL.map(Refusal::code)),
        UR_SCHNAPSEN_LIST_REASONS => texts(Refusal::ALL),
        UR_SCHNAPSEN_LIST_FIELDS => texts(Variant::Schnapsen.fields().map(|field| field.0)),
        UR_SCHNAPSEN_LIST_PLAYERS => texts(Player::NAMES),
        _ => return Err(out_of_range("list", list)),
    })
}

pub(super) fn card_of(id: impl Into<i64>) -> Checked<Card> {
    let id = id.into();
    Card::from_id(id).ok_or_else(|| out_of_range("a card", id))
}

/// The name at `index`, from 0, in one of the UR_SCHNAPSEN_LIST_ lists; UR_BAD_ARGUMENT past the last.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_name(
    list: i32,
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe {
        put_text(names(list)?.get(index).ok_or_else(|| out_of_range("index", index))?, buffer, capacity, length)
    })
}

/// The parts of a card.
///
/// # Safety
/// Unless NULL, `info` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_card_info(card: i32, info: *mut UrSchnapsenCard) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `info` is writable.
        let info = unsafe { out(info, "info") }?;
        let card = card_of(card)?;
        let suit = card.suit() as u8;
        let rank = card.rank() as u8;
        info.put(UrSchnapsenCard { suit, rank, points: card.points(), power: card.power() })
    })
}

/// Reads a card such as `TH`, `th` or `10h`.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL and `card` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_card_parse(name: *const c_char, card: *mut u8) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `name` ends in a NUL and `card` is writable.
        let (name, card) = unsafe { (text(name, "name")?, out(card, "card")?) };
        let found: Card = name.parse().map_err(|error| failure(error, UrStatus::UrBadArgument))?;
        card.put(found.id())
    })
}

/// One of a variant's UR_SCHNAPSEN_LIST_FIELDS, as a word, a number (1 or 0 for yes or no), or ranks with spaces between.
///
/// # Safety
/// Unless NULL, `field` ends in a NUL, `buffer` has room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_variant_field(
    variant: i32,
    field: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        let variant = rules_of(variant, 0)?.variant;
        // SAFETY: unless NULL, `field` ends in a NUL.
        let field = unsafe { text(field, "field") }?;
        let value = match variant.field(field).ok_or_else(|| out_of_range("field", field))? {
            FieldValue::Number(number) => number.to_string(),
            FieldValue::Flag(flag) => u8::from(flag).to_string(),
            FieldValue::Word(word) => word.to_owned(),
            FieldValue::Rank(rank) => rank.letter().to_string(),
            FieldValue::Ranks(ranks) => {
                ranks.iter().map(|rank| rank.letter().to_string()).collect::<Vec<_>>().join(" ")
            }
        };
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&value, buffer, capacity, length) }
    })
}

/// The game points that a seat with this score still needs; 0 if it has won.
///
/// # Safety
/// Unless NULL, `to_win` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_variant_to_win(variant: i32, score: i32, to_win: *mut u32) -> UrStatus {
    // SAFETY: unless NULL, `to_win` is writable.
    guard(|| unsafe { out(to_win, "to_win")?.put(rules_of(variant, 0)?.variant.to_win(score)) })
}
