//! A column of a batch of rows, as an array.

use std::io::Write;

use super::{
    Column, Form, Row, decimal,
    grid::{self, Grid},
    schema::{Content, place_code},
};
use crate::{Position, Route, Side, Square};

/// One value for each row.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// For an integer column.
    Integers(Vec<i32>),
    /// For `utility`: the number that its text stands for, which is not quite the `f32`.
    Floats(Vec<f64>),
    /// For a category or a boolean: places in the column's [labels](Column::labels).
    Codes(Vec<u8>),
    /// For a text column.
    Texts(Texts),
}

/// Many short ASCII texts, end to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texts {
    offsets: Vec<usize>,
    bytes: Vec<u8>,
}

impl Texts {
    fn of<T>(items: impl ExactSizeIterator<Item = T>, mut write: impl FnMut(T, &mut Vec<u8>)) -> Self {
        let (mut offsets, mut bytes) = (Vec::with_capacity(items.len() + 1), Vec::new());
        offsets.push(0);
        for item in items {
            write(item, &mut bytes);
            offsets.push(bytes.len());
        }
        Self { offsets, bytes }
    }

    fn of_letters(letters: impl Iterator<Item = u8>) -> Self {
        let bytes: Vec<_> = letters.collect();
        Self { offsets: (0..bytes.len() + 1).collect(), bytes }
    }

    /// Spells a position once for all its rows.
    fn of_positions<T: AsRef<[u8]>>(rows: &[Row], spell: impl Fn(Position) -> T) -> Self {
        let (mut offsets, mut bytes) = (Vec::with_capacity(rows.len() + 1), Vec::with_capacity(32 * rows.len()));
        offsets.push(0);
        for alike in rows.chunk_by(|a, b| a.position == b.position) {
            let text = spell(alike[0].position);
            for _ in alike {
                bytes.extend_from_slice(text.as_ref());
                offsets.push(bytes.len());
            }
        }
        Self { offsets, bytes }
    }

    /// Where each text starts in [`bytes`](Self::bytes), and then where the last one ends.
    pub fn offsets(&self) -> &[usize] {
        &self.offsets
    }

    /// All the texts.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The text of one row. Panics if there is no such row.
    #[inline]
    pub fn get(&self, row: usize) -> &[u8] {
        &self.bytes[self.offsets[row]..self.offsets[row + 1]]
    }
}

impl Column {
    /// The column for these rows, in the array that its [kind](Self::kind) calls for.
    pub fn values(self, rows: &[Row]) -> Values {
        let grid = Grid::get();
        let origin = |row: &Row| grid.origin(row.position, row.candidate);
        let light_turn = |row: &Row| u8::from(row.position.side == Side::Light);
        match self.0 {
            Content::Board => Values::Texts(Texts::of_positions(rows, grid::text)),
            Content::Roll => integers(rows, |row| row.candidate.roll().steps()),
            Content::X(Form::Raw) => integers(rows, |row| origin(row)[0]),
            Content::X(Form::Kaggle) => codes(rows, |row| origin(row)[0]),
            Content::Y(form) => integers(rows, |row| origin(row)[1] + u8::from(form == Form::Kaggle)),
            Content::LightTurn(Form::Raw) => codes(rows, light_turn),
            Content::LightTurn(Form::Kaggle) => integers(rows, light_turn),
            Content::Utility => Values::Floats(rows.iter().map(|row| decimal::widen(row.utility)).collect()),
            Content::Score(side) => integers(rows, |row| row.position.home(side)),
            Content::Left(side) => integers(rows, |row| row.position.hand(side)),
            Content::Rank => integers(rows, |row| row.rank),
            Content::Cell(square) => cells(rows, square),
            Content::Position => Values::Texts(Texts::of_positions(rows, |position| position.to_string())),
            Content::Move => Values::Texts(Texts::of(rows.iter(), |row, text| {
                for part in [row.candidate.from().name(), "-", row.candidate.to().name()] {
                    text.extend_from_slice(part.as_bytes());
                }
            })),
            Content::Origin => codes(rows, |row| place_code(row.candidate.from())),
            Content::Target => codes(rows, |row| place_code(row.candidate.to())),
            Content::Captures => codes(rows, |row| row.candidate.captures().into()),
            Content::Rosette => codes(rows, |row| row.candidate.lands_on_rosette().into()),
            Content::GameNumber => integers(rows, |row| row.game_number as i32),
            Content::Ply => integers(rows, |row| row.ply),
        }
    }

    /// The column for these rows as a CSV file spells it, whatever its kind.
    pub fn texts(self, rows: &[Row]) -> Texts {
        if self.0 == Content::Utility {
            return Texts::of(rows.iter(), |row, text| decimal::write(row.utility, text));
        }
        let labels = self.labels();
        match self.values(rows) {
            Values::Texts(texts) => texts,
            Values::Codes(codes) if labels.iter().all(|label| label.len() == 1) => {
                let letters = labels.concat().into_bytes();
                Texts::of_letters(codes.iter().map(|&code| letters[usize::from(code)]))
            }
            Values::Codes(codes) => {
                Texts::of(codes.into_iter(), |code, text| text.extend_from_slice(labels[usize::from(code)].as_bytes()))
            }
            Values::Integers(numbers) if numbers.iter().all(|number| (0..10).contains(number)) => {
                Texts::of_letters(numbers.iter().map(|&digit| b'0' + digit as u8))
            }
            Values::Integers(numbers) => Texts::of(numbers.into_iter(), |number, text| {
                write!(text, "{number}").expect("a vector takes any bytes");
            }),
            Values::Floats(_) => unreachable!("only the utility is a float"),
        }
    }
}

fn integers<T: Into<i32>>(rows: &[Row], value: impl Fn(&Row) -> T) -> Values {
    Values::Integers(rows.iter().map(|row| value(row).into()).collect())
}

fn codes(rows: &[Row], code: impl Fn(&Row) -> u8) -> Values {
    Values::Codes(rows.iter().map(code).collect())
}

/// Whose piece is on a square: 0 for nobody's, 1 for light's and 2 for dark's.
fn cells(rows: &[Row], square: Square) -> Values {
    let bits = Route::ALL.map(|route| Side::ALL.map(|side| route.bit_of(side, square)));
    codes(rows, |Row { position, .. }| {
        let bits = bits[position.rules.route() as usize];
        let holds = |side: Side| (position.army(side).0 >> bits[side as usize] & 1) as u8;
        holds(Side::Light) + 2 * holds(Side::Dark)
    })
}
