//! What a file records of the recipe that made it.

use std::{collections::BTreeMap, fmt};

use super::{Dataset, Schema, recipe::Source};
use crate::{Player, PlayerSpec};

/// A value in [`Dataset::metadata`]. It displays as the text that a Parquet file holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MetadataValue {
    /// Displayed without quotes.
    Text(String),
    /// A count or a checksum.
    Number(u64),
    /// Displayed as `true` or `false`.
    Boolean(bool),
    /// Displayed like `[99,255]`.
    Bytes(Vec<u8>),
}

impl fmt::Display for MetadataValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Boolean(boolean) => boolean.fmt(f),
            Self::Bytes(bytes) => write!(f, "[{}]", bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(",")),
        }
    }
}

impl Dataset {
    /// Everything that decides the rows and their columns, by name. More keys may be added.
    ///
    /// | Keys | Present |
    /// |---|---|
    /// | `version`, `rules`, `player`, `forced`, `keep_duplicates`, `form`, `extra`, `shard` | always |
    /// | `games`, `seed`, `light`, `dark` | for games |
    /// | `seed_bytes` | for a seed that is not UTF-8, which has U+FFFD in `seed` |
    /// | `positions`, `positions_crc32` | for given positions |
    ///
    /// `shard` counts from 1 here, as in `2/8`. Resuming changes nothing.
    pub fn metadata(&self, schema: Schema) -> BTreeMap<&'static str, MetadataValue> {
        use MetadataValue::{Boolean, Bytes, Number, Text};
        let (shard_index, shard_count) = self.shard;
        let mut metadata = BTreeMap::from([
            ("version", Text(env!("CARGO_PKG_VERSION").into())),
            ("rules", Text(self.rules.to_string())),
            ("player", Text(recorded_name(&self.labeller))),
            ("forced", Boolean(self.forced_moves)),
            ("keep_duplicates", Boolean(self.duplicates)),
            ("form", Text(schema.form().name().into())),
            ("extra", Boolean(schema.has_extra_columns())),
            ("shard", Text(format!("{}/{shard_count}", shard_index + 1))),
        ]);
        match &self.source {
            Source::Games { count, seed } => {
                metadata.extend([
                    ("games", Number((*count).into())),
                    ("seed", Text(String::from_utf8_lossy(seed.as_bytes()).into())),
                    ("light", Text(recorded_name(&self.players.light))),
                    ("dark", Text(recorded_name(&self.players.dark))),
                ]);
                if str::from_utf8(seed.as_bytes()).is_err() {
                    metadata.insert("seed_bytes", Bytes(seed.as_bytes().into()));
                }
            }
            Source::Positions(given) => metadata.extend([
                ("positions", Number(given.items.len() as u64)),
                ("positions_crc32", Number(given.checksum().into())),
            ]),
        }
        metadata
    }
}

/// Readers tell the utilities' scale from the name, so the caller's own `network` must not pass for ours.
fn recorded_name(player: &Player) -> String {
    match player.name().parse::<PlayerSpec>() {
        Ok(namesake) if namesake.kind() != player.spec().kind() => format!("{player} (custom)"),
        _ => player.name().into(),
    }
}
