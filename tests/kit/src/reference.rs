//! Other implementations' outputs, read in place from `../shared/reference` beside the repository.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

/// The path of a reference file, or `None` where the folder is absent, and then the test counts as skipped.
pub fn path(name: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/reference");
    if folder.is_dir() {
        return Some(folder.join(name));
    }
    crate::skip("there is no ../shared/reference folder");
    None
}

/// The cases of a reference file in JSON Lines. Where the folder is absent there are none, as for [`path`].
pub fn cases(name: &str) -> Vec<Value> {
    path(name).map(|path| read_cases(&path)).unwrap_or_default()
}

/// The cases of a file in JSON Lines, which must have some.
pub fn read_cases(path: &Path) -> Vec<Value> {
    let text = fs::read_to_string(path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
    assert!(!text.is_empty(), "{} is empty", path.display());
    text.lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect()
}
