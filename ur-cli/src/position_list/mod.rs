//! A list of the user's own positions: plain lines, or a table as a spreadsheet saves it.

mod parser;
mod table;

use ur_core::{Error, ErrorKind, Result};

use crate::{lines::Lines, options::position_words, output};
pub use parser::{Given, Parser};
use parser::{POSITION_FIELDS, resembles_position};
use table::Table;

/// How Parquet, zip and gzip files begin.
const NOT_TEXT: [&str; 3] = ["PAR1\x15", "PK\x03\x04", "\x1f"];
const TITLE_LINES_MAX: u64 = 100;
/// The most bytes of a table's row, whose quoted cells may span lines.
const ROW_LIMIT: usize = 1 << 20;

/// Hands the positions to `take` whenever no more have arrived, so that a pipe can be answered line by line.
///
/// A bad line ends the reading, after the positions before it have been handed over.
pub fn read<E: From<Error>>(
    mut lines: Lines,
    parser: &Parser,
    mut take: impl FnMut(&[Given]) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    let mut reader = Reader { parser, table: None, commented: None, open_row: None, title: None, has_positions: false };
    let mut given = Vec::new();
    while let Some(line) = lines.next() {
        match line.and_then(|line| reader.read_line(lines.number(), line)) {
            Ok(found) => given.extend(found),
            Err(error) => return take(&given).and(Err(error.into())),
        }
        if !lines.next_has_arrived() {
            take(&given)?;
            given.clear();
        }
    }
    Ok(reader.finish()?)
}

struct Reader<'a> {
    parser: &'a Parser,
    table: Option<Table>,
    /// What the last comment would head, as NumPy's headings are comments. It counts only if the next row fits it.
    commented: Option<Table>,
    /// A row that has stopped inside quotes, with its first line's number.
    open_row: Option<(u64, String)>,
    title: Option<Title>,
    has_positions: bool,
}

/// The lines of words before the first position or heading.
struct Title {
    first: u64,
    last: u64,
    first_words: Vec<String>,
}

impl Reader<'_> {
    /// What the line gives, if anything.
    fn read_line(&mut self, number: u64, line: String) -> Result<Option<Given>> {
        let (number, line) = match self.open_row.take() {
            Some((first, start)) if start.len() > ROW_LIMIT => return Err(unclosed_quote(first)),
            Some((first, _)) if self.table.as_mut().is_some_and(|table| table.fits(&line)) => {
                let message = format!("line {first}: a quote is not closed before the row on line {number}");
                return Err(Error::new(ErrorKind::BadFile, message));
            }
            // Only a quote can end the row, so it need not be split again.
            Some((first, start)) if !line.contains('"') => {
                self.open_row = Some((first, start + " " + &line));
                return Ok(None);
            }
            Some((first, start)) => (first, start + " " + &line),
            None if number == 1 && NOT_TEXT.iter().any(|mark| line.starts_with(mark)) => {
                let error = Error::new(ErrorKind::BadFile, "this is a Parquet file, a workbook or an archive");
                return Err(error.with_advice("give the positions as text or CSV"));
            }
            None => (number, line),
        };
        let words = position_words(&line);
        let has_position = resembles_position(&words);
        // A heading may come again where files were joined.
        if !has_position && let Some(table) = Table::headed_by(&line) {
            if words.first().is_some_and(|word| word.starts_with('#')) && !table.is_numbered_by_hash() {
                self.commented = Some(table);
            } else {
                self.begin_table(table);
            }
            return Ok(None);
        }
        if self.is_remark(&line, &words) {
            if self.table.as_mut().is_some_and(|table| table.has_labels() && table.fits(&line)) {
                output::note(format_args!("Taking line {number} for a comment."));
            }
            return Ok(None);
        }
        if let Some(mut table) = self.commented.take().filter(|_| self.table.is_none())
            && table.fits(&line)
            && plain(words.clone(), self.parser).is_err()
        {
            self.begin_table(table);
        }
        let read = match &mut self.table {
            Some(table) if table.is_plain_line(&line) => plain(words, self.parser),
            Some(table) => match table.cells(&line) {
                Some(cells) => table.read(&cells, self.parser),
                None => {
                    self.open_row = Some((number, line));
                    return Ok(None);
                }
            },
            None if !self.has_positions && !has_position => {
                let title = self.title.get_or_insert(Title { first: number, last: number, first_words: words });
                title.last = number;
                return if title.last - title.first < TITLE_LINES_MAX {
                    Ok(None)
                } else {
                    self.refuse_title().map(|()| None)
                };
            }
            None => plain(words, self.parser),
        };
        // Words above a heading are surely a title. Others may be a mistyped position, so the user is told.
        if let (Some(Title { first, last, .. }), None) = (self.title.take(), &self.table) {
            let lines = if first < last { format!("lines {first} to {last}") } else { format!("line {first}") };
            output::note(format_args!("Taking {lines} for a title."));
        }
        self.has_positions = true;
        read.map(Some).map_err(|error| error.at(format_args!("line {number}")))
    }

    fn begin_table(&mut self, table: Table) {
        let doubt = table.doubt();
        if doubt != self.table.as_ref().and_then(Table::doubt) {
            doubt.into_iter().for_each(output::note);
        }
        self.table = Some(table);
    }

    fn finish(self) -> Result<()> {
        if let Some((number, _)) = self.open_row {
            return Err(unclosed_quote(number));
        }
        if self.table.is_none() { self.refuse_title() } else { Ok(()) }
    }

    /// Fails if there is a title, since no position has followed it, and says why its first line is none.
    fn refuse_title(&self) -> Result<()> {
        let Some(Title { first, first_words, .. }) = &self.title else { return Ok(()) };
        let place = format!("there is no position: line {first}");
        plain(first_words.clone(), self.parser).map(drop).map_err(|error| error.at(place))
    }

    /// Whether a line is blank, a comment, or a fence or rule of Markdown.
    fn is_remark(&self, line: &str, words: &[String]) -> bool {
        match words.first() {
            // In a table, a row may start with a label such as `#1`.
            Some(word) if word.starts_with('#') => {
                let table = self.table.as_ref().filter(|table| table.has_labels() && !table.is_plain_line(line));
                table.is_none() || line.trim_start().starts_with("# ") || !resembles_position(words)
            }
            Some(word) if word.starts_with("```") => true,
            _ => words.iter().all(|word| word.chars().all(|letter| "|-:".contains(letter))),
        }
    }
}

/// `POSITION` or `POSITION ROLL`, perhaps with a comment after it.
pub fn plain(mut words: Vec<String>, parser: &Parser) -> Result<Given> {
    words.truncate(words.iter().position(|word| word.starts_with('#')).unwrap_or(words.len()));
    let roll = if words.len() == POSITION_FIELDS + 1 { words.pop() } else { None };
    let position = parser.position(&words.join(" "))?;
    Ok((position, roll.map(|text| parser.roll(&text)).transpose()?))
}

fn unclosed_quote(line: u64) -> Error {
    Error::new(ErrorKind::BadFile, format!("line {line}: a quote is never closed"))
}
