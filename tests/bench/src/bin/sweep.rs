//! Times depth-8 expectimax for every position, and looking its utilities up, against the search.
//!
//! `sweep [RULES]`

use ur_bench::{best_seconds, peak_memory_mb, timed};
use ur_core::{Job, Moves, Result, Rules, expectimax, machine::Simd, solver::Sweep};
use ur_testkit::Sampler;

const DEPTH: u8 = 8;
const SEARCHED: usize = 20;

fn main() -> Result<()> {
    let rules: Rules =
        std::env::args().nth(1).filter(|text| !text.starts_with("--")).unwrap_or("finkel".into()).parse()?;
    let job = Job::new();
    let (sweep, seconds) = timed(|| Sweep::new(rules, DEPTH, &job));
    let sweep = sweep?;
    println!(
        "{rules}, {}, {} threads: depth {DEPTH} in {seconds:.2} s and {:.0} MB, of {} MB announced",
        Simd::current(),
        job.threads(),
        peak_memory_mb(std::process::id()).unwrap_or(f64::NAN),
        Sweep::memory_needed(rules) / 1_000_000,
    );

    let mut sampler = Sampler::new(1);
    let positions: Vec<_> = std::iter::repeat_with(|| sampler.game(rules)).flatten().take(2_000_000).collect();
    let mut decisions: Vec<_> = positions.into_iter().map(|position| (position, sampler.roll(rules))).collect();
    decisions.retain(|(position, roll)| position.moves(*roll).len() > 1);
    let moves: usize = decisions.iter().map(|(position, roll)| position.moves(*roll).len()).sum();
    let mut utilities = vec![[0.0; Moves::MAX]; decisions.len()];
    let seconds = best_seconds(3, || sweep.fill_utilities(&decisions, &mut utilities).expect("the sweep's own rules"));
    println!("look-ups on one core: {:.0} million moves a second", moves as f64 / seconds / 1e6);

    let (mut searching, mut moves) = (0.0, 0);
    for (&(position, roll), swept) in decisions.iter().zip(&utilities).step_by(997).take(SEARCHED) {
        let (searched, seconds) = timed(|| expectimax::utilities(position, roll, DEPTH, &Job::new().with_threads(1)));
        let count = position.moves(roll).len();
        assert_eq!(searched?.map(f32::to_bits)[..count], swept.map(f32::to_bits)[..count], "{position}, roll {roll}");
        (searching, moves) = (searching + seconds, moves + count);
    }
    println!("the search on one core, with the same bits: {:.0} moves a second", moves as f64 / searching);
    Ok(())
}
