//! The table file: a header, then two bytes for each unfinished position in index order. All is little-endian.

use std::ops::Range;

use crate::{Error, ErrorKind, Result, Rules};

/// The bytes before the values.
pub(super) const HEADER_SIZE: usize = 128;
pub(super) const VERSION: u32 = 1;
const MAGIC: &[u8] = b"URTABLE\0";

const VERSION_AT: usize = 8;
const RULES_AT: usize = 12;
const VALUES_AT: usize = 16;
const FIRST_MOVER_AT: usize = 24;
const CHECKSUM_AT: usize = 32;
/// The rules once more, as text for people. The header's own checksum follows it.
const RULES_TEXT: Range<usize> = 36..124;

/// A win chance in 65,535ths.
pub(super) type Stored = [u8; 2];

/// The stored value of a certain win.
pub(super) const CERTAIN: u16 = u16::MAX;

/// The nearest stored value to a value from -1, a loss, to 1, a win.
#[inline]
pub(super) fn store_zero_sum(value: f32) -> Stored {
    // Adding 2^23 rounds to a whole number and leaves it in the low bits, which vectorises where a cast does not.
    const ROUNDER: f32 = (1 << 23) as f32;
    const HALF: f32 = CERTAIN as f32 / 2.0;
    ((value * HALF + HALF + ROUNDER).to_bits() as u16).to_le_bytes()
}

#[inline]
pub(super) fn chance(stored: Stored) -> f64 {
    f64::from(u16::from_le_bytes(stored)) / f64::from(CERTAIN)
}

pub(super) fn bad_file(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadFile, message)
}

/// What a table says about itself.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub rules: Rules,
    pub values: u64,
    pub first_mover_wins: f64,
    /// The CRC-32 of the values.
    pub checksum: u32,
}

impl Header {
    pub fn to_bytes(self) -> [u8; HEADER_SIZE] {
        let mut bytes = [0; HEADER_SIZE];
        let mut put = |at: usize, field: &[u8]| bytes[at..][..field.len()].copy_from_slice(field);
        put(0, MAGIC);
        put(VERSION_AT, &VERSION.to_le_bytes());
        put(RULES_AT, &self.rules.code().to_le_bytes());
        put(VALUES_AT, &self.values.to_le_bytes());
        put(FIRST_MOVER_AT, &self.first_mover_wins.to_le_bytes());
        put(CHECKSUM_AT, &self.checksum.to_le_bytes());
        put(RULES_TEXT.start, self.rules.describe().as_bytes());
        let own_checksum = crc32fast::hash(&bytes[..RULES_TEXT.end]);
        bytes[RULES_TEXT.end..].copy_from_slice(&own_checksum.to_le_bytes());
        bytes
    }

    /// Reads and checks the header at the start of a file.
    pub fn read(file: &[u8]) -> Result<Self> {
        if !file.iter().zip(MAGIC).all(|(found, wanted)| found == wanted) {
            return Err(bad_file("this is not a solved table, neither one of ours nor an .rgu file"));
        }
        let Some(bytes) = file.first_chunk::<HEADER_SIZE>() else {
            return Err(bad_file(format!("the table is truncated: it has only {} bytes", file.len())));
        };
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte]));
        let double_word = |at: usize| u64::from(word(at)) | u64::from(word(at + 4)) << 32;
        let version = word(VERSION_AT);
        if version != VERSION {
            return Err(bad_file(format!("the table has format version {version}, and this release reads {VERSION}")));
        }
        let intact = crc32fast::hash(&bytes[..RULES_TEXT.end]) == word(RULES_TEXT.end);
        let first_mover_wins = f64::from_bits(double_word(FIRST_MOVER_AT));
        match Rules::from_code(word(RULES_AT)) {
            Some(rules) if intact && (0.0..=1.0).contains(&first_mover_wins) => {
                Ok(Self { rules, values: double_word(VALUES_AT), first_mover_wins, checksum: word(CHECKSUM_AT) })
            }
            _ => Err(bad_file("the table's header is damaged")),
        }
    }
}
