//! Counting the ways in which a game can go on, in parts between which a job can cancel.

use crate::{Board, Job, Outcome, Position, Result, Rules};

/// [`Board::walk`] does so many plies in some milliseconds.
const UNCHECKED_DEPTH: u8 = 5;

/// [`Board::walk`], with a job that can cancel it.
pub fn walk(board: &Board, depth: u8, rules: Rules, job: &Job) -> Result<u64> {
    walk_from(board.under(rules), board.ply, depth, job)
}

fn walk_from(position: Position, ply: u64, depth: u8, job: &Job) -> Result<u64> {
    if depth <= UNCHECKED_DEPTH || Outcome::of(position, ply).is_some() {
        return Ok(Board { ply, ..position.board() }.walk(depth, position.rules));
    }
    job.check()?;
    let onward = |next| walk_from(next, ply + 1, depth - 1, job);
    let after_roll = |(roll, _)| match position.moves(roll) {
        moves if moves.is_empty() => onward(position.passed()),
        moves => moves.map(|chosen| onward(position.play_unchecked(chosen))).sum(),
    };
    position.rules.chances().map(after_roll).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_add_up_to_the_whole() {
        // The second has strays and too many pieces, and meets the ply cap.
        for (text, ply) in [("4xx2/8/4xx2 l 7 0 7 0", 0), ("l3xx1d/5ld1/d3xxl1 d 7 1 0 6", crate::PLY_CAP - 6)] {
            let board = Board { ply, ..text.parse().unwrap() };
            for rules in [Rules::FINKEL, Rules::MASTERS] {
                assert_eq!(walk(&board, 7, rules, &Job::new()).unwrap(), board.walk(7, rules));
            }
        }
    }
}
