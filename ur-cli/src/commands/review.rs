//! `ur review`.

use std::path::PathBuf;

use ur_core::files;

use crate::{
    autosave,
    failure::Result,
    options::{Json, RulesOption, StyleOptions, TableOption, Threads, has_screen},
    output,
    paths::{Inputs, load_game},
    tables::Tables,
};

/// Tell luck from skill in a saved game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur review
  ur review game.ur
  ur review royalur-net.json --html review.html")]
pub struct Args {
    /// A record or a RoyalUr.net game, or - for one on the standard input [default: your last game]
    file: Option<PathBuf>,
    /// Write a web page with a graph and a board to step through, and print only the summary; - prints the page
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Leave out the list of every turn
    #[arg(long, conflicts_with = "json")]
    summary: bool,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    table: TableOption,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    style: StyleOptions,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: Args) -> Result<()> {
    let file = args.file.clone().map_or_else(|| autosave::latest(autosave::UR, "review"), Ok)?;
    let (game, _) = load_game(&file)?;
    args.rules.require_same(game.rules(), &file)?;
    let page_file = args.html.as_deref().filter(|path| !output::is_stdout(path));
    if let Some(path) = page_file {
        let inputs = Inputs::default().with("game", Some(&file));
        inputs.with_table(args.table.path.as_deref(), game.rules()).require_apart(path)?;
        files::check_writable(path)?;
    }
    note_unused_options(&args);

    let chances = Tables::new(args.table.path, args.threads).win_chances(game.rules())?;
    let mut review = chances.review(&game, &args.threads.job())?;
    if let Some(name) = file.file_name().filter(|name| *name != "-") {
        review = review.with_title(&output::on_one_line(&name.to_string_lossy()));
    }

    match page_file {
        Some(path) => {
            let page = review.to_html();
            files::replace(path, |file| file.write_all(page.as_bytes()))?;
        }
        None if args.html.is_some() => return output::verbatim(review.to_html()),
        None => {}
    }
    if args.json.wanted {
        return output::line(review.to_json());
    }
    let is_brief = args.summary || page_file.is_some();
    output::verbatim(if is_brief { review.to_summary(args.style.get()) } else { review.to_text(args.style.get()) })?;
    if has_screen() && file.is_file() {
        output::print(format_args!(
            "\nTo play on from any turn:\n  ur play --resume {} --turn N\n",
            output::shell_word(&file)
        ))?;
    }
    Ok(())
}

fn note_unused_options(args: &Args) {
    if args.html.as_deref().is_some_and(output::is_stdout) {
        let reason = "when the page takes the standard output";
        args.style.note_unused(reason);
        if args.json.wanted || args.summary {
            output::note_unused(if args.summary { "--summary" } else { "--json" }, reason);
        }
    } else if args.json.wanted {
        args.style.note_unused("with --json");
    }
}
