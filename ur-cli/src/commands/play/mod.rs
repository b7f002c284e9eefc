//! `ur play`.
//!
//! A [`Session`] holds the game, [`dialogue`] carries out what the person asks, and [`view`] says what there is to
//! show. None of them knows a terminal. The two front ends are [`typed`], which prints and reads lines, and
//! [`full_screen`].

mod advice;
mod consent;
mod dialogue;
mod full_screen;
mod layout;
mod narration;
mod opponent;
mod request;
mod saving;
mod session;
mod terminal;
mod tutor;
mod typed;
mod view;
mod welcome;

use std::{
    io::{self, IsTerminal},
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    time::Duration,
};

use ur_core::{Dice, Game, Player, Position, Seed, Side, review::Grade};

use crate::{
    autosave,
    failure::{Failure, Result},
    interrupt::Deferral,
    options::{RulesOption, SeedOption, StyleOptions, TableOption, Threads, has_screen, position_words},
    output,
    players::PlayerOption,
    profile,
    save_file::SaveFile,
    setup::Setup,
    tables::Tables,
};
use advice::Advice;
use opponent::Opponent;
use saving::Saver;
use session::Session;
use tutor::Tutor;

/// Play a game against the program or another person
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur play --player skill:3 --tutor
  ur play --two-players --real-dice --save game.ur
  ur play --resume game.ur --turn 12

Type help during a game for the rules and the commands.")]
pub struct Args {
    #[command(flatten)]
    player: PlayerOption,
    /// Your side, light or dark [default: light, or the side to move in a resumed game]
    #[arg(long)]
    side: Option<Side>,
    /// Two people share the keyboard
    #[arg(long, aliases = ["two-people", "hotseat"], conflicts_with_all = ["player", "budget", "side"])]
    two_players: bool,
    /// Who starts, light or dark [default: the dice decide; light with real dice]
    #[arg(long, value_name = "SIDE")]
    first: Option<Side>,
    /// Start from this position
    #[arg(long)]
    position: Option<String>,
    /// Throw real dice, and type in each roll
    #[arg(long, conflicts_with = "seed")]
    real_dice: bool,
    /// Continue a saved game [default: the last one played on a terminal]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["first", "position"])]
    resume: Option<Option<PathBuf>>,
    /// Play on from this turn of the resumed game, as a review numbers them
    #[arg(long, value_name = "N", requires = "resume")]
    turn: Option<u64>,
    /// Stop before a mistake of this grade or worse: doubtful, bad or very-bad [default: bad]
    #[arg(long, value_name = "GRADE", value_parser = tutor::grade_named)]
    tutor: Option<Option<Grade>>,
    /// Save the game here after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show the chance of winning as the game goes
    #[arg(long)]
    chances: bool,
    /// Print and read plain lines, even on a terminal
    #[arg(long)]
    typed: bool,
    /// How long the screen rests on each of the program's turns [default: 0.8]
    #[arg(long, value_name = "SECONDS", value_parser = pace, allow_negative_numbers = true)]
    pace: Option<Duration>,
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
}

impl Args {
    /// Whether it leaves the game and the opponent to the program. Any other command means the same for everyone.
    fn is_casual(&self) -> bool {
        let names_a_game =
            self.resume.is_some() || self.position.is_some() || self.first.is_some() || self.seed.is_given();
        !(names_a_game || self.player.is_given() || self.two_players || self.real_dice)
    }
}

const USUAL_PACE: Duration = Duration::from_millis(800);

fn pace(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=60.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("the pace is 0 to 60 seconds")
}

pub fn run(args: Args) -> Result<()> {
    let interactive = io::stdin().is_terminal();
    let usual_opponent = match (interactive && args.is_casual()).then(profile::load).flatten().map(|it| it.opponent) {
        Some(Some(name)) => Player::for_visitor(&name, args.rules.get())
            .inspect_err(|error| output::note(format_args!("Your usual opponent is not used: {error}.")))
            .ok(),
        Some(None) if io::stdout().is_terminal() => match welcome::greet(args.rules.get(), args.style.get())? {
            None => return Ok(()),
            chosen => chosen,
        },
        _ => None,
    };
    let mut session = begin(&args, usual_opponent, interactive)?;
    let _deferral = Deferral::begin().with_hangup();
    let front_end = || {
        if interactive && has_screen() && !args.typed {
            full_screen::play(&mut session, args.pace.unwrap_or(USUAL_PACE))
        } else {
            if args.pace.is_some_and(|pace| !pace.is_zero()) {
                output::note_unused("--pace", "on a game in plain lines");
            }
            typed::play(&mut session)
        }
    };
    // The game is saved however play ends, even by a bug.
    let ended = panic::catch_unwind(AssertUnwindSafe(front_end));
    let printed = output::print(session.leave());
    match ended {
        Ok(played) => played.and(printed),
        Err(cause) => panic::resume_unwind(cause),
    }
}

