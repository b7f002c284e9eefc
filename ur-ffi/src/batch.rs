//! Many positions at once, as arrays of numbers.

pub mod environment;
pub mod search;

use std::mem::MaybeUninit;

use ur_core::{Analysis, Position, Roll, Rules, assessment::Stage, batch};

use crate::{
    board::UrBoard,
    boundary::{Checked, borrow, fill, fill_checked, guard, items, items_mut, seed},
    dice::roll_of,
    error::{Failure, UrStatus},
    job::{UrJob, default_job, job_of},
    moves::UrMove,
    player::{UrPlayer, decisions_of},
    position::UrPosition,
    rules::{UrRules, rules_of},
    squares::{UR_NONE, side_number},
};

/// The number of actions. An action is the step of the mover's route that a piece leaves, where 0 is the hand.
///
/// The ur_batch_ calls take `count` positions and fill a row for each. A bad position or roll has the detail
/// `index`, and after a failure the rows may be partly filled.
pub const UR_ACTIONS: usize = 17;
/// The steps of the longest route, with the hand and home.
pub const UR_STEPS: usize = 18;
/// The length of an observation.
pub const UR_OBSERVATION: usize = 41;
/// The number of feature planes, each of 3 rows and 8 files.
pub const UR_PLANES: usize = 8;

const _: () = assert!(
    UR_ACTIONS == batch::ACTIONS
        && UR_STEPS == batch::STEPS
        && UR_OBSERVATION == batch::OBSERVATION
        && UR_PLANES == batch::PLANES
);

/// A player's view of every action.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrActionValues {
    /// What each is worth to the mover; NaN if it is illegal, or the player gives no values.
    pub values: [f32; UR_ACTIONS],
    /// The one that the player would take; UR_NONE if the turn is lost.
    pub best: i32,
}

impl From<Analysis> for UrActionValues {
    fn from(analysis: Analysis) -> Self {
        let mut values = [f32::NAN; UR_ACTIONS];
        for ranked in &analysis.moves {
            values[usize::from(ranked.candidate.from_step())] =
                ranked.value.map_or(f32::NAN, |value| value.number() as f32);
        }
        Self { values, best: analysis.best().map_or(UR_NONE, |best| best.from_step().into()) }
    }
}

/// Fills a row for each position.
///
/// # Safety
/// Unless NULL, `positions` holds `count` items and `rows` has room of its own for as many.
#[inline]
unsafe fn per_position<R>(
    positions: *const UrPosition,
    count: usize,
    (rows, name): (*mut R, &str),
    row_of: impl Fn(Position) -> R,
) -> Checked<()> {
    // SAFETY: unless NULL, `positions` holds `count` items and `rows` has room of its own for as many.
    let (positions, rows) = unsafe { (items(positions, count, "positions")?, items_mut(rows, count, name)?) };
    fill_checked(rows, positions, |code| Ok(row_of(Position::from_code(*code)?)))
}

/// Fills a row for each position and its roll.
///
/// # Safety
/// Unless NULL, `positions` and `rolls` hold `count` items and `rows` has room of its own for as many.
#[inline]
unsafe fn per_decision<R>(
    (positions, rolls): (*const UrPosition, *const u8),
    count: usize,
    (rows, name): (*mut R, &str),
    row_of: impl Fn(Position, Roll) -> R,
) -> Checked<()> {
    // SAFETY: unless NULL, `positions` and `rolls` hold `count` items.
    let (positions, rolls) = unsafe { (items(positions, count, "positions")?, items(rolls, count, "rolls")?) };
    // SAFETY: unless NULL, `rows` has room of its own for `count` items.
    let rows = unsafe { items_mut(rows, count, name) }?;
    let decisions = positions.iter().zip(rolls);
    fill_checked(rows, decisions, |(code, roll)| Ok(row_of(Position::from_code(*code)?, roll_of(*roll)?)))
}

fn position_under(rules: Rules, code: UrPosition) -> Checked<Position> {
    let position = Position::from_code(code)?;
    if position.rules() == rules {
        return Ok(position);
    }
    let message = format!("the position's rules are {}, not {}", position.rules().short_form(), rules.short_form());
    Err(Failure::new(UrStatus::UrBadArgument, message))
}

/// Fills a value for each position, a cache-sized part at a time.
pub(crate) fn fill_values(
    slots: &mut [MaybeUninit<f32>],
    codes: &[UrPosition],
    evaluate: impl Fn(&[Position], &mut [f32]) -> ur_core::Result<()>,
) -> Checked<()> {
    const PART: usize = 1024;
    let (mut positions, mut values, job) = (Vec::with_capacity(PART.min(codes.len())), Vec::new(), default_job());
    for (part, (codes, slots)) in codes.chunks(PART).zip(slots.chunks_mut(PART)).enumerate() {
        positions.clear();
        for (index, code) in (part * PART..).zip(codes) {
            job.check_at(index)?;
            positions.push(Position::from_code(*code).map_err(|error| Failure::from(error).of_item(index))?);
        }
        values.resize(codes.len(), 0.0);
        evaluate(&positions, &mut values)?;
        fill(slots, values.iter().copied());
    }
    Ok(())
}

