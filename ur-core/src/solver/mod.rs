//! The whole game at once: the solved [`Table`], and the [`Sweep`] of expectimax over every position.

mod all_positions;
mod backup;
mod buffer;
#[cfg(feature = "files")]
mod cache;
mod cost;
mod format;
mod index;
mod kept;
mod kernel;
mod order;
mod packing;
mod pages;
mod pair;
mod prefetch;
#[cfg(feature = "files")]
mod rgu;
#[cfg(feature = "files")]
mod rgu_export;
#[cfg(feature = "files")]
mod rgu_keys;
mod shape;
mod solve;
mod stages;
mod sweep;
mod table;
#[cfg(feature = "files")]
mod table_file;
mod vector;
mod verify;

pub(crate) use all_positions::AllPositions;
pub use cost::Cost;
use index::Index;
pub use kept::free_sweeps;
pub(crate) use kept::{KEPT, Subject};
pub use sweep::Sweep;
pub use table::Table;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Job, Roll, Rules, Simd};

    fn rules(text: &str) -> Rules {
        text.parse().unwrap()
    }

    #[test]
    fn every_vector_path_solves_alike() {
        ur_testkit::skip_absent_vector_paths();
        for rules in ["pieces=4", "blitz pieces=2"].map(rules) {
            let checksum = |simd| Table::solve_with(rules, simd, &Job::new()).unwrap().header.checksum;
            let checksums: Vec<_> = Simd::supported().map(checksum).collect();
            assert!(checksums.iter().all(|checksum| *checksum == checksums[0]), "{rules}");
        }
    }

    #[test]
    fn every_vector_path_sweeps_alike() {
        ur_testkit::skip_absent_vector_paths();
        // Five pieces make tiles of every size.
        for rules in ["pieces=5", "blitz pieces=2"].map(rules) {
            let index = Index::new(rules);
            let bits = |simd| {
                let sweep = Sweep::with_simd(rules, 2, simd, &Job::new()).unwrap();
                let of = |number| sweep.utilities(index.position(number), Roll::ALL[number % 4 + 1]).unwrap();
                (0..index.len()).step_by(211).flat_map(of).map(f32::to_bits).collect::<Vec<_>>()
            };
            let bits: Vec<_> = Simd::supported().map(bits).collect();
            assert!(bits.iter().all(|found| *found == bits[0]), "{rules}");
        }
    }
}
