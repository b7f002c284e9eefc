//! Position text: `4xx2/8/4xx2 l 7 0 7 0`.
//!
//! Rows 3, 2 and 1, then the side to move, light's hand and home, and dark's hand and home.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use super::{Board, Side, Square};
use crate::{Detail, Error, ErrorKind, Result, error::quoted};

const FILES: u8 = 8;
const TEXT_LIMIT: usize = 48;

/// The first fault in position text, from the left. The numbers are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PositionFault {
    /// There is no text.
    #[error("it is empty")]
    Empty = 1,
    /// There are not three rows.
    #[error("it needs three rows with / between them")]
    Rows,
    /// A row is not eight squares wide.
    #[error("a row is not eight squares wide")]
    Width,
    /// A row has an unknown character.
    #[error("a row holds something other than l, d, x and the digits 1 to 8")]
    Letter,
    /// A piece or an empty run lies on the gap.
    #[error("files e and f of rows 1 and 3 must be xx")]
    Gap,
    /// An `x` stands on a real square.
    #[error("an x stands on a real square")]
    X,
    /// The side is not `l` or `d`.
    #[error("the side to move is l or d")]
    Side,
    /// A count is not one digit from 0 to 7.
    #[error("a count is one digit from 0 to 7")]
    Count,
    /// A field or a space is missing, or text follows the last field.
    #[error("the rows are followed by the side to move and four counts, one space apart")]
    Field,
    /// The text has 48 characters or more.
    #[error("it is too long")]
    Long,
}

impl Board {
    /// Reads position text, checking only its shape. The error's detail `code` is the [`PositionFault`]'s number.
    pub fn parse(text: &str) -> Result<Self> {
        text.parse().map_err(|fault: PositionFault| {
            // The first fault from the left would blame a field that only has a line end or a space beside it.
            let tidy = text.split_whitespace().take(TEXT_LIMIT).collect::<Vec<_>>().join(" ").to_ascii_lowercase();
            let reason = match tidy.parse::<Self>() {
                Ok(_) => format!("it has capitals or stray blanks, and should be '{tidy}'"),
                Err(_) => fault.to_string(),
            };
            Error::new(ErrorKind::BadPosition, format!("{} is not a position: {reason}", quoted(text)))
                .with(Detail::Code(fault as u8))
        })
    }

    fn read_rows(&mut self, text: &mut &[u8]) -> std::result::Result<(), PositionFault> {
        let (mut file, mut row) = (0, 2);
        while let Some(&letter) = text.first().filter(|letter| **letter != b' ') {
            *text = &text[1..];
            let run = match letter {
                b'/' if file != FILES => return Err(PositionFault::Width),
                b'/' if row == 0 => return Err(PositionFault::Rows),
                b'/' => {
                    (file, row) = (0, row - 1);
                    continue;
                }
                b'1'..=b'8' => letter - b'0',
                b'l' | b'd' | b'x' => 1,
                _ => return Err(PositionFault::Letter),
            };
            for _ in 0..run {
                match (Square::new(file, row), letter) {
                    _ if file == FILES => return Err(PositionFault::Width),
                    (Some(_), b'x') => return Err(PositionFault::X),
                    (Some(square), _) => self.squares[square.index()] = Side::from_letter(letter),
                    (None, b'x') => {}
                    (None, _) => return Err(PositionFault::Gap),
                }
                file += 1;
            }
        }
        match (row, file) {
            (0, FILES) => Ok(()),
            (0, _) => Err(PositionFault::Width),
            _ => Err(PositionFault::Rows),
        }
    }
}

/// Takes a space and the character after it, if there is one.
fn next_field(text: &mut &[u8]) -> std::result::Result<Option<u8>, PositionFault> {
    *text = text.strip_prefix(b" ").ok_or(PositionFault::Field)?;
    Ok(text.split_off_first().copied())
}

impl FromStr for Board {
    type Err = PositionFault;

    fn from_str(text: &str) -> std::result::Result<Self, PositionFault> {
        match text.len() {
            0 => return Err(PositionFault::Empty),
            TEXT_LIMIT.. => return Err(PositionFault::Long),
            _ => {}
        }
        let (mut board, mut text) = (Self::new(0), text.as_bytes());
        board.read_rows(&mut text)?;
        board.side = next_field(&mut text)?.and_then(Side::from_letter).ok_or(PositionFault::Side)?;
        for side in Side::ALL {
            for count in [&mut board.hand[side], &mut board.home[side]] {
                *count = match (next_field(&mut text)?, text.first()) {
                    (None, _) => return Err(PositionFault::Field),
                    (Some(digit @ b'0'..=b'7'), None | Some(b' ')) => digit - b'0',
                    _ => return Err(PositionFault::Count),
                };
            }
        }
        if text.is_empty() { Ok(board) } else { Err(PositionFault::Field) }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(TEXT_LIMIT);
        for (row, end) in [(2, '/'), (1, '/'), (0, ' ')] {
            let letters = (0..FILES).map(|file| match Square::new(file, row) {
                Some(square) => self.squares[square.index()].map(Side::letter),
                None => Some('x'),
            });
            let mut empty = 0;
            for letter in letters.chain([Some(end)]) {
                let Some(letter) = letter else {
                    empty += 1;
                    continue;
                };
                text.extend((empty > 0).then_some(char::from(b'0' + empty)));
                text.push(letter);
                empty = 0;
            }
        }
        let (hand, home) = (self.hand, self.home);
        write!(text, "{} {} {} {} {}", self.side.letter(), hand.light, home.light, hand.dark, home.dark)?;
        f.pad(&text)
    }
}
