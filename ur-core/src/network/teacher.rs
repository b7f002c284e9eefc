//! Endless fresh examples, labelled by the solved table or by expectimax.

use std::{ops::Range, sync::Arc};

use rand_chacha::{ChaCha8Rng, rand_core::Rng};

use super::examples::{Example, worth};
use crate::{
    Error, Evaluator, Job, Moves, PLY_CAP, Position, Result, Roll, Rules, Seed, Value,
    solver::{Index, Sweep, Table},
};

/// Decisions labelled at once, so that their look-ups overlap.
const ABREAST: usize = 64;
/// The share of moves in games that are made at random, to show the positions that weaker play reaches.
const RANDOM_MOVES: f32 = 0.05;
/// The chance of keeping a forced move or a lost turn, and the least for a bad move when close calls are favoured.
const RARELY: f32 = 0.15;

/// Which examples to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sampling {
    /// The share that come from uniformly drawn positions, from 0 to 1. The rest come from the teacher's games.
    pub uniform: f32,
    /// A move that is worth this much less than the best is kept half as often as its equal. 0 keeps every move.
    pub close_call: f32,
}

enum Labels {
    Table(Arc<Table>),
    Sweep(Box<Sweep>),
}

/// A source of [`Example`]s. Threads may share it.
pub struct Teacher {
    labels: Labels,
    index: Index,
    rules: Rules,
}

impl Teacher {
    /// Labels with win chances, as `perfect` does.
    pub fn perfect(table: Arc<Table>) -> Self {
        Self { rules: table.rules(), index: Index::new(table.rules()), labels: Labels::Table(table) }
    }

    /// Labels as `expectimax:depth` does, from a [`Sweep`] that it makes first.
    ///
    /// A network that learns from it has the scale of [`Steps`](crate::expectimax::Steps).
    pub fn expectimax(rules: Rules, depth: u8, job: &Job) -> Result<Self> {
        Ok(Self { labels: Labels::Sweep(Box::new(Sweep::new(rules, depth, job)?)), index: Index::new(rules), rules })
    }

    /// The rules that it teaches.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Draws `count` examples, with their decisions in random order. They depend on the seed alone.
    pub fn examples(&self, seed: &Seed, sampling: Sampling, count: usize, job: &Job) -> Result<Vec<Example>> {
        if !(0.0..=1.0).contains(&sampling.uniform) || !(0.0..=1.0).contains(&sampling.close_call) {
            return Err(Error::bad_argument("the uniform share and the size of a close call are from 0 to 1"));
        }
        let random = seed.streams().numbered(0);
        let mut lesson = Lesson { teacher: self, sampling, random, examples: Vec::new(), decisions: Vec::new() };
        let uniform = ((count as f64 * f64::from(sampling.uniform)) as usize).min(count);
        let mut decisions = lesson.gather(count - uniform, job, Lesson::play_games)?;
        decisions.extend(lesson.gather(uniform, job, Lesson::draw_positions)?);
        shuffle(&mut decisions, &mut lesson.random);
        let mut examples = Vec::with_capacity(count);
        decisions.into_iter().for_each(|decision| examples.extend_from_slice(&lesson.examples[decision]));
        Ok(examples)
    }

    /// What each of the [`successors`] is worth to the mover, from 0 to 1.
    fn worths(&self, decisions: &[(Position, Roll)]) -> Result<Vec<[f32; Moves::MAX]>> {
        let mut worths = vec![[0.0; Moves::MAX]; decisions.len()];
        match &self.labels {
            Labels::Table(table) => {
                let mut next = Vec::with_capacity(Moves::MAX * decisions.len());
                decisions.iter().for_each(|decision| next.extend(successors(*decision)));
                let mut chances = vec![0.0; next.len()];
                table.evaluate(&next, &mut chances)?;
                let mut valued = next.into_iter().zip(chances);
                for (&(position, roll), worths) in decisions.iter().zip(&mut worths) {
                    let worths = &mut worths[..successors((position, roll)).len()];
                    for (worth, (next, chance)) in worths.iter_mut().zip(&mut valued) {
                        *worth = if next.side == position.side { chance } else { 1.0 - chance };
                    }
                }
            }
            Labels::Sweep(sweep) => {
                sweep.fill_utilities(decisions, &mut worths)?;
                for (&(position, roll), worths) in decisions.iter().zip(&mut worths) {
                    for value in &mut worths[..position.moves(roll).len()] {
                        *value = worth(position, Value::Utility(*value))?;
                    }
                }
            }
        }
        Ok(worths)
    }
}

