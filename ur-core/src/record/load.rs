//! Games to and from people's files.

use std::path::Path;

use super::{
    GameFormat, Record, RecordFault, json,
    parse::parse_lines,
    tidy::{is_blank, tidy, without_asides},
};
use crate::{
    Error, ErrorKind, Game, PLY_CAP, Result, error::require_at_most, files, files::decode_text, files::read_up_to,
};

const LINE_LIMIT: usize = 1 << 20;
/// Five of header, the turns and a result. One more line makes a fault certain, so the rest need no memory.
const LINES_MAX: usize = 5 + PLY_CAP as usize + 1;

impl Game {
    /// Replays a record, or either version of RoyalUr.net's JSON, as people really save them: with any line ends, a
    /// byte-order mark, UTF-16, comment lines or a Markdown fence. A record may also have blank lines, stray spaces,
    /// any letter case, moves in display form, or no final newline.
    ///
    /// A record's errors are those of the [strict reader](Record) and of [`Record::replay`], and name the line.
    /// Errors in JSON name the line or the state.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with_dropped(bytes).map(|(game, _)| game)
    }

    /// The same, with what the bytes hold that a game cannot: any of `metadata`, `times`, `abandonment` and
    /// `waiting roll`.
    pub fn from_bytes_with_dropped(bytes: &[u8]) -> Result<(Self, Vec<&'static str>)> {
        require_at_most(bytes.len(), Record::LIMIT, "a saved game")?;
        let text = without_asides(&decode_text(bytes));
        let content = text.trim_end_matches(is_blank);
        let start = content.trim_start_matches(is_blank);
        if is_json(start) {
            // Line ends before the start stay, so that errors name the right line.
            let skipped = content[..content.len() - start.len()].replace(|letter| letter != '\n', "");
            return json::read(&(skipped + start));
        }
        if is_rgn(start) {
            return Err(Error::new(ErrorKind::Unsupported, "RGN cannot be read; save the game as JSON instead"));
        }
        Ok((from_record_text(&text)?, Vec::new()))
    }

    /// Reads a file by [`from_bytes`](Self::from_bytes).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with_dropped(path).map(|(game, _)| game)
    }

    /// Reads a file by [`from_bytes_with_dropped`](Self::from_bytes_with_dropped).
    pub fn load_with_dropped(path: impl AsRef<Path>) -> Result<(Self, Vec<&'static str>)> {
        let path = path.as_ref();
        Self::from_bytes_with_dropped(&read_up_to(path, Record::LIMIT)?).map_err(|error| error.at(path.display()))
    }

    /// Writes the game's record, whatever the file is called. A failure leaves an existing file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_as(path, GameFormat::Record)
    }

    /// Writes the game in a format, such as the one that [its file's name implies](GameFormat::of_path).
    ///
    /// A failure leaves an existing file as it was.
    pub fn save_as(&self, path: impl AsRef<Path>, format: GameFormat) -> Result<()> {
        let text = match format {
            GameFormat::Record => self.to_record().to_string(),
            GameFormat::Json => self.to_json()?,
        };
        files::replace(path.as_ref(), |file| file.write_all(text.as_bytes()))
    }
}

/// A record also begins with a bracket, but a word follows it.
fn is_json(text: &str) -> bool {
    text.starts_with('{') || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '[', '"']))
}

/// RoyalUr-Java's text form begins with a line such as `[Date "2024.03.01"]`.
fn is_rgn(text: &str) -> bool {
    text.starts_with('[') && text.lines().next().is_some_and(|line| line.trim_end().ends_with("\"]"))
}

fn from_record_text(text: &str) -> Result<Game> {
    let mut lines = Vec::new();
    let ended_by_anything = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    for (number, line) in (1..).zip(ended_by_anything) {
        require_at_most(line.len(), LINE_LIMIT, "a line").map_err(|error| error.at(format_args!("line {number}")))?;
        lines.extend(Some((number, tidy(line))).filter(|(_, line)| !line.is_empty()));
        if lines.len() > LINES_MAX {
            break;
        }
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
