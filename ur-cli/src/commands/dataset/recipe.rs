//! From the options to the dataset, and to the description that a resumed run must match.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    str::FromStr,
};

use serde_json::{Map, Value, json};
use ur_core::{
    Player, Position, Roll, Seed,
    dataset::{Dataset, Form, Method, Schema},
};

use super::{format::Format, positions};
use crate::{
    failure::{Failure, Result},
    options::{RulesOption, TableOption, Threads, seed_text},
    output::grouped,
    players::PlayerOption,
    tables::Tables,
};

/// Everything that decides a file's content, by name.
pub type Description = Map<String, Value>;

#[derive(clap::Args)]
#[group(id = "recipe")]
pub struct Options {
    /// How many games to play; 30000 make about as many rows as the original has
    #[arg(long, value_name = "N", required_unless_present = "positions", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Dataset::SIZE_MAX))]
    games: Option<u64>,
    /// Label these instead: lines of POSITION or POSITION ROLL, or a table with such columns; - is the standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["games", "seed", "light", "dark"])]
    positions: Option<PathBuf>,
    /// Any text; the same seed gives the same games [default: a stopped run's, or else drawn at random, and reported]
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    seed: Option<OsString>,
    #[command(flatten)]
    player: PlayerOption,
    /// Who plays light in the games
    #[arg(long, value_name = "PLAYER", default_value = "random")]
    light: String,
    /// Who plays dark in the games
    #[arg(long, value_name = "PLAYER", default_value = "random")]
    dark: String,
    /// Also write a row for a roll that has only one legal move
    #[arg(long)]
    forced: bool,
    /// Write a position's rows every time that it comes up
    #[arg(long)]
    keep_duplicates: bool,
    /// Write the 11 raw columns instead of the 31 of the Kaggle file
    #[arg(long)]
    raw: bool,
    /// Add the columns position, move, origin, target, captures, rosette, game_number and ply
    #[arg(long)]
    extra: bool,
    /// Write only part I of N, counting from 1; the parts end to end are the whole. 0 is another name for N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How expectimax finds its values; the rows are the same
    #[arg(long, default_value = "auto", value_parser = ["auto", "search", "sweep"])]
    method: String,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    table: TableOption,
}

impl Options {
    /// The seed that was given, or else that of the stopped run, or else a fresh one.
    fn seed(&self, stopped: Option<&Description>) -> Result<Seed> {
        match (&self.seed, stopped.and_then(|stopped| stopped.get("seed")?.as_str())) {
            (Some(given), _) => Ok(Seed::new(given.as_encoded_bytes())?),
            (None, Some(stopped)) => Ok(Seed::new(stopped)?),
            (None, None) if self.shard.is_some_and(|shard| shard.count > 1) => {
                Err(Failure::new("--shard needs --seed, so that all the shards are of the same games"))
            }
            (None, None) => Ok(Seed::random()?),
        }
    }
}

#[derive(Clone, Copy)]
struct Shard {
    /// From 1.
    number: u64,
    count: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.trim().parse().ok().zip(n.trim().parse().ok()));
        match numbers {
            // Job arrays count from 0 or from 1, and this way both make every shard once.
            Some((0, count @ 1..)) => Ok(Self { number: count, count }),
            Some((number @ 1.., count)) if number <= count => Ok(Self { number, count }),
            _ => Err("a shard is I/N with I from 1 to N, such as 2/8"),
        }
    }
}

pub struct Recipe {
    pub dataset: Dataset,
    pub schema: Schema,
    pub description: Description,
    /// The labeller, light and dark. Each shares its table with its copy in the dataset.
    players: [Player; 3],
}

