//! `ur convert`.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use ur_core::{Game, Record, files};

use crate::{
    failure::{Failure, Result},
    options::unreadable_input,
    output,
};

/// Write a saved game in another format
#[derive(clap::Args)]
#[command(after_help = "What the new format cannot hold is named on the standard error.

Examples:
  ur convert game.ur --to json
  ur convert royalur-net.json --to record --out game.ur")]
pub struct Args {
    /// A record or a RoyalUr.net game, or - for one on the standard input
    file: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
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
    let (game, unread) = load(&args.file)?;
    let (text, unwritten) = match args.to {
        Format::Record => (game.to_record().to_string(), game.dropped_by_record()),
        Format::Json => (game.to_json()?, game.dropped_by_json()),
    };
    match args.out.filter(|path| !output::is_stdout(path)) {
        Some(path) => {
            require_other_file(&path, &args.file)?;
            files::replace(&path, |file| file.write_all(text.as_bytes()))?;
        }
        None => output::print(text)?,
    }
    let dropped = [unread, unwritten].concat();
    if !dropped.is_empty() {
        output::note(format_args!("Dropped in the conversion: {}.", dropped.join(", ")));
    }
    Ok(())
}

fn load(path: &Path) -> ur_core::Result<(Game, Vec<&'static str>)> {
    if path.as_os_str() != "-" {
        return Game::load_with_dropped(path);
    }
    let mut bytes = Vec::new();
    io::stdin().take(Record::LIMIT as u64 + 1).read_to_end(&mut bytes).map_err(unreadable_input)?;
    Game::from_bytes_with_dropped(&bytes)
}

/// Fails if writing `out` would replace the saved game that it was made from.
pub(super) fn require_other_file(out: &Path, game: &Path) -> Result<()> {
    match (out.canonicalize(), game.canonicalize()) {
        (Ok(target), Ok(source)) if target == source && target.is_file() => {
            Err(Failure::new(format_args!("{} is the game itself; name another file to write", out.display())))
        }
        _ => Ok(()),
    }
}
