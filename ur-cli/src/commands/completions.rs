//! `ur completions`.

use clap_complete::Shell;

use crate::{failure::Result, output};

/// Print a script that completes this program's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ur completions bash > ~/.local/share/bash-completion/completions/ur")]
pub struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: Args, mut program: clap::Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "ur", &mut script);
    output::verbatim(String::from_utf8_lossy(&script))
}
