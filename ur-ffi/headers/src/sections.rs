//! What each section of a header holds, as its `sections.txt` says.

use std::{fs, path::Path};

use crate::Result;

pub struct Section {
    pub title: String,
    /// The constants, types and functions that it holds, unless an earlier section does.
    pub names: Vec<String>,
}

/// The sections in `list`, whose files lie under `sources`.
pub fn read(list: &Path, sources: &Path) -> Result<Vec<Section>> {
    let mut sections: Vec<Section> = Vec::new();
    for line in fs::read_to_string(list)?.lines() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if !line.starts_with(' ') {
            sections.push(Section { title: line.to_owned(), names: Vec::new() });
            continue;
        }
        let names = &mut sections.last_mut().ok_or("a section needs a title")?.names;
        for word in line.split_whitespace() {
            if word.ends_with(".rs") {
                let source = fs::read_to_string(sources.join(word)).map_err(|error| format!("{word}: {error}"))?;
                names.extend(source.lines().filter_map(exported_name).map(str::to_owned));
            } else {
                names.push(word.to_owned());
            }
        }
    }
    Ok(sections)
}

/// The name that a line such as `pub const UR_LIGHT: i32 = 0;` declares.
fn exported_name(line: &str) -> Option<&str> {
    words(line.strip_prefix("pub ")?).find(|word| ["ur_", "UR_", "Ur"].iter().any(|prefix| word.starts_with(prefix)))
}

/// The identifiers in a line of Rust or C.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}
