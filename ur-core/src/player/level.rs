//! The classic ladder as players.

use std::sync::Arc;

use super::{
    Analysis, Value,
    strategy::{Request, Strategy, one_by_one},
    worth::Worth,
};
use crate::{
    Job, Move, Result, Rules, Scale,
    classic::{self, Effort, Search},
};

/// Level 1.
pub(super) struct Greedy;

impl Strategy for Greedy {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, _: &Job) -> Result<()> {
        one_by_one(requests, analyses, |request| {
            let ranking = Analysis::ranking(request.decision.moves(), std::iter::repeat(None), classic::greed);
            Ok(Analysis { effort: Some(Effort::default()), ..ranking })
        })
    }

    fn choose_many(&self, requests: &[Request], choices: &mut Vec<Move>, _: &Job) -> Result<()> {
        let greediest = |request: &Request| request.decision.moves().max_by_key(|other| classic::greed(*other));
        choices.extend(requests.iter().filter_map(greediest));
        Ok(())
    }

    fn batch_size(&self) -> usize {
        256
    }
}

/// The levels above 1.
pub(super) struct Searching {
    pub level: u8,
    pub budget: u64,
    pub values_forced: bool,
}

impl Strategy for Searching {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        one_by_one(requests, analyses, |Request { decision, .. }| {
            let rung = classic::rung(self.level, decision.position.rules().route()).expect("a level above 1 searches");
            let limits = Search { budget: self.budget, ..rung };
            let thought = classic::search_moves(
                decision.position,
                decision.ply,
                &decision.moves(),
                limits,
                self.values_forced,
                job,
            )?;
            let values = thought.values.into_iter().map(|value| Some(Value::Score(value)));
            Ok(Analysis {
                effort: Some(thought.effort),
                ..Analysis::ranking(decision.moves(), values, Move::from_step)
            })
        })
    }

    fn worth(&self, _: Rules) -> Result<Option<Worth>> {
        Ok(Some(Worth::on(Scale::ZeroSum { win: classic::WIN as f32 })))
    }

    fn valuing_forced_moves(&self) -> Option<Arc<dyn Strategy>> {
        Some(Arc::new(Self { values_forced: true, ..*self }))
    }
}
