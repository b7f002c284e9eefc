//! A game and the dialogue around it, apart from how either is shown.

use std::hash::{DefaultHasher, Hash, Hasher};

use ur_core::{
    Cast, Dice, Game, Move, MoveName, Player, Position, Seed, Side,
    draw::{Picture, TextStyle},
};

use super::{
    advice::{Advice, Hint},
    keeper::Keeper,
    narration,
    request::{self, Request},
    setup::Setup,
};
use crate::{
    failure::{Failure, Result},
    options::seed_text,
    output::{self, capitalised},
};

/// The side that the program plays.
pub struct Opponent {
    pub side: Side,
    pub player: Player,
}

/// What must happen next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Awaiting {
    /// A [`Session::step`]: the program's move, or a lost turn that has yet to be told.
    Step,
    Move,
    Roll,
    /// The game is over.
    Nothing,
}

/// What a request leaves for the front end to do.
pub enum Reply {
    /// Show the game as it now stands.
    Changed,
    Note(String),
    Hint(Hint),
    /// Several lines.
    Page(String),
    Leave,
}

pub struct Session {
    pub game: Game,
    pub style: TextStyle,
    /// What has happened, in sentences, oldest first. A front end may take them.
    pub events: Vec<String>,
    /// Throws for a game without a seed of its own; `None` when people throw real dice.
    thrower: Option<Seed>,
    opponent: Option<Opponent>,
    advice: Advice,
    keeper: Keeper,
    /// The plies that have been told. The game may be ahead by lost turns.
    told: usize,
    shows_route: bool,
    /// What became of earlier games, to be said on leaving.
    farewell: String,
}

impl Session {
    pub fn new(
        game: Game,
        thrower: Option<Seed>,
        opponent: Option<Opponent>,
        advice: Advice,
        keeper: Keeper,
        style: TextStyle,
    ) -> Self {
        let (events, farewell) = (Vec::new(), String::new());
        let mut session =
            Self { game, style, events, thrower, opponent, advice, keeper, told: 0, shows_route: false, farewell };
        session.introduce();
        session
    }

    fn introduce(&mut self) {
        let resumed = self.game.turns().iter().any(|turn| turn.played.is_some());
        self.told = if resumed { self.game.turns().len() } else { 0 };
        let seed = self.game.seed().or(self.thrower.as_ref());
        let shown = seed
            .map(seed_text)
            .filter(|text| text.len() <= 64 && !text.contains(|c: char| c.is_control() || c == '\u{fffd}'));
        self.events = shown.map(|text| format!("The dice follow from the seed {text}.")).into_iter().collect();
        match resumed {
            true => self.events.push(format!("The game resumes at ply {}.", self.told)),
            false => self.events.extend(narration::opening(&self.game, self.style)),
        }
        // The seed also fixes the choices of an opponent that draws lots and has no seed of its own.
        if let Some(Opponent { player, .. }) = self.opponent.as_ref().filter(|it| !it.player.name().contains("seed=")) {
            let mut hasher = DefaultHasher::new();
            seed.hash(&mut hasher);
            player.set_random_state(hasher.finish());
        }
        self.throw_dice();
    }

    fn throw_dice(&mut self) {
        let Some(thrower) = &self.thrower else { return };
        while self.game.cast().is_none() {
            let rules = self.game.rules();
            if self.game.add_roll(Cast::of(thrower.throw(self.game.throws(), rules), rules)).is_err() {
                return;
            }
        }
    }

    pub fn awaiting(&self) -> Awaiting {
        match self.game.side() {
            _ if self.told < self.game.turns().len() => Awaiting::Step,
            None => Awaiting::Nothing,
            Some(_) if self.game.cast().is_none() => Awaiting::Roll,
            Some(side) if self.is_person(side) => Awaiting::Move,
            Some(_) => Awaiting::Step,
        }
    }

    fn is_person(&self, side: Side) -> bool {
        self.opponent.as_ref().is_none_or(|opponent| opponent.side != side)
    }

    /// `You`, `Light` or `Dark`.
    fn who(&self, side: Side) -> String {
        if self.opponent.is_some() && self.is_person(side) { "You".to_owned() } else { capitalised(side) }
    }

    /// Tells one more turn, after having the program play it if need be.
    pub fn step(&mut self) -> Result<()> {
        if let (Some(opponent), Some(decision), true) = (&self.opponent, self.game.decision(), self.is_told()) {
            let chosen = opponent.player.choose(decision, &self.advice.job())?;
            self.game.play(chosen.expect("a waiting game has a move"))?;
        }
        self.tell_next();
        Ok(())
    }

