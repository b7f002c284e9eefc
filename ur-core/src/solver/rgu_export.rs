//! Writes a table as an [`.rgu` file](super::rgu).

use std::{
    io::{self, Write},
    path::Path,
};

use serde_json::json;

use super::{
    Table,
    rgu::{MAGIC, VERSION},
    rgu_keys::Keys,
};
use crate::{Job, Position, Result, Rules, board::Settings, files};

const ENTRIES_AT_ONCE: usize = 1 << 16;

impl Table {
    /// Fails if [`save_rgu`](Self::save_rgu) would refuse a table of these rules, which saves solving them first.
    pub fn check_rgu_rules(rules: Rules) -> Result<()> {
        Settings::of(rules).map(drop)
    }

    /// Writes the table as an `.rgu` file of `percent16` values, three times the size of our own.
    ///
    /// Fails for dice that RoyalUr.net does not have. Progress is in keys and values written.
    pub fn save_rgu(&self, path: impl AsRef<Path>, job: &Job) -> Result<()> {
        let header = json!({"value_type": "percent16", "game_settings": Settings::of(self.rules())?}).to_string();
        self.verify_checksum(job)?;
        let keys = Keys::new(self.rules(), self.rules().pieces());
        let counts = count_maps(&keys, job)?;
        files::replace(path.as_ref(), |file| {
            file.write_all(&[MAGIC, &[VERSION], &(header.len() as u32).to_be_bytes(), header.as_bytes()].concat())?;
            file.write_all(&(counts.len() as u32).to_be_bytes())?;
            for count in &counts {
                file.write_all(&count.to_be_bytes())?;
            }
            let (mut done, total) = (0, 2 * self.positions());
            let mut advance = |entries: usize| {
                done += entries as u64;
                job.report(done, total).map_err(io::Error::other)
            };
            write_entries(file, &keys, &mut advance, |key, _| (key as u32).to_be_bytes())?;
            write_entries(file, &keys, &mut advance, |_, position| {
                u16::from_le_bytes(self.stored(position)).to_be_bytes()
            })
        })
    }
}

/// How many keys each map holds.
fn count_maps(keys: &Keys, job: &Job) -> Result<Vec<u32>> {
    let mut counts = vec![0u32; (keys.start() >> 32) as usize + 1];
    keys.for_each(|key, _| {
        let count = &mut counts[(key >> 32) as usize];
        *count += 1;
        if (*count as usize).is_multiple_of(ENTRIES_AT_ONCE) { job.check() } else { Ok(()) }
    })?;
    Ok(counts)
}

/// Writes what `field` makes of each key and its position.
fn write_entries<const SIZE: usize>(
    file: &mut dyn Write,
    keys: &Keys,
    advance: &mut dyn FnMut(usize) -> io::Result<()>,
    field: impl Fn(u64, Position) -> [u8; SIZE],
) -> io::Result<()> {
    let (mut pending, last) = (Vec::with_capacity(ENTRIES_AT_ONCE), keys.start());
    keys.for_each(|key, position| {
        pending.push(field(key, position));
        if pending.len() == ENTRIES_AT_ONCE || key == last {
            file.write_all(pending.as_flattened())?;
            advance(pending.len())?;
            pending.clear();
        }
        Ok(())
    })
}
