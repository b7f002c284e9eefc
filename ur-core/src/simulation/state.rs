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

    /// Plays as the player `random` does with this word.
    #[inline(always)]
    pub fn play_at_random(&mut self, roll: Roll, random_word: u64) {
        if !self.play_if_no_move(roll) {
            let origins = self.position.origins(roll);
            let skipped = uniform_index(random_word, origins.count_ones());
            let rest = (0..skipped).fold(origins, |rest, _| without_first(rest));
            self.play(roll, rest.trailing_zeros());
        }
    }

    /// Plays from the step that `pick` takes from the roll's [origins](Position::origins), or loses the turn if there
    /// are none. It has no branch, so `pick` is called even then.
    #[inline(always)]
    pub fn play_picked(&mut self, roll: Roll, pick: impl FnOnce(u32) -> u32) {
        let origins = self.position.origins(roll);
        self.end_ply(move_or_pass(self.position, roll, origins, pick(origins)));
    }

    /// Plays the first move, or loses the turn, if the roll's origins pass a test.
    #[inline(always)]
    fn play_if(&mut self, roll: Roll, test: impl Fn(u32) -> bool) -> bool {
        let plays = test(self.position.origins(roll));
        if plays {
            self.play_picked(roll, u32::trailing_zeros);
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
