//! A dataset's labeller and players, and how much each has to do.

use super::{Dataset, recipe::Source};
use crate::{
    Job, Result,
    player::method::{CHOICES_IN_A_GAME, Work},
    simulation::BatchPlayer,
};

/// About how many decisions a game has to label, and a given position.
const LABELS_IN_A_GAME: f64 = 500.0;
const LABELS_IN_A_POSITION: f64 = 2.0;

/// The labeller, light and dark, ready for work.
pub(super) fn prepare(dataset: &Dataset, job: &Job) -> Result<[BatchPlayer; 3]> {
    let [labels, light, dark] = workloads(dataset);
    let demands = [(&dataset.labeller, labels), (&dataset.players.light, light), (&dataset.players.dark, dark)];
    for (player, _) in demands.iter().filter(|(_, decisions)| *decisions > 0.0) {
        player.check_rules(dataset.rules)?;
    }
    let work = Work { rules: dataset.rules, demands, is_shard: dataset.shard.1 > 1 };
    BatchPlayer::all_for(&work, dataset.method, job)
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
