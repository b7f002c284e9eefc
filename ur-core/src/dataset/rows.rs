//! The stream of rows: play, drop what has been seen, label.

use std::{fmt, ops::Range};

use super::{
    Dataset, players,
    recipe::Source,
    seen::{Seen, rolls_in},
};
use crate::{
    Decision, Job, Move, Position, Result, Roll, Seed,
    player::{random::scramble, strategy::Request},
    simulation::{BatchPlayer, GameSetup, GameState, Observer, Simulation},
};

/// The games of a batch, which make some 350,000 rows.
const GAMES_AT_ONCE: u32 = 256;
/// The games of a batch whose labels are slow.
const SLOW_GAMES_AT_ONCE: u32 = 4;
/// The given positions that take the place of a game in a batch.
const POSITIONS_FOR_A_GAME: u32 = 128;
/// A labeller that likes fewer decisions than this at once is slow.
const QUICK_BATCH_SIZE: usize = 32;
/// The most games that one thread plays together.
const GAMES_TOGETHER: usize = 32;
/// The rolls 1 to 4, a bit each. A roll of 0 has no move to label.
const ROLLS_THAT_MOVE: u8 = 0b11110;

/// One move of one position, labelled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The position before the move.
    pub position: Position,
    /// The move, with its roll.
    pub candidate: Move,
    /// What the move is worth to the mover, on the labeller's scale; NaN if there is no value.
    pub utility: f32,
    /// Its place among the moves of this position and roll, from 1; 0 if it has none.
    pub rank: u8,
    /// The moves and lost turns of the game so far.
    pub ply: u16,
    /// The number of the game, or of the given position, from 0.
    pub game_number: u32,
}

impl Row {
    /// The row for a legal move of a position, without a label.
    pub fn new(position: Position, candidate: Move) -> Self {
        Self { position, candidate, utility: f32::NAN, rank: 0, ply: 0, game_number: 0 }
    }
}

/// A position as it comes up in a game.
#[derive(Clone, Copy)]
struct Visit {
    position: Position,
    /// The rolls to label: bit `n` is roll `n`.
    rolls: u8,
    ply: u16,
    game_number: u32,
}

/// The positions of each game, from ply 0 on.
struct Histories(Vec<Vec<Position>>);

impl Observer for Histories {
    fn before_roll(&mut self, game: usize, state: GameState) {
        self.0[game].push(state.position);
    }
}

/// A dataset's rows, made on demand in bounded memory: by game, then ply, then roll, then rank.
pub struct Rows {
    dataset: Dataset,
    labeller: BatchPlayer,
    /// Light, then dark.
    players: [BatchPlayer; 2],
    seen: Seen,
    next_game: u32,
    /// The end of the batch under way and its new positions, kept so that a cancelled call loses nothing.
    unlabelled: Option<(u32, Vec<Visit>)>,
}

impl Rows {
    pub(super) fn new(dataset: Dataset, job: &Job) -> Result<Self> {
        let seen = match dataset.source {
            _ if dataset.duplicates || dataset.part.is_empty() => Seen::Nothing,
            Source::Games { .. } => Seen::for_games(dataset.rules, dataset.part.end)?,
            Source::Positions(_) => Seen::few(),
        };
        let [labeller, players @ ..] = players::prepare(&dataset, job)?;
        let mut rows = Self { next_game: dataset.part.start, dataset, labeller, players, seen, unlabelled: None };
        let replayed = if matches!(rows.seen, Seen::Nothing) { 0 } else { rows.next_game };
        for games in parts(0..replayed, 4 * GAMES_AT_ONCE) {
            job.report(games.start.into(), replayed.into())?;
            rows.new_visits(games, job)?;
        }
        Ok(rows)
    }

    /// The rows of the next few games, never none, or `None` at the end. Progress counts the dataset's games.
    ///
    /// After a failure, a cancellation for one, the same batch can be asked for again.
    pub fn next_batch(&mut self, job: &Job) -> Result<Option<Vec<Row>>> {
        let Range { start, end } = self.dataset.part;
        loop {
            job.report((self.next_game - start).into(), (end - start).into())?;
            if self.next_game == end {
                return Ok(None);
            }
            if self.unlabelled.is_none() {
                let games = self.next_game..end.min(self.next_game + self.games_at_once());
                self.unlabelled = Some((games.end, self.new_visits(games, job)?));
            }
            let (batch_end, visits) = self.unlabelled.as_ref().expect("a batch under way");
            let rows = self.label(visits, job)?;
            (self.next_game, self.unlabelled) = (*batch_end, None);
            if !rows.is_empty() {
                return Ok(Some(rows));
            }
        }
    }

    /// The number of the first game whose rows are still to come, for [`Dataset::resumed_at`].
    pub fn next_game(&self) -> u64 {
        self.next_game.into()
    }

    /// Whether the labels come from a sweep.
    pub fn sweeps(&self) -> bool {
        self.labeller.has_sweep()
    }

