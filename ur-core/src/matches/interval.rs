//! The 95 % intervals of a match.

/// The normal quantile of a two-sided 95 % interval.
pub(crate) const Z95: f64 = 1.959_963_984_540_054;

/// The ends of the interval of a win rate, from the pairs' *margins*: 1 for two wins, 0 for one each, -1 for none.
///
/// This is Tango's score interval for paired outcomes (Statistics in Medicine 17, 1998), with a continuity correction
/// of one game. Unlike the spread that was seen, it allows for results that have not come up yet.
pub(super) fn of_win_rate(pairs: f64, mean: f64, mean_square: f64) -> [f64; 2] {
    [(1.0 + least_margin(pairs, mean, mean_square)) / 2.0, (1.0 - least_margin(pairs, -mean, mean_square)) / 2.0]
}

/// The least true margin that these results do not rule out.
fn least_margin(pairs: f64, mean: f64, mean_square: f64) -> f64 {
    // A draw gives half a margin, which counts as a mixture of whole ones.
    let decided = mean_square.max(mean.abs());
    let lost = (decided - mean) / 2.0;
    let is_ruled_out = |margin: f64| {
        // The likeliest chance of two losses, were this the true margin, is the root of a quadratic.
        let linear = (2.0 - mean) * margin - decided;
        let chance_lost = ((linear * linear + 8.0 * lost * margin * (1.0 - margin)).max(0.0).sqrt() - linear) / 4.0;
        let variance = (2.0 * chance_lost + margin * (1.0 - margin)).max(0.0);
        mean - margin - 1.0 / pairs > Z95 * (variance / pairs).sqrt()
    };
    let (mut low, mut high) = (-1.0, mean);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = (low + high) / 2.0;
        if is_ruled_out(middle) { low = middle } else { high = middle }
    }
    low
}

/// The ends of the interval of a luck-adjusted rate, whose normal approximation has this half width.
///
/// It is Student's interval, widened for skew: regret is mostly small and now and then large, so a short match tends
/// to see too little spread.
pub(super) fn of_adjusted_rate(pairs: f64, rate: f64, half_width: f64) -> [f64; 2] {
    // Skew costs coverage in proportion to 1 / pairs. This much makes up for a tail a little longer than exponential.
    const SKEW_ALLOWANCE: f64 = 5.0;
    let half_width = half_width * (1.0 + SKEW_ALLOWANCE / pairs.max(1.0));
    [-1.0, 1.0].map(|sign| (rate + sign * student_widening(pairs) * half_width).clamp(0.0, 1.0))
}

/// How much wider Student's interval is than the normal one, where the spread was seen in so many samples.
///
/// These are the first terms of its series (Abramowitz and Stegun, 26.7.5).
pub(crate) fn student_widening(samples: f64) -> f64 {
    let (freedom, z2) = ((samples - 1.0).max(1.0), Z95 * Z95);
    1.0 + (z2 + 1.0) / (4.0 * freedom) + (5.0 * z2 * z2 + 16.0 * z2 + 3.0) / (96.0 * freedom * freedom)
}
