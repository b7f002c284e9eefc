//! Making puzzles, out of seeded games between fair players.

use std::collections::HashSet;

use rand_chacha::rand_core::Rng;

use super::{Difficulty, Explanation, Puzzle, Theme, puzzle::CLEAR_MARGIN};
use crate::{
    Decision, Dice, Error, ErrorKind, Game, Job, Player, Position, Result, Rules, Seed, Side, WinChances,
    neural::Network,
};

/// After so many games in a row without a new puzzle, there is taken to be none.
const BARREN_GAMES_MAX: u32 = 1000;
/// Each puzzle is chosen among those of so many games.
const GAMES_A_CHOICE: u32 = 10;
/// The best move's chance in a game that is still open.
const OPEN: std::ops::RangeInclusive<f64> = 0.15..=0.85;

/// A sequence of puzzles, which the rules and the seed fix. Each has light to move, a theme, and one move that is best by
/// 3 points or more.
///
/// ```
/// use ur_core::{Job, Rules, Seed, WinChances, coach::{Puzzles, Theme}};
///
/// let chances = WinChances::estimated(Rules::FINKEL)?;
/// let mut puzzles = Puzzles::new(Rules::FINKEL, Seed::new("1")?, chances)?.with_theme(Theme::Capture);
/// assert!(puzzles.find(&Job::new())?.margin() >= 0.03);
/// # Ok::<(), ur_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Puzzles {
    rules: Rules,
    seed: Seed,
    /// What picks them. Where there is a network it is that, so that a seed's puzzles do not depend on the cache.
    scout: WinChances,
    /// The margin by the scout that leaves room for its error.
    least_margin: f64,
    /// What gives their figures.
    judge: WinChances,
    theme: Option<Theme>,
    difficulty: Option<Difficulty>,
    games_played: u64,
    given: HashSet<Decision>,
}

impl Puzzles {
    /// Their figures are those of `chances`.
    pub fn new(rules: Rules, seed: Seed, chances: WinChances) -> Result<Self> {
        chances.evaluator.scale(rules)?;
        let (scout, least_margin) = match (Network::is_embedded(rules), chances.exact) {
            (true, _) => (WinChances::estimated(rules)?, CLEAR_MARGIN + 0.01),
            (false, true) => (chances.clone(), CLEAR_MARGIN),
            (false, false) => (chances.clone(), 2.0 * CLEAR_MARGIN),
        };
        let (theme, difficulty, given) = (None, None, HashSet::new());
        Ok(Self { rules, seed, scout, least_margin, judge: chances, theme, difficulty, games_played: 0, given })
    }

    /// Only puzzles about this; with `None`, about anything.
    #[must_use]
    pub fn with_theme(self, theme: impl Into<Option<Theme>>) -> Self {
        Self { theme: theme.into(), ..self }
    }

    /// Only puzzles that are this hard; with `None`, any.
    #[must_use]
    pub fn with_difficulty(self, difficulty: impl Into<Option<Difficulty>>) -> Self {
        Self { difficulty: difficulty.into(), ..self }
    }

    /// The next puzzle. It fails if these rules have no more of the kind that is wanted.
    pub fn find(&mut self, job: &Job) -> Result<Puzzle> {
        // Most clear moves are obvious captures, so themes and difficulties take turns at being preferred.
        let turn = self.given.len();
        let (theme, difficulty) = (Theme::ALL[turn % Theme::ALL.len()], Difficulty::ALL[turn % Difficulty::ALL.len()]);
        let fit =
            |puzzle: &Puzzle| (puzzle.difficulty() == difficulty, puzzle.theme() == Some(theme), puzzle.difficulty());
        for _ in 0..BARREN_GAMES_MAX / GAMES_A_CHOICE {
            let mut found = Vec::new();
            for _ in 0..GAMES_A_CHOICE {
                job.check()?;
                self.games_played += 1;
                found.extend(self.in_next_game(job)?);
            }
            if let Some(puzzle) = found.into_iter().max_by_key(fit) {
                self.given.insert(puzzle.decision());
                return Ok(puzzle);
            }
        }
        let more = if self.given.is_empty() { "" } else { "more " };
        let message = format!(
            "no {more}puzzles of that kind were found in {BARREN_GAMES_MAX} games of {}",
            self.rules.short_form()
        );
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    fn in_next_game(&self, job: &Job) -> Result<Vec<Puzzle>> {
        let dice = Seed::new(self.seed.streams().numbered(self.games_played).next_u64().to_be_bytes())?;
        let mut game = Game::from_position(Position::start(self.rules), Dice::Seeded(dice))?;
        let (player, mut found): (Player, _) = ("medium".parse()?, Vec::new());
        while let Some(decision) = game.decision() {
            let position =
                if decision.position.side() == Side::Light { decision.position } else { decision.position.mirrored() };
            found.extend(self.puzzle_at(Decision::new(position, decision.roll), job)?);
            game.play(player.choose(decision, job)?.expect("a waiting game has a move"))?;
        }
        Ok(found)
    }

    fn puzzle_at(&self, decision: Decision, job: &Job) -> Result<Option<Puzzle>> {
        let enough_moves = if self.rules.pieces() > 3 { 3 } else { 2 };
        if decision.moves().len() < enough_moves || self.given.contains(&decision) {
            return Ok(None);
        }
        let scouted = Explanation::of(decision, &self.scout, job)?;
        let (best, second) = (&scouted.moves[0], &scouted.moves[1]);
        if second.regret < self.least_margin || !OPEN.contains(&best.chance) {
            return Ok(None);
        }
        let puzzle = Puzzle::of(decision, &self.judge, job)?;
        let is_wanted = puzzle.theme().is_some_and(|theme| self.theme.is_none_or(|wanted| wanted == theme))
            && self.difficulty.is_none_or(|wanted| wanted == puzzle.difficulty());
        Ok((is_wanted && puzzle.is_clear()).then_some(puzzle))
    }
}
