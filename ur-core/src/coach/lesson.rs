//! The rules one at a time, each for the moment when it first matters.

use crate::{Decision, Move, Place, Route, Rules};

/// One rule of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lesson {
    /// What wins, and the way there.
    Race,
    /// What the dice mean.
    Dice,
    /// How a piece moves.
    Moving,
    /// What a rosette gives.
    Rosette,
    /// How a piece is captured, and where.
    Capture,
    /// What happens without a move.
    LostTurn,
    /// How a piece finishes.
    Home,
}

impl Lesson {
    /// In the order in which to read them.
    pub const ALL: [Self; 7] =
        [Self::Race, Self::Dice, Self::Moving, Self::Rosette, Self::Capture, Self::LostTurn, Self::Home];

    /// The name that programs match on, such as `lost_turn`.
    pub const fn code(self) -> &'static str {
        ["race", "dice", "moving", "rosette", "capture", "lost_turn", "home"][self as usize]
    }

    /// The rule in a sentence or two.
    pub fn text(self, rules: Rules) -> String {
        let (way, shared) = match rules.route() {
            Route::Short => ("middle row, and back into your own row at h", "the middle row"),
            Route::Long => (
                "middle row to g, and round the far end from the other side's row to your own",
                "all but your first four squares",
            ),
        };
        match self {
            Self::Race => format!(
                "Race your pieces from your hand, along the route, to home. The first side with all of them home wins. \
                 The route runs along your own row from d to a, along the {way}."
            ),
            Self::Dice => {
                let no_marks = if rules.zero_rolls() == 0 { "none loses the turn" } else { "none counts as four" };
                format!("The roll is the number of marked dice; {no_marks}.")
            }
            Self::Moving => "Move one piece exactly that far, but not onto your own or beyond home.".into(),
            Self::Rosette => {
                let safe = if rules.safe_rosettes() { ", and is safe there" } else { "" };
                format!("A piece that lands on a rosette earns another roll{safe}.")
            }
            Self::Capture => {
                let again = if rules.captures_grant_rolls() { ", and you roll again" } else { "" };
                format!("Landing on an enemy piece sends it back to its hand{again}. That can happen on {shared}.")
            }
            Self::LostTurn => "If no piece can move as far as the roll, the turn is lost. If one can, it must.".into(),
            Self::Home => "Home is one step beyond the last square, and takes the exact roll.".into(),
        }
    }

    /// Whether someone who faces this decision needs to know it.
    pub fn bears_on(self, decision: Decision) -> bool {
        let route = decision.position.rules().route();
        let any_move = |test: &dyn Fn(Move) -> bool| decision.moves().any(test);
        match self {
            Self::Race | Self::Dice => true,
            Self::Moving => !decision.moves().is_empty(),
            Self::Rosette => any_move(&Move::lands_on_rosette),
            Self::Capture => any_move(&|legal| matches!(legal.to(), Place::Square(square) if route.is_shared(square))),
            Self::LostTurn => decision.moves().is_empty(),
            Self::Home => any_move(&|legal| legal.to_step() + 2 >= route.home_step()),
        }
    }
}
