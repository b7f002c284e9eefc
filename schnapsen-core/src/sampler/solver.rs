//! The value of a deal with open cards, in game points.
//!
//! Every search has a null window: it asks whether the seat on lead gets at least `goal`. Seats
//! claim as soon as they have 66, and never before.

use std::cmp::Ordering;

use super::bounds::{most_points, sure_points, sure_winners};
use super::heuristic;
use super::node::{Node, Side};
use super::transpositions::Transpositions;
use crate::cards::Cards;
use crate::layout::Layout;
use crate::variant::Spec;
use crate::{Card, Seat, Suit, TARGET, Table};

const NODES_BETWEEN_CHECKS: u32 = 1 << 16;

pub(super) struct Solver<'a> {
    spec: &'static Spec,
    final_claim: bool,
    trump: Suit,
    trumps: Cards,
    exchange_card: Card,
    /// The face-down cards, indexed by how many cards are left to draw after each.
    talon: [Card; 12],
    /// With more cards than this to draw, cards are played by rules of thumb, and only closing is searched.
    searched_from: u8,
    nodes_left: u32,
    /// Asked now and then. A yes spends the budget.
    must_stop: &'a dyn Fn() -> bool,
    transpositions: Transpositions,
}

impl<'a> Solver<'a> {
    pub fn new(table: &Table, depth: u32, budget: u32, must_stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            spec: table.spec(),
            final_claim: table.rules.final_claim,
            trump: table.trump,
            trumps: Cards::suit(table.trump),
            exchange_card: table.exchange_card(),
            talon: [table.exchange_card(); 12],
            searched_from: 2 * depth as u8,
            nodes_left: budget,
            must_stop,
            transpositions: Transpositions::default(),
        }
    }

    /// Turns to another deal at the same table.
    pub fn start_deal(&mut self, layout: &Layout) {
        self.talon[1..=layout.talon.len()].copy_from_slice(&layout.talon);
        self.transpositions.start_deal();
    }

    /// The game points that `seat` wins, held within `range`; `None` once the budget is spent.
    /// `layout` comes from the started deal, and is not between a marriage and its lead unless
    /// that marriage made 66.
    pub fn value(&mut self, layout: &Layout, seat: Seat, range: (i8, i8), guess: i8) -> Option<i8> {
        let (table, (mut low, mut high)) = (&layout.table, range);
        if let Some(result) = table.result {
            let sign = if result.winner == Some(seat) { 1 } else { -1 };
            return Some((sign * result.game_points as i8).clamp(low, high));
        }
        let node = Node::new(layout);
        let mut goal = guess;
        while low < high {
            goal = goal.clamp(low + 1, high);
            let is_met =
                if table.leader == seat { self.resume(table, node, goal) } else { !self.resume(table, node, 1 - goal) };
            // Only a draw is worth 0, so without draws one search settles two goals.
            let gap = i8::from(!self.spec.last_trick_adds_ten);
            match (is_met, goal) {
                (true, 0) => low = gap,
                (true, _) => low = goal,
                (false, 1) => high = -gap,
                (false, _) => high = goal - 1,
            }
        }
        (self.nodes_left > 0).then_some(low)
    }

    /// Whether the leader reaches `goal`, from wherever in a trick the table stands.
    fn resume(&mut self, table: &Table, node: Node, goal: i8) -> bool {
        match table.lead {
            Some(led) => self.after_lead(&node, led, goal),
            None if node.me.has_trick && node.me.points >= TARGET => self.claim(&node, node.me, node.opponent) >= goal,
            None if table.pending_draw => self.before_draw(node, goal),
            None => self.on_lead(&node, goal),
        }
    }

    /// Whether the winner of the trick just played reaches `goal`.
    #[inline(always)]
    fn after_trick(&mut self, node: Node, goal: i8) -> bool {
        if !node.me.hand.is_some() {
            self.final_trick(&node) >= goal
        } else if node.me.points >= TARGET {
            self.claim(&node, node.me, node.opponent) >= goal
        } else if node.draw_left == 0 {
            self.on_lead(&node, goal)
        } else {
            self.before_draw(node, goal)
        }
    }

    fn before_draw(&mut self, node: Node, goal: i8) -> bool {
        let mut drawn = node;
        drawn.draw_left -= 2;
        let left = usize::from(drawn.draw_left);
        drawn.me.hand |= Cards::of(self.talon[left + 1]);
        drawn.opponent.hand |= Cards::of(if left == 0 { node.turn_up } else { self.talon[left] });
        self.on_lead(&drawn, goal)
            || self.spec.close_before_draw && self.is_searched(&node) && self.on_lead(&self.closed(node), goal)
    }

    fn on_lead(&mut self, node: &Node, goal: i8) -> bool {
        let (mut low, mut high) = self.bounds(node);
        // Looking up costs more than searching the last two tricks.
        let is_stored = node.me.hand.len() > 2 && low < goal && goal <= high;
        if is_stored && let Some(known) = self.transpositions.get(node) {
            (low, high) = known;
        }
        if goal <= low || high < goal || self.nodes_left == 0 {
            return goal <= low;
        }
        self.nodes_left -= 1;
        if self.nodes_left.is_multiple_of(NODES_BETWEEN_CHECKS) && (self.must_stop)() {
            self.nodes_left = 0;
        }
        let is_met = if node.draw_left == 0 {
            self.lead_strictly(node, self.spec.marriage_after_close, goal)
        } else {
            self.lead_freely(node, goal)
        };
        if is_stored {
            self.transpositions.put(node, if is_met { (goal, high) } else { (low, goal - 1) });
        }
        is_met
    }

    fn is_searched(&self, node: &Node) -> bool {
        node.draw_left <= self.searched_from
    }

    /// The leader's choices with the talon open.
    fn lead_freely(&mut self, node: &Node, goal: i8) -> bool {
        let (hand, is_searched) = (node.me.hand, self.is_searched(node));
        if hand.has(self.exchange_card) && (node.me.has_trick || !self.spec.exchange_needs_trick) {
            let mut exchanged = *node;
            exchanged.me.hand = self.exchange(hand, &mut exchanged.turn_up);
            let is_met = self.on_lead(&exchanged, goal);
            if is_met || !is_searched {
                return is_met;
            }
        }
        // A marriage may precede the close, so it is allowed on this lead in both variants.
        let closed = self.closed(*node);
        if goal <= self.closer_at_most(&closed, closed.me, closed.opponent, true)
            && self.lead_strictly(&closed, true, goal)
        {
            return true;
        }
        let Some(usual) = heuristic::lead(hand, self.trumps) else { return false };
        let marriage_cards = hand.marriage_cards();
        self.lead(node, usual, marriage_cards, goal)
            || is_searched && (hand - Cards::of(usual)).any(|card| self.lead(node, card, marriage_cards, goal))
    }

    /// The leader's choices once suit must be followed: marriages, sure tricks, then the rest.
    fn lead_strictly(&mut self, node: &Node, may_marry: bool, goal: i8) -> bool {
        let (hand, theirs) = (node.me.hand, node.opponent.hand);
        let can_cash =
            node.me.has_trick && sure_points(node.me, theirs, self.trumps, self.spec.marriage_after_close) >= TARGET;
        if can_cash && self.claim(node, node.me, node.opponent) >= goal {
            return true;
        }
        let marriage_cards = if may_marry { hand.marriage_cards() } else { Cards::NONE };
        let sure = sure_winners(hand, theirs, self.trumps);
        let mut untried = hand;
        for group in [sure & self.trumps, marriage_cards, sure, Cards::ALL - self.trumps, Cards::ALL] {
            if (untried & group).any(|card| self.lead(node, card, marriage_cards, goal)) {
                return true;
            }
            untried -= group;
        }
        false
    }

    /// Leads `card`, declaring its marriage if it is one of `marriage_cards`: points never hurt.
    #[inline(always)]
    fn lead(&mut self, node: &Node, card: Card, marriage_cards: Cards, goal: i8) -> bool {
        let mut node = *node;
        node.me.hand -= Cards::of(card);
        if marriage_cards.has(card) {
            node.me.points += if self.trumps.has(card) { 40 } else { 20 };
            if node.me.has_trick && node.me.points >= TARGET {
                return self.claim(&node, node.me, node.opponent) >= goal;
            }
        }
        self.after_lead(&node, card, goal)
    }

    /// Whether the leader reaches `goal` whatever the answer to `led`.
    fn after_lead(&mut self, node: &Node, led: Card, goal: i8) -> bool {
        let winners = Cards::beating(led, self.trumps);
        let mut answers = node.opponent.hand;
        if node.draw_left == 0 {
            answers = answers.answers(led, self.trumps);
        } else if let Some(usual) = heuristic::follow(node.opponent, led, self.trumps) {
            let is_met = self.trick(node, led, usual, winners, goal);
            if !is_met || !self.is_searched(node) {
                return is_met;
            }
            answers -= Cards::of(usual);
        }
        // Winners from the strongest, then losers from the cheapest.
        if !(answers & winners).all(|card| self.trick(node, led, card, winners, goal)) {
            return false;
        }
        answers -= winners;
        while let Some(card) = answers.cheapest() {
            if !self.trick(node, led, card, winners, goal) {
                return false;
            }
            answers -= Cards::of(card);
        }
        true
    }

    /// Whether the leader reaches `goal` after `answer`.
    #[inline(always)]
    fn trick(&mut self, node: &Node, led: Card, answer: Card, winners: Cards, goal: i8) -> bool {
        let is_lost = winners.has(answer);
        let mut next = *node;
        next.opponent.hand -= Cards::of(answer);
        if is_lost {
            next = next.with_lead_passed();
        }
        next.me.points += led.points() + answer.points();
        next.me.has_trick = true;
        // After a lost trick, the leader reaches its goal exactly when the opponent fails to reach `1 - goal`.
        let winner_succeeds = self.after_trick(next, if is_lost { 1 - goal } else { goal });
        winner_succeeds != is_lost
    }

    fn exchange(&self, hand: Cards, turn_up: &mut Card) -> Cards {
        let taken = std::mem::replace(turn_up, self.exchange_card);
        (hand - Cards::of(self.exchange_card)) | Cards::of(taken)
    }

    fn closed(&self, mut node: Node) -> Node {
        node.me.is_closer = true;
        node.draw_left = 0;
        node.owed_at_close = node.opponent.game_points_owed();
        if self.spec.exchange_on_close && node.opponent.hand.has(self.exchange_card) {
            node.opponent.hand = self.exchange(node.opponent.hand, &mut node.turn_up);
        }
        node
    }

    /// What a good claim by `claimant` would pay now.
    fn claim(&self, node: &Node, claimant: Side, other: Side) -> i8 {
        if other.is_closer {
            if self.spec.beaten_closer_flat { 2 } else { node.penalty() }
        } else if claimant.is_closer && self.spec.measured_at_close {
            node.owed_at_close
        } else {
            other.game_points_owed()
        }
    }

    /// The value of the deal to the winner of its final trick.
    fn final_trick(&self, node: &Node) -> i8 {
        let (mut me, opponent) = (node.me, node.opponent);
        if opponent.is_closer {
            node.penalty()
        } else if self.final_claim && me.points >= TARGET {
            self.claim(node, me, opponent)
        } else if me.is_closer {
            -node.penalty()
        } else if self.spec.last_trick_adds_ten {
            me.points += 10;
            match me.points.cmp(&opponent.points) {
                Ordering::Greater => opponent.game_points_owed(),
                Ordering::Equal => 0,
                Ordering::Less => -me.game_points_owed(),
            }
        } else {
            1
        }
    }

    /// The least and the most that the leader can get. What a seat owes never rises, and nobody has to close.
    fn bounds(&self, node: &Node) -> (i8, i8) {
        let (me, opponent, may_marry) = (node.me, node.opponent, self.spec.marriage_after_close);
        if me.is_closer {
            (-node.penalty(), self.closer_at_most(node, me, opponent, may_marry))
        } else if opponent.is_closer {
            (-self.closer_at_most(node, opponent, me, may_marry), node.penalty())
        } else {
            (-me.game_points_owed(), opponent.game_points_owed())
        }
    }

    /// The most that the closer can get: a loss, if 66 is out of reach.
    fn closer_at_most(&self, node: &Node, closer: Side, other: Side, may_marry: bool) -> i8 {
        let is_in_reach = most_points(closer, other.hand, self.trump, may_marry) >= TARGET;
        if is_in_reach { self.claim(node, closer, other) } else { -self.claim(node, other, closer) }
    }
}
