//! The working form of a block and its mirror image, which depend on each other.

use std::{ops::Range, slice};

use super::{
    kernel::{BLOCKED, FullTile, Plan, Plans, Row},
    order::Chunk,
    shape::{Class, ENTRY_SQUARES, Shape, SharedFilling, arrangements, fillings},
};
use crate::{Position, Roll, Side};

/// A tile of a pair.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// Which of the pair's classes the mover has.
    pub mover: u8,
    pub shared: SharedFilling,
    /// The mover's free pieces, and the opponent's.
    pub free: [u8; 2],
    first_row: u32,
}

impl Tile {
    /// The mover's class and the opponent's, given the pair's.
    pub fn classes(&self, [first, second]: [Class; 2]) -> [Class; 2] {
        if self.mover == 0 { [first, second] } else { [second, first] }
    }

    pub fn rows(&self) -> usize {
        fillings(self.free[0])
    }

    pub fn columns(&self) -> usize {
        fillings(self.free[1])
    }
}

/// The tiles of a pair that belong to one [`Chunk`].
pub(super) struct ChunkTiles {
    pub far_steps: i32,
    /// Their places in [`Pair::tiles`].
    pub tiles: Range<usize>,
}

/// The blocks of two classes, with either to move, as rows of full width.
pub(super) struct Pair {
    shape: Shape,
    pub classes: [Class; 2],
    /// In the order of work, each next to its mirror tile.
    pub tiles: Vec<Tile>,
    /// Its share of each [`Chunk`], in the order of work.
    pub chunks: Vec<ChunkTiles>,
    /// The first row of each tile, by the mover and the numeral of the shared squares.
    first_rows: [Vec<u32>; 2],
    /// `rows` rows of values to roll, then as many of passed ones. The `kernel` module explains the two.
    values: *mut Row,
    rows: usize,
}

// SAFETY: a pair has its values to itself, as if they were in a `Vec`, and they are plain numbers.
unsafe impl Send for Pair {}
// SAFETY: safe code can only read the values through a shared pair. Writing through its plans takes an unsafe call.
unsafe impl Sync for Pair {}

impl Pair {
    /// A pair whose values are whatever `values` holds.
    ///
    /// # Safety
    /// `values` points to twice the pair's [rows](Self::size), initialised and aligned to 64 bytes. For as long as the
    /// pair lives, they stay allocated and are used only through it and its plans.
    pub unsafe fn new(shape: Shape, classes: [Class; 2], order: &[Chunk], values: *mut Row) -> Self {
        let (loose, same) = (classes.map(|class| shape.loose(class)), classes[0] == classes[1]);
        let mut first_rows = [vec![0; shape.numerals()], vec![0; if same { 0 } else { shape.numerals() }]];
        let (mut tiles, mut chunks, mut rows) = (Vec::new(), Vec::new(), 0);
        for chunk in order {
            let start = tiles.len();
            for &shared in &chunk.fillings {
                let free = |side: usize, mask: u16| loose[side].checked_sub(mask.count_ones() as u8);
                let (Some(first), Some(second)) = (free(0, shared.mover), free(1, shared.opponent)) else { continue };
                // Within one block, the tile comes with its mirror when the one with the larger numeral is met.
                if same && shape.numeral(shared) < shape.numeral(shared.passed()) {
                    continue;
                }
                let mut both = [(0, shared, [first, second]), (u8::from(!same), shared.passed(), [second, first])];
                // The tile that goes first reads stale values of the other, and with fewer free pieces it reads fewer.
                both.sort_by_key(|(_, _, free)| free[0]);
                let is_own_mirror = same && shared == shared.passed();
                let distinct = if is_own_mirror { &both[..1] } else { &both[..] };
                for &(mover, shared, free) in distinct {
                    first_rows[usize::from(mover)][shape.numeral(shared)] = rows as u32;
                    tiles.push(Tile { mover, shared, free, first_row: rows as u32 });
                    rows += fillings(free[0]);
                }
            }
            if start < tiles.len() {
                chunks.push(ChunkTiles { far_steps: chunk.far_steps, tiles: start..tiles.len() });
            }
        }
        assert_eq!((tiles.len(), rows), Self::size(&shape, classes));
        Self { shape, classes, tiles, chunks, first_rows, values, rows }
    }

    /// The numbers of tiles and of rows that the pair of these classes has.
    pub fn size(shape: &Shape, classes: [Class; 2]) -> (usize, usize) {
        let loose = classes.map(|class| shape.loose(class));
        let (mut tiles, mut rows) = (0, 0);
        // For each number of pieces that the two sides can have on shared squares.
        for (first, second) in (0..=loose[0]).flat_map(|first| (0..=loose[1]).map(move |second| (first, second))) {
            let count = arrangements(shape.shared_squares, [first, second]);
            tiles += 2 * count;
            rows += count * (fillings(loose[0] - first) + fillings(loose[1] - second));
        }
        if classes[0] == classes[1] { (tiles / 2, rows / 2) } else { (tiles, rows) }
    }

