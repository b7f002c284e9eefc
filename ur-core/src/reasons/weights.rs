//! What each fact is worth. The unit is that of log-odds, times the square root of the steps that both sides have left,
//! which keeps a fact's worth about the same all through a game. The test below fits the weights to the networks' win
//! chances, once for each named rule set. Other rules take those of the nearest.

use super::{
    Fact,
    observe::{MEASURES, Observation},
};
use crate::Rules;

/// A row for each kind of fact, with a weight for each of its measures.
type Weights = [[f64; MEASURES]; Fact::KINDS];

/// What a fact adds to its move, or takes from it. It is never negative: the fact says which.
pub(super) fn weight(observation: &Observation, rules: Rules) -> f64 {
    let weights = match (rules.safe_rosettes(), rules.captures_grant_rolls()) {
        (true, _) => &WITH_SAFE_ROSETTES,
        (false, false) => &WITHOUT_SAFE_ROSETTES,
        (false, true) => &WITH_ROLLS_FOR_CAPTURES,
    };
    weights[observation.fact.kind()].iter().zip(observation.measures).map(|(weight, measure)| weight * measure).sum()
}

const WITH_SAFE_ROSETTES: Weights = [
    [0.0, 0.0, 0.0],    // wins
    [0.7, 0.26, 0.05],  // captures
    [0.24, 0.08, 0.28], // rolls_again
    [0.19, 0.57, 0.0],  // enters
    [0.87, 0.27, 0.07], // takes_middle_rosette
    [0.17, 0.0, 0.48],  // leaves_middle_rosette
    [0.14, 0.0, 0.23],  // leaves_cover
    [0.0, 0.06, 0.0],   // overtakes
    [0.03, 0.0, 0.0],   // reaches_safety
    [0.12, 0.0, 0.0],   // spends_roll_on_safe_piece
    [0.44, 0.68, 0.0],  // goes_home
    [0.16, 0.04, 0.0],  // exposes
    [0.0, 0.04, 0.2],   // threatens
    [0.89, 1.49, 1.7],  // nears_rosette
    [5.08, 0.0, 0.0],   // opens_middle_rosette
    [0.0, 3.76, 0.0],   // blocks_itself
    [0.7, 0.0, 0.0],    // blocks_opponent
];

const WITHOUT_SAFE_ROSETTES: Weights = [
    [0.0, 0.0, 0.0],    // wins
    [0.83, 0.09, 0.0],  // captures
    [0.41, 0.07, 0.12], // rolls_again
    [0.21, 0.17, 0.0],  // enters
    [0.0, 0.0, 0.0],    // takes_middle_rosette
    [0.0, 0.0, 0.0],    // leaves_middle_rosette
    [0.09, 0.0, 0.1],   // leaves_cover
    [0.24, 0.08, 0.0],  // overtakes
    [0.0, 0.16, 0.0],   // reaches_safety
    [0.0, 0.0, 0.0],    // spends_roll_on_safe_piece
    [0.0, 0.46, 0.0],   // goes_home
    [0.0, 0.16, 0.0],   // exposes
    [0.38, 0.0, 0.08],  // threatens
    [0.71, 0.69, 0.08], // nears_rosette
    [0.0, 0.0, 0.0],    // opens_middle_rosette
    [2.98, 0.0, 0.0],   // blocks_itself
    [0.0, 0.0, 0.0],    // blocks_opponent
];

const WITH_ROLLS_FOR_CAPTURES: Weights = [
    [0.0, 0.0, 0.0],    // wins
    [0.78, 0.08, 0.0],  // captures
    [0.41, 0.08, 0.19], // rolls_again
    [0.06, 0.45, 0.0],  // enters
    [0.09, 0.0, 0.0],   // takes_middle_rosette
    [0.0, 0.0, 0.0],    // leaves_middle_rosette
    [0.07, 0.09, 0.41], // leaves_cover
    [0.35, 0.04, 0.0],  // overtakes
    [0.0, 0.2, 0.0],    // reaches_safety
    [0.06, 0.0, 0.0],   // spends_roll_on_safe_piece
    [0.07, 1.09, 0.0],  // goes_home
    [0.1, 0.12, 0.0],   // exposes
    [0.64, 0.0, 0.09],  // threatens
    [0.64, 0.95, 0.11], // nears_rosette
    [0.0, 0.0, 0.0],    // opens_middle_rosette
    [0.0, 3.69, 0.0],   // blocks_itself
    [0.0, 0.0, 0.0],    // blocks_opponent
];

