//! Players, chosen by name.

use std::cell::Cell;
use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;

use crate::random::Random;
use crate::sampler::{self, Effort};
use crate::{Error, LEVELS, Move, Seat, Seed, View, ladder};

const MAX_SEED_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    Random,
    Level(u8),
    Sampler(u8, Effort),
}

/// A way of choosing moves. It keeps no state: the same view always gets the same move.
///
/// Its text form is one of [`NAMES`](Self::NAMES) or [`DIFFICULTIES`](Self::DIFFICULTIES), then
/// options after commas: `seed=TEXT`, and
/// for a sampler `samples=N`, `depth=N` and `budget=NODES`. The default is the strongest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    method: Method,
    seed: Vec<u8>,
}

impl Player {
    /// The players on offer, weakest first.
    pub const NAMES: [&'static str; 6] = ["random", "level:1", "level:2", "sampler:1", "sampler:2", "sampler:3"];

    /// Other names for `random`, `level:1`, `level:2`, `sampler:1` and `sampler:3`.
    pub const DIFFICULTIES: [&'static str; 5] = ["beginner", "easy", "medium", "hard", "expert"];

    /// A rule-based level. Anything below 2 plays as 1, anything above as 2.
    pub fn level(level: i64) -> Self {
        Self { method: Method::Level(level.clamp(1, LEVELS.into()) as u8), seed: Vec::new() }
    }

    /// The player that a stranger names, such as a visitor to a site. It may have a `seed`, but no option that
    /// changes how long it thinks.
    pub fn for_visitor(name: &str) -> Result<Self, Error> {
        let player: Self = name.parse()?;
        match player.method {
            Method::Sampler(strength, effort) if effort != Effort::of_strength(strength) => {
                Err(Error::unreadable("player", name, "a visitor may not set samples, depth or budget"))
            }
            _ => Ok(player),
        }
    }

    /// The same player with a seed of its own, which should owe nothing to the match's.
    pub fn with_seed(self, seed: impl Into<Vec<u8>>) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// The player's seed; empty unless one was set.
    pub fn seed(&self) -> &[u8] {
        &self.seed
    }

    /// The source of all its randomness in one move: the SHA-256 of its seed and `:SEAT:PLY`.
    pub fn seed_for(&self, seat: Seat, ply: u64) -> Seed {
        Seed::derive(&self.seed, format_args!(":{seat}:{ply}"))
    }

    /// One of the view's legal moves, or `None` if it has none. Never a false claim.
    pub fn choose(&self, view: &View) -> Option<Move> {
        self.think(view, &|| false)
    }

    /// Like [`choose`](Self::choose), but a sampler calls `watch` every few milliseconds, and `Break` cancels.
    pub fn choose_watched(&self, view: &View, watch: impl Fn() -> ControlFlow<()>) -> Result<Option<Move>, Error> {
        let cancelled = Cell::new(false);
        let chosen = self.think(view, &|| {
            cancelled.set(cancelled.get() || watch().is_break());
            cancelled.get()
        });
        if cancelled.get() { Err(Error::Cancelled) } else { Ok(chosen) }
    }

    fn think(&self, view: &View, must_stop: &dyn Fn() -> bool) -> Option<Move> {
        let seat = view.table().turn().filter(|&seat| seat == view.seat())?;
        let random = || Random::new(self.seed_for(seat, view.ply()));
        match self.method {
            Method::Level(level) => ladder::choose(level, view),
            Method::Sampler(_, effort) => sampler::choose(effort, view, &mut random(), must_stop),
            Method::Random => {
                let mut moves = view.legal();
                moves.retain(|mv| *mv != Move::Claim || view.table().points[seat] >= crate::TARGET);
                moves.get(random().below(moves.len())).copied()
            }
        }
    }

    fn set(&mut self, option: &str) -> Result<(), Error> {
        let bad = |hint| Error::unreadable("player option", option, hint);
        let (key, value) = option.split_once('=').ok_or_else(|| bad("write NAME=VALUE"))?;
        let number = |range: RangeInclusive<u32>, hint| {
            value.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| bad(hint))
        };
        match (key.trim(), &mut self.method) {
            ("seed", _) if value.len() > MAX_SEED_BYTES => return Err(bad("a seed is at most 64 KB")),
            ("seed", _) => self.seed = value.trim().into(),
            ("samples", Method::Sampler(_, effort)) => effort.samples = number(1..=1_000_000, "use 1 to 1000000")?,
            ("depth", Method::Sampler(_, effort)) => effort.depth = number(0..=6, "use 0 to 6")?,
            ("budget", Method::Sampler(_, effort)) => {
                effort.budget = number(1..=1_000_000_000, "use 1 to 1000000000")?;
            }
            (_, Method::Sampler(..)) => return Err(bad("a sampler takes seed, samples, depth and budget")),
            _ => return Err(bad("this player takes only seed")),
        }
        Ok(())
    }
}

impl Method {
    fn sampler(strength: u8) -> Self {
        Self::Sampler(strength, Effort::of_strength(strength))
    }
}

impl Default for Player {
    fn default() -> Self {
        Self { method: Method::sampler(3), seed: Vec::new() }
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const HINT: &str =
            "use beginner, easy, medium, hard, expert, random, level:1, level:2 or sampler:1 to sampler:3";
        let mut parts = text.split(',').map(str::trim);
        let method = match parts.next().unwrap_or_default() {
            "random" | "beginner" => Method::Random,
            "level:1" | "easy" => Method::Level(1),
            "level:2" | "medium" => Method::Level(2),
            "sampler:1" | "hard" => Method::sampler(1),
            "sampler:2" => Method::sampler(2),
            "sampler:3" | "sampler" | "expert" => Method::sampler(3),
            name => return Err(Error::unreadable("player", name, HINT)),
        };
        let mut player = Self { method, seed: Vec::new() };
        parts.try_for_each(|option| player.set(option))?;
        Ok(player)
    }
}

/// The name and any changed options. The seed may be any bytes and is left out: to copy a
/// player, carry [`seed`](Player::seed) beside this text.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.method {
            Method::Random => f.write_str("random"),
            Method::Level(level) => write!(f, "level:{level}"),
            Method::Sampler(strength, effort) => {
                write!(f, "sampler:{strength}")?;
                let usual = Effort::of_strength(strength).options();
                let mut changed = effort.options().into_iter().filter(|option| !usual.contains(option));
                changed.try_for_each(|(key, value)| write!(f, ",{key}={value}"))
            }
        }
    }
}
