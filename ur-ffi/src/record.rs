//! Records as they are written, before they are played.

use libc::c_char;
use ur_core::{Position, Record, RecordedTurn, Seed};

use crate::{
    board::UrOutcome,
    boundary::{borrow, borrow_mut, free, guard, out, put_items, put_text, seed, text},
    error::UrStatus,
    game::{UrGame, UrTurn},
    moves::UrMove,
    position::UrPosition,
    rules::{UrRules, rules_of},
    squares::side_of,
};

/// A game as it is written down, not yet checked by replaying it.
pub struct UrRecord(Record);

/// What a record says besides its seed and its turns.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrRecordInfo {
    /// Where the game began, or 0 for the start.
    pub position: UrPosition,
    /// The rules.
    pub rules: UrRules,
    /// The throws spent on deciding who starts; 0 if that was given.
    pub opening: u32,
    /// 1 if the rules are written as fields even if they have a name.
    pub rules_spelled_out: u8,
    /// Who moved first.
    pub first: u8,
    /// The result; UR_ONGOING if there is none.
    pub result: UrOutcome,
}

/// Makes a record without turns. A `seed_length` of 0 means that it has no seed.
///
/// # Safety
/// Unless NULL, `info` is readable, `seed_bytes` holds `seed_length` bytes, and `record` is writable.
/// The caller owns `*record` and frees it with `ur_record_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_new(
    info: *const UrRecordInfo,
    seed_bytes: *const u8,
    seed_length: usize,
    record: *mut *mut UrRecord,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `info` is readable and `record` is writable.
        let (info, record) = unsafe { (borrow(info, "info")?, out(record, "record")?) };
        let mut made = Record::new(rules_of(info.rules)?, side_of(info.first)?);
        made.rules_spelled_out = info.rules_spelled_out != 0;
        if info.position != 0 {
            made.position = Some(Position::from_code(info.position)?);
        }
        if seed_length > 0 {
            // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes.
            made.seed = Some(unsafe { seed(seed_bytes, seed_length) }?);
        }
        made.opening = info.opening;
        made.result = info.result.checked()?;
        record.put_new(UrRecord(made))
    })
}

/// Reads record text strictly: only what ur_record_format would write. It does not play the moves.
///
/// # Safety
/// Unless NULL, `notation` ends in a NUL and `record` is writable.
/// The caller owns `*record` and frees it with `ur_record_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_parse(notation: *const c_char, record: *mut *mut UrRecord) -> UrStatus {
    // SAFETY: unless NULL, `notation` ends in a NUL and `record` is writable.
    guard(|| unsafe { out(record, "record")?.put_new(UrRecord(text(notation, "notation")?.parse()?)) })
}

/// Frees a record.
///
/// # Safety
/// Unless NULL, `record` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_free(record: *mut UrRecord) {
    // SAFETY: unless NULL, `record` is a live handle in its last use.
    unsafe { free(record) }
}

/// Appends a turn, of which `position` is ignored.
///
/// # Safety
/// Unless NULL, `record` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_add_turn(record: *mut UrRecord, turn: UrTurn) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `record` is a live handle in no other use.
        let record = &mut unsafe { borrow_mut(record, "record") }?.0;
        let played = (turn.lost == 0).then(|| turn.played.name()).transpose()?;
        record.turns.push(RecordedTurn { side: side_of(turn.side)?, cast: turn.cast.checked()?, played });
        Ok(())
    })
}

/// What the record says besides its seed and its turns.
///
/// # Safety
/// Unless NULL, `record` is a live handle that no thread is changing, and `info` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_info(record: *const UrRecord, info: *mut UrRecordInfo) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `record` is a live handle and `info` is writable.
        let (record, info) = unsafe { (&borrow(record, "record")?.0, out(info, "info")?) };
        info.put(UrRecordInfo {
            position: record.position.map_or(0, Position::code),
            rules: record.rules.code(),
            opening: record.opening,
            rules_spelled_out: record.rules_spelled_out.into(),
            first: record.first as u8,
            result: record.result.into(),
        })
    })
}

/// The bytes of the record's seed, if it has one.
///
/// # Safety
/// Unless NULL, `record` is a live handle that no thread is changing, `bytes` has room for `capacity` bytes, and
/// `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_seed(
    record: *const UrRecord,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `record` is a live handle.
        let record = &unsafe { borrow(record, "record") }?.0;
        let seed = record.seed.as_ref().map(Seed::as_bytes).unwrap_or_default();
        // SAFETY: unless NULL, `bytes` has room for `capacity` bytes and `count` is writable.
        unsafe { put_items(seed.iter().copied(), bytes, capacity, count) }
    })
}

/// The record's turns.
///
/// # Safety
/// Unless NULL, `record` is a live handle that no thread is changing, `turns` has room for `capacity` items, and
/// `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_turns(
    record: *const UrRecord,
    turns: *mut UrTurn,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `record` is a live handle.
        let record = &unsafe { borrow(record, "record") }?.0;
        let written = record.turns.iter().map(|turn| UrTurn {
            position: 0,
            played: turn.played.map(UrMove::from).unwrap_or_default(),
            cast: turn.cast.into(),
            side: turn.side as u8,
            lost: turn.played.is_none().into(),
        });
        // SAFETY: unless NULL, `turns` has room for `capacity` items and `count` is writable.
        unsafe { put_items(written, turns, capacity, count) }
    })
}

/// The record's text.
///
/// # Safety
/// Unless NULL, `record` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_format(
    record: *const UrRecord,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `record` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(record, "record")?.0.to_string(), buffer, capacity, length) })
}

/// Plays every turn. A contradiction is UR_BAD_RECORD; an illegal move keeps its own status. Both have the detail `ply`.
///
/// # Safety
/// Unless NULL, `record` is a live handle that no thread is changing, and `game` is writable.
/// The caller owns `*game` and frees it with `ur_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_replay(record: *const UrRecord, game: *mut *mut UrGame) -> UrStatus {
    // SAFETY: unless NULL, `record` is a live handle and `game` is writable.
    guard(|| unsafe { out(game, "game")?.put_new(UrGame(borrow(record, "record")?.0.replay()?)) })
}
