//! Reads RoyalUr.net's `.rgu` tables: a JSON header, sorted keys in maps, then values. All is big-endian.

use serde::Deserialize;
use serde_json::Value;

use super::{
    Index, Table,
    format::{CERTAIN, Stored, bad_file},
    rgu_keys::Keys,
};
use crate::{
    ErrorKind, Job, Result, Rules,
    board::Settings,
    error::{quoted, require_at_most},
    json::typed,
    machine::memory,
};

/// What a file starts with, before its version.
pub(super) const MAGIC: &[u8] = b"RGU";
pub(super) const VERSION: u8 = 0;
const HEADER_MAX: usize = 1 << 20;
/// Older files lay out their keys for this many pieces, whatever their rules.
const OLDER_LAYOUT_PIECES: u8 = 7;

/// The keys of the header that matter here. It may have others.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct Header {
    game_settings: Option<Settings>,
    value_type: Option<String>,
}

/// The parts of a file, whose lengths agree.
pub(super) struct RguFile<'a> {
    pub rules: Rules,
    /// The number of keys in each map.
    counts: &'a [[u8; 4]],
    /// The low half of each key; the high half is its map's number.
    keys: &'a [[u8; 4]],
    values: Values<'a>,
}

enum Values<'a> {
    Fractions(&'a [[u8; 2]]),
    SinglePercentages(&'a [[u8; 4]]),
    DoublePercentages(&'a [[u8; 8]]),
}

/// The unread rest of a file. Its parts are borrowed, so a false length allocates nothing.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn items<const SIZE: usize>(&mut self, count: u64, what: &str) -> Result<&'a [[u8; SIZE]]> {
        let length = usize::try_from(count).ok().and_then(|count| count.checked_mul(SIZE));
        let bytes = length.and_then(|length| self.0.split_off(..length));
        Ok(bytes.ok_or_else(|| bad_file(format!("the .rgu table is truncated: it ends in its {what}")))?.as_chunks().0)
    }

    fn count(&mut self, what: &str) -> Result<u64> {
        Ok(u32::from_be_bytes(self.items(1, what)?[0]).into())
    }

    fn header(&mut self) -> Result<Header> {
        let [.., version] = self.items::<4>(1, "header")?[0];
        if version != VERSION {
            return Err(bad_file(format!("the .rgu table has version {version}, and this release reads {VERSION}")));
        }
        let length = self.count("header")?;
        let text = self.items::<1>(length, "header")?.as_flattened();
        require_at_most(text.len(), HEADER_MAX, "the header of an .rgu table")?;
        let json: Value =
            serde_json::from_slice(text).map_err(|cause| bad_file(format!("the .rgu header is not JSON: {cause}")))?;
        typed(json, ErrorKind::BadFile).map_err(|error| error.at("the .rgu header"))
    }

    fn values(&mut self, count: u64, value_type: Option<&str>) -> Result<Values<'a>> {
        let name = value_type.unwrap_or("percent16").to_ascii_lowercase();
        match name.as_str() {
            "percent16" => self.items(count, "values").map(Values::Fractions),
            "f32" => self.items(count, "values").map(Values::SinglePercentages),
            "f64" => self.items(count, "values").map(Values::DoublePercentages),
            _ => Err(bad_file(format!("the .rgu value_type is {}, not percent16, f32 or f64", quoted(&name)))),
        }
    }
}

impl<'a> RguFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Reader(bytes);
        let header = reader.header()?;
        let settings = header.game_settings.ok_or_else(|| bad_file("the .rgu header lacks game_settings"))?;
        let rules = settings.rules()?;
        let maps = reader.count("list of maps")?;
        let counts = reader.items(maps, "list of maps")?;
        let entries = counts.iter().map(|count| u64::from(u32::from_be_bytes(*count))).sum();
        let keys = reader.items(entries, "keys")?;
        let values = reader.values(entries, header.value_type.as_deref())?;
        if !reader.0.is_empty() {
            return Err(bad_file("the .rgu table is damaged: it goes on after its values"));
        }
        Ok(Self { rules, counts, keys, values })
    }

    pub fn import(&self, job: &Job) -> Result<Table> {
        let rules = self.rules;
        let (found, wanted) = (self.keys.len() as u64, Index::new(rules).published_count());
        if found != wanted {
            return Err(bad_file(format!(
                "the .rgu table has {found} positions, and {} has {wanted}",
                rules.short_form()
            )));
        }
        memory::require(
            size_of::<Stored>() as u64 * wanted,
            &format!("importing the table for {}", rules.short_form()),
        )?;
        let last_key = self.maps().filter_map(|(high, keys)| Some(whole_key(high, *keys.last()?))).last();
        let mut outcome = Err(bad_file("the .rgu table's keys have an unknown layout: the last is not the start's"));
        // With 4 to 6 pieces both layouts can give the start the same key, so only reading on tells them apart.
        for keys in [rules.pieces(), OLDER_LAYOUT_PIECES].map(|pieces| Keys::new(rules, pieces)) {
            if outcome.is_err() && Some(keys.start()) == last_key {
                outcome = Table::build(Index::new(rules), |index, values| self.fill(&keys, index, values, job));
            }
        }
        outcome
    }

    fn maps(&self) -> impl Iterator<Item = (u64, &'a [[u8; 4]])> {
        let mut keys = self.keys;
        let split = move |count: &[u8; 4]| keys.split_off(..u32::from_be_bytes(*count) as usize).unwrap_or_default();
        (0..).zip(self.counts.iter().map(split))
    }

    /// The keys are as many as the positions, so if they rise and are valid, every value gets set.
    ///
    /// It returns the win chance at the start.
    fn fill(&self, layout: &Keys, index: &Index, values: &mut [Stored], job: &Job) -> Result<f64> {
        let keys = self.maps().flat_map(|(high, keys)| keys.iter().map(move |low| whole_key(high, *low)));
        let (mut previous, mut chance) = (None, 0.0);
        for (entry, key) in keys.enumerate() {
            job.check_at(entry)?;
            let fault = |what| bad_file(format!("the .rgu table is damaged: entry {} {what}", entry + 1));
            if previous.is_some_and(|previous| previous >= key) {
                return Err(fault("is out of order"));
            }
            previous = Some(key);
            let position = layout.position(key).ok_or_else(|| fault("has the key of no position"))?;
            chance = self.chance(entry).ok_or_else(|| fault("is not from 0 to 100 percent"))?;
            if !position.is_won() {
                values[index.of(position)] = ((chance * f64::from(CERTAIN) + 0.5) as u16).to_le_bytes();
            }
        }
        // The start comes last.
        Ok(chance)
    }

    #[inline]
    fn chance(&self, entry: usize) -> Option<f64> {
        /// Room for the rounding of sums in single precision.
        const SLACK: f64 = 1e-6;
        let chance = match self.values {
            Values::Fractions(values) => f64::from(u16::from_be_bytes(values[entry])) / f64::from(CERTAIN),
            Values::SinglePercentages(values) => f64::from(f32::from_be_bytes(values[entry])) / 100.0,
            Values::DoublePercentages(values) => f64::from_be_bytes(values[entry]) / 100.0,
        };
        (-SLACK..=1.0 + SLACK).contains(&chance).then(|| chance.clamp(0.0, 1.0))
    }
}

fn whole_key(high: u64, low: [u8; 4]) -> u64 {
    high << 32 | u64::from(u32::from_be_bytes(low))
}
