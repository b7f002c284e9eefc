//! An analysis as a table, as a line of text and as a line of JSON.

use std::fmt::{self, Write};

use ur_core::{Analysis, Decision, Value};

use crate::output::{grouped, value_text};

/// A paragraph for people.
pub fn table(decision: &Decision, analysis: &Analysis) -> String {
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
        let effects = [(chosen.captures(), "  capture"), (chosen.lands_on_rosette(), "  rosette")];
        let effects: String = effects.into_iter().filter_map(|(applies, word)| applies.then_some(word)).collect();
        text += format!("  {rank}  {chosen:<8} {value:>8}{effects}").trim_end();
        text.push('\n');
    }
    text
}

/// `POSITION ROLL: MOVE VALUE, MOVE VALUE`, with values in full, or `-` for no move.
pub fn text_line(out: &mut String, decision: &Decision, analysis: &Analysis) -> fmt::Result {
    write!(out, "{} {}:", decision.position, decision.roll)?;
    for (index, ranked) in analysis.moves.iter().enumerate() {
        write!(out, "{} {}", if index > 0 { "," } else { "" }, ranked.candidate)?;
        ranked.value.iter().try_for_each(|value| write!(out, " {value}"))?;
    }
    writeln!(out, "{}", if analysis.moves.is_empty() { " -" } else { "" })
}

/// Written directly, since no text here needs escaping and a `serde_json::Value` would widen each `f32`.
pub fn json_line(out: &mut String, decision: &Decision, analysis: &Analysis) -> fmt::Result {
    write!(out, r#"{{"position":"{}","roll":{},"best":"#, decision.position, decision.roll)?;
    match analysis.best() {
        Some(best) => write!(out, r#""{best}""#)?,
        None => out.push_str("null"),
    }
    let value = analysis.moves.first().and_then(|best| best.value);
    let scale = match value {
        Some(Value::Score(_)) => r#""score""#,
        Some(Value::WinChance(_)) => r#""win_chance""#,
        Some(_) => r#""utility""#,
        None => "null",
    };
    write!(out, r#","value":{},"scale":{scale},"moves":["#, JsonValue(value))?;
    for (index, ranked) in analysis.moves.iter().enumerate() {
        let comma = if index > 0 { "," } else { "" };
        write!(out, r#"{comma}{{"move":"{}","value":{}}}"#, ranked.candidate, JsonValue(ranked.value))?;
    }
    out.push(']');
    if let Some(effort) = analysis.effort {
        write!(out, r#","depth":{},"nodes":{},"stopped":{}"#, effort.depth, effort.nodes, u8::from(effort.stopped))?;
    }
    writeln!(out, "}}")
}

struct JsonValue(Option<Value>);

impl fmt::Display for JsonValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            // The shortest decimal of the `f32`, with a point even if it is whole.
            Some(Value::Utility(number) | Value::WinChance(number)) => write!(f, "{number:?}"),
            Some(value) => value.fmt(f),
            None => f.write_str("null"),
        }
    }
}
