//! The person's games of Ur that the state folder keeps, reviewed.

use std::path::PathBuf;

use ur_core::{Game, Side, review::Review};

use crate::{autosave, failure::Result, options::Threads, output, setup::Setup, tables::Tables};

pub struct KeptGame {
    pub review: Review,
    /// The person's; light, if two people played.
    pub side: Side,
    pub opponent: Option<String>,
    pub is_replay: bool,
}

/// Oldest first. One that cannot be read is left out with a note, and one that was later continued in silence.
pub fn reviewed(tables: &Tables, threads: Threads) -> Result<Vec<KeptGame>> {
    let read = |path: PathBuf| match Game::load(&path) {
        Ok(game) => Some((game, Setup::read_beside(&path))),
        Err(error) => {
            output::note(format_args!("A kept game is left out: {error}."));
            None
        }
    };
    let games: Vec<_> = autosave::all(autosave::UR).into_iter().filter_map(read).collect();
    let mut kept = Vec::new();
    for (index, (game, setup)) in games.iter().enumerate() {
        if !game.is_over()
            && games[index + 1..].iter().any(|(later, its)| its.is_replay == setup.is_replay && continues(later, game))
        {
            continue;
        }
        match tables.win_chances(game.rules())?.review(game, &threads.job()) {
            Ok(review) => kept.push(KeptGame {
                review,
                side: setup.side.unwrap_or(Side::Light),
                opponent: setup.player.clone(),
                is_replay: setup.is_replay,
            }),
            Err(error) => output::note(format_args!("A kept game is left out: {error}.")),
        }
    }
    Ok(kept)
}

fn continues(later: &Game, earlier: &Game) -> bool {
    later.ply() > earlier.ply() && later.turns().starts_with(earlier.turns())
}
