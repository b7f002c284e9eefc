//! An analysis as a table, as a line of text and as a line of JSON.

use std::fmt::{self, Write};

use serde::Serialize;
use ur_core::{
    Analysis, Decision, RankedMove, Value,
    classic::Effort,
    coach::{ExplainedMove, Explanation},
};

use crate::output::{grouped, value_text, wrapped};

/// A paragraph for people.
pub fn table(decision: &Decision, analysis: &Analysis, explanation: Option<&Explanation>) -> String {
    let remark = match analysis.effort.filter(|effort| effort.depth > 0) {
        _ if decision.position.is_won() => ": the game is over".to_owned(),
        _ if analysis.moves.is_empty() => ": no move".to_owned(),
        Some(effort) => {
            let stopped = if effort.stopped { ", stopped by the budget" } else { "" };
            format!(" (depth {}, {} nodes{stopped})", effort.depth, grouped(effort.nodes))
        }
        None => String::new(),
    };
    let mut text = format!("Roll {}{remark}\n", decision.roll);
    for (rank, ranked) in (1..).zip(&analysis.moves) {
        let (chosen, value) = (ranked.candidate, ranked.value.map(value_text).unwrap_or_default());
        let capture = if chosen.captures() { "  capture" } else { "" };
        let rosette = if chosen.lands_on_rosette() { "  rosette" } else { "" };
        text += format!("  {rank}  {chosen:<8} {value:>8}{capture}{rosette}").trim_end();
        text.push('\n');
        text.extend(
            explanation.and_then(|explanation| explanation.find(chosen)).map(|explained| reasons(explained, "       ")),
        );
    }
    text
}

/// Indented lines: what the best move does, or why another is worse.
fn reasons(explained: &ExplainedMove, indent: &str) -> String {
    wrapped(indent, &explained.comment(), 80).join("\n") + "\n"
}

/// `POSITION ROLL: MOVE VALUE, MOVE VALUE`, with values in full, or `-` for no move.
pub fn text_line(
    out: &mut String,
    decision: &Decision,
    analysis: &Analysis,
    explanation: Option<&Explanation>,
) -> fmt::Result {
    write!(out, "{} {}:", decision.position, decision.roll)?;
    for (index, ranked) in analysis.moves.iter().enumerate() {
        write!(out, "{} {}", if index > 0 { "," } else { "" }, ranked.candidate)?;
        if let Some(value) = ranked.value {
            write!(out, " {value}")?;
        }
    }
    writeln!(out, "{}", if analysis.moves.is_empty() { " -" } else { "" })?;
    explanation
        .iter()
        .flat_map(|explanation| explanation.moves.iter().skip(1))
        .try_for_each(|explained| out.write_str(&reasons(explained, "  ")))
}

/// One object, on a line.
pub fn json_line(
    out: &mut String,
    decision: &Decision,
    analysis: &Analysis,
    explanation: Option<&Explanation>,
) -> fmt::Result {
    let best_value = analysis.moves.first().and_then(|best| best.value);
    let object = JsonAnalysis {
        position: decision.position.to_string(),
        roll: decision.roll.steps(),
        best: analysis.best().map(|best| best.to_string()),
        value: best_value.map(JsonNumber::new),
        scale: best_value.map(scale_name),
        moves: analysis.moves.iter().map(|ranked| JsonMove::new(ranked, explanation)).collect(),
        effort: analysis.effort.map(JsonEffort::new),
    };
    writeln!(out, "{}", serde_json::to_string(&object).expect("plain fields"))
}

fn scale_name(value: Value) -> &'static str {
    match value {
        Value::Score(_) => "score",
        Value::WinChance(_) => "win_chance",
        _ => "utility",
    }
}

#[derive(Serialize)]
struct JsonAnalysis {
    position: String,
    roll: u8,
    best: Option<String>,
    value: Option<JsonNumber>,
    scale: Option<&'static str>,
    moves: Vec<JsonMove>,
    #[serde(flatten)]
    effort: Option<JsonEffort>,
}

#[derive(Serialize)]
struct JsonMove {
    r#move: String,
    value: Option<JsonNumber>,
    #[serde(flatten)]
    explained: Option<JsonExplained>,
}

impl JsonMove {
    fn new(ranked: &RankedMove, explanation: Option<&Explanation>) -> Self {
        let explained = explanation.and_then(|explanation| explanation.find(ranked.candidate)).map(JsonExplained::new);
        Self { r#move: ranked.candidate.to_string(), value: ranked.value.map(JsonNumber::new), explained }
    }
}

#[derive(Serialize)]
struct JsonExplained {
    exposure: f64,
    reasons: Vec<JsonReason>,
    why: String,
}

#[derive(Serialize)]
struct JsonReason {
    code: &'static str,
    text: String,
    good: bool,
}

impl JsonExplained {
    fn new(explained: &ExplainedMove) -> Self {
        let facts = explained.reasons.iter().map(|reason| reason.fact);
        let reasons =
            facts.map(|fact| JsonReason { code: fact.code(), text: fact.to_string(), good: fact.is_good() }).collect();
        Self { exposure: explained.exposure, reasons, why: explained.why.clone() }
    }
}

#[derive(Serialize)]
struct JsonEffort {
    depth: u8,
    nodes: u64,
    stopped: u8,
}

impl JsonEffort {
    fn new(effort: Effort) -> Self {
        Self { depth: effort.depth, nodes: effort.nodes, stopped: effort.stopped.into() }
    }
}

/// A float stays an `f32`, so that it is written as its own shortest decimal.
#[derive(Serialize)]
#[serde(untagged)]
enum JsonNumber {
    Whole(i64),
    Float(f32),
}

impl JsonNumber {
    fn new(value: Value) -> Self {
        match value {
            Value::Score(score) => Self::Whole(score),
            other => Self::Float(other.number() as f32),
        }
    }
}
