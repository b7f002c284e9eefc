//! The choice between search and sweep, for all who give expectimax much to do.

use std::sync::{Arc, Mutex};

use super::{Player, PlayerKind};
use crate::{
    ErrorKind, Job, Result, Rules,
    machine::memory,
    solver::{KEPT, Subject, Sweep},
};

/// About how many choices each player has to make in a game.
pub(crate) const CHOICES_IN_A_GAME: f64 = 50.0;

// Rough costs in nanoseconds of one core. Only their ratios matter, and those vary little with the machine.
const SEARCH_AT_DEPTH_8: f64 = 2e6;
const GROWTH_WITH_DEPTH: f64 = 5.5;
const PASS_OF_A_POSITION: f64 = 4.0;
const LOOK_UP: f64 = 200.0;

/// A sweep must leave room for the batches, and for whatever the caller makes of them.
const SPARE_BYTES: u64 = 300 << 20;

/// How expectimax finds its values. The rows are the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Uses a sweep that is kept, or else sweeps if that should be quicker and its memory is free.
    #[default]
    Auto,
    /// Searches each position, in little memory.
    Search,
    /// [Sweeps](crate::solver::Sweep) the whole game first, unless that sweep is kept.
    Sweep,
}

/// What a call has for its players to do.
pub(crate) struct Work<'a, const N: usize> {
    pub rules: Rules,
    /// Each player, and about how many decisions it faces.
    pub demands: [(&'a Player, f64); N],
    /// Whether it is a part of something larger, of which this process may get more.
    pub is_shard: bool,
}

impl<const N: usize> Work<'_, N> {
    /// For each player, the sweep that is to stand in for its search. Progress counts the positions of any sweep.
    pub fn sweeps(&self, method: Method, job: &Job) -> Result<[Option<Arc<Sweep>>; N]> {
        if method == Method::Search {
            return Ok([const { None }; N]);
        }
        let depths = self.demands.map(|(player, decisions)| depth_of(player).filter(|_| decisions > 0.0));
        let depths =
            depths.map(|depth| depth.filter(|depth| method == Method::Sweep || gain_of_a_look_up(*depth) > 0.0));
        // Those that are ready come first, or they might be freed to make room for the others.
        let mut sweeps = depths.map(|depth| KEPT.find((self.rules, depth?)));
        for (index, depth) in depths.into_iter().enumerate() {
            let Some(depth) = depth.filter(|_| sweeps[index].is_none()) else { continue };
            sweeps[index] = match depths[..index].iter().position(|earlier| *earlier == Some(depth)) {
                Some(earlier) => sweeps[earlier].clone(),
                None if method == Method::Sweep => Some(KEPT.get((self.rules, depth), job)?),
                None => self.sweep_if_it_pays(depth, job)?,
            };
        }
        Ok(sweeps)
    }

    fn sweep_if_it_pays(&self, depth: u8, job: &Job) -> Result<Option<Arc<Sweep>>> {
        let subject = (self.rules, depth);
        let of_this_depth = self.demands.iter().filter(|(player, _)| depth_of(player) == Some(depth));
        let own_gain = gain_of_a_look_up(depth) * of_this_depth.map(|(_, decisions)| decisions).sum::<f64>();
        let cost = PASS_OF_A_POSITION * f64::from(depth) * (self.rules.count_positions() / 2) as f64;
        let pays = own_gain > cost || (self.is_shard && shards_add_up_to(cost, subject, own_gain));
        // A sweep that is under way has its memory already.
        let fits = || {
            KEPT.is_under_way(subject)
                || memory::require(Sweep::memory_needed(self.rules) + SPARE_BYTES, "a sweep").is_ok()
        };
        if !(pays && fits()) {
            return Ok(KEPT.find(subject));
        }
        match KEPT.get(subject, job) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(None),
            sweep => sweep.map(Some),
        }
    }
}

/// The sweep that can stand in for a player's search, if it is ready and quicker.
pub(super) fn kept_sweep(player: &Player, rules: Rules) -> Option<Arc<Sweep>> {
    KEPT.find((rules, depth_of(player).filter(|depth| gain_of_a_look_up(*depth) > 0.0)?))
}

/// The depth of `expectimax:D`.
pub(super) fn depth_of(player: &Player) -> Option<u8> {
    player.spec().depth().filter(|_| player.spec().kind() == PlayerKind::Expectimax)
}

fn gain_of_a_look_up(depth: u8) -> f64 {
    SEARCH_AT_DEPTH_8 * GROWTH_WITH_DEPTH.powi(i32::from(depth) - 8) - LOOK_UP
}

/// Notes what a sweep would gain for one more shard, and says whether this process's shards together now pay its cost.
///
/// Nobody knows how many more will come here. This way a lone shard never sweeps in vain, and many lose at most the
/// time of one sweep.
fn shards_add_up_to(cost: f64, subject: Subject, gain: f64) -> bool {
    static FORGONE: Mutex<Vec<(Subject, f64)>> = Mutex::new(Vec::new());
    // A fork may have left it locked, and a shard that goes uncounted does no harm.
    let Ok(mut forgone) = FORGONE.try_lock() else { return false };
    let earlier = forgone.iter().position(|(other, _)| *other == subject);
    let total = gain + earlier.map_or(0.0, |place| forgone.swap_remove(place).1);
    if total <= cost {
        forgone.push((subject, total));
    }
    total > cost
}
