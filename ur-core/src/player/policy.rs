//! The caller's own way of choosing moves, as a player.

use std::sync::Arc;

use super::{
    Analysis, Player, PlayerKind, PlayerSpec, RankedMove, Value, ValueKind,
    lookahead::Lookahead,
    policy_leaves::PolicyLeaves,
    random::uniform_index,
    random_ties::RandomTies,
    require_depth, require_name,
    strategy::{Request, Strategy},
    worth::Worth,
};
use crate::{Decision, Detail, Error, ErrorKind, Job, Move, Moves, Result, Rules, Seed, error::quoted};

/// So many decisions hide the cost of a call into another language.
const USUAL_BATCH_SIZE: usize = 1024;
const BATCH_SIZE_MAX: usize = 1 << 16;
/// A fitted model overshoots 0 and 1 a little. One that goes beyond these is on another scale.
const NEAR_WIN_CHANCES: std::ops::RangeInclusive<f64> = -0.5..=1.5;

/// What a [`Policy`] makes of one decision. An *action* is the step that a piece leaves, where 0 is the hand.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// The action to take, which must be legal.
    Action(i32),
    /// A score for each action. The legal one with the highest is taken, and the illegal ones are not read.
    Scores([f64; Move::ACTIONS]),
}

/// Answers decisions, many at a time. A closure is one.
pub trait Policy: Send + Sync {
    /// An answer for each decision. They share their rules, and each has a move: in a game, two or more.
    fn answer(&self, decisions: &[Decision]) -> Result<Vec<Answer>>;
}

impl<F: Fn(&[Decision]) -> Result<Vec<Answer>> + Send + Sync> Policy for F {
    fn answer(&self, decisions: &[Decision]) -> Result<Vec<Answer>> {
        self(decisions)
    }
}

/// How [`Player::with_policy`] makes its player.
#[derive(Clone, Debug)]
pub struct PolicyOptions {
    name: String,
    values: ValueKind,
    depth: u8,
    batch_size: usize,
    seed: Option<Seed>,
}

impl PolicyOptions {
    /// For a player of this name that plays as its policy answers.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), values: ValueKind::None, depth: 1, batch_size: USUAL_BATCH_SIZE, seed: None }
    }

    /// Says that the scores are more than an order: the mover's win chances, or utilities as in a dataset.
    #[must_use]
    pub fn with_values(self, values: ValueKind) -> Self {
        Self { values, ..self }
    }

    /// Above 1, the policy values the moves of the last ply of an expectimax search, so it must have
    /// [values](Self::with_values). It is then asked about forced moves too, but never about one that wins.
    #[must_use]
    pub fn with_depth(self, depth: u8) -> Self {
        Self { depth, ..self }
    }

    /// About how many decisions to ask for at once: 1,024 unless given. Fewer let a slow policy show progress.
    #[must_use]
    pub fn with_batch_size(self, batch_size: usize) -> Self {
        Self { batch_size, ..self }
    }

    /// Fixes how ties are broken outside matches, datasets and environments, whose own seeds do that.
    #[must_use]
    pub fn with_seed(self, seed: Seed) -> Self {
        Self { seed: Some(seed), ..self }
    }
}