    fn is_told(&self) -> bool {
        self.told == self.game.turns().len()
    }

    fn tell_next(&mut self) {
        if let Some(turn) = self.game.turns().get(self.told) {
            self.events.push(narration::turn(turn, &self.who(turn.position.side()), self.style));
            self.told += 1;
        }
        self.note_change();
    }

    fn note_change(&mut self) {
        self.throw_dice();
        if let Err(error) = self.keeper.follow(&self.game, &self.setup()) {
            self.events.push(format!("Not saved: {error}."));
        }
    }

    /// Does what was asked. Only an interruption is an error: anything else is a note, and the game goes on.
    pub fn obey(&mut self, request: Request) -> Result<Reply> {
        match self.attempt(request) {
            Err(Failure::Message(cause)) => {
                // A move keeps its lower case.
                let is_move = cause.split(' ').next().is_some_and(|word| word.parse::<MoveName>().is_ok());
                let cause = output::on_one_line(&cause);
                Ok(Reply::Note(format!("{}.", if is_move { cause } else { capitalised(cause) })))
            }
            other => other,
        }
    }

    fn attempt(&mut self, request: Request) -> Result<Reply> {
        match request {
            Request::Nothing => {}
            Request::Answer(text) => self.answer(&text)?,
            Request::Undo => self.undo()?,
            Request::Resign => self.resign()?,
            Request::New => self.start_again()?,
            Request::Opponent(name) => self.change_opponent(&name)?,
            Request::Chances => self.advice.toggle_live()?,
            Request::Route => self.shows_route = !self.shows_route,
            Request::Hint => {
                let hint = self.game.decision().map(|decision| self.advice.hint(decision)).transpose()?.flatten();
                return hint.map(Reply::Hint).ok_or_else(|| Failure::new("there is no move to choose just now"));
            }
            Request::Save(path) => return self.keeper.save(&self.game, path).map(Reply::Note),
            Request::Review => return self.advice.review(&self.game, self.style).map(Reply::Page),
            Request::Moves => return Ok(Reply::Page(narration::history(&self.game))),
            Request::Help => return Ok(Reply::Page(request::help(self.game.rules()))),
            Request::Quit => return Ok(Reply::Leave),
        }
        Ok(Reply::Changed)
    }

    fn answer(&mut self, text: &str) -> Result<()> {
        match self.awaiting() {
            Awaiting::Nothing => return Err(Failure::new("the game is over: type review, new, undo or quit")),
            Awaiting::Roll => self.game.add_roll(request::typed_roll(text, self.game.rules())?)?,
            Awaiting::Move | Awaiting::Step => drop(self.game.play(self.move_named(text)?)?),
        }
        self.tell_next();
        Ok(())
    }

    /// The move that a number or two places stand for, legal or not.
    pub fn move_named(&self, text: &str) -> Result<MoveName> {
        let mut moves = self.game.legal_moves();
        if let Ok(number) = text.trim().parse::<usize>() {
            let choices =
                if moves.len() == 1 { "the only one is 1".into() } else { format!("choose 1 to {}", moves.len()) };
            let chosen = number.checked_sub(1).and_then(|index| moves.nth(index));
            return chosen
                .map(Move::name)
                .ok_or_else(|| Failure::new(format_args!("there is no move {number}: {choices}")));
        }
        MoveName::from_loose_text(text).map_err(|fault| match text.contains('-') {
            true => fault.refuse(text).into(),
            false => {
                let start: String = text.chars().take(30).collect();
                Failure::new(format_args!("'{start}' is not a move or a command: try a number, a2-d2 or help"))
            }
        })
    }

    /// Returns to a person's last choice or, with real dice, to the last thing that was typed.
    fn undo(&mut self) -> Result<()> {
        let (mut earlier, real_dice) = (self.game.clone(), self.thrower.is_none());
        while !(real_dice && earlier.withdraw_roll()) {
            if !earlier.undo() {
                return Err(Failure::new("there is nothing to take back"));
            }
            if earlier.side().is_some_and(|side| self.is_person(side)) || earlier.cast().is_none() {
                break;
            }
        }
        (self.told, self.game) = (earlier.turns().len(), earlier);
        self.events.push("Taken back.".to_owned());
        self.note_change();
        Ok(())
    }

