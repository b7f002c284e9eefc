//! Numbers the unfinished positions without gaps. Table files depend on this order.
//!
//! Blocks go by the mover's class, then the opponent's. In a block, tiles are grouped by the number of the mover's
//! pieces on shared squares, then of the opponent's; in a group they go by rising numeral. A tile is stored row by row.
//! The `shape` module explains these words.

use std::{iter, ops::Range, sync::OnceLock};

use super::shape::{Class, FILLING_RANKS, FILLINGS, Group, Shape, SharedFilling, arrangements, fillings};
use crate::{Position, Rules, board::army::Army};

/// A one-to-one map between the numbers below [`len`](Self::len) and the unfinished positions with light to move.
pub(super) struct Index {
    pub shape: Shape,
    /// By the mover's class and the opponent's.
    blocks: Vec<Block>,
    /// By the loose pieces of both sides, then by their pieces on shared squares: 8 × mover's + opponent's.
    groups: Vec<[GroupPlace; 64]>,
    tables: &'static SharedTables,
    length: usize,
}

#[derive(Clone, Copy, Default)]
struct Block {
    start: u32,
    length: u32,
    /// Its place in [`Index::groups`].
    groups: u8,
}

#[derive(Clone, Copy, Default)]
struct GroupPlace {
    start: u32,
    tile_size: u16,
    columns: u16,
}

/// What the index needs to know of a route's shared squares.
struct SharedTables {
    /// By numeral: how many smaller ones have as many pieces of each side.
    ranks: Vec<u16>,
    /// The number of bits in a mask, since not every target can count them quickly.
    pieces: Vec<u8>,
}

impl SharedTables {
    fn new(squares: u32) -> Self {
        // For a filling of half of the squares, 16 times the mover's pieces plus the opponent's.
        let counts = |numeral: u32| (0..squares / 2).map(|at| [0, 16, 1][(numeral / 3u32.pow(at) % 3) as usize]).sum();
        let halves: Vec<u8> = (0..3u32.pow(squares / 2)).map(counts).collect();
        let (mut seen, mut ranks) = ([0u16; 256], Vec::with_capacity(halves.len().pow(2)));
        for high in &halves {
            ranks.extend(halves.iter().map(|low| {
                let count = &mut seen[usize::from(high + low)];
                *count += 1;
                *count - 1
            }));
        }
        Self { ranks, pieces: (0..1u32 << squares).map(|mask| mask.count_ones() as u8).collect() }
    }
}

/// Positions of a tile that differ on one side's entry squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Line {
    /// On the opponent's.
    Row,
    /// On the mover's.
    Column,
}

/// The number of ways in which an army's free pieces can fill its entry squares.
#[inline(always)]
fn entry_fillings(army: Army) -> usize {
    fillings(army.hand() + (army.0 % 16).count_ones() as u8)
}

/// The groups of a block with these loose pieces, and its length. A group that cannot exist is empty.
fn lay_out_groups(shape: &Shape, loose: [u8; 2]) -> ([GroupPlace; 64], u32) {
    let (mut groups, mut start) = ([GroupPlace::default(); 64], 0);
    for (number, group) in (0u8..).zip(&mut groups) {
        let on_shared = [number / 8, number % 8];
        let [rows, columns] = [0, 1].map(|side| loose[side].checked_sub(on_shared[side]).map_or(0, fillings));
        *group = GroupPlace { start, tile_size: (rows * columns) as u16, columns: columns as u16 };
        start += (arrangements(shape.shared_squares, on_shared) * rows * columns) as u32;
    }
    (groups, start)
}

