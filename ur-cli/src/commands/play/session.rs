//! A game in play: its dice, the program's turns, and the events that the person is told of.

use std::{mem, path::PathBuf};

use ur_core::{
    Cast, Dice, Game, MoveName, Player, Position, Seed, Side, Turn, draw::TextStyle, review::Grade, solver::Cost,
};

use super::{
    advice::Advice,
    narration,
    opponent::Opponent,
    request::Question,
    saving::{Saver, has_moves},
    tutor::Tutor,
};
use crate::{
    failure::{Failure, Result},
    options::seed_text,
    output::capitalised,
    paths::Inputs,
    profile,
    setup::Setup,
};

/// What must happen next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Awaiting {
    /// A call of [`Session::advance`], for the program's move or for a lost turn that has yet to be told.
    Program,
    Move,
    Roll,
    /// The game is over.
    Nothing,
}

pub struct Session {
    pub style: TextStyle,
    pub advice: Advice,
    /// What has happened, in sentences, oldest first. A front end may take them.
    pub events: Vec<String>,
    pub shows_route: bool,
    /// Whether a person types, rather than a script.
    pub interactive: bool,
    /// An opponent that waits for the person to agree to its solve.
    pub proposed: Option<Player>,
    pub tutor: Tutor,
    /// Whether the opponent is the profile's, so that a change to another that answers at once is kept.
    pub has_usual_opponent: bool,
    pub is_replay: bool,
    game: Game,
    /// Throws the dice for a game without a seed of its own; `None` when people throw real dice.
    dice_seed: Option<Seed>,
    opponent: Option<Opponent>,
    saver: Saver,
    /// How many plies have been told. The game may be ahead by lost turns.
    plies_told: usize,
    /// Where earlier games were saved, to be said on leaving.
    earlier_games: String,
    /// From 1.
    game_number: u64,
}

impl Session {
    pub fn new(
        game: Game,
        dice_seed: Option<Seed>,
        opponent: Option<Opponent>,
        advice: Advice,
        saver: Saver,
        style: TextStyle,
        interactive: bool,
    ) -> Self {
        let mut session = Self {
            style,
            advice,
            events: Vec::new(),
            shows_route: false,
            interactive,
            proposed: None,
            tutor: Tutor::default(),
            has_usual_opponent: false,
            is_replay: false,
            game,
            dice_seed,
            opponent,
            saver,
            plies_told: 0,
            earlier_games: String::new(),
            game_number: 1,
        };
        session.begin_game();
        session
    }

    fn begin_game(&mut self) {
        let seed = self.game.seed().or(self.dice_seed.as_ref());
        self.events.clear();
        if let Some(text) = seed.map(seed_text).filter(|text| can_be_typed(text)) {
            self.events.push(format!("The dice follow from the seed {text}."));
        }
        if has_moves(&self.game) {
            self.plies_told = self.game.turns().len();
            self.events.push(format!("The game resumes at ply {}.", self.plies_told));
        } else {
            self.plies_told = 0;
            self.events.extend(narration::opening(&self.game, self.style));
        }
        if let Some(opponent) = &self.opponent {
            opponent.seed_from_game(seed);
        }
        self.throw_dice();
    }

