//! Seeds, and the shuffle that they fix.

use std::fmt;
use std::io::Write;
use std::str::FromStr;

use arrayvec::ArrayVec;
use sha2::{Digest, Sha256};

use crate::{Card, Error, Refusal, Variant};

pub(crate) type Deck = ArrayVec<Card, { Card::COUNT }>;

/// The 32 bytes that fix every deal of a match. Its text form is 64 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    /// A seed from any bytes, such as a phrase: their SHA-256.
    pub fn hash_of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// The SHA-256 of `prefix` followed by `label`, which must fit in 64 bytes.
    pub(crate) fn derive(prefix: &[u8], label: fmt::Arguments<'_>) -> Self {
        let mut text = ArrayVec::<u8, 64>::new();
        text.write_fmt(label).expect("a label is a few words and numbers");
        Self(Sha256::new().chain_update(prefix).chain_update(text).finalize().into())
    }

    /// The deck of one deal: the non-dealer's hand, the dealer's, the talon, the turn-up.
    pub(crate) fn shuffle(&self, variant: Variant, number: u64) -> Deck {
        let mut words = (0_u32..).flat_map(|k| {
            let block = Self::derive(&self.0, format_args!("{variant}:deal:{number}:{k}")).0;
            std::array::from_fn::<_, 8, _>(|i| u32::from_be_bytes(block.as_chunks().0[i]))
        });
        let mut deck: Deck = Card::of_ranks(variant.spec().ranks).collect();
        for last in (1..deck.len()).rev() {
            let n = last as u64 + 1;
            // Words from the largest multiple of `n` up would favour the first cards, so they are passed over.
            let limit = (1 << 32) / n * n;
            let word = words.find(|&word| u64::from(word) < limit).expect("the stream is endless");
            deck.swap(last, (word % n as u32) as usize);
        }
        deck
    }
}

impl TryFrom<&[u8]> for Seed {
    type Error = Refusal;

    fn try_from(bytes: &[u8]) -> Result<Self, Refusal> {
        bytes.try_into().map(Self).map_err(|_| Refusal::NoSeed)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits: Option<Vec<u32>> = text.chars().take(65).map(|c| c.to_digit(16)).collect();
        match digits {
            Some(d) if d.len() == 64 => Ok(Self(std::array::from_fn(|i| (16 * d[2 * i] + d[2 * i + 1]) as u8))),
            _ => Err(Error::unreadable("seed", text, "write 64 hex digits")),
        }
    }
}