impl Index {
    /// The index of a rule set.
    pub fn new(rules: Rules) -> Self {
        static TABLES: [OnceLock<SharedTables>; 2] = [const { OnceLock::new() }; 2];
        let shape = Shape::new(rules);
        let tables = TABLES[rules.route() as usize].get_or_init(|| SharedTables::new(shape.shared_squares));
        let (groups, lengths): (Vec<_>, Vec<_>) = (0..64).map(|n| lay_out_groups(&shape, [n / 8, n % 8])).unzip();
        // Some numbers below the bound are no class. Their blocks are empty.
        let loose_of = |class| shape.classes().any(|known| known == class).then(|| shape.loose(class));
        let loose: Vec<Option<u8>> = (0..shape.class_bound()).map(loose_of).collect();
        let (mut blocks, mut start) = (Vec::new(), 0);
        for &mover in &loose {
            for &opponent in &loose {
                let groups = mover.zip(opponent).map(|(mover, opponent)| 8 * mover + opponent);
                let length = groups.map_or(0, |groups| lengths[usize::from(groups)]);
                blocks.push(Block { start, length, groups: groups.unwrap_or(0) });
                start += length;
            }
        }
        Self { shape, blocks, groups, tables, length: start as usize }
    }

    /// The number of unfinished positions with one side to move.
    pub fn len(&self) -> usize {
        self.length
    }

    /// That number together with the positions that the side to move has won.
    pub fn published_count(&self) -> u64 {
        // Either side has won in as many positions, and in one of them both have.
        let finished = self.shape.rules.count_positions() / 2 - self.length as u64;
        self.length as u64 + finished / 2
    }

    /// Whether the position has a number: it has these rules, no winner and no strays.
    #[inline]
    pub fn has(&self, position: Position) -> bool {
        let strays = (position.mover.squares() | position.opponent.squares()) >> self.shape.rules.route().length();
        (position.rules == self.shape.rules) & !position.is_won() & (strays == 0)
    }

    /// The number of a position that [has](Self::has) one, which its mirror image shares.
    #[inline(always)]
    pub fn of(&self, position: Position) -> usize {
        let block = self.block([position.mover, position.opponent].map(|army| self.shape.class_of(army)));
        let (tile, columns) = self.tile_in(block, self.shape.shared_of(position));
        let [row, column] = [position.mover, position.opponent].map(|army| FILLING_RANKS[army.0 as usize % 16]);
        block.start as usize + tile + usize::from(row) * columns + usize::from(column)
    }

    /// The position with this number, which is below [`len`](Self::len). Light is to move.
    pub fn position(&self, number: usize) -> Position {
        assert!(number < self.length, "no position has the number {number}");
        let block = self.blocks.partition_point(|block| block.start as usize <= number) - 1;
        let classes = [block / self.shape.class_bound(), block % self.shape.class_bound()];
        let (groups, in_block) = (self.groups_of(self.blocks[block]), number - self.blocks[block].start as usize);
        let group = groups.partition_point(|group| group.start as usize <= in_block) - 1;
        let GroupPlace { start, tile_size, columns } = groups[group];
        let (in_group, tile_size, columns) = (in_block - start as usize, usize::from(tile_size), usize::from(columns));
        let shared = self.filling_of_rank([group as u8 / 8, group as u8 % 8], in_group / tile_size);
        let in_tile = in_group % tile_size;
        self.shape.position(classes, shared, [FILLINGS[in_tile / columns], FILLINGS[in_tile % columns]])
    }

    /// Each row that starts at one of these numbers: its first position, and its numbers.
    pub fn rows(&self, numbers: Range<usize>) -> impl Iterator<Item = (Position, Range<usize>)> {
        let tile_at = move |number: usize| {
            let position = (number < numbers.end).then(|| self.position(number))?;
            let armies = [position.mover, position.opponent];
            let (classes, shared) = (armies.map(|army| self.shape.class_of(army)), self.shape.shared_of(position));
            let start = self.block_range(classes).start + self.tile_start(classes, shared);
            Some((classes, shared, start, armies.map(entry_fillings)))
        };
        let tiles = iter::successors(tile_at(numbers.start), move |&(.., start, [rows, columns])| {
            tile_at(start + rows * columns)
        });
        let rows = tiles.flat_map(move |(classes, shared, start, [rows, columns])| {
            (0..rows).map(move |row| {
                let start = start + row * columns;
                (self.shape.position(classes, shared, [FILLINGS[row], 0]), start..start + columns)
            })
        });
        rows.filter(move |(_, row)| numbers.contains(&row.start))
    }

