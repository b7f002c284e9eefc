//! The order in which tiles are visited: the most advanced first, so that most moves lead to fresh values.

use std::cmp::Reverse;

use super::shape::{ENTRY_SQUARES, Shape, SharedFilling};
use crate::board::army::sum_of_steps;

/// The first shared squares, whose fillings are visited together because their tiles fit in a core's cache.
const NEAR_SQUARES: u32 = 5;

/// Fillings of the shared squares in which the *far* pieces, those beyond the near squares, stand at the same steps,
/// whoever owns them.
///
/// A move that leads out of a chunk changes the sum of those steps, and a lost turn stays in the chunk. So chunks with
/// the same sum can be worked on at once.
pub(super) struct Chunk {
    pub far_steps: i32,
    pub fillings: Vec<SharedFilling>,
}

/// What the fillings of one chunk have in common. Chunks are ordered by it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ChunkKey {
    far_steps: i32,
    /// The steps at which either side has a far piece, and those at which both have.
    either: u16,
    both: u16,
}

impl ChunkKey {
    fn of(shared: SharedFilling) -> Self {
        let [mover, opponent] = [shared.mover, shared.opponent].map(|mask| mask >> NEAR_SQUARES << NEAR_SQUARES);
        let steps = |mask: u16| sum_of_steps(u32::from(mask) << ENTRY_SQUARES);
        Self { far_steps: steps(mover) + steps(opponent), either: mover | opponent, both: mover & opponent }
    }
}

/// Every filling of the shared squares, in an order in which a move that captures nothing leads to an earlier one.
pub(super) fn chunks(shape: &Shape) -> Vec<Chunk> {
    let fits = |mask: &u16| mask.count_ones() as u8 <= shape.rules.pieces();
    let masks: Vec<u16> = (0..1 << shape.shared_squares).filter(fits).collect();
    let mut fillings = Vec::new();
    for &mover in &masks {
        let taken = shape.mirror(mover);
        for &opponent in masks.iter().filter(|&&opponent| opponent & taken == 0) {
            let shared = SharedFilling { mover, opponent };
            fillings.push((ChunkKey::of(shared), shape.numeral(shared) as u32, shared));
        }
    }
    fillings.sort_unstable_by_key(|&(key, numeral, _)| Reverse((key, numeral)));
    let runs = fillings.chunk_by(|(a, ..), (b, ..)| a == b);
    runs.map(|run| Chunk { far_steps: run[0].0.far_steps, fillings: run.iter().map(|&(.., shared)| shared).collect() })
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::Rules;

    /// Threads share tiles without locks on the strength of this.
    #[test]
    fn no_move_joins_two_chunks_with_one_sum() {
        for rules in ["pieces=4 safe_rosettes=0", "blitz pieces=3"].map(|text| text.parse::<Rules>().unwrap()) {
            let shape = Shape::new(rules);
            let chunks = chunks(&shape);
            let fillings =
                || chunks.iter().enumerate().flat_map(|(at, chunk)| chunk.fillings.iter().map(move |f| (at, *f)));
            let homes: HashMap<_, _> = fillings().map(|(at, shared)| (shape.numeral(shared), at)).collect();
            for (at, shared) in fillings() {
                let can_enter = (shared.mover.count_ones() as u8) < rules.pieces();
                let position = shape.position([0, 0], shared, [8 * u8::from(can_enter), 0]);
                let moves = rules.chances().flat_map(|(roll, _)| position.moves(roll));
                for next in moves.map(|chosen| position.play_unchecked(chosen)).chain([position.passed()]) {
                    let other = homes[&shape.numeral(shape.shared_of(next))];
                    assert!(other == at || chunks[other].far_steps != chunks[at].far_steps, "{position} to {next}");
                }
            }
        }
    }
}
