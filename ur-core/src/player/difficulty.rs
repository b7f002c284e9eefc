//! Named difficulties, and the default player.

use std::sync::Arc;

use super::{
    Analysis, Player,
    level::Greedy,
    random::Random,
    strategy::{Request, Strategy},
};
use crate::{Job, Result, Rules, network::Network};

impl Player {
    /// Names for opponents, weakest first. Each beats the one before it.
    pub const DIFFICULTIES: [&'static str; 6] = ["beginner", "easy", "medium", "hard", "expert", "perfect"];

    /// What the [default](Self::default) player is under these rules: `network` if one is embedded, else `expectimax`.
    pub fn default_for(rules: Rules) -> Self {
        built_in(if Network::embedded(rules).is_ok() { "network" } else { "expectimax" })
    }

    fn renamed(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }
}

/// The strongest player that answers at once, under whatever rules it is asked about.
impl Default for Player {
    fn default() -> Self {
        let [network, expectimax] = ["network", "expectimax"].map(|name| built_in(name).strategy);
        Self::new("default".into(), Arc::new(Strongest { network, expectimax }))
    }
}

/// The difficulties that are another player by a friendlier name.
pub(super) fn alias(name: &str) -> Option<Player> {
    let player = match name {
        "easy" => built_in("level:1"),
        "medium" => built_in("level:2"),
        "hard" => built_in("level:4"),
        "expert" | "default" => Player::default(),
        _ => return None,
    };
    Some(player.renamed(name))
}

fn built_in(name: &str) -> Player {
    name.parse().expect("the name of a player that needs no file")
}

/// Greedy half of the time, and otherwise not looking.
pub(super) struct Beginner;

impl Strategy for Beginner {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        for request in requests {
            // A uniform choice reads only the upper half of the luck.
            let mood: &dyn Strategy = if request.random_word >> 31 & 1 == 0 { &Greedy } else { &Random };
            mood.analyse_many(&[*request], analyses, job)?;
            analyses.last_mut().into_iter().for_each(|analysis| analysis.effort = None);
        }
        Ok(())
    }
}

struct Strongest {
    network: Arc<dyn Strategy>,
    expectimax: Arc<dyn Strategy>,
}

impl Strategy for Strongest {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        let Some(first) = requests.first() else { return Ok(()) };
        let embedded = Network::embedded(first.decision.position.rules()).is_ok();
        if embedded { &self.network } else { &self.expectimax }.analyse_many(requests, analyses, job)
    }

    fn batch_size(&self) -> usize {
        self.network.batch_size().min(self.expectimax.batch_size())
    }
}
