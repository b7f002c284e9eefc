//! Seeds, and the dice that they fix.

use std::{fmt::Write, sync::Arc};

use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};
use sha2::{Digest, Sha256};

use crate::{Error, ErrorKind, Result, Rules, Side, Throw, support::files::require_at_most};

/// Any 1 to 65,536 bytes. A number or a word used as a seed means the bytes of its text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seed(Arc<[u8]>);

impl Seed {
    /// The most bytes that a seed may have.
    pub const LIMIT: usize = 64 << 10;

    /// Fails for no bytes, or too many.
    pub fn new(bytes: impl AsRef<[u8]>) -> Result<Self> {
        let bytes = bytes.as_ref();
        require_at_most(bytes.len(), Self::LIMIT, "a seed")?;
        if bytes.is_empty() { Err(Error::bad_argument("a seed may not be empty")) } else { Ok(Self(bytes.into())) }
    }

    /// A fresh seed from the system. It is 16 hexadecimal digits of text, so it can be shown and typed back.
    pub fn random() -> Result<Self> {
        let number = getrandom::u64()
            .map_err(|cause| Error::new(ErrorKind::Io, format!("the system gave no random seed: {cause}")))?;
        Self::new(format!("{number:016x}"))
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Throw `number` of a game: the first byte of SHA-256(seed, `roll:`, the number in decimal).
    pub fn throw(&self, number: u64, rules: Rules) -> Throw {
        let digest = Sha256::new().chain_update(&self.0).chain_update(format!("roll:{number}")).finalize();
        rules.throw(digest[0])
    }

    /// Who starts, and the throws that decide it: light's, then dark's, again while their marks tie.
    pub fn opening(&self, rules: Rules) -> (Side, Vec<Throw>) {
        let mut throws = Vec::new();
        loop {
            let [light, dark] = [0, 1].map(|offset| self.throw(throws.len() as u64 + offset, rules));
            throws.extend([light, dark]);
            if light.marks() != dark.marks() {
                return (if light.marks() > dark.marks() { Side::Light } else { Side::Dark }, throws);
            }
        }
    }

    /// The source of bulk randomness for this seed.
    pub(crate) fn streams(&self) -> Streams {
        Streams(Sha256::digest(&self.0).into())
    }

    pub(crate) fn to_hex(&self) -> String {
        self.0.iter().fold(String::new(), |mut hex, byte| {
            write!(hex, "{byte:02x}").expect("a string takes any text");
            hex
        })
    }

    /// Whole bytes in lower-case hexadecimal, within the limit.
    pub(crate) fn from_hex(hex: &str) -> Option<Self> {
        let digit = |letter: &u8| b"0123456789abcdef".iter().position(|digit| digit == letter);
        let byte = |pair: &[u8]| Some((digit(&pair[0])? * 16 + digit(pair.get(1)?)?) as u8);
        Self::new(hex.as_bytes().chunks(2).map(byte).collect::<Option<Vec<u8>>>()?).ok()
    }
}

/// One generator for each game number, so that a simulation does not depend on threads or shards.
#[derive(Clone, Copy)]
pub(crate) struct Streams([u8; 32]);

impl Streams {
    pub fn numbered(self, number: u64) -> ChaCha8Rng {
        let mut generator = ChaCha8Rng::from_seed(self.0);
        generator.set_stream(number);
        generator
    }
}
