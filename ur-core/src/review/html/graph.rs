//! The graph of light's win chance. It stretches to any width, so its lengths are percentages.

use crate::review::{Review, words::points};

pub(super) fn render(review: &Review) -> String {
    let across = |turns: usize| format!("{:.2}", 100.0 * turns as f64 / review.turns.len().max(1) as f64);
    let down = |chance: f64| points(1.0 - chance);
    let point = |(turns, chance)| format!("{} {} ", across(turns), down(chance));
    let line: String = review.light_chances().into_iter().enumerate().map(point).collect();
    let end = down(review.light_chance_at_end());
    let errors = review.turns.iter().filter(|turn| turn.is_error()).filter_map(|turn| Some((turn, turn.grade()?)));
    let marks = errors.map(|(turn, grade)| {
        format!(
            "<span class=\"ur-mark ur-dot ur-{}\" data-step=\"{}\" style=\"left:{}%;top:{}%\" \
             title=\"Turn {}: a {grade} move by {}\"></span>",
            grade.code(),
            turn.number - 1,
            across(turn.number as usize),
            down(turn.light_chance_after),
            turn.number,
            turn.side(),
        )
    });
    format!(
        "<div class=\"ur-chart\"><div class=\"ur-axis\"><span>100</span><span>50</span><span>0</span></div>\
         <div class=\"ur-graph\"><svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\" role=\"img\" \
         aria-label=\"Light's win chance, turn by turn\"><path class=\"ur-area\" d=\"M0 100L{line}100 {end}V100z\"/>\
         <path class=\"ur-grid\" d=\"M0 25H100M0 50H100M0 75H100\"/><path class=\"ur-line\" d=\"M{line}100 {end}\"/>\
         </svg><span class=\"ur-cursor\" hidden></span>{}</div></div>",
        marks.collect::<String>()
    )
}
