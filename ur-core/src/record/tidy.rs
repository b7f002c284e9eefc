//! Rewrites a line as a person saved it into the strict form, so that one parser serves both readers.

use crate::{Board, MoveName, Rules, Side};

/// Whether it is a space, or one of the invisible marks that editors leave.
pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The text with its comment lines and Markdown fences emptied, so that the other lines keep their numbers.
pub(super) fn without_asides(text: &str) -> String {
    let is_aside =
        |line: &str| ["#", "//", "```"].iter().any(|mark| line.trim_start_matches(is_blank).starts_with(mark));
    let lines = text.split_inclusive(['\n', '\r']);
    lines
        .map(|line| if is_aside(line) { line.trim_start_matches(|end| end != '\n' && end != '\r') } else { line })
        .collect()
}

/// The strict form of `line`, empty for a blank one. What cannot be understood is left for the parser to refuse.
pub(super) fn tidy(line: &str) -> String {
    let words = line.split(is_blank);
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    tidy_tag(&line).or_else(|| tidy_turn(&line)).unwrap_or(line)
}

fn tidy_tag(line: &str) -> Option<String> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix(']')?.trim().split_once(' ')?;
    let value = match name {
        "rules" => value.parse::<Rules>().ok()?.to_string(),
        "position" => value.parse::<Board>().ok()?.to_string(),
        _ => value.to_owned(),
    };
    Some(format!("[{name} {value}]"))
}

fn tidy_turn(line: &str) -> Option<String> {
    let (number, rest) = line.split_once('.')?;
    let (rolled, played) = rest.split_once(':')?;
    let (side, cast) = rolled.trim().split_once(' ')?;
    let side = side.parse().map_or(side.to_owned(), |side: Side| side.letter().to_string());
    // A whole display form repeats the roll; one that disagrees stays, and is refused.
    let played = match played.split_once(':') {
        Some((roll, played)) if cast.split(' ').next() == Some(roll.trim()) => played.trim(),
        Some(_) => return None,
        None => played.trim(),
    };
    let played = match played {
        "\u{2013}" | "\u{2014}" | "\u{2212}" => "-".to_owned(),
        _ => MoveName::from_loose_text(played).map_or(played.to_owned(), |name| name.to_string()),
    };
    Some(format!("{}. {side} {cast}: {played}", number.trim()))
}
