//! The last plies of a search by [`Steps`], for a vector of positions at once and without a table.
//!
//! A value `n` plies deep is a whole number of 16^-n steps. Two plies fit in 16 bits, and f32 holds three without
//! rounding, so this integer arithmetic gives the very bits of the definition.
//!
//! Everything here is inlined, and there are no closures, so that it all gets its caller's instruction set.

use fearless_simd::prelude::*;

use super::{
    Steps,
    lanes::{Lanes, all, swizzles},
};
use crate::{Roll, Route, Rules, machine::Instructions};

/// One side's pieces, for another position in each lane.
#[derive(Clone, Copy)]
pub(super) struct Armies<L> {
    /// Bit `step - 1` for each piece on the board.
    pub squares: L,
    pub hand: L,
    /// What [`Steps`] counts for the side.
    pub steps: L,
}

impl<L> Armies<L> {
    #[inline(always)]
    fn select<S: Instructions>(mask: L::Mask, yes: Self, no: Self) -> Self
    where
        L: Lanes<S>,
    {
        Self {
            squares: mask.select(yes.squares, no.squares),
            hand: mask.select(yes.hand, no.hand),
            steps: mask.select(yes.steps, no.steps),
        }
    }
}

/// For each set of squares from `first_step` on, the largest step that the enemy has on one of them.
pub(super) const fn victim_steps<const SETS: usize>(route: Route, first_step: usize) -> [u8; SETS] {
    let mut steps = [0; SETS];
    let mut set = 1usize;
    while set < SETS {
        let lowest = route.frame().enemy_bit[first_step + set.trailing_zeros() as usize].trailing_zeros() as u8 + 1;
        let others = steps[set & (set - 1)];
        steps[set] = if lowest > others { lowest } else { others };
        set += 1;
    }
    steps
}

/// A rule set, spread over the lanes. `LONG` is its route.
pub(super) struct Kernel<S, L, const LONG: bool> {
    isa: S,
    /// The chance of each roll in sixteenths.
    pub sixteenths: [i16; 5],
    weights: [L; 5],
    protected: L,
    /// All bits if the rules say so, and else none.
    capture_keeps_turn: L,
    win: L,
}

impl<S: Instructions, L: Lanes<S>, const LONG: bool> Kernel<S, L, LONG> {
    const ROUTE: Route = if LONG { Route::Long } else { Route::Short };
    const LENGTH: u32 = Self::ROUTE.length() as u32;
    const ON_ROUTE: u16 = Self::ROUTE.frame().on_route as u16;
    const SHARED: u16 = Self::ROUTE.frame().shared as u16;
    const ROSETTES: u16 = Self::ROUTE.frame().rosettes as u16;
    const VICTIM_STEPS: [[u8; 16]; 3] =
        [victim_steps(Self::ROUTE, 5), victim_steps(Self::ROUTE, 9), victim_steps(Self::ROUTE, 13)];

    #[inline(always)]
    pub fn new(isa: S, rules: Rules) -> Self {
        let (mut sixteenths, mut weights) = ([0; 5], [L::splat(isa, 0); 5]);
        for (index, roll) in Roll::ALL.into_iter().enumerate() {
            sixteenths[index] = i16::from(rules.weight(roll)) << (4 - rules.dice());
            weights[index] = L::splat(isa, sixteenths[index]);
        }
        Self {
            isa,
            sixteenths,
            weights,
            protected: L::splat(isa, rules.protected() as i16),
            capture_keeps_turn: L::splat(isa, -i16::from(rules.captures_grant_rolls())),
            win: L::splat(isa, Steps::win(rules).into()),
        }
    }

    /// The value one ply deep, in sixteenths.
    ///
    /// Every move gains its roll. A capture also gains its victim's steps, and going home gains 1 more. So the best
    /// gain is found without a list of moves.
    #[inline(always)]
    pub fn one_ply(&self, mover: Armies<L>, opponent: Armies<L>) -> L {
        let enemies = Self::mirror(opponent.squares);
        let (capturable, open) = (enemies & !self.protected, self.open_squares(mover, enemies));
        let origins = mover.squares << 1 | mover.hand.flag();
        let mut value = (mover.steps - opponent.steps) << 4;
        for roll in 1..5 {
            let goes_home = Self::goes_home(mover, roll);
            let no_move = (origins << (roll - 1) & open | goes_home).is_zero();
            let gain = self.best_victim(mover.squares, roll, capturable).max(goes_home) + roll as i16;
            value += gain.unless(no_move) * self.weights[roll as usize];
        }
        // A win does not count the loser's steps, so they are added back. Only a side within 5 steps of winning can
        // need that, which is rare.
        let lacking = self.win - mover.steps;
        if lacking.simd_lt(6).any_true() {
            for roll in 1..5 {
                let loser = (opponent.steps * Self::goes_home(mover, roll)).unless(lacking.simd_ne(roll as i16 + 1));
                value += loser * self.weights[roll as usize];
            }
        }
        value
    }

    /// The value two plies deep, in 256ths.
    #[inline(always)]
    pub fn two_plies(&self, mover: Armies<L>, opponent: Armies<L>) -> L {
        let mut value = self.splat(0);
        for roll in 0..5 {
            if self.sixteenths[roll as usize] != 0 {
                value += self.best::<OnePly>(mover, opponent, roll) * self.weights[roll as usize];
            }
        }
        value
    }