impl Player {
    /// A player that asks your own policy, and takes any of its best moves at random.
    ///
    /// An illegal action, or NaN for a legal one, fails the call with an error that has the `position` and `roll`.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use ur_core::{Answer, Decision, Job, Match, Player, PolicyOptions, Rules, Seed};
    ///
    /// let furthest = Answer::Scores(std::array::from_fn(|action| action as f64));
    /// let policy = Arc::new(move |decisions: &[Decision]| Ok(vec![furthest; decisions.len()]));
    /// let runner = Player::with_policy(policy, PolicyOptions::named("runner"))?;
    /// let score = Match::new(Rules::FINKEL, 200, Seed::new("1")?).play(&runner, &"random".parse()?, &Job::new())?;
    /// assert!(score.ci95_low() > 0.5);
    /// # Ok::<(), ur_core::Error>(())
    /// ```
    pub fn with_policy(policy: Arc<dyn Policy>, options: PolicyOptions) -> Result<Self> {
        let PolicyOptions { name, values, depth, batch_size, seed } = options;
        require_name(&name)?;
        require_depth(depth)?;
        if !(1..=BATCH_SIZE_MAX).contains(&batch_size) {
            return Err(Error::bad_argument(format!("a batch has 1 to {BATCH_SIZE_MAX} decisions, not {batch_size}")));
        }
        let has_values = matches!(values, ValueKind::Utility | ValueKind::WinChance);
        if values == ValueKind::Score || (depth > 1 && !has_values) {
            return Err(Error::bad_argument("a policy's values are utilities or win chances, and a search needs them"));
        }
        let asked = Asked { policy, name: name.clone(), values, batch_size };
        let strategy: Arc<dyn Strategy> = match depth {
            1 => Arc::new(asked),
            _ => Arc::new(RandomTies(Arc::new(Lookahead::over_policy(PolicyLeaves(asked), depth - 1)))),
        };
        let spec = PlayerSpec::of(PlayerKind::Custom, Some(depth));
        Ok(Self { name, ..Self::with_seeded_choices(spec, strategy, seed)? })
    }
}

/// Plays as a policy answers.
pub(super) struct Asked {
    policy: Arc<dyn Policy>,
    name: String,
    values: ValueKind,
    batch_size: usize,
}

/// An answer that has been checked against its decision.
pub(super) enum Checked {
    Move(Move),
    /// In move order, and then minus infinity.
    Scores([f64; Moves::MAX]),
}

impl Checked {
    /// One of the best moves, by the request's random word.
    fn choice(&self, request: &Request) -> Move {
        let scores = match self {
            Self::Move(chosen) => return *chosen,
            Self::Scores(scores) => scores,
        };
        let highest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let mut best = request.decision.moves().zip(scores).filter(|(_, score)| **score == highest);
        let lot = uniform_index(request.random_word, best.clone().count() as u32);
        best.nth(lot as usize).expect("some move has the highest score").0
    }
}

impl Asked {
    /// The policy's answers to these decisions, each of which has a move. It is never called with none.
    pub fn ask(&self, decisions: &[Decision]) -> Result<Vec<Checked>> {
        let answers = if decisions.is_empty() { Vec::new() } else { self.policy.answer(decisions)? };
        if answers.len() != decisions.len() {
            let (name, given, asked) = (quoted(&self.name), answers.len(), decisions.len());
            return Err(Error::new(ErrorKind::Evaluator, format!("{name} gave {given} answers to {asked} decisions")));
        }
        decisions.iter().zip(&answers).map(|(&decision, answer)| self.check(decision, answer)).collect()
    }

    fn check(&self, decision: Decision, answer: &Answer) -> Result<Checked> {
        match answer {
            Answer::Action(action) => self.legal_move(decision, *action).map(Checked::Move),
            Answer::Scores(scores) => self.legal_scores(decision, scores).map(Checked::Scores),
        }
    }

    fn legal_move(&self, decision: Decision, action: i32) -> Result<Move> {
        let mut moves = decision.moves();
        moves.find(|legal| i32::from(legal.from_step()) == action).ok_or_else(|| {
            let refusal =
                u8::try_from(action).ok().and_then(|it| decision.position.find_action(it, decision.roll).err());
            let kind = refusal.as_ref().map_or(ErrorKind::BadArgument, Error::kind);
            let why = refusal.as_ref().map_or("there is no such action", Error::reason);
            let legal: Vec<_> = decision.moves().map(|legal| format!("{} ({legal})", legal.from_step())).collect();
            self.fault(decision, kind, format!("action {action} is illegal: {why}"))
                .with_advice(format!("the legal actions are {}", legal.join(", ")))
        })
    }

