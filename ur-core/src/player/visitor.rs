//! Which players a stranger may ask for.

use super::{Player, PlayerKind, PlayerSpec, network::USUAL_BUDGET, spec::USUAL_DEPTH};
use crate::{Error, ErrorKind, Result, Rules, error::quoted};

/// The deepest that a network may look without a budget, which takes no longer than expectimax's usual depth.
const NETWORK_DEPTH_MAX: u8 = 5;

impl Player {
    /// The player that a stranger names, such as a visitor to a site, if it can play under these rules.
    ///
    /// It is refused if it would read a file, solve the game, or think for longer than `expectimax:8` does.
    pub fn for_visitor(name: &str, rules: Rules) -> Result<Self> {
        let refusal =
            |why: &str| Error::new(ErrorKind::BadPlayer, format!("{} is not for visitors: {why}", quoted(name)));
        let spec: PlayerSpec = name.parse()?;
        if let Some(why) = objection(&spec) {
            return Err(refusal(&why));
        }
        let player = Self::new(spec)?;
        // The usual advice is to name a file.
        player.check_rules(rules).map_err(|_| refusal("it cannot play under these rules"))?;
        Ok(player)
    }
}

/// Kinds are let in one by one, so that a new one is refused until it is known to be quick.
fn objection(spec: &PlayerSpec) -> Option<String> {
    let is_within = |most| spec.depth().is_some_and(|depth| depth <= most);
    let has_small_budget = spec.budget().map_or(spec.depth().is_none(), |budget| budget <= USUAL_BUDGET);
    match spec.kind() {
        _ if spec.file().is_some() => Some("it names a file".into()),
        PlayerKind::Random | PlayerKind::Beginner | PlayerKind::Level | PlayerKind::Skill | PlayerKind::Default => None,
        PlayerKind::Expectimax => (!is_within(USUAL_DEPTH)).then(|| format!("its depth may be at most {USUAL_DEPTH}")),
        PlayerKind::Network => (!is_within(NETWORK_DEPTH_MAX) && !has_small_budget)
            .then(|| format!("it needs a depth of at most {NETWORK_DEPTH_MAX} or a budget of at most {USUAL_BUDGET}")),
        PlayerKind::Perfect => Some("it may have to solve the game".into()),
        PlayerKind::Custom => Some("it is not built in".into()),
    }
}
