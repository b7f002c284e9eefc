//! Checks a table by the rules of moving alone, sharing nothing with the solver's kernel.

use super::{
    Table,
    format::{self, CERTAIN, bad_file},
};
use crate::{Detail, Error, Job, Position, Result};

/// Rounding to two bytes can explain a residual of 1.53e-5, and stopping the iteration a little more.
const RESIDUAL_MAX: f64 = 2e-5;
const POSITIONS_AT_ONCE: usize = 1 << 15;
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
            let residuals = self.index.positions(numbers.clone()).into_iter().map(|position| self.residual(position));
            Ok(residuals.zip(numbers).max().unwrap_or_default())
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

    /// How far a position's value is from the mean of its best moves' values.
    ///
    /// It is in stored units times the number of throws, which makes it a whole number.
    fn residual(&self, position: Position) -> u32 {
        let for_mover = |next: Position| {
            let value = u16::from_le_bytes(self.stored(next));
            u32::from(if next.side == position.side { value } else { CERTAIN - value })
        };
        let lost_turn = for_mover(position.passed());
        let weighted = self.rules().chances().map(|(roll, weight)| {
            let best = position.moves(roll).map(|chosen| for_mover(position.play_unchecked(chosen))).max();
            u32::from(weight) * best.unwrap_or(lost_turn)
        });
        weighted.sum::<u32>().abs_diff(u32::from(self.rules().throws()) * for_mover(position))
    }

    fn fault(&self, what: String) -> Error {
        let error = bad_file(format!("the table for {} {what}", self.rules().short_form()));
        match self.path() {
            Some(path) => error.at(path.display()).with(Detail::Path(path.into())),
            None => error,
        }
    }
}
