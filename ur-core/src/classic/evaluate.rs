//! The classic evaluation.

use crate::{
    Board, Position, Roll, Route, Rules, Side,
    board::army::{Army, sum_of_steps},
};

/// How much the evaluation cares for each thing besides progress, of which a step is worth 16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Weights {
    /// The cost of a step that is certain to be lost to a capture.
    pub exposed: i32,
    /// The worth of a piece on a shared rosette.
    pub rosette: i32,
    /// The cost of a piece in the hand.
    pub entry: i32,
}

/// The value of a board for `side`; the other side's is its negative.
pub fn evaluate(board: &Board, side: Side, rules: Rules, weights: Weights) -> i64 {
    Evaluation::new(rules, weights).of(board.under(rules).with_side(side))
}

/// The evaluation with everything that the rules fix worked out beforehand.
pub(super) struct Evaluation {
    weights: Weights,
    /// The chance of each roll, in sixteenths.
    pub chances: [i32; 5],
    /// The squares on which a piece can be captured.
    capturable: u32,
    shared_rosettes: u32,
    victim_steps: &'static [u8; 4096],
}

impl Evaluation {
    pub fn new(rules: Rules, weights: Weights) -> Self {
        let frame = rules.route().frame();
        Self {
            weights,
            chances: Roll::ALL.map(|roll| (rules.weight(roll) * (16 / rules.throws())).into()),
            capturable: frame.shared & !rules.protected(),
            shared_rosettes: frame.shared & frame.rosettes,
            victim_steps: &VICTIM_STEPS[rules.route() as usize],
        }
    }

    /// The value for the side to move.
    #[inline(always)]
    pub fn of(&self, position: Position) -> i64 {
        let route = position.rules.route();
        let frame = route.frame();
        let (mover, opponent) = (position.mover, position.opponent);
        let progress =
            |army: Army| sum_of_steps(army.0 & frame.on_route) + i32::from(army.home()) * i32::from(route.home_step());
        let exposure = self.exposure(mover, opponent, route) - self.exposure(opponent, mover, route);
        let rosettes = self.count_rosettes(mover) - self.count_rosettes(opponent);
        let weighted = |weight: i32, difference: i32| i64::from(weight) * i64::from(difference);
        weighted(16, progress(mover) - progress(opponent)) - weighted(self.weights.exposed, exposure) / 16
            + weighted(self.weights.rosette, rosettes)
            - weighted(self.weights.entry, i32::from(mover.hand()) - i32::from(opponent.hand()))
    }

    /// The army's pieces on shared rosettes, which can only be at steps 8, 12 and 16.
    #[inline(always)]
    fn count_rosettes(&self, army: Army) -> i32 {
        let on_rosettes = army.0 & self.shared_rosettes;
        // Not every processor counts bits quickly. With the three at bits 0, 4 and 8, this product has their sum at 8.
        let sums = (on_rosettes >> 7).wrapping_mul(0x111);
        (sums >> 8 & 3) as i32
    }

    /// Over the enemy's rolls, the chance in sixteenths times the steps of the army's pieces that the roll can hit.
    #[inline(always)]
    fn exposure(&self, army: Army, enemy: Army, route: Route) -> i32 {
        let frame = route.frame();
        // Bit 0 of `targets` and of `hit` is the enemy's step 5, where the shared squares begin.
        let targets = frame.mirror(army.0 & self.capturable) >> 4;
        let origins = enemy.origins(frame.on_route);
        let at_risk = |roll: usize| {
            let hit = origins >> (5 - roll) & targets;
            self.chances[roll] * i32::from(self.victim_steps[hit as usize % 4096])
        };
        at_risk(1) + at_risk(2) + at_risk(3) + at_risk(4)
    }
}

static VICTIM_STEPS: [[u8; 4096]; 2] = [victim_steps(Route::Short), victim_steps(Route::Long)];

/// For each set of one side's steps 5 to 16, the sum of the other side's steps on those squares.
const fn victim_steps(route: Route) -> [u8; 4096] {
    let mut sums = [0; 4096];
    let mut squares = 1usize;
    while squares < sums.len() {
        // The sum for a set is that for the set without its lowest square, plus that square's step.
        let lowest = route.frame().mirror(16 << squares.trailing_zeros());
        sums[squares] = sums[squares & (squares - 1)] + lowest.trailing_zeros() as u8 + 1;
        squares += 1;
    }
    sums
}
