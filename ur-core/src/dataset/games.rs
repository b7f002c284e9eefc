//! The games that a dataset's positions come from.

use std::ops::Range;

use rand_chacha::rand_core::Rng;

use super::judge::Judge;
use crate::{
    BySide, Decision, Job, Move, PLY_CAP, Position, Result, Rules, Side,
    game::Streams,
    player::{random::scramble, strategy::Request},
};

/// The requests for one player at one ply, and the games that they come from.
#[derive(Default)]
struct Waiting {
    games: Vec<usize>,
    requests: Vec<Request>,
    choices: Vec<Move>,
}

/// For each of these games, the position before every throw. Game `n` reads stream `n`, one word a ply.
///
/// The games advance together, so that each player gets its requests in batches.
pub(super) fn play(
    rules: Rules,
    streams: Streams,
    players: &BySide<Judge>,
    numbers: Range<u32>,
    job: &Job,
) -> Result<Vec<Vec<Position>>> {
    let mut generators: Vec<_> = numbers.map(|number| streams.numbered(number.into())).collect();
    let mut positions = vec![Position::start(rules); generators.len()];
    let mut histories = vec![Vec::new(); generators.len()];
    let mut live: Vec<usize> = (0..generators.len()).collect();
    let mut waiting = BySide::<Waiting>::default();
    for ply in 0..PLY_CAP {
        for &game in &live {
            let (position, word) = (positions[game], generators[game].next_u32());
            histories[game].push(position);
            let decision = Decision::new(position, rules.roll_of(rules.throw(word as u8))).at_ply(ply);
            let mut moves = position.moves(decision.roll);
            if moves.len() < 2 {
                positions[game] = moves.next().map_or(position.passed(), |forced| position.play_unchecked(forced));
            } else {
                let random_word = scramble(u64::from(word) ^ players[position.side].player.salt);
                waiting[position.side].games.push(game);
                waiting[position.side].requests.push(Request { decision, random_word });
            }
        }
        for side in Side::ALL {
            let Waiting { games, requests, choices } = &mut waiting[side];
            players[side].choose(requests, choices, job)?;
            for (game, chosen) in games.drain(..).zip(choices.drain(..)) {
                positions[game] = positions[game].play_unchecked(chosen);
            }
            requests.clear();
        }
        live.retain(|&game| !positions[game].is_won());
        if live.is_empty() {
            break;
        }
        job.check()?;
    }
    Ok(histories)
}