impl Recipe {
    pub fn new(options: &Options, format: Format, stopped: Option<&Description>) -> Result<Self> {
        let labeller = options.player.named()?.map_or_else(|| default_labeller(options).parse(), Ok)?;
        let players = [labeller, options.light.parse()?, options.dark.parse()?];
        let [labeller, light, dark] = players.clone();
        let shard = options.shard.unwrap_or(Shard { number: 1, count: 1 });
        let form = if options.raw { Form::Raw } else { Form::Kaggle };
        let (dataset, mut description) = source(options, [&light, &dark], stopped)?;
        description.extend(described(json!({
            "version": env!("CARGO_PKG_VERSION"), "rules": dataset.rules().to_string(), "player": labeller.name(),
            "forced": options.forced, "keep_duplicates": options.keep_duplicates,
            "format": format.name(), "form": form.name(), "extra": options.extra,
            "shard": format!("{}/{}", shard.number, shard.count),
        })));
        let method = match options.method.as_str() {
            "search" => Method::Search,
            "sweep" => Method::Sweep,
            _ => Method::Auto,
        };
        let dataset = dataset
            .labelled_by(labeller)
            .played_by(light, dark)
            .with_forced_moves(options.forced)
            .with_duplicates(options.keep_duplicates)
            .with_method(method)
            .shard(shard.number - 1, shard.count)?;
        Ok(Self { dataset, schema: Schema::new(form).with_extra_columns(options.extra), description, players })
    }

    /// Fails if the output would replace a file that is read.
    pub fn refuse_to_overwrite(&self, options: &Options, out: &Path) -> Result<()> {
        let Ok(target) = fs::canonicalize(out) else { return Ok(()) };
        let named = [&options.positions, &options.table.path].into_iter().flatten().map(PathBuf::as_path);
        let mut inputs = named.chain(self.players.iter().flat_map(files_of));
        if inputs.any(|input| fs::canonicalize(input).is_ok_and(|input| input == target)) {
            return Err(Failure::new(format_args!("{} is an input, so it cannot be the output too", out.display())));
        }
        Ok(())
    }

    /// Hands the players their table, which may take a solve.
    pub fn ready(&self, options: &Options, threads: Threads) -> Result<()> {
        let rules = self.dataset.rules();
        if options.table.path.is_some() && !self.players.iter().any(|player| player.needs_table(rules)) {
            return Err(Failure::new("--table is for the player perfect, who neither labels nor plays here"));
        }
        let tables = Tables::new(options.table.path.clone(), threads);
        self.players.iter().try_for_each(|player| tables.prepare(player, rules))
    }

    pub fn plays_games(&self) -> bool {
        self.description.contains_key("games")
    }

    /// Such as `1,000 games` or `1 position`.
    pub fn amount(&self, count: u64) -> String {
        let unit = if self.plays_games() { "game" } else { "position" };
        format!("{} {unit}{}", grouped(count), if count == 1 { "" } else { "s" })
    }
}

/// What the `file=` in a player's name may be. A path can hold commas, and another option can follow it.
fn files_of(player: &Player) -> impl Iterator<Item = &Path> {
    let rest = player.name().split_once(",file=").map_or("", |(_, rest)| rest);
    rest.match_indices(',').map(|(end, _)| &rest[..end]).chain([rest]).map(Path::new)
}

/// A table that no player of the games could use is meant for the labels.
fn default_labeller(options: &Options) -> &'static str {
    let plays_perfectly = [&options.light, &options.dark].iter().any(|name| name.eq_ignore_ascii_case("perfect"));
    if options.table.path.is_some() && !plays_perfectly { "perfect" } else { "expectimax:8" }
}

/// The games or the given positions.
fn source(options: &Options, players: [&Player; 2], stopped: Option<&Description>) -> Result<(Dataset, Description)> {
    let rules = options.rules.get();
    if let Some(path) = &options.positions {
        let given = positions::read(path, rules)?;
        let description = described(json!({ "positions": given.len(), "positions_crc32": checksum(&given) }));
        return Ok((Dataset::of_positions(rules, given)?, description));
    }
    let (games, seed) = (options.games.expect("it is required without positions"), options.seed(stopped)?);
    let [light, dark] = players.map(Player::name);
    let mut description = described(json!({ "games": games, "seed": seed_text(&seed), "light": light, "dark": dark }));
    if str::from_utf8(seed.as_bytes()).is_err() {
        description.insert("seed_bytes".into(), seed.as_bytes().into());
    }
    Ok((Dataset::of_games(rules, games, seed)?, description))
}

fn described(object: Value) -> Description {
    serde_json::from_value(object).expect("an object")
}

fn checksum(given: &[(Position, Option<Roll>)]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for (position, roll) in given {
        hasher.update(&position.code().to_le_bytes());
        hasher.update(&[roll.map_or(u8::MAX, Roll::steps)]);
    }
    hasher.finalize()
}
