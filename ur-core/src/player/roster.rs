//! Which name makes which player.

use std::{str::FromStr, sync::Arc};

use super::{
    Player,
    difficulty::{self, Beginner},
    level::{Greedy, Searching},
    lookahead::Expectimax,
    name::Name,
    network,
    perfect::Perfect,
    random::Random,
    strategy::Strategy,
};
use crate::{
    DEPTH_MAX, Error, Result, Seed,
    classic::{DEFAULT_BUDGET, LEVELS, Search},
};

/// The depth of the published dataset, and about the deepest that answers at once.
const USUAL_DEPTH: u8 = 8;
const LEVEL_NUMBER_MAX: u8 = 99;

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut name = Name::split(text)?;
        let player = match name.kind.as_str() {
            "random" => by_chance(&mut name, Arc::new(Random))?,
            "beginner" => by_chance(&mut name, Arc::new(Beginner))?,
            "level" => level(&mut name)?,
            "expectimax" => expectimax(&mut name)?,
            "network" => network::from_name(&mut name)?,
            "perfect" => perfect(&mut name)?,
            other => difficulty::alias(other).ok_or_else(|| {
                let difficulties = Self::DIFFICULTIES.join(", ");
                name.fault(format_args!(
                    "the players are {difficulties}, random, level:1 to level:4, expectimax:DEPTH and network"
                ))
            })?,
        };
        name.finish()?;
        Ok(player)
    }
}

fn expectimax(name: &mut Name) -> Result<Player> {
    let depth = name.number("depth", 1..=DEPTH_MAX)?.unwrap_or(USUAL_DEPTH);
    Ok(Player::new(format!("expectimax:{depth}"), Arc::new(Expectimax { depth })))
}

/// A player that makes random choices, from the option `seed` if it is given.
fn by_chance(name: &mut Name, strategy: Arc<dyn Strategy>) -> Result<Player> {
    let Some(text) = name.option("seed") else { return Player::new(name.kind.clone(), strategy).with_luck(None) };
    let seed = Seed::new(text).map_err(|error| name.fault(error))?;
    Player::new(format!("{},seed={text}", name.kind), strategy).with_luck(Some(&seed))
}

fn level(name: &mut Name) -> Result<Player> {
    let level = name.number("level", 1..=LEVEL_NUMBER_MAX)?.map_or(LEVELS, |level| level.min(LEVELS));
    let budget = name.numeric_option("budget", 1..=Search::BUDGET_MAX)?.unwrap_or(DEFAULT_BUDGET);
    let options = if budget == DEFAULT_BUDGET { String::new() } else { format!(",budget={budget}") };
    let text = format!("level:{level}{options}");
    Ok(Player::new(text, if level == 1 { Arc::new(Greedy) } else { Arc::new(Searching { level, budget }) }))
}

fn perfect(name: &mut Name) -> Result<Player> {
    Ok(match name.option("file") {
        Some(path) => Player::new(format!("perfect,file={path}"), Arc::new(Perfect::from_file(path.as_ref())?)),
        None => Player::new("perfect".into(), Arc::new(Perfect::without_tables())),
    })
}
