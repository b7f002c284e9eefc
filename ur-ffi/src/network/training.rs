//! What a trainer needs: labelled examples, their inputs, and a network made from its weights.

use ur_core::{
    Evaluator, Position, Scale, Value,
    expectimax::Steps,
    network::{ACTIVE_ROWS, Encoding, Example, LAYER_WIDTHS, Network, Sampling, Teacher},
};

use super::{UrNetwork, win_of};
use crate::{
    boundary::{
        borrow, check_each, fill, fill_checked, free, guard, items, items_mut, narrow, out, out_of_range, put_items,
        seed,
    },
    dice::roll_of,
    error::UrStatus,
    job::{UrJob, default_job, job_of},
    moves::UrMove,
    player::{UR_SCALE_UTILITY, UR_SCALE_WIN_CHANCE},
    position::UrPosition,
    rules::{UrRules, rules_of},
    table::UrTable,
};

/// The input rows that a position switches on.
pub const UR_ACTIVE_ROWS: usize = 11;

const _: () = assert!(UR_ACTIVE_ROWS == ACTIVE_ROWS);

/// The sizes of the network for one rule set.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrNetworkShape {
    /// The input rows.
    pub rows: u32,
    /// The simple facts that a row can show.
    pub traits: u32,
    /// The copies of the dense layers.
    pub buckets: u32,
    /// The width of the rows, and of the two dense layers.
    pub widths: [u32; 3],
    /// All the weights.
    pub weights: u32,
}

/// A position's inputs.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrFeatures {
    /// The rows to sum.
    pub rows: [u16; UR_ACTIVE_ROWS],
    /// Which copy of the dense layers values it.
    pub bucket: u16,
}

/// The position after a move. The examples of one decision follow each other, best first.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrExample {
    /// The position to value. It is not won.
    pub position: UrPosition,
    /// What the move is worth to the side that made it, from 0 (a loss) to 1 (a win).
    pub worth: f32,
    /// 1 if the move passed the turn, so that the position is worth 1 minus `worth` to its side to move.
    pub passes: u16,
    /// How many examples back the best move of the same decision is.
    pub rank: u16,
}

impl From<Example> for UrExample {
    fn from(example: Example) -> Self {
        let Example { position, worth, passes, rank, .. } = example;
        Self { position: position.code(), worth, passes: passes.into(), rank: rank.into() }
    }
}

/// A source of labelled examples.
pub struct UrTeacher(Teacher);

/// The sizes of the network for these rules.
///
/// # Safety
/// Unless NULL, `shape` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_network_shape(rules: UrRules, shape: *mut UrNetworkShape) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `shape` is writable.
        let shape = unsafe { out(shape, "shape") }?;
        let encoding = Encoding::new(rules_of(rules)?);
        shape.put(UrNetworkShape {
            rows: encoding.rows() as u32,
            traits: encoding.trait_count() as u32,
            buckets: encoding.buckets() as u32,
            widths: LAYER_WIDTHS.map(|width| width as u32),
            weights: encoding.weight_count() as u32,
        })
    })
}

/// For each input row in turn, 1 or 0 for each simple fact: that a side has a piece on a square, or at least so many
/// in its hand, or at home. Rows learn faster when they share weights for these.
///
/// # Safety
/// Unless NULL, `traits` has room for `capacity` items and `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_network_traits(
    rules: UrRules,
    traits: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    guard(|| {
        let shown: Vec<_> = Encoding::new(rules_of(rules)?).traits().map(u8::from).collect();
        // SAFETY: unless NULL, `traits` has room for `capacity` items and `count` is writable.
        unsafe { put_items(shown, traits, capacity, count) }
    })
}

/// Writes the inputs of `count` positions of these rules, none of them won. A bad one has the detail `index`.
///
/// # Safety
/// Unless NULL, `positions` holds `count` items and `features` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_network_features(
    rules: UrRules,
    positions: *const UrPosition,
    count: usize,
    features: *mut UrFeatures,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `features` has its own room for `count` items.
        let features = unsafe { items_mut(features, count, "features") }?;
        // SAFETY: unless NULL, `positions` holds `count` items.
        let positions = unsafe { items(positions, count, "positions") }?;
        let encoding = Encoding::new(rules_of(rules)?);
        fill_checked(features, positions, |code| {
            let found = encoding.features(Position::from_code(*code)?)?;
            Ok(UrFeatures { rows: found.rows, bucket: found.bucket.into() })
        })
    })
}

/// Quantises a trainer's weights. The sigmoid of the logit runs from a loss to a win; `win` is as in UrNetworkInfo.
///
/// The order is: for each input row, its weights and what it adds to the logit; then for each bucket, the units
/// of both dense layers (each with its weights, its bias and its weight in the logit) and the logit's bias.
///
/// # Safety
/// Unless NULL, `weights` holds `count` items and `network` is writable.
/// The caller owns `*network` and frees it with `ur_network_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_network_from_weights(
    rules: UrRules,
    win: f32,
    weights: *const f32,
    count: usize,
    network: *mut *mut UrNetwork,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `weights` holds `count` items and `network` is writable.
        let (network, weights) = unsafe { (out(network, "network")?, items(weights, count, "weights")?) };
        let scale = if win == 0.0 { Scale::WinChance } else { Scale::ZeroSum { win } };
        network.put_new(Network::from_weights(rules_of(rules)?, scale, weights)?.into())
    })
}

