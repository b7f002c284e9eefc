//! Between rows of full width and the gapless order of the index.

use super::kernel::Row;

/// Stores a tile's rows, without their unused columns, at the start of `items`.
#[inline]
pub(super) fn pack<T>(rows: &[Row], columns: usize, items: &mut [T], convert: impl Fn(f32) -> T) {
    #[inline(always)]
    fn fixed<T, const COLUMNS: usize>(rows: &[Row], items: &mut [T], convert: impl Fn(f32) -> T) {
        for (packed, row) in items.as_chunks_mut::<COLUMNS>().0.iter_mut().zip(rows) {
            *packed = std::array::from_fn(|column| convert(row[column]));
        }
    }
    // Constant widths turn each row into a few vector instructions.
    match columns {
        1 => fixed::<T, 1>(rows, items, convert),
        5 => fixed::<T, 5>(rows, items, convert),
        11 => fixed::<T, 11>(rows, items, convert),
        15 => fixed::<T, 15>(rows, items, convert),
        _ => fixed::<T, 16>(rows, items, convert),
    }
}

/// The reverse of [`pack`]. The unused columns are left alone.
#[inline]
pub(super) fn unpack(items: &[f32], columns: usize, rows: &mut [Row]) {
    #[inline(always)]
    fn fixed<const COLUMNS: usize>(items: &[f32], rows: &mut [Row]) {
        for (packed, row) in items.as_chunks::<COLUMNS>().0.iter().zip(rows) {
            row[..COLUMNS].copy_from_slice(packed);
        }
    }
    match columns {
        1 => fixed::<1>(items, rows),
        5 => fixed::<5>(items, rows),
        11 => fixed::<11>(items, rows),
        15 => fixed::<15>(items, rows),
        _ => fixed::<16>(items, rows),
    }
}
