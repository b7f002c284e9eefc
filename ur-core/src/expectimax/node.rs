//! A position as the search keeps it, and the positions that follow from it.

use std::hint::select_unpredictable;

use super::resources::reserve;
use crate::{Position, Result, Roll, Route, Rules, Side, board::army::Army};

/// The mover's army and the opponent's. It has no colours, so a position and its mirror image are one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(pub u64);

impl Node {
    /// Stands for every position whose mover has lost. No real node equals it, as it holds no pieces.
    pub const LOST: Self = Self(0);

    #[inline(always)]
    pub const fn new(mover: Army, opponent: Army) -> Self {
        Self(mover.0 as u64 | (opponent.0 as u64) << 32)
    }

    #[inline(always)]
    pub const fn of(position: Position) -> Self {
        if position.is_won() { Self::LOST } else { Self::new(position.mover, position.opponent) }
    }

    #[inline(always)]
    pub const fn armies(self) -> [Army; 2] {
        [Army(self.0 as u32), Army((self.0 >> 32) as u32)]
    }

    #[inline(always)]
    pub const fn position(self, rules: Rules) -> Position {
        let [mover, opponent] = self.armies();
        Position { mover, opponent, side: Side::Light, rules }
    }
}

/// A node reached by a move or a lost turn.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub node: Node,
    /// Five times the parent's number plus the roll. Every lost turn counts as roll 0.
    pub choice: u32,
    /// Whether the turn has passed to the other side.
    pub passes: bool,
}

/// What one roll does from one step.
#[derive(Clone, Copy)]
struct Play {
    /// Added to the mover's army.
    shift: u32,
    /// The opponent's bit for the target.
    victim: u32,
    roll: u32,
    rosette: bool,
}

/// Where the origins of each roll start in a word of plays. Roll 0 has just the lost turn.
const FIRST_PLAY: [u32; 5] = [0, 1, 18, 34, 49];

static PLAYS: [[Play; 64]; 2] = [plays(Route::Short), plays(Route::Long)];

const fn plays(route: Route) -> [Play; 64] {
    let frame = route.frame();
    let mut plays = [Play { shift: 0, victim: 0, roll: 0, rosette: false }; 64];
    let mut roll = 1;
    while roll <= 4 {
        let mut to = roll;
        while to <= route.home_step() as usize {
            plays[FIRST_PLAY[roll] as usize + to - roll] = Play {
                shift: frame.unit[to].wrapping_sub(frame.unit[to - roll]),
                victim: frame.enemy_bit[to],
                roll: roll as u32,
                rosette: frame.unit[to] & frame.rosettes != 0,
            };
            to += 1;
        }
        roll += 1;
    }
    plays
}

/// The plays of all rolls in one word, so that a node needs one loop of unpredictable length rather than four.
#[inline(always)]
fn legal_plays(position: Position) -> u64 {
    let mut legal = 0;
    for roll in Roll::ALL {
        let origins = if roll.steps() == 0 { 0 } else { u64::from(position.origins(roll)) };
        if position.rules.weight(roll) > 0 {
            let lost_turn = u64::from(origins == 0);
            legal |= origins << FIRST_PLAY[usize::from(roll.steps())] | lost_turn;
        }
    }
    legal
}

/// Replaces `children` with everything that one throw can lead to from `parents`.
pub(super) fn list_children(rules: Rules, parents: &[Node], children: &mut Vec<Child>) -> Result<()> {
    let plays = &PLAYS[rules.route() as usize];
    children.clear();
    for (first_choice, parent) in (0..).step_by(Roll::ALL.len()).zip(parents) {
        let [mover, opponent] = parent.armies();
        let mut legal = legal_plays(parent.position(rules));
        reserve(children, legal.count_ones() as usize)?;
        children.extend((0..legal.count_ones()).map(move |_| {
            let play = plays[legal.trailing_zeros() as usize % 64];
            legal &= legal.wrapping_sub(1);
            let captures = opponent.0 & play.victim != 0;
            let mover = Army(mover.0.wrapping_add(play.shift));
            let opponent = Army(opponent.0 + select_unpredictable(captures, Army::ONE_IN_HAND - play.victim, 0));
            let passes = !(play.rosette | captures & rules.captures_grant_rolls());
            // Passing the turn swaps the two halves.
            let node = Node(Node::new(mover, opponent).0.rotate_left(32 * u32::from(passes)));
            let node = select_unpredictable(mover.home() == rules.pieces(), Node::LOST, node);
            Child { node, choice: first_choice + play.roll, passes }
        }));
    }
    Ok(())
}
