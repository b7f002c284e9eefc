//! Where a game's rolls come from.

use super::Seed;
use crate::{Error, Result, Roll, Rules, Throw, error::quoted};

/// A roll, with the faces that made it when they are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cast {
    /// What it is worth.
    pub roll: Roll,
    /// What the dice showed.
    pub throw: Option<Throw>,
}

impl Cast {
    /// The faces, with what they are worth under these rules.
    pub const fn of(throw: Throw, rules: Rules) -> Self {
        Self { roll: rules.roll_of(throw), throw: Some(throw) }
    }

    /// Reads what these rules' dice show, such as `0110`: a digit for each die, with 1 for a marked one.
    pub fn parse(faces: &str, rules: Rules) -> Result<Self> {
        let dice = rules.dice();
        match faces.parse::<Throw>() {
            Ok(throw) if throw.dice() == dice => Ok(Self::of(throw, rules)),
            _ => Err(Error::bad_argument(format!(
                "a roll is a number, or faces as {dice} digits that are 0 or 1, not {}",
                quoted(faces)
            ))),
        }
    }

    /// Fails if the faces are of other dice, or are worth another roll.
    pub(crate) fn check(self, rules: Rules) -> Result<Self> {
        match self.throw {
            Some(throw) if throw.dice() != rules.dice() || rules.roll_of(throw) != self.roll => {
                Err(Error::bad_argument(format!(
                    "the faces {throw} are not a roll of {} with {} dice",
                    self.roll,
                    rules.dice()
                )))
            }
            _ => Ok(self),
        }
    }
}

impl From<Roll> for Cast {
    fn from(roll: Roll) -> Self {
        Self { roll, throw: None }
    }
}

/// The source of a game's rolls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dice {
    /// Every throw follows from the seed.
    Seeded(Seed),
    /// The rolls are these, one for each ply, and [more can be added](super::Game::add_roll).
    Given(Vec<Cast>),
}

impl Dice {
    pub(super) fn cast(&self, number: u64, rules: Rules) -> Option<Cast> {
        match self {
            Self::Seeded(seed) => Some(Cast::of(seed.throw(number, rules), rules)),
            Self::Given(casts) => casts.get(number as usize).copied(),
        }
    }
}
