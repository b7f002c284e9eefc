//! What a network learns from: positions after a move, each with its label.

use crate::{Error, Evaluator, Job, Move, Moves, Position, Result, Value, expectimax::Steps, machine::list_for};

pub(super) const EXAMPLES: &str = "a list of so many examples";

/// The position after a move. The examples of one decision follow each other, best first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Example {
    /// The position to value. It is not won.
    pub position: Position,
    /// What the move is worth to the side that made it, from 0 (a loss) to 1 (a win).
    pub worth: f32,
    /// Whether the move passed the turn, so that the position is worth `1 - worth` to its side to move.
    pub passes: bool,
    /// How many examples back the best move of the same decision is.
    pub rank: u8,
}

impl Example {
    /// The examples for legal moves, each with its win chance or its `expectimax:D` utility.
    ///
    /// Neighbours with the same position and roll are one decision. A move that wins gives no example.
    pub fn of_moves(moves: &[(Position, Move, Value)]) -> Result<Vec<Self>> {
        Self::of_moves_watched(moves, &Job::new())
    }

    /// Like [`of_moves`](Self::of_moves), with a job that can cancel it.
    #[doc(hidden)]
    pub fn of_moves_watched(moves: &[(Position, Move, Value)], job: &Job) -> Result<Vec<Self>> {
        let mut examples = list_for(moves.len(), EXAMPLES)?;
        let alike = moves.chunk_by(|a, b| (a.0, a.1.roll()) == (b.0, b.1.roll()));
        for (index, decision) in alike.flat_map(|alike| alike.chunks(Moves::MAX)).enumerate() {
            job.check_at(index)?;
            let start = examples.len();
            for &(before, chosen, value) in decision {
                let position = before.require_no_strays()?.play(chosen)?;
                examples.extend(Self::after(before, position, worth(before, value)?));
            }
            Self::rank(&mut examples[start..]);
        }
        Ok(examples)
    }

    /// Sorts and numbers the examples of one decision.
    #[inline]
    pub(super) fn rank(decision: &mut [Self]) {
        decision.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        for (rank, example) in (0..).zip(decision) {
            example.rank = rank;
        }
    }

    /// The example for a ply from `before` to `position`, unless it wins.
    #[inline]
    pub(super) fn after(before: Position, position: Position, worth: f32) -> Option<Self> {
        (!position.is_won()).then_some(Self { position, worth, passes: position.side != before.side, rank: 0 })
    }
}

/// A move's value as an [`Example::worth`], from 0 to 1.
pub(super) fn worth(before: Position, value: Value) -> Result<f32> {
    let worth = match value {
        Value::WinChance(chance) => chance,
        Value::Utility(gain) => {
            // A utility is the gain over the lead before the move.
            let (mut lead, scale) = ([0.0], Steps.scale(before.rules)?);
            Steps.evaluate(&[before], &mut lead)?;
            0.5 + (gain + lead[0]) / (2.0 * scale.win())
        }
        Value::Score(_) => return Err(Error::bad_argument("a network learns from win chances or utilities")),
    };
    // Rounding in a file's decimals may overshoot a little.
    if (-0.001..=1.001).contains(&worth) {
        return Ok(worth.clamp(0.0, 1.0));
    }
    Err(Error::bad_argument(format!("a move from '{before}' cannot be worth {value}")))
}
