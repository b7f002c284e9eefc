//! The strict reader of records.

use std::{iter::Peekable, str::FromStr};

use super::{Record, RecordedTurn};
use crate::{
    Board, Cast, Ending, Error, ErrorKind, MoveName, Outcome, Position, Refusal, Result, Rules, Seed, Side, Square,
    error::require_at_most,
};

/// What is wrong with a line of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fault is")]
pub enum RecordFault {
    #[error("the record is empty")]
    Empty,
    #[error("the record does not end in a newline")]
    NoNewline,
    #[error("a record begins with its rules, such as [rules finkel]")]
    Rules,
    #[error("[first light] or [first dark] must follow the rules")]
    First,
    #[error("the position is not one of these rules with the first side to move")]
    Position,
    #[error("an opening is an even number of throws, and follows a seed")]
    Opening,
    #[error("this is not a turn, such as 1. l 3: hand-b1")]
    Turn,
    #[error("the turn's number is out of sequence")]
    Number,
    #[error("it is the other side's turn")]
    Side,
    #[error("the faces disagree with the dice, the roll or the seed")]
    Faces,
    #[error("the roll disagrees with the seed")]
    Roll,
    #[error("the move is not two places, such as hand-b1, or - for a lost turn")]
    Move,
    #[error("a result is light or dark with home or resign, or draw ply_cap")]
    Result,
    #[error("nothing may follow the result")]
    AfterResult,
}

impl RecordFault {
    /// The name that programs match on, such as `no_newline`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::NoNewline => "no_newline",
            Self::Rules => "rules",
            Self::First => "first",
            Self::Position => "position",
            Self::Opening => "opening",
            Self::Turn => "turn",
            Self::Number => "number",
            Self::Side => "side",
            Self::Faces => "faces",
            Self::Roll => "roll",
            Self::Move => "move",
            Self::Result => "result",
            Self::AfterResult => "after_result",
        }
    }

    /// The `bad_record` refusal with the details `line` (0 for the text as a whole) and `why`.
    pub(super) fn on_line(self, line: usize) -> Error {
        let message = if line == 0 { self.to_string() } else { format!("line {line}: {self}") };
        Error::new(ErrorKind::Refused(Refusal::BadRecord), message)
            .with_detail("line", line)
            .with_detail("why", self.code())
            .with_cause(self)
    }
}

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
    let mut lines = Lines { rest: lines.peekable(), number: 0 };
    read_record(&mut lines).map_err(|fault| fault.on_line(lines.number))
}

struct Lines<I: Iterator> {
    rest: Peekable<I>,
    /// The line to blame for a fault.
    number: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Lines<I> {
    fn next(&mut self) -> Option<&'a str> {
        let line = self.rest.next();
        self.number = line.map_or(self.number + 1, |line| line.0);
        line.map(|line| line.1)
    }

    /// Takes the next line if it is the tag `name` and `read` accepts its value.
    fn optional<T>(&mut self, name: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = read(tag(self.rest.peek()?.1, name)?)?;
        self.next();
        Some(value)
    }
}

fn tag<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.strip_prefix('[')?.strip_prefix(name)?.strip_prefix(' ')?.strip_suffix(']')
}

fn digits(text: &str) -> Option<&str> {
    (!text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())).then_some(text)
}

type Reading<T> = std::result::Result<T, RecordFault>;

fn read_record<'a>(lines: &mut Lines<impl Iterator<Item = (usize, &'a str)>>) -> Reading<Record> {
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

fn read_header<'a>(lines: &mut Lines<impl Iterator<Item = (usize, &'a str)>>) -> Reading<Record> {
    let written = lines.next().and_then(|line| tag(line, "rules")).ok_or(RecordFault::Rules)?;
    let spelled_out = written.parse().ok().filter(|rules: &Rules| rules.describe() == written);
    let rules = Rules::named(written).or(spelled_out).ok_or(RecordFault::Rules)?;
    let first = lines.next().and_then(|line| tag(line, "first")?.parse().ok()).ok_or(RecordFault::First)?;
    let mut record = Record { rules_spelled_out: spelled_out.is_some(), ..Record::new(rules, first) };

    if let Some(text) = lines.optional("position", Some) {
        let position = Board::parse(text).and_then(|board| Position::from_board_with_strays(&board, rules)).ok();
        let position = position.filter(|position| position.side() == first && position.to_string() == text);
        record.position = Some(position.ok_or(RecordFault::Position)?);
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
    let cast = Cast { roll: words.next()?.parse().ok()?, throw: words.next().map(str::parse).transpose().ok()? };
    (!played.is_empty() && !played.contains(char::is_whitespace)).then_some((digits(number)?, side, cast, played))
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
    let name = || played.parse().ok().filter(|name: &MoveName| name.to_string() == played).ok_or(RecordFault::Move);
    Ok(RecordedTurn { side, cast, played: (played != "-").then(name).transpose()? })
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
