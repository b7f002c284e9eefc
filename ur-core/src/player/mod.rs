//! Players: everything that chooses and ranks moves, behind one type and one text form.

mod analysis;
mod beginner;
mod kind;
mod level;
pub(crate) mod lookahead;
pub(crate) mod method;
mod name;
mod network;
mod perfect;
mod policy;
mod policy_leaves;
pub(crate) mod random;
mod random_ties;
mod sequence;
mod skill;
mod spec;
pub(crate) mod strategy;
mod strongest;
pub(crate) mod swept;
mod visitor;
mod worth;

use std::{fmt, str::FromStr, sync::Arc};

pub use analysis::{Analysis, RankedMove, Value};
use beginner::Beginner;
pub use kind::PlayerKind;
use level::{Greedy, Searching};
use lookahead::{Expectimax, Lookahead};
use network::NetworkSearch;
use perfect::Perfect;
pub use policy::{Answer, Policy, PolicyOptions};
use rand_chacha::rand_core::Rng;
use random::Random;
use sequence::Sequence;
use skill::Skill;
pub use spec::{PlayerSpec, ValueKind};
use strategy::{Request, Strategy};
use strongest::Strongest;
use swept::Swept;

use crate::{
    DEPTH_MAX, Decision, Error, ErrorKind, Evaluator, Job, Move, Result, Rules, Seed, classic::DEFAULT_BUDGET,
    error::require_at_most, solver::Table,
};

const NAME_MAX: usize = 1 << 10;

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
    spec: PlayerSpec,
    name: String,
    pub(crate) strategy: Arc<dyn Strategy>,
    /// The same strategy, if it is the one that takes tables.
    perfect: Option<Arc<Perfect>>,
    /// What its own seed adds to the random words that a seeded simulation gives it; 0 without one.
    pub(crate) salt: u64,
    /// The counter behind its random words elsewhere; `None` if it makes no random choices.
    random_state: Option<Sequence>,
}

