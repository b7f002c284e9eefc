//! Saving, so that no match is lost by accident. One on a terminal that is in no file of the user's is autosaved.

use std::path::{Path, PathBuf};

use schnapsen_core::{Game, Seat};
use serde_json::json;

use crate::{
    autosave::{self, Autosave},
    failure::{Failure, Result},
    output::shell_word,
    paths::is_same_file,
    save_file::SaveFile,
};

/// What a record does not tell about a match.
pub struct Setup {
    pub seat: Seat,
    /// The opponent's name as it was given, since the usual spelling leaves out a seed.
    pub player: String,
}

impl Setup {
    /// The seat and the opponent that were written beside an autosave.
    pub fn read_beside(record: &Path) -> (Option<Seat>, Option<String>) {
        let object = autosave::setup_beside(record);
        (object["seat"].as_str().and_then(|seat| seat.parse().ok()), object["player"].as_str().map(str::to_owned))
    }
}

pub struct Saver {
    setup: Setup,
    /// Whether a person is typing, rather than a script.
    interactive: bool,
    /// The user's file, which is written after every move.
    file: Option<SaveFile>,
    autosave: Autosave,
}

impl Saver {
    pub fn new(setup: Setup, file: Option<SaveFile>, interactive: bool) -> Self {
        Self { setup, interactive, file, autosave: Autosave::new(autosave::SCHNAPSEN) }
    }

    /// Saves now and after every move, unless that would replace some other file.
    pub fn save_as(&mut self, game: &Game, path: &Path) -> Result<()> {
        let mut file = SaveFile::as_found(path)?;
        let is_own = self.file.as_ref().is_some_and(|own| is_same_file(own.path(), path) && own.is_unchanged());
        if !file.content().is_empty() && !is_own {
            return Err(Failure::new(format_args!("{} already exists; name a new file", path.display())));
        }
        file.write(&game.to_record())?;
        self.file = Some(file);
        self.autosave.discard();
        Ok(())
    }

    /// Brings the user's file up to date, or else the autosave. Only a failure of the first is returned.
    pub fn update(&mut self, game: &Game) -> Result<()> {
        let written = self.write_file(game);
        if matches!(written, Ok(Some(_))) {
            self.autosave.discard();
        } else {
            self.write_autosave(game);
        }
        written.map(drop)
    }

    fn write_file(&mut self, game: &Game) -> Result<Option<PathBuf>> {
        let Some(file) = &mut self.file else { return Ok(None) };
        let record = game.to_record();
        if file.content() != record.as_bytes() || !file.is_unchanged() {
            file.write(&record)?;
        }
        Ok(Some(file.path().to_owned()))
    }

    fn write_autosave(&mut self, game: &Game) -> Option<PathBuf> {
        let setup = json!({ "seat": self.setup.seat.to_string(), "player": self.setup.player });
        let is_wanted = self.interactive && !game.history().is_empty();
        is_wanted.then(|| self.autosave.update(game.to_record(), setup).ok())?
    }

    /// Makes sure that an unfinished match can be found again, and says how. A script that ends as planned, and has
    /// named no file, wants none.
    pub fn leave(&mut self, game: &Game, as_planned: bool) -> String {
        if game.result().is_some() {
            self.autosave.discard();
            return String::new();
        }
        let is_unwanted = self.file.is_none() && (game.history().is_empty() || as_planned && !self.interactive);
        match self.write_file(game).ok().flatten().or_else(|| self.write_autosave(game)) {
            Some(path) => {
                let (path, seat, player) = (shell_word(path), self.setup.seat, shell_word(&self.setup.player));
                let command = format!("ur schnapsen play --resume {path} --seat {seat} --player {player}");
                format!("The match is saved. To continue it:\n  {command}\n")
            }
            None if is_unwanted => String::new(),
            None => {
                format!("The match is not saved. Its record, which --resume reads from a file:\n{}", game.to_record())
            }
        }
    }
}
