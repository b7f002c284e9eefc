//! A game to and from text: our [record](Record), or RoyalUr.net's JSON.

use super::{Dice, Game, Record, json, record};
use crate::{Error, ErrorKind, Result, error::require_at_most, files::decode_text, machine::memory};

const WAITING_ROLL: &str = "waiting roll";

impl Game {
    /// Replays a record, or either version of RoyalUr.net's JSON, as people really save them: with any line ends, a
    /// byte-order mark, UTF-16, comment lines or a Markdown fence. A record may also have blank lines, stray spaces,
    /// any letter case, moves in display form, comments that end a line, or no final newline. A second game is refused.
    ///
    /// A record's errors are those of the [strict reader](Record) and of [`Record::replay`], and name the line.
    /// Errors in JSON name the line or the state.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with_dropped(bytes).map(|(game, _)| game)
    }

    /// The same, with what the bytes hold that a game cannot: any of `metadata`, `times`, `abandonment` and
    /// `waiting roll`.
    pub fn from_bytes_with_dropped(bytes: &[u8]) -> Result<(Self, Vec<&'static str>)> {
        require_at_most(bytes.len(), Record::LIMIT, "a saved game")?;
        if [&b"\x1f\x8b"[..], b"PK\x03\x04"].iter().any(|gzip_or_zip| bytes.starts_with(gzip_or_zip)) {
            return Err(Error::new(ErrorKind::Unsupported, "the file is compressed").with_advice("unpack it first"));
        }
        // A byte may become three in UTF-8, and the text is copied twice.
        let growth = if bytes.is_ascii() { 4 } else { 12 };
        memory::require_if_large(growth * bytes.len(), "reading so large a file")?;
        let text = record::without_comments(&decode_text(bytes));
        let up_to_the_end = text.trim_end_matches(record::is_blank);
        let content = up_to_the_end.trim_start_matches(record::is_blank);
        if is_json(content) {
            // Of the blanks before it the line ends stay, so that errors name the right line.
            let blanks = &up_to_the_end[..up_to_the_end.len() - content.len()];
            return from_json(&("\n".repeat(blanks.matches('\n').count()) + content));
        }
        if let Some(refusal) = other_format(content) {
            return Err(Error::new(ErrorKind::Unsupported, refusal));
        }
        Ok((record::read_leniently(&text)?, Vec::new()))
    }

    /// The game so far. A given roll that is still waiting is not part of it.
    pub fn to_record(&self) -> Record {
        Record::of(self)
    }

    /// What [`to_record`](Self::to_record) leaves out: a `waiting roll` that no seed would throw again.
    pub fn dropped_by_record(&self) -> Vec<&'static str> {
        those_present([(WAITING_ROLL, self.seed().is_none() && self.roll().is_some())])
    }

    /// The game in version 2 of RoyalUr.net's JSON, on one line that ends in a newline.
    ///
    /// [`dropped_by_json`](Self::dropped_by_json) says what is left out. It fails for what the format cannot
    /// describe: dice other than those of finkel and masters, a roll that they cannot give, a piece off its route, or
    /// a start that is already won.
    pub fn to_json(&self) -> Result<String> {
        json::write(self)
    }

    /// What [`to_json`](Self::to_json) leaves out: any of `seed`, `dice faces`, `opening throws` and `draw`.
    pub fn dropped_by_json(&self) -> Vec<&'static str> {
        let mut casts = self.turns().iter().map(|turn| turn.cast).chain(self.cast());
        those_present([
            ("seed", self.seed().is_some()),
            ("dice faces", casts.any(|cast| cast.throw.is_some())),
            ("opening throws", !self.opening().is_empty()),
            ("draw", self.is_drawn()),
        ])
    }
}

/// A record also begins with a bracket, but a word follows it.
fn is_json(text: &str) -> bool {
    text.starts_with('{') || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '[', '"']))
}

/// The refusal of a saved game that is in neither of our formats, but in one that is known by its look.
fn other_format(text: &str) -> Option<String> {
    let first = text.split(['\n', '\r']).next()?;
    // A turn such as `X: 4 e`. The players' names and a board may come before the first.
    let is_heleds_turn = |line: &str| matches!(line.trim().as_bytes(), [b'X' | b'O', b':', b' ', b'0'..=b'4', ..]);
    // Another game's record begins with a line such as `chess-record 1`.
    let is_a_name = |word: &str| (1..=20).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    if first.starts_with('[') {
        // RoyalUr-Java's text form begins with a line such as `[Date "2024.03.01"]`.
        first.trim_end().ends_with("\"]").then(|| "RGN cannot be read; save the game as JSON instead".into())
    } else if let Some((game, _)) = first.split_once("-record ").filter(|(game, _)| is_a_name(game)) {
        Some(format!("this is a record of {game}, not a game of Ur"))
    } else {
        let is_heleds = text.split(['\n', '\r']).take(20).any(is_heleds_turn);
        let refusal = "this is a log of Joseph Heled's royalur, which cannot be read, though it also ends in .ur";
        is_heleds.then(|| refusal.into())
    }
}

fn from_json(text: &str) -> Result<(Game, Vec<&'static str>)> {
    let (game, extras) = json::read(text)?;
    let has_unused_roll = matches!(game.dice(), Dice::Given(casts) if casts.len() > game.turns().len());
    let dropped = those_present([
        ("metadata", extras.metadata),
        ("times", extras.times),
        ("abandonment", extras.abandonment),
        (WAITING_ROLL, game.is_over() && has_unused_roll),
    ]);
    Ok((game, dropped))
}

fn those_present<const N: usize>(parts: [(&'static str, bool); N]) -> Vec<&'static str> {
    parts.into_iter().filter_map(|(name, present)| present.then_some(name)).collect()
}
