//! A list of the user's own positions: plain lines, or a table as a spreadsheet saves it.

use csv_core::{ReadFieldResult, ReaderBuilder};
use ur_core::{Error, ErrorKind, Position, Result, Roll};

use crate::{lines::Lines, options::position_words, output};

/// A position, with its roll if it has one.
pub type Given = (Position, Option<Roll>);
/// Reads a position's text, under the rules in force.
pub type Parse<'a> = &'a dyn Fn(&str) -> Result<Position>;

const POSITION_FIELDS: usize = 6;
const TITLE_LINES_MAX: u64 = 100;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// The most bytes of a table's row, whose quoted cells may span lines.
const ROW_LIMIT: usize = 1 << 20;

/// Hands the positions to `take` whenever no more have arrived, so that a pipe can be answered line by line.
///
/// A bad line ends the reading, after the positions before it have been handed over.
pub fn read<E: From<Error>>(
    mut lines: Lines,
    parse: Parse,
    mut take: impl FnMut(&[Given]) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    let mut reader = Reader { parse, table: None, open_row: None, title: None, has_positions: false };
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
    parse: Parse<'a>,
    table: Option<Table>,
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
            Some((first, start)) => (first, start + " " + &line),
            None => (number, line),
        };
        let words = position_words(&line);
        let has_position = resembles_position(&words);
        // A heading may come again where files were joined.
        if !has_position && let Some(table) = Table::headed_by(&line) {
            self.table = Some(table);
            return Ok(None);
        }
        if self.is_remark(&words) {
            return Ok(None);
        }
        let read = match &mut self.table {
            Some(table) if table.is_plain_line(&line) => plain(words, self.parse),
            Some(table) => match table.splitter.cells(&line) {
                Some(cells) => table.read(&cells, self.parse),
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
            None => plain(words, self.parse),
        };
        // Words above a heading are surely a title. Others may be a mistyped position, so the user is told.
        if let (Some(Title { first, last, .. }), None) = (self.title.take(), &self.table) {
            let lines = if first < last { format!("lines {first} to {last}") } else { format!("line {first}") };
            output::note(format_args!("Taking {lines} for a title."));
        }
        self.has_positions = true;
        read.map(Some).map_err(|error| error.at(format_args!("line {number}")))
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
        plain(first_words.clone(), self.parse).map(drop).map_err(|error| error.at(place))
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
    let is_rows = |word: &String| {
        let has_only_squares = word.chars().all(|letter| matches!(letter, '0'..='9' | 'l' | 'd' | 'x' | '/'));
        word.contains('/') && (word.contains("xx") || has_only_squares && word.contains('x'))
    };
    digits >= 4 || words.iter().any(is_rows)
}

/// `POSITION` or `POSITION ROLL`, perhaps with a comment after it.
pub fn plain(mut words: Vec<String>, parse: Parse) -> Result<Given> {
    words.truncate(words.iter().position(|word| word.starts_with('#')).unwrap_or(words.len()));
    let roll = if words.len() == POSITION_FIELDS + 1 { words.pop() } else { None };
    Ok((parse(&words.join(" "))?, roll.as_deref().map(roll_of).transpose()?))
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
    splitter: Splitter,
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
            let mut splitter = Splitter::new(separator);
            let names = splitter.cells(line)?;
            let find = |name: &str| names.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            Some(Self { splitter, columns: names.len(), position: find("position")?, roll: find("roll") })
        };
        SEPARATORS.into_iter().find_map(with)
    }

    fn is_plain_line(&self, line: &str) -> bool {
        self.columns == 1 || !line.contains(self.splitter.separator)
    }

    fn read(&self, cells: &[String], parse: Parse) -> Result<Given> {
        let cell = |index: usize| cells.get(index).map_or("", String::as_str);
        let position = parse(&position_words(cell(self.position)).join(" "));
        let roll = self.roll.map(cell).filter(|text| !text.is_empty()).map(roll_of).transpose();
        Ok((position.map_err(|error| error.at("column position"))?, roll.map_err(|error| error.at("column roll"))?))
    }
}

/// A CSV parser that is given one row at a time, since a list also has lines that are not CSV.
struct Splitter {
    parser: csv_core::Reader,
    separator: char,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        Self { parser: ReaderBuilder::new().delimiter(separator).build(), separator: separator.into() }
    }

    /// A row's cells without their quotes and padding, or `None` if it ends inside quotes.
    fn cells(&mut self, row: &str) -> Option<Vec<String>> {
        self.parser.reset();
        let row = format!("{row}\n");
        let (mut rest, mut buffer, mut cells) = (row.as_str(), vec![0; row.len()], Vec::new());
        loop {
            // People type a space before a cell's opening quote, which CSV does not allow.
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() && c != self.separator && c != '\n');
            let (outcome, read, written) = self.parser.read_field(rest.as_bytes(), &mut buffer);
            let ReadFieldResult::Field { record_end } = outcome else { return None };
            let cell = String::from_utf8_lossy(&buffer[..written]);
            cells.push(cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\'' | '"' | '\u{feff}')).into());
            if record_end {
                return Some(cells);
            }
            rest = &rest[read..];
        }
    }
}
