//! Seeds, and the dice that they fix.

use std::{fmt::Write, sync::Arc};

use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};
use sha2::{Digest, Sha256, block_api::compress256};

use crate::{Error, Result, Rules, Side, Throw, error::require_at_most};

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

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Throw `number` of a game: the first byte of SHA-256(seed, `roll:`, the number in decimal).
    pub fn throw(&self, number: u64, rules: Rules) -> Throw {
        rules.throw(self.byte_from_one_block(number).unwrap_or_else(|| self.byte(number)))
    }

    fn byte(&self, number: u64) -> u8 {
        Sha256::new().chain_update(&self.0).chain_update(format!("roll:{number}")).finalize()[0]
    }

    /// The same byte, several times faster, where the message and its padding fit one block of SHA-256.
    fn byte_from_one_block(&self, mut number: u64) -> Option<u8> {
        const LABEL: &[u8] = b"roll:";
        const MOST_IN_A_BLOCK: usize = 55;
        const INITIAL_STATE: [u32; 8] =
            [0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19];
        let label_end = self.0.len() + LABEL.len();
        let digits = number.checked_ilog10().unwrap_or(0) as usize + 1;
        let end = label_end + digits;
        if end > MOST_IN_A_BLOCK {
            return None;
        }
        let mut block = [0; 64];
        block[..self.0.len()].copy_from_slice(&self.0);
        block[self.0.len()..label_end].copy_from_slice(LABEL);
        for digit in block[label_end..end].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        // The padding is a one bit, zeros, and the length of the message in bits.
        block[end] = 0x80;
        block[56..].copy_from_slice(&(8 * end as u64).to_be_bytes());
        let mut state = INITIAL_STATE;
        compress256(&mut state, &[block]);
        Some(state[0].to_be_bytes()[0])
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_block_gives_the_plain_hash_whenever_the_message_fits() {
        for length in 1..70 {
            let seed = Seed::new(Vec::from_iter(0..length)).unwrap();
            for number in (0..120).chain([999, 1000, u64::MAX]) {
                let fits = usize::from(length) + format!("roll:{number}").len() <= 55;
                assert_eq!(seed.byte_from_one_block(number), fits.then(|| seed.byte(number)));
            }
        }
    }
}
