//! Where the rows go. A file grows as `NAME.partial` beside `NAME.journal`, and gets its name when it is whole.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use ur_core::{Error, Result, dataset::Row, files::follow_links};

use super::{
    format::{Block, Encoder},
    journal::{Entry, Journal, text_of},
    recipe::Description,
};
use crate::{
    failure::{self, Failure},
    interrupt, output,
};

/// Stands in for the head until the end, so that no reader takes the partial file for a whole one.
const UNFINISHED: &[u8] = b"UNFINISHED ";

pub struct Destination {
    sink: Sink,
    entries: Vec<Entry>,
}

enum Sink {
    /// The standard output, a pipe or a device, which cannot be resumed.
    Stream(Box<dyn Write>, PathBuf),
    File(Draft),
}

struct Draft {
    target: PathBuf,
    path: PathBuf,
    /// Open from `begin` on.
    file: Option<File>,
    journal: Journal,
}

impl Destination {
    /// Fails at once if `path` cannot be written. A stopped run is left as it is until [`begin`](Self::begin).
    pub fn open(path: &Path, restart: bool) -> failure::Result<Self> {
        let stream = |stream, name: &Path| Ok(Self { sink: Sink::Stream(stream, name.into()), entries: Vec::new() });
        if output::is_stdout(path) {
            return stream(Box::new(io::stdout()), Path::new("the output"));
        }
        ur_core::files::check_writable(path)?;
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return stream(Box::new(File::create(path).map_err(|cause| Error::io("write", path, cause))?), path);
        }
        let target = follow_links(path);
        let beside = |ending| PathBuf::from([target.as_os_str(), ending].join(".".as_ref()));
        let (journal, entries) = Journal::open(beside("journal".as_ref()), restart)?;
        let path = beside("partial".as_ref());
        Ok(Self { sink: Sink::File(Draft { target, path, file: None, journal }), entries })
    }

    /// The recipe of a stopped run that got as far as writing rows.
    pub fn stopped_recipe(&self) -> Option<&Description> {
        match &self.sink {
            Sink::File(draft) if self.can_resume() => draft.journal.recipe.as_ref(),
            _ => None,
        }
    }

    pub fn can_resume(&self) -> bool {
        matches!(self.sink, Sink::File(_)) && !self.entries.is_empty()
    }

    /// Fails if a stopped run was making something else.
    pub fn require_same(&self, recipe: &Description) -> failure::Result<()> {
        let (Some(stopped), Sink::File(draft)) = (self.stopped_recipe(), &self.sink) else { return Ok(()) };
        let Some(name) = stopped.keys().chain(recipe.keys()).find(|&name| stopped.get(name) != recipe.get(name)) else {
            return Ok(());
        };
        let [then, now] = [stopped, recipe].map(|recipe| recipe.get(name).map_or("none".into(), text_of));
        Err(Failure::new(format_args!(
            "{} is from a stopped run with {name} {then}, not {now}; repeat that command, or add --restart",
            draft.path.display()
        )))
    }

    /// The blocks written so far.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Writes the head, or goes on after the last block of a stopped run that is intact.
    pub fn begin(&mut self, recipe: &Description, encoder: &Encoder) -> Result<()> {
        let head = encoder.head();
        let Sink::File(draft) = &mut self.sink else { return self.sink.write(&head) };
        let reopened = draft.reopen(head.len(), &mut self.entries);
        draft.file = Some(reopened.map_err(|cause| Error::io("write", &draft.path, cause))?);
        draft.journal.keep(self.entries.len(), recipe)
    }

    pub fn append(&mut self, block: Block, rows: &[Row], next_game: u64) -> Result<()> {
        let mut checksum = crc32fast::Hasher::new();
        for piece in &block.pieces {
            checksum.update(piece);
            self.sink.write(piece)?;
        }
        let entry = Entry {
            next_game,
            rows: rows.len() as u64,
            games_with_rows: rows.chunk_by(|a, b| a.game_number == b.game_number).count() as u64,
            size: block.pieces.iter().map(|piece| piece.len() as u64).sum(),
            checksum: checksum.finalize(),
            chunks: block.chunks,
        };
        if let Sink::File(draft) = &mut self.sink {
            draft.journal.add(&entry)?;
        }
        self.entries.push(entry);
        Ok(())
    }

    pub fn finish(&mut self, encoder: &Encoder) -> Result<()> {
        let tail = encoder.tail(&self.entries).map_err(|cause| Error::io("write", self.sink.name(), cause))?;
        self.sink.write(&tail)?;
        let Sink::File(draft) = &mut self.sink else { return Ok(()) };
        draft.publish(&encoder.head()).map_err(|cause| Error::io("write", &draft.target, cause))
    }
}

/// A run that wrote no rows leaves nothing behind.
impl Drop for Destination {
    fn drop(&mut self) {
        let Sink::File(draft) = &mut self.sink else { return };
        if self.entries.is_empty() && draft.file.take().is_some() {
            fs::remove_file(&draft.path).ok();
            draft.journal.remove();
        } else if draft.journal.is_blank() {
            draft.journal.remove();
        }
    }
}

impl Sink {
    fn name(&self) -> &Path {
        match self {
            Self::Stream(_, name) => name,
            Self::File(draft) => &draft.path,
        }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match self {
            Self::Stream(stream, _) => interrupt::undeferred(|| stream.write_all(bytes).and_then(|()| stream.flush())),
            Self::File(draft) => draft.file.as_mut().expect("writing has begun").write_all(bytes),
        };
        written.map_err(|cause| Error::io("write", self.name(), cause))
    }
}

impl Draft {
    /// Cuts the file and `entries` back to the blocks that match their checksums, as after a power cut some may not.
    fn reopen(&self, head_size: usize, entries: &mut Vec<Entry>) -> io::Result<File> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(&self.path)?;
        let placeholder: Vec<u8> = UNFINISHED.iter().copied().cycle().take(head_size - 1).chain([b'\n']).collect();
        file.write_all(&placeholder)?;
        let (mut intact, mut end, mut block) = (0, head_size as u64, Vec::new());
        for entry in entries.iter() {
            block.clear();
            (&file).take(entry.size).read_to_end(&mut block)?;
            if block.len() as u64 != entry.size || crc32fast::hash(&block) != entry.checksum {
                break;
            }
            (intact, end) = (intact + 1, end + entry.size);
        }
        entries.truncate(intact);
        file.set_len(end)?;
        file.seek(SeekFrom::Start(end))?;
        Ok(file)
    }

    fn publish(&mut self, head: &[u8]) -> io::Result<()> {
        let mut file = self.file.take().expect("writing has begun");
        file.rewind()?;
        file.write_all(head)?;
        if let Ok(replaced) = fs::metadata(&self.target) {
            file.set_permissions(replaced.permissions())?;
        }
        file.sync_all()?;
        fs::rename(&self.path, &self.target)?;
        self.journal.remove();
        Ok(())
    }
}
