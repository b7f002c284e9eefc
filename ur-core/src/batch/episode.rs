//! One of an environment's games, and the games that follow it.

use std::hint::select_unpredictable;

use rand_chacha::{ChaCha8Rng, rand_core::Rng};

use super::encode::{ACTIONS, action_mask};
use crate::{
    Error, Player, Position, Result, Roll, Rules, Seed, Side,
    player::strategy::Request,
    simulation::{GameState, RollTable, random_word},
};

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// The learner has a legal move to make.
    Playing,
    /// A side has every piece home.
    Won,
    /// It reached the ply cap.
    Capped,
    /// The learner lost by an illegal action.
    Forfeited,
    /// The learner has not yet had a turn.
    Unstarted,
}

impl Stage {
    const ALL: [Self; 5] = [Self::Playing, Self::Won, Self::Capped, Self::Forfeited, Self::Unstarted];
}

/// What the learner sees of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sight {
    /// The position, with the learner as the side to move. In self-play a game ends with the side that acted last.
    pub position: Position,
    /// The roll to play, which is 0 unless the game is being played.
    pub roll: Roll,
    /// 1 if that side has won, -1 if it has lost, else 0.
    pub reward: f32,
    /// How far the game has come.
    pub stage: Stage,
}

impl Sight {
    /// 1 for each legal action. A game that has ended ignores its action and allows 0, since a softmax over none fails.
    #[inline(always)]
    pub fn action_mask(&self) -> [u8; ACTIONS] {
        let mut mask = action_mask(self.position, self.roll);
        mask[0] |= u8::from(self.stage != Stage::Playing);
        mask
    }
}

/// What an environment's games share.
#[derive(Clone)]
pub(super) struct Setting {
    pub rules: Rules,
    seat: Option<Side>,
    rolls: RollTable,
}

impl Setting {
    pub fn new(rules: Rules, seat: Option<Side>) -> Self {
        Self { rules, seat, rolls: RollTable::new(rules) }
    }

    /// Fails unless the learner can be given a move in this position.
    pub fn check_start(&self, start: Position) -> Result<()> {
        let side = start.require_playable_under(self.rules)?.side();
        if self.seat != Some(side.other()) {
            return Ok(());
        }
        Err(Error::bad_argument(format!("'{start}' has {side} to move, and the learner plays {}", side.other())))
    }
}

/// A seed's `n`th game reads its stream `n`: one draw for the learner's seat, then one a ply.
#[derive(Clone)]
pub(super) struct Episode {
    generator: ChaCha8Rng,
    pub game: GameState,
    /// The generator's latest draw, and the roll that it gave.
    draw: u32,
    roll: Roll,
    pub learner: Side,
    pub stage: Stage,
}

impl Episode {
    pub fn new(rules: Rules, seed: &Seed) -> Self {
        let (generator, game) = (seed.streams().numbered(0), GameState::new(Position::start(rules)));
        Self { generator, game, draw: 0, roll: Roll::ALL[0], learner: Side::Light, stage: Stage::Unstarted }
    }

    /// Sets up the seed's next game.
    pub fn begin(&mut self, setting: &Setting) {
        self.generator.set_stream(self.generator.get_stream().wrapping_add(1));
        self.generator.set_word_pos(0);
        let drawn_seat = Side::ALL[self.generator.next_u32() as usize % 2];
        self.game = GameState::new(Position::start(setting.rules));
        self.learner = setting.seat.unwrap_or(drawn_seat);
        self.stage = Stage::Unstarted;
    }

    /// Sets up the seed's next game whose first roll has a move in a [checked](Setting::check_start) position.
    pub fn begin_at(&mut self, setting: &Setting, start: Position) {
        // It ends, since the leading piece can always move one step or two.
        loop {
            self.begin(setting);
            self.throw(setting);
            if !start.moves(self.roll).is_empty() {
                break;
            }
        }
        (self.game, self.learner, self.stage) = (GameState::new(start), start.side(), Stage::Playing);
    }

    /// Takes the learner's action, which is below [`ACTIONS`](super::ACTIONS).
    #[inline]
    pub fn act(&mut self, action: u32) {
        if self.game.position.origins(self.roll) >> action & 1 == 1 {
            self.play(action);
        } else {
            self.stage = Stage::Forfeited;
        }
    }

    /// Plays the legal move from this step.
    #[inline]
    pub fn play(&mut self, from_step: u32) {
        self.game.play(self.roll, from_step);
    }