/// The examples drawn so far.
struct Lesson<'a> {
    teacher: &'a Teacher,
    sampling: Sampling,
    random: ChaCha8Rng,
    examples: Vec<Example>,
    decisions: Vec<Range<usize>>,
}

impl Lesson<'_> {
    /// Decisions with exactly `count` examples, chosen at random from what `add` makes.
    fn gather(&mut self, count: usize, job: &Job, add: fn(&mut Self) -> Result<()>) -> Result<Vec<Range<usize>>> {
        let enough = self.examples.len() + count;
        while self.examples.len() < enough {
            job.check()?;
            add(self)?;
        }
        let (mut decisions, mut wanted) = (std::mem::take(&mut self.decisions), count);
        shuffle(&mut decisions, &mut self.random);
        decisions.retain_mut(|decision| {
            decision.end = decision.end.min(decision.start + wanted);
            wanted -= decision.len();
            decision.end > decision.start
        });
        Ok(decisions)
    }

    /// Plays some games to their end, so that every stage has its true share.
    fn play_games(&mut self) -> Result<()> {
        let mut games = vec![Position::start(self.teacher.rules); ABREAST];
        for ply in 0..PLY_CAP {
            // Beginning with a lost turn makes the starting position an example too.
            let mut roll = || if ply == 0 { Roll::ALL[0] } else { self.roll() };
            let decisions: Vec<_> = games.iter().map(|position| (*position, roll())).collect();
            let worths = self.teacher.worths(&decisions)?;
            for ((position, decision), worths) in games.iter_mut().zip(decisions).zip(worths) {
                let best = self.note(decision, &worths);
                let moves = successors(decision).len();
                let chosen = if self.happens(RANDOM_MOVES) { below(moves, &mut self.random) } else { best };
                *position = successors(decision).nth(chosen).expect("a number below the count");
            }
            games.retain(|position| !position.is_won());
            if games.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn draw_positions(&mut self) -> Result<()> {
        let index = &self.teacher.index;
        let decisions: Vec<_> =
            (0..ABREAST).map(|_| (index.position(below(index.len(), &mut self.random)), self.roll())).collect();
        for (decision, worths) in decisions.iter().zip(self.teacher.worths(&decisions)?) {
            self.note(*decision, &worths);
        }
        Ok(())
    }

    /// Keeps some of a decision's moves as examples, and returns the number of its best move.
    fn note(&mut self, decision: (Position, Roll), worths: &[f32; Moves::MAX]) -> usize {
        if matches!(self.teacher.labels, Labels::Sweep(_)) && decision.0.moves(decision.1).is_empty() {
            // A sweep values moves only.
            return 0;
        }
        let (start, moves) = (self.examples.len(), successors(decision).len());
        let best = (1..moves).fold(0, |best, other| if worths[other] > worths[best] { other } else { best });
        for (number, (next, worth)) in successors(decision).zip(worths).enumerate() {
            if number == best || self.keeps(worths[best] - worth) {
                self.examples.extend(Example::after(decision.0, next, *worth));
            }
        }
        // Alone, an example teaches a value but no choice.
        if self.examples.len() == start + 1 && !self.happens(RARELY) {
            self.examples.pop();
        }
        Example::rank(&mut self.examples[start..]);
        self.decisions.extend(Some(start..self.examples.len()).filter(|range| !range.is_empty()));
        best
    }

    fn keeps(&mut self, regret: f32) -> bool {
        let close = self.sampling.close_call;
        close == 0.0 || self.happens((close / (close + regret)).max(RARELY))
    }

    fn happens(&mut self, chance: f32) -> bool {
        (self.random.next_u32() as f32) < chance * u32::MAX as f32
    }

    fn roll(&mut self) -> Roll {
        let rules = self.teacher.rules;
        rules.roll_of(rules.throw(self.random.next_u32() as u8))
    }
}

/// The position after each move, or after the lost turn, which is the only way to reach some.
fn successors((position, roll): (Position, Roll)) -> impl ExactSizeIterator<Item = Position> {
    let mut moves = position.moves(roll);
    (0..moves.len().max(1))
        .map(move |_| moves.next().map_or(position.passed(), |chosen| position.play_unchecked(chosen)))
}

fn below(bound: usize, random: &mut ChaCha8Rng) -> usize {
    ((u128::from(random.next_u64()) * bound as u128) >> 64) as usize
}

fn shuffle<T>(items: &mut [T], random: &mut ChaCha8Rng) {
    for last in 1..items.len() {
        items.swap(last, below(last + 1, random));
    }
}
