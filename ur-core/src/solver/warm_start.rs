//! A first guess at a block's values, from finished blocks that differ by one step on the exit squares.

use std::array;

use super::{
    block::Segment,
    shape::{Class, Shape},
};

/// About what a side gains in an even game when a piece on an exit square has gone home.
const GOING_HOME: f32 = 0.05;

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

/// Writes the guess for a block. Without [`neighbours`] it leaves `values` alone.
pub(super) fn guess<'a>(
    shape: &Shape,
    block: [Class; 2],
    values_of: impl Fn([Class; 2]) -> &'a [Segment],
    values: &mut [Segment],
) {
    match neighbours(shape, block)[..] {
        // A step is worth about the same whether or not the other side has made one.
        [one, other, both] => {
            let [one, other, both] = [one, other, both].map(values_of);
            for (value, ((one, other), both)) in values.iter_mut().zip(one.iter().zip(other).zip(both)) {
                value.0 = array::from_fn(|at| one.0[at] + other.0[at] - both.0[at]);
            }
        }
        [one] => {
            let [mover, opponent] = [0, 1].map(|side| f32::from(shape.home(one[side]) - shape.home(block[side])));
            let gain = GOING_HOME * (opponent - mover);
            for (value, one) in values.iter_mut().zip(values_of(one)) {
                value.0 = one.0.map(|value| value + gain * (1.0 - value * value));
            }
        }
        _ => {}
    }
}
