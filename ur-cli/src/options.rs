//! Options that several commands take, each to be added with `#[command(flatten)]`, and their readers.

use std::{
    env,
    ffi::OsString,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use clap::{Args, ColorChoice};
use ur_core::{Error, Job, Rules, Seed, draw::TextStyle};

use crate::{
    failure::{Failure, Result},
    output,
};

#[derive(Args, Clone, Copy)]
pub struct RulesOption {
    /// finkel (the default), masters or blitz, and any fields that differ, as in "masters pieces=3"
    #[arg(long, value_name = "RULES")]
    rules: Option<Rules>,
}

impl RulesOption {
    pub fn get(self) -> Rules {
        self.rules.unwrap_or_default()
    }

    pub fn named(self) -> Option<Rules> {
        self.rules
    }

    /// Fails if the user named rules other than those of the file at `path`.
    pub fn require_same(self, found: Rules, path: &Path) -> Result<()> {
        match self.rules.filter(|&named| named != found) {
            Some(named) => {
                let [found, named] = [found, named].map(Rules::short_form);
                Err(Failure::new(format_args!("{} has the rules {found}, not {named}", path.display())))
            }
            None => Ok(()),
        }
    }
}

#[derive(Args, Clone, Copy)]
pub struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
}

impl Threads {
    /// A job without a progress bar; see [`crate::progress::watched`] for a long one.
    pub fn job<'a>(self) -> Job<'a> {
        Job::new().with_threads(self.threads.unwrap_or(0) as usize)
    }
}

#[derive(Args, Clone, Copy)]
pub struct Json {
    /// Write one JSON object a line
    #[arg(long = "json", id = "json")]
    pub wanted: bool,
}

#[derive(Args, Clone)]
pub struct SeedOption {
    /// Any text; the same seed gives the same dice [default: drawn at random, and reported]
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    seed: Option<OsString>,
}

impl SeedOption {
    pub fn is_given(&self) -> bool {
        self.seed.is_some()
    }

    /// The bytes of the text, or else a fresh seed, which the command should report by [`seed_text`].
    pub fn get(&self) -> Result<Seed> {
        Ok(self.seed.as_ref().map_or_else(Seed::random, |text| Seed::new(text.as_encoded_bytes()))?)
    }
}

/// What to type after `--seed` to get this seed again.
pub fn seed_text(seed: &Seed) -> String {
    String::from_utf8_lossy(seed.as_bytes()).into_owned()
}

#[derive(Args, Clone)]
pub struct TableOption {
    /// The solved table, ours or an .rgu file [default: the cached one, solved on first use; without it, reviews
    /// and hints use the network]
    #[arg(long = "table", id = "table", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

#[derive(Args, Clone, Copy)]
pub struct StyleOptions {
    /// Draw with ASCII characters alone [default: except on a UTF-8 terminal]
    #[arg(long, overrides_with = "unicode")]
    ascii: bool,
    /// Draw with Unicode characters
    #[arg(long)]
    unicode: bool,
    /// When to use colour; auto means on a terminal, unless NO_COLOR is set
    #[arg(long, alias = "color", value_name = "WHEN", default_value_t)]
    colour: ColorChoice,
}

impl StyleOptions {
    /// How to draw on the standard output.
    pub fn get(self) -> TextStyle {
        let unicode = self.unicode || (!self.ascii && locale_is_utf8() && has_screen());
        let colour = match self.colour {
            ColorChoice::Auto => has_screen() && variable("NO_COLOR").is_none(),
            choice => choice == ColorChoice::Always,
        };
        let style = if unicode { TextStyle::UNICODE } else { TextStyle::ASCII };
        style.with_colour(colour)
    }

    /// Says which of them are in vain, where nothing is drawn as text.
    pub fn note_unused(self, reason: &str) {
        for (option, given) in [("--unicode", self.unicode), ("--colour", self.colour == ColorChoice::Always)] {
            if given {
                output::note_unused(option, reason);
            }
        }
    }
}

fn locale_is_utf8() -> bool {
    match ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable) {
        Some(locale) => locale.to_lowercase().replace('-', "").contains("utf8"),
        None => cfg!(windows),
    }
}

/// Whether the standard output is a terminal that understands ANSI codes.
pub fn has_screen() -> bool {
    // A Windows console understands them only once it is asked to.
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    io::stdout().is_terminal() && variable("TERM").as_deref() != Some("dumb")
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn unreadable_input(cause: io::Error) -> Error {
    Error::io("read", Path::new("the standard input"), cause)
}

/// The words of a position as people type or paste it: in any case, and with any spaces, quotes or commas.
pub fn position_words(text: &str) -> Vec<String> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'' | '\u{feff}');
    text.split(is_separator).filter(|word| !word.is_empty()).map(str::to_ascii_lowercase).collect()
}
