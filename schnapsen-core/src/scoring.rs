//! How a deal ends and what it pays.

use std::cmp::Ordering;
use std::fmt;

use crate::{BySeat, CloseState, Seat, TARGET, Table, Variant};

/// The way a deal ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// A good claim with the talon never closed.
    Claim,
    /// A good claim by the closer.
    ClosedOut,
    /// A good claim against the closer.
    BeatCloser,
    /// A claim with under 66.
    FalseClaim,
    /// The cards ran out before the closer claimed.
    FailedClose,
    /// The cards ran out with the talon never closed.
    LastTrick,
    /// The same, with equal totals (Sixty-Six only).
    Drawn,
}

impl Ending {
    /// Every ending.
    pub const ALL: [Self; 7] = [
        Self::Claim,
        Self::ClosedOut,
        Self::BeatCloser,
        Self::FalseClaim,
        Self::FailedClose,
        Self::LastTrick,
        Self::Drawn,
    ];

    /// The stable name, such as `failed_close`.
    pub const fn name(self) -> &'static str {
        ["claim", "closed_out", "beat_closer", "false_claim", "failed_close", "last_trick", "drawn"][self as usize]
    }
}

/// The outcome of a deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DealResult {
    /// The way it ended.
    pub how: Ending,
    /// `None` if it was drawn.
    pub winner: Option<Seat>,
    /// What the winner scores, from 0 to 3.
    pub game_points: u8,
    /// Card points, with counted marriages and the last trick's 10 where paid.
    pub points: BySeat<u8>,
    /// Tricks won.
    pub tricks: BySeat<u8>,
    /// Who closed the talon.
    pub closed_by: Option<Seat>,
    /// Who won the latest trick.
    pub last_trick: Option<Seat>,
}

impl DealResult {
    /// `None` if the deal was drawn.
    pub fn loser(&self) -> Option<Seat> {
        self.winner.map(Seat::other)
    }
}

impl fmt::Display for DealResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner else {
            return write!(f, "the deal is drawn at {} points each", self.points[Seat::P1]);
        };
        let how = match self.how {
            Ending::Claim => "by a claim",
            Ending::ClosedOut => "after closing",
            Ending::BeatCloser => "by beating the closer",
            Ending::FalseClaim => "through a false claim",
            Ending::FailedClose => "through a failed close",
            Ending::LastTrick | Ending::Drawn => "at the last trick",
        };
        let (won, ours, theirs) = (self.game_points, self.points[winner], self.points[winner.other()]);
        let plural = if won == 1 { "" } else { "s" };
        write!(f, "{winner} wins {won} game point{plural} {how}, {ours} to {theirs}")
    }
}

/// The game points paid by a loser with these tricks and points.
pub(crate) const fn game_points_owed(has_trick: bool, points: u8) -> u8 {
    match (has_trick, points) {
        (false, _) => 3,
        (true, ..33) => 2,
        (true, _) => 1,
    }
}

/// The game points that a seat wins by the other's false claim or failed close.
pub(crate) const fn penalty(winner_has_trick: bool) -> u8 {
    if winner_has_trick { 2 } else { 3 }
}

/// The figures that decide what a deal pays. Nothing checks that they could occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The game.
    pub variant: Variant,
    /// Points from tricks and counted marriages.
    pub points: BySeat<u8>,
    /// Tricks won.
    pub tricks: BySeat<u8>,
    /// How things stood at the close, if there was one.
    pub close: Option<CloseState>,
    /// Who won the latest trick.
    pub last_trick: Option<Seat>,
}

impl Standing {
    /// Before any trick or marriage.
    pub fn new(variant: Variant) -> Self {
        Self { variant, points: BySeat::default(), tricks: BySeat::default(), close: None, last_trick: None }
    }

    /// The result if `claimant` claims, truly or not.
    pub fn score_claim(&self, claimant: Seat) -> DealResult {
        let (spec, other) = (self.variant.spec(), claimant.other());
        if self.points[claimant] < TARGET {
            let paid = penalty(self.tricks[other] > 0 || !spec.false_claim_schwarz);
            return self.outcome(Ending::FalseClaim, Some(other), paid);
        }
        let now = game_points_owed(self.tricks[other] > 0, self.points[other]);
        let (how, paid) = match self.close {
            None => (Ending::Claim, now),
            Some(close) if close.by == other => {
                (Ending::BeatCloser, penalty(close.tricks[claimant] > 0 || spec.beaten_closer_flat))
            }
            Some(close) if spec.measured_at_close => {
                (Ending::ClosedOut, game_points_owed(close.tricks[other] > 0, close.points[other]))
            }
            Some(_) => (Ending::ClosedOut, now),
        };
        self.outcome(how, Some(claimant), paid)
    }

    /// The result if the cards have run out and nobody claims. Without a close, that needs a `last_trick`.
    pub fn score_empty_hands(&self) -> Option<DealResult> {
        if let Some(close) = self.close {
            let winner = close.by.other();
            return Some(self.outcome(Ending::FailedClose, Some(winner), penalty(close.tricks[winner] > 0)));
        }
        let last = self.last_trick?;
        if !self.variant.spec().last_trick_adds_ten {
            return Some(self.outcome(Ending::LastTrick, Some(last), 1));
        }
        let mut points = self.points;
        points[last] = points[last].saturating_add(10);
        let winner = match points[last].cmp(&points[last.other()]) {
            Ordering::Greater => last,
            Ordering::Less => last.other(),
            Ordering::Equal => return Some(DealResult { points, ..self.outcome(Ending::Drawn, None, 0) }),
        };
        let paid = game_points_owed(self.tricks[winner.other()] > 0, points[winner.other()]);
        Some(DealResult { points, ..self.outcome(Ending::LastTrick, Some(winner), paid) })
    }

    fn outcome(&self, how: Ending, winner: Option<Seat>, game_points: u8) -> DealResult {
        let Self { points, tricks, last_trick, .. } = *self;
        DealResult { how, winner, game_points, points, tricks, closed_by: self.close.map(|close| close.by), last_trick }
    }
}

impl Table {
    /// The figures that decide what the deal pays.
    pub fn standing(&self) -> Standing {
        Standing {
            variant: self.rules.variant,
            points: self.points,
            tricks: self.tricks_won,
            close: self.close,
            last_trick: self.tricks.last().map(|trick| trick.winner),
        }
    }

    /// Whether the final trick's winner claims. Against a closer it has no need: the close has
    /// failed, which never pays less.
    pub(crate) fn claims_finally(&self, last: Seat) -> bool {
        self.rules.final_claim && self.points[last] >= TARGET && self.closed_by() != Some(last.other())
    }
}
