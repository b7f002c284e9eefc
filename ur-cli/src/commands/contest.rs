//! What `ur match` and `ur tournament` share: the terms of the games, and a score as JSON.

use std::sync::Arc;

use serde_json::{Value, json};
use ur_core::{Match, Player, PlayerSpec, Position, Rules, Score, Seed, solver::Table};

use crate::{
    failure::{Failure, Result},
    options::{RulesOption, SeedOption, TableOption, Threads, position_words, seed_text},
    output,
    tables::Tables,
};

#[derive(clap::Args)]
pub struct Terms {
    /// How many games two players play; an odd number is rounded up
    #[arg(long, value_name = "N", default_value_t = 1000, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The most positions that a search may visit, for each level or network that has no budget of its own
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    budget: Option<u64>,
    /// Also take the luck out of the score, and measure each player's regret, by the solved table
    #[arg(long)]
    adjust: bool,
    /// Begin every game at this position, such as '2d1xx2/8/2l1xx2 l 6 0 6 0'
    #[arg(long, value_name = "POSITION")]
    position: Option<String>,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    table: TableOption,
    #[command(flatten)]
    pub threads: Threads,
}

/// Players that are ready, and all else that their games need.
pub struct Contest {
    pub players: Vec<Player>,
    plain: Match<'static>,
    rules: Rules,
    seed: Seed,
    start: Option<Position>,
    referee: Option<Arc<Table>>,
}

impl Terms {
    pub fn contest(&self, names: &[&str]) -> Result<Contest> {
        let (rules, seed) = (self.rules.get(), self.seed.get()?);
        let start = self.position.as_deref().map(|text| Position::parse(&position_words(text).join(" "), rules));
        let start = start.transpose()?;
        let plain =
            Match::new(rules, self.games, seed.clone()).starting_from(start.unwrap_or(Position::start(rules)))?;
        let players = self.specs(names)?.into_iter().map(Player::new).collect::<ur_core::Result<Vec<_>>>()?;
        let tables = Tables::new(self.table.path.clone(), self.threads);
        if tables.named.is_some() {
            // A wrong file is reported even if nobody needs it.
            tables.table(rules)?;
            if !self.adjust && !players.iter().any(|player| player.needs_table(rules)) {
                output::note_unused("--table", "without --adjust or the player perfect");
            }
        }
        tables.prepare_all(&Vec::from_iter(&players), rules)?;
        let referee = self.adjust.then(|| tables.table(rules)).transpose()?;
        Ok(Contest { players, plain, rules, seed, start, referee })
    }

    /// The players, with `--budget` given to each that takes one.
    fn specs(&self, names: &[&str]) -> Result<Vec<PlayerSpec>> {
        let mut specs = names.iter().map(|name| name.parse()).collect::<ur_core::Result<Vec<PlayerSpec>>>()?;
        let Some(budget) = self.budget else { return Ok(specs) };
        let takes_budget = |spec: &PlayerSpec| spec.under(self.rules.get()).takes_budget();
        if !specs.iter().any(takes_budget) {
            return Err(Failure::new("--budget is for a level or network that has no budget of its own"));
        }
        for spec in specs.iter_mut().filter(|spec| takes_budget(spec)) {
            *spec = spec.with_budget(budget)?;
        }
        Ok(specs)
    }
}

impl Contest {
    pub fn games(&self) -> Match<'_> {
        self.referee.iter().fold(self.plain.clone(), |games, table| games.adjusted_by(&**table))
    }

    /// Such as `1,000 games of finkel, seed 1`.
    pub fn to_text(&self, games: u64) -> String {
        let start = self.start.map(|start| format!(" from '{start}'")).unwrap_or_default();
        let (games, rules, seed) = (output::grouped(games), self.rules.short_form(), seed_text(&self.seed));
        format!("{games} games of {rules}{start}, seed {seed}")
    }

    /// The object with the rules, the seed and any position.
    pub fn with_terms(&self, mut object: Value) -> Value {
        object["rules"] = self.rules.to_string().into();
        object["seed"] = seed_text(&self.seed).into();
        if let Some(start) = self.start {
            object["position"] = start.to_string().into();
        }
        object
    }
}

pub fn score_json(score: Score, [a, b]: [&str; 2]) -> Value {
    let mut object = json!({
        "a": a, "b": b,
        "games": score.games(), "wins": score.wins(), "losses": score.losses(), "draws": score.draws(),
        "win_rate": score.win_rate(), "ci95": score.ci95(),
        "ci95_low": score.ci95_low(), "ci95_high": score.ci95_high(),
    });
    if let Some(adjusted) = score.adjusted() {
        object["adjusted_win_rate"] = adjusted.win_rate.into();
        object["adjusted_ci95"] = adjusted.ci95.into();
        object["adjusted_ci95_low"] = adjusted.ci95_low.into();
        object["adjusted_ci95_high"] = adjusted.ci95_high.into();
        object["mean_regret_a"] = adjusted.mean_regret[0].into();
        object["mean_regret_b"] = adjusted.mean_regret[1].into();
    }
    object
}
