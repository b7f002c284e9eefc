//! One of an environment's games, and the games that follow it.

use rand_chacha::{ChaCha8Rng, rand_core::Rng};

use crate::{
    Decision, Error, PLY_CAP, Player, Position, Result, Roll, Rules, Seed, Side,
    player::{
        random::{scramble, uniform_index},
        strategy::Request,
    },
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

/// What an environment's games share.
#[derive(Clone)]
pub(super) struct Setting {
    pub rules: Rules,
    seat: Option<Side>,
    /// The roll for each value of a word's lowest four bits.
    rolls: [Roll; 16],
}

impl Setting {
    pub fn new(rules: Rules, seat: Option<Side>) -> Self {
        Self { rules, seat, rolls: std::array::from_fn(|bits| rules.roll_of(rules.throw(bits as u8))) }
    }
}

/// A seed's `n`th game reads its stream `n`: one word for the learner's seat, then one a ply.
#[derive(Clone)]
pub(super) struct Episode {
    generator: ChaCha8Rng,
    position: Position,
    ply: u64,
    word: u32,
    roll: Roll,
    learner: Side,
    pub stage: Stage,
}

impl Episode {
    pub fn new(rules: Rules, seed: &Seed) -> Self {
        let (generator, position) = (seed.streams().numbered(0), Position::start(rules));
        Self { generator, position, ply: 0, word: 0, roll: Roll::ALL[0], learner: Side::Light, stage: Stage::Unstarted }
    }

    /// Sets up the seed's next game.
    pub fn begin(&mut self, setting: &Setting) {
        self.generator.set_stream(self.generator.get_stream().wrapping_add(1));
        self.generator.set_word_pos(0);
        let lot = Side::ALL[self.generator.next_u32() as usize % 2];
        (self.position, self.ply) = (Position::start(setting.rules), 0);
        (self.learner, self.stage) = (setting.seat.unwrap_or(lot), Stage::Unstarted);
    }

    /// Takes the learner's action, which is below [`ACTIONS`](super::ACTIONS).
    #[inline]
    pub fn act(&mut self, action: u32) {
        if self.position.origins(self.roll) >> action & 1 == 1 {
            self.play(action);
        } else {
            self.stage = Stage::Forfeited;
        }
    }

    #[inline]
    pub fn play(&mut self, from_step: u32) {
        self.position = self.position.advanced(from_step, self.roll);
        self.ply += 1;
    }

    #[inline]
    pub fn play_at_random(&mut self, random_word: u64) {
        let origins = self.position.origins(self.roll);
        let rest = (0..uniform_index(random_word, origins.count_ones())).fold(origins, |rest, _| rest & (rest - 1));
        self.play(rest.trailing_zeros());
    }

    /// The choice at hand, for a player with this salt.
    #[inline]
    pub fn request(&self, salt: u64) -> Request {
        let decision = Decision::new(self.position, self.roll).at_ply(self.ply);
        Request { decision, random_word: scramble(u64::from(self.word) ^ salt) }
    }

    /// Plays on until the learner has a move or the game ends, or else returns true: the opponent has a choice.
    #[inline]
    pub fn advance(&mut self, setting: &Setting, opponent: Option<Opponent>) -> bool {
        while self.stage != Stage::Forfeited {
            if self.position.is_won() || self.ply >= PLY_CAP {
                if self.stage != Stage::Unstarted {
                    self.stage = if self.position.is_won() { Stage::Won } else { Stage::Capped };
                    break;
                }
                // It ended before the learner had a move, so there is nothing in it to learn.
                self.begin(setting);
            }
            self.throw(setting);
            let origins = self.position.origins(self.roll);
            match opponent.filter(|_| self.position.side() != self.learner) {
                _ if origins == 0 => (self.position, self.ply) = (self.position.passed(), self.ply + 1),
                None => {
                    (self.learner, self.stage) = (self.position.side(), Stage::Playing);
                    break;
                }
                Some(Opponent::Uniform { salt }) => self.play_at_random(self.request(salt).random_word),
                Some(Opponent::Asked) if origins.is_power_of_two() => self.play(origins.trailing_zeros()),
                Some(Opponent::Asked) => return true,
            }
        }
        false
    }

    #[inline]
    fn throw(&mut self, setting: &Setting) {
        self.word = self.generator.next_u32();
        self.roll = setting.rolls[self.word as usize % 16];
    }

    #[inline]
    pub fn sight(&self) -> Sight {
        let reward = match self.stage {
            Stage::Won if self.position.winner() == Some(self.learner) => 1.0,
            Stage::Won | Stage::Forfeited => -1.0,
            _ => 0.0,
        };
        let roll = if self.stage == Stage::Playing { self.roll } else { Roll::ALL[0] };
        Sight { position: self.position.with_side(self.learner), roll, reward, stage: self.stage }
    }

    pub fn to_words(&self) -> [u64; 5] {
        [self.generator.get_stream(), self.position.code(), self.ply, self.learner as u64, self.stage as u64]
    }

    /// This seed's game as it was when it gave these words.
    pub fn restored(&self, setting: &Setting, [number, position, ply, learner, stage]: [u64; 5]) -> Result<Self> {
        let damaged = || Error::bad_argument("that is not the state of an environment with these rules");
        let mut episode = Self {
            position: Position::from_code(position)?.require_no_strays()?,
            ply,
            learner: *Side::ALL.get(learner as usize).ok_or_else(damaged)?,
            stage: *Stage::ALL.get(stage as usize).ok_or_else(damaged)?,
            ..self.clone()
        };
        episode.generator.set_stream(number);
        episode.generator.set_word_pos(u128::from(ply) + 1);
        episode.throw(setting);
        let can_move = episode.position.side() == episode.learner && !episode.request(0).decision.moves().is_empty();
        let sound = episode.position.rules() == setting.rules && (episode.stage != Stage::Playing || can_move);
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
