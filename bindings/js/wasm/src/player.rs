//! Players and matches. A player is made anew for each call, from its name and the state of its random choices.

use serde::Deserialize;
use serde_json::{Value, json};
use ur_core::{Job, Match, Player, Refusal, Rules, solver::free_sweeps};
use wasm_bindgen::prelude::*;

use crate::{
    board::{PositionText, decision_in, move_json},
    boundary::{Result, read, seed_or_random},
    game::GameHandle,
    tables::Tables,
};

/// `state` is one word, which the call leaves as the player did.
fn with_player<T>(
    name: &str,
    state: &mut [u64],
    tables: &Tables,
    rules: Rules,
    work: impl FnOnce(&Player) -> Result<T>,
) -> Result<T> {
    let player: Player = name.parse()?;
    player.set_random_state(state[0]);
    tables.prepare(&player, rules)?;
    work(&player).inspect(|_| state[0] = player.random_state())
}

#[wasm_bindgen]
pub fn difficulties() -> Vec<String> {
    Player::DIFFICULTIES.map(String::from).into()
}

/// Its name in the standard spelling. `state` gets its first.
#[wasm_bindgen(js_name = playerName)]
pub fn player_name(name: &str, state: &mut [u64]) -> Result<String> {
    let player: Player = name.parse()?;
    state[0] = player.random_state();
    Ok(player.name().into())
}

#[wasm_bindgen(js_name = checkForVisitor)]
pub fn check_for_visitor(name: &str, rules: &str) -> Result<()> {
    Ok(Player::for_visitor(name, rules.parse()?).map(drop)?)
}

#[wasm_bindgen]
pub fn choose(name: &str, state: &mut [u64], tables: &Tables, game: &GameHandle) -> Result<String> {
    let refusal = || ur_core::Error::from(if game.0.is_over() { Refusal::GameOver } else { Refusal::NoRoll });
    let decision = game.0.decision().ok_or_else(refusal)?;
    let chosen = with_player(name, state, tables, game.0.rules(), |player| Ok(player.choose(decision, &Job::new())?))?;
    Ok(move_json(chosen.expect("a waiting game has a move")))
}

#[wasm_bindgen]
pub fn analyse(name: &str, state: &mut [u64], tables: &Tables, decision: &str) -> Result<String> {
    let decision = decision_in(decision)?;
    let rules = decision.position.rules();
    let analysis = with_player(name, state, tables, rules, |player| Ok(player.analyse(decision, &Job::new())?))?;
    let ranked = analysis
        .moves
        .iter()
        .map(|ranked| json!([move_json(ranked.candidate), ranked.value.map(ur_core::Value::number)]));
    Ok(ranked.collect::<Value>().to_string())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Terms {
    games: u64,
    seed: Option<Vec<u8>>,
    rules: String,
    position: Option<PositionText>,
    #[serde(default)]
    adjust: bool,
    #[serde(default)]
    first_pair: u64,
}

#[wasm_bindgen(js_name = playMatch)]
pub fn play_match(a: &str, of_a: &Tables, b: &str, of_b: &Tables, judge: &Tables, terms: &str) -> Result<String> {
    let terms: Terms = read(terms)?;
    let (rules, seed) = (terms.rules.parse()?, seed_or_random(terms.seed.as_ref())?);
    let mut contest = Match::new(rules, terms.games, seed.clone()).starting_at_pair(terms.first_pair);
    if let Some(position) = terms.position {
        contest = contest.starting_from(position.checked()?)?;
    }
    let (a, b) = (a.parse()?, b.parse()?);
    of_a.prepare(&a, rules).and_then(|()| of_b.prepare(&b, rules))?;
    let table = terms.adjust.then(|| judge.table(rules)).transpose()?;
    if let Some(table) = &table {
        contest = contest.adjusted_by(&**table);
    }
    let score = contest.play(&a, &b, &Job::new());
    // A kept sweep would take a large share of the 4 GB that there is.
    free_sweeps();
    let score = score?;
    let adjusted = score.adjusted();
    let result = json!({
        "seed": seed.as_bytes(),
        "games": score.games(),
        "wins": score.wins(),
        "losses": score.losses(),
        "draws": score.draws(),
        "winRate": score.win_rate(),
        "ci95Low": score.ci95_low(),
        "ci95High": score.ci95_high(),
        "adjustedWinRate": adjusted.map(|it| it.win_rate),
        "adjustedCi95Low": adjusted.map(|it| it.ci95_low),
        "adjustedCi95High": adjusted.map(|it| it.ci95_high),
        "meanRegret": adjusted.map(|it| it.mean_regret),
    });
    Ok(result.to_string())
}
