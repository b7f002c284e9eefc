//! Checks a table by the rules of moving alone, sharing nothing with the solver's kernel.

use std::{array, ops::Range};

use super::{
    Table,
    format::{self, CERTAIN, bad_file},
    index::Line,
};
use crate::{Detail, Error, Job, Position, Result};

/// Rounding to two bytes can explain a residual of 1.53e-5, and stopping the iteration a little more.
const RESIDUAL_MAX: f64 = 2e-5;
const POSITIONS_AT_ONCE: usize = 1 << 17;
const COLUMNS_MAX: usize = 16;
const VALUES_SUMMED_AT_ONCE: usize = 1 << 21;

impl Table {
    /// Checks the checksum, and that each value is the mean over the rolls of the best move's value.
    ///
    /// Returns the largest difference between the two, and fails if it is over 2e-5. Progress is in positions.
    pub fn verify(&self, job: &Job) -> Result<f64> {
        self.verify_checksum(job)?;
        let total = self.index.len();
        let parts = (0..total).step_by(POSITIONS_AT_ONCE).map(|start| start..total.min(start + POSITIONS_AT_ONCE));
        let sized_parts = parts.map(|numbers| (numbers.clone(), numbers.len() as u64));
        let worst_of_parts = job.map_counting(total as u64, sized_parts, |numbers, _| {
            Ok(self.index.rows(numbers).map(|(first, row)| self.worst_in_row(first, row)).max().unwrap_or_default())
        })?;
        let (residual, number) = worst_of_parts.into_iter().max().unwrap_or_default();
        let residual = f64::from(residual) / f64::from(CERTAIN) / f64::from(self.rules().throws());
        if residual > RESIDUAL_MAX {
            let position = self.index.position(number);
            return Err(self.fault(format!("is wrong: its value for '{position}' is {residual:.1e} from its moves'")));
        }
        let start = format::chance(self.stored(Position::start(self.rules())));
        if (start - self.first_mover_wins()).abs() > RESIDUAL_MAX {
            return Err(self.fault("is wrong: its header and its values differ on the first mover's chance".into()));
        }
        Ok(residual)
    }

    /// Reads every value, and fails if any has changed since it was solved.
    pub(super) fn verify_checksum(&self, job: &Job) -> Result<()> {
        let mut checksum = crc32fast::Hasher::new();
        for part in self.values().chunks(VALUES_SUMMED_AT_ONCE) {
            job.check()?;
            checksum.update(part.as_flattened());
        }
        if checksum.finalize() == self.header.checksum {
            return Ok(());
        }
        Err(self.fault("is damaged: its checksum does not match; delete it and solve again".into()))
    }

    /// The most that a value of a row is from the mean of its best moves' values, and that position's number.
    ///
    /// It is in stored units times the number of throws, which makes it a whole number. A row's positions differ only
    /// on the opponent's entry squares, where no move goes, so the moves of the first are those of all.
    fn worst_in_row(&self, first: Position, row: Range<usize>) -> (u32, usize) {
        let lost_turn = self.for_mover(first, first.passed(), row.len());
        let mut sums = [0; COLUMNS_MAX];
        for (roll, weight) in self.rules().chances() {
            let mut best = if first.moves(roll).is_empty() { lost_turn } else { [0; COLUMNS_MAX] };
            for chosen in first.moves(roll) {
                let values = self.for_mover(first, first.play_unchecked(chosen), row.len());
                best = array::from_fn(|column| best[column].max(values[column]));
            }
            sums = array::from_fn(|column| sums[column] + u32::from(weight) * u32::from(best[column]));
        }
        let throws = u32::from(self.rules().throws());
        let residual = |(number, sum): (usize, u32)| {
            (sum.abs_diff(throws * u32::from(u16::from_le_bytes(self.values()[number]))), number)
        };
        row.zip(sums).map(residual).max().unwrap_or_default()
    }

    /// The mover's values after one ply, for so many fillings of the opponent's entry squares.
    #[inline(always)]
    fn for_mover(&self, position: Position, next: Position, columns: usize) -> [u16; COLUMNS_MAX] {
        if next.is_won() {
            return [CERTAIN; COLUMNS_MAX];
        }
        let (keeps_turn, mut values) = (next.side == position.side, [0; COLUMNS_MAX]);
        let (first, stride) = self.index.line(next, if keeps_turn { Line::Row } else { Line::Column });
        let stored = self.values()[first..].iter().step_by(stride);
        values[..columns].iter_mut().zip(stored).for_each(|(value, stored)| *value = u16::from_le_bytes(*stored));
        values.map(|value| if keeps_turn { value } else { CERTAIN - value })
    }

    fn fault(&self, what: String) -> Error {
        let error = bad_file(format!("the table for {} {what}", self.rules().short_form()));
        match self.path() {
            Some(path) => error.at(path.display()).with(Detail::Path(path.into())),
            None => error,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, solver::Index};

    fn plain_residual(table: &Table, position: Position) -> u32 {
        let for_mover = |next: Position| {
            let value = u16::from_le_bytes(table.stored(next));
            u32::from(if next.side == position.side { value } else { CERTAIN - value })
        };
        let weighted = table.rules().chances().map(|(roll, weight)| {
            let best = position.moves(roll).map(|chosen| for_mover(position.play_unchecked(chosen))).max();
            u32::from(weight) * best.unwrap_or(for_mover(position.passed()))
        });
        weighted.sum::<u32>().abs_diff(u32::from(table.rules().throws()) * for_mover(position))
    }

    /// Values that are all different show a look-up that goes astray, as solved ones might not.
    #[test]
    fn a_row_at_once_is_the_same_as_one_by_one() {
        for rules in ["pieces=5", "blitz pieces=3", "masters pieces=2"].map(|text| text.parse::<Rules>().unwrap()) {
            let table = Table::build(Index::new(rules), |_, values| {
                for (number, value) in (0u32..).zip(values) {
                    *value = ((number.wrapping_mul(0x9E37_79B9) >> 16) as u16).to_le_bytes();
                }
                Ok(0.5)
            });
            let table = table.unwrap();
            for (first, row) in table.index.rows(0..table.index.len()).step_by(table.index.len() / 20_000 + 1) {
                let plain = row.clone().map(|number| (plain_residual(&table, table.index.position(number)), number));
                assert_eq!(Some(table.worst_in_row(first, row)), plain.max(), "{first:?}");
            }
        }
    }
}
