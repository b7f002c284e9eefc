//! `ur convert`.

use std::path::PathBuf;

use ur_core::GameFormat;

use crate::{
    failure::Result,
    output,
    paths::{Inputs, load_game},
};

/// Write a saved game in another format
#[derive(clap::Args)]
#[command(after_help = "What the new format cannot hold is named on the standard error.

Examples:
  ur convert game.ur --to json
  ur convert royalur-net.json --out game.ur")]
pub struct Args {
    /// A record or a RoyalUr.net game, or - for one on the standard input
    file: PathBuf,
    /// The format to write [default with --out: json if its name ends in .json, or else record]
    #[arg(long, value_name = "FORMAT", ignore_case = true, required_unless_present = "out")]
    to: Option<Format>,
    /// The file to write [default: the standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Our own text, a line for each turn
    Record,
    /// RoyalUr.net's JSON, version 2
    Json,
}

pub fn run(args: Args) -> Result<()> {
    let (game, dropped_in_reading) = load_game(&args.file)?;
    let format = match (args.to, &args.out) {
        (Some(Format::Record), _) => GameFormat::Record,
        (Some(Format::Json), _) => GameFormat::Json,
        (None, out) => GameFormat::of_path(out.as_ref().expect("one of --to and --out is required")),
    };
    let is_json = format == GameFormat::Json;
    match args.out.filter(|path| !output::is_stdout(path)) {
        Some(path) => {
            Inputs::default().with("game", Some(&args.file)).require_apart(&path)?;
            game.save_as(&path, format)?;
        }
        None if is_json => output::verbatim(game.to_json()?)?,
        None => output::verbatim(game.to_record())?,
    }
    let dropped_in_writing = if is_json { game.dropped_by_json() } else { game.dropped_by_record() };
    let dropped = [dropped_in_reading, dropped_in_writing].concat();
    if !dropped.is_empty() {
        output::note(format_args!("Dropped in the conversion: {}.", dropped.join(", ")));
    }
    Ok(())
}
