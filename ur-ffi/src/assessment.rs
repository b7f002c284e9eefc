//! How good a player is, and where it goes wrong.

use libc::c_char;
use ur_core::assessment::{MoveKind, ReportCard, Stage, Tally};

use crate::{
    boundary::{borrow, free, guard, item, out, out_sized, put_text, seed},
    error::UrStatus,
    job::{UrJob, job_of},
    matches::UrScore,
    moves::UrMove,
    player::UrPlayer,
    position::UrPosition,
    sizes::UR_NAME_SIZE,
    table::UrTable,
};

/// All of a player's choices.
pub const UR_TALLY_OVERALL: i32 = 0;
/// Those in one stage of the game: `early`, `middle` or `late`.
pub const UR_TALLY_STAGE: i32 = 1;
/// Those in which the best move was of one kind: the first that fits of `capture`, `rosette`, `home`, `enter` and
/// `advance`.
pub const UR_TALLY_BEST_MOVE: i32 = 2;
/// Those in which it played a move of one kind.
pub const UR_TALLY_PLAYED_MOVE: i32 = 3;

/// What a match against perfect play shows of a player.
pub struct UrReportCard(ReportCard);

/// A report card's score, and the lengths of its lists. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrReportCardInfo {
    /// Set this to `sizeof(UrReportCardInfo)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// The player's score against perfect play, which is adjusted.
    pub score: UrScore,
    /// The number of rungs.
    pub rungs: usize,
    /// The number of tallies.
    pub tallies: usize,
    /// The number of mistakes.
    pub mistakes: usize,
    /// 1 if the player's own evaluator or policy gave all moves the same value in a sample of its decisions, else 0.
    pub values_all_alike: i32,
}

/// The player's match against `random` or a difficulty. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrRung {
    /// Set this to `sizeof(UrRung)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// Such as `medium`.
    pub opponent: [c_char; UR_NAME_SIZE],
    /// The player's score, which is adjusted.
    pub score: UrScore,
}

/// How some choices between two or more moves compare with perfect play. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrTally {
    /// Set this to `sizeof(UrTally)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// Which stage or kind it counts, or `all`.
    pub name: [c_char; UR_NAME_SIZE],
    /// The number of choices. If it is 0, the next two are NaN.
    pub decisions: u64,
    /// The share of them in which no move was better than the one played.
    pub agreement: f64,
    /// The win chance that an average one gave away.
    pub mean_regret: f64,
    /// One of the UR_TALLY_ constants, to which later releases may add.
    pub group: i32,
}

/// A choice that gave away win chance. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrMistake {
    /// Set this to `sizeof(UrMistake)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// The position before the move.
    pub position: UrPosition,
    /// The win chance that it gave away, from 0 to 1.
    pub regret: f64,
    /// The player's move, with its roll.
    pub played: UrMove,
    /// The perfect one.
    pub best: UrMove,
}

/// One of the engine's own names, which are short and ASCII.
fn fixed_name(name: &str) -> [c_char; UR_NAME_SIZE] {
    std::array::from_fn(|index| name.as_bytes().get(index).map_or(0, |&letter| letter as c_char))
}

fn tallies(card: &ReportCard) -> Vec<(i32, &'static str, Tally)> {
    let mut all = vec![(UR_TALLY_OVERALL, "all", card.overall())];
    all.extend(Stage::ALL.map(|stage| (UR_TALLY_STAGE, stage.name(), card.in_stage(stage))));
    all.extend(MoveKind::ALL.iter().map(|&kind| (UR_TALLY_BEST_MOVE, kind.name(), card.where_best_is(kind))));
    all.extend(MoveKind::ALL.iter().map(|&kind| (UR_TALLY_PLAYED_MOVE, kind.name(), card.where_it_plays(kind))));
    all
}