fn begin(args: &Args, usual_opponent: Option<Player>, interactive: bool) -> Result<Session> {
    let seed = args.seed.get()?;
    let resumed = match &args.resume {
        None => None,
        Some(None) => Some(SaveFile::read(&autosave::latest(autosave::UR, "--resume")?)?),
        Some(Some(path)) => Some(SaveFile::read(path)?),
    };
    // What was not asked for anew stays as it was.
    let earlier = resumed.as_ref().map(|file| Setup::read_beside(file.path())).unwrap_or_default();
    let real_dice = args.real_dice || (earlier.real_dice && !args.seed.is_given());
    let game = match &resumed {
        Some(file) => {
            let whole = resumed_game(file, args, real_dice)?;
            if let Some(turn) = args.turn { session::rewound(&whole, turn)? } else { whole }
        }
        None => new_game(args, &seed)?,
    };
    let tables = Tables::new(args.table.path.clone().or(earlier.table), args.threads).without_costs();
    let named = args.player.named()?.or(usual_opponent);
    let opponent = if args.two_players || (earlier.two_players && named.is_none() && args.side.is_none()) {
        None
    } else {
        let side_to_move = game.side().filter(|_| resumed.is_some());
        let person = args.side.or(earlier.side).or(side_to_move).unwrap_or(Side::Light);
        let player = match named {
            Some(player) => player,
            None => earlier.player.as_deref().unwrap_or("expert").parse()?,
        };
        if let Some(cost) = tables.long_solve_for(&player, game.rules()) {
            args.save.as_deref().map_or(Ok(()), |path| saving::file_for(&game, path).map(drop))?;
            consent::require(cost, interactive)?;
        }
        tables.prepare(&player, game.rules())?;
        Some(Opponent { side: person.other(), player })
    };
    let mut advice = Advice::new(game.rules(), tables, args.threads)?;
    if args.chances {
        advice.toggle_chances()?;
    }
    let stops_at = args.tutor.map(|grade| grade.unwrap_or(tutor::USUAL_GRADE)).or(earlier.tutor);
    if stops_at.is_some() {
        advice.win_chances()?;
    }
    // This comes last because it writes the file of `--save`, which a refused command must leave alone.
    let saver = Saver::new(&game, resumed.filter(|_| args.turn.is_none()), args.save.as_deref(), interactive)?;
    if args.seed.is_given() && game.seed().is_some_and(|own| *own != seed) {
        output::note_unused("--seed", "on a resumed game that has its own");
    }
    let dice_seed = if real_dice { None } else { Some(seed) };
    let mut session = Session::new(game, dice_seed, opponent, advice, saver, args.style.get(), interactive);
    session.tutor = Tutor::new(stops_at);
    session.is_replay = args.turn.is_some() || earlier.is_replay;
    session.has_usual_opponent = interactive && args.is_casual();
    Ok(session)
}

fn new_game(args: &Args, seed: &Seed) -> Result<Game> {
    let rules = args.rules.get();
    let position = args.position.as_deref().map(|text| Position::parse(&position_words(text).join(" "), rules));
    let start = match position.transpose()? {
        Some(position) if position.is_won() => return Err(Failure::new(format_args!("'{position}' is already won"))),
        Some(position) => position,
        None if args.first.is_none() && !args.real_dice => return Ok(Game::new(rules, seed.clone())),
        None => Position::start(rules),
    };
    let dice = if args.real_dice { Dice::Given(Vec::new()) } else { Dice::Seeded(seed.clone()) };
    Ok(Game::from_position(start.with_side(args.first.unwrap_or(start.side())), dice)?)
}

fn resumed_game(file: &SaveFile, args: &Args, real_dice: bool) -> Result<Game> {
    let game = Game::from_bytes(file.content()).map_err(|error| error.at(file.path().display()))?;
    args.rules.require_same(game.rules(), file.path())?;
    if !real_dice {
        return Ok(game);
    }
    // Without its seed, the game waits for each roll to be typed.
    let mut record = game.to_record();
    record.seed = None;
    record.opening = 0;
    Ok(record.replay()?)
}
