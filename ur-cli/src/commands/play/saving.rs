//! Saving, so that no game is lost by accident.
//!
//! A game on a terminal that is in no file of the user's is autosaved. Where that fails, or the moves came through a
//! pipe, its record is printed on leaving. One that ends there is always autosaved, to count among the person's games.

use std::{
    mem,
    path::{Path, PathBuf},
};

use ur_core::{
    Game, Record,
    files::{self, decode_text},
};

use crate::{
    autosave::{self, Autosave},
    failure::{Failure, Result},
    output::shell_word,
    paths::{Inputs, is_same_file},
    save_file::SaveFile,
    setup::Setup,
};

/// The files of the game in play. Each is written as a record, whatever its name, since JSON would lose the seed.
pub struct Saver {
    /// Whether a person is typing, rather than a script.
    interactive: bool,
    /// The file of `--save`, which is written after every move.
    save_file: Option<Saved>,
    /// The file that this game was resumed from or last saved to on request, unless it is that of `--save`.
    other_file: Option<Saved>,
    /// Whether the file of `--save` was written more recently than the other.
    save_file_is_last: bool,
    /// A file that the person has been warned would be replaced.
    warned_about: Option<PathBuf>,
    autosave: Autosave,
    /// Whether the game has been seen unfinished, so that its end is news.
    was_in_play: bool,
}

/// A file, and the game that it was last given.
struct Saved {
    file: SaveFile,
    record: Record,
}

impl Saved {
    fn write(mut file: SaveFile, game: &Game) -> Result<Self> {
        let record = game.to_record();
        file.write(&record.to_string())?;
        Ok(Self { file, record })
    }

    fn holds(&self, game: &Game) -> bool {
        self.record == game.to_record() && self.file.is_unchanged()
    }

    fn is_at(&self, path: &Path) -> bool {
        self.file.path() == path || is_same_file(self.file.path(), path)
    }
}

impl Saver {
    /// Writes the file of `--save` at once.
    pub fn new(game: &Game, resumed: Option<SaveFile>, save_file: Option<&Path>, interactive: bool) -> Result<Self> {
        let save_file = save_file.map(|path| Saved::write(file_for(game, path)?, game)).transpose()?;
        let other_file = resumed.filter(|_| save_file.is_none()).map(|file| Saved { file, record: game.to_record() });
        let (save_file_is_last, autosave) = (save_file.is_some(), Autosave::new(autosave::UR));
        Ok(Self {
            interactive,
            save_file,
            other_file,
            save_file_is_last,
            warned_about: None,
            autosave,
            was_in_play: !game.is_over(),
        })
    }

    /// The user's files, with the one that was used last in front.
    fn files(&self) -> impl Iterator<Item = &Saved> {
        let (save, other) = (self.save_file.as_ref(), self.other_file.as_ref());
        if self.save_file_is_last { [save, other] } else { [other, save] }.into_iter().flatten()
    }

    /// The user's file that holds the game as it stands.
    fn up_to_date_file(&self, game: &Game) -> Option<&Path> {
        self.files().find(|saved| saved.holds(game)).map(|saved| saved.file.path())
    }

    /// Brings the file of `--save` up to date, or else the autosave. Only a failure of the first is returned.
    pub fn update(&mut self, game: &Game, setup: &Setup) -> Result<()> {
        let written = match self.save_file.as_ref().filter(|saved| !saved.holds(game)) {
            Some(saved) => Saved::write(saved.file.clone(), game).map(|saved| self.keep(saved)),
            None => Ok(()),
        };
        self.was_in_play |= !game.is_over();
        let has_ended_here = self.was_in_play && game.is_over();
        if (self.up_to_date_file(game).is_some() && !has_ended_here) || !has_moves(game) {
            self.autosave.discard();
        } else if self.interactive {
            self.autosave.update(game.to_record().to_string(), setup.to_json()).ok();
        }
        written
    }

    fn keep(&mut self, saved: Saved) {
        self.save_file_is_last = self.save_file.as_ref().is_some_and(|own| own.is_at(saved.file.path()));
        *if self.save_file_is_last { &mut self.save_file } else { &mut self.other_file } = Some(saved);
    }

