//! From the options to the dataset, and to its metadata.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
    str::FromStr,
};

use serde_json::Value;
use ur_core::{
    Player, PlayerKind, Seed,
    dataset::{Column, Dataset, Form, MetadataValue, Method, Schema},
};

use super::{format::Format, parts::Metadata, positions};
use crate::{
    failure::{Failure, Result},
    options::{RulesOption, TableOption, Threads},
    output::{self, grouped},
    paths::Inputs,
    players::PlayerOption,
    tables::Tables,
};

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
    fn seed(&self, stopped_seed: Option<&str>) -> Result<Seed> {
        match (&self.seed, stopped_seed) {
            (Some(given), _) => Ok(Seed::new(given.as_encoded_bytes())?),
            (None, Some(stopped)) => Ok(Seed::new(stopped)?),
            (None, None) if self.shard.is_some_and(|shard| shard.count > 1) => {
                Err(Failure::new("--shard needs --seed, so that all the shards are of the same games"))
            }
            (None, None) => Ok(Seed::random()?),
        }
    }

    /// The games or the given positions.
    fn source(&self, stopped_seed: Option<&str>) -> Result<Dataset> {
        let rules = self.rules.get();
        Ok(match &self.positions {
            Some(path) => Dataset::of_positions(rules, positions::read(path, rules)?)?,
            None => {
                let games = self.games.expect("it is required without positions");
                Dataset::of_games(rules, games, self.seed(stopped_seed)?)?
            }
        })
    }

    /// The player that was named, or else `perfect` for a table that neither light nor dark plays with.
    fn labeller(&self, light: &Player, dark: &Player) -> Result<Player> {
        if let Some(named) = self.player.named()? {
            return Ok(named);
        }
        let plays_with_table = light.spec().needs_table() || dark.spec().needs_table();
        Ok(if self.table.path.is_some() && !plays_with_table { "perfect" } else { "expectimax:8" }.parse()?)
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
    pub columns: Vec<Column>,
    /// The dataset's, and `format`.
    pub metadata: BTreeMap<&'static str, MetadataValue>,
    /// The labeller, light and dark. Each shares its table with its copy in the dataset.
    players: [Player; 3],
}

impl Recipe {
    pub fn new(options: &Options, format: Format, stopped_seed: Option<&str>) -> Result<Self> {
        let (light, dark) = (options.light.parse()?, options.dark.parse()?);
        let players = [options.labeller(&light, &dark)?, light, dark];
        let [labeller, light, dark] = players.clone();
        let shard = options.shard.unwrap_or(Shard { number: 1, count: 1 });
        let method = match options.method.as_str() {
            "search" => Method::Search,
            "sweep" => Method::Sweep,
            _ => Method::Auto,
        };
        let dataset = options
            .source(stopped_seed)?
            .labelled_by(labeller)
            .played_by(light, dark)
            .with_forced_moves(options.forced)
            .with_duplicates(options.keep_duplicates)
            .with_method(method)
            .shard(shard.number - 1, shard.count)?;
        let schema = Schema::new(if options.raw { Form::Raw } else { Form::Kaggle }).with_extra_columns(options.extra);
        let mut metadata = dataset.metadata(schema);
        metadata.insert("format", MetadataValue::Text(format.name().into()));
        Ok(Self { dataset, columns: schema.columns(), metadata, players })
    }

    pub fn metadata_as_text(&self) -> Metadata {
        self.metadata.iter().map(|(key, value)| (key.to_string(), value.to_string())).collect()
    }

    pub fn metadata_as_json(&self) -> Value {
        let to_json = |value: &MetadataValue| match value {
            MetadataValue::Number(number) => Value::from(*number),
            MetadataValue::Boolean(boolean) => Value::from(*boolean),
            MetadataValue::Bytes(bytes) => Value::from(bytes.as_slice()),
            text => Value::from(text.to_string()),
        };
        self.metadata.iter().map(|(&key, value)| (key, to_json(value))).collect()
    }

    /// Fails if the output would replace a file that is read.
    pub fn refuse_to_overwrite(&self, options: &Options, out: &Path) -> Result<()> {
        let inputs = Inputs::default().with("list of positions", options.positions.as_ref());
        let inputs = inputs.with_table(options.table.path.as_deref(), options.rules.get());
        self.players.iter().fold(inputs, Inputs::with_player).require_apart(out)
    }

    /// Hands the players their table, which may take a solve. Returns the files that they read, each with its reader.
    pub fn ready(&self, options: &Options, threads: Threads) -> Result<Vec<(&'static str, PathBuf)>> {
        let rules = self.dataset.rules();
        if options.table.path.is_some() && !self.players.iter().any(|player| player.needs_table(rules)) {
            return Err(Failure::new("--table is for the player perfect, who neither labels nor plays here"));
        }
        let has_expectimax = self.players.iter().any(|player| player.spec().kind() == PlayerKind::Expectimax);
        if options.method != "auto" && !has_expectimax {
            output::note_unused("--method", "without the player expectimax");
        }
        let needs_table = self.players.iter().any(|player| player.needs_table(rules));
        let tables = Tables::new(options.table.path.clone(), threads);
        tables.prepare_all(&self.players.each_ref(), rules)?;

        let own = ["--player", "--light", "--dark"].into_iter().zip(&self.players);
        let own = own.filter_map(|(option, player)| Some((option, player.spec().file()?.to_owned())));
        let found = needs_table.then(|| tables.table(rules)).transpose()?;
        let table = tables.named.clone().or_else(|| Some(found?.path()?.to_owned()));
        Ok(own.chain(table.map(|path| ("perfect", path))).collect())
    }

    pub fn plays_games(&self) -> bool {
        self.metadata.contains_key("games")
    }

    /// Such as `1,000 games` or `1 position`.
    pub fn amount(&self, count: u64) -> String {
        let unit = if self.plays_games() { "game" } else { "position" };
        format!("{} {unit}{}", grouped(count), if count == 1 { "" } else { "s" })
    }
}
