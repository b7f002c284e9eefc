//! What can be said of a move, and the words for it.

use std::fmt;

use super::Theme;

/// So many of the equally likely throws of the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Throws {
    /// How many.
    pub count: u8,
    /// Out of 16, or with three dice 8.
    pub out_of: u8,
}

impl Throws {
    /// From 0 to 1.
    pub fn chance(self) -> f64 {
        f64::from(self.count) / f64::from(self.out_of)
    }
}

impl fmt::Display for Throws {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} throw{} in {}", self.count, if self.count == 1 { "" } else { "s" }, self.out_of)
    }
}

/// Something true of one move. It displays as words that follow the move's name, such as `brings on a new piece`.
///
/// An enemy is *behind* a shared square if it has yet to pass it, in its hand or on the board. The facts about throws
/// are of the board as the move leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)] // Each variant explains its fields.
pub enum Fact {
    /// It takes the last piece home.
    Wins,
    /// It captures a piece that had come so many steps.
    Captures { steps: u8 },
    /// It keeps the turn.
    RollsAgain,
    /// It moves a piece from the hand.
    Enters,
    /// It lands on d2, with so many enemies behind it.
    TakesMiddleRosette { enemies_behind: u8 },
    /// It leaves d2, with so many enemies behind it.
    LeavesMiddleRosette { enemies_behind: u8 },
    /// It leaves the first four squares for one where it can be captured, with so many enemies behind that.
    LeavesCover { enemies_behind: u8 },
    /// It jumps over so many enemies, which are then behind it, from beyond the first four squares to one that is not safe.
    Overtakes { enemies: u8 },
    /// It moves a piece that could be captured off the shared squares; the piece had come so many steps.
    ReachesSafety { steps: u8 },
    /// It moves a piece, beyond the first four squares, that no enemy is behind.
    SpendsRollOnSafePiece,
    /// It takes a piece home.
    GoesHome,
    /// It passes the turn, and these throws let the opponent capture. The furthest piece at risk has come `steps`.
    Exposes { throws: Throws, steps: u8 },
    /// These throws of the mover's would capture. The furthest target has come `steps`.
    Threatens { throws: Throws, steps: u8 },
    /// These throws of the mover's would reach a rosette.
    NearsRosette { throws: Throws },
    /// It passes the turn, and these throws let the opponent reach d2.
    OpensMiddleRosette { throws: Throws },
    /// These throws of the mover's, besides any that count as 0, would have no move.
    BlocksItself { throws: Throws },
    /// These throws of the opponent's, besides any that count as 0, would have no move.
    BlocksOpponent { throws: Throws },
}

impl Fact {
    /// The number of kinds.
    pub(super) const KINDS: usize = 17;

    /// Its kind's number, its code, its theme, and whether it speaks for the move.
    const fn row(self) -> (usize, &'static str, Theme, bool) {
        match self {
            Self::Wins => (0, "wins", Theme::Race, true),
            Self::Captures { .. } => (1, "captures", Theme::Capture, true),
            Self::RollsAgain => (2, "rolls_again", Theme::ExtraRoll, true),
            Self::Enters => (3, "enters", Theme::Development, true),
            Self::TakesMiddleRosette { .. } => (4, "takes_middle_rosette", Theme::MiddleRosette, true),
            Self::LeavesMiddleRosette { .. } => (5, "leaves_middle_rosette", Theme::MiddleRosette, false),
            Self::LeavesCover { .. } => (6, "leaves_cover", Theme::Safety, false),
            Self::Overtakes { .. } => (7, "overtakes", Theme::Safety, false),
            Self::ReachesSafety { .. } => (8, "reaches_safety", Theme::Safety, true),
            Self::SpendsRollOnSafePiece => (9, "spends_roll_on_safe_piece", Theme::Race, false),
            Self::GoesHome => (10, "goes_home", Theme::Race, true),
            Self::Exposes { .. } => (11, "exposes", Theme::Safety, false),
            Self::Threatens { .. } => (12, "threatens", Theme::Threat, true),
            Self::NearsRosette { .. } => (13, "nears_rosette", Theme::ExtraRoll, true),
            Self::OpensMiddleRosette { .. } => (14, "opens_middle_rosette", Theme::MiddleRosette, false),
            Self::BlocksItself { .. } => (15, "blocks_itself", Theme::Race, false),
            Self::BlocksOpponent { .. } => (16, "blocks_opponent", Theme::Race, true),
        }
    }

    pub(super) const fn kind(self) -> usize {
        self.row().0
    }

    /// The name that programs match on, such as `leaves_middle_rosette`.
    pub const fn code(self) -> &'static str {
        self.row().1
    }

    /// The part of the game that it is about.
    pub const fn theme(self) -> Theme {
        self.row().2
    }

    /// Whether it speaks for the move, or else against it.
    pub const fn is_good(self) -> bool {
        self.row().3
    }

    /// The throws that it counts, if it is about throws.
    pub const fn throws(self) -> Option<Throws> {
        match self {
            Self::Exposes { throws, .. }
            | Self::Threatens { throws, .. }
            | Self::NearsRosette { throws }
            | Self::OpensMiddleRosette { throws }
            | Self::BlocksItself { throws }
            | Self::BlocksOpponent { throws } => Some(throws),
            _ => None,
        }
    }

    /// Whether its words say more than those of another fact of its kind, so that it tells two moves apart.
    pub(super) fn says_more_than(self, other: Self) -> bool {
        let steps = |fact| match fact {
            Self::Captures { steps }
            | Self::ReachesSafety { steps }
            | Self::Exposes { steps, .. }
            | Self::Threatens { steps, .. } => steps,
            Self::Overtakes { enemies } => enemies,
            _ => 0,
        };
        let count = |fact: Self| fact.throws().map(|throws| throws.count);
        count(self) > count(other) || steps(self) > steps(other)
    }
}

fn counted(count: u8, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let behind = |enemies| counted(enemies, "enemy is", "enemies are") + " behind it";
        let come = |steps| format!("come {steps} steps");
        f.write_str(&match *self {
            Self::Wins => "wins the game".into(),
            Self::Captures { steps } => format!("captures a piece that had {}", come(steps)),
            Self::RollsAgain => "earns another roll".into(),
            Self::Enters => "brings on a new piece".into(),
            Self::TakesMiddleRosette { enemies_behind: n } => format!("takes the middle rosette while {}", behind(n)),
            Self::LeavesMiddleRosette { enemies_behind: n } => {
                format!("gives up the middle rosette while {}", behind(n))
            }
            Self::LeavesCover { enemies_behind: n } => format!("takes a piece out of cover while {}", behind(n)),
            Self::Overtakes { enemies } => format!("runs ahead of {}", counted(enemies, "enemy", "enemies")),
            Self::ReachesSafety { steps } => format!("brings to safety a piece that had {}", come(steps)),
            Self::SpendsRollOnSafePiece => "spends the roll on a piece that is already safe".into(),
            Self::GoesHome => "takes a piece home".into(),
            Self::Exposes { throws, steps } => format!("risks losing up to {steps} steps to a capture by {throws}"),
            Self::Threatens { throws, steps } => format!("threatens a capture worth up to {steps} steps by {throws}"),
            Self::NearsRosette { throws } => format!("has a rosette within reach of {throws}"),
            Self::OpensMiddleRosette { throws } => format!("lets the opponent take the middle rosette by {throws}"),
            Self::BlocksItself { throws } => format!("leaves its own side without a move for {throws}"),
            Self::BlocksOpponent { throws } => format!("leaves the opponent without a move for {throws}"),
        })
    }
}
