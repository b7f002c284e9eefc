//! `ur analyse`.

mod report;

use std::time::{Duration, Instant};

use ur_core::{Analysis, Decision, Job, Player, Position, Roll, ValueKind, WinChances, coach::Explanation};

use crate::{
    failure::{Failure, Result},
    lines::Lines,
    options::{Json, RulesOption, TableOption, Threads, position_words},
    output,
    players::PlayerOption,
    position_list::{self, Given, Parser},
    tables::Tables,
};

/// Rank the moves of a position, or of many
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur analyse '2d1xx2/8/2l1xx2 l 6 0 6 0' --roll 2 --explain
  ur analyse - --player level:4 --json < positions.txt")]
pub struct Args {
    /// A position, or - to read lines of POSITION ROLL from the standard input [default: the start]
    #[arg(value_name = "POSITION")]
    position: Vec<String>,
    /// The roll to play [default: each that the dice can give]
    #[arg(long, allow_negative_numbers = true)]
    roll: Option<Roll>,
    /// Say why each move is good or bad
    #[arg(long)]
    explain: bool,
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
    let mut rolls = Rolls { option: args.roll.map(|roll| rules.check_roll(roll)).transpose()?, overruled: false };
    let parser = if player.spec().level().is_some() { Parser::classic(rules) } else { Parser::new(rules) };
    // A position is read before the player is readied, which may take a solve.
    let given = match &args.position[..] {
        [dash] if dash == "-" => None,
        [] => Some((Position::start(rules), None)),
        words => Some(position_list::plain(position_words(&words.join(" ")), &parser)?),
    };
    let tables = Tables::new(args.table.path, args.threads);
    tables.prepare(&player, rules)?;
    let explainer = match player.spec().value_kind(rules) {
        _ if !args.explain => Explainer::None,
        ValueKind::WinChance => Explainer::Player,
        _ => Explainer::Coach(tables.win_chances(rules)?),
    };
    let job = args.threads.job();
    let mut analyst = Analyst { batch: job.threads(), player, explainer, job, json: args.json.wanted };
    let Some(given) = given else {
        return position_list::read(Lines::of_stdin()?, &parser, |given| analyst.answer(&rolls.decisions(given)));
    };
    let decisions = rolls.decisions(&[given]);
    if analyst.json {
        return analyst.answer(&decisions);
    }
    output::line(format_args!("{}, by {}", decisions[0].position, analyst.player))?;
    if matches!(analyst.explainer, Explainer::Coach(_)) {
        output::line("The reasons go by win chances, so they may disagree with its order.")?;
    }
    for (decision, analysis) in decisions.iter().zip(analyst.player.analyse_many(&decisions, &analyst.job)?) {
        output::print(report::table(decision, &analysis, analyst.explain(*decision, &analysis)?.as_ref()))?;
    }
    Ok(())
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

/// A position that comes without a roll takes that of `--roll`, or else each that the dice can give.
struct Rolls {
    option: Option<Roll>,
    /// Whether the user has been told of a position with another roll.
    overruled: bool,
}

impl Rolls {
    fn decisions(&mut self, given: &[Given]) -> Vec<Decision> {
        let mut decisions = Vec::new();
        for &(position, own) in given {
            if !self.overruled && own.zip(self.option).is_some_and(|(own, option)| own != option) {
                output::note_unused("--roll", "on a position that comes with its own roll");
                self.overruled = true;
            }
            match own.or(self.option) {
                Some(roll) => decisions.push(Decision::new(position, roll)),
                None => decisions.extend(position.rules().chances().map(|(roll, _)| Decision::new(position, roll))),
            }
        }
        decisions
    }
}

/// Whose win chances the reasons go by.
enum Explainer {
    None,
    Player,
    /// For a player that has none, and whose own ranking may be wrong.
    Coach(WinChances),
}

struct Analyst {
    player: Player,
    explainer: Explainer,
    job: Job<'static>,
    json: bool,
    /// How many decisions to take on at once.
    batch: usize,
}

impl Analyst {
    fn explain(&self, decision: Decision, analysis: &Analysis) -> Result<Option<Explanation>> {
        Ok(match &self.explainer {
            Explainer::None => None,
            Explainer::Player => Explanation::of_analysis(decision, analysis, true),
            Explainer::Coach(chances) => Some(Explanation::of(decision, chances, &self.job)?),
        })
    }

    /// Writes a line for each decision, and in text any reasons under it.
    fn answer(&mut self, mut decisions: &[Decision]) -> Result<()> {
        let write = if self.json { report::json_line } else { report::text_line };
        while !decisions.is_empty() {
            let (batch, rest) = decisions.split_at(self.batch.min(decisions.len()));
            let (started, mut text) = (Instant::now(), String::new());
            for (decision, analysis) in batch.iter().zip(self.player.analyse_many(batch, &self.job)?) {
                write(&mut text, decision, &analysis, self.explain(*decision, &analysis)?.as_ref())
                    .expect("a string takes any text");
            }
            if batch.len() == self.batch && started.elapsed() < BATCH_TIME {
                self.batch *= 2;
            }
            output::verbatim(text)?;
            decisions = rest;
        }
        Ok(())
    }
}
