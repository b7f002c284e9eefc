//! The columns of a list that has a heading.

use csv_core::{ReadFieldResult, ReaderBuilder};
use ur_core::{Error, ErrorKind, Position, Result, Rules};

use super::parser::{Given, POSITION_FIELDS, Parser, resembles_position};
use crate::options::position_words;

const SEPARATORS: [u8; 4] = *b",;\t|";

/// Where a table has its positions and rolls, and perhaps their rules. Its other columns are ignored.
pub struct Table {
    splitter: Splitter,
    names: Vec<String>,
    position: usize,
    roll: Option<usize>,
    rules: Option<usize>,
}

impl Table {
    pub fn headed_by(line: &str) -> Option<Self> {
        if !line.as_bytes().windows(8).any(|word| word.eq_ignore_ascii_case(b"position")) {
            return None;
        }
        let with = |separator| {
            let mut splitter = Splitter::new(separator);
            let names = splitter.cells(line)?;
            let find = |name: &str| names.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            Some(Self { position: find("position")?, roll: find("roll"), rules: find("rules"), splitter, names })
        };
        SEPARATORS.into_iter().find_map(with)
    }

    /// Whether the first column is called `#`, which makes the heading look like a comment.
    pub fn is_numbered_by_hash(&self) -> bool {
        self.names[0] == "#"
    }

    /// Whether a row begins with something other than its position.
    pub fn has_labels(&self) -> bool {
        self.position > 0
    }

    /// What to tell the user, if a column that is ignored may have been meant.
    pub fn doubt(&self) -> Option<String> {
        let is_read = |index| [Some(self.position), self.roll, self.rules].contains(&Some(index));
        let others = self.names.iter().enumerate().filter(|&(index, name)| !is_read(index) && !name.is_empty());
        let others: Vec<&str> = others.map(|(_, name)| name.as_str()).collect();
        let is_repeat = |name: &&&str| ["position", "roll"].iter().any(|read| name.eq_ignore_ascii_case(read));
        if let Some(name) = others.iter().find(is_repeat) {
            return Some(format!("There is more than one column {name}; only the first is read."));
        }
        (self.roll.is_none() && !others.is_empty())
            .then(|| format!("No column is called roll, and these are ignored: {}.", others.join(", ")))
    }

    pub fn is_plain_line(&self, line: &str) -> bool {
        self.names.len() == 1 || !line.contains(self.splitter.separator)
    }

    /// Whether the line, taken alone, has something like a position in the right column.
    pub fn fits(&mut self, line: &str) -> bool {
        let cells = self.cells(line).or_else(|| self.cells(&format!("{line}\""))).unwrap_or_default();
        let words = cells.get(self.position).map(|cell| position_words(cell)).unwrap_or_default();
        cells.len() > 1 && words.len() == POSITION_FIELDS && resembles_position(&words)
    }

    /// A row's cells, or `None` if it ends inside quotes.
    pub fn cells(&mut self, row: &str) -> Option<Vec<String>> {
        self.splitter.cells(row)
    }

    pub fn read(&self, cells: &[String], parser: &Parser) -> Result<Given> {
        // A stray separator in a cell between the two would move another value into the roll's place.
        let has_gap = self.roll.is_some_and(|roll| roll > self.position + 1);
        if has_gap && cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            let message = format!("there are {} cells under {} headings", cells.len(), self.names.len());
            return Err(Error::new(ErrorKind::BadFile, message));
        }
        let cell = |index: usize| cells.get(index).map_or("", String::as_str);
        let position = parser.position(&position_words(cell(self.position)).join(" "));
        let position = position.map_err(|error| error.at("column position"))?;
        let rules = self.rules.map(cell).filter(|text| !text.is_empty());
        rules.map_or(Ok(()), |text| require_rules(position, text))?;
        let roll = self.roll.map(cell).filter(|text| !text.is_empty()).map(|text| parser.roll(text));
        Ok((position, roll.transpose().map_err(|error| error.at("column roll"))?))
    }
}

/// Fails if the text names rules other than those that the position was read under.
fn require_rules(position: Position, text: &str) -> Result<()> {
    let Some(named) = text.parse::<Rules>().ok().filter(|&named| named != position.rules()) else { return Ok(()) };
    let [named, used] = [named, position.rules()].map(Rules::short_form);
    Err(Error::new(ErrorKind::BadFile, format!("column rules: the row is for {named}, but --rules is {used}")))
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
