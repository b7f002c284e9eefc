//! Matches between two players.

mod choices;
pub(crate) mod interval;
mod pair;
mod played;
mod score;

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

pub(crate) use choices::Choice;
pub use played::PlayedGame;
pub use score::{Adjusted, Score};

use crate::{
    Error, Evaluator, Job, Player, Position, Result, Rules, Scale, Seed,
    machine::memory,
    player::method::{CHOICES_IN_A_GAME, Method, Work},
    simulation::{BatchPlayer, GameSetup, GameState, Simulation},
};
use choices::Witness;
use score::GameScore;
pub(crate) use score::{REGRET_UNITS, regret_in_units};

/// Weeks of the fastest games, and few enough for exact sums.
const GAMES_MAX: u64 = 1 << 40;
/// Bounds the bookkeeping of a very long match.
const PARTS_MAX: u64 = 1 << 20;

/// Games in pairs that share their dice and swap seats. Light starts, unless a [position](Self::starting_from) is given.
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
    start: Position,
    games: u64,
    seed: Seed,
    first_pair: u64,
    win_chances: Option<&'a dyn Evaluator>,
}

impl<'a> Match<'a> {
    /// A match of so many games; an odd number is rounded up to whole pairs.
    pub fn new(rules: Rules, games: u64, seed: Seed) -> Self {
        Self { start: Position::start(rules), games, seed, first_pair: 0, win_chances: None }
    }

    /// Begins every game at this position, which must have the match's rules and not be won.
    pub fn starting_from(self, start: Position) -> Result<Self> {
        Ok(Self { start: start.require_playable_under(self.rules())?, ..self })
    }

    pub(crate) fn rules(&self) -> Rules {
        self.start.rules()
    }

    pub(crate) fn pairs(&self) -> u64 {
        self.games.div_ceil(2)
    }

    /// The same match with another number of games.
    pub(crate) fn of_length(&self, games: u64) -> Self {
        Self { games, ..self.clone() }
    }

    pub(crate) fn is_adjusted(&self) -> bool {
        self.win_chances.is_some()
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
        self.play_rounds([a, b], false, job, |_| ())
    }

    /// Like [`play`](Self::play), and also returns every game, in order.
    pub fn play_and_keep(&self, a: &Player, b: &Player, job: &Job) -> Result<(Score, Vec<PlayedGame>)> {
        self.check(a, b)?;
        memory::require(self.games * PlayedGame::BYTES, "keeping so many games")?;
        let mut games = Vec::with_capacity(2 * self.pairs() as usize);
        let streams = self.seed.streams();
        let score = self.play_rounds([a, b], true, job, |round| games.extend(PlayedGame::all_of(round, streams)))?;
        games.sort_unstable_by_key(PlayedGame::number);
        Ok((score, games))
    }

    /// Plays, and shows `watch` each round once, in any order.
    pub(crate) fn play_rounds(
        &self,
        [a, b]: [&Player; 2],
        notes_choices: bool,
        job: &Job,
        watch: impl FnMut(&Round) + Send,
    ) -> Result<Score> {
        self.check(a, b)?;
        let pairs = self.pairs();
        let demands = [a, b].map(|player| (player, CHOICES_IN_A_GAME * (2 * pairs) as f64));
        let work = Work { rules: self.rules(), demands, is_shard: self.first_pair > 0 };
        let players = BatchPlayer::all_for(&work, Method::Auto, &job.preparing(2 * pairs))?;
        let simulation = Simulation::new(self.rules(), &self.seed, &players);

        // A thread takes a part at a time, and plays it a round at a time.
        let largest_round = BatchPlayer::games_together(&players, usize::MAX) as u64;
        let round_size = largest_round.min(pairs.div_ceil(job.threads() as u64));
        let parts = split(self.first_pair..self.first_pair + pairs, round_size.max(pairs / PARTS_MAX));
        let sized_parts = parts.map(|part| (part.clone(), 2 * (part.end - part.start)));
        let shared = Mutex::new((Score::default(), watch));
        job.map_counting(2 * pairs, sized_parts, |part, job| {
            for pairs in split(part, round_size) {
                let round = self.play_round(&simulation, pairs, notes_choices, job)?;
                let score = round.scores().fold(Score::default(), |total, (_, score)| total.merged(score));
                let (total, watch) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
                *total = total.merged(score);
                watch(&round);
            }
            Ok(())
        })?;
        Ok(shared.into_inner().unwrap_or_else(PoisonError::into_inner).0)
    }

    fn play_round(&self, simulation: &Simulation, pairs: Range<u64>, notes_choices: bool, job: &Job) -> Result<Round> {
        let setups: Vec<_> = pairs.flat_map(|number| pair::setups(self.start, number)).collect();
        let mut games = vec![GameScore::default(); setups.len()];
        let mut choices = vec![Vec::new(); if notes_choices { setups.len() } else { 0 }];
        let ends = if notes_choices || self.is_adjusted() {
            let mut witness = Witness { win_chances: self.win_chances, scores: &mut games, choices: &mut choices };
            simulation.play(&setups, &mut witness, job)?
        } else {
            simulation.play_unjudged(&setups, &mut (), job)?
        };
        for ((game, setup), &end) in games.iter_mut().zip(&setups).zip(&ends) {
            *game = game.ended(setup, end);
        }
        Ok(Round { setups, ends, games, choices, is_adjusted: self.is_adjusted() })
    }

    pub(crate) fn check(&self, a: &Player, b: &Player) -> Result<()> {
        if !(1..=GAMES_MAX).contains(&self.games) || self.first_pair > GAMES_MAX {
            return Err(Error::bad_argument(format!("a match has 1 to {GAMES_MAX} games")));
        }
        if let Some(evaluator) = self.win_chances
            && evaluator.scale(self.rules())? != Scale::WinChance
        {
            return Err(Error::bad_argument("only win chances can adjust a score for luck"));
        }
        a.check_rules(self.rules())?;
        b.check_rules(self.rules())
    }
}

/// Some pairs that were played together. Each list has an item for each game.
pub(crate) struct Round {
    setups: Vec<GameSetup>,
    ends: Vec<GameState>,
    games: Vec<GameScore>,
    /// Empty unless they were asked for.
    pub choices: Vec<Vec<Choice>>,
    is_adjusted: bool,
}

impl Round {
    /// The number and the score of each pair.
    #[inline]
    pub fn scores(&self) -> impl Iterator<Item = (u64, Score)> {
        let numbers = self.setups.iter().step_by(2).map(|setup| setup.stream);
        numbers.zip(self.games.as_chunks().0.iter().map(|&pair| Score::of_pair(pair, self.is_adjusted)))
    }
}

/// The range in runs of `size`, of which the last may be shorter.
pub(crate) fn split(pairs: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> + Send {
    let end = pairs.end;
    pairs.step_by(size as usize).map(move |start| start..end.min(start + size))
}
