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

/// A place for each roll of each piece, then one for the tile itself.
pub(super) const PLACES: usize = 4 * PIECES_MAX + 1;

/// The tiles that have the values of a tile's moves, for its own mover, once none is [left to turn](Self::next_turn).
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
    /// A bit for each place whose move keeps the turn, and whose address is still that of the mirror tile.
    unturned: u64,
}

/// A tile to transpose and negate.
pub(super) struct Turn {
    pub from: *const Segment,
    pub rows: u8,
    pub columns: u8,
}

impl Successors {
    pub const NONE: Self =
        Self { own: ptr::null(), tiles: [[ptr::null(); 4]; PIECES_MAX + 1], counts: [0; 4], unturned: 0 };

    /// Becomes those of the tile at the first slot, whose mirror tile is at the second among `mirrors`.
    #[inline(always)]
    pub fn find(&mut self, plan: &Plan, mirrors: Tiles, slots: [u16; 2], needs_own_to_roll: bool) {
        /// How far ahead the list of targets is fetched.
        const AHEAD: usize = 16;
        let (targets, mut unturned) = (plan.targets_of(slots[0]), 0);
        prefetch(targets.as_ptr().wrapping_add(AHEAD));
        (self.own, self.counts) = (plan.tiles.at(slots[0]), [targets.len(); 4]);
        // Without a branch, since which moves keep the turn cannot be predicted.
        for (tiles, targets) in self.tiles.iter_mut().zip(targets).rev() {
            for (tile, target) in tiles.iter_mut().zip(targets).rev() {
                let source = &plan.sources[usize::from(target.effect) % EFFECTS_MAX];
                *tile = source.tiles.at(target.slot);
                unturned = 2 * unturned + u64::from(source.keeps_turn);
            }
        }
        self.unturned = unturned;
        for &(roll, source) in plan.exit_moves.iter().flatten() {
            self.add([self.counts[roll], roll], source, slots);
            self.counts[roll] += 1;
        }
        if needs_own_to_roll && plan.free > 0 {
            self.add([PIECES_MAX, 0], Source { tiles: mirrors, keeps_turn: true }, slots);
        }
    }

    /// Adds a move that leaves the shared squares as they are.
    #[inline(always)]
    fn add(&mut self, [piece, roll]: [usize; 2], source: Source, [own, mirror]: [u16; 2]) {
        self.tiles[piece][roll] = source.tiles.at(if source.keeps_turn { mirror } else { own });
        self.unturned |= u64::from(source.keeps_turn) << (4 * piece + roll);
    }

    /// Has a successor that keeps the turn be at `to`, where the caller is to write it. `plan` and `slot` are the tile's.
    #[inline(always)]
    pub fn next_turn(&mut self, plan: &Plan, slot: u16, to: *const Segment) -> Option<Turn> {
        if self.unturned == 0 {
            return None;
        }
        let place = self.unturned.trailing_zeros() as usize;
        self.unturned &= self.unturned - 1;
        let target = plan.targets_of(slot).as_flattened().get(place);
        let rows =
            target.map_or(plan.columns as u8, |at| plan.sources[usize::from(at.effect) % EFFECTS_MAX].tiles.rows);
        let columns = fillings(plan.free.saturating_sub((place < 4).into())) as u8;
        Some(Turn { from: mem::replace(&mut self.tiles.as_flattened_mut()[place], to), rows, columns })
    }

    /// The tile's own values to roll, if they were asked for and it has a free piece.
    #[inline(always)]
    pub fn own_to_roll(&self) -> *const Segment {
        self.tiles[PIECES_MAX][0]
    }
}
