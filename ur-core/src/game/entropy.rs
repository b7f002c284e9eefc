//! Seeds from the system's entropy.

use super::Seed;
use crate::{Error, ErrorKind, Result};

impl Seed {
    /// A fresh seed from the system. It is 16 hexadecimal digits of text, so it can be shown and typed back.
    pub fn random() -> Result<Self> {
        let number = getrandom::u64()
            .map_err(|cause| Error::new(ErrorKind::Io, format!("the system gave no random seed: {cause}")))?;
        Self::new(format!("{number:016x}"))
    }
}