    /// The value of the best move for a roll, or of the lost turn, when `N` values what follows.
    #[inline(always)]
    pub fn best<N: Successors>(&self, mover: Armies<L>, opponent: Armies<L>, roll: u32) -> L {
        let enemies = Self::mirror(opponent.squares);
        let (mut movable, mut entry) = (self.splat(0), self.splat(0));
        if roll > 0 {
            let open = self.open_squares(mover, enemies);
            movable = mover.squares & (open.lowered(roll) | 1i16 << (Self::LENGTH - roll));
            entry = open & mover.hand.flag() << (roll - 1);
        }
        let (mut best, mut finished) = (self.splat(i16::MIN), L::Mask::splat(self.isa, false));
        // Each lane tries its pieces on the board, then its hand. With neither, `from` and `to` are 0: a lost turn.
        loop {
            // The lowest bit.
            let from = movable & -movable;
            let to = from.is_zero().select(entry, (from << roll).only(Self::ON_ROUTE));
            let value = self.after::<N>(mover, opponent, roll, [from, to], to & enemies);
            best = finished.select(best, best.max(value));
            (movable, entry) = (movable ^ from, entry.unless(from.is_zero()));
            finished = (movable | entry).is_zero();
            if all(finished) {
                return best;
            }
        }
    }

    /// The value of moving between two squares, of which 0 is the hand or home, and capturing on `hit`.
    #[inline(always)]
    fn after<N: Successors>(&self, mover: Armies<L>, opponent: Armies<L>, roll: u32, [from, to]: [L; 2], hit: L) -> L {
        // The roll, or 1 more for going home, or nothing for a lost turn.
        let gain = (from | to).flag() * (roll as i16 + 1) - to.flag();
        let mover = Armies {
            squares: mover.squares ^ from ^ to,
            hand: mover.hand - (to.flag() & !from.flag()),
            steps: mover.steps + gain,
        };
        let opponent = Armies {
            squares: opponent.squares ^ if LONG { Self::mirror(hit) } else { hit },
            hand: opponent.hand + hit.flag(),
            steps: opponent.steps - self.best_victim(hit, 0, self.splat(Self::SHARED as i16)),
        };
        let passes = (to.only(Self::ROSETTES) | hit & self.capture_keeps_turn).is_zero();
        let value = N::value(self, Armies::select(passes, opponent, mover), Armies::select(passes, mover, opponent));
        mover.steps.simd_eq(self.win).select(self.win << N::FRACTION_BITS, passes.select(-value, value))
    }

    #[inline(always)]
    fn splat(&self, number: i16) -> L {
        L::splat(self.isa, number)
    }

    /// The squares that the mover may land on.
    #[inline(always)]
    fn open_squares(&self, mover: Armies<L>, enemies: L) -> L {
        (!(mover.squares | enemies & self.protected)).only(Self::ON_ROUTE)
    }

    /// 1 where the roll takes a piece home.
    #[inline(always)]
    fn goes_home(mover: Armies<L>, roll: u32) -> L {
        mover.squares.lowered(Self::LENGTH - roll).only(1)
    }

    /// The steps of the most advanced `capturable` piece that lies `roll` ahead of one of `squares`, or 0.
    #[inline(always)]
    fn best_victim(&self, squares: L, roll: u32, capturable: L) -> L {
        let mut best = self.splat(0);
        if !swizzles(self.isa) {
            // The shared squares begin at step 5, and each further one that a victim has reached counts 1 more.
            let victims = Self::mirror(squares << roll & capturable).lowered(4);
            for square in 0..Self::SHARED.count_ones() {
                best += self.splat(if square == 0 { 5 } else { 1 }).unless(victims.simd_lt(1i16 << square));
            }
            return best;
        }
        for nibble in 0..if LONG { 3 } else { 2 } {
            let bit = 4 + 4 * nibble;
            let hits = squares.lowered(bit - roll) & capturable.lowered(bit).only(15);
            let steps = hits.look_up(&Self::VICTIM_STEPS[nibble as usize]);
            best = if nibble == 0 { steps } else { best.max(steps) };
        }
        best
    }

    /// The shared ones of these squares, as the other side numbers them. The long route's last five run backwards.
    #[inline(always)]
    fn mirror(squares: L) -> L {
        if !LONG {
            return squares.only(Self::SHARED);
        }
        let lowered = squares.lowered(4).only(1 << 11) | squares.lowered(2).only(1 << 12);
        let raised = (squares << 2).only(1 << 14) | (squares << 4).only(1 << 15);
        squares.only(0x7F0 | 1 << 13) | lowered | raised
    }
}

/// How the positions after a move are valued.
pub(super) trait Successors {
    /// The bits of a value that count fractions of a step.
    const FRACTION_BITS: u32;

    fn value<S: Instructions, L: Lanes<S>, const LONG: bool>(
        kernel: &Kernel<S, L, LONG>,
        mover: Armies<L>,
        opponent: Armies<L>,
    ) -> L;
}

struct OnePly;

impl Successors for OnePly {
    const FRACTION_BITS: u32 = 4;

    #[inline(always)]
    fn value<S: Instructions, L: Lanes<S>, const LONG: bool>(
        kernel: &Kernel<S, L, LONG>,
        mover: Armies<L>,
        opponent: Armies<L>,
    ) -> L {
        kernel.one_ply(mover, opponent)
    }
}

pub(super) struct TwoPlies;

impl Successors for TwoPlies {
    const FRACTION_BITS: u32 = 8;

    #[inline(always)]
    fn value<S: Instructions, L: Lanes<S>, const LONG: bool>(
        kernel: &Kernel<S, L, LONG>,
        mover: Armies<L>,
        opponent: Armies<L>,
    ) -> L {
        kernel.two_plies(mover, opponent)
    }
}
