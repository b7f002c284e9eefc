//! The way back from a row's columns to its position and move.

use super::{Form, grid};
use crate::error::quoted;
use crate::{Board, BySide, Detail, Error, ErrorKind, Move, Place, Position, Result, Roll, Rules, Side, Square};

/// The columns that fix a row's position and move, unchecked.
///
/// `light_turn` is not among them: one published build has it wrong, and the moved piece tells the side.
#[derive(Clone, Copy, Debug)]
pub struct Fields<'a> {
    /// `game`, in either case. Spaces, NULs and a spreadsheet's `'` around it are ignored.
    pub game: &'a [u8],
    /// `roll`.
    pub roll: i32,
    /// `x`: 0 to 2, or the character `A` to `C`.
    pub x: i32,
    /// `y`: 0 to 7 in raw form, 1 to 8 in Kaggle form.
    pub y: i32,
    /// `light_score` and `dark_score`.
    pub score: BySide<i32>,
    /// `light_left` and `dark_left`.
    pub left: BySide<i32>,
}

impl Fields<'_> {
    /// The position and its legal move. An error names the column at fault, also in its detail `column`.
    ///
    /// Its detail `why` is `totals` if a side has too many or too few pieces, as under other rules.
    pub fn read(&self, form: Form, rules: Rules) -> Result<(Position, Move)> {
        let mut board = self.board(rules)?;
        let roll = Roll::ALL[usize::from(within("roll", self.roll, 1, 4)?)];
        let (side, from) = self.origin(form, &board)?;
        board.side = side;
        let position = Position::from_board(&board, rules).map_err(|error| in_column("game", error))?;
        let action = rules.route().step(side, from).expect("the position has no strays");
        let legal = position.find_action(action, roll).map_err(|error| in_column("roll", error))?;
        Ok((position, legal))
    }

    fn board(&self, rules: Rules) -> Result<Board> {
        let mut board = Board::new(0);
        board.squares = self.squares().ok_or_else(|| {
            let (text, empty) = (String::from_utf8_lossy(self.game), String::from_utf8_lossy(&grid::EMPTY_TEXT));
            fault("game", format!("{} is not a board, such as '{empty}'", quoted(text.trim_end_matches('\0'))))
        })?;
        let pieces = rules.pieces();
        for (side, score, left) in [(Side::Light, "light_score", "light_left"), (Side::Dark, "dark_score", "dark_left")]
        {
            board.home[side] = within(score, self.score[side], 0, pieces)?;
            board.hand[side] = within(left, self.left[side], 0, pieces)?;
            let (placed, home, hand) = (board.squares_of(side).count() as u8, board.home[side], board.hand[side]);
            if placed + home + hand != pieces {
                let counts = format!("{side} has {hand} in hand, {placed} on the board and {home} home");
                let error = fault(left, format!("{counts}, which is not {pieces} pieces"));
                return Err(error.with(Detail::Why("totals")));
            }
        }
        Ok(board)
    }

    fn squares(&self) -> Option<[Option<Side>; 20]> {
        let is_text = |letter: &u8| !(letter.is_ascii_whitespace() || matches!(letter, 0 | b'\''));
        let text = &self.game[self.game.iter().position(is_text)?..=self.game.iter().rposition(is_text)?];
        let mut text: [u8; grid::TEXT_LENGTH] = text.try_into().ok()?;
        // Taking the pieces off must leave the empty board.
        let squares = Square::ALL.map(|square| {
            let letter = &mut text[grid::offset(square)];
            let owner = Side::from_letter(letter.to_ascii_lowercase())?;
            *letter = b'-';
            Some(owner)
        });
        (text == grid::EMPTY_TEXT).then_some(squares)
    }

    /// Whose piece moves, and from where.
    fn origin(&self, form: Form, board: &Board) -> Result<(Side, Place)> {
        let x = match u8::try_from(self.x).map(|x| x.to_ascii_uppercase()) {
            Ok(x @ 0..=2) => x,
            Ok(letter @ b'A'..=b'C') => letter - b'A',
            Ok(letter @ b'D'..=b'Z') => return Err(fault("x", format!("it is A, B or C, not {}", char::from(letter)))),
            _ => return Err(fault("x", format!("it is from 0 to 2 or from A to C, not {}", self.x))),
        };
        let first = u8::from(form == Form::Kaggle);
        let y = within("y", self.y, first, first + 7)? - first;
        if let Some(side) = Side::ALL.into_iter().find(|&side| grid::hand_point(side) == [x, y]) {
            return match board.hand[side] {
                0 => Err(fault("y", format!("x and y name {side}'s hand, which is empty"))),
                _ => Ok((side, Place::Hand)),
            };
        }
        let square = Square::new(y, x).ok_or_else(|| fault("y", "x and y name neither a square nor a hand".into()))?;
        let owner = board.squares[square.index()];
        let owner = owner.ok_or_else(|| fault("y", format!("x and y name {square}, where no piece stands")))?;
        Ok((owner, Place::Square(square)))
    }
}

fn within(column: &'static str, number: i32, least: u8, most: u8) -> Result<u8> {
    let fitting = u8::try_from(number).ok().filter(|number| (least..=most).contains(number));
    fitting.ok_or_else(|| fault(column, format!("it is from {least} to {most}, not {number}")))
}

fn fault(column: &'static str, message: String) -> Error {
    in_column(column, Error::new(ErrorKind::BadArgument, message))
}

fn in_column(column: &'static str, error: Error) -> Error {
    error.at(format_args!("column {column}")).with_detail("column", column)
}
