//! Many matches between two players, each set of deals played from both seats.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::interval::{Z95, win_rate_interval};
use crate::{Ending, Error, Game, Player, Rules, Seat, Seed};

const MAX_THREADS: usize = 1024;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// The settings of a duel. Its score depends on all of them but `threads`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duel {
    /// The game.
    pub rules: Rules,
    /// How many matches to play. With an odd number, the last has no return match.
    pub matches: u64,
    /// Fixes the cards of every match.
    pub seed: Seed,
    /// How many threads play; 0 is one a core.
    pub threads: usize,
}

/// What a duel found. In each pair of values, the first player's comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Matches played.
    pub matches: u64,
    /// Matches won.
    pub wins: [u64; 2],
    /// Moves made.
    pub moves: [u64; 2],
    /// Deals lost by claiming with under 66.
    pub false_claims: [u64; 2],
    /// How many pairs of matches gave the first player no win, one and two.
    pub pairs: [u64; 3],
}

impl Score {
    /// The first player's share of the matches.
    pub fn win_rate(&self) -> f64 {
        self.wins[0] as f64 / self.matches as f64
    }

    /// The low end of the win rate's 95 % interval, which holds for any number of matches and any score.
    pub fn ci95_low(&self) -> f64 {
        win_rate_interval(self.matches, self.win_rate(), self.ci95())[0]
    }

    /// The high end of that interval.
    pub fn ci95_high(&self) -> f64 {
        win_rate_interval(self.matches, self.win_rate(), self.ci95())[1]
    }

    /// Half the width of the win rate's 95 % interval by the normal approximation, from the spread between pairs.
    ///
    /// That is too narrow for a short or one-sided duel. With fewer than two pairs nothing is known, and it is 1.
    pub fn ci95(&self) -> f64 {
        let [lost, split, won] = self.pairs.map(|count| count as f64);
        let pairs = lost + split + won;
        if pairs < 2.0 {
            return 1.0;
        }
        let mean = (0.5 * split + won) / pairs;
        let squares = lost * mean.powi(2) + split * (0.5 - mean).powi(2) + won * (1.0 - mean).powi(2);
        Z95 * (squares / (pairs - 1.0) / pairs).sqrt()
    }

    fn add(&mut self, other: &Self) {
        let add = |sums: &mut [u64], parts: &[u64]| sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
        self.matches += other.matches;
        add(&mut self.wins, &other.wins);
        add(&mut self.moves, &other.moves);
        add(&mut self.false_claims, &other.false_claims);
        add(&mut self.pairs, &other.pairs);
    }
}

/// What the threads of a duel share.
#[derive(Default)]
struct Counters {
    next_pair: AtomicU64,
    finished: AtomicU64,
    cancelled: AtomicBool,
}

impl Duel {
    /// A duel on all cores.
    pub fn new(rules: impl Into<Rules>, matches: u64, seed: Seed) -> Self {
        Self { rules: rules.into(), matches, seed, threads: 0 }
    }

    /// The same duel on so many threads.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Plays the duel. `progress` gets the number of finished matches at the start, at the end
    /// and some 20 times a second, always on the calling thread; `Break` cancels.
    pub fn run(
        &self,
        first: &Player,
        second: &Player,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Score, Error> {
        if self.matches == 0 {
            return Err(Error::unreadable("number of matches", "0", "play at least one"));
        }
        let counters = &Counters::default();
        thread::scope(|scope| {
            let (sender, scores) = mpsc::channel();
            let mut workers = Vec::new();
            let started = (0..self.thread_count()).try_for_each(|_| {
                let sender = sender.clone();
                let work = move || sender.send(self.work([first, second], counters)).unwrap_or(());
                let spawned = thread::Builder::new().spawn_scoped(scope, work);
                spawned.map(|worker| workers.push(worker)).map_err(|cause| Error::Thread(cause.to_string()))
            });
            drop(sender);
            let outcome = started.and_then(|()| gather(&scores, counters, &mut progress));
            counters.cancelled.store(true, Ordering::Relaxed);
            // The scope waits only for the work. The threads must end too, in case the process forks next.
            for worker in workers {
                worker.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause));
            }
            outcome
        })
    }

    fn thread_count(&self) -> u64 {
        let wanted = match self.threads {
            0 => thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        };
        self.matches.div_ceil(2).min(wanted.min(MAX_THREADS) as u64)
    }

    fn work(&self, players: [&Player; 2], counters: &Counters) -> Score {
        let mut total = Score::default();
        loop {
            let pair = counters.next_pair.fetch_add(1, Ordering::Relaxed);
            if pair >= self.matches.div_ceil(2) {
                return total;
            }
            let Some(score) = self.play_pair(players, pair, counters) else { return total };
            counters.finished.fetch_add(score.matches, Ordering::Relaxed);
            total.add(&score);
        }
    }

    /// `None` if the duel was cancelled meanwhile.
    fn play_pair(&self, players: [&Player; 2], pair: u64, counters: &Counters) -> Option<Score> {
        let seed = Seed::derive(&self.seed.0, format_args!(":pair:{pair}"));
        // The players get new seeds for each pair, independent of the seed of the cards.
        let players = players.map(|p| p.clone().with_seed([p.seed(), &pair.to_be_bytes()].concat()));
        let mut score = Score { matches: (self.matches - 2 * pair).min(2), ..Score::default() };
        for &first_seat in &Seat::ALL[..score.matches as usize] {
            let index = |seat| usize::from(seat != first_seat);
            let mut game = Game::new(self.rules, seed, Seat::P1);
            while let Some(seat) = game.turn() {
                if counters.cancelled.load(Ordering::Relaxed) {
                    return None;
                }
                let mv = players[index(seat)].choose(&game.view(seat)).expect("the seat on turn has a move");
                game.play(seat, mv).expect("players choose legal moves");
                score.moves[index(seat)] += 1;
            }
            score.wins[index(game.result()?.winner)] += 1;
            for deal in game.deals().iter().filter(|deal| deal.how == Ending::FalseClaim) {
                score.false_claims[index(deal.loser()?)] += 1;
            }
        }
        if score.matches == 2 {
            score.pairs[score.wins[0] as usize] = 1;
        }
        Some(score)
    }
}

/// Sums the threads' scores, calling `progress` while it waits for them.
fn gather(
    scores: &Receiver<Score>,
    counters: &Counters,
    progress: &mut impl FnMut(u64) -> ControlFlow<()>,
) -> Result<Score, Error> {
    let mut total = Score::default();
    while progress(counters.finished.load(Ordering::Relaxed)).is_continue() {
        match scores.recv_timeout(PROGRESS_INTERVAL) {
            Ok(score) => total.add(&score),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(total),
        }
    }
    Err(Error::Cancelled)
}
