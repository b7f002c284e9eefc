//! Win chances under rules that have no network of their own: a short search over the network of the nearest rules.

use std::sync::Arc;

use crate::{
    Error, ErrorKind, Evaluator, Job, Position, Result, Route, Rules, Scale, board::army::Army, expectimax,
    neural::Network,
};

/// The plies that are played under the true rules before the network is asked. A third takes off a tenth of the
/// error, and takes four times as long.
const DEPTH: u8 = 2;

/// The embedded network of these rules, or else an [`Estimate`].
pub(crate) fn evaluator_for(rules: Rules) -> Result<Arc<dyn Evaluator>> {
    Ok(if Network::is_embedded(rules) { Arc::new(Network::embedded(rules)?) } else { Arc::new(Estimate::new(rules)?) })
}

pub(crate) struct Estimate(Related);

impl Estimate {
    pub fn new(rules: Rules) -> Result<Self> {
        Ok(Self(Related { rules, network: Network::embedded(nearest(rules))? }))
    }

    /// Whether it chooses better moves than expectimax. It does not where the network mistakes the rosettes' safety.
    pub fn chooses_well(rules: Rules) -> bool {
        nearest(rules).safe_rosettes() == rules.safe_rosettes()
    }
}

/// The rules whose network serves these.
fn nearest(rules: Rules) -> Rules {
    let captures_like_blitz = rules.captures_grant_rolls() && !rules.safe_rosettes();
    match rules.route() {
        Route::Short => Rules::FINKEL,
        Route::Long if captures_like_blitz && rules.pieces() <= Rules::BLITZ.pieces() => Rules::BLITZ,
        Route::Long => Rules::MASTERS,
    }
}

impl Evaluator for Estimate {
    fn scale(&self, rules: Rules) -> Result<Scale> {
        self.0.scale(rules)
    }

    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> Result<()> {
        expectimax::position_values(&self.0, positions, DEPTH, values, &Job::new())
    }
}

/// A network of the same route, shown each position with any pieces that `rules` lack already at home.
struct Related {
    rules: Rules,
    network: &'static Network,
}

impl Evaluator for Related {
    fn scale(&self, rules: Rules) -> Result<Scale> {
        if rules == self.rules {
            return Ok(Scale::WinChance);
        }
        let message = format!("the estimates are for {}, not {}", self.rules.short_form(), rules.short_form());
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> Result<()> {
        let rules = self.network.rules();
        let padded = |army: Army| Army(army.0 + u32::from(rules.pieces() - self.rules.pieces()) * Army::ONE_HOME);
        let shown = |&Position { mover, opponent, side, .. }| Position {
            mover: padded(mover),
            opponent: padded(opponent),
            side,
            rules,
        };
        self.network.evaluate(&positions.iter().map(shown).collect::<Vec<_>>(), values)
    }
}
