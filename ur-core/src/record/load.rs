//! Games to and from people's files.

use std::path::Path;

use super::{Record, RecordFault, parse::parse_lines, tidy::tidy};
use crate::{
    Game, Result, decode_text,
    support::files::{read_up_to, require_at_most},
    write_atomically,
};

const LINE_LIMIT: usize = 1 << 20;

impl Game {
    /// Replays a saved game as people really save it: with any line ends, a byte-order mark, UTF-16, blank
    /// lines, stray spaces, any letter case, moves in display form, or no final newline.
    ///
    /// Errors are those of the [strict reader](Record) and of [`Record::replay`], and name the line.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        require_at_most(bytes.len(), Record::LIMIT, "a saved game")?;
        from_record_text(&decode_text(bytes))
    }

    /// Reads a file by [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&read_up_to(path, Record::LIMIT)?).map_err(|error| error.at(path.display()))
    }

    /// Writes the game's record. A failure leaves an existing file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path.as_ref(), |file| write!(file, "{}", self.to_record()))
    }
}

fn from_record_text(text: &str) -> Result<Game> {
    let mut lines = Vec::new();
    let ended_by_anything = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    for (number, line) in (1..).zip(ended_by_anything) {
        require_at_most(line.len(), LINE_LIMIT, "a line").map_err(|error| error.at(format_args!("line {number}")))?;
        lines.extend(Some((number, tidy(line))).filter(|(_, line)| !line.is_empty()));
    }
    if lines.is_empty() {
        return Err(RecordFault::Empty.on_line(0));
    }
    let record = parse_lines(lines.iter().map(|(number, line)| (*number, line.as_str())))?;
    let header = lines.len() - record.turns.len() - usize::from(record.result.is_some());
    record.replay().map_err(|error| {
        let index = match (error.detail("why"), error.detail("ply").and_then(|ply| ply.parse::<usize>().ok())) {
            (Some("result"), _) => lines.len() - 1,
            (Some("opening"), _) | (_, None) => header - 1,
            (_, Some(ply)) => header + ply,
        };
        let line = lines[index].0;
        error.at(format_args!("line {line}")).with_detail("line", line)
    })
}
