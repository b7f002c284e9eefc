//! Seeded random inputs.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use ur_core::{Position, Roll, Rules};

/// A repeatable source of rules, rolls and positions.
pub struct Sampler(ChaCha8Rng);

impl Sampler {
    /// The same seed gives the same samples.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// Any rule set.
    pub fn rules(&mut self) -> Rules {
        Rules::all().nth(self.below(Rules::all().count())).expect("an index below the count")
    }

    /// A roll, as likely as the dice make it.
    pub fn roll(&mut self, rules: Rules) -> Roll {
        rules.roll_of(rules.throw(self.below(16) as u8))
    }

    /// The positions of a game of random moves, without the final, won one.
    pub fn game(&mut self, rules: Rules) -> Vec<Position> {
        let (mut position, mut seen) = (Position::start(rules), Vec::new());
        while !position.is_won() {
            seen.push(position);
            let mut moves = position.moves(self.roll(rules));
            let chosen = moves.nth(self.below(moves.len().max(1)));
            position = chosen.map_or(position.passed(), |chosen| position.play_unchecked(chosen));
        }
        seen
    }

    /// An unfinished position from a game of random moves.
    pub fn position(&mut self, rules: Rules) -> Position {
        let game = self.game(rules);
        game[self.below(game.len())]
    }

    /// Such a position, and a roll that has a move there.
    pub fn decision(&mut self, rules: Rules) -> (Position, Roll) {
        loop {
            let (position, roll) = (self.position(rules), self.roll(rules));
            if !position.moves(roll).is_empty() {
                return (position, roll);
            }
        }
    }
}
