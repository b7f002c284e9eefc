//! What a dataset is made of.

use std::{ops::Range, sync::Arc};

use super::{Method, Rows, given::Given};
use crate::{BySide, Error, Job, Player, Position, Result, Roll, Rules, Seed};

#[derive(Clone, Debug)]
pub(super) enum Source {
    Games { count: u32, seed: Seed },
    Positions(Arc<Given>),
}

/// The recipe for a dataset. Its rows depend on nothing else: not on threads, shards or the [`Method`].
///
/// Unless changed, it is the original's: two random players play, light first, and before every throw `expectimax:8`
/// labels the moves of each roll that leaves a choice. A position has rows only where it first comes up.
#[derive(Clone, Debug)]
pub struct Dataset {
    pub(super) rules: Rules,
    pub(super) source: Source,
    pub(super) labeller: Player,
    pub(super) players: BySide<Player>,
    pub(super) forced_moves: bool,
    pub(super) duplicates: bool,
    pub(super) method: Method,
    /// The index of its shard, from 0, and the number of shards.
    pub(super) shard: (u64, u64),
    /// The numbers of the games, or of the given positions, that have rows.
    pub(super) part: Range<u32>,
}

impl Dataset {
    /// The most games or given positions, so that their numbers fit an integer column.
    pub const SIZE_MAX: u64 = i32::MAX as u64;

    /// The positions of so many games.
    pub fn of_games(rules: Rules, games: u64, seed: Seed) -> Result<Self> {
        if !(1..=Self::SIZE_MAX).contains(&games) {
            return Err(Error::bad_argument(format!("a dataset has 1 to {} games, not {games}", Self::SIZE_MAX)));
        }
        Self::new(rules, Source::Games { count: games as u32, seed })
    }

    /// Your own positions, each for one roll or for all. Each counts as a game, also in the column `game_number`.
    ///
    /// They must have these rules, no strays, and rolls that the dice can give; an error has the `index` of one that
    /// does not.
    pub fn of_positions(rules: Rules, positions: Vec<(Position, Option<Roll>)>) -> Result<Self> {
        if positions.len() as u64 > Self::SIZE_MAX {
            return Err(Error::bad_argument(format!("a dataset has at most {} positions", Self::SIZE_MAX)));
        }
        Self::new(rules, Source::Positions(Given::new(rules, positions)?.into()))
    }

    fn new(rules: Rules, source: Source) -> Result<Self> {
        let (labeller, random) = ("expectimax:8".parse()?, "random".parse::<Player>()?);
        let (players, method) = (BySide::from_fn(|_| random.clone()), Method::default());
        let (forced_moves, duplicates) = (false, false);
        Self { rules, source, labeller, players, forced_moves, duplicates, method, shard: (0, 1), part: 0..0 }
            .shard(0, 1)
    }

    /// Has this player value and rank the moves. One that gives no values leaves `utility` NaN.
    #[must_use]
    pub fn labelled_by(self, labeller: Player) -> Self {
        Self { labeller, ..self }
    }

    /// Has these players play the games.
    #[must_use]
    pub fn played_by(self, light: Player, dark: Player) -> Self {
        Self { players: BySide { light, dark }, ..self }
    }

    /// Whether a roll with only one legal move has a row too.
    #[must_use]
    pub fn with_forced_moves(self, forced_moves: bool) -> Self {
        Self { forced_moves, ..self }
    }

    /// Whether a position has rows every time that it comes up.
    #[must_use]
    pub fn with_duplicates(self, duplicates: bool) -> Self {
        Self { duplicates, ..self }
    }

    /// Overrules the choice between search and sweep.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Keeps only shard `index` of `count`, from 0. The shards end to end are exactly the rows of the whole.
    ///
    /// To know which positions have come up already, a shard first replays the games before it, without labels.
    pub fn shard(self, index: u64, count: u64) -> Result<Self> {
        if index >= count {
            return Err(Error::bad_argument(format!("there is no shard {index} among {count}, counting from 0")));
        }
        let start = |index: u64| (u128::from(self.size()) * u128::from(index) / u128::from(count)) as u32;
        Ok(Self { shard: (index, count), part: start(index)..start(index + 1), ..self })
    }

    /// Leaves out the rows before this game, to go on from a [`Rows::next_game`]. Choose the shard first.
    pub fn resumed_at(self, game: u64) -> Result<Self> {
        let Range { start, end } = self.games();
        if !(start..=end).contains(&game) {
            return Err(Error::bad_argument(format!("game {game} is not among games {start} to {end}")));
        }
        Ok(Self { part: game as u32..self.part.end, ..self })
    }

    /// Its rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The numbers of the games that it has rows for.
    pub fn games(&self) -> Range<u64> {
        self.part.start.into()..self.part.end.into()
    }

    /// Gets ready to make the rows. Progress counts any sweep's positions, then the games replayed.
    pub fn rows(&self, job: &Job) -> Result<Rows> {
        Rows::new(self.clone(), job)
    }

    fn size(&self) -> u32 {
        match &self.source {
            Source::Games { count, .. } => *count,
            Source::Positions(given) => given.items.len() as u32,
        }
    }
}