    fn resign(&mut self) -> Result<()> {
        let loser = self.opponent.as_ref().map_or(self.game.position().side(), |opponent| opponent.side.other());
        self.game.resign(loser)?;
        self.events.push(format!("{} resigned.", self.who(loser)));
        self.note_change();
        Ok(())
    }

    fn start_again(&mut self) -> Result<()> {
        let (start, seed) = (self.game.start(), self.thrower.as_ref().map(|_| Seed::random()).transpose()?);
        let next = match seed.clone() {
            Some(seed) if !self.game.opening().is_empty() => Game::new(start.rules(), seed),
            seed => Game::from_position(start, seed.map_or(Dice::Given(Vec::new()), Dice::Seeded))?,
        };
        self.farewell = self.put_away();
        (self.game, self.thrower) = (next, seed);
        self.introduce();
        let left = self.keeper.forget_files();
        self.events.extend(left.map(|path| format!("The last game stays in {}.", path.display())));
        Ok(())
    }

    fn change_opponent(&mut self, name: &str) -> Result<()> {
        let opponent = self.opponent.as_mut().ok_or_else(|| Failure::new("two people are playing this game"))?;
        opponent.player = self.advice.player(name)?;
        self.events.push(format!("You now play against {}.", opponent.player));
        self.note_change();
        Ok(())
    }

    /// Saves the game if need be, and says where it and any earlier ones are.
    pub fn put_away(&mut self) -> String {
        std::mem::take(&mut self.farewell) + &self.keeper.put_away(&self.game, &self.setup())
    }

    fn setup(&self) -> Setup {
        Setup {
            side: self.opponent.as_ref().map(|opponent| opponent.side.other()),
            player: self.opponent.as_ref().map(|opponent| opponent.player.name().to_owned()),
            two_players: self.opponent.is_none(),
            real_dice: self.thrower.is_none(),
            table: self.advice.table_path(),
        }
    }

    /// Who plays, and by what rules.
    pub fn billing(&self) -> String {
        let sides = self.opponent.as_ref().map_or("two players".to_owned(), |Opponent { side, player }| {
            format!("you are {} {} against {player}", side.other(), self.style.piece(side.other()))
        });
        format!("{sides} ({})", self.game.rules().short_form())
    }

    /// The position and roll of the first turn that has not been told.
    pub fn moment(&self) -> (Position, Option<Cast>) {
        let untold = self.game.turns().get(self.told);
        untold.map_or((self.game.position(), self.game.cast()), |turn| (turn.position, Some(turn.cast)))
    }

    /// The board at that moment, without its roll, and with the moves of the last side to move marked.
    pub fn picture(&self) -> Picture {
        let position = self.moment().0;
        let mut moves = self.game.turns()[..self.told].iter().rev().filter_map(|turn| turn.played).peekable();
        let mover = moves.peek().map(|last| last.side());
        let run = moves.take_while(|played| Some(played.side()) == mover).take(3);
        let picture = run.fold(Picture::of(position), |picture, played| picture.with_last_move(played.side(), played));
        let traveller = self.opponent.as_ref().map_or(position.side(), |opponent| opponent.side.other());
        let picture = if self.shows_route { picture.with_steps(traveller) } else { picture };
        match self.awaiting() {
            Awaiting::Nothing => picture.with_caption(&output::result_text(&self.game).unwrap_or_default()),
            Awaiting::Roll => picture.with_caption(&format!("{} to roll", capitalised(position.side()))),
            _ if self.who(position.side()) == "You" => picture.with_caption("Your turn"),
            _ => picture,
        }
    }

    /// The win chances at that moment, while they are shown.
    pub fn chances(&self) -> Option<String> {
        let (position, cast) = Some(self.moment()).filter(|_| self.awaiting() != Awaiting::Nothing)?;
        self.advice.live_line(position, cast.map(|cast| cast.roll), self.style)
    }

    /// What to say once the game is over.
    pub fn closing(&self) -> String {
        let winner = self.game.outcome().and_then(|outcome| outcome.winner);
        let cheer = if winner.is_some_and(|winner| self.who(winner) == "You") { "You win! " } else { "" };
        format!("{cheer}Luck or skill? Type review to find out, or new, undo or quit.")
    }

    pub fn prompt(&self) -> String {
        let side = self.game.position().side();
        match (self.awaiting(), self.game.roll()) {
            (Awaiting::Move, Some(roll)) => format!("{side} ({roll})> "),
            (Awaiting::Roll, _) => format!("{side} rolls> "),
            _ => "> ".to_owned(),
        }
    }
}
