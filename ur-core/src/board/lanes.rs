//! The rules of moving once more, for many positions side by side in vector lanes.
//!
//! Where [`Position`] looks a step up in a table, these shift its bit. No position may have strays.

use fearless_simd::{mask32x16, prelude::*, u32x16};

use super::{Position, Rules, Side, army::Army};
use crate::machine::Instructions;

/// The positions that go side by side. Two or more registers' worth keep the processor from waiting for results.
pub(crate) const LANES: usize = 16;

/// A number for each position, in memory and in registers.
pub(crate) type Row = [u32; LANES];
pub(crate) type Words<S> = u32x16<S>;
/// A truth for each position.
pub(crate) type Flags<S> = mask32x16<S>;

/// A rule set as masks, which are worked out once.
#[derive(Clone, Copy)]
pub(crate) struct LaneRules {
    rules: Rules,
    on_route: u32,
    rosettes: u32,
    protected: u32,
    /// The shared squares whose bit in the other side's frame is the same, two higher, and four higher.
    mirrored_by: [u32; 3],
}

impl LaneRules {
    pub fn new(rules: Rules) -> Self {
        let frame = rules.route().frame();
        let mirrored_by = [0, 2, 4].map(|shift| {
            let squares = (0..rules.route().length()).map(|bit| 1 << bit & frame.shared);
            squares.filter(|square| frame.mirror(*square) == square << shift).sum()
        });
        Self { rules, on_route: frame.on_route, rosettes: frame.rosettes, protected: rules.protected(), mirrored_by }
    }

    /// The steps that the dice give, whose faces are the lowest bits.
    #[inline(always)]
    pub fn rolls<S: Instructions>(&self, faces: Words<S>) -> Words<S> {
        let marks = (faces & u32::from(self.rules.throws() - 1)).count_ones();
        marks.simd_eq(0).select(Words::splat(faces.simd, self.rules.zero_rolls().into()), marks)
    }

    /// The shared ones among these squares, in the other side's frame.
    #[inline(always)]
    fn mirror<S: Instructions>(&self, squares: Words<S>) -> Words<S> {
        let [same, by_two, by_four] = self.mirrored_by;
        if by_two | by_four == 0 {
            return squares & same;
        }
        let up = (squares & by_two) << 2 | (squares & by_four) << 4;
        (squares & same) | up | (squares >> 2 & by_two) | (squares >> 4 & by_four)
    }
}

/// [`LANES`] positions of one rule set.
#[derive(Clone, Copy)]
pub(crate) struct Positions<S: Instructions> {
    mover: Words<S>,
    opponent: Words<S>,
    /// 0 where light is to move, and 1 where dark is.
    pub side: Words<S>,
}

impl<S: Instructions> Positions<S> {
    /// These where `keep` is true, and the `others` elsewhere.
    #[inline(always)]
    pub fn or_else(self, keep: Flags<S>, others: Self) -> Self {
        Self {
            mover: keep.select(self.mover, others.mover),
            opponent: keep.select(self.opponent, others.opponent),
            side: keep.select(self.side, others.side),
        }
    }

    /// As [`Position::is_won`].
    #[inline(always)]
    pub fn are_won(self, rules: &LaneRules) -> Flags<S> {
        self.mover.max(self.opponent).simd_ge(Army::new(0, 0, rules.rules.pieces()).0)
    }

    /// As [`Position::origins`].
    #[inline(always)]
    pub fn origins(self, rolls: Words<S>, rules: &LaneRules) -> Words<S> {
        let safe_enemies = rules.mirror(self.opponent) & rules.protected;
        let open_squares = !(self.mover | safe_enemies) & rules.on_route;
        let targets = (open_squares | (rules.on_route + 1)) << 1;
        let from_hand = (self.mover & (Army::ONE_HOME - Army::ONE_IN_HAND)).min(1);
        ((self.mover & rules.on_route) << 1 | from_hand) & targets >> rolls
    }

    /// After the move from one of the [`origins`](Self::origins), given as its bit. With no bit the turn is lost.
    #[inline(always)]
    pub fn played(self, origin: Words<S>, rolls: Words<S>, rules: &LaneRules) -> Self {
        let target = origin << rolls >> 1;
        let square = target & rules.on_route;
        let from = origin >> 1 | (origin & 1) << Army::ONE_IN_HAND.ilog2();
        let to = square | (target ^ square) << (Army::ONE_HOME.ilog2() - rules.on_route.count_ones());
        let victim = rules.mirror(square) & self.opponent;
        let mover = self.mover - from + to;
        let opponent = self.opponent - victim + (victim.min(1) << Army::ONE_IN_HAND.ilog2());
        let granting = if rules.rules.captures_grant_rolls() { u32::MAX } else { 0 };
        let passes = ((square & rules.rosettes) | (victim & granting)).simd_eq(0);
        let passed = Self { mover: opponent, opponent: mover, side: self.side ^ 1 };
        passed.or_else(passes, Self { mover, opponent, side: self.side })
    }
}

/// [`Positions`] in memory, where single lanes can be reached.
#[derive(Clone, Copy, Default)]
pub(crate) struct PositionRows {
    mover: Row,
    opponent: Row,
    side: Row,
}

impl PositionRows {
    #[inline(always)]
    pub fn get(&self, lane: usize, rules: &LaneRules) -> Position {
        let (mover, opponent) = (Army(self.mover[lane]), Army(self.opponent[lane]));
        Position { mover, opponent, side: Side::ALL[self.side[lane] as usize % 2], rules: rules.rules }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, Position { mover, opponent, side, .. }: Position) {
        (self.mover[lane], self.opponent[lane], self.side[lane]) = (mover.0, opponent.0, side as u32);
    }

    #[inline(always)]
    pub fn load<S: Instructions>(&self, simd: S) -> Positions<S> {
        Positions {
            mover: Words::load_array_ref(simd, &self.mover),
            opponent: Words::load_array_ref(simd, &self.opponent),
            side: Words::load_array_ref(simd, &self.side),
        }
    }

    #[inline(always)]
    pub fn store<S: Instructions>(&mut self, positions: Positions<S>) {
        positions.mover.store_array(&mut self.mover);
        positions.opponent.store_array(&mut self.opponent);
        positions.side.store_array(&mut self.side);
    }
}