/// The first `count` decisions of a seed's games between random players. Each roll has a legal move.
///
/// # Safety
/// Unless NULL, `seed_bytes` holds `seed_length` bytes, and `positions` and `rolls` have their own room for `count`
/// items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_sample(
    rules: UrRules,
    seed_bytes: *const u8,
    seed_length: usize,
    count: usize,
    positions: *mut UrPosition,
    rolls: *mut u8,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes.
        let seed = unsafe { seed(seed_bytes, seed_length) }?;
        // SAFETY: unless NULL, `positions` and `rolls` have their own room for `count` items.
        let (positions, rolls) =
            unsafe { (items_mut(positions, count, "positions")?, items_mut(rolls, count, "rolls")?) };
        let (decisions, job) = (batch::random_decisions(rules_of(rules)?, &seed), default_job());
        for (index, ((position, roll), decision)) in positions.iter_mut().zip(rolls).zip(decisions).enumerate() {
            job.check_at(index)?;
            position.write(decision.position.code());
            roll.write(decision.roll.steps());
        }
        Ok(())
    })
}

/// Each position as a board.
///
/// # Safety
/// Unless NULL, `positions` holds `count` items and `boards` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_to_boards(
    positions: *const UrPosition,
    count: usize,
    boards: *mut UrBoard,
) -> UrStatus {
    // SAFETY: unless NULL, `positions` holds `count` items and `boards` has its own room for `count` items.
    guard(|| unsafe { per_position(positions, count, (boards, "boards"), |position| position.board().into()) })
}

/// Each board as a position, which must have all its pieces, on their routes.
///
/// # Safety
/// Unless NULL, `boards` holds `count` items and `positions` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_from_boards(
    rules: UrRules,
    boards: *const UrBoard,
    count: usize,
    positions: *mut UrPosition,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `boards` holds `count` items.
        let boards = unsafe { items(boards, count, "boards") }?;
        // SAFETY: unless NULL, `positions` has its own room for `count` items.
        let positions = unsafe { items_mut(positions, count, "positions") }?;
        let rules = rules_of(rules)?;
        fill_checked(positions, boards, |board| Ok(Position::from_board(&board.checked()?, rules)?.code()))
    })
}

/// Each position's rules.
///
/// # Safety
/// Unless NULL, `positions` holds `count` items and `rules` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_rules(positions: *const UrPosition, count: usize, rules: *mut UrRules) -> UrStatus {
    // SAFETY: unless NULL, `positions` holds `count` items and `rules` has its own room for `count` items.
    guard(|| unsafe { per_position(positions, count, (rules, "rules"), |position| position.rules().code()) })
}

/// Each position's side to move.
///
/// # Safety
/// Unless NULL, `positions` holds `count` items and `sides` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_sides(positions: *const UrPosition, count: usize, sides: *mut i8) -> UrStatus {
    // SAFETY: unless NULL, `positions` holds `count` items and `sides` has its own room for `count` items.
    guard(|| unsafe { per_position(positions, count, (sides, "sides"), |position| position.side() as i8) })
}

/// Each position's side with every piece home, or UR_NONE.
///
/// # Safety
/// Unless NULL, `positions` holds `count` items and `winners` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_winners(positions: *const UrPosition, count: usize, winners: *mut i8) -> UrStatus {
    // SAFETY: unless NULL, `positions` holds `count` items and `winners` has its own room for `count` items.
    guard(|| unsafe { per_position(positions, count, (winners, "winners"), |position| side_number(position.winner())) })
}

/// The third of its whole way that each position's leading side is in: 0 early in the game, 1 in the middle, 2 late.
///
/// # Safety
/// Unless NULL, `positions` holds `count` items and `stages` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_stages(positions: *const UrPosition, count: usize, stages: *mut u8) -> UrStatus {
    // SAFETY: unless NULL, `positions` holds `count` items and `stages` has its own room for `count` items.
    guard(|| unsafe { per_position(positions, count, (stages, "stages"), |position| Stage::of(position) as u8) })
}

/// Rows of UR_ACTIONS: 1 for each action that is legal with the position's roll, else 0.
///
/// # Safety
/// Unless NULL, `positions` and `rolls` hold `count` items, and `masks` has its own room for `count` rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_action_masks(
    positions: *const UrPosition,
    rolls: *const u8,
    count: usize,
    masks: *mut u8,
) -> UrStatus {
    // SAFETY: unless NULL, `positions` and `rolls` hold `count` items, and `masks` has its own room for `count` rows.
    guard(|| unsafe { per_decision((positions, rolls), count, (masks.cast(), "masks"), batch::action_mask) })
}

