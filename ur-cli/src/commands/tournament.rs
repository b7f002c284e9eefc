//! `ur tournament`.

use serde_json::{Value, json};
use textwrap::core::display_width;
use ur_core::{Rating, Score, Standings};

use super::contest::{Terms, score_json};
use crate::{
    failure::{Failure, Result},
    options::Json,
    output, players, progress,
};

/// Play everyone against everyone on the same dice, and rate them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur tournament beginner easy medium hard --games 1000 --seed 1
  ur tournament hard expectimax:4 network:1 perfect --games 200 --adjust")]
pub struct Args {
    #[arg(required = true, value_name = "PLAYER", help = players::help("Two or more players"))]
    players: Vec<String>,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: Args) -> Result<()> {
    let contest = args.terms.contest(&Vec::from_iter(args.players.iter().map(String::as_str)))?;
    let names: Vec<_> = contest.players.iter().map(|player| player.name()).collect();
    if let Some((_, twice)) = names.iter().enumerate().find(|(index, name)| names[..*index].contains(name)) {
        return Err(Failure::new(format_args!("{twice} is named twice")));
    }
    let standings =
        progress::watched("Playing", args.terms.threads, |job| contest.games().tournament(&contest.players, job))?;
    let first = standings.score(0, 1).expect("there are two players");
    if args.json.wanted {
        return output::line(contest.with_terms(to_json(&standings, &names, first)));
    }
    output::line(format_args!("Each two players: {}", contest.to_text(first.games())))?;
    output::print(to_text(&standings, &names))?;
    let adjusted = if first.adjusted().is_some() { ", adjusted for luck" } else { "" };
    output::line(format_args!("Scores are the row's, in per cent{adjusted}. The mean Elo is 0."))
}

fn to_json(standings: &Standings, names: &[&str], first: Score) -> Value {
    let rating = |rating: &Rating| {
        json!({
            "player": names[rating.player], "elo": rating.elo,
            "ci95_low": rating.ci95_low, "ci95_high": rating.ci95_high, "win_rate": rating.win_rate,
        })
    };
    let pairings = (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| (a, b)));
    let matches = pairings.filter_map(|(a, b)| Some(score_json(standings.score(a, b)?, [names[a], names[b]])));
    json!({
        "games": first.games(),
        "adjusted": first.adjusted().is_some(),
        "ratings": Value::from_iter(standings.ratings().iter().map(rating)),
        "matches": Value::from_iter(matches),
    })
}

/// The ratings, and beside them the cross table, whose columns are the players by rank.
fn to_text(standings: &Standings, names: &[&str]) -> String {
    let ratings = standings.ratings();
    let heads = ["", "Player", "Elo", "95% interval", "Score"].map(String::from);
    let mut rows = vec![Vec::from_iter(heads.into_iter().chain((1..=ratings.len()).map(|rank| rank.to_string())))];
    let per_cent = |share: f64| format!("{:.1}", 100.0 * share);
    for (rank, rating) in (1..).zip(ratings) {
        // Adding zero turns a negative zero into a positive one.
        let [elo, low, high] =
            [rating.elo.round(), rating.ci95_low.floor(), rating.ci95_high.ceil()].map(|it| it + 0.0);
        let name = output::on_one_line(names[rating.player]);
        let own =
            [rank.to_string(), name, format!("{elo:+}"), format!("{low:+} to {high:+}"), per_cent(rating.win_rate)];
        let against = ratings.iter().map(|other| match standings.score(rating.player, other.player) {
            Some(score) => per_cent(score.adjusted().map_or(score.win_rate(), |adjusted| adjusted.win_rate)),
            None => "-".into(),
        });
        rows.push(own.into_iter().chain(against).collect());
    }
    let width = |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - display_width(text));
        if column == 1 { format!("{text}{padding}") } else { format!("{padding}{text}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ") + "\n").collect()
}
