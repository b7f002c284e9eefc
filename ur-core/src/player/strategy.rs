//! What every kind of player implements.

use std::sync::Arc;

use super::{Analysis, worth::Worth};
use crate::{Decision, Job, Move, Result, Rules};

/// A decision, with a random number for players that need one.
///
/// The number comes from outside so that strategies keep no state, and results do not depend on threads.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub decision: Decision,
    pub random_word: u64,
}

/// A way of choosing moves. The requests of one batch share their rules.
pub(crate) trait Strategy: Send + Sync {
    /// Appends a ranking for each request, empty for one without a move.
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()>;

    /// Appends the best move for each request, all of which have two or more.
    fn choose_many(&self, requests: &[Request], choices: &mut Vec<Move>, job: &Job) -> Result<()> {
        let mut analyses = Vec::with_capacity(requests.len());
        self.analyse_many(requests, &mut analyses, job)?;
        choices.extend(analyses.iter().filter_map(Analysis::best));
        Ok(())
    }

    /// How many requests it likes at once: few if each is slow, so that threads share the work evenly.
    fn batch_size(&self) -> usize {
        64
    }

    /// Whether it calls the caller's own code, where a call may cost far more than a decision.
    fn calls_out(&self) -> bool {
        false
    }

    /// What its values of moves mean, if they are more than an order.
    fn worth(&self, _rules: Rules) -> Result<Option<Worth>> {
        Ok(None)
    }

    /// The same strategy searching forced moves like any others, if it would not.
    fn valuing_forced_moves(&self) -> Option<Arc<dyn Strategy>> {
        None
    }

    /// Whether the caller's own model tells no moves apart in these decisions, all of which have two or more.
    fn values_all_alike(&self, _decisions: &[Decision]) -> Result<bool> {
        Ok(false)
    }

    /// Fails if it cannot play under these rules.
    fn check_rules(&self, _rules: Rules) -> Result<()> {
        Ok(())
    }

    /// Whether it chooses by [`uniform_index`](super::random::uniform_index) alone, which matches do faster.
    fn is_uniform(&self) -> bool {
        false
    }
}

/// [`Strategy::analyse_many`] for a player that gains nothing from a batch.
pub(super) fn one_by_one(
    requests: &[Request],
    analyses: &mut Vec<Analysis>,
    analyse: impl Fn(&Request) -> Result<Analysis>,
) -> Result<()> {
    requests.iter().try_for_each(|request| analyse(request).map(|analysis| analyses.push(analysis)))
}
