//! The person's profile in the state folder. No fault in it may cost a game.

use std::{fs, path::PathBuf};

use ur_core::{Error, ErrorKind, coach::Profile, files};

use crate::{
    autosave,
    failure::{Failure, Result},
    output,
    save_file::SaveFile,
};

const FILE: &str = "profile.json";

/// What is in its place. Before there is one, it is sound and empty.
enum Found {
    Sound(Profile),
    Damaged(PathBuf, Error),
}

/// It fails for one that cannot be read, or is from a later release, and so must not be written either.
fn find() -> Result<Found> {
    let path = autosave::folder()?.join(FILE);
    if !path.is_file() {
        return Ok(Found::Sound(Profile::default()));
    }
    match Profile::from_bytes(SaveFile::read(&path)?.content()) {
        Ok(profile) => Ok(Found::Sound(profile)),
        Err(error) if error.kind() == ErrorKind::Unsupported => Err(error.at(path.display()).into()),
        Err(error) => Ok(Found::Damaged(path, error)),
    }
}

/// Empty if there is none yet. `None`, with a note, if it cannot be used.
pub fn load() -> Option<Profile> {
    let cause = match find() {
        Ok(Found::Sound(profile)) => return Some(profile),
        Ok(Found::Damaged(path, error)) => error.at(path.display()).to_string(),
        Err(Failure::Message(cause)) => cause,
        Err(_) => return None,
    };
    output::note(format_args!("Your profile is not used: {cause}."));
    None
}

/// Changes it as it is now, since another game may have done so too. A damaged one is set aside first.
pub fn update(change: impl FnOnce(&mut Profile)) -> Result<()> {
    let mut profile = match find()? {
        Found::Sound(profile) => profile,
        Found::Damaged(path, _) => {
            fs::rename(&path, path.with_extension("damaged")).map_err(|cause| Error::io("rename", &path, cause))?;
            Profile::default()
        }
    };
    change(&mut profile);
    Ok(files::replace(&autosave::file_to_write(FILE)?, |file| writeln!(file, "{}", profile.to_json()))?)
}
