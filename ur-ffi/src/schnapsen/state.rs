//! What both seats can see, as plain structs.

use schnapsen_core::{Card, DealResult, Meld, Seat, Trick, View};

use super::{NONE, UR_SCHNAPSEN_NO_FINAL_CLAIM, padded, seat_number};

/// A good claim, with the talon never closed.
pub const UR_SCHNAPSEN_BY_CLAIM: i8 = 0;
/// A good claim by the closer.
pub const UR_SCHNAPSEN_BY_CLOSED_OUT: i8 = 1;
/// A good claim against the closer.
pub const UR_SCHNAPSEN_BY_BEAT_CLOSER: i8 = 2;
/// A claim with under 66.
pub const UR_SCHNAPSEN_BY_FALSE_CLAIM: i8 = 3;
/// The cards ran out before the closer claimed.
pub const UR_SCHNAPSEN_BY_FAILED_CLOSE: i8 = 4;
/// The cards ran out with the talon never closed.
pub const UR_SCHNAPSEN_BY_LAST_TRICK: i8 = 5;
/// The same with equal totals, in Sixty-Six.
pub const UR_SCHNAPSEN_BY_DRAWN: i8 = 6;
/// The most tricks in a deal.
pub const UR_SCHNAPSEN_TRICKS_MAX: usize = 12;
/// The most marriages in a deal.
pub const UR_SCHNAPSEN_MELDS_MAX: usize = 4;

/// The outcome of a deal. Pairs are indexed by seat.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenResult {
    /// One of the UR_SCHNAPSEN_BY_ values, or UR_NONE if the deal has not ended.
    pub how: i8,
    /// UR_NONE if it was drawn.
    pub winner: i8,
    /// What the winner scores.
    pub game_points: u8,
    /// Card points, with counted marriages and the last trick's 10 where paid.
    pub points: [u8; 2],
    /// Tricks won.
    pub tricks: [u8; 2],
    /// Who closed the talon.
    pub closed_by: i8,
    /// Who won the latest trick.
    pub last_trick: i8,
}

/// A finished trick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenTrick {
    /// Who led.
    pub leader: i8,
    /// The first card.
    pub lead: u8,
    /// The second card.
    pub follow: u8,
    /// Who took it.
    pub winner: i8,
}

/// A declared marriage.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenMeld {
    /// Who declared it.
    pub seat: i8,
    /// Its suit.
    pub suit: i8,
    /// 20 or 40.
    pub value: u8,
    /// 0 until the seat has won a trick.
    pub counted: u8,
}

/// Everything public about the score and the deal in play, or the final one. Pairs are indexed by seat.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenState {
    /// The number of the deal, from 1.
    pub number: u64,
    /// How many moves the game has had.
    pub ply: u64,
    /// The variant.
    pub variant: i32,
    /// The flags that the game was made with.
    pub flags: u32,
    /// Down from 7 in Schnapsen, and up from 0 in Sixty-Six. A lone deal does not change them.
    pub scores: [i32; 2],
    /// The game points still needed.
    pub to_win: [u32; 2],
    /// Who has won the match. If it still has game points to win, the other seat resigned.
    pub winner: i8,
    /// Who moves; UR_NONE after the end.
    pub turn: i8,
    /// Who dealt this deal.
    pub dealer: i8,
    /// Who leads, or has led, this trick.
    pub leader: i8,
    /// The trump suit.
    pub trump: i8,
    /// The face-up card under the talon, until it is drawn.
    pub turn_up: u8,
    /// The card that waits for an answer.
    pub lead: u8,
    /// The cards in the talon, turn-up included.
    pub talon_left: u8,
    /// The same, but 0 once it is closed.
    pub draw_left: u8,
    /// 1 while cards can be drawn; 2 afterwards, when suit must be followed.
    pub phase: u8,
    /// 1 while the last trick's winner has yet to choose between drawing and closing.
    pub pending_draw: u8,
    /// The suit of a marriage just declared, whose king or queen must be led.
    pub must_lead: i8,
    /// Who closed the talon.
    pub closed_by: i8,
    /// Tricks won by the close.
    pub tricks_at_close: [u8; 2],
    /// Points counted by the close.
    pub points_at_close: [u8; 2],
    /// Points from tricks and counted marriages.
    pub points: [u8; 2],
    /// Tricks won.
    pub tricks_won: [u8; 2],
    /// How many of `tricks` there are.
    pub trick_count: u8,
    /// How many of `melds` there are.
    pub meld_count: u8,
    /// Oldest first.
    pub tricks: [UrSchnapsenTrick; UR_SCHNAPSEN_TRICKS_MAX],
    /// Oldest first.
    pub melds: [UrSchnapsenMeld; UR_SCHNAPSEN_MELDS_MAX],
    /// How the deal ended.
    pub result: UrSchnapsenResult,
}

impl From<Option<DealResult>> for UrSchnapsenResult {
    fn from(result: Option<DealResult>) -> Self {
        let ongoing = Self { how: NONE, winner: NONE, closed_by: NONE, last_trick: NONE, ..Self::default() };
        result.map_or(ongoing, |result| Self {
            how: result.how as i8,
            winner: seat_number(result.winner),
            game_points: result.game_points,
            points: result.points.0,
            tricks: result.tricks.0,
            closed_by: seat_number(result.closed_by),
            last_trick: seat_number(result.last_trick),
        })
    }
}

impl From<&Trick> for UrSchnapsenTrick {
    fn from(trick: &Trick) -> Self {
        Self {
            leader: trick.leader as i8,
            lead: trick.lead.id(),
            follow: trick.follow.id(),
            winner: trick.winner as i8,
        }
    }
}

impl From<&Meld> for UrSchnapsenMeld {
    fn from(meld: &Meld) -> Self {
        Self { seat: meld.seat as i8, suit: meld.suit as i8, value: meld.value, counted: meld.counted.into() }
    }
}

impl From<&View> for UrSchnapsenState {
    fn from(view: &View) -> Self {
        let (table, close) = (view.table(), view.table().close_state());
        Self {
            number: view.number(),
            ply: view.ply(),
            variant: table.rules().variant as i32,
            flags: if table.rules().final_claim { 0 } else { UR_SCHNAPSEN_NO_FINAL_CLAIM },
            scores: view.scores().0,
            to_win: Seat::ALL.map(|seat| view.to_win(seat)),
            winner: seat_number(view.winner()),
            turn: seat_number(table.turn()),
            dealer: table.dealer() as i8,
            leader: table.leader() as i8,
            trump: table.trump() as i8,
            turn_up: table.turn_up().map_or(0, Card::id),
            lead: table.lead().map_or(0, Card::id),
            talon_left: table.talon_left(),
            draw_left: table.draw_left(),
            phase: table.phase(),
            pending_draw: table.pending_draw().into(),
            must_lead: table.must_lead().map_or(NONE, |marriage| marriage.suit as i8),
            closed_by: seat_number(table.closed_by()),
            tricks_at_close: close.map_or([0; 2], |close| close.tricks.0),
            points_at_close: close.map_or([0; 2], |close| close.points.0),
            points: table.points().0,
            tricks_won: table.tricks_won().0,
            trick_count: table.tricks().len() as u8,
            meld_count: table.melds().len() as u8,
            tricks: padded(table.tricks().iter().map(Into::into)),
            melds: padded(table.melds().iter().map(Into::into)),
            result: table.result().into(),
        }
    }
}
