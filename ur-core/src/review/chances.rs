//! The win chances of a game's positions, and of all that are one ply from them.

use std::collections::HashMap;

use crate::{Error, ErrorKind, Evaluator, Game, Job, Outcome, PLY_CAP, Position, Result, Roll, Scale, Side};

/// Chances are whole multiples of one over this, so that their sums and differences are never rounded.
const GRID: f64 = (1u64 << 32) as f64;

/// How far a solved table's rounding can take a chance from the average of what follows it.
const ROUNDING: f64 = 1e-4;

const TURNS_PER_BATCH: usize = 256;

pub(super) struct Chances {
    /// The position after each number of plies.
    reached: Vec<Position>,
    /// The chance of the side to move. A position keeps one value, so that the figures add up even if the evaluator
    /// answers differently each time.
    known: HashMap<Position, f64>,
}

impl Chances {
    pub fn around(game: &Game, evaluator: &dyn Evaluator, job: &Job) -> Result<Self> {
        if evaluator.scale(game.rules())? != Scale::WinChance {
            return Err(Error::new(ErrorKind::Unsupported, "a review needs an evaluator that gives win chances"));
        }
        game.start().require_no_strays()?;
        let reached: Vec<_> = game.turns().iter().map(|turn| turn.position).chain([game.position()]).collect();
        let mut known = HashMap::new();
        for (index, batch) in reached.chunks(TURNS_PER_BATCH).enumerate() {
            job.report((index * TURNS_PER_BATCH) as u64, game.ply())?;
            let nearby = batch.iter().copied().flat_map(within_one_ply);
            let unknown: Vec<_> = nearby.filter(|near| !near.is_won() && !known.contains_key(near)).collect();
            let chances = evaluate(evaluator, &unknown)?;
            known.extend(unknown.into_iter().zip(chances));
        }
        job.report(game.ply(), game.ply())?;
        Ok(Self { reached, known })
    }

    /// The chance of `side` in a position that has come about in `ply` plies.
    pub fn of(&self, side: Side, position: Position, ply: u64) -> f64 {
        match Outcome::of(position, ply) {
            Some(outcome) => outcome.winner.map_or(0.5, |winner| f64::from(winner == side)),
            None if side == position.side() => self.known[&position],
            None => 1.0 - self.known[&position],
        }
    }

    /// Whether each chance in the game is the average, over the rolls, of the best move's.
    pub fn are_consistent(&self) -> bool {
        // On the last ply every move draws, which no table knows.
        let before_the_last_ply = (0..PLY_CAP - 1).zip(&self.reached);
        before_the_last_ply.filter(|(_, position)| !position.is_won()).all(|(ply, &position)| {
            let error = self.average_of_best_moves(position, ply) - self.of(position.side(), position, ply);
            error.abs() <= ROUNDING
        })
    }

    fn average_of_best_moves(&self, position: Position, ply: u64) -> f64 {
        let (side, rules) = (position.side(), position.rules());
        let best = |roll| successors(position, roll).map(|next| self.of(side, next, ply + 1)).fold(0.0, f64::max);
        let total: f64 = rules.chances().map(|(roll, throws)| best(roll) * f64::from(throws)).sum();
        total / f64::from(rules.throws())
    }
}

/// All that any roll can make of a position, and the position itself.
fn within_one_ply(position: Position) -> impl Iterator<Item = Position> {
    Roll::ALL.into_iter().flat_map(move |roll| successors(position, roll)).chain([position])
}

/// The position after each move, or after the lost turn.
fn successors(position: Position, roll: Roll) -> impl Iterator<Item = Position> {
    let moves = position.moves(roll);
    let lost = moves.is_empty().then(|| position.passed());
    moves.map(move |candidate| position.play_unchecked(candidate)).chain(lost)
}

fn evaluate(evaluator: &dyn Evaluator, positions: &[Position]) -> Result<Vec<f64>> {
    let mut values = vec![0.0; positions.len()];
    if !positions.is_empty() {
        evaluator.evaluate(positions, &mut values)?;
    }
    let on_grid = |(position, value): (&Position, f32)| match value {
        0.0..=1.0 => Ok((f64::from(value) * GRID).round() / GRID),
        _ => Err(Error::new(ErrorKind::Evaluator, format!("{value} is not a win chance, given for '{position}'"))),
    };
    positions.iter().zip(values).map(on_grid).collect()
}
