//! A review for a terminal, within 80 columns.

use std::fmt;

use super::{
    Fortune, Grade, Review, TurnReview,
    words::{points, signed_points, wrapped},
};
use crate::draw::TextStyle;

const GRAPH_COLUMNS: usize = 72;
const GRAPH_ROWS: usize = 7;
const MIDDLE_ROW: usize = GRAPH_ROWS / 2;
const TOP_ROW: usize = GRAPH_ROWS - 1;

const BOLD: &str = "1";
const RED: &str = "31";
const GREEN: &str = "32";
const YELLOW: &str = "33";
const PLAIN: &str = "";

impl Review {
    /// Every turn and then the [summary](Self::to_summary), in lines that each end in a newline.
    pub fn to_text(&self, style: TextStyle) -> String {
        let turns = turn_table("Every turn", &self.turns, style);
        paragraphs([self.heading(style), turns, self.findings(style)])
    }

    /// The turns that decided the game, the costliest moves with their reasons, the graph, the totals and the story.
    pub fn to_summary(&self, style: TextStyle) -> String {
        paragraphs([self.heading(style), self.findings(style)])
    }

    fn heading(&self, style: TextStyle) -> String {
        let title = self.title.as_ref().map(|title| paint(title, BOLD, style) + "\n").unwrap_or_default();
        let result = paint(&self.result_line(), BOLD, style);
        let (rules, units) = (self.rules().short_form(), self.units_note());
        format!("{title}{result}\nRules: {rules}\n{units}\nLuck and regret belong to the side that rolled.\n")
    }

    fn findings(&self, style: TextStyle) -> String {
        let [decisive, costliest] = self.highlights().map(|(title, turns)| turn_table(title, turns, style));
        let story = Some(self.story()).filter(|story| !story.is_empty()).map(|story| wrapped(&story, ""));
        paragraphs([decisive, costliest, self.graph(style), self.totals(style), story.unwrap_or_default()])
    }

    /// A bar for each turn, or for evenly spaced turns if they are too many.
    fn graph(&self, style: TextStyle) -> String {
        let chances = self.light_chances();
        let columns = chances.len().min(GRAPH_COLUMNS);
        let chance_at = |column: usize| chances[column * (chances.len() - 1) / (columns - 1).max(1)];
        let fills = if style.is_unicode() { " ▁▂▃▄▅▆▇█" } else { " .:#" };
        let fills: Vec<char> = fills.chars().collect();
        let mut graph = paint("Light's win chance", BOLD, style) + "\n";
        for row in (0..GRAPH_ROWS).rev() {
            let label = match row {
                0 => "0",
                MIDDLE_ROW => "50",
                TOP_ROW => "100",
                _ => "",
            };
            let cell = |column| {
                let filled = (chance_at(column) * GRAPH_ROWS as f64 - row as f64).clamp(0.0, 1.0);
                fills[(filled * (fills.len() - 1) as f64).round() as usize]
            };
            let cells: String = (0..columns).map(cell).collect();
            graph += format!("{label:>4} |{cells}").trim_end();
            graph.push('\n');
        }
        let terms = self.breakdown().map(|(name, figure)| format!("{figure} {name}"));
        graph + &terms.join(", ") + ".\n"
    }

    fn totals(&self, style: TextStyle) -> String {
        let line = |name: &str, light: &str, dark: &str| format!("{name:<32} {light:>8} {dark:>8}");
        let rows: String =
            self.comparison().iter().map(|(name, [light, dark])| line(name, light, dark) + "\n").collect();
        paint(&line("", "Light", "Dark"), BOLD, style) + "\n" + &rows
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(TextStyle::ASCII))
    }
}

fn paragraphs<const N: usize>(parts: [String; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn paint(text: &str, colour: &str, style: TextStyle) -> String {
    if style.is_coloured() && colour != PLAIN { format!("\x1b[{colour}m{text}\x1b[0m") } else { text.to_owned() }
}

/// Nothing, if there are no turns.
fn turn_table<'a>(title: &str, turns: impl IntoIterator<Item = &'a TurnReview>, style: TextStyle) -> String {
    const COLUMNS: &str = "Turn Side  Played      Light wins   Luck              Regret          Best";
    let rows: String = turns.into_iter().map(|turn| turn_row(turn, style) + "\n" + &why(turn)).collect();
    if rows.is_empty() { rows } else { format!("{}\n{COLUMNS}\n{rows}", paint(title, BOLD, style)) }
}

/// Nothing, unless the move was a mistake.
fn why(turn: &TurnReview) -> String {
    let comparison = if turn.is_mistake() { turn.comparison() } else { None };
    comparison.map(|comparison| wrapped(&comparison.to_string(), &" ".repeat(11))).unwrap_or_default()
}

fn turn_row(turn: &TurnReview, style: TextStyle) -> String {
    let fortune = turn.notable_fortune();
    let luck_colour = fortune.map_or(PLAIN, |fortune| if fortune > Fortune::Ordinary { GREEN } else { RED });
    let fortune = fortune.map(|fortune| fortune.to_string()).unwrap_or_default();
    let luck = format!("{:>6} {fortune:<12}", signed_points(turn.luck));
    let (grade, grade_colour) = match turn.grade() {
        None => (String::new(), PLAIN),
        Some(grade @ (Grade::Best | Grade::Good)) => (grade.to_string(), PLAIN),
        Some(grade @ Grade::Doubtful) => (grade.to_string(), YELLOW),
        Some(grade) => (grade.to_string(), RED),
    };
    let row = format!(
        "{:>4} {:<5} {:<13} {:>8} {} {} {}",
        turn.number,
        turn.side(),
        turn.display_form(),
        points(turn.light_chance_after),
        paint(&luck, luck_colour, style),
        paint(&format!("{:>6} {grade:<8}", turn.regret_if_any()), grade_colour, style),
        turn.missed().map(|best| best.to_string()).unwrap_or_default(),
    );
    row.trim_end().to_owned()
}
