//! Reads either version by replaying it.

use std::fmt::Display;

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::{
    Piece, VERSION,
    parse::parse,
    require_possible,
    schema::{
        Abandoned, Document, Kind, Letter, Listed, Moved, Reason, Resigned, Rolled, Start, Tag, ToPlay, Version, Won,
        WrittenPiece,
    },
    side_letter,
};
use crate::{
    Detail, Dice, Error, ErrorKind, Game, MoveName, Place, Position, Refusal, Result, Roll, Route, Rules, Side,
    board::Settings,
    error::quoted,
    game::fault::{ONE_GAME_A_FILE, bad_record, second_game},
    json::{Whole, typed},
};

/// What a file held that a game cannot.
#[derive(Default)]
pub(in crate::game) struct Extras {
    pub metadata: bool,
    pub times: bool,
    pub abandonment: bool,
}

impl Extras {
    /// The file and each of its states may have metadata and a time.
    fn note(&mut self, object: &Value) {
        self.metadata |= object["metadata"].as_object().is_some_and(|entries| !entries.is_empty());
        self.times |= object["time"].is_number();
    }
}

pub(in crate::game) fn read(text: &str) -> Result<(Game, Extras)> {
    let (root, next_line) = parse(text)?;
    require_known_version(&root)?;
    if let Some(line) = next_line {
        return Err(second_game(line).with(Detail::Line(line)).with(Detail::Why("json")));
    }
    let mut extras = Extras::default();
    extras.note(&root);
    let Document { settings, initial_state, states } = part(root)?;
    let rules = Settings::read(&settings.into())?.rules()?;

    let mut replay = Replay::begin(&initial_state, rules).map_err(|error| error.at("initial_state"))?;
    extras.note(&initial_state);
    for (index, state) in states.iter().enumerate() {
        let ply = replay.game.ply();
        replay.follow(state).map_err(|error| {
            error.at(format_args!("states[{index}]")).with(Detail::State(index)).with(Detail::Ply(ply))
        })?;
        extras.note(state);
    }
    extras.abandonment = replay.abandoned;
    Ok((replay.game, extras))
}

/// The keys of an object that a `T` has.
fn part<'a, T: Deserialize<'a>>(object: impl Deserializer<'a>) -> Result<T> {
    typed(object, ErrorKind::Refused(Refusal::BadRecord)).map_err(|error| error.with(Detail::Why("json")))
}

/// The refusal of a value that has the right type, and should have been `expected`.
fn wrong_value(key: &str, found: impl Display, expected: impl Display) -> Error {
    bad_record("json", format!("{key} is {found}, not {expected}"))
}

fn number_up_to(most: u8, key: &str, Whole(number): Whole) -> Result<u8> {
    let fitting = u8::try_from(number).ok().filter(|&number| number <= most);
    fitting.ok_or_else(|| wrong_value(key, number, format_args!("a whole number from 0 to {most}")))
}

fn require_known_version(root: &Value) -> Result<()> {
    let not_a_game = |reason| Err(bad_record("json", reason).at("this JSON is not a RoyalUr.net game"));
    if root[1].get("notation_version").is_some() {
        return Err(bad_record("json", "this JSON is a list of games").with_advice(ONE_GAME_A_FILE));
    }
    if root.is_array() {
        return not_a_game("it is a list, not an object");
    }
    match part::<Version>(root)?.notation_version {
        None => not_a_game("notation_version is missing"),
        Some(Whole(1..=VERSION)) => Ok(()),
        Some(Whole(other)) => {
            let message = format!("notation_version {other} is not supported; versions 1 and {VERSION} are");
            Err(Error::new(ErrorKind::Unsupported, message).with_detail("field", "notation_version"))
        }
    }
}

struct Replay {
    game: Game,
    abandoned: bool,
    /// Whether the closing `win` has been read.
    closed: bool,
}

impl Replay {
    fn begin(initial: &Value, rules: Rules) -> Result<Self> {
        if !matches!(part::<Tag>(initial)?.kind, Kind::Wait4Roll | Kind::Wait4Move | Kind::Win) {
            return Err(bad_record("json", "a game begins with the type wait4roll, wait4move or win"));
        }
        let game = Game::from_position(position(part(initial)?, rules)?, Dice::Given(Vec::new()))?;
        let mut replay = Self { game, abandoned: false, closed: false };
        if !replay.game.is_over() {
            replay.follow(initial)?;
        }
        Ok(replay)
    }

    fn follow(&mut self, state: &Value) -> Result<()> {
        let Tag { kind } = part(state)?;
        if self.closed {
            return Err(bad_record("over", "nothing may follow the end of the game"));
        }
        match kind {
            Kind::Wait4Roll => self.wait_for_roll(state),
            Kind::Wait4Move | Kind::Roll => self.roll(state),
            Kind::Move => self.play(state),
            Kind::Resigned => self.resign(state),
            Kind::Abandoned => self.abandon(state),
            Kind::Win => self.close(state),
        }
    }

    /// The side to move.
    fn require_playing(&self) -> Result<Side> {
        self.game.side().filter(|_| !self.abandoned).ok_or_else(|| bad_record("over", "the game was already over"))
    }

    fn require_turn(&self, state: &Value) -> Result<()> {
        let to_move = self.require_playing()?;
        let ToPlay { turn: Letter(side) } = part(state)?;
        if side == to_move { Ok(()) } else { Err(bad_record("side", format!("it was {to_move}'s turn"))) }
    }

