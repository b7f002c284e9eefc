//! The reader of records as people save them. It rewrites each line into the strict form, so that one parser serves.

use super::{parse::parse_lines, replay::Part};
use crate::{Board, Detail, Game, MoveName, PLY_CAP, RecordFault, Result, Rules, Side, error::require_at_most};

const LINE_LIMIT: usize = 1 << 20;
/// The most that a record has: five of header, the turns and a result.
const LINES_MAX: usize = 5 + PLY_CAP as usize + 1;

/// Reads and replays a record. Every error names its line.
pub(in crate::game) fn read_leniently(text: &str) -> Result<Game> {
    let lines = strict_lines(text)?;
    if lines.is_empty() {
        return Err(RecordFault::Empty.on_line(0));
    }
    let record = parse_lines(lines.iter().map(|(number, line)| (*number, line.as_str())))?;
    let header_lines = lines.len() - record.turns.len() - usize::from(record.result.is_some());
    record.replay_by_parts().map_err(|(part, error)| {
        let (number, _) = lines[match part {
            Part::Header => header_lines - 1,
            Part::Turn(ply) => header_lines + ply,
            Part::Result => lines.len() - 1,
        }];
        error.at(format_args!("line {number}")).with(Detail::Line(number))
    })
}

/// The lines that are not blank, in the strict form, each with its number in the text.
fn strict_lines(text: &str) -> Result<Vec<(usize, String)>> {
    let mut lines = Vec::new();
    // A line ends in LF, in CR, or in any number of CRs and an LF.
    let written = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    for (number, line) in (1..).zip(written) {
        require_at_most(line.len(), LINE_LIMIT, "a line").map_err(|error| error.at(format_args!("line {number}")))?;
        let line = tidy(line);
        if !line.is_empty() {
            lines.push((number, line));
        }
        // One line too many is sure to be refused, so the rest need not be kept.
        if lines.len() > LINES_MAX {
            break;
        }
    }
    Ok(lines)
}

/// Whether it is a space, or one of the invisible marks that editors leave.
pub(in crate::game) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The text with its comment lines and Markdown fences emptied, so that the other lines keep their numbers.
pub(in crate::game) fn without_comments(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        let start = line.trim_start_matches(is_blank);
        if ["#", "//", "```"].iter().any(|mark| start.starts_with(mark)) {
            kept.extend(line.matches(['\n', '\r']));
        } else {
            kept.push_str(line);
        }
    }
    kept
}

/// The strict form of `line`, empty for a blank one. What cannot be understood is left for the parser to refuse.
fn tidy(line: &str) -> String {
    let line = line.split_once('#').map_or(line, |(before_comment, _)| before_comment);
    // Two slashes within a word are a position's missing row, and no comment.
    let words = line.split(is_blank).take_while(|word| !word.starts_with("//"));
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
    // A move in display form may begin with its roll. If that is another roll, the line is left to be refused.
    let played = match played.split_once(':') {
        Some((roll, played)) if cast.split(' ').next() == Some(roll.trim()) => played.trim(),
        Some(_) => return None,
        None => played.trim(),
    };
    let played = match played {
        // The dashes that word processors put for a hyphen.
        "\u{2013}" | "\u{2014}" | "\u{2212}" => "-".to_owned(),
        _ => MoveName::from_loose_text(played).map_or(played.to_owned(), |name| name.to_string()),
    };
    Some(format!("{}. {side} {cast}: {played}", number.trim()))
}
