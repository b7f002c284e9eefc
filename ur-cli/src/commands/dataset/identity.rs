//! How a stopped run is recognised: by its dataset's metadata, and by what was in the files that its players read.

use std::{
    fs::File,
    hash::Hasher,
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
};

use siphasher::sip::SipHasher13;
use ur_core::{Error, Result};

use super::parts::Metadata;

/// Begins the key of a file's checksum.
const FILE_KEY: &str = "the file of ";

/// The metadata with a checksum of each file. A pipe cannot be read a second time, so it has none.
pub fn with_files(mut metadata: Metadata, files: &[(&str, PathBuf)]) -> Result<Metadata> {
    for (reader, path) in files.iter().filter(|(_, path)| path.is_file()) {
        let checksum = checksum(path).map_err(|cause| Error::io("read", path, cause))?;
        metadata.insert(format!("{FILE_KEY}{reader}"), checksum.to_string());
    }
    Ok(metadata)
}

pub fn without_files(mut identity: Metadata) -> Metadata {
    identity.retain(|key, _| !key.starts_with(FILE_KEY));
    identity
}

/// How the stopped run differs from this one and what to do, as words that follow `a stopped run`.
pub fn difference(stopped: &Metadata, current: &Metadata) -> Option<String> {
    let key = stopped.keys().chain(current.keys()).find(|&key| stopped.get(key) != current.get(key))?;
    let [then, now] = [stopped, current].map(|identity| identity.get(key).map_or("none", String::as_str));
    Some(match key.as_str() {
        "positions_crc32" => "with other positions; put the list back as it was".to_owned(),
        key if key.starts_with(FILE_KEY) => format!("since which {key} has changed; put it back as it was"),
        key => format!("with {key} {then}, not {now}; repeat that command"),
    })
}

/// Not a CRC-32, which is the same for all files that end in their own.
fn checksum(path: &Path) -> io::Result<u64> {
    let (mut file, mut hasher) = (BufReader::with_capacity(1 << 20, File::open(path)?), SipHasher13::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.write(bytes);
        let count = bytes.len();
        file.consume(count);
    }
    Ok(hasher.finish())
}
