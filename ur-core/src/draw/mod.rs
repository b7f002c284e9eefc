//! The board as text and as SVG.
//!
//! ```
//! use ur_core::{Position, Roll, draw::{Arrow, ArrowStyle, Picture, TextStyle}};
//!
//! let position: Position = "2d1xx2/8/2l1xx2 l 6 0 6 0".parse()?;
//! let best = position.moves(Roll::ALL[2]).last().expect("a move");
//! let picture = Picture::of(position)
//!     .with_roll(Roll::ALL[2], None)
//!     .with_arrow(Arrow::new(best, ArrowStyle::Best).with_label("54 %"));
//! assert!(picture.to_text(TextStyle::ASCII).contains("Light to move, roll 2"));
//! assert!(picture.to_svg().starts_with("<svg"));
//! # Ok::<(), ur_core::Error>(())
//! ```

mod scheme;
mod svg;
mod svg_arrows;
mod svg_pieces;
mod svg_shapes;
mod svg_targets;
mod text;
mod text_style;

pub use scheme::Scheme;
pub(crate) use svg_shapes::escaped;
pub use text_style::TextStyle;

use crate::{
    Cast, Ending, Error, Game, Outcome, Result, Turn,
    board::{Board, Move, MoveName, Place, Position, Roll, Route, Side, Square, Throw},
};

/// The pieces of a hand or home that are drawn one by one; no rule set has more.
const PIECES_SHOWN: u8 = 7;

/// What to draw: a board, and whatever is marked on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    board: Board,
    route: Route,
    roll: Option<(Roll, Option<Throw>)>,
    last_moves: Vec<(Side, MoveName)>,
    arrows: Vec<Arrow>,
    preview: Option<MoveName>,
    steps_of: Option<Side>,
    caption: Option<String>,
    viewer: Side,
    scheme: Scheme,
    choices: Vec<MoveName>,
    names_parts: bool,
    has_motion: bool,
    /// Whether the last move is known to have captured.
    shows_a_capture: bool,
}

impl Picture {
    /// The board alone, which need not be a legal one.
    pub fn new(board: Board, route: Route) -> Self {
        Self {
            board,
            route,
            roll: None,
            last_moves: Vec::new(),
            arrows: Vec::new(),
            preview: None,
            steps_of: None,
            caption: None,
            viewer: Side::Light,
            scheme: Scheme::Light,
            choices: Vec::new(),
            names_parts: false,
            has_motion: false,
            shows_a_capture: false,
        }
    }

    /// The board of a position.
    pub fn of(position: Position) -> Self {
        Self::new(position.board(), position.rules().route())
    }

    /// A game as it stands: its last move, and the roll that waits or else how it ended.
    pub fn of_game(game: &Game) -> Self {
        let caption = game.outcome().and_then(|Outcome { winner, how }| match (winner, how) {
            (None, _) => Some("Drawn at the ply cap".into()),
            (Some(winner), Ending::Resign) => Some(format!("{} has won by resignation", winner.title())),
            (Some(_), _) => None,
        });
        Self { caption, ..Self::after(game.turns(), game.position(), game.cast()) }
    }

    /// A game as it stood after so many plies, with the roll that came next. It fails if the game is shorter.
    pub fn of_game_at(game: &Game, ply: u64) -> Result<Self> {
        if ply > game.ply() {
            return Err(Error::bad_argument(format!("the game has had {} plies, not {ply}", game.ply())));
        }
        Ok(match game.turns().split_at(ply as usize) {
            (earlier, [next, ..]) => Self::after(earlier, next.position, Some(next.cast)),
            (_, []) => Self::of_game(game),
        })
    }

    fn after(turns: &[Turn], position: Position, cast: Option<Cast>) -> Self {
        let last_move = turns.iter().rev().find_map(|turn| turn.played);
        Self {
            roll: cast.map(|cast| (cast.roll, cast.throw)),
            last_moves: Vec::from_iter(last_move.map(|played| (played.side(), played.into()))),
            shows_a_capture: last_move.is_some_and(Move::captures),
            ..Self::of(position)
        }
    }

    /// Shows the roll that waits to be played, and the dice if their faces are known.
    #[must_use]
    pub fn with_roll(self, roll: Roll, faces: Option<Throw>) -> Self {
        Self { roll: Some((roll, faces)), ..self }
    }

    /// Marks a move that `side` made to bring this board about. Several may be marked.
    #[must_use]
    pub fn with_last_move(mut self, side: Side, name: impl Into<MoveName>) -> Self {
        self.last_moves.push((side, name.into()));
        self.shows_a_capture = false;
        self
    }

