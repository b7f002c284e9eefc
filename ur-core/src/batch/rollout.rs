//! Valuing positions by playing them to the end.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{
    Error, Job, Player, Position, Result, Seed, Side,
    machine::list_for,
    matches::split,
    player::method::{CHOICES_IN_A_GAME, Method, Work},
    simulation::{BatchPlayer, GameSetup, Simulation},
};

const GAMES_MAX: u64 = 1 << 40;
/// Bounds the bookkeeping of very many games.
const PARTS_MAX: u64 = 1 << 20;

/// For each position, the share of so many `games` that its side to move wins, from before its roll. A draw counts half.
///
/// The first of the `players` has that side, and the second the other. Every game has dice of its own, which follow
/// from the seed and the position's place. The positions must share their rules. Progress counts games.
///
/// ```
/// use ur_core::{Job, Seed, batch};
///
/// let (nearly_home, random) = ("4xx2/8/4xx1l l 0 6 7 0".parse()?, "random".parse()?);
/// assert!(batch::roll_out(&[nearly_home], [&random; 2], 100, &Seed::new("1")?, &Job::new())?[0] > 0.9);
/// # Ok::<(), ur_core::Error>(())
/// ```
pub fn roll_out(positions: &[Position], players: [&Player; 2], games: u64, seed: &Seed, job: &Job) -> Result<Vec<f32>> {
    let total = games.saturating_mul(positions.len() as u64);
    if games == 0 || total > GAMES_MAX {
        return Err(Error::bad_argument(format!(
            "a position is rolled out once or more, in at most {GAMES_MAX} games"
        )));
    }
    let Some(rules) = Position::shared_rules(positions)? else { return Ok(Vec::new()) };
    players.iter().try_for_each(|player| player.check_rules(rules))?;
    let demands = players.map(|player| (player, CHOICES_IN_A_GAME * total as f64 / 2.0));
    let players = BatchPlayer::all_for(&Work { rules, demands, is_shard: false }, Method::Auto, &job.preparing(total))?;
    let simulation = Simulation::new(rules, seed, &players);

    let mut half_wins = list_for(positions.len(), "so many values")?;
    half_wins.resize_with(positions.len(), AtomicU64::default);
    let setup = |number: u64| {
        let start = positions[(number / games) as usize];
        GameSetup { start, stream: number, variant: 0, seats: Side::ALL.map(|side| usize::from(side != start.side())) }
    };
    let together = (BatchPlayer::games_together(&players, usize::MAX) as u64).min(total.div_ceil(job.threads() as u64));
    let parts = split(0..total, together.max(total / PARTS_MAX)).map(|part| (part.clone(), part.end - part.start));
    job.map_counting(total, parts, |part, job| {
        for numbers in split(part, together) {
            let (over, open): (Vec<_>, Vec<_>) = numbers.map(setup).partition(|setup| setup.start.is_won());
            let ends = simulation.play_unjudged(&open, &mut (), job)?.into_iter().map(|end| end.position);
            for (setup, end) in open.iter().zip(ends).chain(over.iter().map(|setup| (setup, setup.start))) {
                let halves = end.winner().map_or(1, |winner| 2 * u64::from(winner == setup.start.side()));
                half_wins[(setup.stream / games) as usize].fetch_add(halves, Relaxed);
            }
        }
        Ok(())
    })?;
    let mut shares = list_for(positions.len(), "so many values")?;
    shares.extend(half_wins.into_iter().map(|halves| (halves.into_inner() as f64 / (2 * games) as f64) as f32));
    Ok(shares)
}
