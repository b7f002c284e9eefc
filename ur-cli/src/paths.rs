//! File names as people give them.

use std::{
    env,
    io::{self, Read},
    path::{self, Path, PathBuf},
};

use same_file::Handle;
use ur_core::{Game, Player, Record, Rules, files, solver::Table};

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

/// The files that a command reads, so that it writes over none of them.
#[derive(Clone, Default)]
pub struct Inputs(Vec<(&'static str, PathBuf)>);

impl Inputs {
    /// Adds a file with its role, such as `game`. `-` is whatever file the standard input comes from.
    pub fn with(mut self, role: &'static str, path: Option<impl Into<PathBuf>>) -> Self {
        self.0.extend(path.map(|path| (role, path.into())));
        self
    }

    /// Adds the table that was named, or else the one that the cache has or may get.
    pub fn with_table(self, named: Option<&Path>, rules: Rules) -> Self {
        self.with("table", named.map(Path::to_owned).or_else(|| Table::cache_path(rules).ok()))
    }

    /// Adds the table or network that a player names.
    pub fn with_player(self, player: &Player) -> Self {
        self.with("player's file", player.spec().file())
    }

    /// Fails if writing `out` would replace one of them, by any name or link.
    pub fn require_apart(&self, out: &Path) -> Result<()> {
        let is_out = |input: &Path| if input == Path::new("-") { feeds_stdin(out) } else { is_same_file(input, out) };
        let Some((role, _)) = self.0.iter().find(|(_, input)| is_out(input)) else { return Ok(()) };
        Err(Failure::new(format_args!("{} is an input, the {role} itself; name another file to write", out.display())))
    }
}

/// Whether two names lead to one regular file, which need not exist yet.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.exists() || b.exists() {
        // Opening a pipe would wait for a writer.
        return a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    }
    let place = |path: &Path| {
        let path = path::absolute(files::follow_links(path)).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    place(a).is_some_and(|found| Some(found) == place(b))
}

fn feeds_stdin(path: &Path) -> bool {
    path.is_file() && matches!((Handle::stdin(), Handle::from_path(path)), (Ok(stdin), Ok(file)) if stdin == file)
}

/// A name that was typed during a game, without any quotes around it, and with `~/` for the home folder.
///
/// It is not split as a shell would, since `my game.ur`, `Ann's.ur` and `C:\games\a.ur` each name one file as they are.
pub fn typed_path(typed: &str) -> PathBuf {
    let unquoted = ['"', '\''].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    let name = unquoted.unwrap_or(typed);
    match (name.strip_prefix('~').and_then(|rest| rest.strip_prefix(path::is_separator)), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => name.into(),
    }
}