    /// Adds an arrow for a move of the side to move. Text lists the arrows under the board.
    #[must_use]
    pub fn with_arrow(mut self, arrow: Arrow) -> Self {
        self.arrows.push(arrow);
        self
    }

    /// Shows what this move of the side to move would do.
    #[must_use]
    pub fn with_preview(self, name: impl Into<MoveName>) -> Self {
        Self { preview: Some(name.into()), ..self }
    }

    /// Numbers the empty squares in the order in which `side` travels them.
    #[must_use]
    pub fn with_steps(self, side: Side) -> Self {
        Self { steps_of: Some(side), ..self }
    }

    /// Replaces the words that say whose turn it is, as for a game that was resigned.
    #[must_use]
    pub fn with_caption(self, caption: &str) -> Self {
        Self { caption: Some(printable(caption, 60)), ..self }
    }

    /// Puts this side's own row at the bottom. The files stay in their order.
    #[must_use]
    pub fn seen_by(self, viewer: Side) -> Self {
        Self { viewer, ..self }
    }

    /// Colours the SVG for a dark page, or for either kind.
    #[must_use]
    pub fn with_scheme(self, scheme: Scheme) -> Self {
        Self { scheme, ..self }
    }

    /// Names the parts of the SVG for a page's scripts and styles, and describes the board in words.
    ///
    /// Each place has `data-place`, and a hand or home `data-side` too. Each piece has `data-piece` and `data-at`.
    /// `data-part` is `status`, `dice` or `die`.
    #[must_use]
    pub fn with_names(self) -> Self {
        Self { names_parts: true, ..self }
    }

    /// Rings the piece and the target of a move in the SVG, in a group whose `data-move` is its wire form.
    ///
    /// That holds a `data-part="preview"` of the move with an `opacity` of 0, for the page's styles to reveal.
    #[must_use]
    pub fn with_choice(mut self, name: impl Into<MoveName>) -> Self {
        self.choices.push(name.into());
        self
    }

    /// Has the piece of the last move travel its route when the SVG appears, which takes under a second.
    #[must_use]
    pub fn with_motion(self) -> Self {
        Self { has_motion: true, ..self }
    }

    /// Lines of text, each ending in a newline. The board is 52 columns wide.
    pub fn to_text(&self, style: TextStyle) -> String {
        text::render(self, style)
    }

    fn rows_from_the_top(&self) -> [u8; 3] {
        if self.viewer == Side::Light { [2, 1, 0] } else { [0, 1, 2] }
    }

    fn piece_on(&self, square: Square) -> Option<Side> {
        self.board.squares[square.index()]
    }

    /// How many slots a side's hand and its home each show: one for each of its pieces.
    fn slots(&self, side: Side) -> usize {
        let off_board = usize::from(self.board.hand[side]) + usize::from(self.board.home[side]);
        (off_board + self.board.squares_of(side).count()).min(PIECES_SHOWN.into())
    }

    fn step_at(&self, square: Square) -> Option<u8> {
        self.route.step(self.steps_of?, Place::Square(square))
    }

    fn winner(&self) -> Option<Side> {
        let board = &self.board;
        let all_home = |side| board.home[side] > 0 && board.hand[side] == 0 && board.squares_of(side).count() == 0;
        Side::ALL.into_iter().find(|&side| all_home(side))
    }

    /// Such as `Light to move, roll 3`.
    fn status(&self) -> String {
        let words = self.caption.clone().unwrap_or_else(|| match self.winner() {
            Some(winner) => format!("{} has won", winner.title()),
            None => format!("{} to move", self.board.side.title()),
        });
        match self.roll {
            Some((roll, _)) => format!("{words}, roll {roll}"),
            None => words,
        }
    }

    fn faces(&self) -> Option<Throw> {
        self.roll?.1
    }
}

/// What an arrow stands for, which decides its colour and weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ArrowStyle {
    /// The best move: green.
    Best,
    /// The move that was played: orange.
    Played,
    /// Any other move: thinner, and blue.
    Other,
}

/// A move to point out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrow {
    name: MoveName,
    style: ArrowStyle,
    label: String,
}

impl Arrow {
    /// An arrow without a label.
    pub fn new(name: impl Into<MoveName>, style: ArrowStyle) -> Self {
        Self { name: name.into(), style, label: String::new() }
    }

    /// Writes a few characters, such as the move's value, at its target. More than 12 are cut.
    #[must_use]
    pub fn with_label(self, label: &str) -> Self {
        Self { label: printable(label, 12), ..self }
    }
}

/// The start of a text, without the characters that a terminal would obey or that XML forbids.
fn printable(text: &str, most: usize) -> String {
    let unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars().take(most).map(|c| if unprintable(c) { ' ' } else { c }).collect()
}
