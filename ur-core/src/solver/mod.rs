//! The whole game at once: the solved [`Table`], and the [`Sweep`] of expectimax over every position.

mod all_positions;
mod backup;
mod block;
mod buffer;
#[cfg(feature = "files")]
mod cache;
mod cost;
mod format;
mod index;
mod kept;
mod kernel;
mod method;
mod order;
mod pages;
mod pair;
mod plies;
mod prefetch;
mod rgu;
#[cfg(feature = "files")]
mod rgu_export;
mod rgu_keys;
mod schedule;
mod shape;
mod solve;
mod stages;
mod successors;
mod sweep;
mod table;
mod table_bytes;
#[cfg(feature = "files")]
mod table_file;
mod targets;
mod verify;
mod warm_start;

pub(crate) use all_positions::AllPositions;
pub use cost::Cost;
use index::Index;
pub use kept::free_sweeps;
pub(crate) use kept::{KEPT, Subject};
pub use sweep::Sweep;
pub use table::Table;

#[cfg(test)]
mod tests {
    use super::{method::Method, *};
    use crate::{Job, Roll, Rules, Simd, expectimax};

    fn rules(text: &str) -> Rules {
        text.parse().unwrap()
    }

    /// The checksums are written down so that processors of other kinds are held to them too.
    #[test]
    fn every_vector_path_solves_alike() {
        ur_testkit::skip_absent_vector_paths();
        for (rules, checksum) in [(rules("pieces=4"), 3_903_412_896), (rules("blitz pieces=2"), 1_866_778_230)] {
            for simd in Simd::supported() {
                let table = Table::solve_with(rules, Method::Fastest, simd, &Job::new()).unwrap();
                assert_eq!(table.header.checksum, checksum, "{rules}, {simd}");
            }
        }
    }

    #[test]
    fn small_games_have_the_tables_of_the_first_release() {
        let released = [
            ("pieces=3 dice=3 safe_rosettes=0", 165_367_901),
            ("masters pieces=3", 2_145_623_285),
            ("blitz pieces=2", 46_071_454),
        ];
        for (text, checksum) in released {
            assert_eq!(Table::solve(rules(text), &Job::new()).unwrap().header.checksum, checksum, "{text}");
        }
    }

    /// The frozen method is the one that is tested against a plain solver.
    #[test]
    fn the_methods_differ_by_no_more_than_rounding() {
        let larger = ["pieces=4 safe_rosettes=0 captures_grant_rolls=1", "masters pieces=3"].map(rules);
        for rules in Rules::all().filter(|rules| rules.pieces() == 2).chain(larger) {
            let solve = |method, threads| {
                Table::solve_with(rules, method, Simd::current(), &Job::new().with_threads(threads)).unwrap()
            };
            let (frozen, fastest) = (solve(Method::Frozen, 1), solve(Method::Fastest, 3));
            let mut values = frozen.values().iter().zip(fastest.values());
            assert!(values.all(|(a, b)| u16::from_le_bytes(*a).abs_diff(u16::from_le_bytes(*b)) <= 1));
            assert!((frozen.first_mover_wins() - fastest.first_mover_wins()).abs() < 2e-6, "{rules}");
            assert!(fastest.verify(&Job::new()).is_ok(), "{rules}");
            assert_eq!(fastest.header.checksum, solve(Method::Fastest, 1).header.checksum, "{rules}");
        }
    }

    #[test]
    fn every_vector_path_sweeps_as_the_search_does() {
        ur_testkit::skip_absent_vector_paths();
        // Five pieces make tiles of every size.
        for (rules, simd) in ["pieces=5", "blitz pieces=3"].map(rules).into_iter().flat_map(on_every_path) {
            let (index, job) = (Index::new(rules), Job::new());
            let sweep = Sweep::with_simd(rules, 3, simd, &job).unwrap();
            for number in (0..index.len()).step_by(index.len() / 50_000 + 1) {
                let (position, roll) = (index.position(number), Roll::ALL[number % 4 + 1]);
                let [swept, searched] =
                    [sweep.utilities(position, roll), expectimax::utilities(position, roll, 3, &job)]
                        .map(|values| values.unwrap().map(f32::to_bits)[..position.moves(roll).len()].to_vec());
                assert_eq!(swept, searched, "{position:?}, roll {roll}, {simd}");
            }
        }
    }

    fn on_every_path(rules: Rules) -> impl Iterator<Item = (Rules, Simd)> {
        Simd::supported().map(move |simd| (rules, simd))
    }
}
