//! `ur schnapsen play`: its options, and the reading of lines.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use schnapsen_core::{Game, Player, Seat};
use ur_core::{Error, Record, files::decode_text};

use super::{options::DealOptions, session::Session};
use crate::{
    failure::{Failure, Result},
    lines,
    options::StyleOptions,
    output::{self, on_one_line},
};

/// Play a match against the program
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur schnapsen play --player level:1
  ur schnapsen play --variant sixtysix --save match.txt
  ur schnapsen play --resume match.txt

Type help during a match for the rules and the commands.")]
pub struct PlayArgs {
    #[arg(long, default_value = "sampler:3", help = format!("Your opponent: {}", Player::NAMES.join(", ")))]
    player: String,
    /// Your seat, p1 or p2; p1 leads first [default: p1, or the seat to move in a resumed match]
    #[arg(long)]
    seat: Option<Seat>,
    /// Continue a saved match, and go on saving it there
    #[arg(long, value_name = "FILE", conflicts_with_all = ["variant", "no_final_claim", "seed"])]
    resume: Option<PathBuf>,
    /// Save the match in this new file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    deal: DealOptions,
    #[command(flatten)]
    style: StyleOptions,
}

pub fn run(args: PlayArgs) -> Result<()> {
    let opponent: Player = args.player.parse()?;
    let (game, phrase) = match &args.resume {
        Some(path) => (load(path)?, None),
        None => {
            let (seed, phrase) = args.deal.seed()?;
            (Game::new(args.deal.rules(), seed, Seat::P2), Some(phrase))
        }
    };
    let person = args.seat.or(game.turn()).unwrap_or(Seat::P1);
    let mut session = Session::new(game, person, opponent, args.style.get(), args.resume);
    if let Some(path) = args.save {
        session.save_as(path)?;
    }
    play_lines(&mut session)?;
    output::print(session.leaving_note())?;
    // Not before the end, since the seed gives away the cards.
    if let Some(phrase) = phrase {
        output::line(format_args!("The seed was {}.", on_one_line(&phrase)))?;
    }
    Ok(())
}

fn load(path: &Path) -> Result<Game> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(Record::LIMIT as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|cause| Error::io("read", path, cause))?;
    if bytes.len() > Record::LIMIT {
        let megabytes = Record::LIMIT >> 20;
        return Err(Failure::new(format_args!("{}: a record may be at most {megabytes} MB", path.display())));
    }
    Game::from_record(&decode_text(&bytes)).map_err(|error| Failure::new(format_args!("{}: {error}", path.display())))
}

/// Plays until the match or the input ends, or the person leaves.
fn play_lines(session: &mut Session) -> Result<()> {
    let interactive = io::stdin().is_terminal();
    let mut lines = lines::typed();
    session.begin()?;
    while session.continues() {
        output::print("> ")?;
        let line = lines.next().transpose()?;
        if !interactive || line.is_none() {
            output::echo(line.as_deref().unwrap_or_default())?;
        }
        session.respond(line.as_deref().unwrap_or("quit").trim())?;
    }
    Ok(())
}
