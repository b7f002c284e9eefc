//! Any evaluator at the leaves.

use super::{node::Node, resources::reserve, tree::Leaves};
use crate::{Error, ErrorKind, Evaluator, Position, Result, Rules};

/// An evaluator whose values are checked before the search relies on them.
pub(super) struct Model<'a> {
    pub evaluator: &'a dyn Evaluator,
    pub rules: Rules,
}

impl Leaves for Model<'_> {
    const BATCH: usize = 1 << 16;

    fn evaluate(&self, nodes: &[Node], values: &mut [f32], positions: &mut Vec<Position>) -> Result<()> {
        positions.clear();
        reserve(positions, nodes.len())?;
        positions.extend(nodes.iter().map(|node| node.position(self.rules)));
        self.evaluator.evaluate(positions, values)?;
        let Some((value, position)) = values.iter().zip(positions).find(|(value, _)| !value.is_finite()) else {
            return Ok(());
        };
        let message = format!("the evaluator gave {value} for '{position}'; a value must be a finite number");
        Err(Error::new(ErrorKind::Evaluator, message).with_detail("position", position).with_detail("value", value))
    }
}
