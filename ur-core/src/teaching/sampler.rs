//! Which positions and moves become examples.
//!
//! One generator makes every random choice here, so the order of its draws is part of what a seed gives.

use std::ops::Range;

use rand_chacha::{ChaCha8Rng, rand_core::Rng};

use super::{
    Example,
    example::EXAMPLES,
    labels::{Labels, MoveValues},
};
use crate::{
    Decision, Job, Move, Moves, Position, Result, Roll, Seed,
    machine::{list_for, reserve},
    simulation::{
        GameState, RollTable,
        lockstep::{self, Driver},
        successors,
    },
    solver::AllPositions,
};

/// The games or positions that are labelled at once, so that their look-ups overlap.
const BATCH_SIZE: usize = 64;
/// The share of moves in games that are made at random, to show the positions that weaker play reaches.
const RANDOM_MOVES: f32 = 0.05;
/// The chance of keeping a forced move or a lost turn, and the least for a bad move when close calls are favoured.
const RARELY: f32 = 0.15;
/// Room for what the last batch makes beyond the examples that were asked for.
const USUAL_EXCESS: usize = 1 << 16;

/// Which examples to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sampling {
    /// The share that come from uniformly drawn positions, from 0 to 1. The rest come from the teacher's games.
    pub uniform: f32,
    /// A move that is worth this much less than the best is kept half as often as its equal. 0 keeps every move.
    pub close_call: f32,
}

/// Draws the examples of one seed.
pub(super) struct Sampler<'a> {
    labels: &'a Labels,
    positions: &'a AllPositions,
    sampling: Sampling,
    rolls: RollTable,
    random: ChaCha8Rng,
    /// All the examples so far.
    examples: Vec<Example>,
    /// Where the examples of each decision are, for the decisions that have not yet been [taken](Self::take).
    decisions: Vec<Range<usize>>,
}

impl<'a> Sampler<'a> {
    pub fn new(labels: &'a Labels, positions: &'a AllPositions, sampling: Sampling, seed: &Seed) -> Self {
        let (rolls, random) = (RollTable::new(labels.rules()), seed.streams().numbered(0));
        Self { labels, positions, sampling, rolls, random, examples: Vec::new(), decisions: Vec::new() }
    }

    /// Exactly `count` examples, with their decisions in random order.
    pub fn draw(mut self, count: usize, job: &Job) -> Result<Vec<Example>> {
        let uniform = ((count as f64 * f64::from(self.sampling.uniform)) as usize).min(count);
        reserve(&mut self.examples, count.saturating_add(USUAL_EXCESS), EXAMPLES)?;
        let mut decisions = self.take(count - uniform, job, Self::add_games)?;
        let of_positions = self.take(uniform, job, Self::add_positions)?;
        reserve(&mut decisions, of_positions.len(), EXAMPLES)?;
        decisions.extend(of_positions);
        self.shuffle(&mut decisions, job)?;
        let mut examples = list_for(count, EXAMPLES)?;
        for (index, decision) in decisions.into_iter().enumerate() {
            job.check_at(index)?;
            examples.extend_from_slice(&self.examples[decision]);
        }
        Ok(examples)
    }

    /// Decisions with exactly `count` examples among them, chosen at random from what calls of `add` make.
    fn take(&mut self, count: usize, job: &Job, add: fn(&mut Self, &Job) -> Result<()>) -> Result<Vec<Range<usize>>> {
        let enough = self.examples.len() + count;
        while self.examples.len() < enough {
            add(self, job)?;
        }
        let mut decisions = std::mem::take(&mut self.decisions);
        self.shuffle(&mut decisions, job)?;
        let mut wanted = count;
        decisions.retain_mut(|decision| {
            decision.end = decision.end.min(decision.start + wanted);
            wanted -= decision.len();
            decision.end > decision.start
        });
        Ok(decisions)
    }

    /// Plays a batch of games to their end, so that every stage has its true share.
    fn add_games(&mut self, job: &Job) -> Result<()> {
        let mut games = [GameState::new(Position::start(self.labels.rules())); BATCH_SIZE];
        lockstep::play(&mut games, &mut SelfPlay { sampler: self, games: Vec::new(), decisions: Vec::new() }, job)
    }

