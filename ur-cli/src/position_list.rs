//! A list of the user's own positions: plain lines, or a table as a spreadsheet saves it.

use ur_core::{Error, ErrorKind, Position, Result, Roll};

use crate::options::position_words;

/// A position, with its roll if it has one.
pub type Given = (Position, Option<Roll>);
/// Reads a position's text, under the rules in force.
pub type Parse<'a> = &'a dyn Fn(&str) -> Result<Position>;

const POSITION_FIELDS: usize = 6;
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// The most bytes of a table's row, whose quoted cells may span lines.
const ROW_LIMIT: usize = 1 << 20;

/// Takes the lines one at a time, so that each can be answered before the next has come.
pub struct Reader<'a> {
    parse: Parse<'a>,
    table: Option<Table>,
    /// A row that has stopped inside quotes, with its first line's number.
    open_row: Option<(u64, String)>,
    may_be_title: bool,
    /// The first and last of the lines of words before the first position.
    title: Option<(u64, u64)>,
}

impl<'a> Reader<'a> {
    pub fn new(parse: Parse<'a>) -> Self {
        Self { parse, table: None, open_row: None, may_be_title: false, title: None }
    }

    /// Skips lines of words before the first position.
    pub fn allowing_a_title(self) -> Self {
        Self { may_be_title: true, ..self }
    }

    /// Ends the list, and gives the first and last line of a title that no heading set apart.
    pub fn finish(self) -> Result<Option<(u64, u64)>> {
        match self.open_row {
            Some((number, _)) => Err(unclosed_quote(number)),
            None => Ok(self.title.filter(|_| self.table.is_none())),
        }
    }

    /// What the line gives, if anything.
    pub fn take(&mut self, number: u64, line: String) -> Result<Option<Given>> {
        let (number, line) = match self.open_row.take() {
            Some((first, start)) if start.len() > ROW_LIMIT => return Err(unclosed_quote(first)),
            Some((first, start)) => (first, start + " " + &line),
            None => (number, line),
        };
        let words = position_words(&line);
        // A heading may come again where files were joined.
        if let Some(table) = Table::headed_by(&line).filter(|_| !resembles_position(&words)) {
            self.table = Some(table);
            return Ok(None);
        }
        if self.is_remark(&words) {
            return Ok(None);
        }
        let read = match &self.table {
            Some(table) if table.has_one_column_in(&line) => plain(words, self.parse),
            Some(table) => match cells(&line, table.separator) {
                Some(cells) => table.read(&cells, self.parse),
                None => {
                    self.open_row = Some((number, line));
                    return Ok(None);
                }
            },
            None if self.may_be_title && !resembles_position(&words) => {
                self.title.get_or_insert((number, number)).1 = number;
                return Ok(None);
            }
            None => plain(words, self.parse),
        };
        self.may_be_title = false;
        read.map(Some).map_err(|error| error.at(format_args!("line {number}")))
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

    fn read(&self, cells: &[String], parse: Parse) -> Result<Given> {
        let cell = |index: usize| cells.get(index).map_or("", String::as_str);
        let position = parse(&position_words(cell(self.position)).join(" "));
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
