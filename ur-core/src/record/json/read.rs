//! Reads either version by replaying it.

use serde_json::Value;

use super::{
    Piece, VERSION,
    node::{Node, parse, refusal},
    require_possible, side_letter, square_name,
};
use crate::{
    Dice, Error, ErrorKind, Game, MoveName, Place, Position, Refusal, Result, Roll, Route, Rules, Side,
    record::dropped, solver::rules_from_settings,
};

/// The game, and what the file held besides.
pub(in crate::record) fn read(text: &str) -> Result<(Game, Vec<&'static str>)> {
    let document = parse(text)?;
    let root = Node::root(&document);
    require_known_version(&root)?;
    let rules = rules(&root.required("settings")?)?;
    let (initial, states) = (root.required("initial_state")?.value, root.required("states")?.list()?);

    let mut replay = Replay::begin(&Node::root(initial), rules).map_err(|error| error.at("initial_state"))?;
    for (index, state) in states.iter().enumerate() {
        let ply = replay.game.ply();
        replay.follow(&Node::root(state)).map_err(|error| {
            error.at(format_args!("states[{index}]")).with_detail("state", index).with_detail("ply", ply)
        })?;
    }

    let anywhere = |key: &str, counts: fn(&Value) -> bool| {
        [&document, initial].into_iter().chain(states).any(|object| counts(&object[key]))
    };
    let metadata = anywhere("metadata", |value| value.as_object().is_some_and(|entries| !entries.is_empty()));
    let unplayed = replay.game.is_over() && replay.game.has_unused_rolls();
    let besides = dropped::those_present([
        (dropped::METADATA, metadata),
        (dropped::TIMES, anywhere("time", Value::is_number)),
        (dropped::ABANDONMENT, replay.abandoned),
        (dropped::WAITING_ROLL, unplayed),
    ]);
    Ok((replay.game, besides))
}

fn require_known_version(root: &Node) -> Result<()> {
    let version = root.required("notation_version").map_err(|error| error.at("this JSON is not a RoyalUr.net game"))?;
    match version.whole_number().ok_or_else(|| version.is_not("a whole number"))? {
        1..=VERSION => Ok(()),
        other => {
            let message = format!("notation_version {other} is not supported; versions 1 and {VERSION} are");
            Err(Error::new(ErrorKind::Unsupported, message).with_detail("field", "notation_version"))
        }
    }
}

fn rules(settings: &Node) -> Result<Rules> {
    let plain = |node: Node| node.whole_number().map_or_else(|| node.value.clone(), Value::from);
    rules_from_settings(&settings.members()?.map(|(key, node)| (key, plain(node))).collect())
}

struct Replay {
    game: Game,
    abandoned: bool,
    /// Whether the closing `win` has been read.
    closed: bool,
}

type Step = fn(&mut Replay, &Node) -> Result<()>;

/// The states that change nothing on the board come first: a game can begin only with one of those.
const STEPS: [(&str, Step); 7] = [
    ("wait4roll", Replay::wait_for_roll),
    ("wait4move", Replay::roll),
    ("win", Replay::close),
    ("roll", Replay::roll),
    ("move", Replay::play),
    ("resigned", Replay::resign),
    ("abandoned", Replay::abandon),
];

impl Replay {
    fn begin(initial: &Node, rules: Rules) -> Result<Self> {
        let step = initial.required("type")?.one_of(&STEPS[..3])?;
        let game = Game::from_position(position(initial, rules)?, Dice::Given(Vec::new()))?;
        let mut replay = Self { game, abandoned: false, closed: false };
        if !replay.game.is_over() {
            step(&mut replay, initial)?;
        }
        Ok(replay)
    }

    fn follow(&mut self, state: &Node) -> Result<()> {
        let step = state.required("type")?.one_of(&STEPS)?;
        if self.closed {
            return Err(refusal("over", "nothing may follow the end of the game"));
        }
        step(self, state)
    }

    fn require_playing(&self) -> Result<Side> {
        self.game.side().filter(|_| !self.abandoned).ok_or_else(|| refusal("over", "the game was already over"))
    }

    fn require_turn(&self, state: &Node) -> Result<()> {
        match self.require_playing()? {
            due if due == side(&state.required("turn")?)? => Ok(()),
            due => Err(refusal("side", &format!("it was {due}'s turn"))),
        }
    }

    fn wait_for_roll(&mut self, state: &Node) -> Result<()> {
        // The format has no draw, so a game that reached the ply cap ends in this state.
        if self.game.is_drawn() {
            return Ok(());
        }
        self.require_turn(state)?;
        self.game.roll().map_or(Ok(()), |roll| Err(refusal("roll", &format!("a roll of {roll} was waiting"))))
    }

