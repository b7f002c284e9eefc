//! The two sides.

use std::{fmt, ops, str::FromStr};

use crate::{Error, error::quoted};

/// Light enters on row 1, dark on row 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The side of row 1.
    Light,
    /// The side of row 3.
    Dark,
}

impl Side {
    /// Light, then dark.
    pub const ALL: [Self; 2] = [Self::Light, Self::Dark];

    /// The opponent.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Light => Self::Dark,
            Self::Dark => Self::Light,
        }
    }

    /// `light` or `dark`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }

    /// `Light` or `Dark`.
    pub(crate) const fn title(self) -> &'static str {
        ["Light", "Dark"][self as usize]
    }

    /// `l` or `d`, as in positions and records.
    pub const fn letter(self) -> char {
        self.name().as_bytes()[0] as char
    }

    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.letter() == char::from(letter))
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::ALL.into_iter().find(|side| side.name() == text);
        named.ok_or_else(|| Error::bad_argument(format!("a side is light or dark, not {}", quoted(text))))
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySide<T> {
    /// Light's value.
    pub light: T,
    /// Dark's value.
    pub dark: T,
}

impl<T> BySide<T> {
    /// Asks `value` for light's, then for dark's.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self { light: value(Side::Light), dark: value(Side::Dark) }
    }
}

impl<T> ops::Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::Light => &self.light,
            Side::Dark => &self.dark,
        }
    }
}

impl<T> ops::IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Light => &mut self.light,
            Side::Dark => &mut self.dark,
        }
    }
}
