//! A review as a web page. Without scripts it still shows everything but the steps of the board.

mod graph;
mod steps;

use super::{
    Grade, Review, TurnReview,
    words::{capital, points, signed_points},
};

const STYLE: &str = include_str!("review.css");
const SCRIPT: &str = include_str!("review.js");

impl Review {
    /// A whole page that needs no other file and no network.
    pub fn to_html(&self) -> String {
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <link rel=\"icon\" href=\"data:,\">\n<title>{}</title>\n</head>\n\
             <body class=\"ur-review-page\">\n{}</body>\n</html>\n",
            self.escaped_title(),
            self.to_html_fragment(),
        )
    }

    /// The same as one element, for a notebook or another page. A page may hold any number of them.
    pub fn to_html_fragment(&self) -> String {
        let parts = [
            format!("<style>\n{STYLE}</style>"),
            self.header(),
            graph::render(self),
            format!("<div class=\"ur-play\">{}{}</div>", self.stage(), self.turn_list()),
            format!("<div class=\"ur-findings\">{}{}</div>", self.comparison_table(), self.highlights()),
            format!("<script type=\"application/json\" class=\"ur-steps\">{}</script>", steps::to_json(self)),
            format!("<script>\n{SCRIPT}</script>"),
        ];
        // The last two classes keep a notebook from reading a title's dollar signs as mathematics.
        format!(
            "<div class=\"ur-review tex2jax_ignore mathjax_ignore\" tabindex=\"0\">\n{}\n</div>\n",
            parts.join("\n")
        )
    }

    fn escaped_title(&self) -> String {
        let title = self.title.as_deref().unwrap_or("Game review");
        title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    }

    fn header(&self) -> String {
        let terms = self.ledger().map(|(name, figure)| format!("<span><b>{figure}</b> {name}</span>")).concat();
        let key = |grade: &Grade| format!("<span><i class=\"ur-dot ur-{}\"></i>{grade}</span>", grade.code());
        let legend: String = Grade::ALL.iter().filter(|&&grade| grade >= Grade::Doubtful).map(key).collect();
        let badge = if self.estimated { " <span class=\"ur-estimate\">estimated</span>" } else { "" };
        format!(
            "<div class=\"ur-title\" role=\"heading\" aria-level=\"1\">{}{badge}</div>\
             <div class=\"ur-note\">{} ({}). {} Luck and regret belong to the side that rolled.</div>\
             <div class=\"ur-ledger\"><span class=\"ur-heading\">Light's win chance</span>{terms}\
             <span class=\"ur-legend\">{legend}</span></div>",
            self.escaped_title(),
            self.verdict(),
            self.rules(),
            self.basis(),
        )
    }

    fn stage(&self) -> String {
        let buttons = [
            ("first", "First turn (Home)", "|&lsaquo;"),
            ("previous", "Previous turn (left arrow)", "&lsaquo;"),
            ("next", "Next turn (right arrow)", "&rsaquo;"),
            ("last", "The end (End)", "&rsaquo;|"),
            ("previous-error", "Previous error (P)", "&lsaquo; Error"),
            ("next-error", "Next error (N)", "Error &rsaquo;"),
        ];
        let buttons = buttons.map(|(action, name, face)| {
            format!(
                "<button type=\"button\" data-go=\"{action}\" title=\"{name}\" aria-label=\"{name}\">{face}</button>"
            )
        });
        format!(
            "<div class=\"ur-stage\"><div class=\"ur-board\">{}</div><div class=\"ur-controls\">{}</div>\
             <div class=\"ur-detail\" aria-live=\"polite\"></div></div>",
            steps::last_board(self),
            buttons.concat(),
        )
    }

    fn turn_list(&self) -> String {
        format!("<div class=\"ur-turns\"><div class=\"ur-scroll\">{}</div></div>", turn_table(self.turns.iter()))
    }

    fn comparison_table(&self) -> String {
        let row = |(name, [light, dark]): (_, [String; 2])| format!("<tr><td>{name}<td>{light}<td>{dark}");
        let rows: String = self.comparison().into_iter().map(row).collect();
        format!(
            "<div><div class=\"ur-heading\">The two sides</div>\
             <table class=\"ur-sides\"><thead><tr><th><th>Light<th>Dark<tbody>{rows}</table></div>"
        )
    }

    fn highlights(&self) -> String {
        let section = |(title, turns): (_, Vec<&TurnReview>)| match turns[..] {
            [] => String::new(),
            _ => format!("<div class=\"ur-heading\">{title}</div>{}", turn_table(turns.into_iter())),
        };
        let sections = [
            ("The turns that decided the game", self.decisive_turns().collect()),
            ("The costliest moves", self.costliest_moves()),
        ];
        format!("<div>{}</div>", sections.map(section).concat())
    }
}

fn turn_table<'a>(turns: impl Iterator<Item = &'a TurnReview>) -> String {
    format!(
        "<table class=\"ur-list\"><thead><tr><th>Turn<th>Played<th>Light wins<th>Luck<th>Regret<th>Grade\
         <tbody>{}</table>",
        turns.map(turn_row).collect::<String>()
    )
}

fn turn_row(turn: &TurnReview) -> String {
    format!(
        "\n<tr data-step=\"{}\"{}><td>{}<td><i class=\"ur-{}\" role=\"img\" aria-label=\"{}\"></i>{}<td>{}\
         <td class=\"ur-{}\">{}<td>{}<td>{}",
        turn.number - 1,
        if turn.is_error() { " data-error" } else { "" },
        turn.number,
        turn.side(),
        capital(turn.side()),
        turn.display_form(),
        points(turn.light_chance_after),
        turn.fortune().code(),
        signed_points(turn.luck),
        turn.regret_if_any(),
        turn.grade().map(grade_tag).unwrap_or_default(),
    )
}

fn grade_tag(grade: Grade) -> String {
    format!("<span class=\"ur-{}\">{grade}</span>", grade.code())
}
