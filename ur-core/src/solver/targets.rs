//! Where the moves onto, along and off the shared squares lead. That is the same in every block, so it is listed once.

use super::{
    order::Slots,
    shape::{Class, ENTRY_SQUARES, Group, Shape, SharedFilling, arrangements},
};
use crate::{Position, Roll};

/// What a move does to a tile's group and to its mover's class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Effect {
    pub enters: bool,
    pub captures: bool,
    pub keeps_turn: bool,
    /// If the piece leaves the shared squares, the class that it makes by itself.
    pub leaves_as: Option<Class>,
}

impl Effect {
    /// The group that the move leads to, still seen by its mover. `None` if there are too few pieces for the move.
    pub fn group_after(self, [mover, opponent]: Group) -> Option<Group> {
        let mover = (mover + u8::from(self.enters)).checked_sub(self.leaves_as.is_some().into())?;
        Some([mover, opponent.checked_sub(self.captures.into())?])
    }
}

/// More than any rule set has, with one for a move that is not allowed.
pub(super) const EFFECTS_MAX: usize = 16;

/// The tile that has the value of a move: that of the side that does not roll next.
#[derive(Clone, Copy, Default)]
pub(super) struct Target {
    pub slot: u16,
    /// A place in [`Targets::effects`].
    pub effect: u8,
}

/// One piece's targets, for each of the rolls 1 to 4.
pub(super) type PieceTargets = [Target; 4];

pub(super) struct Targets {
    /// The first is `None`, for a move that is not allowed.
    pub effects: Vec<Option<Effect>>,
    /// By group, then by slot: the targets of a piece on the last entry square, then of each on a shared square.
    ///
    /// The first stands for all entry squares, since where a piece enters from does not change the tile it comes to.
    groups: [[Vec<PieceTargets>; 8]; 8],
}

impl Targets {
    pub fn new(shape: &Shape, slots: &Slots) -> Self {
        let mut targets = Self { effects: vec![None], groups: Default::default() };
        for (group, length) in lengths(shape) {
            targets.groups[usize::from(group[0])][usize::from(group[1])] = vec![Default::default(); length];
        }
        shape.shared_fillings().for_each(|shared| targets.add(shape, slots, shared));
        targets
    }

    /// The bytes that the lists take.
    pub fn memory(shape: &Shape) -> usize {
        size_of::<PieceTargets>() * lengths(shape).map(|(_, length)| length).sum::<usize>()
    }

    /// The targets of a group. Each slot has one more piece than the mover has on shared squares.
    pub fn of(&self, [mover, opponent]: Group) -> &[PieceTargets] {
        &self.groups[usize::from(mover)][usize::from(opponent)]
    }

    fn add(&mut self, shape: &Shape, slots: &Slots, shared: SharedFilling) {
        let ([pieces, enemies], slot) = (shared.group(), slots.of(shared));
        let entry = u8::from(pieces < shape.rules.pieces()) << (ENTRY_SQUARES - 1);
        let position = shape.position([0, 0], shared, [entry, 0]);
        let steps = u32::from(shared.mover) << (ENTRY_SQUARES + 1) | 1 << ENTRY_SQUARES;
        let first = usize::from(slot) * usize::from(pieces + 1);
        for (at, roll) in Roll::ALL[1..].iter().enumerate() {
            for chosen in position.moves(*roll).filter(|chosen| u32::from(chosen.from_step()) >= ENTRY_SQUARES) {
                let (from, next) = (u32::from(chosen.from_step()), position.play_unchecked(chosen));
                let class = class_after(shape, position, next);
                let effect = self.number_of(Effect {
                    enters: from == ENTRY_SQUARES,
                    captures: chosen.captures(),
                    keeps_turn: next.side == position.side,
                    leaves_as: (class != 0).then_some(class),
                });
                let piece = (steps & ((1 << from) - 1)).count_ones() as usize;
                self.groups[usize::from(pieces)][usize::from(enemies)][first + piece][at] =
                    Target { slot: slots.of(shape.shared_of(next.passed())), effect };
            }
        }
    }

    fn number_of(&mut self, effect: Effect) -> u8 {
        let known = self.effects.iter().position(|known| *known == Some(effect));
        known.unwrap_or_else(|| {
            self.effects.push(Some(effect));
            self.effects.len() - 1
        }) as u8
    }
}

/// The class of the side that moved from `position` to `next`.
pub(super) fn class_after(shape: &Shape, position: Position, next: Position) -> Class {
    shape.class_of(next.with_side(position.side).mover)
}

/// Each group with the length of its list.
fn lengths(shape: &Shape) -> impl Iterator<Item = (Group, usize)> {
    let pieces = shape.rules.pieces();
    let groups = (0..=pieces).flat_map(move |mover| (0..=pieces).map(move |opponent| [mover, opponent]));
    groups.map(|group| (group, arrangements(shape.shared_squares, group) * usize::from(group[0] + 1)))
}