    /// The state's roll, which may repeat the one that is waiting.
    fn rolled(&self, state: &Node) -> Result<Roll> {
        self.require_turn(state)?;
        let roll = Roll::ALL[usize::from(state.required("roll")?.required("value")?.number_in(0..=4)?)];
        require_possible(roll, self.game.rules(), ErrorKind::Refused(Refusal::BadRecord))?;
        match self.game.roll() {
            Some(waiting) if waiting != roll => Err(refusal("roll", &format!("the roll was {waiting}"))),
            _ => Ok(roll),
        }
    }

    fn take_roll(&mut self, roll: Roll) -> Result<()> {
        if self.game.roll().is_none() { self.game.add_roll(roll) } else { Ok(()) }
    }

    fn roll(&mut self, state: &Node) -> Result<()> {
        let roll = self.rolled(state)?;
        let listed = state.optional("moves")?.map(|moves| moves.list()).transpose()?;
        match (listed.map(<[_]>::is_empty), self.game.position().moves(roll).is_empty()) {
            (Some(true), false) => Err(refusal("forfeit", "the turn is marked as lost, but there was a move")),
            (Some(false), true) => Err(refusal("move", "there are moves where the turn was lost")),
            _ => self.take_roll(roll),
        }
    }

    fn play(&mut self, state: &Node) -> Result<()> {
        let (roll, written, before) = (self.rolled(state)?, state.required("move")?, self.game.position());
        let route = before.rules().route();
        let place = |key, absent| match written.optional(key)? {
            None => Ok(absent),
            Some(end) => match piece(&end, route)? {
                Piece { owner, step } if owner == before.side() => Ok(route.place(owner, step).unwrap_or(absent)),
                _ => Err(end.is_not(&format!("a piece of {}'s", before.side()))),
            },
        };
        let name = MoveName::new(place("src", Place::Hand)?, place("dest", Place::Home)?);
        let played = before.find_move(name.expect("a move from the hand or a square, to a square or home"), roll)?;
        let captured = written.optional("captured")?.map(|captured| piece(&captured, route)).transpose()?;
        if captured != Piece::captured_by(played, route) {
            return Err(refusal("move", &format!("move.captured is not what {played} captures")));
        }
        self.take_roll(roll)?;
        self.game.play(played).map(drop)
    }

    fn resign(&mut self, state: &Node) -> Result<()> {
        self.require_playing()?;
        self.game.resign(side(&state.required("player")?)?)
    }

    fn abandon(&mut self, state: &Node) -> Result<()> {
        self.require_playing()?;
        if state.required("reason")?.one_of(&[("player_left", true), ("external", false)])? {
            self.resign(state)?;
        }
        self.abandoned = true;
        Ok(())
    }

    fn close(&mut self, state: &Node) -> Result<()> {
        let winner = state.optional("winner")?.map(|winner| side(&winner)).transpose()?;
        self.closed = self.game.is_over() || self.abandoned;
        if self.closed && winner == self.game.outcome().and_then(|outcome| outcome.winner) {
            return Ok(());
        }
        Err(refusal("result", "the result is not how the game ended"))
    }
}

fn side(node: &Node) -> Result<Side> {
    node.one_of(&Side::ALL.map(|side| (side_letter(side), side)))
}

/// A signed step, or version 1's owner and index.
fn piece(node: &Node, route: Route) -> Result<Piece> {
    let last = route.length();
    if node.value.is_object() {
        let step = node.required("index")?.number_in(0..=last - 1)? + 1;
        return Ok(Piece { owner: side(&node.required("owner")?)?, step });
    }
    let signed = node.whole_number().filter(|signed| (1..=last.into()).contains(&signed.unsigned_abs()));
    let signed = signed.ok_or_else(|| node.is_not(&format!("a step from 1 to {last}, negative for dark")))?;
    Ok(Piece { owner: if signed > 0 { Side::Light } else { Side::Dark }, step: signed.unsigned_abs() as u8 })
}

fn position(initial: &Node, rules: Rules) -> Result<Position> {
    let mut board = Position::start(rules).board();
    for (name, node) in initial.required("board")?.required("pieces")?.members()? {
        let Piece { owner, step } = piece(&node, rules.route())?;
        let square = rules.route().place(owner, step).and_then(Place::square);
        let square = square.filter(|&square| square_name(square).eq_ignore_ascii_case(name));
        board.squares[square.ok_or_else(|| node.is_not("a piece on that square"))?.index()] = Some(owner);
    }
    for owner in Side::ALL {
        let player = initial.required("players")?.required(side_letter(owner))?;
        board.hand[owner] = player.required("pieces")?.number_in(0..=rules.pieces())?;
        board.home[owner] = player.required("score")?.number_in(0..=rules.pieces())?;
    }
    board.side = initial.optional("turn")?.map_or(Ok(Side::Light), |turn| side(&turn))?;
    Position::from_board(&board, rules)
}
