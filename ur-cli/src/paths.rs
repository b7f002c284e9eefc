//! File names as people give them.

use std::{
    env,
    io::{self, Read},
    path::{Path, PathBuf},
};

use ur_core::{Game, Record};

use crate::{
    failure::{Failure, Result},
    options::unreadable_input,
};

/// Reads a saved game from a file, or from the standard input if `path` is `-`. Also lists what was dropped from it.
pub fn load_game(path: &Path) -> Result<(Game, Vec<&'static str>)> {
    if path.as_os_str() == "-" {
        let mut bytes = Vec::new();
        io::stdin().take(Record::LIMIT as u64 + 1).read_to_end(&mut bytes).map_err(unreadable_input)?;
        return Ok(Game::from_bytes_with_dropped(&bytes)?);
    }
    Ok(Game::load_with_dropped(path)?)
}

/// Fails if writing `out` would replace the saved game that it was made from.
pub fn require_other_file(out: &Path, game: &Path) -> Result<()> {
    match (out.canonicalize(), game.canonicalize()) {
        (Ok(target), Ok(source)) if target == source && target.is_file() => {
            Err(Failure::new(format_args!("{} is the game itself; name another file to write", out.display())))
        }
        _ => Ok(()),
    }
}

/// A name that was typed during a game, without any quotes around it, and with `~/` for the home folder.
///
/// It is not split as a shell would, since `my game.ur`, `Ann's.ur` and `C:\games\a.ur` each name one file as they are.
pub fn typed_path(typed: &str) -> PathBuf {
    let unquoted = ['"', '\''].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    let name = unquoted.unwrap_or(typed);
    match (name.strip_prefix("~/"), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => name.into(),
    }
}
