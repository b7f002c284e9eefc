//! The text form of players: `word:number,option=value`.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use crate::{Error, ErrorKind, Result, error::quoted};

const OPTIONS: [&str; 3] = ["budget", "file", "seed"];

/// A name taken apart. Each kind of player takes the parts that it knows, and what is left over is an error.
pub(super) struct Name<'a> {
    whole: &'a str,
    pub word: String,
    number: Option<&'a str>,
    options: Vec<(String, &'a str)>,
}

/// The place of the comma that ends an option's value. A path may hold commas, so only a known option ends it.
fn end_of_value(key: &str, text: &str) -> Option<usize> {
    let starts_option = |rest: &str| rest.split_once('=').is_some_and(|(key, _)| OPTIONS.contains(&key.trim()));
    let mut commas = text.match_indices(',').map(|(at, _)| at);
    commas.find(|at| key != "file" || starts_option(&text[at + 1..]))
}

impl<'a> Name<'a> {
    pub fn split(whole: &'a str) -> Result<Self> {
        let (head, mut rest) = whole.split_once(',').map_or((whole, None), |(head, rest)| (head, Some(rest)));
        let (word, number) = head.split_once(':').map_or((head, None), |(word, number)| (word, Some(number.trim())));
        let mut name = Self { whole, word: word.trim().to_ascii_lowercase(), number, options: Vec::new() };
        while let Some(text) = rest {
            let (key, text) = text.split_once('=').ok_or_else(|| name.fault("an option is written name=value"))?;
            let key = key.trim().to_ascii_lowercase();
            let end = end_of_value(&key, text);
            if name.options.len() > OPTIONS.len() || name.options.iter().any(|option| option.0 == key) {
                return Err(name.fault("it repeats an option, or has too many"));
            }
            name.options.push((key, text[..end.unwrap_or(text.len())].trim()));
            rest = end.map(|at| &text[at + 1..]);
        }
        Ok(name)
    }

    pub fn fault(&self, why: impl fmt::Display) -> Error {
        Error::new(ErrorKind::BadPlayer, format!("{} is not a player: {why}", quoted(self.whole)))
    }

    /// The number after the colon, which stands for `what`.
    pub fn number(&mut self, what: &str, range: RangeInclusive<u8>) -> Result<Option<u8>> {
        self.number.take().map(|text| self.within(text, what, range)).transpose()
    }

    pub fn option(&mut self, key: &str) -> Option<&'a str> {
        let index = self.options.iter().position(|option| option.0 == key)?;
        Some(self.options.remove(index).1)
    }

    pub fn numeric_option(&mut self, key: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        self.option(key).map(|text| self.within(text, key, range)).transpose()
    }

    fn within<N: FromStr + PartialOrd + fmt::Display>(
        &self,
        text: &str,
        what: &str,
        range: RangeInclusive<N>,
    ) -> Result<N> {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.fault(format_args!("the {what} is a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// Fails if any part was not taken.
    pub fn finish(&self) -> Result<()> {
        match (self.number, self.options.first()) {
            (Some(_), _) => Err(self.fault(format_args!("{} takes no number", self.word))),
            (_, Some((key, _))) => Err(self.fault(format_args!("{} has no option {}", self.word, quoted(key)))),
            _ => Ok(()),
        }
    }
}
