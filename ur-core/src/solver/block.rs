//! The working form of a block.
//!
//! Values are zero-sum, and kept once: *passed*, which is for the tile's mover when the other side is to roll. Its
//! values *to roll* are those of its mirror tile, transposed and negated.
//!
//! Tiles come by group, and in a group by [slot](super::order::Slots). Each is cut into *strips* of eight columns, and a strip is stored row by row.
//! Columns that the tile does not have hold finite numbers that mean nothing.

use std::{marker::PhantomData, ops::Range, slice};

use super::shape::{Class, Group, Shape, arrangements, fillings};

/// The columns of a strip.
pub(super) const STRIP: usize = 8;

/// One row of one strip.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Segment(pub [f32; STRIP]);

impl Segment {
    /// The values of some segments, end to end.
    #[inline]
    pub fn flatten(segments: &[Self]) -> &[f32] {
        // SAFETY: a segment is an array of `f32`s and nothing else.
        unsafe { slice::from_raw_parts(segments.as_ptr().cast(), STRIP * segments.len()) }
    }
}

/// Room for the largest tile.
pub(super) type FullTile = [Segment; 32];

/// A tile of any size that has one value throughout.
pub(super) const fn uniform_tile(value: f32) -> FullTile {
    [Segment([value; STRIP]); 32]
}

/// Where one group's tiles are in their block.
#[derive(Clone, Copy)]
pub(super) struct GroupLayout {
    start: u32,
    /// The mover's free pieces.
    pub free: u8,
    pub rows: u8,
    pub columns: u8,
    /// The segments of one tile.
    size: u8,
}

impl GroupLayout {
    /// The segments of the tile with this slot.
    #[inline]
    pub fn tile(self, slot: u16) -> Range<usize> {
        let start = self.start as usize + usize::from(slot) * usize::from(self.size);
        start..start + usize::from(self.size)
    }
}

/// Where the tiles of a block are, which depends only on each side's loose pieces.
pub(super) struct Layout {
    groups: [[Option<GroupLayout>; 8]; 8],
    /// The segments of the whole block.
    pub length: usize,
}

impl Layout {
    fn new(shape: &Shape, loose: [u8; 2]) -> Self {
        let (mut groups, mut length) = ([[None; 8]; 8], 0);
        for (mover, opponent) in (0..=loose[0]).flat_map(|mover| (0..=loose[1]).map(move |opponent| (mover, opponent)))
        {
            let (free, tiles) = (loose[0] - mover, arrangements(shape.shared_squares, [mover, opponent]));
            let [rows, columns] = [free, loose[1] - opponent].map(|free| fillings(free) as u8);
            let size = rows * columns.div_ceil(STRIP as u8);
            groups[usize::from(mover)][usize::from(opponent)] =
                (tiles > 0).then_some(GroupLayout { start: length as u32, free, rows, columns, size });
            length += tiles * usize::from(size);
        }
        Self { groups, length }
    }

    /// `None` if the block has no such tiles.
    #[inline]
    pub fn group(&self, [mover, opponent]: Group) -> Option<GroupLayout> {
        *self.groups.get(usize::from(mover))?.get(usize::from(opponent))?
    }
}

/// The layout of every block of a rule set.
pub(super) struct Layouts {
    shape: Shape,
    /// By 8 × the mover's loose pieces + the opponent's.
    by_loose: Vec<Layout>,
}

impl Layouts {
    pub fn new(shape: Shape) -> Self {
        Self { shape, by_loose: (0..64).map(|number| Layout::new(&shape, [number / 8, number % 8])).collect() }
    }

    /// The layout of the block with these classes, the mover's first.
    #[inline]
    pub fn of(&self, [mover, opponent]: [Class; 2]) -> &Layout {
        &self.by_loose[usize::from(8 * self.shape.loose(mover) + self.shape.loose(opponent))]
    }

    /// The segments of these blocks together.
    pub fn length_of(&self, blocks: impl Iterator<Item = [Class; 2]>) -> usize {
        blocks.map(|block| self.of(block).length).sum()
    }
}

/// The address of a block's values, for the kernel.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    start: *mut Segment,
    pub layout: &'a Layout,
    values: PhantomData<&'a [Segment]>,
}

// SAFETY: a block is only an address, which nothing but the kernel's unsafe calls follow.
unsafe impl Send for Block<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Block<'_> {}

impl<'a> Block<'a> {
    /// A block that the kernel may read.
    pub fn finished(layout: &'a Layout, values: &'a [Segment]) -> Self {
        Self { start: values[..layout.length].as_ptr().cast_mut(), layout, values: PhantomData }
    }

    /// A block that the kernel may read and write.
    pub fn writable(layout: &'a Layout, values: &'a mut [Segment]) -> Self {
        Self { start: values[..layout.length].as_mut_ptr(), layout, values: PhantomData }
    }

    #[inline]
    pub fn tiles(self, group: Group) -> Option<Tiles> {
        let GroupLayout { start, rows, size, .. } = self.layout.group(group)?;
        let stride = u16::from(size) * size_of::<Segment>() as u16;
        Some(Tiles { first: self.start.wrapping_add(start as usize), stride, rows })
    }
}

/// The addresses of one group's tiles.
#[derive(Clone, Copy)]
pub(super) struct Tiles {
    first: *mut Segment,
    /// The bytes of one tile.
    stride: u16,
    pub rows: u8,
}

// SAFETY: as for a `Block`, these are only addresses.
unsafe impl Sync for Tiles {}

impl Tiles {
    /// One [uniform tile](uniform_tile) that stands for every slot.
    pub fn all(tile: &FullTile) -> Self {
        Self { first: tile.as_ptr().cast_mut(), stride: 0, rows: 0 }
    }

    #[inline(always)]
    pub fn at(self, slot: u16) -> *mut Segment {
        self.first.wrapping_byte_add(usize::from(slot) * usize::from(self.stride))
    }
}
