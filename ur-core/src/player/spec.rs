//! A player's name, parsed once into a description that can be asked.

use std::{fmt, path::Path, str::FromStr};

use super::{
    kind::{ALIASES, DIFFICULTIES, KINDS, PlayerKind},
    name::Name,
    skill::SKILLS,
};
use crate::{
    Error, Result, Rules, Seed,
    classic::{DEFAULT_BUDGET, LEVELS},
    neural::Network,
};

/// The depth of the published dataset, and about the deepest that answers at once.
pub(super) const USUAL_DEPTH: u8 = 8;

/// Which sort of [`Value`](crate::Value) a player gives a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueKind {
    /// It only ranks the moves.
    None,
    /// A classic level's whole number.
    Score,
    /// Expectimax's gain in steps.
    Utility,
    /// The chance of winning.
    WinChance,
    /// Whichever the caller's own network or evaluator gives, which a name does not tell.
    Unknown,
}

/// What a player's name says. Parsing one opens no file, and an alias is the player that it stands for.
///
/// It displays as the name in its standard spelling.
///
/// ```
/// use ur_core::{PlayerKind, PlayerSpec};
///
/// let hard: PlayerSpec = "hard".parse()?;
/// assert_eq!((hard.kind(), hard.level()), (PlayerKind::Level, Some(4)));
/// assert_eq!(hard.with_budget(5000)?.to_string(), "level:4,budget=5000");
/// # Ok::<(), ur_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayerSpec {
    kind: PlayerKind,
    alias: Option<&'static str>,
    /// The level, the skill or the depth.
    number: Option<u8>,
    budget: Option<u64>,
    seed: Option<String>,
    file: Option<String>,
}

impl PlayerSpec {
    /// A player without options. One that must have a number gets the usual one.
    pub(super) fn of(kind: PlayerKind, number: Option<u8>) -> Self {
        let number = match kind {
            PlayerKind::Level => Some(number.map_or(LEVELS, |level| level.min(LEVELS))),
            PlayerKind::Expectimax => number.or(Some(USUAL_DEPTH)),
            PlayerKind::Skill => number.or(Some(SKILLS / 2)),
            _ => number,
        };
        Self { kind, alias: None, number, budget: None, seed: None, file: None }
    }

    /// The names of the players, as a phrase for help texts.
    pub fn help() -> String {
        let names: Vec<_> = DIFFICULTIES.into_iter().chain(KINDS.iter().filter_map(|syntax| syntax.help)).collect();
        let (last, others) = names.split_last().expect("there are players");
        format!("{} and {last}", others.join(", "))
    }

    /// How it chooses.
    pub fn kind(&self) -> PlayerKind {
        self.kind
    }

    /// The classic level that it plays, from 1 to [`LEVELS`].
    pub fn level(&self) -> Option<u8> {
        self.number.filter(|_| self.kind == PlayerKind::Level)
    }

    /// How deep its expectimax searches; `None` for a network that goes as far as its budget allows.
    pub fn depth(&self) -> Option<u8> {
        self.number.filter(|_| !matches!(self.kind, PlayerKind::Level | PlayerKind::Skill))
    }

    /// The step of `skill:N`, from 1 to 10.
    pub fn skill(&self) -> Option<u8> {
        self.number.filter(|_| self.kind == PlayerKind::Skill)
    }

    /// The limit on its search, unless it has the usual one.
    pub fn budget(&self) -> Option<u64> {
        self.budget
    }

    /// The seed of its random choices.
    pub fn seed(&self) -> Option<&str> {
        self.seed.as_deref()
    }

    /// The table or network that it reads.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref().map(Path::new)
    }

    /// Whether it plays from a solved table, and names none.
    pub fn needs_table(&self) -> bool {
        self.kind == PlayerKind::Perfect && self.file.is_none()
    }

    /// Whether [`with_budget`](Self::with_budget) could limit its search.
    pub fn takes_budget(&self) -> bool {
        self.kind.syntax().budget_max.is_some() && self.budget.is_none()
    }

    /// The same player with the option `budget`. The default player becomes `network`, whose search it limits.
    pub fn with_budget(&self, budget: u64) -> Result<Self> {
        format!("{self},budget={budget}").parse()
    }

    /// The player that it is under these rules, which differs only for the default one.
    pub fn under(&self, rules: Rules) -> Self {
        match self.kind {
            PlayerKind::Default if Network::is_embedded(rules) => Self::of(PlayerKind::Network, None),
            PlayerKind::Default => Self::of(PlayerKind::Expectimax, None),
            _ => self.clone(),
        }
    }

    /// What its values mean under these rules.
    pub fn value_kind(&self, rules: Rules) -> ValueKind {
        match self.kind {
            PlayerKind::Random | PlayerKind::Beginner | PlayerKind::Skill => ValueKind::None,
            PlayerKind::Level if self.level() == Some(1) => ValueKind::None,
            PlayerKind::Level => ValueKind::Score,
            PlayerKind::Expectimax => ValueKind::Utility,
            PlayerKind::Network if self.file.is_some() => ValueKind::Unknown,
            PlayerKind::Network | PlayerKind::Perfect => ValueKind::WinChance,
            PlayerKind::Default => self.under(rules).value_kind(rules),
            PlayerKind::Custom => ValueKind::Unknown,
        }
    }

    /// The player that the start of a name stands for.
    fn without_options(name: &mut Name) -> Result<Self> {
        if let Some(&(alias, kind, number)) = ALIASES.iter().find(|(alias, ..)| *alias == name.word) {
            return Ok(Self { alias: Some(alias), ..Self::of(kind, number) });
        }
        let Some(syntax) = KINDS.iter().find(|syntax| syntax.word == name.word) else {
            return Err(name.fault(format_args!("the players are {}", Self::help())));
        };
        let number = match &syntax.number {
            Some((meaning, range)) => name.number(meaning, range.clone())?,
            None => None,
        };
        Ok(Self::of(syntax.kind, number))
    }

    fn set_budget(&mut self, budget: u64) {
        if self.kind == PlayerKind::Default {
            self.kind = PlayerKind::Network;
        }
        self.alias = None;
        let is_usual = self.kind == PlayerKind::Level && budget == DEFAULT_BUDGET;
        self.budget = (!is_usual).then_some(budget);
    }
}

impl FromStr for PlayerSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut name = Name::split(text)?;
        let mut spec = Self::without_options(&mut name)?;
        let syntax = spec.kind.syntax();
        if syntax.takes_seed
            && let Some(seed) = name.option("seed")
        {
            Seed::new(seed).map_err(|error| name.fault(error))?;
            spec.seed = Some(seed.into());
        }
        if syntax.takes_file {
            spec.file = name.option("file").map(String::from);
        }
        if let Some(most) = syntax.budget_max
            && let Some(budget) = name.numeric_option("budget", 1..=most)?
        {
            spec.set_budget(budget);
        }
        name.finish()?;
        Ok(spec)
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(alias) = self.alias {
            return f.pad(alias);
        }
        let parts = [
            Some(self.kind.name().to_owned()),
            self.number.map(|number| format!(":{number}")),
            self.budget.map(|budget| format!(",budget={budget}")),
            self.seed.as_ref().map(|seed| format!(",seed={seed}")),
            self.file.as_ref().map(|file| format!(",file={file}")),
        ];
        f.pad(&String::from_iter(parts.into_iter().flatten()))
    }
}
