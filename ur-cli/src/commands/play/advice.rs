//! Hints, win chances and the review.

use std::path::PathBuf;

use ur_core::{
    Analysis, Decision, Game, Job, Player, Position, Roll, Rules, Side, Value, draw::TextStyle, review::Review,
};

use crate::{
    failure::Result,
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
    live: Option<WinChances>,
}

/// The moves of one decision, best first.
pub struct Hint {
    pub analysis: Analysis,
    /// Names the best move, and says what the values are.
    pub sentence: String,
}

impl Advice {
    pub fn new(rules: Rules, table: TableOption, threads: Threads) -> Result<Self> {
        Ok(Self { adviser: players::adviser(rules, &table, threads)?, rules, table, threads, live: None })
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

    pub fn hint(&self, decision: Decision) -> Result<Option<Hint>> {
        let analysis = self.adviser.analyse(decision, &self.job())?;
        let Some(best) = analysis.moves.first().copied() else { return Ok(None) };
        let values = match best.value {
            Some(Value::WinChance(_)) if self.adviser.name() == "perfect" => "your chances under perfect play".into(),
            Some(Value::WinChance(_)) => "estimates of your chance to win".into(),
            _ => format!("the steps that {} expects to gain", self.adviser),
        };
        Ok(Some(Hint { sentence: format!("Hint: {}. The figures are {values}.", best.candidate), analysis }))
    }

    pub fn toggle_live(&mut self) -> Result<()> {
        self.live = if self.live.is_some() { None } else { Some(self.win_chances()?) };
        Ok(())
    }

    fn win_chances(&mut self) -> Result<WinChances> {
        let chances = players::win_chances(self.rules, &self.table, self.threads)?;
        // That may have solved the game, which makes for better hints.
        self.adviser = players::adviser(self.rules, &self.table, self.threads)?;
        Ok(chances)
    }

    /// A bar of both sides' chances in an unfinished position, given the roll if it is known.
    pub fn live_line(&self, position: Position, roll: Option<Roll>, style: TextStyle) -> Option<String> {
        const WIDTH: usize = 20;
        let live = self.live.as_ref()?;
        let light = light_chance(live, position, roll).ok()?;
        let (filled, [full, empty]) =
            ((light * WIDTH as f32).round() as usize, if style.is_unicode() { ["█", "░"] } else { ["#", "-"] });
        let bar = full.repeat(filled) + &empty.repeat(WIDTH.saturating_sub(filled));
        let remark = if live.exact { "" } else { " (estimated)" };
        Some(format!("Win chance: light {:.1}% {bar} {:.1}% dark{remark}", 100.0 * light, 100.0 - 100.0 * light))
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
        let judge = Player::with_evaluator(source.evaluator.clone(), 1)?;
        let analysis = judge.analyse(Decision::new(position, roll), &Job::new())?;
        return match analysis.moves.first().and_then(|best| best.value) {
            Some(value) => Ok(for_light(position.side(), value.number() as f32)),
            None => light_chance(source, position.passed(), None),
        };
    }
    let mut chance = [0.0];
    source.evaluator.evaluate(&[position], &mut chance)?;
    Ok(for_light(position.side(), chance[0]))
}
