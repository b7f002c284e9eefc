//! Results on the standard output, remarks on the standard error, and the wording that commands share.
//!
//! Any text may hold a name that the user gave, so control characters are spelled out here, except by [`verbatim`].
//! Nothing here panics on a closed pipe, as `println!` does.

use std::{
    ffi::OsStr,
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use textwrap::{Options, WordSplitter};
use ur_core::{Game, Side, Value};

use crate::failure::Result;

/// Writes a drawing with its colours, or the content of a file, and flushes it.
pub fn verbatim(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.to_string().as_bytes())?;
    Ok(stdout.flush()?)
}

/// Writes words with their line ends.
pub fn print(text: impl Display) -> Result<()> {
    verbatim(text.to_string().split('\n').map(on_one_line).collect::<Vec<_>>().join("\n"))
}

/// Writes exactly one line: words, or a `serde_json::Value`.
pub fn line(text: impl Display) -> Result<()> {
    verbatim(on_one_line(&text.to_string()) + "\n")
}

/// Writes sentences in lines of at most 80 columns. A move such as `a2-d2` stays whole.
pub fn paragraph(text: &str) -> Result<()> {
    verbatim(wrapped("", &on_one_line(text), 80).join("\n") + "\n")
}

/// At least one line, indented and broken between words.
pub fn wrapped(indent: &str, text: &str, columns: usize) -> Vec<String> {
    let options = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options.initial_indent(indent).subsequent_indent(indent))
        .into_iter()
        .map(String::from)
        .collect()
}

/// Repeats the start of a line of input, as a terminal would have.
pub fn echo(input: &str) -> Result<()> {
    const ECHOED_MAX: usize = 200;
    line(input.chars().take(ECHOED_MAX).collect::<String>())
}

/// Writes one line that is not a result to the standard error.
pub fn note(text: impl Display) {
    writeln!(io::stderr(), "{}", on_one_line(&text.to_string())).ok();
}

/// Says that an option changes nothing, with a `reason` such as `with --json`. The command goes on.
pub fn note_unused(option: &str, reason: impl Display) {
    note(format_args!("{option} has no effect {reason}."));
}

/// Whether a file's name stands for the standard output, where no report may then be mixed in.
pub fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

/// The text with line ends and other control characters spelled out.
pub fn on_one_line(text: &str) -> String {
    let mut spelled = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            ..' ' => spelled.extend(letter.escape_debug()),
            // JSON leaves these as they are, so they get a spelling that it can read.
            _ if letter.is_control() => spelled += &format!("\\u{:04x}", u32::from(letter)),
            _ => spelled.push(letter),
        }
    }
    spelled
}

/// The word as it would be typed to a shell.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    if cfg!(windows) {
        return windows_word(&word.as_ref().to_string_lossy());
    }
    match word.as_ref().to_str().filter(|text| !text.contains(char::is_control)) {
        Some(text) => shlex::try_quote(text).expect("only a NUL is ever refused").into_owned(),
        None => format!("$'{}'", word.as_ref().as_encoded_bytes().escape_ascii()),
    }
}

/// Both cmd and PowerShell read double quotes, and neither takes a backslash as an escape.
fn windows_word(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || r"\/:._-".contains(letter));
    if is_plain { word.to_owned() } else { format!("\"{}\"", word.replace('"', "\"\"")) }
}

/// Such as `137,892,016`.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// The text with a capital first letter.
pub fn capitalised(text: impl Display) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A move's value for people: a win chance as a percentage, and any other with its sign.
pub fn value_text(value: Value) -> String {
    match value {
        Value::WinChance(chance) => format!("{:.2}%", 100.0 * chance),
        Value::Score(score) => format!("{score:+}"),
        other => format!("{:+.3}", other.number()),
    }
}

/// Such as `Dark won, 7 home to 4, in 143 plies`, if the game is over.
pub fn result_text(game: &Game) -> Option<String> {
    let (outcome, end, plies) = (game.outcome()?, game.position(), game.ply());
    let plies = format!("{plies} {}", if plies == 1 { "ply" } else { "plies" });
    let home = |side: Side| end.home(side);
    Some(match outcome.winner {
        None => format!("Drawn after {plies}"),
        Some(winner) if end.is_won() => {
            format!("{} won, {} home to {}, in {plies}", capitalised(winner), home(winner), home(winner.other()))
        }
        Some(winner) => format!("{} won: {} resigned after {plies}", capitalised(winner), winner.other()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        assert_eq!(windows_word(r"C:\games\a.ur"), r"C:\games\a.ur");
        assert_eq!(windows_word(r"C:\Ann's games\a.ur"), r#""C:\Ann's games\a.ur""#);
    }
}
