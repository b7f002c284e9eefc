//! Matches between two players.

mod lockstep;
mod pair;
mod score;
mod uniform;

use std::sync::{Mutex, PoisonError};

pub use score::{Adjusted, Score};

use crate::{Error, Evaluator, Job, Player, Result, Rules, Scale, Seed};
use pair::Seating;

/// Weeks of the fastest games, and few enough for exact sums.
const GAMES_MAX: u64 = 1 << 40;
/// Bounds the bookkeeping of a very long match.
const PARTS_MAX: u64 = 1 << 20;

/// Games in pairs that share their dice and swap seats. Light always starts.
///
/// The score depends on the seed alone, not on the number of threads.
///
/// ```
/// use ur_core::{Job, Match, Rules, Seed};
///
/// let (strong, weak) = ("level:2".parse()?, "random".parse()?);
/// let score = Match::new(Rules::FINKEL, 200, Seed::new("1")?).play(&strong, &weak, &Job::new())?;
/// assert!(score.win_rate() - score.ci95() > 0.5);
/// # Ok::<(), ur_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Match<'a> {
    rules: Rules,
    games: u64,
    seed: Seed,
    first_pair: u64,
    referee: Option<&'a dyn Evaluator>,
}

impl<'a> Match<'a> {
    /// A match of so many games; an odd number is rounded up to whole pairs.
    pub fn new(rules: Rules, games: u64, seed: Seed) -> Self {
        Self { rules, games, seed, first_pair: 0, referee: None }
    }

    /// Begins at this pair of the seed's sequence, so that the [sum](Score::merged) of shards equals the whole.
    #[must_use]
    pub fn starting_at_pair(self, first_pair: u64) -> Self {
        Self { first_pair, ..self }
    }

    /// Has a source of win chances, usually the solved table, measure each choice for [`Score::adjusted`].
    #[must_use]
    pub fn adjusted_by(self, referee: &'a dyn Evaluator) -> Self {
        Self { referee: Some(referee), ..self }
    }

    /// Plays on the job's threads and returns `a`'s score. Progress counts games.
    pub fn play(&self, a: &Player, b: &Player, job: &Job) -> Result<Score> {
        self.check(a, b)?;
        let seating = Seating { rules: self.rules, streams: self.seed.streams(), players: [a, b] };
        let (pairs, end) = (self.games.div_ceil(2), self.first_pair + self.games.div_ceil(2));
        let uniform = self.referee.is_none() && a.strategy.is_uniform() && b.strategy.is_uniform();
        let liked = a.strategy.batch_size().min(b.strategy.batch_size());
        let width = (liked as u64).min(pairs.div_ceil(job.threads() as u64));
        let part_size = width.max(pairs / PARTS_MAX);
        let parts = (self.first_pair..end).step_by(part_size as usize).map(|start| start..end.min(start + part_size));
        let total = Mutex::new(Score::default());
        job.map_counting(2 * pairs, parts.map(|part| (part.clone(), 2 * (part.end - part.start))), |part, job| {
            for start in part.clone().step_by(width as usize) {
                job.check()?;
                let pairs = start..part.end.min(start + width);
                let score = if uniform {
                    uniform::play(&seating, pairs)
                } else {
                    lockstep::play(&seating, pairs, self.referee, job)?
                };
                let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
                *total = total.merged(score);
            }
            Ok(())
        })?;
        Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn check(&self, a: &Player, b: &Player) -> Result<()> {
        if !(1..=GAMES_MAX).contains(&self.games) || self.first_pair > GAMES_MAX {
            return Err(Error::bad_argument(format!("a match has 1 to {GAMES_MAX} games")));
        }
        if self
            .referee
            .map(|referee| referee.scale(self.rules))
            .transpose()?
            .is_some_and(|scale| scale != Scale::WinChance)
        {
            return Err(Error::bad_argument("only win chances can adjust a score for luck"));
        }
        a.check_rules(self.rules)?;
        b.check_rules(self.rules)
    }
}
