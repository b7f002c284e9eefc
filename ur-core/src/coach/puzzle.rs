//! One position to think about.

use std::{fmt, str::FromStr};

use super::{ExplainedMove, Explanation, Theme};
use crate::{
    Decision, Error, Job, Move, MoveName, Player, Result, Side, WinChances,
    error::by_code,
    review::{Grade, Review},
};

/// The least margin of a puzzle that has one clear answer.
pub(super) const CLEAR_MARGIN: f64 = 0.03;

/// How hard a puzzle is. It displays as its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// The player `easy`, which grabs captures and rosettes, finds the answer.
    Easy,
    /// `easy` does not, but `medium` does.
    Medium,
    /// Neither does.
    Hard,
}

impl Difficulty {
    /// From easiest to hardest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// `easy`, `medium` or `hard`.
    pub const fn code(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }

    fn of(decision: Decision, answer: Move, job: &Job) -> Result<Self> {
        for difficulty in [Self::Easy, Self::Medium] {
            if difficulty.code().parse::<Player>()?.choose(decision, job)? == Some(answer) {
                return Ok(difficulty);
            }
        }
        Ok(Self::Hard)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_code(text, "difficulty", &Self::ALL, Self::code)
    }
}

/// A decision with two or more moves, and its answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    explanation: Explanation,
    difficulty: Difficulty,
}

impl Puzzle {
    /// Any decision as a puzzle. It fails if there is no choice.
    pub fn of(decision: Decision, chances: &WinChances, job: &Job) -> Result<Self> {
        let explanation = Explanation::of(decision, chances, job)?;
        let [best, _, ..] = &explanation.moves[..] else {
            return Err(Error::bad_argument("a puzzle needs two or more moves"));
        };
        let difficulty = Difficulty::of(decision, best.candidate, job)?;
        Ok(Self { explanation, difficulty })
    }

    /// The mistakes of one side in a reviewed game, in the order of play.
    pub fn mistakes_in(review: &Review, side: Side) -> impl Iterator<Item = Decision> {
        let mistakes = review.turns().iter().filter(move |turn| turn.side() == side && turn.is_mistake());
        mistakes.map(|turn| Decision::new(turn.position, turn.cast.roll))
    }

    /// The position and the roll.
    pub fn decision(&self) -> Decision {
        Decision::new(self.explanation.position, self.explanation.roll)
    }

    /// Every move, with its reasons.
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }

    /// The answer.
    pub fn best(&self) -> &ExplainedMove {
        &self.explanation.moves[0]
    }

    /// The best move's win chance minus the second best's.
    pub fn margin(&self) -> f64 {
        self.explanation.moves[1].regret
    }

    /// Whether its margin is 3 points or more, as that of every generated puzzle is.
    pub fn is_clear(&self) -> bool {
        self.margin() >= CLEAR_MARGIN
    }

    /// What the answer is about: the first reason that is given for it to beat the best of the mistakes. Every generated
    /// one has a theme.
    pub fn theme(&self) -> Option<Theme> {
        let mistake = self.explanation.moves.iter().find(|explained| !self.is_solved_by(explained.candidate));
        let comparison = mistake?.comparison.as_ref()?;
        let own = comparison.reasons.iter().find(|reason| reason.subject == comparison.better);
        own.map(|reason| reason.fact.theme()).or(comparison.theme())
    }

    /// A sentence that helps without giving the answer away.
    pub fn hint(&self) -> String {
        self.theme()
            .map_or("Nothing simple explains this one.".into(), |theme| format!("It is about {}.", theme.subject()))
    }

    /// How hard it is.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// Whether this move is legal, and no mistake.
    pub fn is_solved_by(&self, name: impl Into<MoveName>) -> bool {
        self.explanation.find(name).is_some_and(|explained| explained.grade() < Grade::Doubtful)
    }

    /// The explanation's object, with `margin`, `theme` (`other` if it has none), `difficulty` and `solutions`.
    pub fn to_json(&self) -> String {
        let mut object = self.explanation.json();
        object["margin"] = self.margin().into();
        object["theme"] = self.theme().map_or(Theme::OTHER, Theme::code).into();
        object["difficulty"] = self.difficulty.code().into();
        let solutions = self.explanation.moves.iter().map(|it| it.candidate).filter(|it| self.is_solved_by(*it));
        object["solutions"] = solutions.map(|solution| solution.to_string()).collect();
        object.to_string()
    }
}