    /// Draws a batch of positions uniformly, each with a roll.
    fn add_positions(&mut self, job: &Job) -> Result<()> {
        job.check()?;
        let mut decisions = Vec::with_capacity(BATCH_SIZE);
        for _ in 0..BATCH_SIZE {
            let number = self.below(self.positions.len());
            decisions.push((self.positions.get(number), self.roll()));
        }
        for (&(position, roll), values) in decisions.iter().zip(self.labels.move_values(&decisions)?) {
            self.add_decision(position, roll, &values)?;
        }
        Ok(())
    }

    /// Keeps some of a decision's moves as examples, and returns the index of its best move.
    fn add_decision(&mut self, position: Position, roll: Roll, values: &MoveValues) -> Result<usize> {
        if !self.labels.values_lost_turns() && position.moves(roll).is_empty() {
            return Ok(0);
        }
        reserve(&mut self.examples, Moves::MAX, EXAMPLES)?;
        reserve(&mut self.decisions, 1, EXAMPLES)?;
        let successors = successors(position, roll);
        let best = (1..successors.len()).fold(0, |best, other| if values[other] > values[best] { other } else { best });
        let start = self.examples.len();
        for (index, (next, &value)) in successors.zip(values).enumerate() {
            if index == best || self.keeps(values[best] - value) {
                self.examples.extend(Example::after(position, next, value));
            }
        }
        // Alone, an example teaches a value but no choice.
        if self.examples.len() == start + 1 && !self.happens(RARELY) {
            self.examples.pop();
        }
        if self.examples.len() > start {
            Example::rank(&mut self.examples[start..]);
            self.decisions.push(start..self.examples.len());
        }
        Ok(best)
    }

    /// Whether to keep a move that is worth this much less than the best.
    fn keeps(&mut self, regret: f32) -> bool {
        let close = self.sampling.close_call;
        close == 0.0 || self.happens((close / (close + regret)).max(RARELY))
    }

    fn happens(&mut self, chance: f32) -> bool {
        (self.random.next_u32() as f32) < chance * u32::MAX as f32
    }

    fn roll(&mut self) -> Roll {
        self.rolls.roll(self.random.next_u32())
    }

    /// A random number below `bound`.
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.random.next_u64()) * bound as u128) >> 64) as usize
    }

    fn shuffle<T>(&mut self, items: &mut [T], job: &Job) -> Result<()> {
        for last in 1..items.len() {
            job.check_at(last)?;
            items.swap(last, self.below(last + 1));
        }
        Ok(())
    }
}

/// The teacher's own games, in which it nearly always plays the best move. Any ply can give examples.
struct SelfPlay<'a, 'b> {
    sampler: &'a mut Sampler<'b>,
    /// The games that have rolled at this ply, and each one's position and roll.
    games: Vec<usize>,
    decisions: Vec<(Position, Roll)>,
}

impl Driver for SelfPlay<'_, '_> {
    fn roll(&mut self, game: usize, state: GameState) -> Roll {
        // Beginning with a lost turn makes the starting position an example too.
        let roll = if state.ply == 0 { Roll::ALL[0] } else { self.sampler.roll() };
        self.games.push(game);
        self.decisions.push((state.position, roll));
        roll
    }

    fn choose(&mut self, waiting: &[(usize, Decision)], _: &Job, mut play: impl FnMut(usize, Move)) -> Result<()> {
        let Self { sampler, games, decisions } = self;
        let values = sampler.labels.move_values(decisions)?;
        let mut chosen = [0; BATCH_SIZE];
        for ((game, (position, roll)), values) in games.drain(..).zip(decisions.drain(..)).zip(values) {
            chosen[game] = sampler.add_decision(position, roll, &values)?;
            if sampler.happens(RANDOM_MOVES) {
                chosen[game] = sampler.below(successors(position, roll).len());
            }
        }
        for &(game, decision) in waiting {
            play(game, decision.moves().nth(chosen[game]).expect("the index of a legal move"));
        }
        Ok(())
    }
}
