//! The `ur` program as a library, so that another executable can be the program too. Its one entry is [`run`].

mod autosave;
mod background;
mod commands;
mod failure;
mod interrupt;
mod kept;
mod keys;
mod lines;
mod moves;
mod options;
mod output;
mod paths;
mod players;
mod position_list;
mod profile;
mod progress;
mod save_file;
mod setup;
mod tables;
mod usage;

use std::{
    ffi::OsString,
    io::{self, Write},
};

use clap::Parser;

use commands::Cli;
use failure::{Failure, Result};

/// Runs the command line that follows `ur`, and returns the exit status: 0, or 2 after a message about bad input.
///
/// It acts as the whole process: it uses the standard streams and the terminal, and installs signal handlers. After
/// Ctrl-C or another signal to stop, it tidies up and ends the process by that signal instead of returning.
///
/// ```
/// assert_eq!(ur_cli::run(["match", "level:1", "random", "--games", "10"]), 0);
/// assert_eq!(ur_cli::run(["match", "level:1", "nobody"]), 2);
/// ```
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    interrupt::exit_as_on_unix();
    interrupt::survive_file_size_limit();
    interrupt::exit_when_out_of_memory();
    match parse_and_run(arguments.into_iter().map(Into::into)) {
        Ok(()) | Err(Failure::ClosedPipe) => 0,
        Err(Failure::Interrupted) => interrupt::end_process(),
        Err(Failure::Message(cause)) => {
            output::note(format_args!("ur: {cause}"));
            2
        }
    }
}

fn parse_and_run(arguments: impl Iterator<Item = OsString>) -> Result<()> {
    match Cli::try_parse_from(std::iter::once("ur".into()).chain(arguments)) {
        Ok(cli) => cli.run(),
        Err(error) if error.use_stderr() => Err(Failure::new(usage::one_line(&error))),
        // Only a Rust executable flushes as it ends.
        Err(help) => Ok(help.print().and_then(|()| io::stdout().flush())?),
    }
}
