//! The parts of the game by which reasons, puzzles and mistakes are sorted.

use std::{fmt, str::FromStr};

use crate::{Error, Result, error::by_code};

/// What a reason, a puzzle or a mistake is about. It displays as its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Bringing pieces on.
    Development,
    /// Taking and keeping d2.
    MiddleRosette,
    /// Capturing now.
    Capture,
    /// Aiming at a capture.
    Threat,
    /// Landing on rosettes, and lining them up.
    ExtraRoll,
    /// Keeping pieces from being captured.
    Safety,
    /// Wasting no roll on the way home.
    Race,
}

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 7] = [
        Self::Development,
        Self::MiddleRosette,
        Self::Capture,
        Self::Threat,
        Self::ExtraRoll,
        Self::Safety,
        Self::Race,
    ];

    /// What stands for a code where there is no theme.
    pub const OTHER: &str = "other";

    /// The name that programs match on, such as `middle_rosette`.
    pub const fn code(self) -> &'static str {
        self.words().0
    }

    /// Words that follow "about", such as `the middle rosette`.
    pub const fn subject(self) -> &'static str {
        self.words().1
    }

    /// A sentence for someone who often gets it wrong.
    pub const fn advice(self) -> &'static str {
        self.words().2
    }

    const fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Development => (
                "development",
                "bringing pieces on",
                "Keep pieces waiting on your first four squares, where they are safe and ready to strike.",
            ),
            Self::MiddleRosette => (
                "middle_rosette",
                "the middle rosette",
                "Take the middle rosette when you can, and think twice before you leave it.",
            ),
            Self::Capture => {
                ("capture", "captures", "Look for a capture first: the further a piece has come, the more it is worth.")
            }
            Self::Threat => {
                ("threat", "threats", "Stand one to three squares behind an enemy piece, where most throws reach it.")
            }
            Self::ExtraRoll => (
                "extra_roll",
                "extra rolls",
                "Land on rosettes, and stand where the next throw is likely to reach one.",
            ),
            Self::Safety => {
                ("safety", "safety", "Stay behind the enemy's pieces, and hurry those of yours that have come far.")
            }
            Self::Race => ("race", "the race home", "Leave safe pieces until last, and keep a move for every throw."),
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

/// Reads a code in any case, with `_`, `-` or a space between its words.
impl FromStr for Theme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_code(text, "theme", &Self::ALL, Self::code)
    }
}
