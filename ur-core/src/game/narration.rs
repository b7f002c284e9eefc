//! Turns and moves in words.

use super::Turn;
use crate::{Move, Place, Rules};

impl Turn {
    /// Such as `Dark rolled 2 and played b2-d2: a capture!`, with any drawing of the `dice` after the roll.
    pub fn narration(&self, who: &str, dice: Option<&str>) -> String {
        let dice = dice.map_or(" ".to_owned(), |dice| format!("  {dice}  "));
        let action = match self.played {
            None if self.cast.roll.steps() == 0 => "and lost the turn.".to_owned(),
            None => "but had no move, and lost the turn.".to_owned(),
            Some(played) => {
                let remark = match (played.captures(), played.lands_on_rosette()) {
                    (true, true) => ": a capture on a rosette!",
                    (true, false) => ": a capture!",
                    (false, true) => ": a rosette, so another roll.",
                    (false, false) => ".",
                };
                format!("and played {played}{remark}")
            }
        };
        format!("{who} rolled {}{dice}{action}", self.cast.roll)
    }
}

impl Move {
    /// What it does besides moving, such as `captures, rolls again`; often nothing.
    pub fn effects(self, rules: Rules) -> String {
        let again = self.lands_on_rosette() || self.captures() && rules.captures_grant_rolls();
        let effects = [(self.captures(), "captures"), (again, "rolls again"), (self.goes_home(), "goes home")];
        let words: Vec<&str> = effects.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect();
        if words.is_empty() && self.from() == Place::Hand { "enters the board".to_owned() } else { words.join(", ") }
    }
}