impl Player {
    /// Names for opponents, weakest first. Each beats the one before it.
    pub const DIFFICULTIES: [&'static str; 6] = kind::DIFFICULTIES;

    /// The player that `spec` describes. Any file that it names is opened now.
    pub fn new(spec: PlayerSpec) -> Result<Self> {
        if let (Some(path), false) = (spec.file(), cfg!(feature = "files")) {
            return Err(Error::new(ErrorKind::Unsupported, "this build reads no files").at(path.display()));
        }
        let strategy: Arc<dyn Strategy> = match spec.kind() {
            PlayerKind::Random => return Self::with_random_choices(spec, Arc::new(Random)),
            PlayerKind::Beginner => return Self::with_random_choices(spec, Arc::new(Beginner)),
            PlayerKind::Perfect => return Self::perfect(spec),
            PlayerKind::Level => match spec.level().expect("a level has its number") {
                1 => Arc::new(Greedy),
                level => {
                    Arc::new(Searching { level, budget: spec.budget().unwrap_or(DEFAULT_BUDGET), values_forced: false })
                }
            },
            PlayerKind::Expectimax => Arc::new(Expectimax { depth: spec.depth().expect("expectimax has its depth") }),
            PlayerKind::Network => {
                #[cfg(feature = "files")]
                let own = spec.file().map(crate::neural::Network::open).transpose()?;
                #[cfg(not(feature = "files"))]
                let own = None;
                Arc::new(NetworkSearch::new(own, spec.depth(), spec.budget()))
            }
            PlayerKind::Skill => {
                let salt = spec.seed().map(Seed::new).transpose()?.map_or(0, first_word);
                Arc::new(Skill::new(spec.skill().expect("a skill has its number"), salt))
            }
            PlayerKind::Default => Arc::new(Strongest::new()),
            PlayerKind::Custom => {
                let message = format!("'{spec}' is not a player: it names one that was made from an evaluator");
                return Err(Error::new(ErrorKind::BadPlayer, message));
            }
        };
        Ok(Self::with_strategy(spec, strategy))
    }

    fn with_strategy(spec: PlayerSpec, strategy: Arc<dyn Strategy>) -> Self {
        Self { name: spec.to_string(), spec, strategy, perfect: None, salt: 0, random_state: None }
    }

    /// They come from its seed, or else from the system.
    fn with_random_choices(spec: PlayerSpec, strategy: Arc<dyn Strategy>) -> Result<Self> {
        let seed = spec.seed().map(Seed::new).transpose()?;
        Self::with_seeded_choices(spec, strategy, seed)
    }

    fn with_seeded_choices(spec: PlayerSpec, strategy: Arc<dyn Strategy>, seed: Option<Seed>) -> Result<Self> {
        let salt = seed.map(first_word);
        let start = match salt {
            Some(salt) => salt,
            #[cfg(feature = "entropy")]
            None => first_word(Seed::random()?),
            #[cfg(not(feature = "entropy"))]
            None => 0,
        };
        Ok(Self {
            salt: salt.unwrap_or(0),
            random_state: Some(Sequence::new(start, salt.is_some())),
            ..Self::with_strategy(spec, strategy)
        })
    }

    fn perfect(spec: PlayerSpec) -> Result<Self> {
        let perfect = Arc::new(match spec.file() {
            #[cfg(feature = "files")]
            Some(path) => Perfect::File(Table::open(path)?.into()),
            _ => Perfect::without_tables(),
        });
        Ok(Self { perfect: Some(perfect.clone()), ..Self::with_strategy(spec, perfect) })
    }

    /// What the [default](Self::default) player is under these rules: `network` if one is embedded, else `expectimax`.
    pub fn default_for(rules: Rules) -> Self {
        Self::new(PlayerSpec::of(PlayerKind::Default, None).under(rules)).expect("a player that needs no file")
    }

    /// Expectimax of this depth with your own evaluator at its leaves. Depth 1 is one evaluation for each move.
    pub fn with_evaluator(evaluator: Arc<dyn Evaluator>, depth: u8) -> Result<Self> {
        require_depth(depth)?;
        let spec = PlayerSpec::of(PlayerKind::Custom, Some(depth));
        Ok(Self::with_strategy(spec, Arc::new(Lookahead::new(evaluator, depth))))
    }

    /// A copy of a player [with an evaluator](Self::with_evaluator), under a name of your own.
    pub fn named(&self, name: &str) -> Result<Self> {
        self.require_custom("a name of your own is")?;
        require_name(name)?;
        Ok(Self { name: name.into(), ..self.clone() })
    }

    fn require_custom(&self, subject: &str) -> Result<()> {
        match self.spec.kind() {
            PlayerKind::Custom => Ok(()),
            _ => Err(Error::bad_argument(format!("{subject} for a player with an evaluator, not {self}"))),
        }
    }

    /// What it is.
    pub fn spec(&self) -> &PlayerSpec {
        &self.spec
    }

    /// Its name in the standard spelling, or the one that its maker gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is in its sequence of random choices; 0 for a player that makes none.
    pub fn random_state(&self) -> u64 {
        self.random_state.as_ref().map_or(0, Sequence::get)
    }

    /// Returns to a [`random_state`](Self::random_state), as when restoring a saved player.
    pub fn set_random_state(&self, state: u64) {
        if let Some(own) = &self.random_state {
            own.set(state);
        }
    }

    /// Whether it must be [handed](Self::use_table) the solved table before it can play these rules.
    ///
    /// A player never opens the cache by itself; a [`Resolver`](crate::Resolver) does that for it.
    pub fn needs_table(&self, rules: Rules) -> bool {
        self.perfect.as_ref().is_some_and(|perfect| perfect.needs_table(rules))
    }

    /// Hands it a solved table, which it keeps if it needs it.
    pub fn use_table(&self, table: Arc<Table>) {
        if let Some(perfect) = &self.perfect {
            perfect.use_table(table);
        }
    }

    /// The table of `perfect,file=PATH`, for other work to share.
    pub fn own_table(&self) -> Option<Arc<Table>> {
        self.perfect.as_ref()?.own_table()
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
    ///
    /// Expectimax uses a [kept](crate::solver::free_sweeps) sweep, and makes one for very many decisions.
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
        let swept = Swept::for_analysis(self, decisions, job)?;
        let strategy = swept.as_ref().map_or(&*self.strategy, |swept| swept);
        let (size, first_draw) = (strategy.batch_size(), self.draw(decisions.len()));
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
                strategy.analyse_many(alike, &mut analyses, job)?;
            }
            digests.iter_mut().zip(analyses).for_each(|(slot, analysis)| *slot = digest(analysis));
            Ok(())
        })?;
        Ok(())
    }

    /// Reserves `count` consecutive numbers of its random sequence.
    fn draw(&self, count: usize) -> u64 {
        self.random_state.as_ref().map_or(0, |state| state.draw(count as u64))
    }
}

fn first_word(seed: Seed) -> u64 {
    seed.streams().numbered(0).next_u64()
}

fn require_depth(depth: u8) -> Result<()> {
    if (1..=DEPTH_MAX).contains(&depth) {
        return Ok(());
    }
    Err(Error::bad_argument(format!("the depth is a whole number from 1 to {DEPTH_MAX}, not {depth}")))
}

fn require_name(name: &str) -> Result<()> {
    if name.trim().is_empty() {
        return Err(Error::bad_argument("a player's name may not be blank"));
    }
    require_at_most(name.len(), NAME_MAX, "a player's name")
}

fn request(decision: Decision, draw: u64) -> Request {
    Request { decision, random_word: random::scramble(draw) }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::new(name.parse()?)
    }
}

/// The strongest player that answers at once, under whatever rules it is asked about.
impl Default for Player {
    fn default() -> Self {
        Self::with_strategy(PlayerSpec::of(PlayerKind::Default, None), Arc::new(Strongest::new()))
    }
}

/// The copy goes on with the same random choices as the original.
impl Clone for Player {
    fn clone(&self) -> Self {
        Self {
            spec: self.spec.clone(),
            name: self.name.clone(),
            strategy: self.strategy.clone(),
            perfect: self.perfect.clone(),
            salt: self.salt,
            random_state: self.random_state.clone(),
        }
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
