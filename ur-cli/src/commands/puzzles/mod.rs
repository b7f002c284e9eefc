//! `ur puzzles`: its options, and which puzzles they ask for.

mod solving;

use ur_core::coach::{Difficulty, Puzzle, Puzzles, Theme};

use crate::{
    failure::{Failure, Result},
    kept,
    options::{Json, RulesOption, SeedOption, StyleOptions, TableOption, Threads, seed_text},
    output, profile,
    tables::Tables,
};
use solving::Solver;

/// Find the best move: in new positions, or where you went wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur puzzles
  ur puzzles --theme middle_rosette --difficulty hard
  ur puzzles --mine
  ur puzzles --count 100 --seed 1 --json")]
pub struct Args {
    /// How many
    #[arg(long, value_name = "N", default_value_t = 5, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Your own mistakes, from your games and the tutor, until you get them right
    #[arg(long, conflicts_with_all = ["seed", "table"])]
    mine: bool,
    #[arg(long, help = format!("Only about this: {}", Theme::ALL.map(Theme::code).join(", ")))]
    theme: Option<Theme>,
    /// Only easy, medium or hard ones
    #[arg(long)]
    difficulty: Option<Difficulty>,
    #[command(flatten)]
    seed: SeedOption,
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
    let tables = Tables::new(args.table.path.clone(), args.threads);
    if args.mine {
        let puzzles = own_mistakes(&args, &tables)?;
        if puzzles.is_empty() && !args.json.wanted {
            let is_narrowed = args.theme.is_some() || args.difficulty.is_some() || args.rules.named().is_some();
            let kind = if is_narrowed { " of that kind" } else { "" };
            return output::line(format_args!(
                "No mistake of yours{kind} is waiting. Play a game, or try ur puzzles for new ones."
            ));
        }
        return offer(&args, puzzles.len().min(args.count as usize), puzzles.into_iter().map(Ok));
    }
    let (rules, seed, job) = (args.rules.get(), args.seed.get()?, args.threads.job());
    let all = Puzzles::new(rules, seed.clone(), tables.win_chances(rules)?)?;
    let mut wanted = all.with_theme(args.theme).with_difficulty(args.difficulty);
    offer(&args, args.count as usize, std::iter::repeat_with(|| Ok(wanted.find(&job)?)))?;
    if !args.seed.is_given() {
        output::note(format_args!("The seed was {}.", seed_text(&seed)));
    }
    Ok(())
}

fn offer(args: &Args, count: usize, puzzles: impl Iterator<Item = Result<Puzzle>>) -> Result<()> {
    let mut puzzles = puzzles.take(count);
    if args.json.wanted {
        args.style.note_unused("with --json");
        return puzzles.try_for_each(|puzzle| output::line(puzzle?.to_json()));
    }
    let mut solver = Solver::new(args.style.get(), count);
    for puzzle in puzzles {
        let puzzle = puzzle?;
        let Some(was_right) = solver.pose(&puzzle)? else { break };
        if args.mine {
            note_if_failed(profile::update(|profile| profile.note(puzzle.decision(), was_right)))?;
        }
    }
    solver.finish()
}

/// Those with one clear answer first, and otherwise the longest waiting.
fn own_mistakes(args: &Args, tables: &Tables) -> Result<Vec<Puzzle>> {
    let games = kept::reviewed(tables, args.threads)?;
    let mistakes: Vec<_> = games.iter().flat_map(|game| Puzzle::mistakes_in(&game.review, game.side)).collect();
    let mut profile = profile::load().unwrap_or_default();
    mistakes.iter().for_each(|mistake| profile.recall(*mistake));
    if !mistakes.is_empty() && !args.json.wanted {
        // They are to outlast the games that they come from.
        note_if_failed(profile::update(|kept| mistakes.iter().for_each(|mistake| kept.recall(*mistake))))?;
    }
    let mut puzzles = Vec::new();
    for &decision in profile.waiting() {
        let rules = decision.position.rules();
        if args.rules.named().is_none_or(|named| named == rules) {
            puzzles.push(Puzzle::of(decision, &tables.win_chances(rules)?, &args.threads.job())?);
        }
    }
    puzzles.retain(|puzzle| args.theme.is_none_or(|theme| puzzle.theme() == Some(theme)));
    puzzles.retain(|puzzle| args.difficulty.is_none_or(|difficulty| puzzle.difficulty() == difficulty));
    puzzles.sort_by_key(|puzzle| !puzzle.is_clear());
    Ok(puzzles)
}

fn note_if_failed(kept: Result<()>) -> Result<()> {
    if let Err(Failure::Message(cause)) = &kept {
        output::note(format_args!("Your progress is not kept: {cause}."));
        return Ok(());
    }
    kept
}
