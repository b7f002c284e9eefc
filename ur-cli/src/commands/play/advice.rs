//! Hints, win chances and the review.

use ur_core::{
    Analysis, Decision, Game, Job, Move, Player, PlayerKind, Position, Roll, Rules, Side, Source, Value, WinChances,
    coach::{Comparison, Explanation},
    review::Review,
};

use crate::{
    failure::{Failure, Result},
    options::Threads,
    progress,
    tables::Tables,
};

pub struct Advice {
    pub tables: Tables,
    rules: Rules,
    threads: Threads,
    /// The source of the chances that are shown during play, while they are.
    shown_chances: Option<WinChances>,
}

/// The moves of one decision, best first.
pub struct Hint {
    pub analysis: Analysis,
    /// Names the best move, and says what the values are.
    pub sentence: String,
    /// For each move in turn, why the best beats it, or for the best why it beats the next.
    pub reasons: Vec<String>,
}

impl Hint {
    pub fn reason_for(&self, chosen: Move) -> &str {
        let rank = self.analysis.moves.iter().position(|ranked| ranked.candidate == chosen);
        rank.and_then(|rank| self.reasons.get(rank)).map_or("", String::as_str)
    }
}

/// Light's chance to win.
pub struct Chance {
    pub light: f32,
    /// False for an estimate, which must be called so.
    pub exact: bool,
}

impl Advice {
    pub fn new(rules: Rules, tables: Tables, threads: Threads) -> Result<Self> {
        // A table that is there must fit, and it is better to hear so before the game than in it.
        if tables.resolver.table_source(rules) == Source::Table {
            tables.table(rules)?;
        }
        Ok(Self { tables, rules, threads, shown_chances: None })
    }

    /// A job for the thinking of any player in this game.
    pub fn job(&self) -> Job<'static> {
        progress::without_bar(self.threads)
    }

    pub fn hint(&self, game: &Game) -> Result<Hint> {
        let no_choice = || Failure::new("there is no move to choose just now");
        let decision = game.decision().ok_or_else(no_choice)?;
        let adviser = self.tables.resolver.adviser(self.rules, &self.job())?;
        let analysis = adviser.analyse(decision, &self.job())?;
        let best = *analysis.moves.first().ok_or_else(no_choice)?;
        let values = match (adviser.spec().kind(), best.value) {
            (PlayerKind::Perfect, _) => "your chances under perfect play".into(),
            (_, Some(Value::WinChance(_))) => "estimates of your chance to win".into(),
            _ => format!("the steps that {adviser} expects to gain"),
        };
        let sentence = format!("Hint: {}. The figures are {values}.", best.candidate);
        Ok(Hint { sentence, reasons: reasons_in(decision, &analysis), analysis })
    }

    pub fn explain(&self, decision: Decision) -> Result<Explanation> {
        Ok(Explanation::of(decision, &self.win_chances()?, &self.job())?)
    }

    pub fn toggle_chances(&mut self) -> Result<()> {
        self.shown_chances = if self.shown_chances.is_some() { None } else { Some(self.win_chances()?) };
        Ok(())
    }

    pub fn win_chances(&self) -> Result<WinChances> {
        self.tables.win_chances(self.rules)
    }

    /// The chance in an unfinished position, given the roll if it is known. `None` while chances are not shown.
    pub fn shown_chance(&self, position: Position, roll: Option<Roll>) -> Option<Chance> {
        let source = self.shown_chances.as_ref()?;
        let light = light_chance(source, position, roll).ok()?;
        Some(Chance { light, exact: source.exact })
    }

    pub fn review(&self, game: &Game) -> Result<Review> {
        Ok(self.win_chances()?.review(game, &self.job())?)
    }
}

fn reasons_in(decision: Decision, analysis: &Analysis) -> Vec<String> {
    if let Some(explanation) = Explanation::of_analysis(decision, analysis, true) {
        return explanation.moves.into_iter().map(|explained| explained.why).collect();
    }
    let why = |rank: usize| {
        let (best, other) = (analysis.moves[0], analysis.moves.get(rank.max(1))?);
        let comparison = Comparison::of(decision.position, best.candidate, other.candidate).ok();
        comparison.filter(|_| best.value > other.value).map(|comparison| comparison.to_string())
    };
    (0..analysis.moves.len()).map(|rank| why(rank).unwrap_or_default()).collect()
}

/// With a roll, it is the chance after the best move, or after the lost turn.
fn light_chance(source: &WinChances, position: Position, roll: Option<Roll>) -> ur_core::Result<f32> {
    let movers_chance = match roll {
        Some(roll) => {
            let player = Player::with_evaluator(source.evaluator.clone(), 1)?;
            let analysis = player.analyse(Decision::new(position, roll), &Job::new())?;
            match analysis.moves.first().and_then(|best| best.value) {
                Some(value) => value.number() as f32,
                None => return light_chance(source, position.passed(), None),
            }
        }
        None => {
            let mut chance = [0.0];
            source.evaluator.evaluate(&[position], &mut chance)?;
            chance[0]
        }
    };
    Ok(if position.side() == Side::Light { movers_chance } else { 1.0 - movers_chance })
}
