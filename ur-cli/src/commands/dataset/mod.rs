//! `ur dataset`.

mod categories;
mod csv;
mod destination;
mod format;
mod identity;
mod parallel;
mod parquet;
mod parts;
mod positions;
mod recipe;

use std::{ops::Range, path::PathBuf};

use ur_core::dataset::Row;

use crate::{
    failure::{Failure, Result},
    interrupt::Deferral,
    options::{Json, Threads},
    output::{self, grouped},
    progress,
};
use destination::{Destination, Writer};
use format::Format;
use parts::Summary;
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
    let destination = Destination::open(&args.out, args.restart)?;
    let stopped_seed = destination.stopped_run().and_then(|metadata| metadata.get("seed"));
    let recipe = Recipe::new(&args.recipe, format, stopped_seed.map(String::as_str))?;
    recipe.refuse_to_overwrite(&args.recipe, &args.out)?;
    let metadata = recipe.metadata_as_text();
    destination.require_same(&metadata)?;
    let joiner = format.joiner(&recipe.columns, &metadata);
    let files = recipe.ready(&args.recipe, args.threads)?;
    let identity = destination.identify(metadata, &files)?;
    let mut writer = Writer::begin(destination, &identity, joiner, recipe.dataset.games().start)?;

    let _deferral = Deferral::begin();
    match write(&recipe, format, args.threads, &mut writer) {
        Err(failure) if writer.can_resume() => {
            if matches!(failure, Failure::Interrupted) {
                output::note("Stopped. The same command will go on from here.");
            }
            return Err(failure.advising("once that is put right, the same command will go on from here"));
        }
        written => written?,
    }
    report(&args, &recipe, writer.parts())
}

/// Makes the parts that are still missing, one from each batch of rows, and finishes the output.
fn write(recipe: &Recipe, format: Format, threads: Threads, writer: &mut Writer) -> Result<()> {
    let games = recipe.dataset.games();
    let mut next_game = writer.parts().last().map_or(games.start, |part| part.games.end);
    if next_game > games.start {
        let (done, all) = (grouped(next_game - games.start), recipe.amount(games.end - games.start));
        output::note(format_args!("Going on after {done} of {all}."));
    }
    let rest = recipe.dataset.clone().resumed_at(next_game)?;
    let mut rows = progress::watched("Preparing", threads, |job| rest.rows(job))?;
    progress::watched("Writing", threads, |job| {
        while let Some(batch) = rows.next_batch(job)? {
            let summary = summarise(&batch, next_game..rows.next_game());
            writer.append(summary, &format.encode(&recipe.columns, &batch, job.threads()))?;
            next_game = rows.next_game();
        }
        Ok(())
    })?;
    Ok(writer.finish()?)
}

fn summarise(rows: &[Row], games: Range<u64>) -> Summary {
    let games_with_rows = rows.chunk_by(|a, b| a.game_number == b.game_number).count() as u64;
    Summary { games, games_with_rows, rows: rows.len() as u64 }
}

fn report(args: &Args, recipe: &Recipe, parts: &[Summary]) -> Result<()> {
    let rows: u64 = parts.iter().map(|part| part.rows).sum();
    let games = recipe.dataset.games().end - recipe.dataset.games().start;
    let without_rows = games - parts.iter().map(|part| part.games_with_rows).sum::<u64>();
    if without_rows > 0 && !recipe.plays_games() {
        let why = "for want of a choice of moves or as a repeat; see --forced and --keep-duplicates";
        output::note(format_args!("No rows for {}, {why}.", recipe.amount(without_rows)));
    }
    let (to_stdout, name) = (output::is_stdout(&args.out), args.out.display().to_string());
    let line = if args.json.wanted {
        let mut object = recipe.metadata_as_json();
        object["rows"] = rows.into();
        object["out"] = name.into();
        object.to_string()
    } else {
        let seed = recipe.metadata.get("seed").map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let place = if to_stdout { "the output" } else { &name };
        format!("Wrote {} rows from {} to {place}{seed}", grouped(rows), recipe.amount(games))
    };
    if to_stdout {
        output::note(line);
        return Ok(());
    }
    output::line(line)
}
