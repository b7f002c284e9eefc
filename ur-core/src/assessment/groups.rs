//! The groups in which choices are counted.

use crate::{
    Move, Position,
    batch::{STEPS, steps},
    matches::{REGRET_UNITS, regret_in_units},
    review::Grade,
};

/// The third of its whole way, from the hand to home, that the leading side is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    /// The first.
    Early,
    /// The second.
    Middle,
    /// The last.
    Late,
}

impl Stage {
    /// In their order.
    pub const ALL: [Self; 3] = [Self::Early, Self::Middle, Self::Late];

    /// The stage of a position. A won game is late.
    pub fn of(position: Position) -> Self {
        let progress =
            |counts: [u8; STEPS]| (0..).zip(counts).map(|(step, count)| step * usize::from(count)).sum::<usize>();
        let [own, other] = steps(position).map(progress);
        let way = usize::from(position.rules().pieces()) * usize::from(position.rules().route().home_step());
        *Self::ALL.get(Self::ALL.len() * own.max(other) / way).unwrap_or(&Self::Late)
    }

    /// `early`, `middle` or `late`.
    pub const fn name(self) -> &'static str {
        ["early", "middle", "late"][self as usize]
    }
}

/// What a move does. It is of the first kind that fits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// It captures.
    Capture,
    /// It lands on a rosette.
    Rosette,
    /// It takes a piece home.
    Home,
    /// It enters a piece from the hand.
    Enter,
    /// It does none of those.
    Advance,
}

impl MoveKind {
    /// In their order.
    pub const ALL: &[Self] = &[Self::Capture, Self::Rosette, Self::Home, Self::Enter, Self::Advance];

    /// The kind of a move.
    pub const fn of(played: Move) -> Self {
        match played {
            _ if played.captures() => Self::Capture,
            _ if played.lands_on_rosette() => Self::Rosette,
            _ if played.goes_home() => Self::Home,
            _ if played.from_step() == 0 => Self::Enter,
            _ => Self::Advance,
        }
    }

    /// Such as `capture`.
    pub const fn name(self) -> &'static str {
        ["capture", "rosette", "home", "enter", "advance"][self as usize]
    }
}

/// How some choices between two or more moves compare with perfect play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    decisions: u64,
    agreed: u64,
    regret: u128,
}

impl Tally {
    pub(super) fn note(&mut self, regret: f32) {
        let agreed = Grade::of_regret(regret.into()) == Grade::Best;
        *self = self.merged(Self { decisions: 1, agreed: agreed.into(), regret: regret_in_units(regret).into() });
    }

    pub(super) fn merged(self, other: Self) -> Self {
        Self {
            decisions: self.decisions + other.decisions,
            agreed: self.agreed + other.agreed,
            regret: self.regret + other.regret,
        }
    }

    /// Their number.
    pub fn decisions(self) -> u64 {
        self.decisions
    }

    /// The share of them, from 0 to 1, in which no move was better than the one played.
    pub fn agreement(self) -> Option<f64> {
        self.per_decision(self.agreed as f64)
    }

    /// The win chance that an average one gave away.
    pub fn mean_regret(self) -> Option<f64> {
        self.per_decision(self.regret as f64 / REGRET_UNITS)
    }

    fn per_decision(self, total: f64) -> Option<f64> {
        (self.decisions > 0).then(|| total / self.decisions as f64)
    }
}
