//! The order in which tiles are visited: the most advanced first, so that most moves lead to fresh values.

use std::cmp::Reverse;

use super::shape::{ENTRY_SQUARES, Lane, Shape};
use crate::board::army::sum_of_steps;

/// The first lane squares, whose fillings are visited together because their tiles fit in a core's cache.
const NEAR_SQUARES: u32 = 5;

/// Fillings of the lane in which the pieces beyond the near squares stand at the same steps, whoever owns them.
///
/// A move or a lost turn that leads out of a chunk changes the level, so chunks of one level can be worked on at once.
pub(super) struct Chunk {
    /// The sum of those steps.
    pub level: i32,
    pub lanes: Vec<Lane>,
}

/// Every filling of the lane, in an order in which a move that captures nothing leads to an earlier one.
pub(super) fn chunks(shape: &Shape) -> Vec<Chunk> {
    let masks = (0..1u16 << shape.lane_squares).filter(|mask| mask.count_ones() as u8 <= shape.rules.pieces());
    let masks: Vec<_> = masks.map(|mask| (mask, shape.mirror(mask))).collect();
    let mut lanes = Vec::new();
    for &(mover, taken) in &masks {
        for lane in masks.iter().filter(|mask| mask.0 & taken == 0).map(|mask| Lane { mover, opponent: mask.0 }) {
            let far = [lane.mover, lane.opponent].map(|mask| mask >> NEAR_SQUARES << NEAR_SQUARES);
            let level: i32 = far.map(|mask| sum_of_steps(u32::from(mask) << ENTRY_SQUARES)).iter().sum();
            lanes.push(((level, far[0] | far[1], far[0] & far[1]), shape.numeral(lane) as u32, lane));
        }
    }
    lanes.sort_unstable_by_key(|&(chunk, numeral, _)| Reverse((chunk, numeral)));
    let chunk = |same: &[((i32, _, _), _, Lane)]| Chunk {
        level: same[0].0.0,
        lanes: same.iter().map(|entry| entry.2).collect(),
    };
    lanes.chunk_by(|a, b| a.0 == b.0).map(chunk).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::Rules;

    /// Threads share tiles without locks on the strength of this.
    #[test]
    fn no_move_joins_two_chunks_of_one_level() {
        for rules in ["pieces=4 safe_rosettes=0", "blitz pieces=3"].map(|text| text.parse::<Rules>().unwrap()) {
            let shape = Shape::new(rules);
            let chunks = chunks(&shape);
            let lanes = || chunks.iter().enumerate().flat_map(|(at, chunk)| chunk.lanes.iter().map(move |l| (at, *l)));
            let homes: HashMap<_, _> = lanes().map(|(at, lane)| (shape.numeral(lane), at)).collect();
            for (at, lane) in lanes() {
                let can_enter = (lane.mover.count_ones() as u8) < rules.pieces();
                let position = shape.position([0, 0], lane, [8 * u8::from(can_enter), 0]);
                let moves = rules.chances().flat_map(|(roll, _)| position.moves(roll));
                for next in moves.map(|chosen| position.play_unchecked(chosen)).chain([position.passed()]) {
                    let other = homes[&shape.numeral(shape.lane_of(next))];
                    assert!(other == at || chunks[other].level != chunks[at].level, "{position} to {next}");
                }
            }
        }
    }
}
