//! Players: everything that chooses and ranks moves, behind one type and one text form.

mod analysis;
mod difficulty;
mod level;
pub(crate) mod lookahead;
mod name;
mod network;
mod perfect;
pub(crate) mod random;
mod roster;
pub(crate) mod strategy;

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

pub use analysis::{Analysis, RankedMove, Value};
use rand_chacha::rand_core::Rng;
use strategy::{Request, Strategy};

use crate::{DEPTH_MAX, Decision, Error, Evaluator, Job, Move, Result, Rules, Seed, solver::Table};

/// Chooses and ranks moves, under any rules. One player may serve many threads.
///
/// It is made from its name, such as `random,seed=7`, `level:4,budget=5000`, `expectimax:8` or `perfect`.
///
/// ```
/// use ur_core::{Decision, Job, Player, Roll};
///
/// let player: Player = "expectimax:8".parse()?;
/// let decision = Decision::new("2d1xx2/8/2l1xx2 l 6 0 6 0".parse()?, Roll::ALL[1]);
/// let best = player.analyse(decision, &Job::new())?.moves[0];
/// assert_eq!(format!("{} {}", best.candidate, best.value.expect("a utility")), "hand-d1 -0.15874124");
/// # Ok::<(), ur_core::Error>(())
/// ```
pub struct Player {
    name: String,
    pub(crate) strategy: Arc<dyn Strategy>,
    /// What its own seed adds to the luck that a seeded simulation gives it; 0 without one.
    pub(crate) salt: u64,
    /// The counter behind its random choices elsewhere. Other players leave it at `None`.
    luck: Option<AtomicU64>,
}

impl Player {
    fn new(name: String, strategy: Arc<dyn Strategy>) -> Self {
        Self { name, strategy, salt: 0, luck: None }
    }

    /// Lets it draw random numbers, from a seed or else from the system.
    fn with_luck(self, seed: Option<&Seed>) -> Result<Self> {
        let number = |seed: &Seed| seed.streams().numbered(0).next_u64();
        let salt = seed.map(number);
        let start = salt.map_or_else(|| Seed::random().map(|seed| number(&seed)), Ok)?;
        Ok(Self { salt: salt.unwrap_or(0), luck: Some(start.into()), ..self })
    }

    /// Expectimax of this depth with your own evaluator at its leaves. Depth 1 is one evaluation for each move.
    pub fn with_evaluator(evaluator: Arc<dyn Evaluator>, depth: u8) -> Result<Self> {
        if !(1..=DEPTH_MAX).contains(&depth) {
            return Err(Error::bad_argument(format!("the depth is a whole number from 1 to {DEPTH_MAX}, not {depth}")));
        }
        Ok(Self::new(format!("custom:{depth}"), Arc::new(lookahead::Lookahead { evaluator, depth })))
    }

    /// Its name in the standard spelling.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is in its sequence of random choices; 0 for a player that makes none.
    pub fn random_state(&self) -> u64 {
        self.luck.as_ref().map_or(0, |luck| luck.load(Relaxed))
    }

    /// Returns to a [`random_state`](Self::random_state), as when restoring a saved player.
    pub fn set_random_state(&self, state: u64) {
        if let Some(luck) = &self.luck {
            luck.store(state, Relaxed);
        }
    }

    /// Whether it must be [handed](Self::use_table) the solved table before it can play these rules.
    ///
    /// A player never opens the cache by itself; [`Table::cached`] is the one call that does.
    pub fn needs_table(&self, rules: Rules) -> bool {
        self.strategy.needs_table(rules)
    }

    /// Hands it a solved table, which it keeps if it needs it.
    pub fn use_table(&self, table: Arc<Table>) {
        self.strategy.use_table(table);
    }

    /// The table of `perfect,file=PATH`, for other work to share.
    pub fn own_table(&self) -> Option<Arc<Table>> {
        self.strategy.own_table()
    }

    /// Fails if it cannot play under these rules.
    pub fn check_rules(&self, rules: Rules) -> Result<()> {
        self.strategy.check_rules(rules)
    }

    /// Ranks the legal moves, on the calling thread.
    pub fn analyse(&self, decision: Decision, job: &Job) -> Result<Analysis> {
        let mut analyses = Vec::with_capacity(1);
        self.check_rules(decision.position.rules())?;
        self.strategy.analyse_many(&[request(decision, self.draw(1))], &mut analyses, job)?;
        Ok(analyses.swap_remove(0))
    }

    /// The move that it plays, or `None` if there is none. A forced move costs no thought.
    pub fn choose(&self, decision: Decision, job: &Job) -> Result<Option<Move>> {
        self.check_rules(decision.position.rules())?;
        let request = request(decision, self.draw(1));
        if decision.moves().len() < 2 {
            return Ok(decision.moves().next());
        }
        let mut choices = Vec::with_capacity(1);
        self.strategy.choose_many(&[request], &mut choices, job)?;
        Ok(choices.pop())
    }

    /// [Analyses](Self::analyse) every decision, on the job's threads. Progress counts decisions.
    pub fn analyse_many(&self, decisions: &[Decision], job: &Job) -> Result<Vec<Analysis>> {
        let mut analyses = vec![Analysis::default(); decisions.len()];
        self.analyse_into(decisions, &mut analyses, job, |analysis| analysis)?;
        Ok(analyses)
    }

    /// Like [`analyse_many`](Self::analyse_many), but keeps only what `digest` makes of each analysis.
    pub fn analyse_into<T: Send>(
        &self,
        decisions: &[Decision],
        digests: &mut [T],
        job: &Job,
        digest: impl Fn(Analysis) -> T + Sync,
    ) -> Result<()> {
        if decisions.len() != digests.len() {
            return Err(Error::bad_argument("there must be room for exactly one result a decision"));
        }
        let (size, first_draw) = (self.strategy.batch_size(), self.draw(decisions.len()));
        let batches = decisions.chunks(size).zip(digests.chunks_mut(size)).enumerate();
        let batches =
            batches.map(|(index, (decisions, digests))| ((index * size, decisions, digests), decisions.len() as u64));
        job.map_counting(decisions.len() as u64, batches, |(offset, decisions, digests), job| {
            let numbered = (offset as u64..).zip(decisions);
            let requests: Vec<_> =
                numbered.map(|(index, asked)| request(*asked, first_draw.wrapping_add(index))).collect();
            let mut analyses = Vec::with_capacity(requests.len());
            for alike in requests.chunk_by(|a, b| a.decision.position.rules() == b.decision.position.rules()) {
                self.check_rules(alike[0].decision.position.rules())?;
                self.strategy.analyse_many(alike, &mut analyses, job)?;
            }
            digests.iter_mut().zip(analyses).for_each(|(slot, analysis)| *slot = digest(analysis));
            Ok(())
        })?;
        Ok(())
    }

    /// Reserves `count` consecutive numbers of its random sequence.
    fn draw(&self, count: usize) -> u64 {
        self.luck.as_ref().map_or(0, |luck| luck.fetch_add(count as u64, Relaxed))
    }
}

fn request(decision: Decision, draw: u64) -> Request {
    Request { decision, random_word: random::scramble(draw) }
}

/// The copy goes on with the same random choices as the original.
impl Clone for Player {
    fn clone(&self) -> Self {
        let luck = self.luck.as_ref().map(|luck| luck.load(Relaxed).into());
        Self { name: self.name.clone(), strategy: self.strategy.clone(), salt: self.salt, luck }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player({})", self.name)
    }
}
