//! Players.

use std::mem::MaybeUninit;

use libc::c_char;
use ur_core::{Analysis, Decision, Error, Game, Job, Player, Position, Refusal, Value};

use crate::{
    boundary::{Checked, borrow, check_each_watched, free, guard, items, items_mut, out, put_text, text},
    classic::UrEffort,
    dice::roll_of,
    error::UrStatus,
    game::UrGame,
    job::{UrJob, job_of},
    moves::{UR_MOVES_MAX, UrMove},
    position::UrPosition,
    squares::UR_NONE,
};

/// The player gives no values.
pub const UR_SCALE_NONE: i32 = 0;
/// A classic level's whole number, in sixteenths of a step.
pub const UR_SCALE_SCORE: i32 = 1;
/// Expectimax's gain in steps, or a value on an evaluator's own scale: exactly a `float`.
pub const UR_SCALE_UTILITY: i32 = 2;
/// The chance of winning, from 0 to 1: exactly a `float`.
pub const UR_SCALE_WIN_CHANCE: i32 = 3;

/// Chooses and ranks moves, under any rules.
pub struct UrPlayer(pub(crate) Player);

/// A player's view of every legal move.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrAnalysis {
    /// Best first. The first is the one that the player would play.
    pub moves: [UrMove; UR_MOVES_MAX],
    /// What each is worth to the mover; NaN where `scale` is UR_SCALE_NONE.
    pub values: [f64; UR_MOVES_MAX],
    /// How much a classic level searched; `depth` is UR_NONE for other players.
    pub effort: UrEffort,
    /// The number of moves; 0 if the turn is lost.
    pub count: u32,
    /// What the values mean: one of the UR_SCALE_ constants.
    pub scale: i32,
}

impl From<Analysis> for UrAnalysis {
    fn from(analysis: Analysis) -> Self {
        let ranked = |index: usize| analysis.moves.get(index);
        Self {
            moves: std::array::from_fn(|index| ranked(index).map(|ranked| ranked.candidate.into()).unwrap_or_default()),
            values: std::array::from_fn(|index| {
                ranked(index).and_then(|ranked| ranked.value).map_or(f64::NAN, Value::number)
            }),
            effort: analysis.effort.map_or(UrEffort { depth: UR_NONE, ..UrEffort::default() }, UrEffort::from),
            count: analysis.moves.len() as u32,
            scale: match ranked(0).and_then(|best| best.value) {
                Some(Value::Score(_)) => UR_SCALE_SCORE,
                Some(Value::WinChance(_)) => UR_SCALE_WIN_CHANCE,
                Some(_) => UR_SCALE_UTILITY,
                None => UR_SCALE_NONE,
            },
        }
    }
}

/// Makes a player from its name, such as `random,seed=7`, `level:4,budget=5000`, `expectimax:8` or `perfect`.
/// `default` is the strongest that answers at once.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL and `player` is writable.
/// The caller owns `*player` and frees it with `ur_player_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_new(name: *const c_char, player: *mut *mut UrPlayer) -> UrStatus {
    // SAFETY: unless NULL, `name` ends in a NUL and `player` is writable.
    guard(|| unsafe { out(player, "player")?.put_new(UrPlayer(text(name, "name")?.parse()?)) })
}

/// Makes a copy that goes on with the same random choices.
///
/// # Safety
/// Unless NULL, `player` is a live handle and `copy` is writable.
/// The caller owns `*copy` and frees it with `ur_player_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_clone(player: *const UrPlayer, copy: *mut *mut UrPlayer) -> UrStatus {
    // SAFETY: unless NULL, `player` is a live handle and `copy` is writable.
    guard(|| unsafe { out(copy, "copy")?.put_new(UrPlayer(borrow(player, "player")?.0.clone())) })
}

/// Frees a player.
///
/// # Safety
/// Unless NULL, `player` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_free(player: *mut UrPlayer) {
    // SAFETY: unless NULL, `player` is a live handle in its last use.
    unsafe { free(player) }
}

/// The player's name in the standard spelling, or the one that you gave it.
///
/// # Safety
/// Unless NULL, `player` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_name(
    player: *const UrPlayer,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `player` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(borrow(player, "player")?.0.name(), buffer, capacity, length) })
}

/// Where the player is in its sequence of random choices; 0 for one that makes none.
///
/// # Safety
/// Unless NULL, `player` is a live handle and `state` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_random_state(player: *const UrPlayer, state: *mut u64) -> UrStatus {
    // SAFETY: unless NULL, `player` is a live handle and `state` is writable.
    guard(|| unsafe { out(state, "state")?.put(borrow(player, "player")?.0.random_state()) })
}

