//! Games between players, with dice from a seed.

use rand_chacha::{ChaCha8Rng, rand_core::Rng};

use super::{
    BatchPlayer, GameState, RollTable,
    lockstep::{self, Driver},
    random_word, uniform,
};
use crate::{Decision, Job, Move, Position, Result, Roll, Rules, Seed, Simd, game::Streams, player::strategy::Request};

/// What games have in common: the seed, the dice and the players. Threads may share it.
pub(crate) struct Simulation<'a> {
    pub streams: Streams,
    pub rolls: RollTable,
    pub players: &'a [BatchPlayer],
}

/// What fixes one game of a [`Simulation`], whichever games are played beside it.
#[derive(Clone, Copy)]
pub(crate) struct GameSetup {
    pub start: Position,
    /// The number of the seed's stream that it reads, one draw a ply.
    pub stream: u64,
    /// Sets its random choices apart from those of other games on the same stream.
    pub variant: u32,
    /// The indices of light's player and of dark's.
    pub seats: [usize; 2],
}

/// One player's choices at one ply. The three lists run side by side.
#[derive(Default)]
pub(crate) struct Batch {
    pub games: Vec<usize>,
    pub requests: Vec<Request>,
    pub choices: Vec<Move>,
}

/// Hears what happens in the games, each of which is known by its index among the setups.
pub(crate) trait Observer {
    /// A game is about to roll.
    fn before_roll(&mut self, _game: usize, _state: GameState) {}

    /// A player has made these choices, each among two or more moves.
    fn after_choices(&mut self, _player: usize, _batch: &Batch, _job: &Job) -> Result<()> {
        Ok(())
    }
}

/// Nobody.
impl Observer for () {}

impl<'a> Simulation<'a> {
    pub fn new(rules: Rules, seed: &Seed, players: &'a [BatchPlayer]) -> Self {
        Self { streams: seed.streams(), rolls: RollTable::new(rules), players }
    }

    /// Plays these games together, on the calling thread, and returns where each one ended.
    pub fn play(&self, setups: &[GameSetup], observer: &mut impl Observer, job: &Job) -> Result<Vec<GameState>> {
        let mut games: Vec<_> = setups.iter().map(|setup| GameState::new(setup.start)).collect();
        let mut driver = SeededDriver {
            simulation: self,
            setups,
            observer,
            generators: setups.iter().map(|setup| self.streams.numbered(setup.stream)).collect(),
            draws: vec![0; setups.len()],
            batches: self.players.iter().map(|_| Batch::default()).collect(),
        };
        lockstep::play(&mut games, &mut driver, job)?;
        Ok(games)
    }

    /// Like [`play`](Self::play), for an observer that need not hear of choices. Random players are then far faster.
    pub fn play_unjudged(
        &self,
        setups: &[GameSetup],
        observer: &mut impl Observer,
        job: &Job,
    ) -> Result<Vec<GameState>> {
        if !self.players.iter().all(BatchPlayer::is_uniform) {
            return self.play(setups, observer, job);
        }
        job.check()?;
        Ok(uniform::play(self, setups, observer, Simd::current()))
    }
}

struct SeededDriver<'a, O> {
    simulation: &'a Simulation<'a>,
    setups: &'a [GameSetup],
    observer: &'a mut O,
    /// For each game, its generator and the latest draw from that.
    generators: Vec<ChaCha8Rng>,
    draws: Vec<u32>,
    /// One for each player, empty between plies.
    batches: Vec<Batch>,
}

impl<O: Observer> Driver for SeededDriver<'_, O> {
    #[inline]
    fn roll(&mut self, game: usize, state: GameState) -> Roll {
        self.observer.before_roll(game, state);
        self.draws[game] = self.generators[game].next_u32();
        self.simulation.rolls.roll(self.draws[game])
    }

    fn choose(&mut self, waiting: &[(usize, Decision)], job: &Job, mut play: impl FnMut(usize, Move)) -> Result<()> {
        let players = self.simulation.players;
        for &(game, decision) in waiting {
            let setup = &self.setups[game];
            let player = setup.seats[decision.position.side() as usize];
            let random_word = random_word(self.draws[game], setup.variant, players[player].salt());
            let batch = &mut self.batches[player];
            batch.games.push(game);
            batch.requests.push(Request { decision, random_word });
        }
        for (player, batch) in self.batches.iter_mut().enumerate() {
            players[player].choose(&batch.requests, &mut batch.choices, job)?;
            self.observer.after_choices(player, batch, job)?;
            for (game, chosen) in batch.games.drain(..).zip(batch.choices.drain(..)) {
                play(game, chosen);
            }
            batch.requests.clear();
        }
        Ok(())
    }
}
