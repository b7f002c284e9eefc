//! A match as text: its setup, then one move a line.

use crate::{BySeat, Error, Game, Refusal, Rules};

const FORMAT: &str = "schnapsen-record";
const SCORES: &str = "scores";
const RESIGN: &str = "resign";
const MAX_BYTES: usize = 16 << 20;
/// The marks that editors leave. Joined files have a byte-order mark in the middle.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];

impl Game {
    /// Saves the match. The text holds the seed, so it gives away every card.
    pub fn to_record(&self) -> String {
        let Rules { variant, final_claim } = self.rules();
        let final_claim = if final_claim { "on" } else { "off" };
        let (seed, dealer) = (self.seed(), self.first_dealer());
        let mut text =
            format!("{FORMAT} 1\nvariant {variant}\nfinal-claim {final_claim}\nseed {seed}\ndealer {dealer}\n");
        let BySeat([first, second]) = self.first_scores();
        if [first, second] != [variant.spec().match_start; 2] {
            text += &format!("{SCORES} {first} {second}\n");
        }
        text.extend(self.history().iter().map(|(seat, mv)| format!("{seat} {mv}\n")));
        text.extend(self.deal().table().resigned().map(|seat| format!("{seat} {RESIGN}\n")));
        text
    }

    /// Restores a saved match by replaying it. Case, spacing, blank lines, a byte-order mark,
    /// the kind of line ending, `#` and `//` comments and a Markdown fence make no difference.
    pub fn from_record(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_BYTES {
            return Err(Error::unreadable("record", text, "it is longer than 16 MB"));
        }
        let text = text.replace(INVISIBLE, "").replace("\r\n", "\n").to_ascii_lowercase();
        let mut reader = Reader { lines: text.split(['\n', '\r']), line: 0 };
        reader.replay().map_err(|cause| Error::Record { line: reader.line, cause: Box::new(cause) })
    }
}

struct Reader<I> {
    lines: I,
    line: usize,
}

impl<'a, I: Iterator<Item = &'a str>> Reader<I> {
    fn replay(&mut self) -> Result<Game, Error> {
        let version = self.header(FORMAT, "a record starts with `schnapsen-record 1`")?;
        if version != "1" {
            return Err(Error::unreadable("record version", version, "only version 1 is known"));
        }
        let variant = self.header("variant", "expected `variant NAME`")?.parse()?;
        let final_claim = match self.header("final-claim", "expected `final-claim on` or `off`")? {
            "on" => true,
            "off" => false,
            other => return Err(Error::unreadable("final-claim", other, "use on or off")),
        };
        let seed = self.header("seed", "expected `seed HEX`")?.parse()?;
        let dealer = self.header("dealer", "expected `dealer SEAT`")?.parse().map_err(|_| Refusal::BadDeal)?;
        let rules = Rules::new(variant).with_final_claim(final_claim);
        let (mut game, mut entry) = (Game::new(rules, seed, dealer), self.entry());
        if let Some((SCORES, scores)) = entry {
            game = Game::from_scores(rules, seed, dealer, read_scores(scores)?)?;
            entry = self.entry();
        }
        while let Some((seat, mv)) = entry {
            if seat == FORMAT {
                return Err(Error::unreadable(
                    "move",
                    seat,
                    "a second match begins here; keep each in a file of its own",
                ));
            }
            if mv == RESIGN {
                game.resign(seat.parse()?)?;
            } else {
                game.play(seat.parse()?, mv.parse()?)?;
            }
            entry = self.entry();
        }
        Ok(game)
    }

    fn header(&mut self, key: &str, hint: &'static str) -> Result<&'a str, Error> {
        match self.entry().unwrap_or_default() {
            (found, value) if found == key => Ok(value),
            (found, _) if found == "[rules" || found.starts_with('{') => {
                Err(Error::unreadable("header", found, "this looks like a game of Ur, not a match of Schnapsen"))
            }
            (found, _) => Err(Error::unreadable("header", found, hint)),
        }
    }

    /// The first word and the rest of the next line that says anything.
    fn entry(&mut self) -> Option<(&'a str, &'a str)> {
        let mut counted = self.lines.by_ref().inspect(|_| self.line += 1);
        let line = counted.find_map(|line| Some(before_comment(line).trim()).filter(|line| !line.is_empty()))?;
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Some((first, rest.trim_start()))
    }
}

fn read_scores(text: &str) -> Result<BySeat<i32>, Error> {
    let numbers: Option<Vec<i32>> = text.split_whitespace().take(3).map(|word| word.parse().ok()).collect();
    let pair = numbers.and_then(|numbers| numbers.try_into().ok());
    pair.map(BySeat).ok_or_else(|| Error::unreadable("scores", text, "write two numbers, p1's and then p2's"))
}

fn before_comment(line: &str) -> &str {
    let start = ["#", "//", "```"].into_iter().filter_map(|mark| line.find(mark)).min();
    &line[..start.unwrap_or(line.len())]
}