    /// Plays as a `random` with this salt would.
    #[inline]
    pub fn play_at_random(&mut self, salt: u64) {
        self.game.play_at_random(self.roll, self.request(salt).random_word);
    }

    /// The choice that is waiting, for a player with this salt.
    #[inline]
    pub fn request(&self, salt: u64) -> Request {
        Request { decision: self.game.decision(self.roll), random_word: random_word(self.draw, 0, salt) }
    }

    /// Plays on until the learner has a move, the game ends, or the opponent must be asked. True in that last case.
    #[inline]
    pub fn advance(&mut self, setting: &Setting, opponent: Option<Opponent>) -> bool {
        if self.stage == Stage::Forfeited {
            return false;
        }
        loop {
            if self.game.is_over() {
                if self.stage != Stage::Unstarted {
                    self.stage = if self.game.position.is_won() { Stage::Won } else { Stage::Capped };
                    return false;
                }
                // It ended before the learner had a move, so there is nothing in it to learn.
                self.begin(setting);
            }
            self.throw(setting);
            let side = self.game.position.side();
            match opponent.filter(|_| side != self.learner) {
                Some(Opponent::Uniform { salt }) => self.play_at_random(salt),
                Some(Opponent::Asked) => {
                    if !self.game.play_if_no_choice(self.roll) {
                        return true;
                    }
                }
                None => {
                    if !self.game.play_if_no_move(self.roll) {
                        (self.learner, self.stage) = (side, Stage::Playing);
                        return false;
                    }
                }
            }
        }
    }

    /// Whether no more plies are to be played.
    #[inline]
    pub fn has_ended(&self) -> bool {
        self.stage == Stage::Forfeited || self.game.is_over()
    }

    /// Takes the position after a ply that was played elsewhere, or the same one if the learner `waits` with a move.
    #[inline]
    pub fn end_ply_unless(&mut self, waits: bool, position: Position) {
        self.game = GameState { position, ply: self.game.ply + u64::from(!waits) };
        self.stage = select_unpredictable(waits, Stage::Playing, self.stage);
    }

    /// Rolls for the next ply, and gives the draw.
    #[inline]
    pub fn throw(&mut self, setting: &Setting) -> u32 {
        self.draw = self.generator.next_u32();
        self.roll = setting.rolls.roll(self.draw);
        self.draw
    }

    #[inline]
    pub fn sight(&self) -> Sight {
        let reward = match self.stage {
            Stage::Won if self.game.position.winner() == Some(self.learner) => 1.0,
            Stage::Won | Stage::Forfeited => -1.0,
            _ => 0.0,
        };
        let roll = if self.stage == Stage::Playing { self.roll } else { Roll::ALL[0] };
        Sight { position: self.game.position.with_side(self.learner), roll, reward, stage: self.stage }
    }

    pub fn to_words(&self) -> [u64; 5] {
        let GameState { position, ply } = self.game;
        [self.generator.get_stream(), position.code(), ply, self.learner as u64, self.stage as u64]
    }

    /// This seed's game as it was when it gave these words.
    pub fn restored(&self, setting: &Setting, [stream, code, ply, learner, stage]: [u64; 5]) -> Result<Self> {
        let damaged = || Error::bad_argument("that is not the state of an environment with these rules");
        let position = Position::from_code(code)?.require_no_strays()?;
        let mut episode = Self {
            game: GameState { position, ply },
            learner: *Side::ALL.get(learner as usize).ok_or_else(damaged)?,
            stage: *Stage::ALL.get(stage as usize).ok_or_else(damaged)?,
            ..self.clone()
        };
        episode.generator.set_stream(stream);
        episode.generator.set_word_pos(u128::from(ply) + 1);
        episode.throw(setting);
        let can_move = position.side() == episode.learner && !episode.game.decision(episode.roll).moves().is_empty();
        let sound = position.rules() == setting.rules && (episode.stage != Stage::Playing || can_move);
        sound.then_some(episode).ok_or_else(damaged)
    }
}

/// How the other side's choices are made.
#[derive(Clone, Copy)]
pub(super) enum Opponent {
    /// On the spot, exactly as `random` would.
    Uniform { salt: u64 },
    /// By a player that is asked in batches.
    Asked,
}

impl Opponent {
    pub fn of(player: &Player) -> Self {
        if player.strategy.is_uniform() { Self::Uniform { salt: player.salt } } else { Self::Asked }
    }
}
