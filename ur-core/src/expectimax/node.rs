//! A position as the search keeps it, and the positions that follow from it.

use std::hint::select_unpredictable;

use crate::{Moves, Position, Roll, Route, Rules, Side, board::army::Army};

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
    /// Added to the node.
    shift: u64,
    /// The node's bit for an enemy on the target.
    victim: u64,
    roll: u32,
    /// What the node is rotated by: passing the turn swaps its halves, and a rosette keeps the turn.
    rotation: u32,
}

/// Where the origins of each roll start in a word of plays. Roll 0 has just the lost turn.
const FIRST_PLAY: [u32; 5] = [0, 1, 18, 34, 49];

static PLAYS: [[Play; 64]; 2] = [plays(Route::Short), plays(Route::Long)];

const fn plays(route: Route) -> [Play; 64] {
    let frame = route.frame();
    let mut plays = [Play { shift: 0, victim: 0, roll: 0, rotation: 32 }; 64];
    let mut roll = 1;
    while roll <= 4 {
        let mut to = roll;
        while to <= route.home_step() as usize {
            plays[FIRST_PLAY[roll] as usize + to - roll] = Play {
                shift: (frame.unit[to] as u64).wrapping_sub(frame.unit[to - roll] as u64),
                victim: (frame.enemy_bit[to] as u64) << 32,
                roll: roll as u32,
                rotation: if frame.unit[to] & frame.rosettes == 0 { 32 } else { 0 },
            };
            to += 1;
        }
        roll += 1;
    }
    plays
}

/// The plays of all rolls in one word, so that a node needs one loop of unpredictable length rather than four.
///
/// `possible` has all bits for each roll that the dice can show, and none for the others.
#[inline(always)]
fn legal_plays(position: Position, possible: &[u64; 5]) -> u64 {
    let mut legal = 0;
    for (roll, possible) in Roll::ALL.into_iter().zip(possible) {
        let origins = if roll.steps() == 0 { 0 } else { u64::from(position.origins(roll)) };
        let lost_turn = u64::from(origins == 0);
        legal |= (origins << FIRST_PLAY[usize::from(roll.steps())] | lost_turn) & possible;
    }
    legal
}

/// Everything that one throw can lead to from a few `parents`, written in `room`.
pub(super) fn list_children<'a>(rules: Rules, parents: &[Node], room: &'a mut Vec<Child>) -> &'a [Child] {
    let plays = &PLAYS[rules.route() as usize];
    let winner = Army::new(0, 0, rules.pieces());
    let extra_turns = if rules.captures_grant_rolls() { u64::MAX } else { 0 };
    let possible = Roll::ALL.map(|roll| if rules.weight(roll) > 0 { u64::MAX } else { 0 });
    let most = parents.len() * (1 + 4 * Moves::MAX);
    room.resize(most.max(room.len()), Child { node: Node::LOST, choice: 0, passes: false });
    let (children, mut count) = (&mut room[..], 0);
    for (first_choice, parent) in (0..).step_by(Roll::ALL.len()).zip(parents) {
        let mut legal = legal_plays(parent.position(rules), &possible);
        while legal != 0 {
            let play = &plays[legal.trailing_zeros() as usize];
            legal &= legal - 1;
            let victim = parent.0 & play.victim;
            // One more in the enemy's hand less the victim's bit, or 0 without a victim.
            let capture = victim.wrapping_neg() % (u64::from(Army::ONE_IN_HAND) << 32);
            let moved = Node(parent.0.wrapping_add(play.shift) + capture);
            let rotation = select_unpredictable(victim & extra_turns == 0, play.rotation, 0);
            let node = if moved.armies()[0] == winner { Node::LOST } else { Node(moved.0.rotate_left(rotation)) };
            children[count] = Child { node, choice: first_choice + play.roll, passes: rotation != 0 };
            count += 1;
        }
    }
    &children[..count]
}
