//! Results on the standard output, remarks on the standard error, and the wording that commands share.
//!
//! Nothing here panics on a closed pipe, as `println!` does.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use ur_core::{Game, Side, Value};

use crate::failure::Result;

/// Writes text as it is, and flushes it.
pub fn print(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.to_string().as_bytes())?;
    Ok(stdout.flush()?)
}

/// Writes one line: words, or a `serde_json::Value`.
pub fn line(text: impl Display) -> Result<()> {
    print(format_args!("{text}\n"))
}

/// Repeats the start of a line of input, as a terminal would have.
pub fn echo(input: &str) -> Result<()> {
    const ECHOED_MAX: usize = 200;
    line(on_one_line(&input.chars().take(ECHOED_MAX).collect::<String>()))
}

/// Writes a line that is not a result to the standard error.
pub fn note(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}

/// Whether a file's name stands for the standard output, where no report may then be mixed in.
pub fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

/// The text with line ends and other control characters spelled out.
pub fn on_one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() }).collect()
}

/// The word as it would be typed to a shell.
pub fn shell_word(word: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(word).expect("only a NUL is ever refused").into_owned()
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
