//! Matches and tournaments.

use std::collections::HashMap;

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use royalur::{
    game::ur_game_free, matches::*, played_games::*, position::UrPosition, rules::UrRules, table::ur_match_adjust,
    tournament::*,
};

use crate::{
    boundary::{Job, Owned, check, collect, fetch, fetch_sized, unless_nan},
    game::Game,
    player::Player,
    table::Table,
};

/// The exact totals from which a score follows.
type Sums = [u64; UR_SCORE_SUMS];

/// By the places of a player and its opponent.
type Scores = HashMap<(usize, usize), Sums>;
type Dicts<'py> = Vec<Bound<'py, PyDict>>;

/// A match that is set up but not yet played.
#[pyclass(module = "game_royalur._native")]
struct Match(Owned<UrMatch>);

#[pymethods]
impl Match {
    #[new]
    fn new(rules: UrRules, games: u64, seed: &[u8], first_pair: u64) -> PyResult<Self> {
        // SAFETY: the seed goes with its length, and the call makes a new match.
        let mut made =
            unsafe { Owned::new(ur_match_free, |made| ur_match_new(rules, games, seed.as_ptr(), seed.len(), made)) }?;
        // SAFETY: the match is live, and nothing else has it yet.
        check(unsafe { ur_match_set_first_pair(made.as_mut_ptr(), first_pair) })?;
        Ok(Self(made))
    }

    fn set_start(&mut self, position: UrPosition) -> PyResult<()> {
        // SAFETY: the match is live, and borrowed to change.
        check(unsafe { ur_match_set_start(self.0.as_mut_ptr(), position) })
    }

    fn adjust(&mut self, table: &Table) -> PyResult<()> {
        // SAFETY: both handles are live, and the match is borrowed to change.
        check(unsafe { ur_match_adjust(self.0.as_mut_ptr(), table.0.as_ptr()) })
    }

    fn play(&self, py: Python<'_>, a: &Player, b: &Player, job: Job) -> PyResult<Sums> {
        // SAFETY: all four handles are live, and there is room for the score.
        job.run(py, |job| fetch(|score| unsafe { ur_match_play(self.0.as_ptr(), a.as_ptr(), b.as_ptr(), job, score) }))
            .map(|score| score.sums)
    }

    fn play_and_keep<'py>(&self, py: Python<'py>, a: &Player, b: &Player, job: Job) -> PyResult<(Sums, Dicts<'py>)> {
        let mut score = UrScore::default();
        // SAFETY: all four handles are live, there is room for the score, and the call makes a new list of games.
        let games = job.run(py, |job| unsafe {
            Owned::new(ur_played_games_free, |made| {
                ur_match_play_and_keep(self.0.as_ptr(), a.as_ptr(), b.as_ptr(), job, &mut score, made)
            })
        })?;
        let described = |index| {
            // SAFETY: the games are live, and the info begins with its size.
            let info = unsafe { fetch_sized(|info| ur_played_games_info(games.as_ptr(), index, info)) }?;
            // SAFETY: the games are live, and the call makes a new game.
            let game = unsafe { Owned::new(ur_game_free, |made| ur_played_games_game(games.as_ptr(), index, made)) }?;
            let [regret_a, regret_b] = info.regret.map(unless_nan);
            dict!(py, info { number, side, winner, plies }, regret: regret_a.zip(regret_b), record: Game(game).to_record()?)
        };
        Ok((score.sums, collect(py, (0..score.games as usize).map(described))?))
    }

    /// The ratings, strongest first, and the scores.
    fn tournament<'py>(&self, py: Python<'py>, players: Vec<Py<Player>>, job: Job) -> PyResult<(Dicts<'py>, Scores)> {
        let count = players.len();
        let standings = job.run(py, |job| {
            let handles: Vec<_> = players.iter().map(|player| player.get().as_ptr()).collect();
            // SAFETY: all the handles are live, the players go with their number, and the call makes new standings.
            unsafe {
                Owned::new(ur_standings_free, |made| {
                    ur_match_tournament(self.0.as_ptr(), handles.as_ptr(), count, job, made)
                })
            }
        })?;
        let rating = |rank| {
            // SAFETY: the standings are live, and the rating begins with its size.
            let rating = unsafe { fetch_sized(|rating| ur_standings_rating(standings.as_ptr(), rank, rating)) }?;
            dict!(py, rating { player, elo, ci95_low, ci95_high, win_rate })
        };
        // SAFETY: the standings are live, and there is room for the score.
        let score =
            |(a, b)| Ok(((a, b), fetch(|score| unsafe { ur_standings_score(standings.as_ptr(), a, b, score) })?.sums));
        let pairings = (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b);
        Ok(((0..count).map(rating).collect::<PyResult<_>>()?, pairings.map(score).collect::<PyResult<_>>()?))
    }
}

/// The score of all the parts together.
#[pyfunction]
fn score(py: Python<'_>, parts: Vec<Sums>) -> PyResult<Bound<'_, PyDict>> {
    let mut total = UrScore::default();
    for sums in parts {
        let part = UrScore { sums, ..UrScore::default() };
        // SAFETY: two scores are borrowed, and there is room for a third.
        total = fetch(|merged| unsafe { ur_score_merge(&total, &part, merged) })?;
    }
    let [regret_a, regret_b] = total.mean_regret.map(unless_nan);
    dict!(
        py,
        total { games, wins, losses, draws, win_rate, ci95 },
        adjusted_win_rate: unless_nan(total.adjusted_win_rate),
        adjusted_ci95: unless_nan(total.adjusted_ci95),
        mean_regret: regret_a.zip(regret_b),
        sums: PyTuple::new(py, total.sums)?,
    )
}

/// The ends of a score's two intervals.
#[pyfunction]
fn intervals(py: Python<'_>, sums: Sums) -> PyResult<Bound<'_, PyDict>> {
    let score = UrScore { sums, ..UrScore::default() };
    let [mut low, mut high, mut adjusted_low, mut adjusted_high] = [0.0; 4];
    // SAFETY: the score is borrowed, and there is room for both ends.
    check(unsafe { ur_score_ci95(&score, &mut low, &mut high) })?;
    // SAFETY: the score is borrowed, and there is room for both ends.
    check(unsafe { ur_score_adjusted_ci95(&score, &mut adjusted_low, &mut adjusted_high) })?;
    dict!(
        py,
        ci95_low: low,
        ci95_high: high,
        adjusted_ci95_low: unless_nan(adjusted_low),
        adjusted_ci95_high: unless_nan(adjusted_high),
    )
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: score, intervals);
    module.add_class::<Match>()
}
