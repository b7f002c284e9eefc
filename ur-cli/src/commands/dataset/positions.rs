//! The file of `--positions`.

use std::{fs::File, path::Path};

use ur_core::{Error, ErrorKind, Position, Result, Rules, machine::memory_available};

use crate::{
    lines::Lines,
    output::grouped,
    position_list::{self, Given, Parser},
};

/// Asking the system for its free memory is not worth it for fewer.
const CHECK_EVERY: usize = 1 << 16;
/// The list may double, and the dataset makes a copy of it.
const BYTES_TO_COME: usize = 3 * size_of::<Given>();

/// The positions in a file, or in the standard input if `path` is `-`.
pub fn read(path: &Path, rules: Rules) -> Result<Vec<Given>> {
    if path == Path::new("-") {
        return collect(Lines::of_stdin()?, rules);
    }
    let file = File::open(path).map_err(|cause| Error::io("read", path, cause))?;
    collect(Lines::new(file, path)?, rules).map_err(|error| error.at(path.display()))
}

fn collect(lines: Lines, rules: Rules) -> Result<Vec<Given>> {
    let mut all = Vec::new();
    position_list::read(lines, &Parser::new(rules), |arrived| {
        arrived.iter().try_for_each(|&given| {
            all.push(given);
            require_room(all.len())
        })
    })?;
    if all.is_empty() {
        let message = format!("there is no position, such as '{}'", Position::start(rules));
        return Err(Error::new(ErrorKind::BadFile, message));
    }
    Ok(all)
}

fn require_room(count: usize) -> Result<()> {
    if count.is_multiple_of(CHECK_EVERY) && memory_available().is_some_and(|free| free < (count * BYTES_TO_COME) as u64)
    {
        let message = format!("{} positions do not fit in the free memory; split the list", grouped(count as u64));
        return Err(Error::new(ErrorKind::OutOfMemory, message));
    }
    Ok(())
}
