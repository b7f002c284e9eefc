//! Everyone against everyone.

mod elo;

use crate::{Error, Job, Match, Player, Result, Score};
use elo::Pairing;

/// The pairs of a match fall into so many blocks by their number. The blocks share no dice, so their spread shows how
/// far the ratings could be off.
const BLOCKS_MAX: u64 = 128;

/// A player's strength on the Elo scale, where a lead of 400 means odds of ten to one. The mean of a field is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The player's place among those that were given, from 0.
    pub player: usize,
    /// Its rating.
    pub elo: f64,
    /// The low end of the rating's 95 % interval.
    pub ci95_low: f64,
    /// The high end of that interval.
    pub ci95_high: f64,
    /// Its share of all its games, from 0 to 1, adjusted for luck if the matches were.
    pub win_rate: f64,
}

/// The result of a [tournament](Match::tournament).
#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    /// For each player, its scores against those before it.
    scores: Vec<Vec<Score>>,
    ratings: Vec<Rating>,
}

impl Standings {
    /// The most players that a tournament may have.
    pub const PLAYERS_MAX: usize = 100;

    /// Each player's rating, strongest first.
    pub fn ratings(&self) -> &[Rating] {
        &self.ratings
    }

    /// The score of one player against another, by their places among those that were given.
    pub fn score(&self, player: usize, opponent: usize) -> Option<Score> {
        let score = *self.scores.get(player.max(opponent))?.get(player.min(opponent))?;
        Some(if player > opponent { score } else { score.reversed() })
    }
}

impl Match<'_> {
    /// Plays this match between each two of the players, so that all have the same dice. Progress counts games.
    ///
    /// Of two players, the one that was given earlier is the match's first. If it is [adjusted](Self::adjusted_by),
    /// so are the ratings.
    ///
    /// ```
    /// use ur_core::{Job, Match, Rules, Seed};
    ///
    /// let players = ["easy".parse()?, "medium".parse()?, "random".parse()?];
    /// let standings = Match::new(Rules::FINKEL, 100, Seed::new("1")?).tournament(&players, &Job::new())?;
    /// assert!(standings.ratings().iter().map(|rating| rating.player).eq([1, 0, 2]));
    /// # Ok::<(), ur_core::Error>(())
    /// ```
    pub fn tournament(&self, players: &[Player], job: &Job) -> Result<Standings> {
        if !(2..=Standings::PLAYERS_MAX).contains(&players.len()) {
            let message = format!("a tournament has 2 to {} players, not {}", Standings::PLAYERS_MAX, players.len());
            return Err(Error::bad_argument(message));
        }
        self.check(&Vec::from_iter(players))?;
        let (games, block_count) = (2 * self.pairs(), self.pairs().min(BLOCKS_MAX));
        let total = games * (players.len() * (players.len() - 1) / 2) as u64;
        let (mut scores, mut pairings) = (vec![Vec::new(); players.len()], Vec::new());
        for (second, first) in (0..players.len()).flat_map(|second| (0..second).map(move |first| (second, first))) {
            let mut blocks = vec![Score::default(); block_count as usize];
            let part = job.part_from(games * pairings.len() as u64, total);
            let score = self.play_watched([&players[first], &players[second]], false, &part, |round| {
                for pair in round.scores() {
                    let block = &mut blocks[(pair.number % block_count) as usize];
                    *block = block.merged(pair.score);
                }
            })?;
            scores[second].push(score.reversed());
            pairings.push(Pairing::new([first, second], score, &blocks));
        }
        Ok(Standings { scores, ratings: elo::ratings(players.len(), &pairings) })
    }
}
