//! Words for how good a move was, and how lucky a roll.

use std::{fmt, str::FromStr};

use crate::{Error, Result, error::by_code};

/// How good a choice between two or more moves was. The bounds are GNU Backgammon's, converted to win chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// No move was better.
    Best,
    /// A regret below 0.015.
    Good,
    /// A regret of 0.015 or more.
    Doubtful,
    /// A regret of 0.03 or more.
    Bad,
    /// A regret of 0.06 or more.
    VeryBad,
}

impl Grade {
    /// From best to worst.
    pub const ALL: [Self; 5] = [Self::Best, Self::Good, Self::Doubtful, Self::Bad, Self::VeryBad];

    /// The grade of a move that gave away this much win chance.
    pub const fn of_regret(regret: f64) -> Self {
        match regret {
            0.06.. => Self::VeryBad,
            0.03.. => Self::Bad,
            0.015.. => Self::Doubtful,
            ..=0.0 => Self::Best,
            _ => Self::Good,
        }
    }

    /// The name that programs match on, such as `very_bad`.
    pub const fn code(self) -> &'static str {
        ["best", "good", "doubtful", "bad", "very_bad"][self as usize]
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.code().replace('_', " "))
    }
}

/// Reads a code in any case, with `_`, `-` or a space between its words.
impl FromStr for Grade {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_code(text, "grade", &Self::ALL, Self::code)
    }
}

/// How lucky a roll was for its side. The bounds are those of Joseph Heled's Ur analyser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fortune {
    /// A luck of -0.07 or less.
    VeryUnlucky,
    /// A luck of -0.04 or less.
    Unlucky,
    /// A luck within 0.04 of none.
    Ordinary,
    /// A luck of 0.04 or more.
    Lucky,
    /// A luck of 0.07 or more.
    VeryLucky,
}

impl Fortune {
    /// From worst to best.
    pub const ALL: [Self; 5] = [Self::VeryUnlucky, Self::Unlucky, Self::Ordinary, Self::Lucky, Self::VeryLucky];

    /// The fortune of a roll that changed its side's win chance by this much.
    pub const fn of_luck(luck: f64) -> Self {
        match luck {
            0.07.. => Self::VeryLucky,
            0.04.. => Self::Lucky,
            ..=-0.07 => Self::VeryUnlucky,
            ..=-0.04 => Self::Unlucky,
            _ => Self::Ordinary,
        }
    }

    /// The name that programs match on, such as `very_lucky`.
    pub const fn code(self) -> &'static str {
        ["very_unlucky", "unlucky", "ordinary", "lucky", "very_lucky"][self as usize]
    }
}

impl fmt::Display for Fortune {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.code().replace('_', " "))
    }
}
