//! The default player: the strongest that answers at once.

use super::{
    analysis::Analysis,
    lookahead::Expectimax,
    network::NetworkSearch,
    spec::USUAL_DEPTH,
    strategy::{Request, Strategy},
    worth::Worth,
};
use crate::{Job, Result, Rules, neural::Network};

pub(super) struct Strongest {
    network: NetworkSearch,
    expectimax: Expectimax,
}

impl Strongest {
    pub fn new() -> Self {
        Self { network: NetworkSearch::new(None, None, None), expectimax: Expectimax { depth: USUAL_DEPTH } }
    }
}

impl Strategy for Strongest {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        let Some(first) = requests.first() else { return Ok(()) };
        if Network::is_embedded(first.decision.position.rules()) {
            self.network.analyse_many(requests, analyses, job)
        } else {
            self.expectimax.analyse_many(requests, analyses, job)
        }
    }

    fn worth(&self, rules: Rules) -> Result<Option<Worth>> {
        if Network::is_embedded(rules) { self.network.worth(rules) } else { self.expectimax.worth(rules) }
    }

    fn batch_size(&self) -> usize {
        self.network.batch_size().min(self.expectimax.batch_size())
    }
}
