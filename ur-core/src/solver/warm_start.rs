//! A first guess at a block's values, from finished blocks that differ by one step on the exit squares.

use super::{
    block::Segment,
    shape::{Class, Shape},
};

/// The blocks that a guess is made from: none, one, or two and then the one that has both of their steps.
pub(super) fn neighbours(shape: &Shape, [mover, opponent]: [Class; 2]) -> Vec<[Class; 2]> {
    // With as many loose pieces, the blocks are laid out alike.
    let is_step_on = |from, to| shape.loose(to) == shape.loose(from) && shape.advance(to) == shape.advance(from) + 1;
    match [mover, opponent].map(|from| shape.classes().find(|&to| is_step_on(from, to))) {
        [Some(mover_on), Some(opponent_on)] => {
            vec![[mover_on, opponent], [mover, opponent_on], [mover_on, opponent_on]]
        }
        [Some(mover_on), None] => vec![[mover_on, opponent]],
        [None, Some(opponent_on)] => vec![[mover, opponent_on]],
        [None, None] => Vec::new(),
    }
}

/// Writes the guess, given the values of the [`neighbours`]. Without any it leaves `values` alone.
pub(super) fn guess(neighbours: &[&[Segment]], values: &mut [Segment]) {
    match *neighbours {
        // A step is worth about the same whether or not the other side has made one.
        [one, other, both] => {
            for (value, ((one, other), both)) in values.iter_mut().zip(one.iter().zip(other).zip(both)) {
                value.0 = std::array::from_fn(|at| one.0[at] + other.0[at] - both.0[at]);
            }
        }
        [one] => values.copy_from_slice(one),
        _ => {}
    }
}