    /// Saves on request, to the last file unless one is named, and returns the file.
    pub fn save(&mut self, game: &Game, named: Option<PathBuf>, inputs: &Inputs) -> Result<PathBuf> {
        let last = self.files().next().map(|saved| saved.file.path().to_owned());
        let path = named.or(last).ok_or_else(|| Failure::new("name a file, as in: save game.ur"))?;
        inputs.require_apart(&path).map_err(|failure| failure.at("not saved"))?;
        let found = SaveFile::as_found(&path)?;
        require_not_json(&found)?;
        let own = self.files().find(|saved| saved.is_at(&path)).map(|saved| saved.file.clone());
        let replaces_another = path.is_file() && !own.as_ref().is_some_and(SaveFile::is_unchanged);
        if self.interactive && replaces_another && self.warned_about.as_ref() != Some(&path) {
            let warning = format!("the file {} exists: save there again to replace it", path.display());
            self.warned_about = Some(path);
            return Err(Failure::new(warning));
        }
        // A script cannot be asked, so it replaces only games, and does not take its own file back from another.
        if !self.interactive && !found.content().is_empty() && Game::from_bytes(found.content()).is_err() {
            return Err(Failure::new(format_args!("not saved: {} exists, and is not a game", path.display())));
        }
        let file = own.filter(|_| !self.interactive).unwrap_or(found);
        self.keep(Saved::write(file, game).map_err(|failure| failure.at("not saved"))?);
        self.warned_about = None;
        self.autosave.discard();
        Ok(path)
    }

    /// Makes sure that a game which is being left can be found again, and says how. `name` begins the sentence.
    pub fn leave(&mut self, game: &Game, setup: &Setup, name: &str) -> String {
        self.update(game, setup).ok();
        // The next game gets an autosave of its own.
        let mut autosave = mem::replace(&mut self.autosave, Autosave::new(autosave::UR));
        let path = match self.up_to_date_file(game) {
            Some(path) => Some(path.to_owned()),
            None if !has_moves(game) => return String::new(),
            None if self.interactive => autosave.update(game.to_record().to_string(), setup.to_json()).ok(),
            None => None,
        };
        let Some(path) = path else {
            return format!("{name} is not saved. Its record, which ur reads from a file:\n{}", game.to_record());
        };
        let path = shell_word(path);
        if game.is_over() {
            format!("{name} is saved. To go over it:\n  ur review {path}\n")
        } else {
            format!("{name} is saved. To continue it:\n  ur play --resume {path}{}\n", setup.options())
        }
    }

    /// Keeps a new game from being written over the last one, and returns the file of `--save` if that holds it.
    pub fn forget_files(&mut self) -> Option<PathBuf> {
        self.other_file = None;
        self.warned_about = None;
        self.save_file.take().filter(|saved| saved.file.is_unchanged()).map(|saved| saved.file.path().to_owned())
    }
}

/// The file of `--save`, if the game may be written there.
pub fn file_for(game: &Game, path: &Path) -> Result<SaveFile> {
    let file = SaveFile::as_found(path)?;
    require_not_json(&file)?;
    require_replaceable(&file, game)?;
    files::check_writable(path)?;
    Ok(file)
}

/// Fails if writing `game` to `file` would lose an unfinished game, or something that is not a game at all.
fn require_replaceable(file: &SaveFile, game: &Game) -> Result<()> {
    if file.content().is_empty() {
        return Ok(());
    }
    let complaint = match Game::from_bytes(file.content()) {
        Err(_) => "exists and cannot be read as a game: remove it",
        Ok(other) if has_moves(&other) && !other.is_over() && other.to_record() != game.to_record() => {
            "holds an unfinished game: --resume it"
        }
        Ok(_) => return Ok(()),
    };
    Err(Failure::new(format_args!("{} {complaint}, or save elsewhere", file.path().display())))
}

/// A record written over a JSON file would lose whatever else is in it.
fn require_not_json(file: &SaveFile) -> Result<()> {
    let start = &file.content()[..file.content().len().min(256)];
    if decode_text(start).trim_start().starts_with('{') {
        return Err(Failure::new(format_args!("the file {} is JSON: save under a new name", file.path().display())));
    }
    Ok(())
}

/// Whether anyone has moved. Lost turns do not count.
pub fn has_moves(game: &Game) -> bool {
    game.turns().iter().any(|turn| turn.played.is_some())
}
