//! The one table of players' names, from which they are parsed and explained.

use std::ops::RangeInclusive;

use super::skill::SKILLS;
use crate::{
    DEPTH_MAX,
    classic::{LEVELS, Search},
};

/// How a player chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayerKind {
    /// Uniformly.
    Random,
    /// As level 1 half of the time, and otherwise at random.
    Beginner,
    /// By the [classic](crate::classic) ladder.
    Level,
    /// By [expectimax](crate::expectimax) on the steps gained.
    Expectimax,
    /// By expectimax with a [network](crate::network) at its leaves.
    Network,
    /// By the solved table.
    Perfect,
    /// As the strongest player that answers at once, under whatever rules it is asked about.
    Default,
    /// By the caller's own evaluator or policy.
    Custom,
    /// By near-perfect values seen through noise, in ten even steps.
    Skill,
}

/// What may follow a kind's word in a name.
pub(super) struct Syntax {
    pub kind: PlayerKind,
    pub word: &'static str,
    /// What the number after a colon stands for, and its range.
    pub number: Option<(&'static str, RangeInclusive<u8>)>,
    pub budget_max: Option<u64>,
    pub takes_seed: bool,
    pub takes_file: bool,
    /// How help lists it, unless it does not or the kind is among the difficulties.
    pub help: Option<&'static str>,
}

const fn bare(kind: PlayerKind, word: &'static str) -> Syntax {
    Syntax { kind, word, number: None, budget_max: None, takes_seed: false, takes_file: false, help: None }
}

const DEPTH: Option<(&str, RangeInclusive<u8>)> = Some(("depth", 1..=DEPTH_MAX));
const LEAVES_MAX: u64 = 1_000_000_000;
/// Game::RoyalUr takes levels this high, and plays them as the top one.
const LEVEL_NUMBER_MAX: u8 = 99;
const _: () = assert!(LEVELS == 4 && SKILLS == 10, "the help below names the top level and skill");

pub(super) static KINDS: [Syntax; 9] = [
    Syntax {
        number: Some(("skill", 1..=SKILLS)),
        takes_seed: true,
        help: Some("skill:1 to skill:10"),
        ..bare(PlayerKind::Skill, "skill")
    },
    Syntax { takes_seed: true, help: Some("random"), ..bare(PlayerKind::Random, "random") },
    Syntax { takes_seed: true, ..bare(PlayerKind::Beginner, "beginner") },
    Syntax {
        number: Some(("level", 1..=LEVEL_NUMBER_MAX)),
        budget_max: Some(Search::BUDGET_MAX),
        help: Some("level:1 to level:4"),
        ..bare(PlayerKind::Level, "level")
    },
    Syntax { number: DEPTH, help: Some("expectimax:DEPTH"), ..bare(PlayerKind::Expectimax, "expectimax") },
    Syntax {
        number: DEPTH,
        budget_max: Some(LEAVES_MAX),
        takes_file: true,
        help: Some("network"),
        ..bare(PlayerKind::Network, "network")
    },
    Syntax { takes_file: true, ..bare(PlayerKind::Perfect, "perfect") },
    Syntax { budget_max: Some(LEAVES_MAX), ..bare(PlayerKind::Default, "default") },
    Syntax { number: DEPTH, ..bare(PlayerKind::Custom, "custom") },
];

/// Names for opponents, weakest first.
pub(super) const DIFFICULTIES: [&str; 6] = ["beginner", "easy", "medium", "hard", "expert", "perfect"];

/// The difficulties that are another player by a friendlier name, with that player's kind and number.
pub(super) const ALIASES: [(&str, PlayerKind, Option<u8>); 4] = [
    ("easy", PlayerKind::Level, Some(1)),
    ("medium", PlayerKind::Level, Some(2)),
    ("hard", PlayerKind::Level, Some(4)),
    ("expert", PlayerKind::Default, None),
];

impl PlayerKind {
    /// The word that begins such a player's name, such as `level`.
    pub fn name(self) -> &'static str {
        self.syntax().word
    }

    pub(super) fn syntax(self) -> &'static Syntax {
        KINDS.iter().find(|syntax| syntax.kind == self).expect("every kind is in the table")
    }
}
