//! The formats in which a game can be saved.

use std::path::Path;

/// How a game is written. Reading needs no format, since the text shows which it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameFormat {
    /// Our own [record](super::Record), a line for each turn.
    Record,
    /// Version 2 of RoyalUr.net's JSON.
    Json,
}

impl GameFormat {
    /// The format that a file's name implies: JSON if it ends in `.json`, in any letter case, and otherwise a record.
    pub fn of_path(path: impl AsRef<Path>) -> Self {
        let name = path.as_ref().as_os_str().as_encoded_bytes().to_ascii_lowercase();
        if name.ends_with(b".json") { Self::Json } else { Self::Record }
    }
}
