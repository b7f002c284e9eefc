//! Positions, and the rules of moving.

use std::{fmt, hint::select_unpredictable, str::FromStr};

use super::{Board, BySide, Move, MoveName, Moves, Place, Roll, Rules, Side, Square, army::Army, other_names};
use crate::{Detail, Error, ErrorKind, Refusal, Result};

/// The pieces and the side to move, under a rule set, with the right number of pieces a side.
///
/// ```
/// use ur_core::{Position, Roll};
///
/// let position: Position = "4xx2/8/4xx2 l 7 0 7 0".parse()?;
/// let entry = position.moves(Roll::ALL[4]).next().expect("a piece can enter");
/// assert_eq!(position.play(entry)?.to_string(), "4xx2/8/l3xx2 l 6 0 7 0");
/// # Ok::<(), ur_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) mover: Army,
    pub(crate) opponent: Army,
    pub(crate) side: Side,
    pub(crate) rules: Rules,
}

impl Position {
    /// Every piece in its hand, and light to move.
    #[inline]
    pub const fn start(rules: Rules) -> Self {
        let army = Army::new(0, rules.pieces(), 0);
        Self { mover: army, opponent: army, side: Side::Light, rules }
    }

    /// Reads position text, such as `4xx2/8/4xx2 l 7 0 7 0`, and checks it against the rules.
    pub fn parse(text: &str, rules: Rules) -> Result<Self> {
        Self::from_board(&Board::parse(text)?, rules)
    }

    /// Checks that each side has all its pieces, each on that side's route.
    pub fn from_board(board: &Board, rules: Rules) -> Result<Self> {
        Self::from_board_with_strays(board, rules)?.require_no_strays()
    }

    /// Checks only the number of pieces. A *stray*, a piece off its route, never moves but can be captured.
    ///
    /// Games and the classic levels accept strays, as Game::RoyalUr always has; other players refuse them.
    pub fn from_board_with_strays(board: &Board, rules: Rules) -> Result<Self> {
        board.under(rules).require_all_pieces()
    }

    #[inline]
    pub(super) fn require_all_pieces(self) -> Result<Self> {
        let pieces = self.rules.pieces();
        if self.mover.total() == pieces && self.opponent.total() == pieces {
            return Ok(self);
        }
        let [light, dark] = Side::ALL.map(|side| self.army(side).total());
        let message = format!("'{self}' does not hold {pieces} pieces a side: light has {light} and dark {dark}");
        Err(Error::new(ErrorKind::BadPosition, message).with(Detail::Why("totals")))
    }

    #[inline]
    pub(crate) fn require_no_strays(self) -> Result<Self> {
        if self.has_strays() { Err(self.stray_error()) } else { Ok(self) }
    }

    /// The rules of a batch, or `None` if it is empty. It fails for one that mixes rules or has strays.
    pub(crate) fn shared_rules(positions: &[Self]) -> Result<Option<Rules>> {
        let Some(first) = positions.first().map(|first| first.rules) else { return Ok(None) };
        for (index, position) in positions.iter().enumerate() {
            let rules = position.require_no_strays().map_err(|error| error.with(Detail::Index(index)))?.rules;
            if rules != first {
                let message =
                    format!("positions searched together must share their rules, not mix {first} and {rules}");
                return Err(Error::bad_argument(message).with(Detail::Index(index)));
            }
        }
        Ok(Some(first))
    }

    /// Fails unless games under these rules can begin here.
    pub(crate) fn require_playable_under(self, rules: Rules) -> Result<Self> {
        let fault = if self.require_no_strays()?.rules != rules {
            format!("is a position of {}, not of {}", self.rules.short_form(), rules.short_form())
        } else if self.is_won() {
            "is already won".to_owned()
        } else {
            return Ok(self);
        };
        Err(Error::bad_argument(format!("'{self}' {fault}")))
    }

    #[inline]
    pub(crate) fn has_strays(self) -> bool {
        self.strays(self.mover) | self.strays(self.opponent) != 0
    }

    /// The squares on which one of its armies has strays.
    #[inline(always)]
    fn strays(self, army: Army) -> u32 {
        army.squares() & !self.rules.route().frame().on_route
    }

