//! A game in a few sentences.

use std::collections::BTreeMap;

use super::{
    Review, TurnReview,
    words::{percent, points},
};
use crate::{Side, reasons::Theme};

/// A count of mistakes by what they were about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mistakes {
    pub count: u32,
    pub by_theme: BTreeMap<Theme, u32>,
}

impl Mistakes {
    pub fn add<'a>(&mut self, turns: impl IntoIterator<Item = &'a TurnReview>) {
        for turn in turns.into_iter().filter(|turn| turn.is_mistake()) {
            self.count += 1;
            if let Some(theme) = turn.comparison().and_then(|comparison| comparison.theme()) {
                *self.by_theme.entry(theme).or_default() += 1;
            }
        }
    }

    /// Of equally common ones, the first.
    pub fn commonest(&self) -> Option<(Theme, u32)> {
        self.by_theme.iter().rev().map(|(theme, count)| (*theme, *count)).max_by_key(|(_, count)| *count)
    }
}

impl Review {
    /// A few sentences: what luck and play were worth, the costliest move, and what each side most often got wrong.
    pub fn story(&self) -> String {
        let sentences = [self.luck_and_play(), self.accuracies(), self.costliest_move()];
        let habits = Side::ALL.map(|side| self.habit_of(side));
        sentences.into_iter().chain(habits).flatten().collect::<Vec<_>>().join(" ")
    }

    fn luck_and_play(&self) -> Option<String> {
        self.turns.first()?;
        let (light, dark) = (&self.sides.light, &self.sides.dark);
        let worth = |for_light: f64| match points(for_light.abs()) {
            size if size == "0.0" => "favoured neither side".to_owned(),
            size => format!("gave {} {size} points", if for_light > 0.0 { Side::Light } else { Side::Dark }),
        };
        Some(format!(
            "In win chance, the dice {}, and the play {}.",
            worth(light.luck - dark.luck),
            worth(dark.regret - light.regret)
        ))
    }

    fn accuracies(&self) -> Option<String> {
        let [light, dark] = [self.sides.light.accuracy()?, self.sides.dark.accuracy()?].map(percent);
        Some(format!("Light's accuracy was {light}, and dark's {dark}."))
    }

    fn costliest_move(&self) -> Option<String> {
        let has_chosen = self.turns.iter().any(|turn| turn.grade().is_some());
        let Some(&turn) = self.costliest_moves().first() else {
            return has_chosen.then(|| "Neither side made a mistake.".to_owned());
        };
        let (side, played, number, lost) = (turn.side(), turn.played?, turn.number, points(turn.regret));
        Some(format!("The costliest move was {side}'s {played} on turn {number}, which gave away {lost} points."))
    }

    fn habit_of(&self, side: Side) -> Option<String> {
        let mut mistakes = Mistakes::default();
        mistakes.add(self.turns.iter().filter(|turn| turn.side() == side));
        let (theme, count) = mistakes.commonest().filter(|(_, count)| *count > 1)?;
        Some(format!("{} made {} mistakes, {count} of them about {}.", side.title(), mistakes.count, theme.subject()))
    }
}
