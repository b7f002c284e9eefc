//! `ur solve`.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use serde_json::json;
use ur_core::{Error, files, solver::Table};

use crate::{
    failure::{Failure, Result},
    options::{Json, RulesOption, Threads},
    output::{self, grouped},
    paths::Inputs,
    progress,
    tables::state_cost,
};

/// Compute the win chance of every position, or check or convert such a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur solve
  ur solve --rules pieces=3 --out three.table
  ur solve --verify --table three.table
  ur solve --table three.table --out three.rgu")]
pub struct Args {
    /// Write the table here instead of the cache; a name that ends in .rgu gets RoyalUr.net's format
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Read this table, ours or an .rgu file, instead of solving
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Copy this table, ours or an .rgu file, into the cache (or to --out) instead of solving
    #[arg(long, value_name = "FILE", conflicts_with = "table")]
    import: Option<PathBuf>,
    /// Check the table against its checksum and the defining equation; one that exists is not solved again
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: Args) -> Result<()> {
    let started = Instant::now();
    if args.out.as_deref().is_some_and(output::is_stdout) {
        return Err(Failure::new("a table is not written to the standard output; name a file after --out"));
    }
    if let Some(out) = &args.out {
        Inputs::default().with("table", args.table.as_ref().or(args.import.as_ref())).require_apart(out)?;
    }
    let (table, destination) = open_or_solve(&args)?;
    let verify = || progress::watched("Verifying", args.threads, |job| table.verify(job));
    let largest_error = args.verify.then(verify).transpose()?;
    if let Some(path) = &destination {
        progress::watched("Writing", args.threads, |job| {
            if is_rgu(path) { table.save_rgu(path, job) } else { table.save_watched(path, job) }
        })?;
    }
    let file = destination.as_deref().or(args.table.as_deref()).or(table.path());
    let file = file.map(|path| path.display().to_string());
    if args.json.wanted {
        return output::line(json!({
            "rules": table.rules().to_string(), "positions": table.positions(),
            "first_mover_wins": table.first_mover_wins(), "file": file, "verified": args.verify,
            "largest_error": largest_error, "seconds": started.elapsed().as_secs_f64(),
        }));
    }
    output::line(format_args!("{}: {} positions", table.rules().short_form(), grouped(table.positions())))?;
    output::line(format_args!("The first mover wins {:.4}% under perfect play.", 100.0 * table.first_mover_wins()))?;
    if let Some(error) = largest_error {
        output::line(format_args!("Verified: every value is within {error:.1e} of the defining equation."))?;
    }
    if let Some(file) = file {
        output::line(format_args!("The table is in {file}."))?;
    }
    Ok(())
}

/// The table, and where it has yet to be written.
fn open_or_solve(args: &Args) -> Result<(Table, Option<PathBuf>)> {
    let rules = args.rules.get();
    if let Some(path) = &args.import {
        let table = open(path, args)?;
        let destination = args.out.clone().map_or_else(|| place_in_cache(&table), Ok)?;
        return Ok((table, Some(destination)));
    }
    match (&args.table, &args.out) {
        (Some(path), out) => Ok((open(path, args)?, out.clone())),
        (None, Some(out)) if args.verify && out.exists() => Ok((open(out, args)?, None)),
        (None, Some(out)) => {
            if is_rgu(out) {
                Table::check_rgu_rules(rules)?;
            }
            files::check_writable(out)?;
            state_cost(rules, args.threads);
            Ok((progress::watched("Solving", args.threads, |job| Table::solve(rules, job))?, Some(out.clone())))
        }
        // The cache would quietly replace a damaged table, which is what a check is meant to find.
        (None, None) if args.verify && Table::cache_path(rules)?.exists() => {
            Ok((Table::open_for(Table::cache_path(rules)?, rules)?, None))
        }
        (None, None) => {
            if !Table::is_cached(rules) {
                state_cost(rules, args.threads);
            }
            Ok((progress::watched("Solving", args.threads, |job| Table::cached(rules, job))?, None))
        }
    }
}

fn is_rgu(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rgu"))
}

fn open(path: &Path, args: &Args) -> Result<Table> {
    let table = Table::open(path)?;
    args.rules.require_same(table.rules(), path)?;
    Ok(table)
}

/// The table's path in the cache, once it is known to be writable.
fn place_in_cache(table: &Table) -> Result<PathBuf> {
    let path = Table::cache_path(table.rules())?;
    let advise = |error: Error| error.with_advice("set UR_CACHE_DIR to a folder that you can write to");
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|cause| advise(Error::io("create", folder, cause)))?;
    }
    files::check_writable(&path).map_err(advise)?;
    Ok(path)
}
