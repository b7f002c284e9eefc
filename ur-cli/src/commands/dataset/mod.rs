//! `ur dataset`.

mod csv;
mod destination;
mod format;
mod journal;
mod pages;
mod parquet;
mod positions;
mod recipe;

use std::path::PathBuf;

use serde_json::json;
use ur_core::{Job, dataset::Rows};

use crate::{
    failure::{Failure, Result},
    interrupt::Deferral,
    options::{Json, Threads},
    output::{self, grouped},
    progress,
};
use destination::Destination;
use format::{Encoder, Format};
use recipe::Recipe;

/// Write labelled moves as CSV or Parquet, like the Expectimax Depth 8 dataset
#[derive(clap::Args)]
#[command(mut_arg("player", |player| player.help(PLAYER_HELP)))]
#[command(after_help = "A run that was stopped goes on when the same command is given again.

Examples:
  ur dataset --games 30000 --seed 1 --out moves.parquet
  ur dataset --games 1000 --seed 1 --player perfect --extra --shard 2/8 --out part-2.csv
  ur dataset --positions mine.txt --forced --out labelled.csv")]
pub struct Args {
    /// The file to write, or - for the standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    recipe: recipe::Options,
    /// The file's format [default: parquet for a name that ends so, or else csv]
    #[arg(long)]
    format: Option<Format>,
    /// Discard a stopped run instead of going on with it
    #[arg(long)]
    restart: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
}

const PLAYER_HELP: &str = "Who values and ranks the moves, such as level:4 or perfect [default: expectimax:8]";

pub fn run(args: Args) -> Result<()> {
    let format = args.format.map_or_else(|| Format::of_name(&args.out), Ok)?;
    let mut destination = Destination::open(&args.out, args.restart)?;
    let recipe = Recipe::new(&args.recipe, format, destination.stopped_recipe())?;
    recipe.refuse_to_overwrite(&args.recipe, &args.out)?;
    let encoder = Encoder::new(format, recipe.schema, &recipe.description);
    destination.require_same(&recipe.description)?;
    recipe.ready(&args.recipe, args.threads)?;

    let _deferral = Deferral::begin();
    match write(&args, &recipe, &encoder, &mut destination) {
        Err(failure) if destination.can_resume() => {
            if matches!(failure, Failure::Interrupted) {
                output::note("Stopped. The same command will go on from here.");
            }
            return Err(failure.advising("once that is put right, the same command will go on from here"));
        }
        written => written?,
    }
    report(&args, &recipe, &destination)
}

fn write(args: &Args, recipe: &Recipe, encoder: &Encoder, destination: &mut Destination) -> Result<()> {
    destination.begin(&recipe.description, encoder)?;
    let games = recipe.dataset.games();
    let first = destination.entries().last().map_or(games.start, |entry| entry.next_game);
    if first > games.start {
        let (done, all) = (grouped(first - games.start), recipe.amount(games.end - games.start));
        output::note(format_args!("Going on after {done} of {all}."));
    }
    let rest = recipe.dataset.clone().resumed_at(first)?;
    let mut rows = progress::watched("Preparing", args.threads, |job| rest.rows(job))?;
    progress::watched("Writing", args.threads, |job| copy(&mut rows, encoder, destination, job))?;
    Ok(destination.finish(encoder)?)
}

fn copy(rows: &mut Rows, encoder: &Encoder, destination: &mut Destination, job: &Job) -> ur_core::Result<()> {
    while let Some(batch) = rows.next_batch(job)? {
        destination.append(encoder.encode(&batch, job.threads()), &batch, rows.next_game())?;
    }
    Ok(())
}

fn report(args: &Args, recipe: &Recipe, destination: &Destination) -> Result<()> {
    let (entries, games) = (destination.entries(), recipe.dataset.games());
    let (rows, games) = (entries.iter().map(|entry| entry.rows).sum::<u64>(), games.end - games.start);
    let silent = games - entries.iter().map(|entry| entry.games_with_rows).sum::<u64>();
    if silent > 0 && !recipe.plays_games() {
        let why = "for want of a choice of moves or as a repeat; see --forced and --keep-duplicates";
        output::note(format_args!("No rows for {}, {why}.", recipe.amount(silent)));
    }
    let (to_stdout, name) = (output::is_stdout(&args.out), args.out.display().to_string());
    let line = if args.json.wanted {
        let mut object = json!(recipe.description);
        (object["rows"], object["out"]) = (rows.into(), name.into());
        object.to_string()
    } else {
        let seed = recipe.description.get("seed").map(|seed| format!(", seed {}", journal::text_of(seed)));
        let (rows, games, place) = (grouped(rows), recipe.amount(games), if to_stdout { "the output" } else { &name });
        output::on_one_line(&format!("Wrote {rows} rows from {games} to {place}{}", seed.unwrap_or_default()))
    };
    if to_stdout {
        output::note(line);
        return Ok(());
    }
    output::line(line)
}
