//! The positions that a caller gives in place of games.

use std::sync::OnceLock;

use crate::{Detail, Error, Position, Result, Roll, Rules};

/// Checked positions, each for one roll or for all.
#[derive(Debug)]
pub(super) struct Given {
    pub items: Vec<(Position, Option<Roll>)>,
    checksum: OnceLock<u32>,
}

impl Given {
    pub fn new(rules: Rules, items: Vec<(Position, Option<Roll>)>) -> Result<Self> {
        for (index, &(position, roll)) in items.iter().enumerate() {
            check(rules, position, roll)
                .map_err(|error| error.at(format_args!("item {index}")).with(Detail::Index(index)))?;
        }
        Ok(Self { items, checksum: OnceLock::new() })
    }

    /// The CRC-32 of each position's code and roll. It is kept, since C asks for the metadata once for each key.
    pub fn checksum(&self) -> u32 {
        *self.checksum.get_or_init(|| {
            let (mut hasher, mut bytes) = (crc32fast::Hasher::new(), Vec::new());
            // The hasher is quick only on long runs of bytes.
            for items in self.items.chunks(1024) {
                bytes.clear();
                for (position, roll) in items {
                    bytes.extend(position.code().to_le_bytes());
                    bytes.push(roll.map_or(u8::MAX, Roll::steps));
                }
                hasher.update(&bytes);
            }
            hasher.finalize()
        })
    }
}

fn check(rules: Rules, position: Position, roll: Option<Roll>) -> Result<()> {
    if position.rules != rules {
        let (own, rules) = (position.rules.short_form(), rules.short_form());
        return Err(Error::bad_argument(format!("'{position}' is a position of {own}, not of {rules}")));
    }
    if let Some(roll) = roll {
        rules.check_roll(roll)?;
    }
    position.require_no_strays().map(drop)
}
