//! A player at work on a dataset, and the choice between search and sweep.

use std::sync::Arc;

use super::{Dataset, Method, Row, recipe::Source};
use crate::{
    BySide, Decision, Job, Move, Moves, Player, PlayerKind, Result, Rules, Side, Value, expectimax, machine::memory,
    player::strategy::Request, solver::Sweep,
};

/// About how many decisions a game has to label, and how many each player has to make.
const LABELS_IN_A_GAME: f64 = 500.0;
const CHOICES_IN_A_GAME: f64 = 50.0;
/// About how many decisions a given position has to label.
const LABELS_IN_A_POSITION: f64 = 2.0;

/// A player, with the sweep that stands in for its search if there is one.
pub(super) struct Judge {
    pub player: Player,
    sweep: Option<Arc<Sweep>>,
}

impl Judge {
    /// The labeller and the two players of a dataset. Those of one depth share a sweep.
    pub fn all(dataset: &Dataset, job: &Job) -> Result<(Self, BySide<Self>)> {
        let players = [&dataset.labeller, &dataset.players.light, &dataset.players.dark];
        let workloads = workloads(dataset);
        let busy = || players.into_iter().zip(workloads).filter(|(_, decisions)| *decisions > 0.0);
        busy().try_for_each(|(player, _)| player.check_rules(dataset.rules))?;
        let mut sweeps: Vec<Arc<Sweep>> = Vec::new();
        for depth in busy().filter_map(|(player, _)| depth_of(player)) {
            let decisions = busy().filter(|(player, _)| depth_of(player) == Some(depth)).map(|work| work.1).sum();
            let wanted = match dataset.method {
                Method::Auto => sweep_is_quicker(dataset.rules, depth, decisions) && sweep_fits(dataset.rules),
                method => method == Method::Sweep,
            };
            if wanted && sweeps.iter().all(|sweep| sweep.depth() != depth) {
                sweeps.push(Sweep::new(dataset.rules, depth, job)?.into());
            }
        }
        let [labeller, light, dark] = players.map(|player| {
            let sweep = sweeps.iter().find(|sweep| Some(sweep.depth()) == depth_of(player));
            Self { player: player.clone(), sweep: sweep.cloned() }
        });
        Ok((labeller, BySide { light, dark }))
    }

    pub fn sweeps(&self) -> bool {
        self.sweep.is_some()
    }

    /// How many decisions make a good share of work for one thread.
    pub fn batch_size(&self) -> usize {
        if self.sweeps() { 2048 } else { self.player.strategy.batch_size() }
    }

    /// Passes `take` each request's index with a row for each of its moves, best first.
    pub fn rank(&self, requests: &[Request], job: &Job, mut take: impl FnMut(usize, Row)) -> Result<()> {
        // Adding zero leaves no negative zero, whose sign would tell search from sweep.
        let mut take_move = |index: usize, rank, candidate, utility: f32| {
            let Decision { position, .. } = requests[index].decision;
            take(index, Row { position, candidate, utility: utility + 0.0, rank, game_number: 0, ply: 0 });
        };
        let Some(sweep) = &self.sweep else {
            let mut analyses = Vec::with_capacity(requests.len());
            self.player.strategy.analyse_many(requests, &mut analyses, job)?;
            for (index, analysis) in analyses.into_iter().enumerate() {
                for (ranked, rank) in analysis.moves.into_iter().zip(1..) {
                    take_move(index, rank, ranked.candidate, ranked.value.map_or(f64::NAN, Value::number) as f32);
                }
            }
            return Ok(());
        };
        let decisions: Vec<_> = requests.iter().map(|asked| (asked.decision.position, asked.decision.roll)).collect();
        let mut utilities = vec![[0.0; Moves::MAX]; decisions.len()];
        sweep.fill_utilities(&decisions, &mut utilities)?;
        let mut moves = Vec::with_capacity(Moves::MAX);
        for (index, ((position, roll), utilities)) in decisions.into_iter().zip(utilities).enumerate() {
            moves.extend(position.moves(roll).zip(utilities));
            moves.sort_unstable_by(|a, b| match b.1.partial_cmp(&a.1) {
                Some(order) if order.is_ne() => order,
                _ => expectimax::tie_order(b.0).cmp(&expectimax::tie_order(a.0)),
            });
            moves.drain(..).zip(1..).for_each(|((chosen, utility), rank)| take_move(index, rank, chosen, utility));
        }
        Ok(())
    }

    /// Appends the move that it plays for each request, all of which have two or more.
    pub fn choose(&self, requests: &[Request], choices: &mut Vec<Move>, job: &Job) -> Result<()> {
        if self.sweeps() {
            return self.rank(requests, job, |_, row| choices.extend((row.rank == 1).then_some(row.candidate)));
        }
        self.player.strategy.choose_many(requests, choices, job)
    }
}

/// About how many decisions the labeller, light and dark each face.
fn workloads(dataset: &Dataset) -> [f64; 1 + Side::ALL.len()] {
    let labelled = dataset.part.len() as f64;
    if matches!(dataset.source, Source::Positions(_)) || dataset.part.is_empty() {
        return [LABELS_IN_A_POSITION * labelled, 0.0, 0.0];
    }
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