    /// Throws until someone can move, if the game waits for a roll and the dice are not real.
    fn throw_dice(&mut self) {
        let Some(seed) = &self.dice_seed else { return };
        let rules = self.game.rules();
        while self.game.cast().is_none() {
            let throw = seed.throw(self.game.throws(), rules);
            if self.game.add_roll(Cast::of(throw, rules)).is_err() {
                return;
            }
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn opponent(&self) -> Option<&Opponent> {
        self.opponent.as_ref()
    }

    /// The person's side in a game against the program.
    pub fn own_side(&self) -> Option<Side> {
        self.opponent().map(|opponent| opponent.side.other())
    }

    pub fn is_person(&self, side: Side) -> bool {
        self.own_side().is_none_or(|own| own == side)
    }

    /// `You`, `Light` or `Dark`.
    fn name_of(&self, side: Side) -> String {
        if self.own_side() == Some(side) { "You".to_owned() } else { capitalised(side) }
    }

    pub fn turns_told(&self) -> &[Turn] {
        &self.game.turns()[..self.plies_told]
    }

    fn first_untold_turn(&self) -> Option<&Turn> {
        self.game.turns().get(self.plies_told)
    }

    /// The position and roll that follow the turns told, which are the ones to show.
    pub fn shown_turn(&self) -> (Position, Option<Cast>) {
        match self.first_untold_turn() {
            Some(turn) => (turn.position, Some(turn.cast)),
            None => (self.game.position(), self.game.cast()),
        }
    }

    pub fn question(&self) -> Option<Question> {
        self.proposed.as_ref().map(|_| Question::Solve).or(self.tutor.questioned().map(|_| Question::Mistake))
    }

    /// Its chances are fetched now, since that may take a solve.
    pub fn set_tutor(&mut self, stops_at: Option<Grade>) -> Result<()> {
        if stops_at.is_some() {
            self.advice.win_chances()?;
        }
        self.tutor = Tutor::new(stops_at);
        Ok(())
    }

    pub fn awaiting(&self) -> Awaiting {
        if self.first_untold_turn().is_some() {
            return Awaiting::Program;
        }
        match self.game.side() {
            None => Awaiting::Nothing,
            Some(_) if self.game.cast().is_none() => Awaiting::Roll,
            Some(side) if self.is_person(side) => Awaiting::Move,
            Some(_) => Awaiting::Program,
        }
    }

    /// Tells one more turn, after having the program play it if need be.
    pub fn advance(&mut self) -> Result<()> {
        if self.first_untold_turn().is_none()
            && let (Some(opponent), Some(decision)) = (&self.opponent, self.game.decision())
        {
            let chosen = opponent.player.choose(decision, &self.advice.job())?;
            self.game.play(chosen.expect("a waiting game has a move"))?;
        }
        self.tell_next_turn();
        Ok(())
    }

    /// Plays the person's move.
    pub fn play(&mut self, name: MoveName) -> ur_core::Result<()> {
        self.game.play(name)?;
        self.tell_next_turn();
        Ok(())
    }

    /// Takes a roll of real dice.
    pub fn add_roll(&mut self, cast: Cast) -> Result<()> {
        self.game.add_roll(cast)?;
        self.tell_next_turn();
        Ok(())
    }

    fn tell_next_turn(&mut self) {
        if let Some(turn) = self.first_untold_turn() {
            self.events.push(narration::turn(turn, &self.name_of(turn.position.side()), self.style));
            self.plies_told += 1;
        }
        self.throw_and_save();
    }

    fn throw_and_save(&mut self) {
        self.throw_dice();
        if let Err(Failure::Message(cause)) = self.saver.update(&self.game, &self.setup()) {
            self.events.push(format!("Not saved: {cause}."));
        }
    }

    /// Returns to a person's last choice or, with real dice, to the last thing that was typed.
    pub fn undo(&mut self) -> Result<()> {
        let real_dice = self.dice_seed.is_none();
        let mut earlier = self.game.clone();
        loop {
            if real_dice && earlier.withdraw_roll() {
                break;
            }
            if !earlier.undo() {
                return Err(Failure::new("there is nothing to take back"));
            }
            if earlier.side().is_some_and(|side| self.is_person(side)) || earlier.cast().is_none() {
                break;
            }
        }
        self.plies_told = earlier.turns().len();
        self.game = earlier;
        self.events.push("Taken back.".to_owned());
        self.throw_and_save();
        Ok(())
    }

    pub fn resign(&mut self) -> Result<()> {
        let loser = self.own_side().unwrap_or(self.game.position().side());
        self.game.resign(loser)?;
        self.events.push(format!("{} resigned.", self.name_of(loser)));
        self.throw_and_save();
        Ok(())
    }

    /// Leaves this game for one that starts as it did, with other dice.
    pub fn start_again(&mut self) -> Result<()> {
        let start = self.game.start();
        let threw_for_the_start = !self.game.opening().is_empty();
        let dice_seed = if self.dice_seed.is_some() { Some(Seed::random()?) } else { None };
        let next = match dice_seed.clone() {
            Some(seed) if threw_for_the_start => Game::new(start.rules(), seed),
            Some(seed) => Game::from_position(start, Dice::Seeded(seed))?,
            None => Game::from_position(start, Dice::Given(Vec::new()))?,
        };
        self.change_game(next, dice_seed, false);
        Ok(())
    }

    /// Leaves this game for one that is the same up to this turn.
    pub fn play_on_from(&mut self, turn: u64) -> Result<()> {
        self.change_game(rewound(&self.game, turn)?, self.dice_seed.clone(), true);
        self.events.push(format!("This is a new game, the same as the last until turn {turn}."));
        Ok(())
    }

    fn change_game(&mut self, next: Game, dice_seed: Option<Seed>, is_replay: bool) {
        let (last, new) = (self.game_number, self.game_number + 1);
        self.earlier_games += &self.saver.leave(&self.game, &self.setup(), &format!("Game {last}"));
        self.game_number = new;
        self.game = next;
        self.is_replay = is_replay;
        self.dice_seed = dice_seed;
        self.begin_game();
        if let Some(path) = self.saver.forget_files() {
            self.events.push(format!("Game {last} stays in {}; to keep game {new}, type save FILE.", path.display()));
        }
    }

    /// The cost of the long solve that a change to this opponent would start, if any.
    pub fn long_solve_for(&self, player: &Player) -> Option<Cost> {
        self.opponent().and_then(|_| self.advice.tables.long_solve_for(player, self.game.rules()))
    }

    pub fn change_opponent(&mut self, player: Player) -> Result<()> {
        let opponent = self.opponent.as_mut().ok_or_else(|| Failure::new("two people are playing this game"))?;
        self.advice.tables.prepare(&player, self.game.rules())?;
        opponent.player = player;
        if self.has_usual_opponent && Player::for_visitor(opponent.player.name(), self.game.rules()).is_ok() {
            profile::update(|profile| profile.opponent = Some(opponent.player.name().to_owned())).ok();
        }
        self.events.push(format!("You now play against {}.", opponent.player));
        self.throw_and_save();
        Ok(())
    }

    /// Saves to the last file unless one is named, and returns the file.
    pub fn save(&mut self, named: Option<PathBuf>) -> Result<PathBuf> {
        let inputs = Inputs::default().with("list of commands", Some("-"));
        let inputs = inputs.with_table(self.advice.tables.named.as_deref(), self.game.rules());
        let inputs = self.opponent.iter().fold(inputs, |inputs, opponent| inputs.with_player(&opponent.player));
        self.saver.save(&self.game, named, &inputs)
    }

    /// Saves the game if need be, and says where it and any earlier ones are.
    pub fn leave(&mut self) -> String {
        let name = if self.game_number > 1 { format!("Game {}", self.game_number) } else { "The game".to_owned() };
        mem::take(&mut self.earlier_games) + &self.saver.leave(&self.game, &self.setup(), &name)
    }

    fn setup(&self) -> Setup {
        Setup {
            side: self.own_side(),
            player: self.opponent().map(|opponent| opponent.player.name().to_owned()),
            two_players: self.opponent.is_none(),
            real_dice: self.dice_seed.is_none(),
            tutor: self.tutor.stops_at,
            is_replay: self.is_replay,
            table: self.advice.tables.named.clone(),
        }
    }
}

/// The game as it was before a turn, numbered as in its review; or before the last choice, if that turn was lost.
pub fn rewound(game: &Game, turn: u64) -> Result<Game> {
    if !(1..=game.ply()).contains(&turn) {
        return Err(Failure::new(format_args!("there is no turn {turn}: the game has had {}", game.ply())));
    }
    let mut earlier = game.clone();
    while earlier.ply() >= turn && earlier.undo() {}
    Ok(earlier)
}

/// A record's seed may be any bytes, and is shown only if it is short and plain text.
fn can_be_typed(seed: &str) -> bool {
    seed.len() <= 64 && !seed.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER)
}
