//! The last levels of a search by [`Steps`], for a vector of positions at once and without a table.
//!
//! A value `n` levels deep is a whole number of 16^-n steps. Two levels fit in 16 bits, and f32 holds three without
//! rounding, so this integer arithmetic gives the very bits of the definition.
//!
//! Everything here is inlined, and there are no closures, so that it all gets its caller's instruction set.

use super::{Steps, lanes::Lanes};
use crate::{Roll, Route, Rules};

/// One side in each lane.
#[derive(Clone, Copy)]
pub(super) struct Troop<L> {
    /// Bit `step - 1` for each piece on the board.
    pub squares: L,
    pub hand: L,
    /// What [`Steps`] counts for the side.
    pub steps: L,
}

impl<L: Lanes> Troop<L> {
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

/// All twelve squares that a route may share at once, which only a single lane can look up.
static ALL_VICTIM_STEPS: [[u8; 1 << 12]; 2] = [victim_steps(Route::Short, 5), victim_steps(Route::Long, 5)];

/// A rule set, spread over the lanes. `LONG` is its route.
pub(super) struct Kernel<L, const LONG: bool> {
    /// The chance of each roll in sixteenths.
    pub sixteenths: [i16; 5],
    weights: [L; 5],
    protected: L,
    /// The squares on which a capture keeps the turn.
    granting: L,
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
            granting: L::splat(-i16::from(rules.captures_grant_rolls())),
            win: L::splat(Steps::win(rules).into()),
        }
    }

    /// The value one level deep, in sixteenths. A move gains its roll, and besides the steps of its victim or 1 for
    /// going home, so the best gain needs no list of moves.
    #[inline(always)]
    pub fn one_level(&self, mover: Troop<L>, opponent: Troop<L>) -> L {
        let enemies = Self::mirror(opponent.squares);
        let (prey, open) = (enemies.without(self.protected), self.open_squares(mover, enemies));
        let origins = mover.squares.shl(1).or(mover.hand.flag());
        let mut value = mover.steps.sub(opponent.steps).shl(4);
        for roll in 1..5 {
            let homing = Self::homing(mover, roll);
            let stuck = origins.shl(roll - 1).and(open).or(homing).is_zero();
            let gain = Self::best_victim(mover.squares, roll, prey).max(homing).add(L::splat(roll.into()));
            value = value.add(gain.without(stuck).mul(self.weights[usize::from(roll)]));
        }
        // A win does not count the loser's steps. It is rare for a side to lack fewer than 8 of its own.
        let lacking = self.win.sub(mover.steps);
        if lacking.shr(3).is_zero().any() {
            for roll in 1..5 {
                let wins = lacking.equals(L::splat(i16::from(roll) + 1)).without(Self::homing(mover, roll).is_zero());
                value = value.add(opponent.steps.and(wins).mul(self.weights[usize::from(roll)]));
            }
        }
        value
    }

    /// The value two levels deep, in 256ths.
    #[inline(always)]
    pub fn two_levels(&self, mover: Troop<L>, opponent: Troop<L>) -> L {
        let mut value = L::zero();
        for roll in 0..5 {
            if self.sixteenths[usize::from(roll)] != 0 {
                value = value.add(self.best::<OneLevel>(mover, opponent, roll).mul(self.weights[usize::from(roll)]));
            }
        }
        value
    }

    /// The value of the best move for a roll, or of the lost turn, when `B` values what follows.
    #[inline(always)]
    pub fn best<B: Below>(&self, mover: Troop<L>, opponent: Troop<L>, roll: u8) -> L {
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
            let from = movable.and(L::zero().sub(movable));
            let to = from.is_zero().select(entry, from.shl(roll).only(Self::ON_ROUTE));
            let value = self.after::<B>(mover, opponent, roll, [from, to], to.and(enemies));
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
    fn after<B: Below>(&self, mover: Troop<L>, opponent: Troop<L>, roll: u8, [from, to]: [L; 2], hit: L) -> L {
        let gain = from.or(to).flag().mul(L::splat(i16::from(roll) + 1)).sub(to.flag());
        let mover = Troop {
            squares: mover.squares.xor(from).xor(to),
            hand: mover.hand.sub(to.flag().without(from.flag())),
            steps: mover.steps.add(gain),
        };
        let opponent = Troop {
            squares: opponent.squares.xor(if LONG { Self::mirror(hit) } else { hit }),
            hand: opponent.hand.add(hit.flag()),
            steps: opponent.steps.sub(Self::best_victim(hit, 0, L::splat(Self::SHARED as i16))),
        };
        let passes = to.only(Self::ROSETTES).or(hit.and(self.granting)).is_zero();
        let value = B::value(self, Troop::select(passes, opponent, mover), Troop::select(passes, mover, opponent));
        let value = passes.select(L::zero().sub(value), value);
        mover.steps.equals(self.win).select(self.win.shl(B::FRACTION_BITS), value)
    }

    /// The squares that the mover may land on.
    #[inline(always)]
    fn open_squares(&self, mover: Troop<L>, enemies: L) -> L {
        L::splat(Self::ON_ROUTE as i16).without(mover.squares.or(enemies.and(self.protected)))
    }

    /// 1 where the roll takes a piece home.
    #[inline(always)]
    fn homing(mover: Troop<L>, roll: u8) -> L {
        mover.squares.shr(Self::LENGTH - roll).only(1)
    }

    /// The steps of the most advanced `prey` that lies `roll` ahead of one of `squares`, or 0.
    #[inline(always)]
    fn best_victim(squares: L, roll: u8, prey: L) -> L {
        if L::COUNT == 1 {
            let mut hits = [0];
            squares.shl(roll).and(prey).shr(4).store(&mut hits);
            return L::splat(ALL_VICTIM_STEPS[Self::ROUTE as usize][hits[0] as usize].into());
        }
        let mut best = L::zero();
        for nibble in 0..if LONG { 3 } else { 2 } {
            let bit = 4 + 4 * nibble;
            let hits = squares.shr(bit - roll).and(prey.shr(bit).only(15));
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
pub(super) trait Below {
    /// The bits of a value that count fractions of a step.
    const FRACTION_BITS: u8;

    fn value<L: Lanes, const LONG: bool>(kernel: &Kernel<L, LONG>, mover: Troop<L>, opponent: Troop<L>) -> L;
}

struct OneLevel;

impl Below for OneLevel {
    const FRACTION_BITS: u8 = 4;

    #[inline(always)]
    fn value<L: Lanes, const LONG: bool>(kernel: &Kernel<L, LONG>, mover: Troop<L>, opponent: Troop<L>) -> L {
        kernel.one_level(mover, opponent)
    }
}

pub(super) struct TwoLevels;

impl Below for TwoLevels {
    const FRACTION_BITS: u8 = 8;

    #[inline(always)]
    fn value<L: Lanes, const LONG: bool>(kernel: &Kernel<L, LONG>, mover: Troop<L>, opponent: Troop<L>) -> L {
        kernel.two_levels(mover, opponent)
    }
}
