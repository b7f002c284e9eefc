//! Many games that a learner plays a move at a time.

use super::{
    ACTIONS, Sight, Stage, against_random,
    episode::{Episode, Opponent, Setting},
};
use crate::{
    Detail, Error, Job, Player, Position, Result, Rules, Seed, Side, Simd, board::lanes::LANES, machine::list_for,
};

const GAMES: &str = "an environment of so many games";

/// Games for reinforcement learning, each with its own seed. Light always starts.
///
/// The learner is asked whenever it has a legal move. Without an opponent it plays both sides. An illegal action
/// loses the game, and the step after a game's end begins that seed's next game.
///
/// ```
/// use ur_core::{Job, Rules, Seed, batch::{Environment, Stage}};
///
/// let mut games = Environment::new(Rules::FINKEL, None, &[Seed::new("1")?, Seed::new("2")?])?;
/// let opponent = "level:1".parse()?;
/// games.reset(Some(&opponent), &Job::new())?;
/// games.step(&[0, 16], Some(&opponent), &Job::new())?;
/// assert_eq!(games.sights().map(|sight| sight.stage).collect::<Vec<_>>(), [Stage::Playing, Stage::Forfeited]);
/// # Ok::<(), ur_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Environment {
    setting: Setting,
    episodes: Vec<Episode>,
}

impl Environment {
    /// The most games that one may hold.
    pub const GAMES_MAX: usize = 1 << 20;
    /// The length of one game's [state](Self::state).
    pub const STATE_WORDS: usize = 5;

    /// A game for each seed, none yet begun. Against an opponent the learner has `seat`, or else one drawn by lot.
    pub fn new(rules: Rules, seat: Option<Side>, seeds: &[Seed]) -> Result<Self> {
        Self::from_each(rules, seat, seeds.iter().cloned().map(Ok), &Job::new())
    }

    /// Like [`new`](Self::new), for seeds that are made one at a time.
    #[doc(hidden)]
    pub fn from_each<E: From<Error>>(
        rules: Rules,
        seat: Option<Side>,
        seeds: impl ExactSizeIterator<Item = std::result::Result<Seed, E>>,
        job: &Job,
    ) -> std::result::Result<Self, E> {
        if !(1..=Self::GAMES_MAX).contains(&seeds.len()) {
            return Err(Error::bad_argument(format!("an environment has 1 to {} games", Self::GAMES_MAX)).into());
        }
        let mut episodes = list_for(seeds.len(), GAMES)?;
        for seed in seeds {
            job.check_at(episodes.len())?;
            episodes.push(Episode::new(rules, &seed?));
        }
        Ok(Self { setting: Setting::new(rules, seat), episodes })
    }

    /// What the learner sees of each game.
    pub fn sights(&self) -> impl ExactSizeIterator<Item = Sight> {
        self.episodes.iter().map(Episode::sight)
    }

    /// Begins every seed's next game. A failure changes nothing.
    pub fn reset(&mut self, opponent: Option<&Player>, job: &Job) -> Result<()> {
        self.advance(opponent, job, |_, episode, setting| episode.begin(setting))
    }

    /// Begins every seed's next game at its own position, with the learner to move. A failure changes nothing.
    ///
    /// A game whose first roll has no move there is passed over. The games that follow begin at the start.
    pub fn reset_at(&mut self, starts: &[Position]) -> Result<()> {
        self.require_one_each(starts.len(), "positions")?;
        for (index, &start) in starts.iter().enumerate() {
            self.setting.check_start(start).map_err(|error| error.with(Detail::Index(index)))?;
        }
        for (episode, &start) in self.episodes.iter_mut().zip(starts) {
            episode.begin_at(&self.setting, start);
        }
        Ok(())
    }

    /// Takes an action in each game, ignoring those for games that have ended. A failure changes nothing.
    pub fn step(&mut self, actions: &[i64], opponent: Option<&Player>, job: &Job) -> Result<()> {
        self.require_one_each(actions.len(), "actions")?;
        let unknown = |(action, episode): (&i64, &Episode)| {
            !(0..ACTIONS as i64).contains(action) && episode.stage == Stage::Playing
        };
        if let Some(index) = actions.iter().zip(&self.episodes).position(unknown) {
            let message = format!("an action is from 0 to {}, and game {index} got {}", ACTIONS - 1, actions[index]);
            return Err(Error::bad_argument(message).with(Detail::Index(index)));
        }
        self.advance(opponent, job, |index, episode, setting| match episode.stage {
            Stage::Playing => episode.act(actions[index] as u32),
            _ => episode.begin(setting),
        })
    }

    /// Where each game and its dice stand. An environment with the same seeds can be [restored](Self::restore) to it.
    pub fn state(&self) -> impl ExactSizeIterator<Item = [u64; Self::STATE_WORDS]> {
        self.episodes.iter().map(Episode::to_words)
    }

    /// Returns to a [`state`](Self::state). A failure changes nothing.
    pub fn restore(&mut self, state: &[[u64; Self::STATE_WORDS]]) -> Result<()> {
        self.require_one_each(state.len(), "states")?;
        let mut restored = list_for(state.len(), GAMES)?;
        for (episode, words) in self.episodes.iter().zip(state) {
            restored.push(episode.restored(&self.setting, *words)?);
        }
        self.episodes = restored;
        Ok(())
    }

