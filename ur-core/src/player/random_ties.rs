//! A random choice among the moves that an evaluator values alike.

use std::sync::Arc;

use super::{
    Analysis, Player,
    random::uniform_index,
    strategy::{Request, Strategy},
    worth::Worth,
};
use crate::{Decision, Job, Result, Rules};

impl Player {
    /// A copy of a player [with an evaluator](Self::with_evaluator) that takes any of its best moves at random.
    ///
    /// Such a player otherwise takes the one that `level:1` would, which flatters an evaluator that has learned nothing.
    pub fn with_random_ties(&self) -> Result<Self> {
        self.require_custom("random ties are")?;
        if self.random_state.is_some() {
            return Ok(self.clone());
        }
        let strategy = Arc::new(RandomTies(self.strategy.clone()));
        Ok(Self { name: self.name.clone(), ..Self::with_random_choices(self.spec.clone(), strategy)? })
    }
}

pub(super) struct RandomTies(pub Arc<dyn Strategy>);

impl Strategy for RandomTies {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        let first = analyses.len();
        self.0.analyse_many(requests, analyses, job)?;
        for (request, Analysis { moves, .. }) in requests.iter().zip(&mut analyses[first..]) {
            let tied = moves.iter().take_while(|ranked| ranked.value == moves[0].value).count();
            if tied > 1 {
                moves.swap(0, uniform_index(request.random_word, tied as u32) as usize);
            }
        }
        Ok(())
    }

    fn batch_size(&self) -> usize {
        self.0.batch_size()
    }

    fn calls_out(&self) -> bool {
        self.0.calls_out()
    }

    fn worth(&self, rules: Rules) -> Result<Option<Worth>> {
        self.0.worth(rules)
    }

    fn values_all_alike(&self, decisions: &[Decision]) -> Result<bool> {
        self.0.values_all_alike(decisions)
    }

    fn check_rules(&self, rules: Rules) -> Result<()> {
        self.0.check_rules(rules)
    }
}
