//! A first guess at a block's values, from finished blocks that differ by one step on the exit squares.

use super::{
    block::Segment,
    shape::{Class, Shape},
};

/// Leaves `values` alone if there is no such block. `finished` gives the values of one.
pub(super) fn guess<'a>(
    shape: &Shape,
    [mover, opponent]: [Class; 2],
    finished: impl Fn([Class; 2]) -> &'a [Segment],
    values: &mut [Segment],
) {
    // With as many loose pieces, the blocks are laid out alike.
    let step_on = |class| {
        shape
            .classes()
            .find(|&on| shape.loose(on) == shape.loose(class) && shape.advance(on) == shape.advance(class) + 1)
    };
    match (step_on(mover), step_on(opponent)) {
        (Some(mover_on), Some(opponent_on)) => {
            // A step is worth about the same whether or not the other side has made one.
            let [one, other, both] =
                [[mover_on, opponent], [mover, opponent_on], [mover_on, opponent_on]].map(finished);
            for (value, ((one, other), both)) in values.iter_mut().zip(one.iter().zip(other).zip(both)) {
                value.0 = std::array::from_fn(|at| one.0[at] + other.0[at] - both.0[at]);
            }
        }
        (Some(mover_on), None) => values.copy_from_slice(finished([mover_on, opponent])),
        (None, Some(opponent_on)) => values.copy_from_slice(finished([mover, opponent_on])),
        (None, None) => {}
    }
}