/// Returns the player to such a state, as when restoring a saved one.
///
/// # Safety
/// Unless NULL, `player` is a live handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_set_random_state(player: *const UrPlayer, state: u64) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` is a live handle.
        let player = unsafe { borrow(player, "player") }?;
        player.0.set_random_state(state);
        Ok(())
    })
}

/// The move that the player makes in a game, which no thread may be changing; UR_GAME_OVER or UR_NO_ROLL if
/// there is none. The player is told the position, roll and ply, never the seed.
///
/// # Safety
/// Unless NULL, `player` is a live handle, `game` and `job` are live handles that no thread is changing, and `move_` is
/// writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_choose(
    player: *const UrPlayer,
    game: *const UrGame,
    job: *const UrJob,
    move_: *mut UrMove,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` and `game` are live handles.
        let (player, game) = unsafe { (&borrow(player, "player")?.0, &borrow(game, "game")?.0) };
        // SAFETY: unless NULL, `job` is a live handle and `move_` is writable.
        let (move_, job) = unsafe { (out(move_, "move")?, job_of(job)) };
        let found = player.choose(game.decision().ok_or_else(|| no_decision(game))?, &job)?;
        move_.put(found.ok_or_else(|| no_decision(game))?.into())
    })
}

/// Ranks the moves of a roll, on the calling thread. `ply` matters only near UR_PLY_CAP, so 0 will usually do.
/// A roll that the position's dice cannot give is refused.
///
/// # Safety
/// Unless NULL, `player` is a live handle, `job` is a live handle that no thread is changing, and `analysis` is
/// writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_analyse(
    player: *const UrPlayer,
    position: UrPosition,
    roll: i32,
    ply: u64,
    job: *const UrJob,
    analysis: *mut UrAnalysis,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` is a live handle and `analysis` is writable.
        let (player, analysis) = unsafe { (&borrow(player, "player")?.0, out(analysis, "analysis")?) };
        // SAFETY: unless NULL, `job` is a live handle.
        let job = unsafe { job_of(job) };
        analysis.put(player.analyse(decision_of(position, roll)?.at_ply(ply), &job)?.into())
    })
}

/// Ranks the moves that a game is waiting to play. It fails as ur_player_choose does.
///
/// # Safety
/// Unless NULL, `player` is a live handle, `game` and `job` are live handles that no thread is changing, and `analysis`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_analyse_game(
    player: *const UrPlayer,
    game: *const UrGame,
    job: *const UrJob,
    analysis: *mut UrAnalysis,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` and `game` are live handles.
        let (player, game) = unsafe { (&borrow(player, "player")?.0, &borrow(game, "game")?.0) };
        // SAFETY: unless NULL, `analysis` is writable and `job` is a live handle.
        let (analysis, job) = unsafe { (out(analysis, "analysis")?, job_of(job)) };
        analysis.put(player.analyse(game.decision().ok_or_else(|| no_decision(game))?, &job)?.into())
    })
}

/// Ranks the moves of `count` positions, each with its roll, on the job's threads. Progress counts positions.
/// A bad position or roll has the detail `index`. After a failure `analyses` may be partly filled.
///
/// # Safety
/// Unless NULL, `player` is a live handle, `positions` and `rolls` hold `count` items, `job` is a live handle that no
/// thread is changing, and `analyses` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_analyse_many(
    player: *const UrPlayer,
    positions: *const UrPosition,
    rolls: *const u8,
    count: usize,
    job: *const UrJob,
    analyses: *mut UrAnalysis,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` is a live handle and `analyses` has its own room for `count` items.
        let (player, analyses) = unsafe { (&borrow(player, "player")?.0, items_mut(analyses, count, "analyses")?) };
        // SAFETY: unless NULL, `positions` and `rolls` hold `count` items.
        let (positions, rolls) = unsafe { (items(positions, count, "positions")?, items(rolls, count, "rolls")?) };
        // SAFETY: unless NULL, `job` is a live handle.
        let job = unsafe { job_of(job) };
        let decisions = decisions_of(positions, rolls, &job)?;
        Ok(player.analyse_into(&decisions, analyses, &job, |analysis| MaybeUninit::new(analysis.into()))?)
    })
}

/// Checks a batch of positions and their rolls.
pub(crate) fn decisions_of(positions: &[UrPosition], rolls: &[u8], job: &Job) -> Checked<Vec<Decision>> {
    check_each_watched(positions.iter().zip(rolls), job, |(&position, &roll)| decision_of(position, roll.into()))
}

pub(crate) fn decision_of(position: UrPosition, roll: i32) -> Checked<Decision> {
    let position = Position::from_code(position)?;
    Ok(Decision::new(position, position.rules().check_roll(roll_of(roll)?)?))
}

fn no_decision(game: &Game) -> Error {
    if game.is_over() { Refusal::GameOver } else { Refusal::NoRoll }.into()
}
