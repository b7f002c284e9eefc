//! Files for the readers that take only a path.

use std::{env, fs, path::PathBuf};

/// Puts `bytes` in a file of this name, in a folder that only fuzzing uses.
pub fn with_contents(name: &str, bytes: &[u8]) -> PathBuf {
    let path = vacant(name);
    fs::write(&path, bytes).unwrap();
    path
}

/// A path in that folder, with nothing at it. An open table must be replaced, not overwritten.
pub fn vacant(name: &str) -> PathBuf {
    let program = env::current_exe().unwrap();
    let folder = program.with_extension("files");
    fs::create_dir_all(&folder).unwrap();
    fs::remove_file(folder.join(name)).ok();
    folder.join(name)
}
