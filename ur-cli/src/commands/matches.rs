//! `ur match`.

use serde_json::json;
use ur_core::{PlayedGame, Score, Side};

use super::contest::{Terms, score_json};
use crate::{
    failure::Result,
    options::Json,
    output::{self, grouped},
    players, progress,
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
    #[command(flatten)]
    terms: Terms,
    /// First write a line for each game, which in JSON has the game's record
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: Args) -> Result<()> {
    let contest = args.terms.contest(&[&args.a, &args.b])?;
    let [a, b] = [0, 1].map(|index| &contest.players[index]);
    let (score, games) = progress::watched("Playing", args.terms.threads, |job| match args.list {
        true => contest.games().play_and_keep(a, b, job),
        false => contest.games().play(a, b, job).map(|score| (score, Vec::new())),
    })?;
    let names = [a.name(), b.name()];
    if args.json.wanted {
        games.iter().try_for_each(|game| output::line(game_json(game)))?;
        return output::line(contest.with_terms(score_json(score, names)));
    }
    games.iter().try_for_each(|game| output::line(game_text(game, names)))?;
    output::line(format_args!("{a} against {b}: {}", contest.to_text(score.games())))?;
    output::print(to_text(score, names))
}

fn game_json(game: &PlayedGame) -> serde_json::Value {
    let mut object = json!({
        "number": game.number(), "side_a": game.side().name(), "winner": game.winner().map(Side::name),
        "plies": game.plies(), "record": game.game().to_record().to_string(),
    });
    if let Some([a, b]) = game.regret() {
        (object["regret_a"], object["regret_b"]) = (a.into(), b.into());
    }
    object
}

fn game_text(game: &PlayedGame, names: [&str; 2]) -> String {
    let won = |side: Side| format!("{} won as {side}", names[usize::from(side != game.side())]);
    format!("Game {}: {} in {} plies", game.number(), game.winner().map_or("drawn".into(), won), game.plies())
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
