//! Where the rows go: straight into a stream, or into parts that become a file once they are all there.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use ur_core::{Error, ErrorKind, Result, files};

use super::{
    format::Joiner,
    identity,
    parts::{Metadata, PartFolder, Summary},
};
use crate::{interrupt, output};

/// Parts stay until the file is in place, so that a stop while joining them loses no work. On a disk without room for
/// both, only so many bytes of them stay, and later parts go as soon as they are joined.
const SPARE_BYTES: u64 = 256 << 20;
/// No signal ends a wait for the disk, so a large file is sent there in steps of this size.
const SYNC_BYTES: u64 = 64 << 20;

pub enum Destination {
    /// The standard output, a pipe or a device, which cannot be resumed.
    Stream { stream: Box<dyn Write>, name: PathBuf },
    /// `stopped_run` is the metadata of the run to go on with.
    File { path: PathBuf, folder: PartFolder, stopped_run: Option<Metadata> },
}

impl Destination {
    /// Fails at once if `path` cannot be written. A stopped run's parts are left as they are until [`Writer::begin`].
    pub fn open(path: &Path, restart: bool) -> Result<Self> {
        if output::is_stdout(path) {
            return Ok(Self::Stream { stream: Box::new(io::stdout()), name: "the output".into() });
        }
        files::check_writable(path)?;
        if files::is_stream(path) {
            let stream = files::open_stream(path).map_err(|cause| Error::io("write", path, cause))?;
            return Ok(Self::Stream { stream: Box::new(stream), name: path.into() });
        }
        let folder = PartFolder::open(path, restart)?;
        let stopped_run = if restart { None } else { folder.stopped_run()? };
        if !restart && stopped_run.is_none() && folder.bytes()? > 0 {
            output::note(format_args!("No part in {} is intact, so this is a new run.", folder.path().display()));
        }
        Ok(Self::File { path: path.into(), folder, stopped_run })
    }

    pub fn stopped_run(&self) -> Option<&Metadata> {
        match self {
            Self::Stream { .. } => None,
            Self::File { stopped_run, .. } => stopped_run.as_ref(),
        }
    }

    /// Fails if a stopped run was making something else.
    pub fn require_same(&self, metadata: &Metadata) -> Result<()> {
        let Self::File { folder, stopped_run: Some(stopped), .. } = self else { return Ok(()) };
        require_no_difference(folder, &identity::without_files(stopped.clone()), metadata)
    }

    /// What this run's parts are to be known by. Fails if the players' files have changed since a stopped run.
    pub fn identify(&self, metadata: Metadata, files: &[(&str, PathBuf)]) -> Result<Metadata> {
        let Self::File { folder, stopped_run, .. } = self else { return Ok(metadata) };
        let identity = identity::with_files(metadata, files)?;
        stopped_run.iter().try_for_each(|stopped| require_no_difference(folder, stopped, &identity))?;
        Ok(identity)
    }
}

fn require_no_difference(folder: &PartFolder, stopped: &Metadata, current: &Metadata) -> Result<()> {
    let Some(difference) = identity::difference(stopped, current) else { return Ok(()) };
    let message = format!("{} is from a stopped run {difference}, or add --restart", folder.path().display());
    Err(Error::new(ErrorKind::BadArgument, message))
}

/// Takes a dataset's parts in order.
pub struct Writer<'a> {
    destination: Destination,
    metadata: &'a Metadata,
    joiner: Joiner,
    parts: Vec<Summary>,
}

impl<'a> Writer<'a> {
    /// Takes over a stopped run's parts as far as they are intact, and removes all others.
    pub fn begin(destination: Destination, metadata: &'a Metadata, joiner: Joiner, first_game: u64) -> Result<Self> {
        let mut parts = Vec::new();
        if let Destination::File { folder, stopped_run, .. } = &destination {
            if stopped_run.is_some() {
                parts = folder.consecutive_parts(metadata, first_game)?;
            }
            folder.remove_all_but(&parts)?;
        }
        Ok(Self { destination, metadata, joiner, parts })
    }

