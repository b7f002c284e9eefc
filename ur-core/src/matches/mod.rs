//! Matches between two players.

mod choices;
pub(crate) mod interval;
mod played;
mod round;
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
    simulation::{BatchPlayer, Simulation},
};
use round::{Round, pair_setups};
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
        self.play_watched([a, b], false, job, |_| ())
    }

    /// Like [`play`](Self::play), and also returns every game, in order.
    pub fn play_and_keep(&self, a: &Player, b: &Player, job: &Job) -> Result<(Score, Vec<PlayedGame>)> {
        self.check(&[a, b])?;
        memory::require(self.games * PlayedGame::BYTES, "keeping so many games")?;
        let mut games = Vec::with_capacity(2 * self.pairs() as usize);
        let streams = self.seed.streams();
        let score = self.play_watched([a, b], true, job, |round| games.extend(PlayedGame::all_of(round, streams)))?;
        games.sort_unstable_by_key(PlayedGame::number);
        Ok((score, games))
    }

    /// Plays, and shows `watch` each round once, in any order.
    pub(crate) fn play_watched(
        &self,
        [a, b]: [&Player; 2],
        notes_choices: bool,
        job: &Job,
        watch: impl FnMut(&Round) + Send,
    ) -> Result<Score> {
        Ok(self.play_gauntlet([a, b], [0, self.pairs()], notes_choices, job, watch)?[1])
    }

    /// The first player plays so many pairs against each of the others, all at once, so that a model is called as seldom
    /// as in one match. The scores are its own. The first item of each list is for itself, and so is nothing.
    pub(crate) fn play_gauntlet<const N: usize>(
        &self,
        players: [&Player; N],
        pairs: [u64; N],
        notes_choices: bool,
        job: &Job,
        watch: impl FnMut(&Round) + Send,
    ) -> Result<[Score; N]> {
        self.check(&players)?;
        let total: u64 = pairs.iter().sum();
        let games_of = |player: usize| 2 * if player == 0 { total } else { pairs[player] };
        let demands = std::array::from_fn(|player| (players[player], CHOICES_IN_A_GAME * games_of(player) as f64));
        let work = Work::<N> { rules: self.rules(), demands, is_shard: self.first_pair > 0 };
        let players = BatchPlayer::all_for(&work, Method::Auto, &job.preparing(2 * total))?;
        let simulation = Simulation::new(self.rules(), &self.seed, &players);
        // The pairs are counted through all the opponents.
        let setups = |mut count: u64| {
            let mut opponent = 1;
            while count >= pairs[opponent] {
                (count, opponent) = (count - pairs[opponent], opponent + 1);
            }
            pair_setups(self.start, self.first_pair + count, opponent)
        };

        // A thread takes a part at a time, and plays it a round at a time.
        let largest_round = BatchPlayer::games_together(&players, usize::MAX) as u64;
        let round_size = largest_round.min(total.div_ceil(job.threads() as u64));
        let parts = split(0..total, round_size.max(total / PARTS_MAX));
        let sized_parts = parts.map(|part| (part.clone(), 2 * (part.end - part.start)));
        let shared = Mutex::new(([Score::default(); N], watch));
        job.map_counting(2 * total, sized_parts, |part, job| {
            for counts in split(part, round_size) {
                let setups = counts.flat_map(setups).collect();
                let round = Round::play(&simulation, setups, self.win_chances, notes_choices, job)?;
                let mut scores = [Score::default(); N];
                round.scores().for_each(|pair| scores[pair.opponent] = scores[pair.opponent].merged(pair.score));
                let (totals, watch) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
                totals.iter_mut().zip(scores).for_each(|(total, score)| *total = total.merged(score));
                watch(&round);
            }
            Ok(())
        })?;
        Ok(shared.into_inner().unwrap_or_else(PoisonError::into_inner).0)
    }

    pub(crate) fn check(&self, players: &[&Player]) -> Result<()> {
        if !(1..=GAMES_MAX).contains(&self.games) || self.first_pair > GAMES_MAX {
            return Err(Error::bad_argument(format!("a match has 1 to {GAMES_MAX} games")));
        }
        if let Some(evaluator) = self.win_chances
            && evaluator.scale(self.rules())? != Scale::WinChance
        {
            return Err(Error::bad_argument("only win chances can adjust a score for luck"));
        }
        players.iter().try_for_each(|player| player.check_rules(self.rules()))
    }
}

/// The range in runs of `size`, of which the last may be shorter.
pub(crate) fn split(pairs: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> + Send {
    let end = pairs.end;
    pairs.step_by(size as usize).map(move |start| start..end.min(start + size))
}
