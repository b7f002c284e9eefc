//! From the values of moves to the value of a position before its roll.

use super::{Player, Value};
use crate::{
    Decision, Error, ErrorKind, Evaluator, Job, Position, Progress, Result, Roll, Rules, Scale, error::quoted,
    expectimax::Steps, machine::list_for,
};

/// Each makes up to eight decisions.
const POSITIONS_AT_ONCE: usize = 1 << 16;

/// What a player's values of moves mean.
#[derive(Clone, Copy)]
pub(crate) struct Worth {
    pub scale: Scale,
    /// Whether they count from the mover's lead in steps, as a dataset's utilities do.
    is_gain: bool,
}

impl Worth {
    pub const WIN_CHANCE: Self = Self::on(Scale::WinChance);

    pub const fn on(scale: Scale) -> Self {
        Self { scale, is_gain: false }
    }

    pub fn gain_in_steps(rules: Rules) -> Result<Self> {
        Ok(Self { scale: Steps.scale(rules)?, is_gain: true })
    }

    /// The value on the scale from which the moves of this position count.
    pub fn origin(self, position: Position) -> f32 {
        if self.is_gain { Steps::lead(position) as f32 } else { 0.0 }
    }

    /// Writes each position's mean value over the rolls, given a source of the best move's value in each decision.
    ///
    /// That source is asked only about moves that exist and do not win.
    pub fn before_the_roll(
        self,
        positions: &[Position],
        values: &mut [f32],
        best_values: impl FnOnce(&[Decision]) -> Result<Vec<f32>>,
    ) -> Result<()> {
        // Mirrored, so that a model sees one colour to move, whoever loses a turn.
        let turns = |position: &Position| [*position, position.passed().mirrored()];
        let open = positions.iter().filter(|position| !position.is_won());
        let decisions = open.flat_map(turns).flat_map(rolls).map(|(decision, _)| decision);
        let decisions: Vec<_> = decisions.filter(|decision| !decision.moves().is_empty() && !wins(*decision)).collect();
        let mut best = best_values(&decisions)?.into_iter();
        for (position, value) in positions.iter().zip(values) {
            *value = match position.winner() {
                Some(winner) if winner == position.side() => self.scale.win(),
                Some(_) => self.scale.for_opponent(self.scale.win()),
                None => self.with_lost_turns(turns(position).map(|turn| self.sum_over_rolls(turn, &mut best))),
            };
        }
        Ok(())
    }

    fn sum_over_rolls(self, position: Position, best_values: &mut impl Iterator<Item = f32>) -> Turn {
        let lead = self.origin(position);
        let mut turn = Turn { value_of_moves: 0.0, chance_lost: 0.0 };
        for (decision, chance) in rolls(position) {
            if decision.moves().is_empty() {
                turn.chance_lost += chance;
            } else if wins(decision) {
                turn.value_of_moves += chance * self.scale.win();
            } else {
                turn.value_of_moves += chance * (lead + best_values.next().expect("a value for each decision"));
            }
        }
        turn
    }

    /// A lost turn has no move to value. It is worth what the opponent's turn leaves, which may be lost in its turn,
    /// so the two values are the solution of two linear equations.
    fn with_lost_turns(self, [own, other]: [Turn; 2]) -> f32 {
        let whole = self.scale.for_opponent(0.0);
        let left_by_other = whole * (1.0 - other.chance_lost) - other.value_of_moves;
        (own.value_of_moves + own.chance_lost * left_by_other) / (1.0 - own.chance_lost * other.chance_lost)
    }
}

/// One side's turn in a position.
struct Turn {
    /// Over the rolls that have a move, the sum of each one's chance times its value.
    value_of_moves: f32,
    chance_lost: f32,
}

/// The decision of each roll that the dice can give, with its chance.
fn rolls(position: Position) -> impl Iterator<Item = (Decision, f32)> {
    let throws = f32::from(position.rules().throws());
    let decision = move |(roll, weight): (Roll, u8)| (Decision::new(position, roll), f32::from(weight) / throws);
    position.rules().chances().map(decision)
}

/// A side's last piece is the only one that it can move.
fn wins(decision: Decision) -> bool {
    decision.moves().next().is_some_and(|first| decision.position.play_unchecked(first).is_won())
}

impl Player {
    /// What each position is worth to its side to move, before it rolls: the mean over the rolls of its best move.
    ///
    /// The scale is that of the player's moves, but for expectimax it is the lead in steps and not the gain. A player
    /// that only ranks moves is refused. The positions must share their rules. Progress counts positions.
    pub fn value_positions(&self, positions: &[Position], job: &Job) -> Result<Vec<f32>> {
        let Some(rules) = Position::shared_rules(positions)? else { return Ok(Vec::new()) };
        self.check_rules(rules)?;
        let has_no_values = || {
            Error::new(ErrorKind::Unsupported, format!("{} only ranks moves, and gives no values", quoted(self.name())))
                .with_advice("roll the positions out instead")
        };
        let worth = self.strategy.worth(rules)?.ok_or_else(has_no_values)?;
        let thorough = self.strategy.valuing_forced_moves().map(|strategy| Self { strategy, ..self.clone() });
        let player = thorough.as_ref().unwrap_or(self);
        let mut values = list_for(positions.len(), "so many values")?;
        values.resize(positions.len(), 0.0);
        let total = positions.len() as u64;
        for (number, values) in values.chunks_mut(POSITIONS_AT_ONCE).enumerate() {
            let (first, count) = (number * POSITIONS_AT_ONCE, values.len());
            let part = job
                .relaying(|part| Progress { done: first as u64 + count as u64 * part.done / part.total.max(1), total });
            worth.before_the_roll(&positions[first..first + count], values, |decisions| {
                let mut best = vec![None; decisions.len()];
                player.analyse_into(decisions, &mut best, &part, |analysis| analysis.moves[0].value)?;
                let number = |value: Option<Value>| value.map(|value| value.number() as f32).ok_or_else(has_no_values);
                best.into_iter().map(number).collect()
            })?;
        }
        job.report(total, total)?;
        Ok(values)
    }
}