    fn legal_scores(&self, decision: Decision, scores: &[f64; Move::ACTIONS]) -> Result<[f64; Moves::MAX]> {
        let mut legal_scores = [f64::NEG_INFINITY; Moves::MAX];
        for (slot, legal) in legal_scores.iter_mut().zip(decision.moves()) {
            *slot = scores[usize::from(legal.from_step())];
            let why = match *slot {
                score
                    if !score.is_nan()
                        && (self.values != ValueKind::WinChance || NEAR_WIN_CHANCES.contains(&score)) =>
                {
                    continue;
                }
                _ if scores.iter().all(|score| score.is_nan()) => "it gave no action, and every score is NaN".into(),
                score if score.is_nan() => format!("the score of {legal} is NaN"),
                score => format!("the value of {legal} is {score}, which is not a win chance from 0 to 1"),
            };
            return Err(self.fault(decision, ErrorKind::Evaluator, why));
        }
        Ok(legal_scores)
    }

    pub fn fault(&self, Decision { position, roll, .. }: Decision, kind: ErrorKind, reason: String) -> Error {
        Error::new(kind, reason)
            .at(format_args!("the answer of {} to '{position}' with a roll of {roll}", quoted(&self.name)))
            .with_detail("position", position)
            .with(Detail::Roll(roll.steps()))
    }

    fn ranking(&self, request: &Request, answer: &Checked) -> Analysis {
        let chosen = answer.choice(request);
        let Checked::Scores(scores) = answer else {
            return Analysis::ranking(request.decision.moves(), std::iter::repeat(None), |other| other == chosen);
        };
        // Scores may differ by less than a `Value` can hold, so they decide the order.
        let mut scored: Vec<_> = request.decision.moves().zip(scores).collect();
        scored
            .sort_by(|(a, a_score), (b, b_score)| (*b == chosen).cmp(&(*a == chosen)).then(b_score.total_cmp(a_score)));
        let kind = if self.values == ValueKind::WinChance { Value::WinChance } else { Value::Utility };
        let ranked = |(candidate, &score)| RankedMove { candidate, value: Some(kind(score as f32)) };
        Analysis { moves: scored.into_iter().map(ranked).collect(), effort: None }
    }
}

impl Strategy for Asked {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, _: &Job) -> Result<()> {
        let has_moves = |decision: &Decision| !decision.moves().is_empty();
        let decisions: Vec<_> = requests.iter().map(|request| request.decision).filter(has_moves).collect();
        let mut answers = self.ask(&decisions)?.into_iter();
        analyses.extend(requests.iter().map(|request| {
            let answer = if has_moves(&request.decision) { answers.next() } else { None };
            answer.map_or_else(Analysis::default, |answer| self.ranking(request, &answer))
        }));
        Ok(())
    }

    fn choose_many(&self, requests: &[Request], choices: &mut Vec<Move>, _: &Job) -> Result<()> {
        let decisions: Vec<_> = requests.iter().map(|request| request.decision).collect();
        choices.extend(requests.iter().zip(self.ask(&decisions)?).map(|(request, answer)| answer.choice(request)));
        Ok(())
    }

    fn batch_size(&self) -> usize {
        self.batch_size
    }

    fn calls_out(&self) -> bool {
        true
    }

    fn worth(&self, rules: Rules) -> Result<Option<Worth>> {
        Ok(match self.values {
            ValueKind::Utility => Some(Worth::gain_in_steps(rules)?),
            ValueKind::WinChance => Some(Worth::WIN_CHANCE),
            _ => None,
        })
    }

    fn values_all_alike(&self, decisions: &[Decision]) -> Result<bool> {
        let are_alike = |(decision, answer): (&Decision, Checked)| match answer {
            Checked::Move(_) => false,
            Checked::Scores(scores) => scores[..decision.moves().len()].iter().all(|score| *score == scores[0]),
        };
        Ok(decisions.iter().zip(self.ask(decisions)?).all(are_alike))
    }
}
