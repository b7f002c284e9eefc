//! Luck and skill in a game, turn by turn.
//!
//! Every figure is a win chance from 0 to 1, or a difference of two. One with `light` in its name is light's; luck
//! and regret belong to the side that rolled. Text and HTML show the same figures multiplied by 100.
//!
//! ```
//! use ur_core::{Game, Job, Seed, review::Review, solver::Table};
//!
//! let mut game = Game::new("pieces=2".parse()?, Seed::new("any bytes")?);
//! while let Some(first) = game.legal_moves().next() {
//!     game.play(first)?;
//! }
//! let review = Review::of(&game, &Table::solve(game.rules(), &Job::new())?, &Job::new())?;
//! let (light, dark) = (&review.sides().light, &review.sides().dark);
//! let result = review.light_chance_at_start() + (light.luck - dark.luck) - (light.regret - dark.regret);
//! assert!(result == 0.0 || result == 1.0);
//! # Ok::<(), ur_core::Error>(())
//! ```

mod chances;
mod grade;
mod html;
mod json;
mod side;
mod story;
mod text;
mod turn;
pub(crate) mod words;

use chances::Chances;
pub use grade::{Fortune, Grade};
pub use side::SideReview;
pub(crate) use side::accuracy;
pub(crate) use story::Mistakes;
pub use turn::{Candidate, TurnReview};

use crate::{BySide, Evaluator, Game, Job, Outcome, Position, Result, Rules, Side, machine::memory};

/// A game measured against win chances. It displays as plain text.
///
/// Light's chance at the start, plus light's luck and dark's regret, minus dark's luck and light's regret, is
/// exactly light's chance at the end, however good or bad the chances are.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    turns: Vec<TurnReview>,
    sides: BySide<SideReview>,
    light_chance_at_start: f64,
    last_position: Position,
    outcome: Option<Outcome>,
    estimated: bool,
    title: Option<String>,
}

impl Review {
    /// Reviews every turn so far; a roll that is still waiting is left out. Progress is in turns.
    ///
    /// `chances` must give [win chances](crate::Scale::WinChance) under the game's rules, as a
    /// [`Table`](crate::solver::Table) does.
    pub fn of(game: &Game, chances: &dyn Evaluator, job: &Job) -> Result<Self> {
        // Enough for writing it in any format too, since those calls cannot fail.
        const BYTES_FOR_A_TURN: usize = 4 << 10;
        memory::require_if_large(game.turns().len() * BYTES_FOR_A_TURN, "a review of so long a game")?;
        let chances = Chances::around(game, chances, job)?;
        let turns: Vec<_> =
            (1..).zip(game.turns()).map(|(number, turn)| TurnReview::of(number, turn, &chances)).collect();
        Ok(Self {
            sides: BySide::from_fn(|side| SideReview::of(side, &turns)),
            turns,
            light_chance_at_start: chances.of(Side::Light, game.start(), 0),
            last_position: game.position(),
            outcome: game.outcome(),
            estimated: !chances.are_consistent(),
            title: None,
        })
    }

    /// Says that the figures are estimates, even if nothing in this game shows it.
    #[must_use]
    pub fn marked_as_estimate(self) -> Self {
        Self { estimated: true, ..self }
    }

    /// Heads the text and the page with a title, such as the name of a file. It is shown as plain text.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: Some(title.replace(char::is_control, " ")), ..self }
    }

    /// Whether the figures are estimates: the review was [marked](Self::marked_as_estimate) so, or somewhere in the
    /// game a chance is not the average over the rolls of the best move's, as under perfect play it must be.
    pub fn is_estimated(&self) -> bool {
        self.estimated
    }

    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.last_position.rules()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Every turn, the lost ones too.
    pub fn turns(&self) -> &[TurnReview] {
        &self.turns
    }

    /// Each side's totals.
    pub fn sides(&self) -> &BySide<SideReview> {
        &self.sides
    }

    /// Light's win chance before the first roll.
    pub fn light_chance_at_start(&self) -> f64 {
        self.light_chance_at_start
    }

    /// Light's win chance after the last turn: 1 or 0 in a game won on the board and a half in a draw. A resignation
    /// does not change it.
    pub fn light_chance_at_end(&self) -> f64 {
        self.turns.last().map_or(self.light_chance_at_start, |turn| turn.light_chance_after)
    }

    /// Light's chance at the start and after each turn.
    fn light_chances(&self) -> Vec<f64> {
        [self.light_chance_at_start].into_iter().chain(self.turns.iter().map(|turn| turn.light_chance_after)).collect()
    }

    /// The short lists of turns that a summary shows, each with its heading.
    fn highlights(&self) -> [(&'static str, Vec<&TurnReview>); 2] {
        [("The turns that decided the game", self.decisive_turns()), ("The costliest moves", self.costliest_moves())]
    }

    /// Both sides' decisive turns, in the order of play.
    fn decisive_turns(&self) -> Vec<&TurnReview> {
        self.turns.iter().filter(|turn| self.sides[turn.side()].decisive_turns.contains(&turn.number)).collect()
    }

    /// The few errors with the most regret, worst first.
    fn costliest_moves(&self) -> Vec<&TurnReview> {
        let mut errors: Vec<_> = self.turns.iter().filter(|turn| turn.is_mistake()).collect();
        errors.sort_by(|a, b| b.regret.total_cmp(&a.regret));
        errors.truncate(5);
        errors
    }
}
