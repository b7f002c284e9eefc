//! Games.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ur_core::{Cast, Dice, Ending, Game, Position, Rules, Side, Turn, draw::Picture};
use wasm_bindgen::prelude::*;

use crate::{
    board::{PositionText, move_json, position_json, roll_of},
    boundary::{Result, bad_argument, parsed, read, seed_or_random},
    picture::Marks,
};

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "a roll is a number, or faces such as \"0110\"")]
enum GivenRoll {
    Steps(f64),
    Faces(String),
}

impl GivenRoll {
    fn of(cast: &Cast) -> Self {
        cast.throw.map_or(Self::Steps(cast.roll.steps().into()), |throw| Self::Faces(throw.to_string()))
    }

    fn cast(&self, rules: Rules) -> Result<Cast> {
        match self {
            Self::Steps(steps) => Ok(roll_of(*steps)?.into()),
            Self::Faces(faces) => Ok(Cast::parse(faces, rules)?),
        }
    }
}

/// The options of `new Game`, which can describe any game whole.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    seed: Option<Vec<u8>>,
    rules: String,
    first: Option<String>,
    position: Option<PositionText>,
    rolls: Option<Vec<GivenRoll>>,
    #[serde(default)]
    moves: Vec<String>,
    resigned: Option<String>,
}

impl Recipe {
    fn of(game: &Game) -> Self {
        let resignation = game.outcome().filter(|outcome| outcome.how == Ending::Resign);
        Self {
            seed: game.seed().map(|seed| seed.as_bytes().to_vec()),
            rules: game.rules().to_string(),
            first: None,
            position: game.opening().is_empty().then(|| PositionText::of(game.start())),
            rolls: if let Dice::Given(casts) = game.dice() {
                Some(casts.iter().map(GivenRoll::of).collect())
            } else {
                None
            },
            moves: game.turns().iter().filter_map(|turn| Some(turn.played?.to_string())).collect(),
            resigned: resignation.and_then(|outcome| outcome.winner).map(|winner| winner.other().to_string()),
        }
    }

    fn game(&self, with_rolls: fn(Position, Vec<Cast>) -> ur_core::Result<Game>) -> Result<Game> {
        let (rules, first) = (self.rules.parse()?, parsed::<Side>(self.first.as_ref())?);
        let start = self.position.as_ref().map_or(Ok(Position::start(rules)), PositionText::checked)?;
        let start = start.with_side(first.unwrap_or(start.side()));
        let seed = || seed_or_random(self.seed.as_ref());
        let mut game = match &self.rolls {
            Some(_) if self.seed.is_some() => return Err(bad_argument("a game takes a seed or rolls, not both")),
            Some(rolls) => with_rolls(start, rolls.iter().map(|roll| roll.cast(rules)).collect::<Result<_>>()?)?,
            None if first.is_none() && self.position.is_none() => Game::new(rules, seed()?),
            None => Game::from_position(start, Dice::Seeded(seed()?))?,
        };
        self.moves.iter().try_for_each(|name| game.play_text(name).map(drop))?;
        parsed(self.resigned.as_ref())?.map_or(Ok(()), |loser| game.resign(loser))?;
        Ok(game)
    }

    /// A stored game may hold a roll that its dice cannot give, which would be refused if it were entered.
    pub fn restored(&self) -> Result<Game> {
        self.game(Game::scripted)
    }
}

#[wasm_bindgen]
pub struct GameHandle(pub(crate) Game);

#[wasm_bindgen]
impl GameHandle {
    pub fn begin(options: &str) -> Result<Self> {
        read::<Recipe>(options)?.game(|start, casts| Game::from_position(start, Dice::Given(casts))).map(Self)
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Game::from_bytes(bytes)?))
    }

    pub fn recipe(&self) -> String {
        serde_json::to_string(&Recipe::of(&self.0)).expect("plain fields")
    }

    pub fn restore(recipe: &str) -> Result<Self> {
        read::<Recipe>(recipe)?.restored().map(Self)
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn play(&mut self, name: &str) -> Result<String> {
        Ok(move_json(self.0.play_text(name)?))
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn resign(&mut self, loser: Option<String>) -> Result<()> {
        Ok(self.0.resign(parsed(loser.as_ref())?.unwrap_or(self.0.position().side()))?)
    }

    #[wasm_bindgen(js_name = addRoll)]
    pub fn add_roll(&mut self, roll: &str) -> Result<()> {
        Ok(self.0.add_roll(read::<GivenRoll>(roll)?.cast(self.0.rules())?)?)
    }

    pub fn seed(&self) -> Option<Vec<u8>> {
        self.0.seed().map(|seed| seed.as_bytes().to_vec())
    }

    pub fn side(&self) -> Option<String> {
        self.0.side().map(|side| side.to_string())
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    pub fn roll(&self) -> Option<u8> {
        self.0.roll().map(|roll| roll.steps())
    }

    pub fn faces(&self) -> Option<String> {
        Some(self.0.cast()?.throw?.to_string())
    }

    pub fn ply(&self) -> u32 {
        self.0.ply() as u32
    }

    pub fn position(&self) -> String {
        position_json(self.0.position())
    }

    pub fn start(&self) -> String {
        position_json(self.0.start())
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().map(move_json).collect()
    }

    pub fn turns(&self) -> String {
        let facts = |turn: &Turn| {
            let side = turn.position.side().name();
            json!({
                "position": PositionText::of(turn.position),
                "side": side,
                "roll": turn.cast.roll.steps(),
                "faces": turn.cast.throw.map(|throw| throw.to_string()),
                "move": turn.played.map(move_json),
            })
        };
        self.0.turns().iter().map(facts).collect::<Value>().to_string()
    }

    pub fn narration(&self, ply: usize, who: &str) -> Option<String> {
        Some(self.0.turns().get(ply)?.narration(who, None))
    }

    pub fn state(&self) -> String {
        self.0.state_json()
    }

    pub fn record(&self) -> String {
        self.0.to_record().to_string()
    }

    pub fn json(&self) -> Result<String> {
        Ok(self.0.to_json()?)
    }

    pub fn picture(&self, marks: &str, as_text: bool) -> Result<String> {
        let marks: Marks = read(marks)?;
        let picture = Picture::of_game_at(&self.0, marks.ply.unwrap_or(self.0.ply()))?;
        marks.draw(picture, as_text)
    }
}
