//! The colours of a picture in SVG.

use std::{fmt, str::FromStr};

use crate::{Error, Result, error::by_code};

/// The kind of page that a picture's colours suit. It displays as its code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scheme {
    /// A light page.
    #[default]
    Light,
    /// A dark page.
    Dark,
    /// Either, by the CSS `color-scheme` around it. Only browsers understand it.
    Auto,
}

impl Scheme {
    /// Every scheme.
    pub const ALL: [Self; 3] = [Self::Light, Self::Dark, Self::Auto];

    /// `light`, `dark` or `auto`.
    pub const fn code(self) -> &'static str {
        ["light", "dark", "auto"][self as usize]
    }

    pub(super) fn paint(self, Colour(light, dark): Colour) -> String {
        match self {
            Self::Dark => dark.into(),
            Self::Auto if light != dark => format!("light-dark({light},{dark})"),
            _ => light.into(),
        }
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_code(text, "colour scheme", &Self::ALL, Self::code)
    }
}

/// For a light page, and for a dark one.
#[derive(Clone, Copy)]
pub(super) struct Colour(pub &'static str, pub &'static str);

pub(super) const BACKGROUND: Colour = Colour("#f7f0e1", "#3a4150");
pub(super) const TEXT: Colour = Colour("#2b2622", "#ebe6db");
pub(super) const FAINT_TEXT: Colour = Colour("#7a6a50", "#c4c0b4");
pub(super) const FRAME: Colour = Colour("#1f3a68", "#12203c");
pub(super) const TILE: Colour = Colour("#e0c694", "#b49c6c");
pub(super) const ROSETTE_TILE: Colour = Colour("#f3e3bd", "#cfbe94");
pub(super) const MOVED_TILE: Colour = Colour("#a9c6e4", "#86a5c8");
/// Near the tiles' own, so that a numbered square does not seem to hold a piece.
pub(super) const STEP: Colour = Colour("#ecd9b0", "#c6b285");
pub(super) const EMPTY_SLOT: Colour = Colour("#ddd0b3", "#5f687b");
pub(super) const DIE: Colour = Colour("#1f3a68", "#5277b4");
pub(super) const DIE_EDGE: Colour = Colour("#6582b5", "#9db6e2");
/// What sets a mark off from whatever lies under it, on any page.
pub(super) const HALO: &str = BACKGROUND.0;
