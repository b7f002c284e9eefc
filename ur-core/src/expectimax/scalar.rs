//! The last plies of a search by [`Steps`] without vector instructions, where emulating the kernel's lanes would take
//! four times as long. As there, a value `n` plies deep is a whole number of 16^-n steps.

use super::{Steps, kernel::victim_steps};
use crate::{Position, Roll, Route, Rules};

/// By route, for each set of shared squares.
static VICTIM_STEPS: [[u8; 1 << 12]; 2] = [victim_steps(Route::Short, 5), victim_steps(Route::Long, 5)];

/// Values positions of one rule set for their movers.
pub(super) struct Scalar {
    /// The chance of each roll in sixteenths.
    sixteenths: [i32; 5],
    win: i32,
}

impl Scalar {
    pub fn new(rules: Rules) -> Self {
        let sixteenths = Roll::ALL.map(|roll| i32::from(rules.weight(roll)) << (4 - rules.dice()));
        Self { sixteenths, win: Steps::win(rules).into() }
    }

    /// The value 1 to 3 plies deep.
    #[inline(always)]
    pub fn value(&self, position: Position, plies: u8) -> i32 {
        if plies == 1 { self.one_ply(position) } else { self.deeper(position, plies) }
    }

    fn deeper(&self, position: Position, plies: u8) -> i32 {
        let (mut sum, win) = (0, self.win << (4 * (plies - 1)));
        let lost_turn = -self.value(position.passed(), plies - 1);
        for (&roll, &weight) in Roll::ALL.iter().zip(&self.sixteenths).filter(|(_, weight)| **weight > 0) {
            let mut origins = if roll.steps() == 0 { 0 } else { position.origins(roll) };
            let mut best = if origins == 0 { lost_turn } else { i32::MIN };
            while origins != 0 {
                let next = position.advanced(origins.trailing_zeros(), roll);
                let sign = if next.side == position.side { 1 } else { -1 };
                best = best.max(if next.is_won() { win } else { sign * self.value(next, plies - 1) });
                origins &= origins - 1;
            }
            sum += weight * best;
        }
        sum
    }

    /// Every move gains its roll. A capture also gains its victim's steps, going home 1 more, and a win the loser's.
    #[inline(always)]
    fn one_ply(&self, position: Position) -> i32 {
        let Position { mover, opponent, rules, .. } = position;
        let (route, enemy_steps) = (rules.route(), Steps::count(opponent, rules));
        let enemies = route.frame().mirror(opponent.0) & route.frame().shared;
        let for_home = if mover.home() + 1 == rules.pieces() { 1 + enemy_steps } else { 1 };
        let mut value = (Steps::count(mover, rules) - enemy_steps) << 4;
        // Home is the bit after the route's last square.
        let open = (2 * route.frame().on_route + 1) & !(mover.squares() | enemies & rules.protected());
        let origins = mover.origins(route.frame().on_route);
        for roll in 1..5 {
            let targets = origins << (roll - 1) & open;
            let victim = i32::from(VICTIM_STEPS[route as usize][usize::from((targets & enemies) as u16 >> 4)]);
            let home = (targets >> route.length()) as i32 * for_home;
            value += self.sixteenths[roll] * (i32::from(targets != 0) * roll as i32 + victim.max(home));
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Job, expectimax::position_values};

    #[test]
    fn it_gives_the_values_of_a_search_that_lists_every_ply() {
        let mut word = 1u64;
        let mut below = |limit: usize| {
            word = word.wrapping_mul(0xD6E8_FEB8_6659_FD93).wrapping_add(1);
            (word >> 32) as usize % limit
        };
        for rules in Rules::all() {
            let mut position = Position::start(rules);
            while !position.is_won() {
                let (plies, mut listed) = (1 + below(3) as u8, [0.0]);
                position_values(&Steps, &[position], plies, &mut listed, &Job::new()).unwrap();
                let found = Scalar::new(rules).value(position, plies);
                assert_eq!(found as f32, listed[0] * (1 << (4 * plies)) as f32, "{position:?}");
                let mut moves = position.moves(Roll::ALL[1 + below(4)]);
                let chosen = moves.nth(below(moves.len().max(1)));
                position = chosen.map_or(position.passed(), |chosen| position.play_unchecked(chosen));
            }
        }
    }
}
