//! `ur analyse`.

mod report;

use std::{
    io,
    time::{Duration, Instant},
};

use ur_core::{Board, Decision, Job, Player, Position, Roll, Rules};

use crate::{
    failure::{Failure, Result},
    lines::Lines,
    options::{Json, RulesOption, TableOption, Threads, position_words},
    output,
    players::PlayerOption,
    position_list::{self, Given},
    tables::Tables,
};

/// Rank the moves of a position, or of many
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur analyse '2d1xx2/8/2l1xx2 l 6 0 6 0' --roll 2
  ur analyse - --player level:4 --json < positions.txt")]
pub struct Args {
    /// A position, or - to read lines of POSITION ROLL from the standard input [default: the start]
    #[arg(value_name = "POSITION")]
    position: Vec<String>,
    /// The roll to play [default: each that the dice can give]
    #[arg(long, allow_negative_numbers = true)]
    roll: Option<Roll>,
    #[command(flatten)]
    player: PlayerOption,
    #[command(flatten)]
    table: TableOption,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
}

/// Answers are written about this often, however slow or fast the player.
const BATCH_TIME: Duration = Duration::from_millis(200);

pub fn run(args: Args) -> Result<()> {
    let (rules, player) = (args.rules.get(), player(&args)?);
    // The classic levels have always taken pieces that are off their route.
    let asker = Asker { rules, roll: args.roll, strays: player.spec().level().is_some() };
    // A position is read before the player is readied, which may take a solve.
    let given = match &args.position[..] {
        [dash] if dash == "-" => None,
        [] => Some(asker.decisions((Position::start(rules), None))),
        words => {
            Some(asker.decisions(position_list::plain(position_words(&words.join(" ")), &|text| asker.position(text))?))
        }
    };
    Tables::new(args.table.path, args.threads).prepare(&player, rules)?;
    let job = args.threads.job();
    let mut analyst = Analyst { batch: job.threads(), player, job, json: args.json.wanted };
    match given {
        Some(decisions) if analyst.json => analyst.answer(&decisions),
        Some(decisions) => {
            output::line(format_args!("{}, by {}", decisions[0].position, analyst.player))?;
            let analyses = analyst.player.analyse_many(&decisions, &analyst.job)?;
            decisions.iter().zip(&analyses).try_for_each(|(asked, found)| output::print(report::table(asked, found)))
        }
        None => stream(&asker, &mut analyst),
    }
}

fn player(args: &Args) -> Result<Player> {
    match (args.player.named()?, &args.table.path) {
        (Some(player), Some(_)) if !player.needs_table(args.rules.get()) => {
            Err(Failure::new(format_args!("--table is for the player perfect, not for {player}")))
        }
        (Some(player), _) => Ok(player),
        (None, Some(_)) => Ok("perfect".parse()?),
        (None, None) => Ok(Player::default_for(args.rules.get())),
    }
}

/// Answers every line before a bad one, and then stops.
fn stream(asker: &Asker, analyst: &mut Analyst) -> Result<()> {
    let parse = |text: &str| asker.position(text);
    let mut reader = position_list::Reader::new(&parse);
    for lines in Lines::new(io::stdin().lock()) {
        let mut decisions = Vec::new();
        let read = lines?.into_iter().try_for_each(|(number, line)| {
            decisions.extend(reader.take(number, line)?.into_iter().flat_map(|given| asker.decisions(given)));
            Ok::<(), ur_core::Error>(())
        });
        analyst.answer(&decisions)?;
        read?;
    }
    Ok(reader.finish().map(drop)?)
}

/// Turns what the user gives into decisions.
struct Asker {
    rules: Rules,
    /// The roll for a position that comes without one.
    roll: Option<Roll>,
    strays: bool,
}

impl Asker {
    fn position(&self, text: &str) -> ur_core::Result<Position> {
        let check = if self.strays { Position::from_board_with_strays } else { Position::from_board };
        check(&Board::parse(text)?, self.rules)
    }

    fn decisions(&self, (position, roll): Given) -> Vec<Decision> {
        match roll.or(self.roll) {
            Some(roll) => vec![Decision::new(position, roll)],
            None => self.rules.chances().map(|(roll, _)| Decision::new(position, roll)).collect(),
        }
    }
}

struct Analyst {
    player: Player,
    job: Job<'static>,
    json: bool,
    /// How many decisions to take on at once.
    batch: usize,
}

impl Analyst {
    /// Writes a line for each decision.
    fn answer(&mut self, mut decisions: &[Decision]) -> Result<()> {
        let write = if self.json { report::json_line } else { report::text_line };
        while !decisions.is_empty() {
            let (batch, rest) = decisions.split_at(self.batch.min(decisions.len()));
            let (started, mut text) = (Instant::now(), String::new());
            for (decision, analysis) in batch.iter().zip(self.player.analyse_many(batch, &self.job)?) {
                write(&mut text, decision, &analysis).expect("a string takes any text");
            }
            if batch.len() == self.batch && started.elapsed() < BATCH_TIME {
                self.batch *= 2;
            }
            output::print(text)?;
            decisions = rest;
        }
        Ok(())
    }
}
