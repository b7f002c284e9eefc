//! A game without its history, and the plies that need no player.

use std::hint::select_unpredictable;

use crate::{Decision, Outcome, Position, Roll, player::random::uniform_index};

/// Where a game stands. The methods that play are for a game that is not [over](Self::is_over).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameState {
    pub position: Position,
    /// The moves and lost turns so far.
    pub ply: u64,
}

impl GameState {
    pub fn new(position: Position) -> Self {
        Self { position, ply: 0 }
    }

    /// Whether it is won, or has reached the ply cap.
    #[inline(always)]
    pub fn is_over(self) -> bool {
        Outcome::of(self.position, self.ply).is_some()
    }

    #[inline(always)]
    pub fn decision(self, roll: Roll) -> Decision {
        Decision::new(self.position, roll).at_ply(self.ply)
    }

    /// Plays the legal move from a step.
    #[inline(always)]
    pub fn play(&mut self, roll: Roll, from_step: u32) {
        self.end_ply(self.position.advanced(from_step, roll));
    }

    /// Loses the turn if the roll has no move, and says whether it did.
    #[inline(always)]
    pub fn play_if_no_move(&mut self, roll: Roll) -> bool {
        self.play_if(roll, |origins| origins == 0)
    }

    /// Loses the turn or plays the forced move if the roll leaves no choice, and says whether it did.
    #[inline(always)]
    pub fn play_if_no_choice(&mut self, roll: Roll) -> bool {
        self.play_if(roll, |origins| without_first(origins) == 0)
    }

    /// Plays as the player `random` does with this word, but without a branch that depends on the dice.
    #[inline(always)]
    pub fn play_at_random(&mut self, roll: Roll, random_word: u64) {
        let origins = self.position.origins(roll);
        self.end_ply(move_or_pass(self.position, roll, origins, random_origin(origins, random_word)));
    }

    /// Plays the first move, or loses the turn, if the roll's [origins](Position::origins) pass a test.
    #[inline(always)]
    fn play_if(&mut self, roll: Roll, test: impl Fn(u32) -> bool) -> bool {
        let origins = self.position.origins(roll);
        let plays = test(origins);
        if plays {
            self.end_ply(move_or_pass(self.position, roll, origins, origins.trailing_zeros()));
        }
        plays
    }

    #[inline(always)]
    fn end_ply(&mut self, next: Position) {
        self.position = next;
        self.ply += 1;
    }
}

/// The position after each move of an unfinished position, in move order, or else after the lost turn.
#[inline]
pub(crate) fn successors(position: Position, roll: Roll) -> impl ExactSizeIterator<Item = Position> {
    let mut origins = position.origins(roll);
    (0..origins.count_ones().max(1)).map(move |_| {
        let next = move_or_pass(position, roll, origins, origins.trailing_zeros());
        origins = without_first(origins);
        next
    })
}

/// The position after the move from one of the `origins`. If there are none the turn is lost, whatever `from_step` is.
#[inline(always)]
fn move_or_pass(position: Position, roll: Roll, origins: u32, from_step: u32) -> Position {
    // Both are worked out, since the dice make a branch between them impossible to predict.
    select_unpredictable(origins == 0, position.passed(), position.advanced(from_step, roll))
}

#[inline(always)]
fn without_first(origins: u32) -> u32 {
    origins & origins.wrapping_sub(1)
}

/// The step that a random word picks from a set of origins; any step if the set is empty.
#[inline(always)]
fn random_origin(origins: u32, random_word: u64) -> u32 {
    let low = &SET_BITS[origins as usize % 512];
    let high = &SET_BITS[(origins >> 9) as usize % 512];
    let index = uniform_index(random_word, u32::from(low[COUNT] + high[COUNT])) as u8;
    // Both halves are read, and the index into the wrong one only has to stay in bounds.
    let if_low = low[usize::from(index % 8)];
    let if_high = 9 + high[usize::from(index.wrapping_sub(low[COUNT]) % 8)];
    select_unpredictable(index < low[COUNT], if_low, if_high).into()
}

/// Where an entry of [`SET_BITS`] has its count.
const COUNT: usize = 7;

/// For nine bits of origins, at most seven of them set: where the set bits are, then how many there are.
static SET_BITS: [[u8; 8]; 512] = {
    let mut table = [[0; 8]; 512];
    let mut bits = 0usize;
    while bits < 512 {
        let (mut rest, mut count) = (bits, 0);
        while rest != 0 && count < COUNT {
            table[bits][count] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            count += 1;
        }
        table[bits][COUNT] = count as u8;
        bits += 1;
    }
    table
};
