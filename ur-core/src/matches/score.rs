//! The result of a match, kept in whole numbers so that parts add up alike in any order.

use super::interval::{self, Z95};
use crate::simulation::{GameSetup, GameState};

/// Regret is counted in these parts of a win, which are finer than any table's.
pub(crate) const REGRET_UNITS: f64 = (1 << 24) as f64;

pub(crate) fn regret_in_units(regret: f32) -> u64 {
    (f64::from(regret.min(1.0)) * REGRET_UNITS).round() as u64
}

/// One game, by player: 0 for the first, and 1 for its opponent.
#[derive(Clone, Copy, Default)]
pub(super) struct GameScore {
    pub winner: Option<usize>,
    pub regret: [u64; 2],
    pub decisions: [u64; 2],
}

impl GameScore {
    /// With the winner of the game that came to this end, if it has one.
    pub fn ended(self, setup: &GameSetup, end: GameState) -> Self {
        Self { winner: end.position.winner().map(|side| setup.seats[side as usize].min(1)), ..self }
    }

    pub fn note_decision(&mut self, player: usize, regret: f32) {
        self.regret[player] += regret_in_units(regret);
        self.decisions[player] += 1;
    }
}

/// The first player's score in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pairs: u64,
    wins: [u64; 2],
    /// Over the pairs, the square of the first player's wins minus its losses.
    margin_squares: u64,
    /// The pairs in which regret was measured.
    adjusted_pairs: u64,
    regret: [u128; 2],
    decisions: [u64; 2],
    /// Over the pairs, the square of the difference between the players' regrets.
    regret_squares: u128,
}

/// A score with the luck of the dice taken out: each game counts as its starting chance, minus the player's
/// regret, plus its opponent's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Adjusted {
    /// The first player's expected share of wins, held within 0 to 1.
    pub win_rate: f64,
    /// Half the width of its 95 % interval by the normal approximation.
    pub ci95: f64,
    /// The low end of its 95 % interval, which is too narrow if the players made only a few errors.
    pub ci95_low: f64,
    /// The high end of that interval.
    pub ci95_high: f64,
    /// For each player, the win chance (0 to 1) that it gave away at an average choice between two or more moves.
    pub mean_regret: [f64; 2],
}

impl Score {
    /// The number of words in [`to_words`](Self::to_words).
    pub const WORDS: usize = 13;

    #[inline]
    pub(super) fn of_pair(games: [GameScore; 2], is_adjusted: bool) -> Self {
        let [first, second] = games;
        let wins = [0, 1].map(|player| games.iter().filter(|game| game.winner == Some(player)).count() as u64);
        let regret = [0, 1].map(|player| first.regret[player] + second.regret[player]);
        Self {
            pairs: 1,
            wins,
            margin_squares: wins[0].abs_diff(wins[1]).pow(2),
            adjusted_pairs: is_adjusted.into(),
            regret: regret.map(u128::from),
            decisions: [0, 1].map(|player| first.decisions[player] + second.decisions[player]),
            regret_squares: u128::from(regret[0].abs_diff(regret[1])).pow(2),
        }
    }

    /// The first player's wins, a draw counting half. Adjusted for luck, they may be fewer than none or more than all.
    pub(crate) fn points(self, adjusted: bool) -> f64 {
        match adjusted {
            true => self.pairs as f64 + (self.regret[1] as f64 - self.regret[0] as f64) / REGRET_UNITS,
            false => self.wins() as f64 + self.draws() as f64 / 2.0,
        }
    }