    /// The number of a position that is first in its row or column, and how far apart that line's numbers are.
    #[inline(always)]
    pub fn line(&self, first: Position, line: Line) -> (usize, usize) {
        (self.of(first), if line == Line::Row { 1 } else { entry_fillings(first.opponent) })
    }

    /// The numbers of a block's positions.
    pub fn block_range(&self, classes: [Class; 2]) -> Range<usize> {
        let block = self.block(classes);
        block.start as usize..(block.start + block.length) as usize
    }

    /// Where a tile starts within its block.
    #[inline]
    pub fn tile_start(&self, classes: [Class; 2], shared: SharedFilling) -> usize {
        self.tile_in(self.block(classes), shared).0
    }

    /// The same as [`SharedFilling::group`], but quick on every target.
    #[inline]
    pub fn group_of(&self, shared: SharedFilling) -> Group {
        [shared.mover, shared.opponent].map(|mask| self.tables.pieces[usize::from(mask)])
    }

    #[inline]
    fn block(&self, classes: [Class; 2]) -> Block {
        self.blocks[self.shape.block_number(classes)]
    }

    #[inline]
    fn groups_of(&self, block: Block) -> &[GroupPlace; 64] {
        &self.groups[usize::from(block.groups)]
    }

    /// A tile's start within its block, and its columns.
    #[inline]
    fn tile_in(&self, block: Block, shared: SharedFilling) -> (usize, usize) {
        let ([mover, opponent], rank) = (self.group_of(shared), self.tables.ranks[self.shape.numeral(shared)]);
        let group = self.groups_of(block)[usize::from(8 * mover + opponent) % 64];
        (group.start as usize + usize::from(rank) * usize::from(group.tile_size), usize::from(group.columns))
    }

    /// The filling with this rank among those with so many pieces of each side.
    ///
    /// Chooses the digits from the most significant, skipping the fillings that smaller digits lead to.
    fn filling_of_rank(&self, mut pieces: Group, mut rank: usize) -> SharedFilling {
        let mut squares = [0; 2];
        for square in (0..self.shape.shared_squares).rev() {
            let if_empty = arrangements(square, pieces);
            if rank >= if_empty {
                let if_mover = pieces[0].checked_sub(1).map_or(0, |rest| arrangements(square, [rest, pieces[1]]));
                let side = usize::from(rank >= if_empty + if_mover);
                rank -= if_empty + side * if_mover;
                squares[side] |= 1 << square;
                pieces[side] -= 1;
            }
        }
        SharedFilling { mover: squares[0], opponent: self.shape.mirror(squares[1]) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_positions_match_one_to_one() {
        for rules in Rules::all().filter(|rules| rules.code() < 16) {
            let index = Index::new(rules);
            for number in (0..index.len()).step_by(index.len() / 20_000 + 1).chain([index.len() - 1]) {
                let position = index.position(number);
                assert_eq!(Position::from_code(position.code()).unwrap().require_no_strays().unwrap(), position);
                assert!(!position.is_won());
                assert_eq!((index.of(position), index.of(position.mirrored())), (number, number));
            }
        }
    }

    #[test]
    fn the_rows_of_neighbouring_ranges_hold_each_position_once() {
        let (index, mut next) = (Index::new("pieces=3".parse().unwrap()), 0);
        for start in (0..index.len()).step_by(1009) {
            for (first, row) in index.rows(start..index.len().min(start + 1009)) {
                assert_eq!((index.of(first), row.start), (next, next));
                next = row.end;
            }
        }
        assert_eq!(next, index.len());
    }

    #[test]
    fn only_finished_positions_are_left_out() {
        for rules in Rules::all().filter(|rules| rules.code() < 16) {
            let alone = |on_board: u8| usize::from(rules.pieces() - on_board + 1);
            let masks = (0..1u32 << rules.route().length()).map(|mask| mask.count_ones() as u8);
            let one_side: usize = masks.filter(|on_board| *on_board <= rules.pieces()).map(alone).sum();
            assert_eq!(Index::new(rules).len() + 2 * one_side - 1, rules.count_positions() as usize / 2);
        }
    }
}
