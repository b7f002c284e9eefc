//! The classic evaluation.

use crate::{
    Board, Position, Roll, Rules, Side,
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
    unsafe_squares: u32,
    shared_rosettes: u32,
}

impl Evaluation {
    pub fn new(rules: Rules, weights: Weights) -> Self {
        let frame = rules.route().frame();
        Self {
            weights,
            chances: Roll::ALL.map(|roll| (rules.weight(roll) * (16 / rules.throws())).into()),
            unsafe_squares: frame.shared & !rules.protected(),
            shared_rosettes: frame.shared & frame.rosettes,
        }
    }

    /// The value for the side to move.
    #[inline(always)]
    pub fn of(&self, position: Position) -> i64 {
        let route = position.rules.route();
        let frame = route.frame();
        let (mover, waiter) = (position.mover, position.waiter);
        let progress =
            |army: Army| sum_of_steps(army.0 & frame.on_route) + i32::from(army.home()) * i32::from(route.home_step());
        // Rosettes are every fourth square, so one multiplication adds their bits up.
        let rosettes = |army: Army| (((army.0 & self.shared_rosettes) >> 7).wrapping_mul(0x111) >> 8 & 3) as i32;
        let exposure = |army: Army, enemy: Army| {
            let (targets, origins) = (army.0 & self.unsafe_squares, enemy.origins(frame.on_route));
            let hit = |roll: usize| frame.mirror(origins << (roll - 1) & frame.shared) & targets;
            (1..=4).map(|roll| self.chances[roll] * sum_of_steps(hit(roll))).sum::<i32>()
        };
        let weighted = |weight: i32, difference: i32| i64::from(weight) * i64::from(difference);
        weighted(16, progress(mover) - progress(waiter))
            - weighted(self.weights.exposed, exposure(mover, waiter) - exposure(waiter, mover)) / 16
            + weighted(self.weights.rosette, rosettes(mover) - rosettes(waiter))
            - weighted(self.weights.entry, i32::from(mover.hand()) - i32::from(waiter.hand()))
    }
}
