//! `ur schnapsen play`: its options, and the reading of lines.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use schnapsen_core::{Game, Player, Seat};
use ur_core::{Record, files::decode_text};

use super::{
    editor::Editor,
    options::DealOptions,
    saving::{Saver, Setup},
    session::Session,
};
use crate::{
    autosave,
    background::BackgroundReader,
    failure::{Failure, Result},
    interrupt::Deferral,
    lines,
    options::{StyleOptions, has_screen},
    output,
    save_file::SaveFile,
};

const USUAL_PLAYER: &str = "sampler:3";

/// Play a match against the program
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur schnapsen play --player level:1
  ur schnapsen play --variant sixtysix --save match.txt
  ur schnapsen play --resume match.txt

Type help during a match for the rules and the commands.")]
pub struct PlayArgs {
    #[arg(long, help = format!("Your opponent: {} [default: {USUAL_PLAYER}]", [&Player::DIFFICULTIES[..], &Player::NAMES].concat().join(", ")))]
    player: Option<String>,
    /// Your seat, p1 or p2; p1 leads first [default: p1, or the seat to move in a resumed match]
    #[arg(long)]
    seat: Option<Seat>,
    /// Continue a saved match, and go on saving it there [default: the last one left unfinished on a terminal]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["variant", "no_final_claim", "seed"])]
    resume: Option<Option<PathBuf>>,
    /// Save the match in this new file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Read plain lines, without the arrow keys
    #[arg(long)]
    typed: bool,
    #[command(flatten)]
    deal: DealOptions,
    #[command(flatten)]
    style: StyleOptions,
}

pub fn run(args: PlayArgs) -> Result<()> {
    let interactive = io::stdin().is_terminal();
    let resumed = match args.resume {
        None => None,
        Some(None) => Some(SaveFile::read(&autosave::latest(autosave::SCHNAPSEN, "--resume")?)?),
        Some(Some(path)) => Some(SaveFile::read(&path)?),
    };
    let (game, phrase) = match &resumed {
        Some(file) => (parse(file)?, None),
        None => {
            let (seed, phrase) = args.deal.seed()?;
            (Game::new(args.deal.rules(), seed, Seat::P2), Some(phrase))
        }
    };
    // What was not asked for anew stays as it was.
    let (seat, player) = resumed.as_ref().map(|file| Setup::read_beside(file.path())).unwrap_or_default();
    let seat = args.seat.or(seat).or(game.turn()).unwrap_or(Seat::P1);
    let player = args.player.or(player).unwrap_or(USUAL_PLAYER.into());
    let opponent: Player = player.parse()?;

    let _deferral = Deferral::begin().with_hangup();
    let mut saver = Saver::new(Setup { seat, player }, resumed, interactive);
    if let Some(path) = &args.save {
        saver.save_as(&game, path)?;
    }
    let mut session = Session::new(game, seat, opponent, args.style.get(), saver, interactive);
    let has_keys = interactive && has_screen() && !args.typed;
    let played = if has_keys { play_keys(&mut session) } else { play_lines(&mut session, interactive) };
    // Not before the end, since the seed gives away the cards.
    let printed = output::print(session.leave())
        .and_then(|()| phrase.map_or(Ok(()), |phrase| output::line(format_args!("The seed was {phrase}."))));
    played.and(printed)
}

fn parse(file: &SaveFile) -> Result<Game> {
    let name = file.path().display();
    if file.content().len() > Record::LIMIT {
        return Err(Failure::new(format_args!("{name}: a record may be at most {} MB", Record::LIMIT >> 20)));
    }
    Game::from_record(&decode_text(file.content())).map_err(|error| Failure::new(format_args!("{name}: {error}")))
}

fn play_keys(session: &mut Session) -> Result<()> {
    let editor = Editor::new()?;
    session.begin(" The arrow keys choose a move.")?;
    while session.continues() {
        let line = editor.line("> ", &session.choices().iter().map(ToString::to_string).collect::<Vec<_>>());
        output::line("")?;
        session.respond(line?.as_deref().unwrap_or("quit").trim())?;
    }
    Ok(())
}

/// Plays until the match or the input ends, or the person leaves.
fn play_lines(session: &mut Session, interactive: bool) -> Result<()> {
    let lines = BackgroundReader::new(lines::typed())?;
    session.begin("")?;
    while session.continues() {
        output::print("> ")?;
        let line = lines.next().and_then(|line| Ok(line.transpose()?));
        match &line {
            Ok(Some(_)) if interactive => {}
            Ok(Some(line)) => output::echo(line)?,
            // The prompt's line is finished however the input ends.
            _ => output::line("")?,
        }
        session.respond(line?.as_deref().unwrap_or("quit").trim())?;
    }
    Ok(())
}
