//! Expectimax by plain recursion: the definition, with no cache, to test and to time the engine against.

use ur_core::{Evaluator, Move, Position, Roll, Scale, expectimax::Steps};

/// A search whose leaves are valued one at a time.
pub struct Plain<F> {
    /// What the values mean.
    pub scale: Scale,
    /// The value of an unfinished position for its side to move.
    pub leaf: F,
}

impl<F: Fn(Position) -> f32> Plain<F> {
    /// The value of each legal move for the mover, in move order.
    pub fn move_values(&self, position: Position, roll: Roll, depth: u8) -> Vec<f32> {
        position.moves(roll).map(|chosen| self.after(position, chosen, depth - 1)).collect()
    }

    /// The value of an unfinished position for its side to move, before that side rolls.
    pub fn value(&self, position: Position, depth: u8) -> f32 {
        if depth == 0 {
            return (self.leaf)(position);
        }
        let rules = position.rules();
        rules.chances().fold(0.0, |sum, (roll, weight)| {
            let best = position.moves(roll).map(|chosen| self.after(position, chosen, depth - 1)).reduce(f32::max);
            let best = best.unwrap_or_else(|| self.scale.for_opponent(self.value(position.passed(), depth - 1)));
            sum + f32::from(weight) / f32::from(rules.throws()) * best
        })
    }

    fn after(&self, position: Position, chosen: Move, depth: u8) -> f32 {
        let next = position.play_unchecked(chosen);
        if next.is_won() {
            return self.scale.win();
        }
        let value = self.value(next, depth);
        if next.side() == position.side() { value } else { self.scale.for_opponent(value) }
    }
}

/// The utility of each legal move, in move order.
pub fn utilities(position: Position, roll: Roll, depth: u8) -> Vec<f32> {
    let search = Plain { scale: Steps.scale(position.rules()).expect("any rules"), leaf: steps };
    search.move_values(position, roll, depth).into_iter().map(|value| value - steps(position)).collect()
}

/// The engine's own leaf utility, so that the two differ in the search alone.
fn steps(position: Position) -> f32 {
    let mut value = [0.0];
    Steps.evaluate(&[position], &mut value).expect("any position");
    value[0]
}
