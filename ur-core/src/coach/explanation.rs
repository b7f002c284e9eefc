//! Every move of a decision, with what it is worth and why.

use std::fmt;

use serde_json::{Value as Json, json};

use crate::{
    Analysis, Decision, Error, ErrorKind, Job, Move, MoveName, Player, Position, RankedMove, Result, Roll, Value,
    WinChances,
    reasons::{self, Comparison, LEAST_EXPLAINED, Reason},
    review::{
        Grade,
        words::{points, wrapped},
    },
};

/// The legal moves of one roll, best first, with their reasons. It displays as a few lines of text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The position.
    pub position: Position,
    /// The roll.
    pub roll: Roll,
    /// Whether the figures are estimates, not those of perfect play.
    pub estimated: bool,
    /// Empty if the turn is lost.
    pub moves: Vec<ExplainedMove>,
}

/// One move of an [`Explanation`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExplainedMove {
    /// The move.
    pub candidate: Move,
    /// The mover's win chance after it.
    pub chance: f64,
    /// What it gives away of that chance, against the best move.
    pub regret: f64,
    /// The chance that the opponent's next roll lets it capture; 0 if the move keeps the turn or wins.
    pub exposure: f64,
    /// Up to three of its own facts, good or bad, that set it apart from the best move, or the best from the next.
    pub reasons: Vec<Reason>,
    /// Why the best move is better than this one, or than the next if this is the best. `None` if they are within
    /// half a point of each other.
    pub comparison: Option<Comparison>,
    /// That as a sentence, or else one that says that they are about as good, or that the move is forced.
    pub why: String,
}

impl Explanation {
    /// Explains a decision by the chances that a review would use.
    pub fn of(decision: Decision, chances: &WinChances, job: &Job) -> Result<Self> {
        decision.position.require_no_strays()?;
        let analysis = Player::with_evaluator(chances.evaluator.clone(), 1)?.analyse(decision, job)?;
        let unusable = || Error::new(ErrorKind::Unsupported, "an explanation needs win chances");
        Self::of_analysis(decision, &analysis, !chances.exact).ok_or_else(unusable)
    }

    /// Explains a player's own analysis of this decision. `None` unless its values are win chances of legal moves.
    pub fn of_analysis(decision: Decision, analysis: &Analysis, estimated: bool) -> Option<Self> {
        let Decision { position, roll, .. } = decision;
        let chance_of = |ranked: &RankedMove| match ranked.value? {
            Value::WinChance(chance) if position.play(ranked.candidate).is_ok() => {
                Some((ranked.candidate, f64::from(chance)))
            }
            _ => None,
        };
        let ranked: Vec<_> =
            analysis.moves.iter().map(chance_of).collect::<Option<_>>().filter(|_| !position.has_strays())?;
        let moves = (0..ranked.len()).map(|rank| ExplainedMove::of(position, &ranked, rank)).collect();
        Some(Self { position, roll, estimated, moves })
    }

    /// The move of this name, if it is legal.
    pub fn find(&self, name: impl Into<MoveName>) -> Option<&ExplainedMove> {
        let name = name.into();
        self.moves.iter().find(|explained| explained.candidate.name() == name)
    }

    /// One object on one line, without a newline.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    pub(super) fn json(&self) -> Json {
        json!({
            "rules": self.position.rules().to_string(),
            "position": self.position.to_string(),
            "roll": self.roll.steps(),
            "estimated": self.estimated,
            "best": self.moves.first().map(|best| best.candidate.to_string()),
            "moves": self.moves.iter().map(ExplainedMove::json).collect::<Json>(),
        })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for explained in &self.moves {
            let grade = if self.moves.len() > 1 { format!("  {}", explained.grade()) } else { String::new() };
            writeln!(f, "{:<8} {:>5}%{grade}", explained.candidate, points(explained.chance))?;
            f.write_str(&wrapped(&explained.comment(), "    "))?;
        }
        if self.moves.is_empty() { writeln!(f, "There is no move with a roll of {}.", self.roll) } else { Ok(()) }
    }
}

impl ExplainedMove {
    fn of(position: Position, ranked: &[(Move, f64)], rank: usize) -> Self {
        let ((candidate, chance), (best, best_chance)) = (ranked[rank], ranked[0]);
        let worse = ranked.get(rank.max(1));
        let is_clear = |(_, chance): &&(Move, f64)| best_chance - chance >= LEAST_EXPLAINED;
        let comparison = worse.filter(is_clear).map(|(worse, _)| Comparison::of_legal(position, best, *worse));
        let why = match (&comparison, worse) {
            (Some(comparison), _) => comparison.to_string(),
            (None, Some((worse, _))) => format!("{best} and {worse} are about as good as each other."),
            (None, None) => format!("{best} is the only move."),
        };
        let rival = if rank == 0 { worse.map(|(worse, _)| *worse) } else { Some(best) };
        let (exposure, reasons) =
            (reasons::exposure(position, candidate), reasons::reasons_for(position, candidate, rival));
        Self { candidate, chance, regret: best_chance - chance, exposure, reasons, comparison, why }
    }

    /// How good it is.
    pub fn grade(&self) -> Grade {
        Grade::of_regret(self.regret)
    }

    /// What a tutor says of it, without giving the best move away: `b1-b2 is a bad move: it gives away 4.1 points.`
    pub fn verdict(&self) -> String {
        match self.grade() {
            Grade::Best => format!("{} is the best move.", self.candidate),
            _ if points(self.regret) == "0.0" => format!("{} is about as good as the best move.", self.candidate),
            grade => format!(
                "{} is a {grade} move: it gives away {} points of your chance to win.",
                self.candidate,
                points(self.regret)
            ),
        }
    }

    /// A sentence to show beside it: its own reasons if it is a best move and has any, and else [`why`](Self::why).
    pub fn comment(&self) -> String {
        let phrase = |is_good| {
            let facts = self.reasons.iter().map(|reason| reason.fact).filter(|fact| fact.is_good() == is_good);
            Some(facts.map(|fact| fact.to_string()).collect::<Vec<_>>().join(" and ")).filter(|words| !words.is_empty())
        };
        let phrases: Vec<_> = [phrase(true), phrase(false)].into_iter().flatten().collect();
        if self.regret > 0.0 || phrases.is_empty() {
            self.why.clone()
        } else {
            format!("It {}.", phrases.join(", but "))
        }
    }

    fn json(&self) -> Json {
        json!({
            "move": self.candidate.to_string(),
            "chance": self.chance,
            "regret": self.regret,
            "grade": self.grade().code(),
            "exposure": self.exposure,
            "reasons": self.reasons.iter().map(|reason| reason.to_json()).collect::<Json>(),
            "why": self.why,
            "verdict": self.verdict(),
        })
    }
}