    fn require_one_each(&self, count: usize, what: &str) -> Result<()> {
        match self.episodes.len() {
            games if games == count => Ok(()),
            games => Err(Error::bad_argument(format!("{games} games need as many {what}, not {count}"))),
        }
    }

    /// Applies `change` to each game, then plays on to the learner's next move.
    fn advance(
        &mut self,
        player: Option<&Player>,
        job: &Job,
        change: impl Fn(usize, &mut Episode, &Setting),
    ) -> Result<()> {
        let opponent = player.map(Opponent::of);
        if let Some(player) = player {
            player.check_rules(self.setting.rules)?;
        }
        if let Some(Opponent::Uniform { salt }) = opponent
            && self.episodes.len() >= LANES
        {
            let Self { setting, episodes } = self;
            against_random::advance(episodes, setting, salt, Simd::current(), |index, episode| {
                change(index, episode, setting)
            });
            return Ok(());
        }
        // Only a player that is asked can fail, so only then is there a copy to go back to.
        let asked = if matches!(opponent, Some(Opponent::Asked)) { self.episodes.len() } else { 0 };
        let (mut before, mut waiting) = (list_for(asked, GAMES)?, list_for(asked, GAMES)?);
        before.extend_from_slice(&self.episodes[..asked]);
        for (index, episode) in self.episodes.iter_mut().enumerate() {
            change(index, episode, &self.setting);
            if episode.advance(&self.setting, opponent) {
                waiting.push(index);
            }
        }
        let Some(player) = player.filter(|_| asked > 0) else { return Ok(()) };
        self.ask(player, waiting, job).inspect_err(|_| self.episodes = before)
    }

    /// Has the player move in the `waiting` games until it has no more choices.
    fn ask(&mut self, player: &Player, mut waiting: Vec<usize>, job: &Job) -> Result<()> {
        let (mut steps, size) = (list_for(waiting.len(), GAMES)?, player.strategy.batch_size());
        while !waiting.is_empty() {
            steps.resize(waiting.len(), 0);
            job.map(waiting.chunks(size).zip(steps.chunks_mut(size)), |(games, steps), job| {
                let requests: Vec<_> = games.iter().map(|&index| self.episodes[index].request(player.salt)).collect();
                let mut choices = Vec::with_capacity(requests.len());
                player.strategy.choose_many(&requests, &mut choices, job)?;
                steps.iter_mut().zip(choices).for_each(|(step, chosen)| *step = chosen.from_step());
                Ok(())
            })?;
            for (&index, &step) in waiting.iter().zip(&steps) {
                self.episodes[index].play(step.into());
            }
            waiting.retain(|&index| self.episodes[index].advance(&self.setting, Some(Opponent::Asked)));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_plays_the_same_on_the_spot_as_when_it_is_asked() {
        let (player, job): (Player, _) = ("random,seed=7".parse().unwrap(), Job::new());
        for rules in Rules::all() {
            let mut fast = Environment::new(rules, None, &[Seed::new(rules.to_string()).unwrap()]).unwrap();
            let mut plain = fast.clone();
            for _ in 0..200 {
                let sight = fast.sights().next().unwrap();
                let action = sight.position.moves(sight.roll).last().map_or(0, |last| last.from_step());
                fast.step(&[action.into()], Some(&player), &job).unwrap();

                let episode = &mut plain.episodes[0];
                match episode.stage {
                    Stage::Playing => episode.act(action.into()),
                    _ => episode.begin(&plain.setting),
                }
                if episode.advance(&plain.setting, Some(Opponent::Asked)) {
                    plain.ask(&player, vec![0], &job).unwrap();
                }
                assert!(fast.state().eq(plain.state()), "{rules}");
            }
        }
    }

    #[test]
    fn every_vector_path_plays_against_random_as_single_games_do() {
        ur_testkit::skip_absent_vector_paths();
        let (salt, seeds) = (7, Vec::from_iter((0..150).map(|number| Seed::new(number.to_string()).unwrap())));
        // Now and then the action is illegal.
        let act = |index: usize, episode: &mut Episode, setting: &Setting| {
            let Sight { position, roll, stage, .. } = episode.sight();
            let legal = position.moves(roll).last().filter(|_| episode.game.ply != index as u64);
            match stage {
                Stage::Playing => episode.act(legal.map_or(16, |last| last.from_step().into())),
                _ => episode.begin(setting),
            }
        };
        let all_rules =
            ["finkel", "masters", "blitz", "pieces=1", "route=long pieces=2"].map(|text| text.parse().unwrap());
        for (rules, simd) in all_rules.into_iter().flat_map(|rules| Simd::supported().map(move |simd| (rules, simd))) {
            let mut fast = Environment::new(rules, None, &seeds).unwrap();
            let (mut plain, setting) = (fast.clone(), &fast.setting.clone());
            for _ in 0..150 {
                against_random::advance(&mut fast.episodes, setting, salt, simd, |index, game| {
                    act(index, game, setting)
                });
                for (index, episode) in plain.episodes.iter_mut().enumerate() {
                    act(index, episode, setting);
                    episode.advance(setting, Some(Opponent::Uniform { salt }));
                }
                assert!(fast.state().eq(plain.state()) && fast.sights().eq(plain.sights()), "{rules}, {simd}");
            }
        }
    }
}
