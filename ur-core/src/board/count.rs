//! The size of the game.

use super::Rules;

impl Rules {
    /// The number of positions, with either side to move, unreachable and finished ones included.
    pub fn count_positions(self) -> u64 {
        let pieces = u64::from(self.pieces());
        let shared = u64::from(self.route().frame().shared.count_ones());
        let private = u64::from(self.route().length()) - shared;
        // The ways to spread the pieces that are not on shared squares over private ones, hand and home.
        let elsewhere = |left: u64| (0..=left).map(|placed| choose(private, placed) * (left - placed + 1)).sum::<u64>();
        let mut count = 0;
        for light in 0..=pieces {
            for dark in 0..=pieces {
                let on_shared = choose(shared, light) * choose(shared - light, dark);
                count += on_shared * elsewhere(pieces - light) * elsewhere(pieces - dark);
            }
        }
        2 * count
    }
}

/// The binomial coefficient.
fn choose(from: u64, taken: u64) -> u64 {
    (0..taken).fold(1, |ways, n| ways * from.saturating_sub(n) / (n + 1))
}
