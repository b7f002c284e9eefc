//! Matches between two players.

mod interval;
mod pair;
mod regret;
mod score;

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

pub use score::{Adjusted, Score};

use crate::{
    Error, Evaluator, Job, Player, Position, Result, Rules, Scale, Seed,
    player::method::{CHOICES_IN_A_GAME, Method, Work},
    simulation::{BatchPlayer, Simulation},
};
use regret::Regrets;
use score::GameScore;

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
/// assert!(score.ci95_low() > 0.5);
/// # Ok::<(), ur_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Match<'a> {
    rules: Rules,
    games: u64,
    seed: Seed,
    first_pair: u64,
    win_chances: Option<&'a dyn Evaluator>,
}

impl<'a> Match<'a> {
    /// A match of so many games; an odd number is rounded up to whole pairs.
    pub fn new(rules: Rules, games: u64, seed: Seed) -> Self {
        Self { rules, games, seed, first_pair: 0, win_chances: None }
    }

    /// Begins at this pair of the seed's sequence, so that the [sum](Score::merged) of shards equals the whole.
    #[must_use]
    pub fn starting_at_pair(self, first_pair: u64) -> Self {
        Self { first_pair, ..self }
    }

    /// Has a source of win chances, usually the solved table, measure each choice for [`Score::adjusted`].
    #[must_use]
    pub fn adjusted_by(self, win_chances: &'a dyn Evaluator) -> Self {
        Self { win_chances: Some(win_chances), ..self }
    }

    /// Plays on the job's threads and returns `a`'s score. Progress counts games.
    ///
    /// Expectimax plays by a [sweep](crate::solver::Sweep) if that is quicker. No game is done while one is made.
    pub fn play(&self, a: &Player, b: &Player, job: &Job) -> Result<Score> {
        self.check(a, b)?;
        let pairs = self.games.div_ceil(2);
        let demands = [a, b].map(|player| (player, CHOICES_IN_A_GAME * (2 * pairs) as f64));
        let work = Work { rules: self.rules, demands, is_shard: self.first_pair > 0 };
        let players = BatchPlayer::all_for(&work, Method::Auto, &job.preparing(2 * pairs))?;
        let simulation = Simulation::new(self.rules, &self.seed, &players);

        // A thread takes a part at a time, and plays it a batch of pairs at a time.
        let largest_batch = players[0].batch_size().min(players[1].batch_size()) as u64;
        let batch_size = largest_batch.min(pairs.div_ceil(job.threads() as u64));
        let parts = split(self.first_pair..self.first_pair + pairs, batch_size.max(pairs / PARTS_MAX));
        let sized_parts = parts.map(|part| (part.clone(), 2 * (part.end - part.start)));
        let total = Mutex::new(Score::default());
        job.map_counting(2 * pairs, sized_parts, |part, job| {
            for batch in split(part, batch_size) {
                let score = self.play_pairs(&simulation, batch, job)?;
                let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
                *total = total.merged(score);
            }
            Ok(())
        })?;
        Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn play_pairs(&self, simulation: &Simulation, pairs: Range<u64>, job: &Job) -> Result<Score> {
        let setups: Vec<_> = pairs.flat_map(|number| pair::setups(Position::start(self.rules), number)).collect();
        let mut games = vec![GameScore::default(); setups.len()];
        let ends = match self.win_chances {
            Some(win_chances) => simulation.play(&setups, &mut Regrets { win_chances, scores: &mut games }, job)?,
            None => simulation.play_unjudged(&setups, &mut (), job)?,
        };
        for ((game, setup), end) in games.iter_mut().zip(&setups).zip(ends) {
            *game = game.ended(setup, end);
        }
        let mut score = Score::default();
        for &pair in games.as_chunks().0 {
            score.add_pair(pair);
        }
        Ok(if self.win_chances.is_some() { score.with_regrets_measured() } else { score })
    }

    fn check(&self, a: &Player, b: &Player) -> Result<()> {
        if !(1..=GAMES_MAX).contains(&self.games) || self.first_pair > GAMES_MAX {
            return Err(Error::bad_argument(format!("a match has 1 to {GAMES_MAX} games")));
        }
        if let Some(evaluator) = self.win_chances
            && evaluator.scale(self.rules)? != Scale::WinChance
        {
            return Err(Error::bad_argument("only win chances can adjust a score for luck"));
        }
        a.check_rules(self.rules)?;
        b.check_rules(self.rules)
    }
}

/// The range in runs of `size`, of which the last may be shorter.
fn split(pairs: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> + Send {
    let end = pairs.end;
    pairs.step_by(size as usize).map(move |start| start..end.min(start + size))
}
