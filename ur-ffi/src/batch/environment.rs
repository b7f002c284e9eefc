//! Games for reinforcement learning.

use ur_core::{
    Position,
    batch::{self, Environment, Stage},
};

use crate::{
    boundary::{Checked, borrow, borrow_mut, check_each, fill, free, guard, items, items_mut, out, out_of_range, seed},
    error::UrStatus,
    job::{UrJob, default_job, job_of},
    player::UrPlayer,
    position::UrPosition,
    rules::{UrRules, rules_of},
    squares::optional_side_of,
};

/// The learner has a legal move to make.
pub const UR_STAGE_PLAYING: i32 = 0;
/// A side has every piece home.
pub const UR_STAGE_WON: i32 = 1;
/// The game reached UR_PLY_CAP.
pub const UR_STAGE_CAPPED: i32 = 2;
/// The learner lost by an illegal action.
pub const UR_STAGE_FORFEITED: i32 = 3;
/// No game has begun.
pub const UR_STAGE_UNSTARTED: i32 = 4;
/// The most games in an environment.
pub const UR_ENVIRONMENT_GAMES_MAX: usize = 1048576;
/// The numbers that hold the state of one game.
pub const UR_ENVIRONMENT_STATE_WORDS: usize = 5;

const _: () = assert!(
    UR_STAGE_PLAYING == Stage::Playing as i32
        && UR_STAGE_WON == Stage::Won as i32
        && UR_STAGE_CAPPED == Stage::Capped as i32
        && UR_STAGE_FORFEITED == Stage::Forfeited as i32
        && UR_STAGE_UNSTARTED == Stage::Unstarted as i32
        && UR_ENVIRONMENT_GAMES_MAX == Environment::GAMES_MAX
        && UR_ENVIRONMENT_STATE_WORDS == Environment::STATE_WORDS
);

/// Games that a learner plays a move at a time, each with its own seed. Light always starts.
///
/// The learner is asked whenever it has a legal move. Where `opponent` is NULL it plays both sides. An illegal
/// action loses the game, and the step after a game's end begins that seed's next game.
pub struct UrEnvironment(Environment);

fn require_count(environment: &Environment, count: usize) -> Checked<()> {
    if count == environment.sights().len() { Ok(()) } else { Err(out_of_range("count", count)) }
}

/// Makes an environment of `count` games, from as many seeds and their lengths. Against an opponent the learner
/// has the side `seat`, or with UR_NONE one drawn for each game.
///
/// # Safety
/// Unless NULL, `seeds` and `seed_lengths` hold `count` items, each seed holds as many bytes as its length says,
/// and `environment` is writable.
/// The caller owns `*environment` and frees it with `ur_environment_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_environment_new(
    rules: UrRules,
    seat: i32,
    seeds: *const *const u8,
    seed_lengths: *const usize,
    count: usize,
    environment: *mut *mut UrEnvironment,
) -> UrStatus {
    guard(|| {
        if count > UR_ENVIRONMENT_GAMES_MAX {
            return Err(out_of_range("count", count));
        }
        // SAFETY: unless NULL, `seeds` and `seed_lengths` hold `count` items.
        let (seeds, lengths) = unsafe { (items(seeds, count, "seeds")?, items(seed_lengths, count, "seed_lengths")?) };
        let seeds = seeds.iter().zip(lengths).enumerate().map(|(index, (bytes, length))| {
            // SAFETY: unless NULL, each seed holds as many bytes as its length says.
            unsafe { seed(*bytes, *length) }.map_err(|failure| failure.of_item(index))
        });
        // SAFETY: unless NULL, `environment` is writable.
        let environment = unsafe { out(environment, "environment") }?;
        let games = Environment::from_each(rules_of(rules)?, optional_side_of(seat)?, seeds, &default_job())?;
        environment.put_new(UrEnvironment(games))
    })
}

/// Frees an environment.
///
/// # Safety
/// Unless NULL, `environment` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_environment_free(environment: *mut UrEnvironment) {
    // SAFETY: unless NULL, `environment` is a live handle in its last use.
    unsafe { free(environment) }
}

/// Begins every seed's next game. A failure changes nothing.
///
/// # Safety
/// Unless NULL, `environment` is a live handle that no other thread is using, `opponent` is a live handle, and `job` is
/// a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_environment_reset(
    environment: *mut UrEnvironment,
    opponent: *const UrPlayer,
    job: *const UrJob,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `environment` is a live handle in no other use.
        let environment = &mut unsafe { borrow_mut(environment, "environment") }?.0;
        // SAFETY: unless NULL, `opponent` and `job` are live handles.
        let (opponent, job) = unsafe { (opponent.as_ref(), job_of(job)) };
        Ok(environment.reset(opponent.map(|player| &player.0), &job)?)
    })
}

/// Begins the next game of each of the `count` seeds at its own position, in which the learner is the side to move.
/// A game whose first roll has no move there is passed over. A failure has the detail `index`, and changes nothing.
///
/// # Safety
/// Unless NULL, `environment` is a live handle that no other thread is using, and `positions` holds `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_environment_reset_at(
    environment: *mut UrEnvironment,
    positions: *const UrPosition,
    count: usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `environment` is a live handle in no other use.
        let environment = &mut unsafe { borrow_mut(environment, "environment") }?.0;
        require_count(environment, count)?;
        // SAFETY: unless NULL, `positions` holds `count` items.
        let codes = unsafe { items(positions, count, "positions") }?;
        Ok(environment.reset_at(&check_each(codes.iter(), |code| Ok(Position::from_code(*code)?))?)?)
    })
}

