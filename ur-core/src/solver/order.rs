//! The order in which tiles are visited: the most advanced first, so that most moves lead to fresh values.

use std::cmp::Reverse;

use super::{
    method::Method,
    shape::{ENTRY_SQUARES, Group, Shape, SharedFilling},
};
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
    pub visits: Vec<Visit>,
}

#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub shared: SharedFilling,
    pub group: Group,
    /// The [slots](Slots) of the filling and of its mirror image.
    pub slots: [u16; 2],
    /// False if the mirror image comes earlier in the order.
    pub is_before_mirror: bool,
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
    fn of(shared: SharedFilling, near_squares: u32) -> Self {
        let [mover, opponent] = [shared.mover, shared.opponent].map(|mask| mask >> near_squares << near_squares);
        let steps = |mask: u16| sum_of_steps(u32::from(mask) << ENTRY_SQUARES);
        Self { far_steps: steps(mover) + steps(opponent), either: mover | opponent, both: mover & opponent }
    }
}

/// Every filling of the shared squares, in an order in which a move that captures nothing leads to an earlier one.
pub(super) fn chunks(shape: &Shape, method: Method) -> (Vec<Chunk>, Slots) {
    let key = |shared: SharedFilling| {
        if method == Method::Frozen {
            return (ChunkKey::of(shared, NEAR_SQUARES), 0, 0, shape.numeral(shared) as u32);
        }
        // A group's tiles have one size and as many moves, so taking them together keeps branches predictable.
        // The short route has so few fillings that it does best as one chunk.
        let near_squares = if shape.has_exits() { shape.shared_squares } else { NEAR_SQUARES };
        let [mover, opponent] = shared.group();
        // A group and its mirror image go in step.
        let numeral = shape.numeral(if mover < opponent { shared.passed() } else { shared }) as u32;
        (ChunkKey::of(shared, near_squares), mover + opponent, mover, numeral)
    };
    let mut fillings: Vec<_> = shape.shared_fillings().map(|shared| (key(shared), shared)).collect();
    fillings.sort_unstable_by_key(|&(key, _)| Reverse(key));
    let slots = Slots::new(*shape, fillings.iter().map(|&(_, shared)| shared));
    let visit = |&(own_key, shared): &(_, SharedFilling)| Visit {
        shared,
        group: shared.group(),
        slots: [shared, shared.passed()].map(|at| slots.of(at)),
        is_before_mirror: own_key >= key(shared.passed()),
    };
    let chunks = fillings.chunk_by(|(a, _), (b, _)| a.0 == b.0);
    let chunks =
        chunks.map(|chunk| Chunk { far_steps: chunk[0].0.0.far_steps, visits: chunk.iter().map(visit).collect() });
    let mut chunks: Vec<_> = chunks.collect();
    // Starting on the largest lets threads finish together.
    chunks.sort_by_key(|chunk| Reverse((chunk.far_steps, chunk.visits.len())));
    (chunks, slots)
}

/// Each tile's place in its group. Tiles are kept in the order of work, since memory is read fastest forwards.
pub(super) struct Slots {
    shape: Shape,
    by_numeral: Vec<u16>,
}

impl Slots {
    fn new(shape: Shape, fillings: impl Iterator<Item = SharedFilling>) -> Self {
        let (mut by_numeral, mut taken) = (vec![0; 3usize.pow(shape.shared_squares)], [[0; 8]; 8]);
        for shared in fillings {
            let [mover, opponent] = shared.group().map(usize::from);
            by_numeral[shape.numeral(shared)] = taken[mover][opponent];
            taken[mover][opponent] += 1;
        }
        Self { shape, by_numeral }
    }

    #[inline]
    pub fn of(&self, shared: SharedFilling) -> u16 {
        self.by_numeral[self.shape.numeral(shared)]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::Rules;

    /// Threads share tiles without locks on the strength of this.
    #[test]
    fn no_move_joins_two_chunks_with_one_sum() {
        let cases = [("pieces=4 safe_rosettes=0", Method::Frozen), ("blitz pieces=3", Method::Fastest)];
        for (rules, method) in cases.map(|(text, method)| (text.parse::<Rules>().unwrap(), method)) {
            let shape = Shape::new(rules);
            let (chunks, _) = chunks(&shape, method);
            let fillings = || {
                chunks
                    .iter()
                    .enumerate()
                    .flat_map(|(at, chunk)| chunk.visits.iter().map(move |visit| (at, visit.shared)))
            };
            let homes: HashMap<_, _> = fillings().map(|(at, shared)| (shape.numeral(shared), at)).collect();
            for (at, shared) in fillings() {
                let can_enter = shared.group()[0] < rules.pieces();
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
