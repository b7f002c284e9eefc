//! How good a player is, and where it goes wrong, measured against perfect play.
//!
//! ```
//! use ur_core::{Job, Seed, assessment::ReportCard, solver::Table};
//!
//! let job = Job::new();
//! let table = Table::solve("pieces=3".parse()?, &job)?.into();
//! let card = ReportCard::of(&"easy".parse()?, &table, 1000, Seed::new("1")?, &job)?;
//! assert_eq!(card.place(), "about as strong as easy");
//! assert!(card.mistakes()[0].regret > 0.05);
//! # Ok::<(), ur_core::Error>(())
//! ```

mod groups;
mod ladder;

use std::{array, cmp::Reverse, collections::BTreeMap, sync::Arc};

pub use groups::{MoveKind, Stage, Tally};
use ladder::OPPONENTS;
pub use ladder::Rung;

use crate::{Decision, Job, Match, Move, Player, Result, Score, Seed, matches::Choice, solver::Table};

/// The decisions in which a model is asked whether it tells moves apart.
const SAMPLE_SIZE: usize = 64;

/// A choice that gave away win chance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// The position and roll.
    pub decision: Decision,
    /// The player's move.
    pub played: Move,
    /// The perfect one.
    pub best: Move,
    /// The win chance that it gave away, from 0 to 1.
    pub regret: f64,
}

/// What a match against perfect play shows of a player.
#[derive(Clone, Debug, PartialEq)]
pub struct ReportCard {
    /// The last is `perfect`.
    rungs: Vec<Rung>,
    tallies: Tallies,
    mistakes: Vec<Mistake>,
    values_all_alike: bool,
}

impl ReportCard {
    /// The most mistakes that one keeps.
    pub const MISTAKES_MAX: usize = 20;

    /// Plays so many games against the table, under its rules, and a fifth as many against most other difficulties.
    ///
    /// Progress counts the games of them all.
    pub fn of(player: &Player, table: &Arc<Table>, games: u64, seed: Seed, job: &Job) -> Result<Self> {
        const PERFECT: usize = OPPONENTS.len();
        let opponents = OPPONENTS.iter().map(|(name, _)| name.parse()).collect::<Result<Vec<Player>>>()?;
        let players: [_; PERFECT + 1] =
            array::from_fn(|index| index.checked_sub(1).map_or(player, |it| &opponents[it]));
        players.iter().for_each(|player| player.use_table(table.clone()));
        let contest = Match::new(table.rules(), games, seed).adjusted_by(&**table);
        let lengths = ladder::lengths(contest.pairs());
        let pairs = array::from_fn(|index| index.checked_sub(1).map_or(0, |opponent| lengths[opponent]));

        let mut findings = Findings::default();
        let [_, scores @ ..] = contest.play_gauntlet(players, pairs, true, job, |round| {
            round.choices_against(PERFECT).for_each(|choice| findings.note(choice));
        })?;
        let rungs = OPPONENTS.iter().zip(scores).map(|(&(opponent, _), score)| Rung { opponent, score }).collect();
        let sample: Vec<_> = findings.sample.into_values().collect();
        let values_all_alike = !sample.is_empty() && player.strategy.values_all_alike(&sample)?;
        let mut worst: Vec<_> = findings.worst.into_values().collect();
        worst.sort_by_key(|choice| Reverse(gravity(choice)));
        let mistake =
            |&Choice { decision, played, best, regret, .. }| Mistake { decision, played, best, regret: regret.into() };
        let mistakes = worst.iter().take(Self::MISTAKES_MAX).map(mistake).collect();
        Ok(Self { rungs, tallies: findings.tallies, mistakes, values_all_alike })
    }

    /// The player's score against perfect play, which is [adjusted](Score::adjusted).
    pub fn score(&self) -> Score {
        self.rungs[self.rungs.len() - 1].score
    }

    /// Its matches against `random` and against each of [`Player::DIFFICULTIES`], weakest first.
    pub fn ladder(&self) -> &[Rung] {
        &self.rungs
    }

    /// Its place among them in words, such as `between medium and hard`.
    pub fn place(&self) -> String {
        ladder::place(&self.rungs)
    }

    /// All its choices between two or more moves.
    pub fn overall(&self) -> Tally {
        self.tallies.by_stage.iter().fold(Tally::default(), |all, stage| all.merged(*stage))
    }

    /// Those in one stage of the game.
    pub fn in_stage(&self, stage: Stage) -> Tally {
        self.tallies.by_stage[stage as usize]
    }

    /// Those in which the best move was of this kind.
    pub fn where_best_is(&self, kind: MoveKind) -> Tally {
        self.tallies.by_best[kind as usize]
    }

    /// Those in which it played a move of this kind.
    pub fn where_it_plays(&self, kind: MoveKind) -> Tally {
        self.tallies.by_played[kind as usize]
    }

    /// Its worst choices, worst first. Of those with the same roll and the same two moves, there is only one.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// Whether the player's own evaluator or policy gave all moves the same value, in a sample of its decisions.
    ///
    /// The score is then that of its way of breaking ties, or of its search.
    pub fn values_all_alike(&self) -> bool {
        self.values_all_alike
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Tallies {
    by_stage: [Tally; Stage::ALL.len()],
    by_best: [Tally; MoveKind::ALL.len()],
    by_played: [Tally; MoveKind::ALL.len()],
}

/// What is kept of a player's choices. Nothing depends on their order, which the threads decide.
#[derive(Default)]
struct Findings {
    tallies: Tallies,
    /// By the roll, the action taken and the best one. The very worst are often one mistake in many settings.
    worst: BTreeMap<[u8; 3], Choice>,
    /// The decisions with the lowest hashes.
    sample: BTreeMap<u64, Decision>,
}

impl Findings {
    fn note(&mut self, choice: &Choice) {
        let Choice { decision, played, best, regret, .. } = *choice;
        self.tallies.by_stage[Stage::of(decision.position) as usize].note(regret);
        self.tallies.by_best[MoveKind::of(best) as usize].note(regret);
        self.tallies.by_played[MoveKind::of(played) as usize].note(regret);
        if regret > 0.0 {
            let alike = [decision.roll.steps(), played.from_step(), best.from_step()];
            let kept = self.worst.entry(alike).or_insert(*choice);
            *kept = std::cmp::max_by_key(*kept, *choice, gravity);
        }
        let hash = crate::player::random::scramble(decision.position.code()) ^ u64::from(decision.roll.steps());
        if self.sample.len() < SAMPLE_SIZE || self.sample.last_key_value().is_some_and(|(last, _)| hash < *last) {
            self.sample.insert(hash, decision.at_ply(0));
            if self.sample.len() > SAMPLE_SIZE {
                self.sample.pop_last();
            }
        }
    }
}

/// Orders mistakes by regret, which is positive and so ordered like its bits, and equal ones in some fixed way.
fn gravity(choice: &Choice) -> (u32, u64, u64) {
    (choice.regret.to_bits(), choice.decision.position.code(), choice.decision.ply)
}
