//! The file of `--positions`.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use ur_core::{Error, ErrorKind, Position, Result, Rules, machine::memory_available};

use crate::{
    lines::Lines,
    output::{self, grouped},
    position_list::{Given, Reader},
};

/// Asking the system for its free memory is not worth it for fewer.
const CHECK_EVERY: usize = 1 << 16;
/// The list may double, and the dataset makes a copy of it.
const BYTES_TO_COME: usize = 3 * size_of::<Given>();

/// The positions in a file, or in the standard input if `path` is `-`.
pub fn read(path: &Path, rules: Rules) -> Result<Vec<Given>> {
    if path == Path::new("-") {
        return read_from(io::stdin().lock(), rules);
    }
    let unreadable = |cause| Error::io("read", path, cause);
    let mut input = BufReader::new(File::open(path).map_err(unreadable)?);
    input.fill_buf().map_err(unreadable)?;
    read_from(input, rules).map_err(|error| error.at(path.display()))
}

fn read_from(input: impl Read, rules: Rules) -> Result<Vec<Given>> {
    let parse = |text: &str| Position::parse(text, rules);
    let (mut reader, mut given) = (Reader::new(&parse).allowing_a_title(), Vec::new());
    for lines in Lines::new(input) {
        for (number, line) in lines? {
            if let Some(item) = reader.take(number, line)? {
                given.push(item);
                require_room(given.len())?;
            }
        }
    }
    let title = reader.finish()?;
    if given.is_empty() {
        let message = format!("there is no position, such as '{}'", Position::start(rules));
        return Err(Error::new(ErrorKind::BadFile, message));
    }
    match title {
        Some((first, last)) if first < last => {
            output::note(format_args!("Taking lines {first} to {last} for a title."))
        }
        Some((only, _)) => output::note(format_args!("Taking line {only} for a title.")),
        None => {}
    }
    Ok(given)
}

fn require_room(count: usize) -> Result<()> {
    if count.is_multiple_of(CHECK_EVERY) && memory_available().is_some_and(|free| free < (count * BYTES_TO_COME) as u64)
    {
        let message = format!("{} positions do not fit in the free memory; split the list", grouped(count as u64));
        return Err(Error::new(ErrorKind::OutOfMemory, message));
    }
    Ok(())
}
