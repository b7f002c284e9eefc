//! The sampling player: it draws deals that fit its view, and solves them with open cards.

mod bounds;
mod heuristic;
mod hint;
mod node;
mod solver;
#[cfg(test)]
mod tests;
mod transpositions;

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::cards::Cards;
use crate::layout::Layout;
use crate::random::Random;
use crate::seed::Deck;
use crate::{BySeat, Move, Seat, TARGET, View, ladder};
pub use hint::RatedMove;
use solver::Solver;

/// A sample may need no search, so the solver's own checks are not enough.
const SAMPLES_BETWEEN_CHECKS: i64 = 1 << 10;

/// How hard a sampler thinks about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort {
    /// The most deals to sample.
    pub samples: u32,
    /// How many of the open talon's last tricks are searched; earlier ones go by rules of thumb.
    pub depth: u32,
    /// The most nodes to search, over all samples.
    pub budget: u32,
}

impl Effort {
    pub fn of_strength(strength: u8) -> Self {
        match strength {
            1 => Self { samples: 6, depth: 0, budget: 50_000 },
            2 => Self { samples: 16, depth: 0, budget: 200_000 },
            _ => Self { samples: 192, depth: 0, budget: 1_000_000 },
        }
    }

    pub fn options(self) -> [(&'static str, u32); 3] {
        [("samples", self.samples), ("depth", self.depth), ("budget", self.budget)]
    }
}

/// All that a seat does before it learns anything new: perhaps an exchange, a marriage and a
/// close, then a card or a draw.
///
/// They are valued together. A close valued alone would be followed by the best lead in each
/// sample, and the seat cannot know which sample is the real deal.
#[derive(Clone, Default)]
struct Plan {
    moves: ArrayVec<Move, 4>,
    /// Game points over the samples so far.
    total: i64,
}

/// The sampler's move for a seat whose turn it is. It cuts its work short once `must_stop` says so.
pub(crate) fn choose(effort: Effort, view: &View, random: &mut Random, must_stop: &dyn Fn() -> bool) -> Option<Move> {
    let seat = view.seat();
    if view.options().can_claim() && view.table().points[seat] >= TARGET {
        return Some(Move::Claim);
    }
    let mut plans = Vec::new();
    extend(&Plan::default(), &sample_deal(view, random), seat, &mut plans);
    // Ties go to the earlier plan: keep the talon open, declare, then do as level 2 would.
    let usual = ladder::choose(2, view);
    plans.sort_by_key(|Plan { moves, .. }| {
        (moves.contains(&Move::Close), Reverse(moves.len()), moves.first().copied() != usual)
    });

    // With the talon used up there is one deal to solve, a small one, and it is always finished.
    let (samples, budget) = if view.table().talon_left == 0 { (1, u32::MAX) } else { (effort.samples, effort.budget) };
    let mut solver = Solver::new(view.table(), effort.depth, budget, must_stop);
    // Game points beyond those that end the match are worth nothing.
    let most_useful = |seat| view.to_win(seat).min(3) as i8;
    let range = (-most_useful(seat.other()), most_useful(seat));
    for count in 1..=i64::from(samples) {
        if plans.iter().all(|plan| plan.moves[0] == plans[0].moves[0])
            || count % SAMPLES_BETWEEN_CHECKS == 0 && must_stop()
        {
            break;
        }
        let Some(values) = plan_values(&plans, &sample_deal(view, random), seat, range, &mut solver) else { break };
        plans.iter_mut().zip(values).for_each(|(plan, value)| plan.total += i64::from(value));
        // Give up on plans that trail by more than sampling error explains.
        let best = plans.iter().map(|plan| plan.total).max()?;
        plans.retain(|plan| (best - plan.total).pow(2) <= 6 * (count + 8));
    }
    plans.iter().min_by_key(|plan| Reverse(plan.total)).map(|plan| plan.moves[0])
}

/// Each plan's game points in one deal, held within `range`, or `None` if the budget ran out.
fn plan_values(plans: &[Plan], layout: &Layout, seat: Seat, range: (i8, i8), solver: &mut Solver) -> Option<Vec<i8>> {
    let mut guess = 1;
    solver.start_deal(layout);
    let value = |plan: &Plan| {
        let mut after = layout.clone();
        for &mv in &plan.moves {
            after.play_unchecked(seat, mv);
        }
        guess = solver.value(&after, seat, range, guess)?;
        Some(guess)
    };
    plans.iter().map(value).collect()
}

/// Adds to `plans` every way to complete `start`. The order of an exchange, a marriage and a close makes no
/// difference, so they are tried only in that order.
fn extend(start: &Plan, layout: &Layout, seat: Seat, plans: &mut Vec<Plan>) {
    let stage = |mv: &Move| match mv {
        Move::Claim => 0,
        Move::Exchange => 1,
        Move::Marriage(_) => 2,
        Move::Close => 3,
        Move::Draw | Move::Lead(_) | Move::Follow(_) => 4,
    };
    let reached = start.moves.last().map_or(0, stage);
    for mv in layout.options(seat).moves().into_iter().filter(|mv| stage(mv) > reached) {
        let (mut plan, mut after) = (start.clone(), layout.clone());
        plan.moves.push(mv);
        after.play_unchecked(seat, mv);
        if stage(&mv) == 4 || after.table.points[seat] >= TARGET {
            plans.push(plan);
        } else {
            extend(&plan, &after, seat, plans);
        }
    }
}

/// A deal drawn evenly from all that fit the view.
fn sample_deal(view: &View, random: &mut Random) -> Layout {
    let (table, other) = (view.table(), view.seat().other());
    let unseen: Cards = view.unseen().collect();
    let mut possible: Deck = (unseen - table.lacks[other]).collect();
    random.shuffle(&mut possible);
    let hidden = view.opponent_hand_size() - view.opponent_shown().count();
    let mut hands = BySeat::from_fn(|_| view.hand().clone());
    hands[other] = view.opponent_shown().chain(possible.drain(..hidden)).collect();
    // A seat is known to lack cards only once drawing has ended, so the talon may hold those in any order.
    let talon = possible.into_iter().chain(unseen & table.lacks[other]).collect();
    Layout { table: table.clone(), hands, talon }
}