#[cfg(all(test, feature = "networks"))]
mod tests {
    use super::{
        super::observe::{observe, steps_of},
        *,
    };
    use crate::{Game, Job, Player, Position, Seed, Side, WinChances};

    const COUNT: usize = Fact::KINDS * MEASURES;
    const GAMES: usize = 400;
    /// The mistakes that are made are the ones to explain, so their errors are scaled by this.
    const PLAYED: f64 = 4.0;
    const PLAYERS: [&str; 4] = ["beginner,seed=1", "easy", "medium", "hard"];

    /// For each move but the best, how the best one's measures differ from its own, and how far ahead that one is.
    fn samples(rules: Rules) -> Vec<([f64; COUNT], f64)> {
        let (job, mut samples) = (Job::new(), Vec::new());
        let judge = Player::with_evaluator(WinChances::estimated(rules).unwrap().evaluator, 1).unwrap();
        let players: [Player; 4] = PLAYERS.map(|name| name.parse().unwrap());
        for number in 0..GAMES {
            let mut game = Game::new(rules, Seed::new(format!("fitting {number}")).unwrap());
            while let Some(decision) = game.decision() {
                let player = &players[(number >> (2 * decision.position.side() as usize)) % 4];
                let played = player.choose(decision, &job).unwrap().unwrap();
                let row_of = |ranked: &crate::RankedMove| {
                    let mut row = [0.0; COUNT];
                    for Observation { fact, measures } in observe(decision.position, ranked.candidate) {
                        let sign = if fact.is_good() { 1.0 } else { -1.0 };
                        row[fact.kind() * MEASURES..][..MEASURES]
                            .copy_from_slice(&measures.map(|measure| sign * measure));
                    }
                    (row, ranked.value.unwrap().number(), if ranked.candidate == played { PLAYED } else { 1.0 })
                };
                let rows: Vec<_> = judge.analyse(decision, &job).unwrap().moves.iter().map(row_of).collect();
                let (best, best_chance, _) = rows[0];
                for &(other, chance, scale) in rows[1..].iter().filter(|row| row.1 > 0.03 && best_chance < 0.97) {
                    let gap = root_of_steps_left(decision.position) * (log_odds(best_chance) - log_odds(chance));
                    samples.push((std::array::from_fn(|index| scale * (best[index] - other[index])), scale * gap));
                }
                game.play(played).unwrap();
            }
        }
        samples
    }

    fn log_odds(chance: f64) -> f64 {
        (chance / (1.0 - chance)).ln()
    }

    fn root_of_steps_left(position: Position) -> f64 {
        let home = position.rules().route().home_step();
        let left = |side| {
            let on_board: u32 = steps_of(position, side).map(|step| u32::from(home - step)).sum();
            on_board + u32::from(position.hand(side) * home)
        };
        f64::from(left(Side::Light) + left(Side::Dark)).sqrt()
    }

    /// Least squares with no negative weight, by coordinate descent.
    fn fitted(samples: &[([f64; COUNT], f64)]) -> Weights {
        let (mut products, mut targets) = (vec![[0.0; COUNT]; COUNT], [0.0; COUNT]);
        for (row, gap) in samples {
            for (index, measure) in row.iter().enumerate().filter(|(_, measure)| **measure != 0.0) {
                products[index].iter_mut().zip(row).for_each(|(sum, other)| *sum += measure * other);
                targets[index] += measure * gap;
            }
        }
        let mut weights = [0.0; COUNT];
        for index in (0..COUNT).cycle().take(5000 * COUNT).filter(|&index| products[index][index] > 0.0) {
            let explained: f64 = products[index].iter().zip(weights).map(|(product, weight)| product * weight).sum();
            weights[index] = (weights[index] + (targets[index] - explained) / products[index][index]).max(0.0);
        }
        std::array::from_fn(|kind| {
            std::array::from_fn(|index| (weights[kind * MEASURES + index] * 100.0).round() / 100.0)
        })
    }

    /// After a change to the facts or the networks, copy the weights that this prints.
    #[test]
    fn the_weights_are_those_that_fit_best() {
        let families = [
            (Rules::FINKEL, WITH_SAFE_ROSETTES),
            (Rules::MASTERS, WITHOUT_SAFE_ROSETTES),
            (Rules::BLITZ, WITH_ROLLS_FOR_CAPTURES),
        ];
        let fits = families.map(|(rules, _)| fitted(&samples(rules)));
        for (fit, (_, kept)) in fits.iter().zip(families) {
            assert!(fit.concat().iter().zip(kept.concat()).all(|(fit, kept)| (fit - kept).abs() < 0.015), "{fits:?}");
        }
    }
}
