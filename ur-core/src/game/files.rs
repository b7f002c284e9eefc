//! A game to and from a file.

use std::path::Path;

use super::{Game, Record};
use crate::{Result, files};

/// How a game is written. Reading needs no format, since the text shows which it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameFormat {
    /// Our own [record](Record), a line for each turn.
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

impl Game {
    /// Reads a file by [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with_dropped(path).map(|(game, _)| game)
    }

    /// Reads a file by [`from_bytes_with_dropped`](Self::from_bytes_with_dropped).
    pub fn load_with_dropped(path: impl AsRef<Path>) -> Result<(Self, Vec<&'static str>)> {
        let path = path.as_ref();
        Self::from_bytes_with_dropped(&files::read_up_to(path, Record::LIMIT)?)
            .map_err(|error| error.at(path.display()))
    }

    /// Writes the game's record, whatever the file is called. A failure leaves an existing file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_as(path, GameFormat::Record)
    }

    /// Writes the game in a format, such as the one that [its file's name implies](GameFormat::of_path).
    ///
    /// A failure leaves an existing file as it was.
    pub fn save_as(&self, path: impl AsRef<Path>, format: GameFormat) -> Result<()> {
        let text = match format {
            GameFormat::Record => self.to_record().to_string(),
            GameFormat::Json => self.to_json()?,
        };
        files::replace(path.as_ref(), |file| file.write_all(text.as_bytes()))
    }
}
