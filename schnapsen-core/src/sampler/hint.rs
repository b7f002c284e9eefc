//! What each move is worth, for a person to read.

use super::{Effort, Plan, Solver, extend, plan_values, sample_deal};
use crate::random::Random;
use crate::{Move, Seed, TARGET, View};

/// Every plan is valued in every sample, so these take about as long as the strongest sampler's most.
const SAMPLES: u32 = 128;

/// A legal move, and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RatedMove {
    /// The move.
    pub candidate: Move,
    /// The game points that the seat can expect of this deal, from -3 to 3. Those of the other seat count as negative.
    pub game_points: f64,
}

impl View {
    /// The legal moves, best first, with their mean game points over sampled deals that fit this view.
    ///
    /// Each sample is played with open cards, so the figures are estimates until the talon is used up. A claim's is exact.
    pub fn hint(&self) -> Vec<RatedMove> {
        let (seat, legal) = (self.seat(), self.legal());
        if legal.is_empty() {
            return Vec::new();
        }
        let mut random = Random::new(Seed::derive(b"hint", format_args!(":{seat}:{}", self.ply())));
        let mut plans = self.plans_of_every_move(&mut random);
        let samples = if self.table().talon_left == 0 { 1 } else { SAMPLES };
        let mut solver = Solver::new(self.table(), Effort::of_strength(3).depth, u32::MAX, &|| false);
        for _ in 0..samples {
            let values = plan_values(&plans, &sample_deal(self, &mut random), seat, (-3, 3), &mut solver);
            let values = values.expect("so few samples cannot use up the budget");
            plans.iter_mut().zip(values).for_each(|(plan, value)| plan.total += i64::from(value));
        }
        let rated = |candidate| {
            let best = plans.iter().filter(|plan| plan.moves[0] == candidate).map(|plan| plan.total).max();
            let game_points = best.map_or_else(|| self.worth_of_claim(), |total| total as f64 / f64::from(samples));
            RatedMove { candidate, game_points }
        };
        let mut moves: Vec<_> = legal.into_iter().map(rated).collect();
        moves.sort_by(|a, b| b.game_points.total_cmp(&a.game_points));
        moves
    }

    /// Each legal move but a claim, with every way to finish the turn after it.
    fn plans_of_every_move(&self, random: &mut Random) -> Vec<Plan> {
        let (seat, layout, mut plans) = (self.seat(), sample_deal(self, random), Vec::new());
        for first in self.legal().into_iter().filter(|&mv| mv != Move::Claim) {
            let (mut after, mut rests) = (layout.clone(), Vec::new());
            after.play_unchecked(seat, first);
            if matches!(first, Move::Exchange | Move::Marriage(_) | Move::Close) && after.table.points[seat] < TARGET {
                extend(&Plan::default(), &after, seat, &mut rests);
            } else {
                rests.push(Plan::default());
            }
            plans.extend(
                rests.into_iter().map(|rest| Plan { moves: [first].into_iter().chain(rest.moves).collect(), total: 0 }),
            );
        }
        plans
    }

    fn worth_of_claim(&self) -> f64 {
        let result = self.table().standing().score_claim(self.seat());
        f64::from(result.game_points) * if result.winner == Some(self.seat()) { 1.0 } else { -1.0 }
    }
}