    /// Names the first stray, light's before dark's. Kept apart so that the check is small enough to inline.
    #[cold]
    fn stray_error(self) -> Error {
        let side = if self.strays(self.army(Side::Light)) != 0 { Side::Light } else { Side::Dark };
        let route = self.rules.route();
        let square = route.square_at_bit(side, self.strays(self.army(side)).trailing_zeros() as u8);
        let message = format!("'{self}' has a {side} piece on {square}, which is not on its {route} route");
        Error::new(ErrorKind::BadPosition, message).with(Detail::Why("stray"))
    }

    /// The rules that it is played under.
    #[inline]
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// The side to move.
    #[inline]
    pub const fn side(self) -> Side {
        self.side
    }

    /// The pieces that `side` has yet to enter.
    #[inline]
    pub fn hand(self, side: Side) -> u8 {
        self.army(side).hand()
    }

    /// The pieces that `side` has brought home.
    #[inline]
    pub fn home(self, side: Side) -> u8 {
        self.army(side).home()
    }

    /// Whose piece stands on this square.
    pub fn at(self, square: Square) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.army(side).0 >> self.rules.route().bit_of(side, square) & 1 == 1)
    }

    /// The side with every piece home.
    #[inline]
    pub fn winner(self) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.home(side) >= self.rules.pieces())
    }

    /// Whether there is a [`winner`](Self::winner).
    #[inline(always)]
    pub const fn is_won(self) -> bool {
        (self.mover.home() >= self.rules.pieces()) | (self.opponent.home() >= self.rules.pieces())
    }

    /// An editable copy, at ply 0.
    pub fn board(self) -> Board {
        Board::of(self)
    }

    /// The same pieces with `side` to move.
    #[inline]
    #[must_use]
    pub fn with_side(self, side: Side) -> Self {
        self.passed_if(side != self.side)
    }

    /// The same pieces with the other side to move, as after a lost turn.
    #[inline(always)]
    #[must_use]
    pub const fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover, side: self.side.other(), rules: self.rules }
    }

    /// The same situation with the colours, and rows 1 and 3, swapped.
    #[inline]
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self { side: self.side.other(), ..self }
    }

    /// The legal moves for a roll, whatever its [weight](Rules::weight). There are none once the game is won.
    #[inline]
    pub fn moves(self, roll: Roll) -> Moves {
        Moves { position: self, roll, origins: if self.is_won() { 0 } else { self.origins(roll) } }
    }

    /// The legal move with this name, or the first reason why there is none.
    pub fn find_move(self, name: MoveName, roll: Roll) -> Result<Move> {
        if self.is_won() {
            return Err(Refusal::GameOver.into());
        }
        let from_step = self.rules.route().step(self.side, name.from());
        let legal = from_step.filter(|step| self.origins(roll) >> step & 1 == 1).map(|step| self.move_from(step, roll));
        legal.filter(|legal| legal.to() == name.to()).ok_or_else(|| {
            let error = Error::from(self.refusal(name, roll))
                .at(format_args!("{name} with a roll of {roll}"))
                .with_detail("from", name.from())
                .with_detail("to", name.to())
                .with(Detail::Roll(roll.steps()));
            other_names::hint_for_move(self, name, roll).into_iter().fold(error, Error::with_advice)
        })
    }

    /// The roll from 1 to 4 that is nearest to a move's length, for playing a move that comes without one.
    ///
    /// If the move is illegal even with that roll, its refusal names the real obstacle.
    #[inline]
    pub fn nearest_roll(self, name: MoveName) -> Roll {
        let [from, to] = [name.from(), name.to()].map(|place| self.rules.route().step(self.side, place));
        let length = from.zip(to).map_or(0, |(from, to)| to.saturating_sub(from));
        Roll::ALL[usize::from(length).clamp(1, Roll::ALL.len() - 1)]
    }

    /// The legal move of an action, which is the step that the piece leaves, or the first reason why there is none.
    pub fn find_action(self, action: u8, roll: Roll) -> Result<Move> {
        if let Some(legal) = self.moves(roll).find(|legal| legal.from_step() == action) {
            return Ok(legal);
        }
        let route = self.rules.route();
        let Some(from) = route.place(self.side, action).filter(|&from| from != Place::Home) else {
            let message = format!("an action is from 0 to {}, not {action}", route.home_step() - 1);
            return Err(Error::new(ErrorKind::BadArgument, message));
        };
        let to = route.place(self.side, action + roll.steps()).unwrap_or(Place::Home);
        let name = MoveName::new(from, to).map_err(|fault| fault.refuse(&format!("{from}-{to}")))?;
        self.find_move(name, roll)
    }

    /// The first reason why an illegal move cannot be played.
    fn refusal(self, name: MoveName, roll: Roll) -> Refusal {
        let owner = match name.from() {
            Place::Square(square) => self.at(square),
            _ => (self.mover.hand() > 0).then_some(self.side),
        };
        let route = self.rules.route();
        let reached = route.step(self.side, name.from()).map(|step| step + roll.steps());
        match (owner, name.to()) {
            (None, _) => Refusal::NoPiece,
            (Some(owner), _) if owner != self.side => Refusal::NotYourPiece,
            (_, Place::Home) if reached > Some(route.home_step()) => Refusal::Overshoot,
            (_, to) if reached.is_none() || reached != route.step(self.side, to) => Refusal::WrongDistance,
            (_, to) if to.square().and_then(|square| self.at(square)) == Some(self.side) => Refusal::OwnPiece,
            _ => Refusal::SafeRosette,
        }
    }

    /// The position after a move, which must be legal here.
    pub fn play(self, chosen: Move) -> Result<Self> {
        Ok(self.play_unchecked(self.find_move(chosen.name(), chosen.roll)?))
    }

    /// The position after one of its own [`moves`](Self::moves). Any other move gives nonsense.
    #[inline(always)]
    #[must_use]
    pub fn play_unchecked(self, chosen: Move) -> Self {
        self.advanced(chosen.from_step.into(), chosen.roll)
    }

    #[inline(always)]
    pub(crate) fn army(self, side: Side) -> Army {
        select_unpredictable(side == self.side, self.mover, self.opponent)
    }

    #[inline]
    pub(crate) fn from_armies(armies: BySide<Army>, side: Side, rules: Rules) -> Self {
        Self { mover: armies.light, opponent: armies.dark, side: Side::Light, rules }.with_side(side)
    }

    /// Bit `step` is set for each step from which `roll` has a legal move, whether or not the game is won.
    #[inline(always)]
    pub(crate) const fn origins(self, roll: Roll) -> u32 {
        let frame = self.rules.route().frame();
        let safe_enemies = frame.mirror(self.opponent.0) & self.rules.protected();
        let open_squares = frame.on_route & !(self.mover.0 | safe_enemies);
        // Home is the bit after the route's last square. The shift turns a square's bit into its step.
        let targets = (open_squares | (frame.on_route + 1)) << 1;
        self.mover.origins(frame.on_route) & (targets >> roll.steps())
    }

    #[inline(always)]
    pub(crate) const fn move_from(self, from_step: u8, roll: Roll) -> Move {
        let route = self.rules.route();
        let victim = route.frame().enemy_bit[(from_step + roll.steps()) as usize % 32];
        Move { side: self.side, route, from_step, roll, captures: self.opponent.0 & victim != 0 }
    }

    /// The position after the legal move of `roll` from `from_step`.
    #[inline(always)]
    pub(crate) fn advanced(self, from_step: u32, roll: Roll) -> Self {
        let frame = self.rules.route().frame();
        // The remainders change no legal step, and spare the bounds checks.
        let (from, to) = (from_step as usize % 32, (from_step as usize + usize::from(roll.steps())) % 32);
        self.shifted(frame.unit[from], frame.unit[to], frame.enemy_bit[to])
    }

    /// Moves one piece. `from` and `to` are what a piece at each place adds to an [`Army`], and `enemy_bit` is the
    /// target square in the opponent's frame.
    #[inline(always)]
    pub(crate) fn shifted(mut self, from: u32, to: u32, enemy_bit: u32) -> Self {
        let captures = self.opponent.0 & enemy_bit != 0;
        self.mover.0 = self.mover.0.wrapping_sub(from).wrapping_add(to);
        self.opponent.0 += select_unpredictable(captures, Army::ONE_IN_HAND - enemy_bit, 0);
        let rosette = to & self.rules.route().frame().rosettes != 0;
        let keeps_turn = rosette | (captures & self.rules.captures_grant_rolls());
        self.passed_if(!keeps_turn)
    }

    /// Without a branch, since the dice make this one impossible to predict.
    #[inline(always)]
    fn passed_if(self, passes: bool) -> Self {
        Self {
            mover: select_unpredictable(passes, self.opponent, self.mover),
            opponent: select_unpredictable(passes, self.mover, self.opponent),
            side: select_unpredictable(passes, self.side.other(), self.side),
            rules: self.rules,
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board().fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self}, {})", self.rules)
    }
}

/// Reads a finkel position.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, Rules::FINKEL)
    }
}