/// Has the player play so many games against the table, under its rules, and a fifth as many against most other
/// difficulties. Progress counts the games of them all.
///
/// # Safety
/// Unless NULL, `player` and `table` are live handles, `seed_bytes` holds `seed_length` bytes, `job` is a live handle
/// that no thread is changing, and `card` is writable.
/// The caller owns `*card` and frees it with `ur_report_card_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_report_card_new(
    player: *const UrPlayer,
    table: *const UrTable,
    games: u64,
    seed_bytes: *const u8,
    seed_length: usize,
    job: *const UrJob,
    card: *mut *mut UrReportCard,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player`, `table` and `job` are live handles.
        let (player, table, job) = unsafe { (borrow(player, "player")?, borrow(table, "table")?, job_of(job)) };
        // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes and `card` is writable.
        let (seed, card) = unsafe { (seed(seed_bytes, seed_length)?, out(card, "card")?) };
        card.put_new(UrReportCard(ReportCard::of(&player.0, &table.0, games, seed, &job)?))
    })
}

/// Frees a report card.
///
/// # Safety
/// Unless NULL, `card` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_report_card_free(card: *mut UrReportCard) {
    // SAFETY: unless NULL, `card` is a live handle in its last use.
    unsafe { free(card) }
}

/// The card's score, and the lengths of its lists.
///
/// # Safety
/// Unless NULL, `card` is a live handle, and `info` has its `size` set and is writable for so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_report_card_info(card: *const UrReportCard, info: *mut UrReportCardInfo) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `card` is a live handle, and `info` begins with the number of bytes that may be written.
        let (card, info) = unsafe { (&borrow(card, "card")?.0, out_sized(info, "info")?) };
        info.put(UrReportCardInfo {
            size: size_of::<UrReportCardInfo>(),
            score: card.score().into(),
            rungs: card.ladder().len(),
            tallies: tallies(card).len(),
            mistakes: card.mistakes().len(),
            values_all_alike: card.values_all_alike().into(),
        })
    })
}

/// The player's place among the difficulties in words, such as `between medium and hard`.
///
/// # Safety
/// Unless NULL, `card` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_report_card_place(
    card: *const UrReportCard,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `card` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(card, "card")?.0.place(), buffer, capacity, length) })
}

/// One of the player's matches, where 0 is against the weakest opponent.
///
/// # Safety
/// Unless NULL, `card` is a live handle, and `rung` has its `size` set and is writable for so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_report_card_rung(card: *const UrReportCard, index: usize, rung: *mut UrRung) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `card` is a live handle, and `rung` begins with the number of bytes that may be written.
        let (card, rung) = unsafe { (&borrow(card, "card")?.0, out_sized(rung, "rung")?) };
        let found = item(card.ladder(), index, "index")?;
        rung.put(UrRung { size: size_of::<UrRung>(), opponent: fixed_name(found.opponent), score: found.score.into() })
    })
}

/// One of the tallies, counting from 0.
///
/// # Safety
/// Unless NULL, `card` is a live handle, and `tally` has its `size` set and is writable for so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_report_card_tally(
    card: *const UrReportCard,
    index: usize,
    tally: *mut UrTally,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `card` is a live handle, and `tally` begins with the number of bytes that may be written.
        let (card, tally) = unsafe { (&borrow(card, "card")?.0, out_sized(tally, "tally")?) };
        let (group, name, counted) = *item(&tallies(card), index, "index")?;
        tally.put(UrTally {
            size: size_of::<UrTally>(),
            name: fixed_name(name),
            decisions: counted.decisions(),
            agreement: counted.agreement().unwrap_or(f64::NAN),
            mean_regret: counted.mean_regret().unwrap_or(f64::NAN),
            group,
        })
    })
}

/// One of the player's worst choices, where 0 is the worst. Of those with the same roll and the same two moves, the
/// card has only one.
///
/// # Safety
/// Unless NULL, `card` is a live handle, and `mistake` has its `size` set and is writable for so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_report_card_mistake(
    card: *const UrReportCard,
    index: usize,
    mistake: *mut UrMistake,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `card` is a live handle, and `mistake` begins with the number of bytes that may be
        // written.
        let (card, mistake) = unsafe { (&borrow(card, "card")?.0, out_sized(mistake, "mistake")?) };
        let found = item(card.mistakes(), index, "index")?;
        mistake.put(UrMistake {
            size: size_of::<UrMistake>(),
            position: found.decision.position.code(),
            regret: found.regret,
            played: found.played.into(),
            best: found.best.into(),
        })
    })
}
