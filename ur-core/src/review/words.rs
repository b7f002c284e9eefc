//! The words and figures that the text and the page share.

use super::{Fortune, Grade, Review, SideReview, TurnReview};
use crate::{Ending, Outcome, Roll, Side};

/// A chance, or a difference of chances, in percentage points.
pub(crate) fn points(chance: f64) -> String {
    format!("{:.1}", 100.0 * chance)
}

/// The same with a sign, unless it rounds to nothing.
pub(crate) fn signed_points(change: f64) -> String {
    match points(change.abs()) {
        size if size == "0.0" => size,
        size => format!("{}{size}", if change < 0.0 { '-' } else { '+' }),
    }
}

/// With a second decimal, since most regrets are small.
pub(super) fn fine_points(regret: f64) -> String {
    format!("{:.2}", 100.0 * regret)
}

/// A share as a whole percentage.
pub(crate) fn percent(share: f64) -> String {
    format!("{}%", (100.0 * share).round() as i64)
}

/// Lines of at most 80 columns, each with this indent and a newline. A move such as `a2-d2` stays whole.
pub(crate) fn wrapped(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(80).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options.initial_indent(indent).subsequent_indent(indent)).join("\n") + "\n"
}

impl Review {
    /// Such as `Dark won after 159 turns`.
    pub(super) fn result_line(&self) -> String {
        let ending = match self.outcome {
            None => "Unfinished".to_owned(),
            Some(Outcome { winner: None, .. }) => "Drawn".to_owned(),
            Some(Outcome { winner: Some(winner), how: Ending::Resign }) => {
                format!("{} resigned", winner.other().title())
            }
            Some(Outcome { winner: Some(winner), .. }) => format!("{} won", winner.title()),
        };
        format!("{ending} after {} turn{}", self.turns.len(), if self.turns.len() == 1 { "" } else { "s" })
    }

    /// What the figures measure, and whether they are exact.
    pub(super) fn units_note(&self) -> &'static str {
        if self.estimated {
            "Figures are estimates, in percentage points of win chance."
        } else {
            "Figures are percentage points of win chance under perfect play."
        }
    }

    /// Light's first chance, what luck and regret added to it, and their sum, which is its last chance.
    pub(super) fn breakdown(&self) -> [(&'static str, String); 4] {
        let (light, dark) = (&self.sides.light, &self.sides.dark);
        [
            ("at the start", points(self.light_chance_at_start)),
            ("from luck", signed_points(light.luck - dark.luck)),
            ("from regret", signed_points(dark.regret - light.regret)),
            ("at the end", points(self.light_chance_at_end())),
        ]
    }

    /// The rows of the table that compares the sides: a name, light's figure and dark's.
    pub(super) fn comparison(&self) -> Vec<(&'static str, [String; 2])> {
        let both = |figure: &dyn Fn(&SideReview) -> String| Side::ALL.map(|side| figure(&self.sides[side]));
        let none = || "-".to_owned();
        let count = |grade| both(&|side| side.count(grade).to_string());
        let rolls = |(roll, _): (Roll, u8)| {
            let index = usize::from(roll.steps());
            (
                ["Rolls of 0", "Rolls of 1", "Rolls of 2", "Rolls of 3", "Rolls of 4"][index],
                both(&|side| side.rolls[index].to_string()),
            )
        };
        let mut rows = vec![
            ("Accuracy", both(&|side| side.accuracy().map_or_else(none, percent))),
            ("Luck", both(&|side| signed_points(side.luck))),
            ("Regret", both(&|side| points(side.regret))),
            ("Decisions", both(&|side| side.decisions.to_string())),
            ("Error rate (regret per decision)", both(&|side| side.error_rate().map_or_else(none, fine_points))),
            ("Best moves", both(&|side| side.best_share().map_or_else(none, |share| format!("{:.0}%", 100.0 * share)))),
            ("Doubtful moves", count(Grade::Doubtful)),
            ("Bad moves", count(Grade::Bad)),
            ("Very bad moves", count(Grade::VeryBad)),
            ("Captures", both(&|side| side.captures.to_string())),
        ];
        rows.extend(self.rules().chances().map(rolls));
        rows
    }
}

impl TurnReview {
    /// The roll and the move in display form.
    pub(super) fn display_form(&self) -> String {
        self.played.map_or_else(|| self.cast.roll.lost_turn_form(), |played| played.display_form())
    }

    /// The fortune, if it is worth a word.
    pub(super) fn notable_fortune(&self) -> Option<Fortune> {
        Some(self.fortune()).filter(|&fortune| fortune != Fortune::Ordinary)
    }

    /// The regret, or nothing if there was none.
    pub(super) fn regret_if_any(&self) -> String {
        self.missed().map(|_| fine_points(self.regret)).unwrap_or_default()
    }
}
