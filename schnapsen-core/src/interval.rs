//! The 95 % interval of a duel's win rate.

/// The normal quantile of a two-sided 95 % interval.
pub(crate) const Z95: f64 = 1.96;

/// The ends of the 95 % interval of a [`Score`](crate::Score) of which only these three figures were kept.
///
/// This is Tango's score interval for paired outcomes (Statistics in Medicine 17, 1998), with a continuity correction
/// of one match. Unlike `ci95`, it allows for results that have not come up yet.
pub fn win_rate_interval(matches: u64, win_rate: f64, ci95: f64) -> [f64; 2] {
    let pairs = (matches / 2) as f64;
    if pairs == 0.0 || !(0.0..=1.0).contains(&win_rate) {
        return [0.0, 1.0];
    }
    // The spread between pairs tells how many were split. An odd match is taken to have gone as the rest did.
    let variance = (ci95 / Z95).powi(2) * (pairs - 1.0);
    let split = (4.0 * (win_rate * (1.0 - win_rate) - variance)).min(2.0 * win_rate.min(1.0 - win_rate)).max(0.0);
    [least_rate(pairs, win_rate, split), 1.0 - least_rate(pairs, 1.0 - win_rate, split)]
}

/// The least true win rate that is not ruled out by this one, with this share of the pairs split.
fn least_rate(pairs: f64, win_rate: f64, split: f64) -> f64 {
    let lost = 1.0 - win_rate - split / 2.0;
    let (mut ruled_out, mut possible) = (0.0, win_rate);
    for _ in 0..f64::MANTISSA_DIGITS {
        let rate = (ruled_out + possible) / 2.0;
        // Were this the true rate, the likeliest chance of losing a whole pair is the root of a quadratic.
        let lead = 2.0 * rate - 1.0;
        let linear = (3.0 - 2.0 * win_rate) * lead - (1.0 - split);
        let chance_lost = ((linear * linear + 8.0 * lost * lead * (1.0 - lead)).max(0.0).sqrt() - linear) / 4.0;
        let variance = (2.0 * chance_lost + lead * (1.0 - lead)).max(0.0) / 4.0;
        let is_too_far = win_rate - rate - 0.5 / pairs > Z95 * (variance / pairs).sqrt();
        *(if is_too_far { &mut ruled_out } else { &mut possible }) = rate;
    }
    ruled_out
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use crate::Score;

    /// A duel in which a pair is lost whole, split or won whole as a random share falls below, between or above these.
    fn simulate(matches: u64, bounds: [f64; 2], random: &mut ChaCha8Rng) -> Score {
        let mut pairs = [0; 3];
        for _ in 0..matches / 2 {
            let drawn = f64::from(random.next_u32()) / f64::from(u32::MAX);
            pairs[bounds.iter().filter(|&&bound| drawn > bound).count()] += 1;
        }
        let won = pairs[1] + 2 * pairs[2];
        Score { matches, wins: [won, matches - won], pairs, ..Score::default() }
    }

    #[test]
    fn the_interval_holds_at_any_size_and_score() {
        const DUELS: usize = 2000;
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for matches in [20, 30, 50, 100, 200, 1000] {
            for truth in [0.5, 0.6, 0.75, 0.9, 0.95, 0.99, 0.995, 0.999] {
                for split in [0.0, 2.0 * truth * (1.0 - truth), 1.9 * (1.0 - truth)] {
                    let bounds = [1.0 - truth - split / 2.0, 1.0 - truth + split / 2.0];
                    let scores = (0..DUELS).map(|_| simulate(matches, bounds, &mut random));
                    let covered = scores.filter(|score| (score.ci95_low()..=score.ci95_high()).contains(&truth));
                    assert!(100 * covered.count() >= 93 * DUELS, "{matches} matches at {truth}, {split} split");
                }
            }
        }
    }
}
