//! A position's features. All are seen from the side to move, so a position and its mirror image have the same.

use crate::{Move, Position, Roll, Route, Square};

/// The actions: the hand, and the squares of the longest route.
pub const ACTIONS: usize = Move::ACTIONS;
/// The steps: those, and home.
pub const STEPS: usize = 18;
/// The length of an [`observation`].
pub const OBSERVATION: usize = 2 * STEPS + Roll::ALL.len();
/// The number of [`planes`].
pub const PLANES: usize = 8;

/// Numbers by plane, row and file.
pub type Planes = [[[f32; 8]; 3]; PLANES];

/// 1 for each action that is legal with this roll.
#[inline(always)]
pub fn action_mask(position: Position, roll: Roll) -> [u8; ACTIONS] {
    let origins = if position.is_won() { 0 } else { position.origins(roll) };
    let mut mask = [0; ACTIONS];
    mask[0] = (origins & 1) as u8;
    mask[1..].copy_from_slice(&spread(origins >> 1).to_le_bytes());
    mask
}

/// The position after each action that is legal with this roll.
#[inline]
pub fn successors(position: Position, roll: Roll) -> [Option<Position>; ACTIONS] {
    let mut after = [None; ACTIONS];
    for legal in position.moves(roll) {
        after[usize::from(legal.from_step())] = Some(position.play_unchecked(legal));
    }
    after
}

/// How many pieces the mover, then its opponent, has at each step of its own route: from the hand, at 0, to home.
#[inline]
pub fn steps(position: Position) -> [[u8; STEPS]; 2] {
    let mut counts = [[0; STEPS]; 2];
    write_steps(position, counts.as_flattened_mut());
    counts
}

/// Every byte has a fixed place, since reading an array back after a write to a varying one stalls the processor.
#[inline(always)]
fn write_steps(position: Position, counts: &mut [u8]) {
    let route = position.rules().route();
    for (army, counts) in [position.mover, position.opponent].into_iter().zip(counts.as_chunks_mut::<STEPS>().0) {
        let (short_home, long_home) = if route == Route::Short { (army.home(), 0) } else { (0, army.home()) };
        let on_route = spread(army.squares() & route.frame().on_route);
        counts[0] = army.hand();
        counts[1..ACTIONS]
            .copy_from_slice(&(on_route | u128::from(short_home) << (8 * Route::Short.length())).to_le_bytes());
        counts[ACTIONS] = long_home;
    }
}

/// The [`steps`], then a number for each roll, which is 1 for this one.
#[inline(always)]
pub fn observation(position: Position, roll: Roll) -> [u8; OBSERVATION] {
    let mut numbers = [0; OBSERVATION];
    let (steps, rolls) = numbers.split_at_mut(2 * STEPS);
    write_steps(position, steps);
    rolls.copy_from_slice(&(1u64 << (8 * roll.steps())).to_le_bytes()[..Roll::ALL.len()]);
    numbers
}

/// The board with the mover's own row first.
///
/// Four planes mark the mover's pieces, its opponent's, the rosettes and the squares that exist. Four are filled
/// with a share of a side's pieces: the mover's hand, its opponent's, the mover's home and its opponent's.
pub fn planes(position: Position) -> Planes {
    let position = if position.side() == crate::Side::Light { position } else { position.mirrored() };
    let mut planes = Planes::default();
    for square in Square::ALL {
        let mut mark = |plane: usize| planes[plane][usize::from(square.row())][usize::from(square.file())] = 1.0;
        if let Some(side) = position.at(square) {
            mark(side as usize);
        }
        if square.is_rosette() {
            mark(2);
        }
        mark(3);
    }
    let counts = [position.mover.hand(), position.opponent.hand(), position.mover.home(), position.opponent.home()];
    for (plane, count) in planes[4..].iter_mut().zip(counts) {
        *plane = [[f32::from(count) / f32::from(position.rules().pieces()); 8]; 3];
    }
    planes
}

/// The lowest 16 bits, a byte each.
#[inline(always)]
fn spread(bits: u32) -> u128 {
    static OF_BYTE: [u64; 256] = {
        let (mut spread, mut byte) = ([0; 256], 1);
        while byte < 256 {
            spread[byte] = spread[byte >> 1] << 8 | byte as u64 & 1;
            byte += 1;
        }
        spread
    };
    let [low, high, ..] = bits.to_le_bytes().map(|byte| u128::from(OF_BYTE[usize::from(byte)]));
    low | high << 64
}