    fn games_at_once(&self) -> u32 {
        let games = if self.labeller.batch_size() < QUICK_BATCH_SIZE { SLOW_GAMES_AT_ONCE } else { GAMES_AT_ONCE };
        if matches!(self.dataset.source, Source::Positions(_)) { games * POSITIONS_FOR_A_GAME } else { games }
    }

    /// The positions that first come up in these games. A failure notes none of them as seen.
    fn new_visits(&mut self, games: Range<u32>, job: &Job) -> Result<Vec<Visit>> {
        let mut visits = self.visits(games, job)?;
        self.seen.reserve(visits.iter().map(|visit| visit.position), job)?;
        visits.retain_mut(|visit| {
            visit.rolls = self.seen.note(visit.position, visit.rolls);
            visit.rolls != 0
        });
        Ok(visits)
    }

    fn visits(&self, games: Range<u32>, job: &Job) -> Result<Vec<Visit>> {
        match &self.dataset.source {
            Source::Games { seed, .. } => self.play(seed, games, job),
            Source::Positions(given) => {
                let visit = |game_number| {
                    let (position, roll): (_, Option<Roll>) = given.items[game_number as usize];
                    let rolls = roll.map_or(self.possible_rolls(), |roll| 1 << roll.steps());
                    Visit { position, rolls, ply: 0, game_number }
                };
                Ok(games.map(visit).collect())
            }
        }
    }

    /// The position before every throw of these games. Game `n` reads the seed's stream `n`.
    fn play(&self, seed: &Seed, games: Range<u32>, job: &Job) -> Result<Vec<Visit>> {
        let simulation = Simulation::new(self.dataset.rules, seed, &self.players);
        let (start, rolls) = (Position::start(self.dataset.rules), self.possible_rolls());
        let largest_batch = BatchPlayer::games_together(&self.players, GAMES_TOGETHER);
        let together = largest_batch.min(games.len().div_ceil(job.threads())).max(1);
        let played = job.map(parts(games, together as u32), |games, job| {
            let setup = |number: u32| GameSetup { start, stream: number.into(), variant: 0, seats: [0, 1] };
            let setups: Vec<_> = games.clone().map(setup).collect();
            let mut histories = Histories(vec![Vec::new(); setups.len()]);
            simulation.play_unjudged(&setups, &mut histories, job)?;
            let mut visits = Vec::new();
            for (history, game_number) in histories.0.into_iter().zip(games) {
                let visit = |(position, ply)| Visit { position, rolls, ply, game_number };
                visits.extend(history.into_iter().zip(0..).map(visit));
            }
            Ok(visits)
        })?;
        Ok(played.concat())
    }

    fn possible_rolls(&self) -> u8 {
        self.dataset.rules.chances().fold(0, |rolls, (roll, _)| rolls | 1 << roll.steps()) & ROLLS_THAT_MOVE
    }

    fn label(&self, visits: &[Visit], job: &Job) -> Result<Vec<Row>> {
        let labeller = &self.labeller;
        let fewest_moves = if self.dataset.forced_moves { 1 } else { 2 };
        // A visit has up to four rolls to label.
        let parts = visits.chunks(labeller.batch_size().div_ceil(4));
        Ok(job.map(parts, |visits, job| label(labeller, visits, fewest_moves, job))?.concat())
    }
}

/// The rows for each roll of these visits that has at least `fewest_moves`.
fn label(labeller: &BatchPlayer, visits: &[Visit], fewest_moves: usize, job: &Job) -> Result<Vec<Row>> {
    let (mut requests, mut visit_of_request, mut row_count) = (Vec::new(), Vec::new(), 0);
    for visit in visits {
        for roll in rolls_in(visit.rolls) {
            let moves = visit.position.moves(roll).len();
            if moves >= fewest_moves {
                // A random labeller's ranks depend on the position and roll alone, wherever they come up.
                let of_position = scramble(visit.position.code() ^ labeller.salt());
                let random_word = scramble(of_position ^ u64::from(roll.steps()));
                requests.push(Request { decision: Decision::new(visit.position, roll), random_word });
                visit_of_request.push(visit);
                row_count += moves;
            }
        }
    }
    let mut rows = Vec::with_capacity(row_count);
    labeller.rank(&requests, job, |index, ranking| {
        let &Visit { position, ply, game_number, .. } = visit_of_request[index];
        for (&(candidate, utility), rank) in ranking.iter().zip(1..) {
            // Adding zero leaves no negative zero, whose sign would tell search from sweep. A policy's score may be
            // infinite, which no reader takes.
            let utility = utility.clamp(f32::MIN, f32::MAX) + 0.0;
            rows.push(Row { position, candidate, utility, rank, ply, game_number });
        }
    })?;
    Ok(rows)
}

impl fmt::Debug for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").field("next_game", &self.next_game).finish_non_exhaustive()
    }
}

fn parts(games: Range<u32>, size: u32) -> impl Iterator<Item = Range<u32>> + Send {
    games.clone().step_by(size as usize).map(move |start| start..games.end.min(start + size))
}
