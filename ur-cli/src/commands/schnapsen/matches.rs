//! `ur schnapsen match`.

use std::ops::ControlFlow;

use schnapsen_core::{Duel, Player};
use serde_json::json;

use super::options::DealOptions;
use crate::{
    commands::matches::rate_text,
    failure::Result,
    options::{Json, Threads},
    output::{self, grouped, on_one_line},
    progress,
};

/// Measure one player against another, playing each set of deals from both seats
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur schnapsen match level:2 level:1 --games 1000 --seed 1
  ur schnapsen match sampler:3 level:2 --variant sixtysix --games 100 --json")]
pub struct MatchArgs {
    #[arg(help = format!("The player whose score is reported: {}", Player::NAMES.join(", ")))]
    a: String,
    /// Its opponent
    b: String,
    /// How many matches to play, each to seven game points; an odd number is rounded up
    #[arg(long, alias = "matches", value_name = "N", default_value_t = 1000, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    games: u64,
    #[command(flatten)]
    deal: DealOptions,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: MatchArgs) -> Result<()> {
    let (a, b): (Player, Player) = (args.a.parse()?, args.b.parse()?);
    let rules = args.deal.rules();
    let (seed, phrase) = args.deal.seed()?;
    let games = args.games.next_multiple_of(2);
    let report = progress::watched("Playing", args.threads, |job| {
        let progress = |done| job.report(done, games).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        Ok(Duel::new(rules, games, seed).with_threads(job.threads()).run(&a, &b, progress))
    })??;
    let [wins, losses] = report.wins;
    if args.json.wanted {
        return output::line(json!({
            "a": a.to_string(), "b": b.to_string(), "variant": rules.variant.name(), "final_claim": rules.final_claim,
            "seed": phrase, "games": games, "wins": wins, "losses": losses,
            "win_rate": report.win_rate(), "ci95": report.ci95(),
            "ci95_low": report.ci95_low(), "ci95_high": report.ci95_high(),
            "false_claims": report.false_claims.iter().sum::<u64>(),
        }));
    }
    let [games, wins, losses] = [games, wins, losses].map(grouped);
    let rate = rate_text(report.win_rate(), [report.ci95_low(), report.ci95_high()], 2);
    output::line(format_args!("{a} against {b}: {games} matches of {}, seed {}", rules.variant, on_one_line(&phrase)))?;
    output::line(format_args!("{a} won {wins} and lost {losses}: {rate}"))
}
