//! A file of the user's own positions: plain lines, or a table as a spreadsheet saves it.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use ur_core::{Error, ErrorKind, Position, Result, Roll, Rules};

use crate::{lines::Lines, options::position_words, output};

type Given = (Position, Option<Roll>);

const POSITION_FIELDS: usize = 6;
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// The most bytes of a table's row, whose quoted cells may span lines.
const ROW_LIMIT: usize = 1 << 20;

/// The positions in a file, or in the standard input if `path` is `-`.
pub fn read(path: &Path, rules: Rules) -> Result<Vec<Given>> {
    if path == Path::new("-") {
        return read_from(io::stdin().lock(), rules);
    }
    let unreadable = |cause| Error::io("read", path, cause);
    let mut input = BufReader::new(File::open(path).map_err(unreadable)?);
    input.fill_buf().map_err(unreadable)?;
    read_from(input, rules).map_err(|error| error.at(path.display()))
}

fn read_from(input: impl Read, rules: Rules) -> Result<Vec<Given>> {
    let mut reader = Reader { rules, table: None, open_row: None, titles: Vec::new(), given: Vec::new() };
    for lines in Lines::new(input) {
        lines?.into_iter().try_for_each(|(number, line)| reader.take(number, line))?;
    }
    if let Some((number, _)) = reader.open_row {
        return Err(unclosed_quote(number));
    }
    if reader.given.is_empty() {
        let message = format!("there is no position, such as '{}'", Position::start(rules));
        return Err(Error::new(ErrorKind::BadFile, message));
    }
    if let (None, Some(first)) = (&reader.table, reader.titles.first()) {
        let lines =
            reader.titles[1..].last().map_or(format!("line {first}"), |last| format!("lines {first} to {last}"));
        output::note(format_args!("Taking {lines} for a title."));
    }
    Ok(reader.given)
}

struct Reader {
    rules: Rules,
    table: Option<Table>,
    /// A row that has stopped inside quotes, with its first line's number.
    open_row: Option<(u64, String)>,
    /// The numbers of the lines of words before the first position.
    titles: Vec<u64>,
    given: Vec<Given>,
}

impl Reader {
    fn take(&mut self, number: u64, line: String) -> Result<()> {
        let (number, line) = match self.open_row.take() {
            Some((first, start)) if start.len() > ROW_LIMIT => return Err(unclosed_quote(first)),
            Some((first, start)) => (first, start + " " + &line),
            None => (number, line),
        };
        let words = position_words(&line);
        // A heading may come again where files were joined.
        if let Some(table) = Table::headed_by(&line).filter(|_| !resembles_position(&words)) {
            self.table = Some(table);
            return Ok(());
        }
        if self.is_remark(&words) {
            return Ok(());
        }
        let read = match &self.table {
            Some(table) if table.has_one_column_in(&line) => plain(words, self.rules),
            Some(table) => match cells(&line, table.separator) {
                Some(cells) => table.read(&cells, self.rules),
                None => {
                    self.open_row = Some((number, line));
                    return Ok(());
                }
            },
            None if self.given.is_empty() && !resembles_position(&words) => {
                self.titles.push(number);
                return Ok(());
            }
            None => plain(words, self.rules),
        };
        self.given.push(read.map_err(|error| error.at(format_args!("line {number}")))?);
        Ok(())
    }

    /// Whether a line is blank, a comment or a Markdown fence. In a table, a row may start with a label such as `#1`.
    fn is_remark(&self, words: &[String]) -> bool {
        let is_row = self.table.as_ref().is_some_and(|table| table.position > 0) && resembles_position(words);
        words.first().is_none_or(|word| word.starts_with("```") || word.starts_with('#') && !is_row)
    }
}

/// Whether a line is meant as a position, however badly, so that it must not pass for a title.
fn resembles_position(words: &[String]) -> bool {
    let digits = words.iter().filter(|word| word.len() == 1 && word.as_bytes()[0].is_ascii_digit()).count();
    digits >= 4 || words.iter().any(|word| word.contains("xx") && word.contains('/'))
}

/// `POSITION` or `POSITION ROLL`, perhaps with a comment after it.
fn plain(mut words: Vec<String>, rules: Rules) -> Result<Given> {
    words.truncate(words.iter().position(|word| word.starts_with('#')).unwrap_or(words.len()));
    let roll = if words.len() == POSITION_FIELDS + 1 { words.pop() } else { None };
    Ok((Position::parse(&words.join(" "), rules)?, roll.as_deref().map(roll_of).transpose()?))
}

/// Spreadsheets and pandas also write a whole number as `2.0`, `2,00` or `2E+00`.
fn roll_of(text: &str) -> Result<Roll> {
    let number = text.replace(',', ".").parse::<f64>();
    Roll::ALL.into_iter().find(|roll| number == Ok(roll.steps().into())).map_or_else(|| text.parse(), Ok)
}

fn unclosed_quote(line: u64) -> Error {
    Error::new(ErrorKind::BadFile, format!("line {line}: a quote is never closed"))
}

/// Where a table has its positions and rolls. Its other columns are ignored.
struct Table {
    separator: char,
    columns: usize,
    position: usize,
    roll: Option<usize>,
}

impl Table {
    fn headed_by(line: &str) -> Option<Self> {
        if !line.as_bytes().windows(8).any(|word| word.eq_ignore_ascii_case(b"position")) {
            return None;
        }
        let with = |separator| {
            let names = cells(line, separator)?;
            let find = |name: &str| names.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            Some(Self { separator, columns: names.len(), position: find("position")?, roll: find("roll") })
        };
        SEPARATORS.into_iter().find_map(with)
    }

    /// Whether a row is no more than a plain line.
    fn has_one_column_in(&self, line: &str) -> bool {
        self.columns == 1 || !line.contains(self.separator)
    }

    fn read(&self, cells: &[String], rules: Rules) -> Result<Given> {
        let cell = |index: usize| cells.get(index).map_or("", String::as_str);
        let position = Position::parse(&position_words(cell(self.position)).join(" "), rules);
        let roll = self.roll.map(cell).filter(|text| !text.is_empty()).map(roll_of).transpose();
        Ok((position.map_err(|error| error.at("column position"))?, roll.map_err(|error| error.at("column roll"))?))
    }
}

/// A row's cells without their quotes and padding, or `None` if it ends inside quotes.
fn cells(row: &str, separator: char) -> Option<Vec<String>> {
    let (mut cells, mut cell, mut quoted, mut began_quoted) = (Vec::new(), String::new(), false, false);
    for letter in row.chars().chain([separator]) {
        if letter == '"' && (began_quoted || cell.trim().is_empty()) {
            (quoted, began_quoted) = (!quoted, true);
        } else if letter == separator && !quoted {
            cells.push(cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\'' | '\u{feff}')).to_owned());
            (cell, began_quoted) = (String::new(), false);
        } else {
            cell.push(letter);
        }
    }
    (!quoted).then_some(cells)
}
