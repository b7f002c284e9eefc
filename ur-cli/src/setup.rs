//! What a record does not tell about a game: who played it, and with what.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use ur_core::{Side, review::Grade};

use crate::{autosave, output::shell_word};

#[derive(Default)]
pub struct Setup {
    /// The person's side, and the name of the program's player.
    pub side: Option<Side>,
    pub player: Option<String>,
    pub two_players: bool,
    pub real_dice: bool,
    pub tutor: Option<Grade>,
    /// Whether it was played on from a turn of another game, whose moves it repeats.
    pub is_replay: bool,
    pub table: Option<PathBuf>,
}

impl Setup {
    /// The options that ask for it, each after a space.
    pub fn options(&self) -> String {
        let options = [
            self.two_players.then(|| " --two-players".to_owned()),
            self.side.map(|side| format!(" --side {side}")),
            self.player.as_ref().map(|player| format!(" --player {}", shell_word(player))),
            self.real_dice.then(|| " --real-dice".to_owned()),
            self.tutor.map(|grade| format!(" --tutor {}", grade.code())),
            self.table.as_ref().map(|path| format!(" --table {}", shell_word(path))),
        ];
        options.into_iter().flatten().collect()
    }

    pub fn to_json(&self) -> Value {
        let table = self.table.as_ref().and_then(|path| std::path::absolute(path).ok());
        json!({
            "side": self.side.map(Side::name), "player": self.player, "two_players": self.two_players,
            "real_dice": self.real_dice, "tutor": self.tutor.map(Grade::code), "replay": self.is_replay,
            "table": table.as_ref().and_then(|path| path.to_str()),
        })
    }

    /// What was written beside this game. Whatever cannot be read, or is gone, takes its default.
    pub fn read_beside(game: &Path) -> Self {
        let object = autosave::setup_beside(game);
        Self {
            side: object["side"].as_str().and_then(|side| side.parse().ok()),
            player: object["player"].as_str().map(str::to_owned),
            two_players: object["two_players"] == true,
            real_dice: object["real_dice"] == true,
            tutor: object["tutor"]
                .as_str()
                .and_then(|grade| grade.parse().ok())
                .filter(|grade| *grade >= Grade::Doubtful),
            is_replay: object["replay"] == true,
            table: object["table"].as_str().map(PathBuf::from).filter(|path| path.exists()),
        }
    }
}
