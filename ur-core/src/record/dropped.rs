//! What is lost when a game passes from one format to another.

use crate::{Dice, Game};

pub(super) const METADATA: &str = "metadata";
pub(super) const TIMES: &str = "times";
pub(super) const ABANDONMENT: &str = "abandonment";
pub(super) const WAITING_ROLL: &str = "waiting roll";

pub(super) fn those_present<const N: usize>(parts: [(&'static str, bool); N]) -> Vec<&'static str> {
    parts.into_iter().filter_map(|(name, present)| present.then_some(name)).collect()
}

impl Game {
    /// What [`to_record`](Self::to_record) leaves out: a `waiting roll` that no seed would throw again.
    pub fn dropped_by_record(&self) -> Vec<&'static str> {
        those_present([(WAITING_ROLL, self.seed().is_none() && self.roll().is_some())])
    }

    /// What [`to_json`](Self::to_json) leaves out: any of `seed`, `dice faces`, `opening throws` and `draw`.
    pub fn dropped_by_json(&self) -> Vec<&'static str> {
        let mut casts = self.turns().iter().map(|turn| turn.cast).chain(self.cast());
        those_present([
            ("seed", self.seed().is_some()),
            ("dice faces", casts.any(|cast| cast.throw.is_some())),
            ("opening throws", !self.opening().is_empty()),
            ("draw", self.is_drawn()),
        ])
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.outcome().is_some_and(|outcome| outcome.winner.is_none())
    }

    pub(super) fn has_unused_rolls(&self) -> bool {
        matches!(self.dice(), Dice::Given(casts) if casts.len() > self.turns().len())
    }
}
