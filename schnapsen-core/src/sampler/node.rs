//! A deal between tricks, packed for search.

use crate::cards::Cards;
use crate::layout::Layout;
use crate::scoring::{game_points_owed, penalty};
use crate::{Card, Seat};

/// One seat's share of a node.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub hand: Cards,
    /// With marriages, counted or not: they matter only once the seat has a trick.
    pub points: u8,
    pub has_trick: bool,
    pub is_closer: bool,
}

impl Side {
    /// The game points this seat would pay if it lost now.
    pub fn game_points_owed(self) -> i8 {
        game_points_owed(self.has_trick, self.points) as i8
    }
}

/// A deal as the seat on lead has it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub me: Side,
    pub opponent: Side,
    pub draw_left: u8,
    pub turn_up: Card,
    /// The game points that the closer's opponent owed at the close; 0 without a close.
    pub owed_at_close: i8,
}

impl Node {
    pub fn new(layout: &Layout) -> Self {
        let table = &layout.table;
        let side = |seat: Seat| Side {
            hand: layout.hands[seat].set(),
            points: table.points[seat] + table.uncounted(seat),
            has_trick: table.tricks_won[seat] > 0,
            is_closer: table.closed_by() == Some(seat),
        };
        let at_close = table
            .close
            .map(|close| game_points_owed(close.tricks[close.by.other()] > 0, close.points[close.by.other()]));
        Self {
            me: side(table.leader),
            opponent: side(table.leader.other()),
            draw_left: table.draw_left(),
            turn_up: table.turn_up.unwrap_or(table.exchange_card()),
            owed_at_close: at_close.unwrap_or(0) as i8,
        }
    }

    /// The same deal with the other seat on lead.
    pub fn with_lead_passed(self) -> Self {
        Self { me: self.opponent, opponent: self.me, ..self }
    }

    /// What a failed close costs.
    pub fn penalty(&self) -> i8 {
        // Only a seat without a trick owes 3.
        let had_trick = self.owed_at_close < 3;
        penalty(had_trick) as i8
    }

    /// All that tells two nodes of one deal apart, in 64 and 16 bits.
    pub fn key(&self) -> (u64, u16) {
        let side = |side: Side| u64::from(side.hand.0) << 8 | u64::from(side.points);
        let flags =
            u16::from(self.me.has_trick) | u16::from(self.opponent.has_trick) << 1 | u16::from(self.me.is_closer) << 2;
        let talon = u16::from(self.draw_left) << 5 | u16::from(self.turn_up.0);
        (side(self.me) << 32 | side(self.opponent), talon << 5 | (self.owed_at_close as u16) << 3 | flags)
    }
}
