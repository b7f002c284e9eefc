//! Why one move is better than another, in facts that a player can check on the board.
//!
//! `observe.rs` finds a move's facts and `weights.rs` says what each is worth. The reasons are the few whose weights
//! make up most of the difference between two moves.

mod fact;
mod observe;
mod theme;
mod weights;

use std::fmt;

pub use fact::{Fact, Throws};
pub(crate) use observe::exposure;
use serde_json::{Value, json};
pub use theme::Theme;

use crate::{Move, Position, Result};

/// A smaller loss of win chance is not explained: it is within an estimate's error, and seldom has one cause.
pub(crate) const LEAST_EXPLAINED: f64 = 0.005;

const REASONS_MAX: usize = 3;
/// A reason is left out if it weighs less than this share of all that speaks for the same move.
const LEAST_SHARE: f64 = 0.2;

/// A fact about one move, which matters in a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Reason {
    /// The move of which it is true.
    pub subject: Move,
    /// What is true of it.
    pub fact: Fact,
    /// The same kind of fact about the other move, if that has less of it rather than none.
    pub against: Option<Fact>,
}

impl Reason {
    pub(crate) fn to_json(self) -> Value {
        let Self { subject, fact, .. } = self;
        json!({ "move": subject.to_string(), "code": fact.code(), "text": fact.to_string(), "good": fact.is_good() })
    }
}

/// Why one move is better than another. It displays as a sentence, which says so if nothing simple explains it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// The move that is taken to be better.
    pub better: Move,
    /// The other.
    pub worse: Move,
    /// Up to three good facts of the one and bad facts of the other, the weightiest first. There are none unless all
    /// the facts together, those that speak the other way too, favour the better move.
    pub reasons: Vec<Reason>,
}

impl Comparison {
    /// Compares two legal moves. It does not ask which is really better.
    pub fn of(position: Position, better: Move, worse: Move) -> Result<Self> {
        position.require_no_strays()?.play(better)?;
        position.play(worse)?;
        Ok(Self::of_legal(position, better, worse))
    }

    pub(crate) fn of_legal(position: Position, better: Move, worse: Move) -> Self {
        let (ours, theirs) = (Weighed::of(position, better), Weighed::of(position, worse));
        let leads = ours.leads_over(&theirs).chain(theirs.leads_over(&ours));
        let (favouring, opposing): (Vec<_>, Vec<_>) =
            leads.partition(|lead| lead.reason.fact.is_good() == (lead.reason.subject == better));
        let reasons = if total(&favouring) > total(&opposing) { weightiest(favouring) } else { Vec::new() };
        Self { better, worse, reasons }
    }

    /// That of its first reason.
    pub fn theme(&self) -> Option<Theme> {
        self.reasons.first().map(|reason| reason.fact.theme())
    }

    /// Such as `takes a piece home and earns another roll`.
    fn phrase_about(&self, subject: Move, other: Move) -> Option<String> {
        let words = |reason: &Reason| match (reason.fact.throws(), reason.against.and_then(Fact::throws)) {
            (Some(own), Some(rival)) if own.count > rival.count => {
                format!("{} ({} after {other})", reason.fact, rival.count)
            }
            _ => reason.fact.to_string(),
        };
        let phrases: Vec<_> = self.reasons.iter().filter(|reason| reason.subject == subject).map(words).collect();
        let (last, others) = phrases.split_last()?;
        Some(if others.is_empty() { last.clone() } else { format!("{} and {last}", others.join(", ")) })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { better, worse, .. } = *self;
        match (self.phrase_about(better, worse), self.phrase_about(worse, better)) {
            (Some(good), Some(bad)) => write!(f, "{better} is better: it {good}; {worse} {bad}."),
            (Some(good), None) => write!(f, "{better} is better than {worse}: it {good}."),
            (None, Some(bad)) => write!(f, "{better} is better: {worse} {bad}."),
            (None, None) => write!(f, "{better} is better than {worse}, but nothing simple explains why."),
        }
    }
}

/// The facts of a legal move, good and bad, that most set it apart from a rival, or without one that weigh most.
pub(crate) fn reasons_for(position: Position, subject: Move, rival: Option<Move>) -> Vec<Reason> {
    if position.play_unchecked(subject).is_won() {
        return vec![Reason { subject, fact: Fact::Wins, against: None }];
    }
    let rival = rival.map_or(Weighed { subject, facts: Vec::new() }, |rival| Weighed::of(position, rival));
    weightiest(Weighed::of(position, subject).leads_over(&rival).collect())
}

/// A move's facts, each with its weight.
struct Weighed {
    subject: Move,
    facts: Vec<(Fact, f64)>,
}

/// By how much a fact of one move outweighs the same kind of fact of another.
struct Lead {
    reason: Reason,
    weight: f64,
}

impl Weighed {
    fn of(position: Position, subject: Move) -> Self {
        let observations = observe::observe(position, subject);
        Self {
            subject,
            facts: observations.iter().map(|it| (it.fact, weights::weight(it, position.rules()))).collect(),
        }
    }

    fn leads_over(&self, rival: &Self) -> impl Iterator<Item = Lead> {
        self.facts.iter().filter_map(|&(fact, weight)| {
            let same_kind = rival.facts.iter().find(|(other, _)| other.kind() == fact.kind());
            let weight = weight - same_kind.map_or(0.0, |(_, weight)| *weight);
            let reason = Reason { subject: self.subject, fact, against: same_kind.map(|(other, _)| *other) };
            (weight > 0.0).then_some(Lead { reason, weight })
        })
    }
}

fn total(leads: &[Lead]) -> f64 {
    leads.iter().map(|lead| lead.weight).sum()
}

fn weightiest(mut leads: Vec<Lead>) -> Vec<Reason> {
    let least = LEAST_SHARE * total(&leads);
    let shows_in_words = |reason: Reason| reason.against.is_none_or(|rival| reason.fact.says_more_than(rival));
    leads.retain(|lead| lead.weight >= least && shows_in_words(lead.reason));
    leads.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    leads.iter().take(REASONS_MAX).map(|lead| lead.reason).collect()
}