/// Takes an action in each of the `count` games, ignoring those for games that have ended. The opponent thinks on
/// the job's threads. A failure changes nothing.
///
/// # Safety
/// Unless NULL, `environment` is a live handle that no other thread is using, `actions` holds `count` items, `opponent`
/// is a live handle, and `job` is a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_environment_step(
    environment: *mut UrEnvironment,
    actions: *const i64,
    count: usize,
    opponent: *const UrPlayer,
    job: *const UrJob,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `environment` is a live handle in no other use.
        let environment = &mut unsafe { borrow_mut(environment, "environment") }?.0;
        require_count(environment, count)?;
        // SAFETY: unless NULL, `actions` holds `count` items, and `opponent` and `job` are live handles.
        let (actions, opponent, job) = unsafe { (items(actions, count, "actions")?, opponent.as_ref(), job_of(job)) };
        Ok(environment.step(actions, opponent.map(|player| &player.0), &job)?)
    })
}

/// What the learner sees of each of the `count` games.
///
/// It is each position's side to move; in self-play a game ends with the side that acted last. The reward is 1 if
/// that side has won and -1 if it has lost. The stage is a UR_STAGE_ constant, and the roll 0 unless it is playing.
///
/// # Safety
/// Unless NULL, `environment` is a live handle that no thread is changing, and `positions`, `rolls`, `rewards` and
/// `stages` have their own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_environment_observe(
    environment: *const UrEnvironment,
    count: usize,
    positions: *mut UrPosition,
    rolls: *mut u8,
    rewards: *mut f32,
    stages: *mut u8,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `environment` is a live handle.
        let environment = &unsafe { borrow(environment, "environment") }?.0;
        require_count(environment, count)?;
        // SAFETY: unless NULL, `positions`, `rolls`, `rewards` and `stages` have their own room for `count` items.
        let (positions, rolls, rewards, stages) = unsafe {
            (
                items_mut(positions, count, "positions")?,
                items_mut(rolls, count, "rolls")?,
                items_mut(rewards, count, "rewards")?,
                items_mut(stages, count, "stages")?,
            )
        };
        for (index, sight) in environment.sights().enumerate() {
            positions[index].write(sight.position.code());
            rolls[index].write(sight.roll.steps());
            rewards[index].write(sight.reward);
            stages[index].write(sight.stage as u8);
        }
        Ok(())
    })
}

/// What ur_batch_observations, ur_batch_action_masks and ur_batch_sides would make of the positions and rolls of
/// ur_environment_observe, several times faster. But a game that has ended allows the action 0, which it ignores,
/// so that no mask is empty.
///
/// # Safety
/// Unless NULL, `environment` is a live handle that no thread is changing, `observations` and `masks` have their own
/// room for `count` rows, and `sides` for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_environment_encode(
    environment: *const UrEnvironment,
    count: usize,
    observations: *mut u8,
    masks: *mut u8,
    sides: *mut i8,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `environment` is a live handle.
        let environment = &unsafe { borrow(environment, "environment") }?.0;
        require_count(environment, count)?;
        // SAFETY: unless NULL, `observations`, `masks` and `sides` have their own room for `count` rows or items.
        let (observations, masks, sides) = unsafe {
            (
                items_mut(observations.cast(), count, "observations")?,
                items_mut(masks.cast(), count, "masks")?,
                items_mut(sides, count, "sides")?,
            )
        };
        for (index, sight) in environment.sights().enumerate() {
            observations[index].write(batch::observation(sight.position, sight.roll));
            masks[index].write(sight.action_mask());
            sides[index].write(sight.position.side() as i8);
        }
        Ok(())
    })
}

/// Where each of the `count` games and its dice stand, in rows of UR_ENVIRONMENT_STATE_WORDS.
///
/// # Safety
/// Unless NULL, `environment` is a live handle that no thread is changing, and `words` has its own room for `count`
/// rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_environment_state(
    environment: *const UrEnvironment,
    count: usize,
    words: *mut u64,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `environment` is a live handle.
        let environment = &unsafe { borrow(environment, "environment") }?.0;
        require_count(environment, count)?;
        // SAFETY: unless NULL, `words` has its own room for `count` rows.
        let rows = unsafe { items_mut(words.cast(), count, "words") }?;
        fill(rows, environment.state());
        Ok(())
    })
}

/// Returns to the state of an environment with the same rules, seat and seeds. A failure changes nothing.
///
/// # Safety
/// Unless NULL, `environment` is a live handle that no other thread is using, and `words` holds `count` rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_environment_restore(
    environment: *mut UrEnvironment,
    count: usize,
    words: *const u64,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `environment` is a live handle in no other use.
        let environment = &mut unsafe { borrow_mut(environment, "environment") }?.0;
        require_count(environment, count)?;
        // SAFETY: unless NULL, `words` holds `count` rows.
        let rows = unsafe { items(words.cast(), count, "words") }?;
        Ok(environment.restore(rows)?)
    })
}
