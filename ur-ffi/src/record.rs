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
/// Pointers are NULL or valid for the call. Any thread may call it.
/// The caller owns `*record` and frees it with `ur_record_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_new(
    info: *const UrRecordInfo,
    seed_bytes: *const u8,
    seed_length: usize,
    record: *mut *mut UrRecord,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let info = borrow(info, "info")?;
        let mut made = Record::new(rules_of(info.rules)?, side_of(info.first)?);
        made.rules_spelled_out = info.rules_spelled_out != 0;
        made.position = (info.position != 0).then(|| Position::from_code(info.position)).transpose()?;
        made.seed = (seed_length > 0).then(|| seed(seed_bytes, seed_length)).transpose()?;
        made.opening = info.opening;
        made.result = info.result.checked()?;
        out(record, "record")?.put_new(UrRecord(made))
    })
}

/// Reads record text strictly: only what ur_record_format would write. It does not play the moves.
///
/// # Safety
/// Pointers are NULL or valid for the call. Any thread may call it.
/// The caller owns `*record` and frees it with `ur_record_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_parse(notation: *const c_char, record: *mut *mut UrRecord) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe { out(record, "record")?.put_new(UrRecord(text(notation, "notation")?.parse()?)) })
}

/// Frees a record.
///
/// # Safety
/// `record` is NULL or a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_free(record: *mut UrRecord) {
    // SAFETY: the caller's promise above.
    unsafe { free(record) }
}

/// Appends a turn, of which `position` is ignored.
///
/// # Safety
/// `record` is NULL or a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_add_turn(record: *mut UrRecord, turn: UrTurn) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let record = &mut borrow_mut(record, "record")?.0;
        let played = (turn.lost == 0).then(|| turn.played.name()).transpose()?;
        record.turns.push(RecordedTurn { side: side_of(turn.side)?, cast: turn.cast.checked()?, played });
        Ok(())
    })
}

/// What the record says besides its seed and its turns.
///
/// # Safety
/// `record` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_info(record: *const UrRecord, info: *mut UrRecordInfo) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let record = &borrow(record, "record")?.0;
        out(info, "info")?.put(UrRecordInfo {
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
/// `record` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_seed(
    record: *const UrRecord,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let written = borrow(record, "record")?.0.seed.as_ref();
        put_items(written.map_or(&[][..], Seed::as_bytes).iter().copied(), bytes, capacity, count)
    })
}

/// The record's turns.
///
/// # Safety
/// `record` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_turns(
    record: *const UrRecord,
    turns: *mut UrTurn,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let written = borrow(record, "record")?.0.turns.iter().map(|turn| UrTurn {
            position: 0,
            played: turn.played.map(UrMove::from).unwrap_or_default(),
            cast: turn.cast.into(),
            side: turn.side as u8,
            lost: turn.played.is_none().into(),
        });
        put_items(written, turns, capacity, count)
    })
}

/// The record's text.
///
/// # Safety
/// `record` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_format(
    record: *const UrRecord,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe { put_text(&borrow(record, "record")?.0.to_string(), buffer, capacity, length) })
}

/// Plays every turn. A contradiction is UR_BAD_RECORD; an illegal move keeps its own status. Both have the detail `ply`.
///
/// # Safety
/// `record` is NULL or a live handle that no thread is changing.
/// The caller owns `*game` and frees it with `ur_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_record_replay(record: *const UrRecord, game: *mut *mut UrGame) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe { out(game, "game")?.put_new(UrGame(borrow(record, "record")?.0.replay()?)) })
}
