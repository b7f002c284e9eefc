//! Players that search with the caller's own evaluator.

use std::sync::Arc;

use libc::{c_char, c_int, c_void};
use ur_core::{Error, ErrorKind, Evaluator, Player, Position, Rules, Scale, expectimax::Steps};

use crate::{
    boundary::{borrow, guard, narrow, null, out, out_of_range, text},
    error::UrStatus,
    player::{UR_SCALE_UTILITY, UR_SCALE_WIN_CHANCE, UrPlayer},
    position::UrPosition,
};

/// Writes each position's value for its side to move, before that side rolls, and returns 0; anything else ends
/// the call with UR_EVALUATOR_FAILED. No position is won. A position and its mirror image must have the same
/// value. It is called on all of a job's threads at once; a job of one thread uses only the calling thread.
pub type UrEvaluate = Option<
    unsafe extern "C" fn(context: *mut c_void, positions: *const UrPosition, count: usize, values: *mut f32) -> c_int,
>;

struct Callback {
    evaluate: unsafe extern "C" fn(*mut c_void, *const UrPosition, usize, *mut f32) -> c_int,
    context: *mut c_void,
    /// `None` for steps, whose win depends on the rules.
    scale: Option<Scale>,
}

// SAFETY: `context` is only passed to `evaluate`, which any thread may call with it.
unsafe impl Send for Callback {}
// SAFETY: no field changes, and many threads may call `evaluate` with `context` at once.
unsafe impl Sync for Callback {}

impl Evaluator for Callback {
    fn scale(&self, rules: Rules) -> ur_core::Result<Scale> {
        self.scale.map_or_else(|| Steps.scale(rules), Ok)
    }

    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> ur_core::Result<()> {
        let codes: Vec<_> = positions.iter().map(|position| position.code()).collect();
        let count = codes.len().min(values.len());
        // SAFETY: `evaluate` can be called with `context` while its player lives, and both arrays hold `count` items.
        let status = unsafe { (self.evaluate)(self.context, codes.as_ptr(), count, values.as_mut_ptr()) };
        if status == 0 { Ok(()) } else { Err(Error::new(ErrorKind::Evaluator, "the evaluator reported a failure")) }
    }
}

/// Makes a player that searches by expectimax with `evaluate` at its leaves; `depth` 1 is one evaluation a move.
///
/// `scale` says what the values mean: UR_SCALE_WIN_CHANCE, or UR_SCALE_UTILITY, where one side's gain is the
/// other's loss and a win is worth `win` (0 for what it is worth in steps: 112 in finkel). The player keeps
/// `evaluate` and `context`.
///
/// # Safety
/// Unless NULL, `player` is writable. Until the player and its copies are freed, `evaluate` can be called with
/// `context` by each thread that works for them, and by several at once.
/// The caller owns `*player` and frees it with `ur_player_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_new_with_evaluator(
    evaluate: UrEvaluate,
    context: *mut c_void,
    depth: i32,
    scale: i32,
    win: f32,
    player: *mut *mut UrPlayer,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` is writable.
        let player = unsafe { out(player, "player") }?;
        let evaluate = evaluate.ok_or_else(|| null("evaluate"))?;
        let scale = match scale {
            UR_SCALE_WIN_CHANCE => Some(Scale::WinChance),
            UR_SCALE_UTILITY if win.is_finite() && win >= 0.0 => (win > 0.0).then_some(Scale::ZeroSum { win }),
            UR_SCALE_UTILITY => return Err(out_of_range("win", win)),
            _ => return Err(out_of_range("scale", scale)),
        };
        let made = Player::with_evaluator(Arc::new(Callback { evaluate, context, scale }), narrow(depth, "depth")?)?;
        player.put_new(UrPlayer(made))
    })
}

/// Makes a copy of a player with an evaluator that takes any of its best moves at random. The original takes the one
/// that level 1 would, which flatters an evaluator that has learned nothing.
///
/// # Safety
/// Unless NULL, `player` is a live handle and `copy` is writable.
/// The caller owns `*copy` and frees it with `ur_player_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_with_random_ties(player: *const UrPlayer, copy: *mut *mut UrPlayer) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` is a live handle and `copy` is writable.
        let (player, copy) = unsafe { (borrow(player, "player")?, out(copy, "copy")?) };
        copy.put_new(UrPlayer(player.0.with_random_ties()?))
    })
}

/// Makes a copy of a player with an evaluator, under a name of your own in place of `custom:D`.
///
/// # Safety
/// Unless NULL, `player` is a live handle, `name` ends in a NUL, and `copy` is writable.
/// The caller owns `*copy` and frees it with `ur_player_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_with_name(
    player: *const UrPlayer,
    name: *const c_char,
    copy: *mut *mut UrPlayer,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` is a live handle, `name` ends in a NUL, and `copy` is writable.
        let (player, name, copy) = unsafe { (borrow(player, "player")?, text(name, "name")?, out(copy, "copy")?) };
        copy.put_new(UrPlayer(player.0.named(name)?))
    })
}