    /// A tile's values to roll.
    pub fn to_roll(&self, tile: &Tile) -> &[Row] {
        // SAFETY: these rows are initialised and the pair's alone. Only two things write them: `values_mut`, which
        // this borrow keeps out, and `Kernel::run`, which may not be called to write rows that are borrowed.
        let values = unsafe { slice::from_raw_parts(self.values, self.rows) };
        &values[tile.first_row as usize..][..tile.rows()]
    }

    /// All values, to roll and passed.
    pub fn values_mut(&mut self) -> &mut [Row] {
        // SAFETY: twice `rows` are initialised and the pair's alone, and the pair is borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.values, 2 * self.rows) }
    }

    /// Lets `fill` set some tiles' values to roll.
    pub fn fill(&mut self, tiles: Range<usize>, mut fill: impl FnMut(&Tile, &mut [Row])) {
        for number in tiles {
            let tile = self.tiles[number];
            fill(&tile, &mut self.values_mut()[tile.first_row as usize..][..tile.rows()]);
        }
    }

    /// Replaces `plans` with those of some tiles, but without any moves, which is enough for mirroring.
    pub fn plan_mirrors(&self, tiles: &[Tile], plans: &mut Plans) {
        plans.tiles.clear();
        plans.tiles.extend(tiles.iter().map(|tile| {
            let [own, other] = tile.classes(self.classes).map(|class| self.block(class));
            let mirror_row = other.first_rows[self.shape.numeral(tile.shared.passed())];
            Plan {
                to_roll: own.to_roll.wrapping_add(tile.first_row as usize),
                passed: own.passed.wrapping_add(tile.first_row as usize),
                mirror: other.passed.wrapping_add(mirror_row as usize),
                onto_shared: [BLOCKED.0.as_ptr(); 4],
                first_target: 0,
                target_counts: [0; 4],
                free: tile.free[0],
                columns: tile.columns() as u8,
            }
        }));
    }

    fn block(&self, mover: Class) -> Block<'_> {
        let first_rows = &self.first_rows[usize::from(mover != self.classes[0])];
        Block { first_rows, to_roll: self.values, passed: self.values.wrapping_add(self.rows) }
    }
}

/// Where one block's tiles are.
#[derive(Clone, Copy)]
struct Block<'a> {
    first_rows: &'a [u32],
    to_roll: *mut Row,
    passed: *mut Row,
}

/// Works out, by the rules of moving, which tiles the tiles of one pair depend on.
pub(super) struct Planner<'a> {
    pair: &'a Pair,
    /// For each side as the mover: by the class that it comes to, the block against the other side's class.
    blocks: [Vec<Option<Block<'a>>>; 2],
    won: &'a FullTile,
}

impl<'a> Planner<'a> {
    /// `later` has every pair that a move leads to, and `won` the value of a win throughout.
    pub fn new(pair: &'a Pair, later: &'a [Pair], won: &'a FullTile) -> Self {
        // A move changes only the mover's class, so it leads to a pair that still has the opponent's.
        let blocks = [1, 0].map(|opponent| {
            let mut blocks = vec![None; pair.shape.class_bound()];
            for other in later.iter().chain(slice::from_ref(pair)) {
                for side in (0..2).filter(|side| other.classes[1 - side] == pair.classes[opponent]) {
                    blocks[other.classes[side]] = Some(other.block(other.classes[side]));
                }
            }
            blocks
        });
        Self { pair, blocks, won }
    }

    /// Replaces `plans` with those of some of the pair's tiles. They are valid while the planner's borrows are.
    pub fn plan(&self, tiles: &[Tile], plans: &mut Plans) {
        plans.targets.clear();
        self.pair.plan_mirrors(tiles, plans);
        for (tile, plan) in tiles.iter().zip(&mut plans.tiles) {
            // A piece on the last entry square stands for every piece that can reach the shared squares.
            let entry = u8::from(tile.free[0] > 0) << (ENTRY_SQUARES - 1);
            let position = self.pair.shape.position(tile.classes(self.pair.classes), tile.shared, [entry, 0]);
            plan.first_target = plans.targets.len() as u32;
            for (at, roll) in Roll::ALL[1..].iter().enumerate() {
                let mut origins = position.origins(*roll) >> ENTRY_SQUARES << ENTRY_SQUARES;
                while origins != 0 {
                    let from = origins.trailing_zeros();
                    origins &= origins - 1;
                    let target = self.target(tile, position.advanced(from, *roll));
                    if from == ENTRY_SQUARES {
                        plan.onto_shared[at] = target;
                    } else {
                        plans.targets.push(target);
                        plan.target_counts[at] += 1;
                    }
                }
            }
        }
    }

    /// The tile that holds the value, for light, of the position that light's move from `tile` leads to.
    #[inline]
    fn target(&self, tile: &Tile, next: Position) -> *const Row {
        let (shape, seen_by_mover) = (&self.pair.shape, next.with_side(Side::Light));
        // The classes of a side that has won are beyond the list.
        let Some(block) = self.blocks[usize::from(tile.mover)].get(shape.class_of(seen_by_mover.mover)) else {
            return self.won.0.as_ptr();
        };
        let block = block.as_ref().expect("a move leads to this pair or a later one");
        let values = if next.side == seen_by_mover.side { block.to_roll } else { block.passed };
        values.wrapping_add(block.first_rows[shape.numeral(shape.shared_of(seen_by_mover))] as usize)
    }
}
