//! The columns: their names, order and types.

use std::sync::LazyLock;

use crate::{Place, Side, Square};

/// How the original's columns are spelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// 31 columns: `x` is a letter, `y` counts from 1, `light_turn` is 1 or 0, and each square has a column.
    #[default]
    Kaggle,
    /// The generator's 11 columns: `x` and `y` count from 0, and `light_turn` is true or false.
    Raw,
}

impl Form {
    /// `kaggle` or `raw`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Kaggle => "kaggle",
            Self::Raw => "raw",
        }
    }
}

/// A choice of columns. The default is the Kaggle file's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Schema {
    form: Form,
    extra: bool,
}

impl Schema {
    /// The original's columns in this form.
    pub const fn new(form: Form) -> Self {
        Self { form, extra: false }
    }

    /// Adds `position`, `move`, `origin`, `target`, `captures`, `rosette`, `game_number` and `ply` at the end.
    #[must_use]
    pub const fn with_extra_columns(self, extra: bool) -> Self {
        Self { extra, ..self }
    }

    /// Its form.
    pub const fn form(self) -> Form {
        self.form
    }

    pub(super) const fn has_extra_columns(self) -> bool {
        self.extra
    }

    /// Its columns, in order.
    pub fn columns(self) -> Vec<Column> {
        use Content::*;
        let form = self.form;
        let mut contents = vec![Board, Roll, X(form), Y(form), LightTurn(form), Utility];
        contents.extend(Side::ALL.map(Score).into_iter().chain(Side::ALL.map(Left)).chain([Rank]));
        if form == Form::Kaggle {
            contents.extend((0..24).filter_map(|at| Square::new(at / 3, at % 3)).map(Cell));
        }
        if self.extra {
            contents.extend([Position, Move, Origin, Target, Captures, Rosette, GameNumber, Ply]);
        }
        contents.into_iter().map(Column).collect()
    }
}

/// The type of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A whole number of 32 bits, never negative.
    Integer,
    /// A 64-bit float.
    Float,
    /// True or false.
    Boolean,
    /// Text that is one of the column's few [labels](Column::labels).
    Category,
    /// Any text. It is ASCII, and has no comma, quote or line break.
    Text,
}

/// One column of a [`Schema`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column(pub(super) Content);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Content {
    Board,
    Roll,
    X(Form),
    Y(Form),
    LightTurn(Form),
    Utility,
    Score(Side),
    Left(Side),
    Rank,
    Cell(Square),
    Position,
    Move,
    Origin,
    Target,
    Captures,
    Rosette,
    GameNumber,
    Ply,
}

/// By [`Square::index`].
const CELL_NAMES: [&str; 20] = [
    "A1", "A2", "A3", "A4", "A7", "A8", "B1", "B2", "B3", "B4", "B5", "B6", "B7", "B8", "C1", "C2", "C3", "C4", "C7",
    "C8",
];

/// The squares by index, then the hand and home.
static PLACE_LABELS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    Square::ALL.map(Place::Square).into_iter().chain([Place::Hand, Place::Home]).map(Place::name).collect()
});

/// A place's code in `origin` and `target`.
pub(super) fn place_code(place: Place) -> u8 {
    match place {
        Place::Square(square) => square.index() as u8,
        Place::Hand => 20,
        Place::Home => 21,
    }
}

impl Column {
    /// Its heading.
    pub const fn name(self) -> &'static str {
        match self.0 {
            Content::Board => "game",
            Content::Roll => "roll",
            Content::X(_) => "x",
            Content::Y(_) => "y",
            Content::LightTurn(_) => "light_turn",
            Content::Utility => "utility",
            Content::Score(Side::Light) => "light_score",
            Content::Score(Side::Dark) => "dark_score",
            Content::Left(Side::Light) => "light_left",
            Content::Left(Side::Dark) => "dark_left",
            Content::Rank => "rank",
            Content::Cell(square) => CELL_NAMES[square.index()],
            Content::Position => "position",
            Content::Move => "move",
            Content::Origin => "origin",
            Content::Target => "target",
            Content::Captures => "captures",
            Content::Rosette => "rosette",
            Content::GameNumber => "game_number",
            Content::Ply => "ply",
        }
    }

    /// Its type.
    pub const fn kind(self) -> Kind {
        use Content::*;
        match self.0 {
            Board | Position | Move => Kind::Text,
            X(Form::Kaggle) | Cell(_) | Origin | Target => Kind::Category,
            LightTurn(Form::Raw) | Captures | Rosette => Kind::Boolean,
            Utility => Kind::Float,
            Roll | X(Form::Raw) | Y(_) | LightTurn(Form::Kaggle) | Score(_) | Left(_) | Rank | GameNumber | Ply => {
                Kind::Integer
            }
        }
    }

    /// The text for each code of a category or a boolean. Other columns have none.
    pub fn labels(self) -> &'static [&'static str] {
        match self.0 {
            Content::X(Form::Kaggle) => &["A", "B", "C"],
            Content::Cell(_) => &["E", "L", "D"],
            Content::Origin | Content::Target => &PLACE_LABELS,
            _ if self.kind() == Kind::Boolean => &["false", "true"],
            _ => &[],
        }
    }
}
