//! Rule sets.

use libc::c_char;
use ur_core::{Roll, Rules};

use crate::{
    boundary::{Checked, guard, out, put_text, text},
    error::{Failure, UrStatus},
};

/// A rule set, as a number that means the same in every release. It is never 0, and needs no freeing.
pub type UrRules = u32;

/// The short route, four dice, safe rosettes, seven pieces.
pub const UR_FINKEL: UrRules = 71;
/// The long route, three dice with no mark worth four, no safe rosettes, seven pieces.
pub const UR_MASTERS: UrRules = 63;
/// The long route, four dice, no safe rosettes, five pieces, and a capture keeps the turn.
pub const UR_BLITZ: UrRules = 141;

const _: () = assert!(
    UR_FINKEL == Rules::FINKEL.code() && UR_MASTERS == Rules::MASTERS.code() && UR_BLITZ == Rules::BLITZ.code()
);

/// The most pieces that a side can have.
pub const UR_PIECES_MAX: i32 = 7;

/// The fields of a rule set, and what follows from them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrRulesInfo {
    /// UR_ROUTE_SHORT or UR_ROUTE_LONG.
    pub route: u8,
    /// 3 or 4.
    pub dice: u8,
    /// What a throw with no mark is worth: 0 or 4.
    pub zero_rolls: u8,
    /// 1 if a piece on a rosette cannot be captured.
    pub safe_rosettes: u8,
    /// The pieces of each side: 1 to UR_PIECES_MAX.
    pub pieces: u8,
    /// 1 if a capture keeps the turn.
    pub captures_grant_rolls: u8,
    /// The squares on the route: 14 or 16.
    pub route_length: u8,
    /// The number of equally likely throws: 8 or 16.
    pub throws: u8,
    /// How many of them give each roll.
    pub weights: [u8; 5],
}

pub(crate) fn rules_of(rules: UrRules) -> Checked<Rules> {
    Rules::from_code(rules).ok_or_else(|| Failure::new(UrStatus::UrBadRules, format!("{rules} is not a rule set")))
}

/// Reads a name, fields that differ from finkel, or both: `blitz`, `pieces=3`, `masters pieces=3`.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL and `rules` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rules_parse(name: *const c_char, rules: *mut UrRules) -> UrStatus {
    // SAFETY: unless NULL, `name` ends in a NUL and `rules` is writable.
    guard(|| unsafe { out(rules, "rules")?.put(text(name, "name")?.parse::<Rules>()?.code()) })
}

/// The rules with one field changed, both given exactly as in the text form: `route`, `long`.
///
/// # Safety
/// Unless NULL, `field` and `value` end in a NUL, and `changed` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rules_with_field(
    rules: UrRules,
    field: *const c_char,
    value: *const c_char,
    changed: *mut UrRules,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `field` ends in a NUL and `changed` is writable.
        let (changed, field) = unsafe { (out(changed, "changed")?, text(field, "field")?) };
        // SAFETY: unless NULL, `value` ends in a NUL.
        let value = unsafe { text(value, "value") }?;
        changed.put(rules_of(rules)?.with_field(field, value)?.code())
    })
}

/// The name of the rules, or their fields if they have no name.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rules_format(
    rules: UrRules,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(&rules_of(rules)?.to_string(), buffer, capacity, length) })
}

/// The fields as text, whether or not the rules have a name.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rules_describe(
    rules: UrRules,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(&rules_of(rules)?.describe(), buffer, capacity, length) })
}

/// The shortest text that ur_rules_parse reads as these rules, for tables and messages: `finkel pieces=4`.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rules_format_short(
    rules: UrRules,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(&rules_of(rules)?.short_form(), buffer, capacity, length) })
}

/// The fields as numbers, with the chances of the rolls.
///
/// # Safety
/// Unless NULL, `info` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rules_info(rules: UrRules, info: *mut UrRulesInfo) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `info` is writable.
        let info = unsafe { out(info, "info") }?;
        let rules = rules_of(rules)?;
        info.put(UrRulesInfo {
            route: rules.route() as u8,
            dice: rules.dice(),
            zero_rolls: rules.zero_rolls(),
            safe_rosettes: rules.safe_rosettes().into(),
            pieces: rules.pieces(),
            captures_grant_rolls: rules.captures_grant_rolls().into(),
            route_length: rules.route().length(),
            throws: rules.throws(),
            weights: Roll::ALL.map(|roll| rules.weight(roll)),
        })
    })
}

/// The number of positions, with either side to move, unreachable and finished ones included.
///
/// # Safety
/// Unless NULL, `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rules_count_positions(rules: UrRules, count: *mut u64) -> UrStatus {
    // SAFETY: unless NULL, `count` is writable.
    guard(|| unsafe { out(count, "count")?.put(rules_of(rules)?.count_positions()) })
}
