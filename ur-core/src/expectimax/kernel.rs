//! The last plies of a search by [`Steps`], for a vector of positions at once and without a table.
//!
//! A value `n` plies deep is a whole number of 16^-n steps. Two plies fit in 16 bits, and f32 holds three without
//! rounding, so this integer arithmetic gives the very bits of the definition.
//!
//! Everything here is inlined, and there are no closures, so that it all gets its caller's instruction set.

use super::{Steps, lanes::Lanes};
use crate::{Roll, Route, Rules};

/// One side's pieces, for another position in each lane.
#[derive(Clone, Copy)]
pub(super) struct Armies<L> {
    /// Bit `step - 1` for each piece on the board.
    pub squares: L,
    pub hand: L,
    /// What [`Steps`] counts for the side.
    pub steps: L,
}

impl<L: Lanes> Armies<L> {
    #[inline(always)]
    fn select(mask: L, yes: Self, no: Self) -> Self {
        Self {
            squares: mask.select(yes.squares, no.squares),
            hand: mask.select(yes.hand, no.hand),
            steps: mask.select(yes.steps, no.steps),
        }
    }
}

/// For each set of squares from `first_step` on, the largest step that the enemy has on one of them.
const fn victim_steps<const SETS: usize>(route: Route, first_step: usize) -> [u8; SETS] {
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

/// By route, one table for all the shared squares. It is too large for a vector, so only the portable path reads it.
static ALL_VICTIM_STEPS: [[u8; 1 << 12]; 2] = [victim_steps(Route::Short, 5), victim_steps(Route::Long, 5)];

/// A rule set, spread over the lanes. `LONG` is its route.
pub(super) struct Kernel<L, const LONG: bool> {
    /// The chance of each roll in sixteenths.
    pub sixteenths: [i16; 5],
    weights: [L; 5],
    protected: L,
    /// A mask, true in every lane if the rules say so.
    capture_keeps_turn: L,
    win: L,
}

impl<L: Lanes, const LONG: bool> Kernel<L, LONG> {
    const ROUTE: Route = if LONG { Route::Long } else { Route::Short };
    const LENGTH: u8 = Self::ROUTE.length();
    const ON_ROUTE: u16 = Self::ROUTE.frame().on_route as u16;
    const SHARED: u16 = Self::ROUTE.frame().shared as u16;
    const ROSETTES: u16 = Self::ROUTE.frame().rosettes as u16;
    const VICTIM_STEPS: [[u8; 16]; 3] =
        [victim_steps(Self::ROUTE, 5), victim_steps(Self::ROUTE, 9), victim_steps(Self::ROUTE, 13)];

    #[inline(always)]
    pub fn new(rules: Rules) -> Self {
        let (mut sixteenths, mut weights) = ([0; 5], [L::zero(); 5]);
        for (index, roll) in Roll::ALL.into_iter().enumerate() {
            sixteenths[index] = i16::from(rules.weight(roll)) << (4 - rules.dice());
            weights[index] = L::splat(sixteenths[index]);
        }
        Self {
            sixteenths,
            weights,
            protected: L::splat(rules.protected() as i16),
            capture_keeps_turn: L::splat(-i16::from(rules.captures_grant_rolls())),
            win: L::splat(Steps::win(rules).into()),
        }
    }

    /// The value one ply deep, in sixteenths.
    ///
    /// Every move gains its roll. A capture also gains its victim's steps, and going home gains 1 more. So the best
    /// gain is found without a list of moves.
    #[inline(always)]
    pub fn one_ply(&self, mover: Armies<L>, opponent: Armies<L>) -> L {
        let enemies = Self::mirror(opponent.squares);
        let (capturable, open) = (enemies.without(self.protected), self.open_squares(mover, enemies));
        let origins = mover.squares.shl(1).or(mover.hand.flag());
        let mut value = mover.steps.sub(opponent.steps).shl(4);
        for roll in 1..5 {
            let goes_home = Self::goes_home(mover, roll);
            let no_move = origins.shl(roll - 1).and(open).or(goes_home).is_zero();
            let gain = Self::best_victim(mover.squares, roll, capturable).max(goes_home).add(L::splat(roll.into()));
            value = value.add(gain.without(no_move).mul(self.weights[usize::from(roll)]));
        }
        // A win does not count the loser's steps, so they are added back. Only a side within 8 steps of winning can
        // need that, which is rare.
        let lacking = self.win.sub(mover.steps);
        if lacking.shr(3).is_zero().any() {
            for roll in 1..5 {
                let wins =
                    lacking.equals(L::splat(i16::from(roll) + 1)).without(Self::goes_home(mover, roll).is_zero());
                value = value.add(opponent.steps.and(wins).mul(self.weights[usize::from(roll)]));
            }
        }
        value
    }

    /// The value two plies deep, in 256ths.
    #[inline(always)]
    pub fn two_plies(&self, mover: Armies<L>, opponent: Armies<L>) -> L {
        let mut value = L::zero();
        for roll in 0..5 {
            if self.sixteenths[usize::from(roll)] != 0 {
                value = value.add(self.best::<OnePly>(mover, opponent, roll).mul(self.weights[usize::from(roll)]));
            }
        }
        value
    }

    /// The value of the best move for a roll, or of the lost turn, when `S` values what follows.
    #[inline(always)]
    pub fn best<S: Successors>(&self, mover: Armies<L>, opponent: Armies<L>, roll: u8) -> L {
        let enemies = Self::mirror(opponent.squares);
        let (mut movable, mut entry) = (L::zero(), L::zero());
        if roll > 0 {
            let open = self.open_squares(mover, enemies);
            movable = mover.squares.and(open.shr(roll).or(L::splat(1 << (Self::LENGTH - roll))));
            entry = open.and(mover.hand.flag().shl(roll - 1));
        }
        let (mut best, mut finished) = (L::splat(i16::MIN), L::zero());
        // Each lane tries its pieces on the board, then its hand. With neither, `from` and `to` are 0: a lost turn.
        loop {
            // The lowest bit.
            let from = movable.and(L::zero().sub(movable));
            let to = from.is_zero().select(entry, from.shl(roll).only(Self::ON_ROUTE));
            let value = self.after::<S>(mover, opponent, roll, [from, to], to.and(enemies));
            best = finished.select(best, best.max(value));
            (movable, entry) = (movable.xor(from), from.is_zero().select(L::zero(), entry));
            if !movable.or(entry).any() {
                return best;
            }
            finished = movable.or(entry).is_zero();
        }
    }

    /// The value of moving between two squares, of which 0 is the hand or home, and capturing on `hit`.
    #[inline(always)]
    fn after<S: Successors>(&self, mover: Armies<L>, opponent: Armies<L>, roll: u8, [from, to]: [L; 2], hit: L) -> L {
        // The roll, or 1 more for going home, or nothing for a lost turn.
        let gain = from.or(to).flag().mul(L::splat(i16::from(roll) + 1)).sub(to.flag());
        let mover = Armies {
            squares: mover.squares.xor(from).xor(to),
            hand: mover.hand.sub(to.flag().without(from.flag())),
            steps: mover.steps.add(gain),
        };
        let opponent = Armies {
            squares: opponent.squares.xor(if LONG { Self::mirror(hit) } else { hit }),
            hand: opponent.hand.add(hit.flag()),
            steps: opponent.steps.sub(Self::best_victim(hit, 0, L::splat(Self::SHARED as i16))),
        };
        let passes = to.only(Self::ROSETTES).or(hit.and(self.capture_keeps_turn)).is_zero();
        let value = S::value(self, Armies::select(passes, opponent, mover), Armies::select(passes, mover, opponent));
        let value = passes.select(L::zero().sub(value), value);
        mover.steps.equals(self.win).select(self.win.shl(S::FRACTION_BITS), value)
    }

    /// The squares that the mover may land on.
    #[inline(always)]
    fn open_squares(&self, mover: Armies<L>, enemies: L) -> L {
        L::splat(Self::ON_ROUTE as i16).without(mover.squares.or(enemies.and(self.protected)))
    }

    /// 1 where the roll takes a piece home.
    #[inline(always)]
    fn goes_home(mover: Armies<L>, roll: u8) -> L {
        mover.squares.shr(Self::LENGTH - roll).only(1)
    }

    /// The steps of the most advanced `capturable` piece that lies `roll` ahead of one of `squares`, or 0.
    #[inline(always)]
    fn best_victim(squares: L, roll: u8, capturable: L) -> L {
        if L::COUNT == 1 {
            let mut hits = [0];
            squares.shl(roll).and(capturable).shr(4).store(&mut hits);
            return L::splat(ALL_VICTIM_STEPS[Self::ROUTE as usize][hits[0] as usize].into());
        }
        let mut best = L::zero();
        for nibble in 0..if LONG { 3 } else { 2 } {
            let bit = 4 + 4 * nibble;
            let hits = squares.shr(bit - roll).and(capturable.shr(bit).only(15));
            let steps = hits.look_up(&Self::VICTIM_STEPS[usize::from(nibble)]);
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
        let lowered = squares.shr(4).only(1 << 11).or(squares.shr(2).only(1 << 12));
        let raised = squares.shl(2).only(1 << 14).or(squares.shl(4).only(1 << 15));
        squares.only(0x7F0 | 1 << 13).or(lowered).or(raised)
    }
}

/// How the positions after a move are valued.
pub(super) trait Successors {
    /// The bits of a value that count fractions of a step.
    const FRACTION_BITS: u8;

    fn value<L: Lanes, const LONG: bool>(kernel: &Kernel<L, LONG>, mover: Armies<L>, opponent: Armies<L>) -> L;
}

struct OnePly;

impl Successors for OnePly {
    const FRACTION_BITS: u8 = 4;

    #[inline(always)]
    fn value<L: Lanes, const LONG: bool>(kernel: &Kernel<L, LONG>, mover: Armies<L>, opponent: Armies<L>) -> L {
        kernel.one_ply(mover, opponent)
    }
}

pub(super) struct TwoPlies;

impl Successors for TwoPlies {
    const FRACTION_BITS: u8 = 8;

    #[inline(always)]
    fn value<L: Lanes, const LONG: bool>(kernel: &Kernel<L, LONG>, mover: Armies<L>, opponent: Armies<L>) -> L {
        kernel.two_plies(mover, opponent)
    }
}
