//! Players that ask the caller's own policy.

use std::sync::Arc;

use libc::{c_char, c_int, c_void};
use ur_core::{Answer, Decision, Error, ErrorKind, Player, Policy, PolicyOptions, ValueKind};

use crate::{
    batch::UR_ACTIONS,
    boundary::{guard, narrow, null, out, out_of_range, seed, text},
    error::UrStatus,
    player::{UR_SCALE_NONE, UR_SCALE_UTILITY, UR_SCALE_WIN_CHANCE, UrPlayer},
    position::UrPosition,
    squares::UR_NONE,
};

/// Answers `count` decisions and returns 0; anything else ends the call with UR_EVALUATOR_FAILED. The positions share
/// their rules, and each roll has a move: in a game, two or more.
///
/// For each, write its item of `actions`, or leave that UR_NONE and fill its row of UR_ACTIONS `scores`. The legal
/// action with the highest score is then taken, and the scores of the others are not read. It is called on all of a
/// job's threads at once; a job of one thread uses only the calling thread.
pub type UrPolicy = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        positions: *const UrPosition,
        rolls: *const u8,
        plies: *const u64,
        count: usize,
        actions: *mut i32,
        scores: *mut f64,
    ) -> c_int,
>;

struct Callback {
    policy: UrPolicy,
    context: *mut c_void,
}

// SAFETY: `context` is only passed to `policy`, which any thread may call with it.
unsafe impl Send for Callback {}
// SAFETY: no field changes, and many threads may call `policy` with `context` at once.
unsafe impl Sync for Callback {}

impl Policy for Callback {
    fn answer(&self, decisions: &[Decision]) -> ur_core::Result<Vec<Answer>> {
        let (policy, count) = (self.policy.expect("it was checked"), decisions.len());
        let parts = |decision: &Decision| (decision.position.code(), decision.roll.steps(), decision.ply);
        let (codes, rolls, plies): (Vec<_>, Vec<_>, Vec<_>) = decisions.iter().map(parts).collect();
        let (mut actions, mut scores) = (vec![UR_NONE; count], vec![[f64::NAN; UR_ACTIONS]; count]);
        // SAFETY: `policy` can be called with `context` while its player lives, and every array has `count` items or rows.
        let status = unsafe {
            let (actions, scores) = (actions.as_mut_ptr(), scores.as_mut_ptr().cast());
            policy(self.context, codes.as_ptr(), rolls.as_ptr(), plies.as_ptr(), count, actions, scores)
        };
        if status != 0 {
            return Err(Error::new(ErrorKind::Evaluator, "the policy reported a failure"));
        }
        let answer = |(action, scores)| if action == UR_NONE { Answer::Scores(scores) } else { Answer::Action(action) };
        Ok(actions.into_iter().zip(scores).map(answer).collect())
    }
}

/// Makes a player called `name` that asks `policy`, and takes any of its best moves at random. An illegal action, or
/// NaN for a legal one, fails the call that asked, with the details `position` and `roll`.
///
/// `scale` is UR_SCALE_NONE if only the order of the scores matters, UR_SCALE_UTILITY if they are gains in steps as in
/// a dataset, or UR_SCALE_WIN_CHANCE. With one of those two, a `depth` above 1 has the policy value the last ply of an
/// expectimax search. `batch_size` is about how many decisions to ask for at once, or 0 for 1,024. Unless it is NULL,
/// the seed fixes how ties are broken outside matches, datasets and environments, whose own seeds do that.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL, `seed_bytes` holds `seed_length` bytes, and `player` is writable. Until the player
/// and its copies are freed, `policy` can be called with `context` by each thread that works for them, and by several
/// at once.
/// The caller owns `*player` and frees it with `ur_player_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_new_with_policy(
    name: *const c_char,
    policy: UrPolicy,
    context: *mut c_void,
    scale: i32,
    depth: i32,
    batch_size: usize,
    seed_bytes: *const u8,
    seed_length: usize,
    player: *mut *mut UrPlayer,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `name` ends in a NUL and `player` is writable.
        let (name, player) = unsafe { (text(name, "name")?, out(player, "player")?) };
        policy.ok_or_else(|| null("policy"))?;
        let values = match scale {
            UR_SCALE_NONE => ValueKind::None,
            UR_SCALE_UTILITY => ValueKind::Utility,
            UR_SCALE_WIN_CHANCE => ValueKind::WinChance,
            _ => return Err(out_of_range("scale", scale)),
        };
        let mut options = PolicyOptions::named(name).with_values(values).with_depth(narrow(depth, "depth")?);
        if batch_size > 0 {
            options = options.with_batch_size(batch_size);
        }
        if !seed_bytes.is_null() {
            // SAFETY: `seed_bytes` holds `seed_length` bytes.
            options = options.with_seed(unsafe { seed(seed_bytes, seed_length) }?);
        }
        player.put_new(UrPlayer(Player::with_policy(Arc::new(Callback { policy, context }), options)?))
    })
}
