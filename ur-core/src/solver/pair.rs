//! A block and its mirror image, which depend on each other, with the blocks that their moves lead to.

use std::array;

use super::{
    block::{Block, FullTile, Tiles, uniform_tile},
    order::{Chunk, Visit},
    shape::{Class, Group, SharedFilling},
    stages::Tiling,
    targets::{EFFECTS_MAX, Effect, PieceTargets, Targets, class_after},
};
use crate::Roll;

static BLOCKED: FullTile = uniform_tile(f32::NEG_INFINITY);

/// Where the moves of one kind find their values.
#[derive(Clone, Copy)]
enum Outcome<'a> {
    Blocked,
    Won(&'a FullTile),
    /// In the block of the new class and the opponent's.
    Passes(Block<'a>),
    /// In that block's mirror image.
    KeepsTurn(Block<'a>),
}

/// The same for the moves of one group.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub tiles: Tiles,
    /// If so, these are the mirror tiles of those that the moves lead to.
    pub keeps_turn: bool,
}

impl Outcome<'_> {
    /// `group` is the one that the moves lead to, as their mover sees it.
    fn source(self, group: Option<Group>) -> Source {
        let found = match self {
            Self::Blocked => None,
            Self::Won(tile) => Some((Tiles::all(tile), false)),
            Self::Passes(block) => group.and_then(|group| block.tiles(group)).map(|tiles| (tiles, false)),
            Self::KeepsTurn(block) => group.and_then(|[a, b]| block.tiles([b, a])).map(|tiles| (tiles, true)),
        };
        let (tiles, keeps_turn) = found.unwrap_or((Tiles::all(&BLOCKED), false));
        Source { tiles, keeps_turn }
    }
}

/// One of a pair's blocks.
struct Half<'a> {
    block: Block<'a>,
    /// One for each of the [effects](Targets::effects).
    outcomes: Vec<(Option<Effect>, Outcome<'a>)>,
    /// The moves of pieces on exit squares, each with its roll less one.
    exit_moves: Vec<(usize, Outcome<'a>)>,
}

impl Half<'_> {
    fn plan<'a>(&self, targets: &'a Targets, group: Group) -> Option<Plan<'a>> {
        let (layout, tiles) = (self.block.layout.group(group)?, self.block.tiles(group)?);
        let mut sources = [Outcome::Blocked.source(None); EFFECTS_MAX];
        for (source, (effect, outcome)) in sources.iter_mut().zip(&self.outcomes) {
            *source = outcome.source(effect.and_then(|effect| effect.group_after(group)));
        }
        let exit_move = |at: usize| self.exit_moves.get(at).map(|(roll, outcome)| (*roll, outcome.source(Some(group))));
        Some(Plan {
            tiles,
            free: layout.free,
            columns: layout.columns.into(),
            pieces: usize::from(group[0]) + 1,
            targets: targets.of(group),
            sources,
            exit_moves: array::from_fn(exit_move),
        })
    }
}

/// The pieces on exit squares have no more moves than this, over all rolls.
const EXIT_MOVES_MAX: usize = 2;

/// All that the tiles of one group depend on.
pub(super) struct Plan<'a> {
    pub tiles: Tiles,
    /// The mover's free pieces.
    pub free: u8,
    pub columns: usize,
    /// How many of the `targets` each tile has.
    pieces: usize,
    targets: &'a [PieceTargets],
    /// By [effect](super::targets::Target::effect).
    pub sources: [Source; EFFECTS_MAX],
    /// Each with its roll less one. They leave the shared squares as they are.
    pub exit_moves: [Option<(usize, Source)>; EXIT_MOVES_MAX],
}

impl<'a> Plan<'a> {
    #[inline(always)]
    pub fn targets_of(&self, slot: u16) -> &'a [PieceTargets] {
        &self.targets[usize::from(slot) * self.pieces..][..self.pieces]
    }
}

pub(super) struct Pair<'a> {
    /// By the group in the first block: its plan, and that of its mirror image.
    plans: [Vec<Option<[Plan<'a>; 2]>>; 8],
    /// Its share of each chunk, in the order of work.
    pub chunks: Vec<Chunk>,
    /// Whether both sides have one class, so that the block is its own mirror image.
    pub is_one_block: bool,
}

impl<'a> Pair<'a> {
    /// `block_of` is asked for the pair's own blocks and for those that moves lead to. `won` is uniform.
    pub fn new(
        tiling: &'a Tiling,
        classes: [Class; 2],
        won: &'a FullTile,
        block_of: impl Fn([Class; 2]) -> Block<'a>,
    ) -> Self {
        let (shape, Tiling { chunks, targets, .. }) = (&tiling.index.shape, tiling);
        let half = |[mover, opponent]: [Class; 2]| {
            let outcome = |class: Class, keeps_turn: bool| match (class >= shape.class_bound(), keeps_turn) {
                (true, _) => Outcome::Won(won),
                (false, false) => Outcome::Passes(block_of([class, opponent])),
                (false, true) => Outcome::KeepsTurn(block_of([opponent, class])),
            };
            let of_effect = |effect: Effect| {
                let class = match effect.leaves_as {
                    Some(alone) => shape.joined(mover, alone).filter(|_| shape.loose(mover) > 0)?,
                    None => mover,
                };
                Some(outcome(class, effect.keeps_turn))
            };
            let outcomes = targets.effects.iter().map(|&at| (at, at.and_then(of_effect).unwrap_or(Outcome::Blocked)));
            let position = shape.position([mover, opponent], SharedFilling { mover: 0, opponent: 0 }, [0, 0]);
            let moves = Roll::ALL.into_iter().flat_map(|roll| position.moves(roll));
            let exit_moves = moves.filter(|chosen| chosen.from_step() > 0).map(|chosen| {
                let next = position.play_unchecked(chosen);
                let outcome = outcome(class_after(shape, position, next), next.side == position.side);
                (usize::from(chosen.roll().steps()) - 1, outcome)
            });
            Half { block: block_of([mover, opponent]), outcomes: outcomes.collect(), exit_moves: exit_moves.collect() }
        };
        let halves = [half(classes), half([classes[1], classes[0]])];
        assert!(
            halves.iter().all(|half| half.exit_moves.len() <= EXIT_MOVES_MAX) && targets.effects.len() <= EFFECTS_MAX
        );
        let plans_of = |[first, second]: Group| {
            Some([halves[0].plan(targets, [first, second])?, halves[1].plan(targets, [second, first])?])
        };
        let by_second = |first: usize| (0..=shape.loose(classes[1])).map(|at| plans_of([first as u8, at])).collect();
        let (is_one_block, loose) = (classes[0] == classes[1], classes.map(|class| shape.loose(class)));
        // Within one block, a tile comes with its mirror tile when the first of them is met.
        let is_own = |visit: &Visit| {
            (visit.group[0] <= loose[0]) & (visit.group[1] <= loose[1]) & (visit.is_before_mirror | !is_one_block)
        };
        let share_of =
            |chunk: &Chunk| Chunk { visits: chunk.visits.iter().copied().filter(is_own).collect(), ..*chunk };
        let chunks = chunks.iter().map(share_of).filter(|chunk| !chunk.visits.is_empty()).collect();
        Self { plans: array::from_fn(by_second), chunks, is_one_block }
    }

    /// The plans for the group of one of its visits, and for that group's mirror image.
    #[inline(always)]
    pub fn plans(&self, [first, second]: Group) -> &[Plan<'a>; 2] {
        self.plans[usize::from(first)][usize::from(second)].as_ref().expect("one of the pair's groups")
    }
}