/// Makes examples from `count` legal moves, of which it reads `from`, `to` and `roll`, and their values.
///
/// `scale` is UR_SCALE_WIN_CHANCE, or UR_SCALE_UTILITY for those of `expectimax:D`. Neighbours with the same position
/// and roll are one decision. `examples` has room for `count`; a move that wins gives none, so `*made` may be less.
///
/// # Safety
/// Unless NULL, `positions`, `moves` and `values` hold `count` items, `examples` has its own room for `count` items,
/// and `made` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_examples_of_moves(
    positions: *const UrPosition,
    moves: *const UrMove,
    values: *const f32,
    count: usize,
    scale: i32,
    examples: *mut UrExample,
    made: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `examples` has its own room for `count` items and `made` is writable.
        let (examples, made) = unsafe { (items_mut(examples, count, "examples")?, out(made, "made")?) };
        // SAFETY: unless NULL, `positions` and `moves` hold `count` items.
        let (positions, moves) = unsafe { (items(positions, count, "positions")?, items(moves, count, "moves")?) };
        // SAFETY: unless NULL, `values` holds `count` items.
        let values = unsafe { items(values, count, "values") }?;
        let scale = match scale {
            UR_SCALE_WIN_CHANCE => Value::WinChance,
            UR_SCALE_UTILITY => Value::Utility,
            _ => return Err(out_of_range("scale", scale)),
        };
        let rows = positions.iter().zip(moves);
        let valued = check_each(rows.zip(values), |((code, chosen), value)| {
            let position = Position::from_code(*code)?;
            Ok((position, position.find_move(chosen.name()?, roll_of(chosen.roll)?)?, scale(*value)))
        })?;
        let found = Example::of_moves_watched(&valued, &default_job())?;
        fill(examples, found.iter().map(|&example| example.into()));
        made.put(found.len())
    })
}

/// What a win is worth to a network that learns from `expectimax:D` under these rules: 112 in finkel.
///
/// # Safety
/// Unless NULL, `win` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_network_utility_win(rules: UrRules, win: *mut f32) -> UrStatus {
    // SAFETY: unless NULL, `win` is writable.
    guard(|| unsafe { out(win, "win")?.put(win_of(Steps.scale(rules_of(rules)?)?)) })
}

/// A teacher that labels with the table's win chances. It keeps the table, whose handle may then be freed.
///
/// # Safety
/// Unless NULL, `table` is a live handle and `teacher` is writable.
/// The caller owns `*teacher` and frees it with `ur_teacher_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_teacher_new_perfect(table: *const UrTable, teacher: *mut *mut UrTeacher) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `table` is a live handle and `teacher` is writable.
        let (teacher, table) = unsafe { (out(teacher, "teacher")?, borrow(table, "table")?) };
        teacher.put_new(UrTeacher(Teacher::perfect(table.0.clone())))
    })
}

/// A teacher that labels as `expectimax:depth` does. Unless a sweep is kept, it first makes one on the job's threads.
///
/// # Safety
/// Unless NULL, `job` is a live handle that no thread is changing, and `teacher` is writable.
/// The caller owns `*teacher` and frees it with `ur_teacher_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_teacher_new_expectimax(
    rules: UrRules,
    depth: i32,
    job: *const UrJob,
    teacher: *mut *mut UrTeacher,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `job` is a live handle and `teacher` is writable.
        let (teacher, job) = unsafe { (out(teacher, "teacher")?, job_of(job)) };
        teacher.put_new(UrTeacher(Teacher::expectimax(rules_of(rules)?, narrow(depth, "depth")?, &job)?))
    })
}

/// Frees a teacher.
///
/// # Safety
/// Unless NULL, `teacher` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_teacher_free(teacher: *mut UrTeacher) {
    // SAFETY: unless NULL, `teacher` is a live handle in its last use.
    unsafe { free(teacher) }
}

/// Draws `count` examples, which depend on the seed alone, on the calling thread.
///
/// The share `uniform` comes from uniformly drawn positions, and the rest from the teacher's games. A move that is
/// worth `close_call` less than the best is kept half as often as its equal; 0 keeps every move.
///
/// # Safety
/// Unless NULL, `teacher` is a live handle, `seed_bytes` holds `seed_length` bytes, `job` is a live handle that no
/// thread is changing, and `examples` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_teacher_examples(
    teacher: *const UrTeacher,
    seed_bytes: *const u8,
    seed_length: usize,
    uniform: f32,
    close_call: f32,
    job: *const UrJob,
    examples: *mut UrExample,
    count: usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `teacher` is a live handle and `examples` has its own room for `count` items.
        let (teacher, examples) = unsafe { (&borrow(teacher, "teacher")?.0, items_mut(examples, count, "examples")?) };
        // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes and `job` is a live handle.
        let (seed, job) = unsafe { (seed(seed_bytes, seed_length)?, job_of(job)) };
        let mut sampling = Sampling::default();
        (sampling.uniform, sampling.close_call) = (uniform, close_call);
        let drawn = teacher.examples(&seed, sampling, count, &job)?;
        fill(examples, drawn.into_iter().map(UrExample::from));
        Ok(())
    })
}
