//! `ur match`.

use serde_json::json;
use ur_core::{Match, Player, PlayerSpec, Score};

use crate::{
    failure::{Failure, Result},
    options::{Json, RulesOption, SeedOption, TableOption, Threads, seed_text},
    output::{self, grouped},
    players, progress,
    tables::Tables,
};

/// Measure one player against another, playing each set of dice from both seats
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur match level:4 level:1 --games 1000 --seed 1
  ur match expectimax:4 perfect --games 1000 --adjust")]
pub struct Args {
    #[arg(help = players::help("The player whose score is reported"))]
    a: String,
    /// Its opponent
    b: String,
    /// How many games to play; an odd number is rounded up
    #[arg(long, value_name = "N", default_value_t = 1000, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The most positions that a search may visit, for each level or network that has no budget of its own
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    budget: Option<u64>,
    /// Also take the luck out of the score, and give each player's mean regret, by the solved table
    #[arg(long)]
    adjust: bool,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    table: TableOption,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: Args) -> Result<()> {
    let (rules, seed) = (args.rules.get(), args.seed.get()?);
    let [a, b] = specs(&args)?;
    let (a, b) = (Player::new(a)?, Player::new(b)?);
    let tables = Tables::new(args.table.path, args.threads);
    if tables.named.is_some() {
        // A wrong file is reported even if nobody needs it.
        tables.table(rules)?;
        if !args.adjust && !a.needs_table(rules) && !b.needs_table(rules) {
            output::note_unused("--table", "without --adjust or the player perfect");
        }
    }
    tables.prepare_all(&[&a, &b], rules)?;
    let table = args.adjust.then(|| tables.table(rules)).transpose()?;
    let mut contest = Match::new(rules, args.games, seed.clone());
    if let Some(table) = &table {
        contest = contest.adjusted_by(&**table);
    }
    let score = progress::watched("Playing", args.threads, |job| contest.play(&a, &b, job))?;
    let (names, seed) = ([a.name(), b.name()], seed_text(&seed));
    if args.json.wanted {
        return output::line(to_json(score, names, &rules.to_string(), &seed));
    }
    let (games, rules) = (grouped(score.games()), rules.short_form());
    output::line(format_args!("{a} against {b}: {games} games of {rules}, seed {seed}"))?;
    output::print(to_text(score, names))
}

/// The two players, with `--budget` given to each that takes one.
fn specs(args: &Args) -> Result<[PlayerSpec; 2]> {
    let mut pair: [PlayerSpec; 2] = [args.a.parse()?, args.b.parse()?];
    let Some(budget) = args.budget else { return Ok(pair) };
    let takes_budget = |spec: &PlayerSpec| spec.under(args.rules.get()).takes_budget();
    if !pair.iter().any(takes_budget) {
        return Err(Failure::new("--budget is for a level or network that has no budget of its own"));
    }
    for spec in pair.iter_mut().filter(|spec| takes_budget(spec)) {
        *spec = spec.with_budget(budget)?;
    }
    Ok(pair)
}

fn to_json(score: Score, [a, b]: [&str; 2], rules: &str, seed: &str) -> serde_json::Value {
    let mut object = json!({
        "a": a, "b": b, "rules": rules, "seed": seed,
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

fn to_text(score: Score, [a, b]: [&str; 2]) -> String {
    let [a, b] = [a, b].map(output::on_one_line);
    let [wins, losses, draws] = [score.wins(), score.losses(), score.draws()].map(grouped);
    let drawn = if score.draws() > 0 { format!(", drew {draws}") } else { String::new() };
    let rate = rate_text(score.win_rate(), [score.ci95_low(), score.ci95_high()], 2);
    let mut text = format!("{a} won {wins}{drawn} and lost {losses}: {rate}\n");
    if let Some(adjusted) = score.adjusted() {
        let rate = rate_text(adjusted.win_rate, [adjusted.ci95_low, adjusted.ci95_high], 3);
        let [ours, theirs] = adjusted.mean_regret.map(|share| 100.0 * share);
        text += &format!("Adjusted for luck: {rate}\n");
        text += &format!("Mean regret, in points a decision: {a} {ours:.4}, {b} {theirs:.4}\n");
    }
    text
}

/// Such as `86.60% (95% interval 84.14 to 88.73)`.
pub fn rate_text(rate: f64, [low, high]: [f64; 2], decimals: usize) -> String {
    // The ends are rounded outwards, so that a long match never shows an interval without width.
    let unit = 10f64.powi(decimals as i32);
    let (low, high) = ((100.0 * low * unit).floor() / unit, (100.0 * high * unit).ceil() / unit);
    format!("{:.decimals$}% (95% interval {low:.decimals$} to {high:.decimals$})", 100.0 * rate)
}
