//! Expectimax: the value of a move when both sides make the best of every roll, a fixed number of turns ahead.

mod steps;

use std::collections::HashMap;

pub use steps::Steps;

use crate::{DEPTH_MAX, Error, ErrorKind, Evaluator, Job, Move, Moves, Position, Result, Roll, Side};

/// The utility that the published dataset gives each legal move, in move order; the rest of the array is unused.
pub fn utilities(position: Position, roll: Roll, depth: u8, job: &Job) -> Result<[f32; Moves::MAX]> {
    Ok(move_values(&Steps, position, roll, depth, job)?.map(|value| value - Steps::lead(position) as f32))
}

/// The value of each legal move for the mover, in move order; the rest of the array is unused.
pub fn move_values(
    evaluator: &dyn Evaluator,
    position: Position,
    roll: Roll,
    depth: u8,
    job: &Job,
) -> Result<[f32; Moves::MAX]> {
    require_depth(depth, 1)?;
    let scale = evaluator.scale(position.require_no_strays()?.rules)?;
    let next: Vec<_> = position.moves(roll).map(|chosen| position.play_unchecked(chosen)).collect();
    let mut values = [0.0; Moves::MAX];
    position_values(evaluator, &next, depth - 1, &mut values[..next.len()], job)?;
    for (value, next) in values.iter_mut().zip(next).filter(|(_, next)| next.side != position.side) {
        *value = if next.is_won() { scale.win() } else { scale.for_opponent(*value) };
    }
    Ok(values)
}

/// Writes the value of each position for its side to move, before that side rolls.
pub fn position_values(
    evaluator: &dyn Evaluator,
    positions: &[Position],
    depth: u8,
    values: &mut [f32],
    job: &Job,
) -> Result<()> {
    require_depth(depth, 0)?;
    job.check()?;
    let Some(first) = positions.first() else { return Ok(()) };
    let scale = evaluator.scale(first.rules)?;
    let (mut next, mut known) = (Vec::new(), HashMap::new());
    let mut add = |position: Position| {
        if !position.is_won() && known.insert(position, 0.0).is_none() {
            next.push(position);
        }
    };
    for &position in positions {
        position.require_no_strays()?;
        add(if depth == 0 { position } else { position.passed() });
        for roll in Roll::ALL.into_iter().filter(|_| depth > 0) {
            position.moves(roll).for_each(|chosen| add(position.play_unchecked(chosen)));
        }
    }
    let mut found = vec![0.0; next.len()];
    if depth > 0 {
        position_values(evaluator, &next, depth - 1, &mut found, job)?;
    } else if !next.is_empty() {
        evaluator.evaluate(&next, &mut found)?;
    }
    if found.iter().any(|value| !value.is_finite()) {
        return Err(Error::new(ErrorKind::Evaluator, "the evaluator gave a value that is not finite"));
    }
    known.extend(next.into_iter().zip(found));
    for (value, &position) in values.iter_mut().zip(positions) {
        let worth = |next: Position| match next.winner() {
            Some(side) if side == position.side => scale.win(),
            Some(_) => scale.for_opponent(scale.win()),
            None if next.side == position.side => known[&next],
            None => scale.for_opponent(known[&next]),
        };
        let add_roll = |sum, (roll, weight)| {
            let best = position.moves(roll).map(|chosen| worth(position.play_unchecked(chosen))).reduce(f32::max);
            sum + f32::from(weight) / f32::from(first.rules.throws()) * best.unwrap_or_else(|| worth(position.passed()))
        };
        let is_leaf = depth == 0 || position.is_won();
        *value = if is_leaf { worth(position) } else { first.rules.chances().fold(0.0, add_roll) };
    }
    Ok(())
}

/// Among moves of equal utility, the one with the larger key ranks first, as in the published dataset.
pub(crate) fn tie_order(chosen: Move) -> impl Ord + Copy {
    let hand = (4, if chosen.side() == Side::Light { 0 } else { 2 });
    let (file, row) = chosen.from().square().map_or(hand, |square| (square.file(), square.row()));
    (row + 4 * (file % 4), chosen.from_step())
}

fn require_depth(depth: u8, least: u8) -> Result<()> {
    if (least..=DEPTH_MAX).contains(&depth) {
        return Ok(());
    }
    Err(Error::bad_argument(format!("a search depth is from {least} to {DEPTH_MAX}, not {depth}")))
}
