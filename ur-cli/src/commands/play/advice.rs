//! Hints, win chances and the review.

use std::path::PathBuf;

use ur_core::{
    Analysis, Decision, Game, Job, Player, Position, Roll, Rules, Side, Value, draw::TextStyle, review::Review,
};

use crate::{
    failure::{Failure, Result},
    options::{TableOption, Threads},
    players::{self, WinChances},
    progress,
};

pub struct Advice {
    rules: Rules,
    table: TableOption,
    threads: Threads,
    adviser: Player,
    /// The source of the chances that are shown during play, while they are.
    shown_chances: Option<WinChances>,
}

/// The moves of one decision, best first.
pub struct Hint {
    pub analysis: Analysis,
    /// Names the best move, and says what the values are.
    pub sentence: String,
}

/// Light's chance to win.
pub struct Chance {
    pub light: f32,
    /// False for an estimate, which must be called so.
    pub exact: bool,
}

impl Advice {
    pub fn new(rules: Rules, table: TableOption, threads: Threads) -> Result<Self> {
        Ok(Self { adviser: players::adviser(rules, &table, threads)?, rules, table, threads, shown_chances: None })
    }

    /// The file of `--table`.
    pub fn table_path(&self) -> Option<PathBuf> {
        self.table.path.clone()
    }

    /// A job for the thinking of any player in this game.
    pub fn job(&self) -> Job<'static> {
        progress::unseen(self.threads)
    }

    /// The named player, ready to play this game.
    pub fn player(&self, name: &str) -> Result<Player> {
        players::ready(name.parse()?, self.rules, &self.table, self.threads)
    }

    pub fn hint(&self, game: &Game) -> Result<Hint> {
        let no_choice = || Failure::new("there is no move to choose just now");
        let decision = game.decision().ok_or_else(no_choice)?;
        let analysis = self.adviser.analyse(decision, &self.job())?;
        let best = *analysis.moves.first().ok_or_else(no_choice)?;
        let values = match best.value {
            Some(Value::WinChance(_)) if self.adviser.name() == "perfect" => "your chances under perfect play".into(),
            Some(Value::WinChance(_)) => "estimates of your chance to win".into(),
            _ => format!("the steps that {} expects to gain", self.adviser),
        };
        Ok(Hint { sentence: format!("Hint: {}. The figures are {values}.", best.candidate), analysis })
    }

    pub fn toggle_chances(&mut self) -> Result<()> {
        self.shown_chances = if self.shown_chances.is_some() { None } else { Some(self.win_chances()?) };
        Ok(())
    }

    fn win_chances(&mut self) -> Result<WinChances> {
        let chances = players::win_chances(self.rules, &self.table, self.threads)?;
        // That may have solved the game, which makes for better hints.
        self.adviser = players::adviser(self.rules, &self.table, self.threads)?;
        Ok(chances)
    }

    /// The chance in an unfinished position, given the roll if it is known. `None` while chances are not shown.
    pub fn shown_chance(&self, position: Position, roll: Option<Roll>) -> Option<Chance> {
        let source = self.shown_chances.as_ref()?;
        let light = light_chance(source, position, roll).ok()?;
        Some(Chance { light, exact: source.exact })
    }

    pub fn review(&mut self, game: &Game, style: TextStyle) -> Result<String> {
        let source = self.win_chances()?;
        let review = Review::of(game, &*source.evaluator, &self.job())?;
        Ok(if source.exact { review } else { review.marked_as_estimate() }.to_summary(style))
    }
}

fn light_chance(source: &WinChances, position: Position, roll: Option<Roll>) -> ur_core::Result<f32> {
    let for_light = |side, chance: f32| if side == Side::Light { chance } else { 1.0 - chance };
    if let Some(roll) = roll {
        let player = Player::with_evaluator(source.evaluator.clone(), 1)?;
        let analysis = player.analyse(Decision::new(position, roll), &Job::new())?;
        return match analysis.moves.first().and_then(|best| best.value) {
            Some(value) => Ok(for_light(position.side(), value.number() as f32)),
            None => light_chance(source, position.passed(), None),
        };
    }
    let mut chance = [0.0];
    source.evaluator.evaluate(&[position], &mut chance)?;
    Ok(for_light(position.side(), chance[0]))
}
