//! A dataset's labeller and players, and the choice between search and sweep for them.

use std::sync::Arc;

use super::{Dataset, Method, recipe::Source};
use crate::{Job, Player, PlayerKind, Result, Rules, machine::memory, simulation::BatchPlayer, solver::Sweep};

/// About how many decisions a game has to label, and how many each player has to make.
const LABELS_IN_A_GAME: f64 = 500.0;
const CHOICES_IN_A_GAME: f64 = 50.0;
/// About how many decisions a given position has to label.
const LABELS_IN_A_POSITION: f64 = 2.0;

/// The labeller, light and dark, ready for work. Those of one depth share a sweep.
pub(super) fn prepare(dataset: &Dataset, job: &Job) -> Result<[BatchPlayer; 3]> {
    let players = [&dataset.labeller, &dataset.players.light, &dataset.players.dark];
    let busy: Vec<_> = players.into_iter().zip(workloads(dataset)).filter(|(_, decisions)| *decisions > 0.0).collect();
    for (player, _) in &busy {
        player.check_rules(dataset.rules)?;
    }
    let mut sweeps: Vec<Arc<Sweep>> = Vec::new();
    for depth in busy.iter().filter_map(|(player, _)| depth_of(player)) {
        let of_this_depth = busy.iter().filter(|(player, _)| depth_of(player) == Some(depth));
        let decisions = of_this_depth.map(|(_, decisions)| decisions).sum();
        let wanted = match dataset.method {
            Method::Auto => sweep_is_quicker(dataset.rules, depth, decisions) && sweep_fits(dataset.rules),
            Method::Search => false,
            Method::Sweep => true,
        };
        if wanted && sweeps.iter().all(|sweep| sweep.depth() != depth) {
            sweeps.push(Sweep::new(dataset.rules, depth, job)?.into());
        }
    }
    Ok(players.map(|player| {
        let sweep = sweeps.iter().find(|sweep| Some(sweep.depth()) == depth_of(player));
        BatchPlayer::new(player, sweep.cloned())
    }))
}

/// About how many decisions the labeller, light and dark each face.
fn workloads(dataset: &Dataset) -> [f64; 3] {
    let labelled = dataset.part.len() as f64;
    if matches!(dataset.source, Source::Positions(_)) || dataset.part.is_empty() {
        return [LABELS_IN_A_POSITION * labelled, 0.0, 0.0];
    }
    // To know which positions are new, the games before the shard are played too.
    let played = if dataset.duplicates { labelled } else { dataset.part.end.into() };
    [LABELS_IN_A_GAME * labelled, CHOICES_IN_A_GAME * played, CHOICES_IN_A_GAME * played]
}

/// The depth of `expectimax:D`.
fn depth_of(player: &Player) -> Option<u8> {
    player.spec().depth().filter(|_| player.spec().kind() == PlayerKind::Expectimax)
}

/// Compares rough costs in nanoseconds of one core. Only their ratio matters, and that varies little with the machine.
fn sweep_is_quicker(rules: Rules, depth: u8, decisions: f64) -> bool {
    const SEARCH_AT_DEPTH_8: f64 = 2e6;
    const GROWTH_WITH_DEPTH: f64 = 5.5;
    const PASS_OF_A_POSITION: f64 = 5.0;
    const LOOK_UP: f64 = 200.0;
    let search = SEARCH_AT_DEPTH_8 * GROWTH_WITH_DEPTH.powi(i32::from(depth) - 8);
    let sweep = PASS_OF_A_POSITION * f64::from(depth) * (rules.count_positions() / 2) as f64;
    sweep + LOOK_UP * decisions < search * decisions
}

/// Leaves room for the batches, and for whatever the caller makes of them.
fn sweep_fits(rules: Rules) -> bool {
    const SPARE_BYTES: u64 = 300 << 20;
    memory::memory_available().is_none_or(|free| free >= Sweep::memory_needed(rules) + SPARE_BYTES)
}
