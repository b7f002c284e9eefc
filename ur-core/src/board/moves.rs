//! Moves, lists of them, and their text forms.

use std::{array, fmt, str::FromStr, sync::LazyLock};

use super::{Place, Position, Roll, Route, Side, other_names};
use crate::{Detail, Error, ErrorKind, Refusal, error::quoted};

/// A legal move of some position, with what it does there. It displays in wire form: `a2-d2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) side: Side,
    pub(super) route: Route,
    pub(super) from_step: u8,
    pub(super) roll: Roll,
    pub(super) captures: bool,
}

impl Move {
    /// The number of *actions*, the steps that a move can leave: the hand, and the squares of the longest route.
    pub const ACTIONS: usize = 17;

    /// Who moves.
    #[inline]
    pub const fn side(self) -> Side {
        self.side
    }

    /// The roll that it uses.
    #[inline]
    pub const fn roll(self) -> Roll {
        self.roll
    }

    /// The step that the piece leaves; 0 is the hand.
    #[inline]
    pub const fn from_step(self) -> u8 {
        self.from_step
    }

    /// The step that the piece reaches.
    #[inline]
    pub const fn to_step(self) -> u8 {
        self.from_step + self.roll.steps()
    }

    /// The place that the piece leaves.
    #[inline]
    pub fn from(self) -> Place {
        self.place(self.from_step)
    }

    /// The place that the piece reaches.
    #[inline]
    pub fn to(self) -> Place {
        self.place(self.to_step())
    }

    /// Whether it sends an enemy piece back to its hand.
    #[inline]
    pub const fn captures(self) -> bool {
        self.captures
    }

    /// Whether it ends on a rosette.
    #[inline]
    pub const fn lands_on_rosette(self) -> bool {
        let frame = self.route.frame();
        frame.unit[self.to_step() as usize % 32] & frame.rosettes != 0
    }

    /// Whether it takes the piece home.
    #[inline]
    pub const fn goes_home(self) -> bool {
        self.to_step() == self.route.home_step()
    }

    /// Its two places.
    #[inline]
    pub fn name(self) -> MoveName {
        MoveName { from: self.from(), to: self.to() }
    }

    /// The form for people: `3: a2-d2x*`, where `x` is a capture and `*` a rosette.
    pub fn display_form(self) -> String {
        self.name().display_form(self.roll, self.captures, self.lands_on_rosette())
    }

    /// By a table, since the dice make the branches of [`Route::place`] impossible to predict.
    #[inline]
    fn place(self, step: u8) -> Place {
        static PLACES: LazyLock<[[[Place; 32]; 2]; 2]> = LazyLock::new(|| {
            let places = |route: Route, side| array::from_fn(|n| route.place(side, n as u8).unwrap_or(Place::Home));
            Route::ALL.map(|route| Side::ALL.map(|side| places(route, side)))
        });
        PLACES[self.route as usize][self.side as usize][usize::from(step) % 32]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// The legal moves for one roll: the hand first, then by rising step. It allocates nothing.
#[derive(Clone, Debug)]
pub struct Moves {
    pub(super) position: Position,
    pub(super) roll: Roll,
    pub(super) origins: u32,
}

impl Moves {
    /// The most moves that a roll can have: one for each piece.
    pub const MAX: usize = 7;

    /// Whether the turn is lost.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.origins == 0
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.origins == 0 {
            return None;
        }
        let from_step = self.origins.trailing_zeros() as u8;
        self.origins &= self.origins - 1;
        Some(self.position.move_from(from_step, self.roll))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.origins.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Moves {}

/// A move as someone names it: two places, which may or may not make a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveName {
    from: Place,
    to: Place,
}

impl MoveName {
    /// Fails for a move from home or to the hand.
    pub const fn new(from: Place, to: Place) -> Result<Self, MoveFault> {
        match (from, to) {
            (Place::Home, _) => Err(MoveFault::FromHome),
            (_, Place::Hand) => Err(MoveFault::ToHand),
            _ => Ok(Self { from, to }),
        }
    }

    /// The place to leave.
    pub const fn from(self) -> Place {
        self.from
    }

    /// The place to reach.
    pub const fn to(self) -> Place {
        self.to
    }

    /// Reads a move as people write it: in wire or display form, with stray spaces or a typographic dash.
    pub fn from_loose_text(text: &str) -> Result<Self, MoveFault> {
        let tidy = text.split_whitespace().collect::<String>().replace(['\u{2013}', '\u{2014}', '\u{2212}'], "-");
        let wire = match tidy.split_once(':') {
            Some((roll, rest)) if roll.parse::<Roll>().is_ok() => rest,
            _ => &tidy,
        };
        wire.trim_end_matches(['x', 'X', '*']).parse()
    }

    /// The display form of a move with these places and effects: see [`Move::display_form`].
    pub fn display_form(self, roll: Roll, captures: bool, rosette: bool) -> String {
        format!("{roll}: {self}{}{}", if captures { "x" } else { "" }, if rosette { "*" } else { "" })
    }
}

impl Roll {
    /// The display form of a turn lost with this roll: `0: -`.
    pub fn lost_turn_form(self) -> String {
        format!("{self}: -")
    }
}

impl From<Move> for MoveName {
    #[inline]
    fn from(chosen: Move) -> Self {
        chosen.name()
    }
}

impl fmt::Display for MoveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&[self.from.name(), self.to.name()].join("-"))
    }
}

impl FromStr for MoveName {
    type Err = MoveFault;

    fn from_str(text: &str) -> Result<Self, MoveFault> {
        if text.is_empty() {
            return Err(MoveFault::Empty);
        }
        let (from, to) = text.split_once('-').filter(|(_, to)| !to.contains('-')).ok_or(MoveFault::Shape)?;
        let place = |name: &str| Place::named(&name.to_ascii_lowercase()).ok_or(MoveFault::Place);
        Self::new(place(from)?, place(to)?)
    }
}

/// Why a text is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MoveFault {
    /// There is no text.
    #[error("it is empty")]
    Empty,
    /// There is not exactly one dash.
    #[error("a move is two places with one dash between them, like hand-b1 or a2-d2")]
    Shape,
    /// A place is unknown.
    #[error("a place is hand, home or a square such as d2")]
    Place,
    /// It starts at home.
    #[error("no piece leaves home")]
    FromHome,
    /// It ends in the hand.
    #[error("no move ends in the hand")]
    ToHand,
}

impl MoveFault {
    /// The name that programs match on, such as `from_home`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Shape => "shape",
            Self::Place => "place",
            Self::FromHome => "from_home",
            Self::ToHand => "to_hand",
        }
    }

    /// The `bad_move` refusal of `text`, with the details `text` and `why`.
    pub fn refuse(self, text: &str) -> Error {
        let error = Error::new(ErrorKind::Refused(Refusal::BadMove), format!("{} is not a move: {self}", quoted(text)))
            .with_detail("text", text)
            .with(Detail::Why(self.code()));
        other_names::hint_for_text(text).into_iter().fold(error, Error::with_advice)
    }
}
