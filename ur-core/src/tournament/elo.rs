//! Ratings from scores: the likeliest under Bradley and Terry's model, with intervals from the spread that was seen.

use super::Rating;
use crate::{
    Score,
    matches::interval::{Z95, student_widening},
};

/// The Elo of a lead of 1 in the logarithm of the odds.
const ELO_OF_A_UNIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Each side of a pairing is given so much of a win more, or a clean sweep would be an infinite lead.
const PRIOR_WINS: f64 = 0.5;
/// Newton's method overshoots where the odds are long, unless its steps are held to this.
const STEP_MAX: f64 = 1.0;
const STEPS_MAX: usize = 500;

/// The match of two players.
pub(super) struct Pairing {
    players: [usize; 2],
    games: f64,
    /// The first player's, like the points.
    win_rate: f64,
    points: f64,
    /// How far those of each block lie above their share.
    surpluses: Vec<f64>,
}

impl Pairing {
    pub fn new(players: [usize; 2], score: Score, blocks: &[Score]) -> Self {
        let games = score.games() as f64;
        // In a one-sided match the plain result is the surer one, since regret goes on varying where wins do not.
        let chance = (score.points(false) + 1.0) / (games + 2.0);
        let plain_ci95 = Z95 * (chance * (1.0 - chance) / games).sqrt();
        // An interval that reaches 0 or 1 says nothing about the odds, however narrow it is.
        let adjusts = score
            .adjusted()
            .map(|it| (it.ci95_low, it.ci95_high))
            .is_some_and(|(low, high)| low > 0.0 && high < 1.0 && high - low < 2.0 * plain_ci95);
        let points = score.points(adjusts);
        let surplus = |block: &Score| block.points(adjusts) - points * block.games() as f64 / games;
        let win_rate = score.adjusted().map_or(score.win_rate(), |adjusted| adjusted.win_rate);
        let surpluses = blocks.iter().map(surplus).collect();
        Self { players, games, win_rate, points: points.clamp(0.0, games), surpluses }
    }

    /// The first player's chance, if the players have these strengths.
    fn chance(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.players[1]] - strengths[self.players[0]]).exp())
    }

    fn games_with_prior(&self) -> f64 {
        self.games + 2.0 * PRIOR_WINS
    }
}

/// Strongest first.
pub(super) fn ratings(players: usize, pairings: &[Pairing]) -> Vec<Rating> {
    let strengths = likeliest_strengths(players, pairings);
    let responses = responses(&strengths, pairings);
    // Platforms differ in the last bits of an exponential.
    let elo = |strength: f64| (100.0 * ELO_OF_A_UNIT * strength).round() / 100.0 + 0.0;
    let rating = |(player, (&strength, response)): (usize, (&f64, &Vec<f64>))| {
        let half_width = half_width(response, &strengths, pairings);
        let [ci95_low, ci95_high] = [strength - half_width, strength + half_width].map(elo);
        Rating { player, elo: elo(strength), ci95_low, ci95_high, win_rate: win_rate(player, pairings) }
    };
    let mut ratings: Vec<_> = strengths.iter().zip(&responses).enumerate().map(rating).collect();
    ratings.sort_by(|a, b| b.elo.total_cmp(&a.elo));
    ratings
}

fn win_rate(player: usize, pairings: &[Pairing]) -> f64 {
    let own = pairings.iter().filter(|pairing| pairing.players.contains(&player));
    let share = |it: &Pairing| if it.players[0] == player { it.win_rate } else { 1.0 - it.win_rate };
    own.clone().map(share).sum::<f64>() / own.count() as f64
}

/// As logarithms of odds, with a mean of 0.
fn likeliest_strengths(players: usize, pairings: &[Pairing]) -> Vec<f64> {
    let mut strengths = vec![0.0; players];
    for _ in 0..STEPS_MAX {
        let mut surpluses = vec![0.0; players];
        for pairing in pairings {
            let surplus = pairing.points + PRIOR_WINS - pairing.games_with_prior() * pairing.chance(&strengths);
            surpluses[pairing.players[0]] += surplus;
            surpluses[pairing.players[1]] -= surplus;
        }
        let step = |response: &Vec<f64>| response.iter().zip(&surpluses).map(|(a, b)| a * b).sum::<f64>();
        let steps: Vec<_> = responses(&strengths, pairings).iter().map(step).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        let damping = (STEP_MAX / longest).min(1.0);
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += damping * step);
        if longest < 1e-9 {
            break;
        }
    }
    strengths
}

/// For each player, how its strength responds to each player's points: the inverse of the information matrix.
fn responses(strengths: &[f64], pairings: &[Pairing]) -> Vec<Vec<f64>> {
    // Only differences matter, so that matrix is singular. Adding a constant mends that, and keeps the mean at 0.
    let mut information = vec![vec![1.0; strengths.len()]; strengths.len()];
    for pairing in pairings {
        let ([a, b], chance) = (pairing.players, pairing.chance(strengths));
        let weight = pairing.games_with_prior() * chance * (1.0 - chance);
        for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
            information[row][column] += sign * weight;
        }
    }
    inverse(information)
}

/// By Gauss and Jordan, in place. A positive definite matrix needs no search for pivots.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

/// Half the width of one strength's interval, from how much each block and each prior win moves it.
fn half_width(response: &[f64], strengths: &[f64], pairings: &[Pairing]) -> f64 {
    let effect = |pairing: &Pairing| response[pairing.players[0]] - response[pairing.players[1]];
    let blocks = pairings[0].surpluses.len();
    let of_block = |block: usize| pairings.iter().map(|it| effect(it) * it.surpluses[block]).sum::<f64>().powi(2);
    let seen = (0..blocks).map(of_block).sum::<f64>() * blocks as f64 / (blocks as f64 - 1.0).max(1.0);
    let of_prior = |pairing: &Pairing| {
        let chance = pairing.chance(strengths);
        effect(pairing).powi(2) * PRIOR_WINS * (chance.powi(2) + (1.0 - chance).powi(2))
    };
    Z95 * student_widening(blocks as f64) * (seen + pairings.iter().map(of_prior).sum::<f64>()).sqrt()
}
