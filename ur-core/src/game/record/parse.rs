//! The strict reader of records.

use std::{iter::Peekable, str::FromStr};

use super::{Record, RecordedTurn, diagnosis};
use crate::{
    Board, Cast, Ending, Error, MoveName, Outcome, Position, RecordFault, Result, Rules, Seed, Side, Square,
    error::require_at_most,
};

/// Accepts only what a [`Record`] would write. It does not play the moves.
impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        require_at_most(text.len(), Self::LIMIT, "a saved game")?;
        match text.strip_suffix('\n') {
            Some(lines) => parse_lines((1..).zip(lines.split('\n'))),
            None if text.is_empty() => Err(RecordFault::Empty.on_line(0)),
            None => Err(RecordFault::NoNewline.on_line(0)),
        }
    }
}

/// Reads strict lines, each with the number by which to report it.
pub(super) fn parse_lines<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Record> {
    let mut lines = Lines { rest: lines.peekable(), number: 0, text: "" };
    read_record(&mut lines).map_err(|fault| diagnosis::refusal(fault, lines.number, lines.text))
}

struct Lines<'a, I: Iterator> {
    rest: Peekable<I>,
    /// The line to blame for a fault.
    number: usize,
    text: &'a str,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Lines<'a, I> {
    fn next(&mut self) -> Option<&'a str> {
        let line = self.rest.next();
        // A line that is missing is blamed on the number after the last.
        (self.number, self.text) = line.unwrap_or((self.number + 1, ""));
        line.map(|(_, text)| text)
    }

    /// Takes the next line if it is the tag `name` and `read` accepts its value.
    fn optional<T>(&mut self, name: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let &(_, line) = self.rest.peek()?;
        let value = read(tag(line, name)?)?;
        self.next();
        Some(value)
    }
}

/// The value of a line `[name value]`.
pub(super) fn tag<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.strip_prefix('[')?.strip_prefix(name)?.strip_prefix(' ')?.strip_suffix(']')
}

fn digits(text: &str) -> Option<&str> {
    (!text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())).then_some(text)
}

type Reading<T> = std::result::Result<T, RecordFault>;

fn read_record<'a>(lines: &mut Lines<'a, impl Iterator<Item = (usize, &'a str)>>) -> Reading<Record> {
    let mut record = read_header(lines)?;
    while let Some(line) = lines.next() {
        if record.result.is_some() {
            return Err(RecordFault::AfterResult);
        }
        match result_words(line) {
            Some((winner, how)) => record.result = Some(read_result(winner, how).ok_or(RecordFault::Result)?),
            None => record.turns.push(read_turn(&record, line)?),
        }
    }
    Ok(record)
}

fn read_header<'a>(lines: &mut Lines<'a, impl Iterator<Item = (usize, &'a str)>>) -> Reading<Record> {
    let written = lines.next().and_then(|line| tag(line, "rules")).ok_or(RecordFault::Rules)?;
    let spelled_out = written.parse().ok().filter(|rules: &Rules| rules.describe() == written);
    let rules = Rules::named(written).or(spelled_out).ok_or(RecordFault::Rules)?;
    let first = lines.next().and_then(|line| tag(line, "first")?.parse().ok()).ok_or(RecordFault::First)?;
    let mut record = Record { rules_spelled_out: spelled_out.is_some(), ..Record::new(rules, first) };

    if let Some(text) = lines.optional("position", Some) {
        let position = Board::parse(text).and_then(|board| Position::from_board_with_strays(&board, rules)).ok();
        let position = position.filter(|position| position.to_string() == text);
        record.position = Some(position.ok_or(RecordFault::Position)?);
    }
    if lines.optional("seed", |hex| (hex.len() > 2 * Seed::LIMIT).then_some(())).is_some() {
        return Err(RecordFault::LongSeed);
    }
    record.seed = lines.optional("seed", Seed::from_hex);
    if let Some(text) = lines.optional("opening", digits) {
        let fits = |throws: &u32| throws.is_multiple_of(2) && !text.starts_with('0') && record.seed.is_some();
        record.opening = text.parse().ok().filter(fits).ok_or(RecordFault::Opening)?;
    }
    Ok(record)
}

fn result_words(line: &str) -> Option<(&str, &str)> {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|letter| matches!(letter, b'a'..=b'z' | b'_'));
    tag(line, "result")?.split_once(' ').filter(|(winner, how)| is_word(winner) && is_word(how))
}

fn read_result(winner: &str, how: &str) -> Option<Outcome> {
    let how = [Ending::Home, Ending::Resign, Ending::PlyCap].into_iter().find(|ending| ending.name() == how)?;
    match (winner, how) {
        ("draw", Ending::PlyCap) => Some(Outcome { winner: None, how }),
        (_, Ending::PlyCap) => None,
        _ => Some(Outcome { winner: Some(winner.parse().ok()?), how }),
    }
}

/// The number, side, roll and move of `1. l 3 0111: hand-b1`.
fn split_turn(line: &str) -> Option<(&str, Side, Cast, &str)> {
    let (number, rest) = line.split_once(". ")?;
    let (rolled, played) = rest.split_once(": ")?;
    let mut words = rolled.splitn(3, ' ');
    let side = words.next().filter(|word| word.len() == 1).and_then(|word| Side::from_letter(word.as_bytes()[0]))?;
    let roll = words.next()?.parse().ok()?;
    let throw = words.next().map(str::parse).transpose().ok()?;
    let is_one_word = !played.is_empty() && !played.contains(char::is_whitespace);
    is_one_word.then_some((digits(number)?, side, Cast { roll, throw }, played))
}

fn read_turn(record: &Record, line: &str) -> Reading<RecordedTurn> {
    let (number, side, cast, played) = split_turn(line).ok_or(RecordFault::Turn)?;
    let ply = record.turns.len() as u64;
    if number != (ply + 1).to_string() {
        return Err(RecordFault::Number);
    }
    if !may_roll(record, side) {
        return Err(RecordFault::Side);
    }
    cast.check(record.rules).map_err(|_| RecordFault::Faces)?;
    if let Some(seed) = &record.seed {
        let thrown = seed.throw(u64::from(record.opening) + ply, record.rules);
        if cast.roll != record.rules.roll_of(thrown) {
            return Err(RecordFault::Roll);
        }
        if cast.throw.is_some_and(|throw| throw != thrown) {
            return Err(RecordFault::Faces);
        }
    }
    Ok(RecordedTurn { side, cast, played: read_move(played)? })
}

/// A move exactly as it is written, or `None` for a lost turn.
fn read_move(text: &str) -> Reading<Option<MoveName>> {
    match text.parse::<MoveName>() {
        Ok(name) if name.to_string() == text => Ok(Some(name)),
        _ if text == "-" => Ok(None),
        _ => Err(RecordFault::Move),
    }
}

/// Whether `side` can be next, as far as the text alone tells: only a replay knows if a move captured.
fn may_roll(record: &Record, side: Side) -> bool {
    let Some(last) = record.turns.last() else { return side == record.first };
    let target = last.played.and_then(|name| name.to().square());
    let may_have_captured = target.is_some_and(|square| record.rules.route().is_shared(square));
    if target.is_some_and(Square::is_rosette) {
        side == last.side
    } else {
        side != last.side || (record.rules.captures_grant_rolls() && may_have_captured)
    }
}
