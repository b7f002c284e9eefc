//! What the dice show, and what that is worth.

use std::{fmt, str::FromStr};

use crate::{Error, error::quoted};

/// How many steps a piece must move: 0 to 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Roll(u8);

impl Roll {
    /// The rolls 0 to 4.
    pub const ALL: [Self; 5] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    /// The roll of so many steps, if that is at most 4.
    #[inline]
    pub const fn new(steps: u8) -> Option<Self> {
        if steps <= 4 { Some(Self(steps)) } else { None }
    }

    /// The number of steps.
    #[inline]
    pub const fn steps(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Roll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match *text.as_bytes() {
            [digit @ b'0'..=b'4'] => Ok(Self(digit - b'0')),
            _ => Err(Error::bad_argument(format!("a roll is a whole number from 0 to 4, not {}", quoted(text)))),
        }
    }
}

/// The faces of three or four dice, written a digit per die: `0111`, where 1 is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Throw {
    bits: u8,
    dice: u8,
}

impl Throw {
    /// The throw of 3 or 4 dice in which die `i` is marked when bit `i` is set. Higher bits are ignored.
    #[inline]
    pub const fn new(dice: u8, bits: u8) -> Option<Self> {
        match dice {
            3 | 4 => Some(Self { bits: bits & ((1 << dice) - 1), dice }),
            _ => None,
        }
    }

    /// The number of dice.
    pub const fn dice(self) -> u8 {
        self.dice
    }

    /// Bit `i` is set when die `i` is marked.
    pub const fn bits(self) -> u8 {
        self.bits
    }

    /// How many dice are marked.
    #[inline]
    pub const fn marks(self) -> u8 {
        self.bits.count_ones() as u8
    }

    /// Whether each die is marked, first die first.
    pub fn faces(self) -> impl ExactSizeIterator<Item = bool> {
        (0..self.dice).map(move |die| self.bits >> die & 1 == 1)
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.faces().try_for_each(|marked| f.write_str(if marked { "1" } else { "0" }))
    }
}

impl FromStr for Throw {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bits = text.bytes().rev().fold(0, |bits, digit| bits << 1 | u8::from(digit == b'1'));
        let binary = text.bytes().all(|digit| matches!(digit, b'0' | b'1'));
        let throw = u8::try_from(text.len()).ok().filter(|_| binary).and_then(|dice| Self::new(dice, bits));
        throw.ok_or_else(|| {
            Error::bad_argument(format!("faces are three or four digits, each 0 or 1, not {}", quoted(text)))
        })
    }
}