    fn wait_for_roll(&mut self, state: &Value) -> Result<()> {
        // The format has no draw, so a game that reached the ply cap ends in this state.
        if self.game.is_drawn() {
            return Ok(());
        }
        self.require_turn(state)?;
        match self.game.roll() {
            Some(roll) => Err(bad_record("roll", format!("a roll of {roll} was waiting"))),
            None => Ok(()),
        }
    }

    /// The state's roll, which may repeat the one that is waiting.
    fn roll_of(&self, state: &Value) -> Result<Roll> {
        self.require_turn(state)?;
        let Rolled { roll } = part(state)?;
        let roll = Roll::ALL[usize::from(number_up_to(4, "roll.value", roll.value)?)];
        require_possible(roll, self.game.rules(), ErrorKind::Refused(Refusal::BadRecord))?;
        match self.game.roll() {
            Some(waiting) if waiting != roll => Err(bad_record("roll", format!("the roll was {waiting}"))),
            _ => Ok(roll),
        }
    }

    fn add_unless_waiting(&mut self, roll: Roll) -> Result<()> {
        if self.game.roll().is_none() { self.game.add_roll(roll) } else { Ok(()) }
    }

    fn roll(&mut self, state: &Value) -> Result<()> {
        let roll = self.roll_of(state)?;
        let is_lost = self.game.position().moves(roll).is_empty();
        match part::<Listed>(state)?.moves {
            Some(moves) if moves.is_empty() && !is_lost => {
                Err(bad_record("forfeit", "the turn is marked as lost, but there was a move"))
            }
            Some(moves) if !moves.is_empty() && is_lost => {
                Err(bad_record("move", "there are moves where the turn was lost"))
            }
            _ => self.add_unless_waiting(roll),
        }
    }

    fn play(&mut self, state: &Value) -> Result<()> {
        let roll = self.roll_of(state)?;
        let Moved { played: written } = part(state)?;
        let (position, route) = (self.game.position(), self.game.rules().route());
        let from = movers_place(position, "move.src", written.src)?.unwrap_or(Place::Hand);
        let to = movers_place(position, "move.dest", written.dest)?.unwrap_or(Place::Home);
        let name = MoveName::new(from, to).expect("a move from the hand or a square, to a square or home");
        let played = position.find_move(name, roll)?;
        let captured = written.captured.map(|captured| piece(route, "move.captured", captured)).transpose()?;
        if captured != Piece::captured_by(played, route) {
            return Err(bad_record("move", format!("move.captured is not what {played} captures")));
        }
        self.add_unless_waiting(roll)?;
        self.game.play(played).map(drop)
    }

    fn resign(&mut self, state: &Value) -> Result<()> {
        self.require_playing()?;
        let Resigned { player: Letter(loser) } = part(state)?;
        self.game.resign(loser)
    }

    fn abandon(&mut self, state: &Value) -> Result<()> {
        self.require_playing()?;
        if part::<Abandoned>(state)?.reason == Reason::PlayerLeft {
            self.resign(state)?;
        }
        self.abandoned = true;
        Ok(())
    }

    fn close(&mut self, state: &Value) -> Result<()> {
        let winner = part::<Won>(state)?.winner.map(|Letter(side)| side);
        self.closed = self.game.is_over() || self.abandoned;
        if self.closed && winner == self.game.outcome().and_then(|outcome| outcome.winner) {
            return Ok(());
        }
        Err(bad_record("result", "the result is not how the game ended"))
    }
}

fn piece(route: Route, key: &str, written: WrittenPiece) -> Result<Piece> {
    let (owner, step) = match written {
        WrittenPiece::Step(Whole(step)) if step < 0 => (Side::Dark, step.saturating_neg()),
        WrittenPiece::Step(Whole(step)) => (Side::Light, step),
        WrittenPiece::Indexed { owner: Letter(owner), index: Whole(index) } => (owner, index.saturating_add(1)),
    };
    let last = route.length();
    match u8::try_from(step) {
        Ok(step) if (1..=last).contains(&step) => Ok(Piece { owner, step }),
        _ => Err(wrong_value(key, written, format_args!("a step from 1 to {last}, negative for dark"))),
    }
}

/// Where one end of a move lies, if it is on the board.
fn movers_place(position: Position, key: &str, written: Option<WrittenPiece>) -> Result<Option<Place>> {
    let Some(written) = written else { return Ok(None) };
    let route = position.rules().route();
    let Piece { owner, step } = piece(route, key, written)?;
    if owner != position.side() {
        return Err(wrong_value(key, written, format_args!("a piece of {}'s", position.side())));
    }
    Ok(route.place(owner, step))
}

fn position(start: Start, rules: Rules) -> Result<Position> {
    let mut board = Position::start(rules).board();
    for (name, written) in start.board.pieces {
        let key = format!("board.pieces.{}", quoted(&name));
        let Piece { owner, step } = piece(rules.route(), &key, written)?;
        match rules.route().place(owner, step) {
            Some(Place::Square(square)) if square.other_name().eq_ignore_ascii_case(&name) => {
                board.squares[square.index()] = Some(owner);
            }
            _ => return Err(wrong_value(&key, written, "a piece on that square")),
        }
    }
    for (side, player) in [(Side::Light, start.players.light), (Side::Dark, start.players.dark)] {
        let key = |name| format!("players.{}.{name}", side_letter(side));
        board.hand[side] = number_up_to(rules.pieces(), &key("pieces"), player.pieces)?;
        board.home[side] = number_up_to(rules.pieces(), &key("score"), player.score)?;
    }
    board.side = start.turn.map_or(Side::Light, |Letter(side)| side);
    Position::from_board(&board, rules)
}
