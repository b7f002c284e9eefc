//! Opening and saving a network's file.

use std::path::Path;

use super::{FILE_LIMIT, Network};
use crate::{Detail, Result, files, files::read_up_to};

impl Network {
    /// Reads a network file, and refuses one that is damaged or of another kind.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let network = Self::from_file(read_up_to(path, FILE_LIMIT)?.into());
        network.map_err(|error| error.at(path.display()).with(Detail::Path(path.into())))
    }

    /// Writes its file. A failure leaves whatever was at `path`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::replace(path.as_ref(), |file| file.write_all(&self.file))
    }
}
