//! The addresses of the tiles that one tile's moves lead to.

use std::{mem, ptr};

use super::{
    block::{Segment, Tiles},
    pair::{Plan, Source},
    prefetch::prefetch,
    shape::fillings,
    targets::EFFECTS_MAX,
};

/// A piece that enters, and seven more.
const PIECES_MAX: usize = 8;

/// More than the moves that a tile can have. A power of two, so that a remainder spares the bounds check.
pub(super) const TURNS_MAX: usize = 32;

/// A successor in which the mover keeps the turn, so that its mirror tile must be transposed and negated.
#[derive(Clone, Copy)]
struct Turn {
    /// Four times its piece, plus its roll less one.
    place: u8,
    /// The mirror tile's rows and columns.
    size: [u8; 2],
}

/// The tiles that have the values of a tile's moves, for its own mover, once they are [turned](Self::turn).
#[derive(Clone, Copy)]
pub(super) struct Successors {
    /// The tile's passed values.
    pub own: *const Segment,
    /// By piece and by the roll less one. The first piece is any that enters, and its tiles are by where it lands.
    ///
    /// After the last piece comes the tile itself, for moves onto the entry squares' rosette.
    pub tiles: [[*const Segment; 4]; PIECES_MAX + 1],
    /// The pieces, by the roll less one.
    pub counts: [usize; 4],
    turns: [Turn; TURNS_MAX],
    pub turn_count: usize,
}

impl Successors {
    pub const NONE: Self = Self {
        own: ptr::null(),
        tiles: [[ptr::null(); 4]; PIECES_MAX + 1],
        counts: [0; 4],
        turns: [Turn { place: 0, size: [0; 2] }; TURNS_MAX],
        turn_count: 0,
    };

    /// Becomes those of the tile at the first slot, whose mirror tile is at the second among `mirrors`.
    #[inline(always)]
    pub fn find(&mut self, plan: &Plan, mirrors: Tiles, slots: [u16; 2], needs_own_to_roll: bool) {
        /// How far ahead the list of targets is fetched.
        const AHEAD: usize = 16;
        let targets = &plan.targets[usize::from(slots[0]) * plan.pieces..][..plan.pieces];
        prefetch(targets.as_ptr().wrapping_add(AHEAD));
        (self.own, self.counts) = (plan.tiles.at(slots[0]), [plan.pieces; 4]);
        let (mut rows, mut turns) = (fillings(plan.free.saturating_sub(1)) as u8, 0);
        for (piece, targets) in (0..PIECES_MAX).zip(targets) {
            for (roll, target) in targets.iter().enumerate() {
                let source = plan.sources[usize::from(target.effect) % EFFECTS_MAX];
                self.add([piece, roll], source, target.slot, rows, &mut turns);
            }
            rows = plan.tiles.rows;
        }
        for &(roll, source) in plan.exit_moves.iter().flatten() {
            self.add([self.counts[roll], roll], source, slots[usize::from(source.keeps_turn)], rows, &mut turns);
            self.counts[roll] += 1;
        }
        if needs_own_to_roll && plan.free > 0 {
            self.add([PIECES_MAX, 0], Source { tiles: mirrors, keeps_turn: true }, slots[1], rows, &mut turns);
        }
        self.turn_count = turns;
    }

    /// It has no branch, since which moves keep the turn cannot be predicted.
    #[inline(always)]
    fn add(&mut self, [piece, roll]: [usize; 2], source: Source, slot: u16, rows: u8, turns: &mut usize) {
        self.tiles[piece][roll] = source.tiles.at(slot);
        self.turns[*turns % TURNS_MAX] = Turn { place: (4 * piece + roll) as u8, size: [source.tiles.rows, rows] };
        *turns += usize::from(source.keeps_turn);
    }

    /// Has one of the [`turn_count`](Self::turn_count) successors be at `turned`, where the caller is to write it.
    ///
    /// Returns its mirror tile, with that tile's rows and columns.
    #[inline(always)]
    pub fn turn(&mut self, number: usize, turned: *const Segment) -> (*const Segment, [u8; 2]) {
        let Turn { place, size } = self.turns[number % TURNS_MAX];
        (mem::replace(&mut self.tiles.as_flattened_mut()[usize::from(place)], turned), size)
    }

    /// The tile's own values to roll, if they were asked for and it has a free piece.
    #[inline(always)]
    pub fn own_to_roll(&self) -> *const Segment {
        self.tiles[PIECES_MAX][0]
    }
}
