//! The editable board, and how games end.

use super::{BySide, MoveName, Moves, Place, Position, Roll, Rules, Side, Square, army::Army};

/// A game that reaches this many moves and lost turns without a winner is a draw.
pub const PLY_CAP: u64 = 15_000;

/// An edited board may have any number of pieces in a hand or at home. Counts are cut to this, so that an [`Army`]'s
/// six bits do not overflow even if every other piece joins them.
const COUNT_MAX: u8 = 20;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The winner has every piece home.
    Home,
    /// The loser resigned.
    Resign,
    /// The game reached [`PLY_CAP`].
    PlyCap,
}

impl Ending {
    /// `home`, `resign` or `ply_cap`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Home => "home",
            Self::Resign => "resign",
            Self::PlyCap => "ply_cap",
        }
    }
}

/// Who won a finished game, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// How it ended.
    pub how: Ending,
}

impl Outcome {
    /// The outcome of a game that has come to `position` in `ply` plies, if that ends it.
    #[inline]
    pub fn of(position: Position, ply: u64) -> Option<Self> {
        if position.is_won() {
            Some(Self { winner: position.winner(), how: Ending::Home })
        } else {
            (ply >= PLY_CAP).then_some(Self { winner: None, how: Ending::PlyCap })
        }
    }
}

/// Any arrangement of pieces, with no rules attached and nothing checked. [`Position`] is the checked form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Whose piece is on each square, by [`Square::index`].
    pub squares: [Option<Side>; 20],
    /// The pieces waiting to enter.
    pub hand: BySide<u8>,
    /// The pieces that have finished.
    pub home: BySide<u8>,
    /// The side to move.
    pub side: Side,
    /// The moves and lost turns so far.
    pub ply: u64,
}

impl Board {
    /// An empty board with `pieces` in each hand and light to move.
    pub fn new(pieces: u8) -> Self {
        Self {
            squares: [None; 20],
            hand: BySide::from_fn(|_| pieces),
            home: BySide::default(),
            side: Side::Light,
            ply: 0,
        }
    }

    pub(super) fn of(position: Position) -> Self {
        Self {
            squares: Square::ALL.map(|square| position.at(square)),
            hand: BySide::from_fn(|side| position.hand(side)),
            home: BySide::from_fn(|side| position.home(side)),
            side: position.side,
            ply: 0,
        }
    }

    /// The board in the form that the rules work on. It may break [`Position`]'s promises, so it stays in the crate.
    pub(crate) fn under(&self, rules: Rules) -> Position {
        let armies = BySide::from_fn(|side| {
            let bits = self.squares_of(side).map(|square| 1 << rules.route().bit_of(side, square));
            Army::new(bits.sum(), self.hand[side].min(COUNT_MAX), self.home[side].min(COUNT_MAX))
        });
        Position::from_armies(armies, self.side, rules)
    }

    /// The squares that `side` occupies.
    pub fn squares_of(&self, side: Side) -> impl Iterator<Item = Square> {
        Square::ALL.into_iter().filter(move |square| self.squares[square.index()] == Some(side))
    }

    /// Whether each side has exactly this many pieces in all.
    pub fn holds(&self, pieces: u8) -> bool {
        let position = self.under(Rules::FINKEL);
        position.mover.total() == pieces && position.opponent.total() == pieces
    }

    /// Two bits a square (1 light, 2 dark), three for each home and one for the side to move. No hands, no ply.
    pub fn key(&self) -> u64 {
        let squares =
            self.squares.iter().rev().fold(0, |key, piece| key << 2 | piece.map_or(0, |side| side as u64 + 1));
        squares | u64::from(self.home.light & 7) << 40 | u64::from(self.home.dark & 7) << 43 | (self.side as u64) << 46
    }

    /// The outcome, if a game that stood here would be over.
    pub fn outcome(&self, rules: Rules) -> Option<Outcome> {
        Outcome::of(self.under(rules), self.ply)
    }

    /// The moves for a roll, even if the game is over; the first [`Moves::MAX`] if there are too many pieces.
    pub fn moves(&self, roll: Roll, rules: Rules) -> Moves {
        let position = self.under(rules);
        let mut origins = position.origins(roll);
        while origins.count_ones() as usize > Moves::MAX {
            origins ^= 1 << origins.ilog2();
        }
        Moves { position, roll, origins }
    }

    /// Moves a piece of the side to move, legally or not, capturing and keeping the turn as the target decides.
    ///
    /// Returns false, and changes nothing, if that side has no piece at the origin.
    pub fn apply(&mut self, name: MoveName, rules: Rules) -> bool {
        let unit = |place| match place {
            Place::Hand => Army::ONE_IN_HAND,
            Place::Square(square) => 1 << rules.route().bit_of(self.side, square),
            Place::Home => Army::ONE_HOME,
        };
        let (from, to) = (unit(name.from()), unit(name.to()));
        let mut position = self.under(rules);
        if position.mover.squares() & from == 0 && (name.from() != Place::Hand || position.mover.hand() == 0) {
            return false;
        }
        // The mover's own piece on the target is overwritten.
        position.mover.0 &= !(to & !from & Army::SQUARES);
        let after = position.shifted(from, to, rules.route().frame().mirror(to));
        *self = Self { ply: self.ply.saturating_add(1), ..after.board() };
        true
    }

    /// Passes the turn and counts a ply.
    pub fn lose_turn(&mut self) {
        self.side = self.side.other();
        self.ply = self.ply.saturating_add(1);
    }

    /// The number of different ways in which the next `depth` plies can go: a check on move generation.
    ///
    /// The time grows about tenfold with each ply.
    pub fn walk(&self, depth: u8, rules: Rules) -> u64 {
        walk(self.under(rules), self.ply, depth)
    }
}

fn walk(position: Position, ply: u64, depth: u8) -> u64 {
    if depth == 0 || Outcome::of(position, ply).is_some() {
        return 1;
    }
    let onward = |next| walk(next, ply + 1, depth - 1);
    let after_roll = |(roll, _)| match position.moves(roll) {
        moves if moves.is_empty() => onward(position.passed()),
        moves => moves.map(|chosen| onward(position.play_unchecked(chosen))).sum(),
    };
    position.rules.chances().map(after_roll).sum()
}
