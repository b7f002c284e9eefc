//! `ur review`.

use std::path::PathBuf;

use ur_core::files;

use crate::{
    failure::Result,
    options::{Json, RulesOption, StyleOptions, TableOption, Threads},
    output,
    paths::{load_game, require_other_file},
    tables::Tables,
};

/// Tell luck from skill in a saved game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur review game.ur
  ur review royalur-net.json --html review.html")]
pub struct Args {
    /// A record or a RoyalUr.net game, or - for one on the standard input
    file: PathBuf,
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
    let (game, _) = load_game(&args.file)?;
    args.rules.require_same(game.rules(), &args.file)?;
    let page_file = args.html.as_deref().filter(|path| !output::is_stdout(path));
    if let Some(path) = page_file {
        require_other_file(path, &args.file)?;
        files::check_writable(path)?;
    }

    let chances = Tables::new(args.table.path, args.threads).win_chances(game.rules())?;
    let mut review = chances.review(&game, &args.threads.job())?;
    if let Some(name) = args.file.file_name().filter(|name| *name != "-") {
        review = review.with_title(&name.to_string_lossy());
    }

    match page_file {
        Some(path) => {
            let page = review.to_html();
            files::replace(path, |file| file.write_all(page.as_bytes()))?;
        }
        None if args.html.is_some() => return output::print(review.to_html()),
        None => {}
    }
    if args.json.wanted {
        output::line(review.to_json())
    } else if args.summary || page_file.is_some() {
        output::print(review.to_summary(args.style.get()))
    } else {
        output::print(review.to_text(args.style.get()))
    }
}