    /// The second player's score in the same match.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.wins.reverse();
        self.regret.reverse();
        self.decisions.reverse();
        self
    }

    /// The score of two parts of a match together. A score does not know its pairs: the parts must not share any.
    #[must_use]
    pub fn merged(self, other: Self) -> Self {
        Self {
            pairs: self.pairs.saturating_add(other.pairs),
            wins: [0, 1].map(|player| self.wins[player].saturating_add(other.wins[player])),
            margin_squares: self.margin_squares.saturating_add(other.margin_squares),
            adjusted_pairs: self.adjusted_pairs.saturating_add(other.adjusted_pairs),
            regret: [0, 1].map(|player| self.regret[player].saturating_add(other.regret[player])),
            decisions: [0, 1].map(|player| self.decisions[player].saturating_add(other.decisions[player])),
            regret_squares: self.regret_squares.saturating_add(other.regret_squares),
        }
    }

    /// The exact sums, for sending a part of a match to another process.
    pub fn to_words(self) -> [u64; Self::WORDS] {
        let Self { pairs, wins, margin_squares, adjusted_pairs, regret, decisions, regret_squares } = self;
        let [a, b, squares] = [regret[0], regret[1], regret_squares].map(|wide| [wide as u64, (wide >> 64) as u64]);
        let words = [&[pairs, margin_squares, adjusted_pairs][..], &wins, &decisions, &a, &b, &squares].concat();
        words.try_into().expect("thirteen words")
    }

    /// The score that gave these [words](Self::to_words).
    pub fn from_words(words: [u64; Self::WORDS]) -> Self {
        let wide = |at: usize| u128::from(words[at]) | u128::from(words[at + 1]) << 64;
        Self {
            pairs: words[0],
            margin_squares: words[1],
            adjusted_pairs: words[2],
            wins: [words[3], words[4]],
            decisions: [words[5], words[6]],
            regret: [wide(7), wide(9)],
            regret_squares: wide(11),
        }
    }

    /// The games played.
    pub fn games(self) -> u64 {
        self.pairs.saturating_mul(2)
    }

    /// The games that the first player won.
    pub fn wins(self) -> u64 {
        self.wins[0]
    }

    /// The games that it lost.
    pub fn losses(self) -> u64 {
        self.wins[1]
    }

    /// The games that reached the ply cap.
    pub fn draws(self) -> u64 {
        self.games().saturating_sub(self.wins()).saturating_sub(self.losses())
    }

    /// Its share of the games, from 0 to 1, a draw counting half.
    pub fn win_rate(self) -> f64 {
        self.points(false) / self.games() as f64
    }

    /// The low end of the win rate's 95 % interval, which holds for any number of games and any score.
    pub fn ci95_low(self) -> f64 {
        self.interval()[0]
    }

    /// The high end of that interval.
    pub fn ci95_high(self) -> f64 {
        self.interval()[1]
    }

    fn interval(self) -> [f64; 2] {
        if self.pairs == 0 {
            return [0.0, 1.0];
        }
        let pairs = self.pairs as f64;
        interval::of_win_rate(pairs, 2.0 * self.win_rate() - 1.0, self.margin_squares as f64 / 4.0 / pairs)
    }

    /// Half the width of the win rate's 95 % interval by the normal approximation, from the spread between pairs.
    ///
    /// That is too narrow for a short or one-sided match, for which [`ci95_low`](Self::ci95_low) still holds.
    pub fn ci95(self) -> f64 {
        self.half_width(self.wins() as f64 - self.losses() as f64, self.margin_squares as f64, 4.0)
    }

    /// The luck-adjusted score, if every game was [adjusted](super::Match::adjusted_by).
    pub fn adjusted(self) -> Option<Adjusted> {
        let regret = self.regret.map(|regret| regret as f64);
        let margin = regret[1] - regret[0];
        // The two starting chances of a pair add up to one. A player can give away more than that in one game, if
        // the dice keep giving it back.
        let win_rate = (0.5 + margin / REGRET_UNITS / self.games() as f64).clamp(0.0, 1.0);
        let ci95 = self.half_width(margin, self.regret_squares as f64, 2.0 * REGRET_UNITS);
        let [ci95_low, ci95_high] = interval::of_adjusted_rate(self.pairs as f64, win_rate, ci95);
        (self.pairs > 0 && self.adjusted_pairs == self.pairs).then(|| Adjusted {
            win_rate,
            ci95,
            ci95_low,
            ci95_high,
            mean_regret: [0, 1].map(|player| regret[player] / REGRET_UNITS / self.decisions[player].max(1) as f64),
        })
    }

    /// Half the width of the 95 % interval for the mean of a margin, given its sum and sum of squares over the pairs.
    ///
    /// The result is a win rate: a mean margin of `per_win_rate` would raise that by 1.
    fn half_width(self, sum: f64, squares: f64, per_win_rate: f64) -> f64 {
        if self.pairs < 2 {
            // One pair says nothing about the spread.
            return 1.0;
        }
        let pairs = self.pairs as f64;
        let variance = ((squares - sum * sum / pairs) / (pairs - 1.0)).max(0.0);
        Z95 * (variance / pairs).sqrt() / per_win_rate
    }
}