/// The move that each action makes with the position's roll. The positions must have these rules.
///
/// An action that is not legal fails the call with the reason, as its move would.
///
/// # Safety
/// Unless NULL, `positions`, `rolls` and `actions` hold `count` items, and `moves` has its own room for as many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_moves(
    rules: UrRules,
    positions: *const UrPosition,
    rolls: *const u8,
    actions: *const u8,
    count: usize,
    moves: *mut UrMove,
) -> UrStatus {
    guard(|| {
        let rules = rules_of(rules)?;
        // SAFETY: unless NULL, `positions` and `rolls` hold `count` items.
        let (positions, rolls) = unsafe { (items(positions, count, "positions")?, items(rolls, count, "rolls")?) };
        // SAFETY: unless NULL, `actions` holds `count` items and `moves` has its own room for as many.
        let (actions, moves) = unsafe { (items(actions, count, "actions")?, items_mut(moves, count, "moves")?) };
        fill_checked(moves, positions.iter().zip(rolls).zip(actions), |((code, roll), action)| {
            Ok(position_under(rules, *code)?.find_action(*action, roll_of(*roll)?)?.into())
        })
    })
}

/// Rows of UR_ACTIONS: the position after each action that is legal with the roll, else 0.
///
/// # Safety
/// Unless NULL, `positions` and `rolls` hold `count` items, and `successors` has its own room for `count` rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_successors(
    positions: *const UrPosition,
    rolls: *const u8,
    count: usize,
    successors: *mut UrPosition,
) -> UrStatus {
    let row_of = |position, roll| batch::successors(position, roll).map(|after| after.map_or(0, Position::code));
    // SAFETY: unless NULL, `positions` and `rolls` hold `count` items, and `successors` has its own room for `count`
    // rows.
    guard(|| unsafe { per_decision((positions, rolls), count, (successors.cast(), "successors"), row_of) })
}

/// Rows of twice UR_STEPS: how many pieces the mover, then its opponent, has at each step of its own route.
///
/// # Safety
/// Unless NULL, `positions` holds `count` items and `steps` has its own room for `count` rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_steps(positions: *const UrPosition, count: usize, steps: *mut u8) -> UrStatus {
    // SAFETY: unless NULL, `positions` holds `count` items and `steps` has its own room for `count` rows.
    guard(|| unsafe { per_position(positions, count, (steps.cast(), "steps"), batch::steps) })
}

/// Rows of UR_OBSERVATION: those of ur_batch_steps, then a number for each roll, which is 1 for the position's.
///
/// # Safety
/// Unless NULL, `positions` and `rolls` hold `count` items, and `observations` has its own room for `count` rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_observations(
    positions: *const UrPosition,
    rolls: *const u8,
    count: usize,
    observations: *mut u8,
) -> UrStatus {
    // SAFETY: unless NULL, `positions` and `rolls` hold `count` items, and `observations` has its own room for `count`
    // rows.
    guard(|| unsafe {
        per_decision((positions, rolls), count, (observations.cast(), "observations"), batch::observation)
    })
}

/// Rows of UR_PLANES by 3 by 8: the board with the mover's own row first.
///
/// Four planes mark the mover's pieces, its opponent's, the rosettes and the squares that exist. Four are filled
/// with a share of a side's pieces: the mover's hand, its opponent's, the mover's home and its opponent's.
///
/// # Safety
/// Unless NULL, `positions` holds `count` items and `planes` has its own room for `count` rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_planes(positions: *const UrPosition, count: usize, planes: *mut f32) -> UrStatus {
    // SAFETY: unless NULL, `positions` holds `count` items and `planes` has its own room for `count` rows.
    guard(|| unsafe { per_position(positions, count, (planes.cast(), "planes"), batch::planes) })
}

/// Like ur_player_analyse_many, but by action instead of by rank.
///
/// # Safety
/// Unless NULL, `player` is a live handle, `positions` and `rolls` hold `count` items, `job` is a live handle that no
/// thread is changing, and `values` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_action_values(
    player: *const UrPlayer,
    positions: *const UrPosition,
    rolls: *const u8,
    count: usize,
    job: *const UrJob,
    values: *mut UrActionValues,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` is a live handle and `values` has its own room for `count` items.
        let (player, values) = unsafe { (&borrow(player, "player")?.0, items_mut(values, count, "values")?) };
        // SAFETY: unless NULL, `positions` and `rolls` hold `count` items.
        let (positions, rolls) = unsafe { (items(positions, count, "positions")?, items(rolls, count, "rolls")?) };
        // SAFETY: unless NULL, `job` is a live handle.
        let job = unsafe { job_of(job) };
        let decisions = decisions_of(positions, rolls, &job)?;
        Ok(player.analyse_into(&decisions, values, &job, |analysis| MaybeUninit::new(analysis.into()))?)
    })
}
