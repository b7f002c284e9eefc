//! A position's features. All are seen from the side to move, so a position and its mirror image have the same.

use crate::{Position, Roll, Square, board::army::Army};

/// The actions: the hand, and the squares of the longest route.
pub const ACTIONS: usize = 17;
/// The steps: those, and home.
pub const STEPS: usize = 18;
/// The length of an [`observation`].
pub const OBSERVATION: usize = 2 * STEPS + Roll::ALL.len();
/// The number of [`planes`].
pub const PLANES: usize = 8;

/// Numbers by plane, row and file.
pub type Planes = [[[f32; 8]; 3]; PLANES];

/// 1 for each action that is legal with this roll.
#[inline]
pub fn action_mask(position: Position, roll: Roll) -> [u8; ACTIONS] {
    let origins = if position.is_won() { 0 } else { position.origins(roll) };
    let mut mask = [0; ACTIONS];
    mask[0] = (origins & 1) as u8;
    mask[1..].copy_from_slice(&spread(origins >> 1));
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
    let route = position.rules().route();
    let of_army = |army: Army| {
        let mut counts = [0; STEPS];
        counts[0] = army.hand();
        counts[1..ACTIONS].copy_from_slice(&spread(army.squares() & route.frame().on_route));
        counts[usize::from(route.home_step())] = army.home();
        counts
    };
    [of_army(position.mover), of_army(position.opponent)]
}

/// The [`steps`], then a number for each roll, which is 1 for this one.
#[inline]
pub fn observation(position: Position, roll: Roll) -> [u8; OBSERVATION] {
    let mut numbers = [0; OBSERVATION];
    numbers[..2 * STEPS].copy_from_slice(steps(position).as_flattened());
    numbers[2 * STEPS + usize::from(roll.steps())] = 1;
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
fn spread(bits: u32) -> [u8; 16] {
    let of_byte = |byte: u32| {
        // The product has eight copies of the byte, and the mask keeps bit `n` of copy `n`.
        let kept = (u64::from(byte & 0xFF) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        // The addition carries that bit to the top of its copy, and the shift brings it to the bottom.
        u128::from(((kept + 0x7F7F_7F7F_7F7F_7F7F) >> 7) & 0x0101_0101_0101_0101)
    };
    (of_byte(bits) | of_byte(bits >> 8) << 64).to_le_bytes()
}
