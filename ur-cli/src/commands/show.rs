//! `ur show`.

use std::path::{Path, PathBuf};

use serde_json::json;
use ur_core::{
    Ending, Position, Roll, Side,
    draw::{Arrow, ArrowStyle, Picture},
};

use crate::{
    failure::{Failure, Result},
    options::{Json, RulesOption, StyleOptions, position_words},
    output,
    paths::load_game,
};

/// Draw a saved game or a position, as text or SVG
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur show game.ur
  ur show game.ur --ply 20 --svg > board.svg
  ur show '2d1xx2/8/2l1xx2 l 6 0 6 0' --roll 2")]
pub struct Args {
    /// A saved game, - for one on the standard input, or a position
    #[arg(required = true, value_name = "FILE|POSITION")]
    subject: Vec<PathBuf>,
    /// Show the game after this many plies, with the move that came next [default: all of them]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    ply: Option<usize>,
    /// Point out the legal moves for this roll
    #[arg(long, allow_negative_numbers = true)]
    roll: Option<Roll>,
    /// Number the squares along the route of the side to move
    #[arg(long)]
    route: bool,
    /// Write an SVG picture
    #[arg(long, conflicts_with = "json")]
    svg: bool,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    style: StyleOptions,
    #[command(flatten)]
    json: Json,
}

/// One moment of a game, or a position that stands alone.
struct Scene {
    position: Position,
    picture: Picture,
    plies: usize,
    roll: Option<Roll>,
    winner: Option<Side>,
    ending: Option<&'static str>,
}

pub fn run(args: Args) -> Result<()> {
    let Scene { position, mut picture, plies, roll, winner, ending } = scene(&args)?;
    let rules = position.rules();
    if let Some(roll) = args.roll {
        rules.check_roll(roll)?;
        let arrows = position.moves(roll).map(|legal| Arrow::new(legal, ArrowStyle::Other));
        picture = arrows.fold(Picture::of(position).with_roll(roll, None), Picture::with_arrow);
    }
    if args.route {
        picture = picture.with_steps(position.side());
    }
    if args.json.wanted {
        args.style.note_unused("with --json");
        if args.route {
            output::note_unused("--route", "with --json");
        }
        output::line(json!({
            "position": position.to_string(), "rules": rules.to_string(), "plies": plies,
            "side": ending.is_none().then(|| position.side().name()), "roll": args.roll.or(roll).map(Roll::steps),
            "winner": winner.map(Side::name), "how": ending,
        }))
    } else if args.svg {
        args.style.note_unused("with --svg");
        output::verbatim(picture.to_svg() + "\n")
    } else {
        let rules = rules.short_form();
        output::verbatim(picture.to_text(args.style.get()) + "\n")?;
        output::line(format_args!("   {position}   {rules}, ply {plies}"))
    }
}

fn scene(args: &Args) -> Result<Scene> {
    let words: Vec<_> = args.subject.iter().map(|word| word.to_string_lossy()).collect();
    let text = position_words(&words.join(" ")).join(" ");
    match &args.subject[..] {
        [path] if path.exists() || !looks_like_a_position(&text) => game_scene(path, args),
        _ if !looks_like_a_position(&text) => Err(Failure::new("show takes one file or one position")),
        _ if args.ply.is_some_and(|ply| ply > 0) => Err(Failure::new("--ply needs a saved game, not a position")),
        _ => {
            let position = Position::parse(&text, args.rules.get())?;
            let (picture, winner) = (Picture::of(position), position.winner());
            let ending = winner.map(|_| Ending::Home.name());
            Ok(Scene { position, picture, plies: 0, roll: None, winner, ending })
        }
    }
}

/// Decides only whether a mistake is reported as a bad position or as a missing file.
fn looks_like_a_position(text: &str) -> bool {
    let rows = text.split(' ').next().unwrap_or_default();
    let only_squares = rows.chars().all(|c| c.is_ascii_digit() || "ldx/".contains(c));
    rows.contains('/') && !text.contains('.') && (only_squares || rows.contains("xx"))
}

fn game_scene(path: &Path, args: &Args) -> Result<Scene> {
    let (game, _) = load_game(path)?;
    args.rules.require_same(game.rules(), path)?;
    let turns = game.turns();
    let plies = args.ply.unwrap_or(turns.len());
    if plies > turns.len() {
        return Err(Failure::new(format_args!("there is no ply {plies}: the game has {}", turns.len())));
    }
    let next = turns.get(plies);
    let (position, cast) = next.map_or((game.position(), game.cast()), |turn| (turn.position, Some(turn.cast)));
    let mut picture = Picture::of(position);
    if let Some(last) = turns[..plies].last().and_then(|turn| turn.played) {
        picture = picture.with_last_move(last.side(), last);
    }
    if let Some(cast) = cast {
        picture = picture.with_roll(cast.roll, cast.throw);
    }
    if let Some(played) = next.and_then(|turn| turn.played) {
        picture = picture.with_arrow(Arrow::new(played, ArrowStyle::Played));
    }
    if let Some(result) = output::result_text(&game).filter(|_| next.is_none()) {
        picture = picture.with_caption(&result);
    }
    let outcome = game.outcome().filter(|_| next.is_none());
    let winner = outcome.and_then(|outcome| outcome.winner);
    let ending = outcome.map(|outcome| outcome.how.name());
    Ok(Scene { position, picture, plies, roll: cast.map(|cast| cast.roll), winner, ending })
}