    /// The parts so far.
    pub fn parts(&self) -> &[Summary] {
        &self.parts
    }

    pub fn can_resume(&self) -> bool {
        matches!(self.destination, Destination::File { .. }) && !self.parts.is_empty()
    }

    pub fn append(&mut self, summary: Summary, pieces: &[Vec<u8>]) -> Result<()> {
        match &mut self.destination {
            Destination::Stream { stream, name } => {
                send(stream, name, |stream| pieces.iter().try_for_each(|piece| self.joiner.append(piece, stream)))?;
            }
            Destination::File { folder, .. } => folder.write(self.metadata, &summary, pieces)?,
        }
        self.parts.push(summary);
        Ok(())
    }

    pub fn finish(&mut self) -> Result<()> {
        let has_room = match &self.destination {
            Destination::File { folder, .. } => {
                fs4::available_space(folder.path()).unwrap_or(0) > folder.bytes()? + SPARE_BYTES
            }
            Destination::Stream { .. } => true,
        };
        self.finish_sparing(if has_room { u64::MAX } else { SPARE_BYTES })
    }

    fn finish_sparing(&mut self, spare_bytes: u64) -> Result<()> {
        let (path, folder) = match &mut self.destination {
            Destination::Stream { stream, name } => return send(stream, name, |stream| self.joiner.finish(stream)),
            Destination::File { path, folder, .. } => (path, folder),
        };
        let (draft_path, unwritable) = (folder.draft_path(), |cause| Error::io("write", path, cause));
        let mut join = || {
            let mut draft = File::create(&draft_path).map_err(unwritable)?;
            let (mut buffer, mut joined_bytes, mut synced_bytes) = (Vec::new(), 0, 0);
            for summary in &self.parts {
                interrupt::check().map_err(|_| Error::new(ErrorKind::Cancelled, "cancelled"))?;
                let content = folder.read(self.metadata, summary, &mut buffer)?;
                self.joiner.append(content, &mut draft).map_err(unwritable)?;
                joined_bytes += content.len() as u64;
                if joined_bytes - synced_bytes > SYNC_BYTES {
                    files::sync(&draft).map_err(unwritable)?;
                    synced_bytes = joined_bytes;
                }
                if joined_bytes > spare_bytes {
                    folder.discard(summary);
                }
            }
            self.joiner.finish(&mut draft).map_err(unwritable)
        };
        if let Err(error) = join().and_then(|()| files::move_into_place(&draft_path, path)) {
            fs::remove_file(&draft_path).ok();
            return Err(error);
        }
        folder.remove_all_but(&[])
    }
}

/// The reader of a pipe may stall for ever, so a signal ends the process while it is written to.
fn send(stream: &mut dyn Write, name: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let sent = interrupt::undeferred(|| write(stream).and_then(|()| stream.flush()));
    sent.map_err(|cause| Error::io("write", name, cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_frees_the_room_of_all_but_the_first_parts() {
        let (home, metadata) = (tempfile::tempdir().unwrap(), Metadata::new());
        let path = home.path().join("moves.csv");
        let begin = || {
            let joiner = Joiner::Csv { heading: b"heading\n".into() };
            Writer::begin(Destination::open(&path, false).unwrap(), &metadata, joiner, 0).unwrap()
        };
        let append_the_rest = |writer: &mut Writer| {
            for game in writer.parts().len() as u64..4 {
                let summary = Summary { games: game..game + 1, games_with_rows: 1, rows: 1 };
                writer.append(summary, &[format!("{game}\n").into()]).unwrap();
            }
        };
        let mut writer = begin();
        append_the_rest(&mut writer);
        // A folder in the file's place makes the last step fail.
        fs::create_dir(&path).unwrap();
        writer.finish_sparing(4).unwrap_err();
        fs::remove_dir(&path).unwrap();
        drop(writer);

        let mut writer = begin();
        assert_eq!(writer.parts().len(), 2);
        append_the_rest(&mut writer);
        writer.finish_sparing(4).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "heading\n0\n1\n2\n3\n");
    }
}
