//! Many games a ply at a time, so that each player gets its requests in batches.

use std::ops::Range;

use rand_chacha::rand_core::Rng;

use super::{Score, pair::Seating, score::GameScore};
use crate::{
    Decision, Evaluator, Job, Move, PLY_CAP, Position, Result,
    player::{lookahead::values_of_moves, strategy::Request},
};

/// The requests for one player at one ply, and the games that they come from.
#[derive(Default)]
struct Batch {
    games: Vec<usize>,
    requests: Vec<Request>,
    choices: Vec<Move>,
}

/// Plays these pairs. Games `2 * n` and `2 * n + 1` make the `n`th of them.
pub(super) fn play(seating: &Seating, pairs: Range<u64>, referee: Option<&dyn Evaluator>, job: &Job) -> Result<Score> {
    let rolls = seating.rolls();
    let mut generators: Vec<_> = pairs.map(|pair| seating.streams.numbered(pair)).collect();
    let mut positions = vec![Position::start(seating.rules); 2 * generators.len()];
    let mut scores = vec![GameScore::default(); positions.len()];
    let mut live_pairs: Vec<usize> = (0..generators.len()).collect();
    let mut batches = [Batch::default(), Batch::default()];

    for ply in 0..PLY_CAP {
        for &pair in &live_pairs {
            let word = generators[pair].next_u32();
            for game in [2 * pair, 2 * pair + 1] {
                let decision = Decision::new(positions[game], rolls[word as usize % 16]).at_ply(ply);
                if let Some(next) = without_choice(decision) {
                    positions[game] = next;
                } else {
                    let side = decision.position.side();
                    let batch = &mut batches[Seating::player_index(game % 2, side)];
                    batch.games.push(game);
                    batch.requests.push(Request { decision, random_word: seating.random_word(word, game % 2, side) });
                }
            }
        }
        for (player, batch) in batches.iter_mut().enumerate() {
            seating.players[player].strategy.choose_many(&batch.requests, &mut batch.choices, job)?;
            if let Some(referee) = referee {
                note_regrets(referee, player, batch, &mut scores, job)?;
            }
            for (game, chosen) in batch.games.drain(..).zip(batch.choices.drain(..)) {
                positions[game] = positions[game].play_unchecked(chosen);
            }
            batch.requests.clear();
        }
        live_pairs.retain(|pair| !(positions[2 * pair].is_won() && positions[2 * pair + 1].is_won()));
        if live_pairs.is_empty() {
            break;
        }
        job.check()?;
    }

    let mut score = Score::default();
    for (positions, scores) in positions.chunks(2).zip(scores.chunks(2)) {
        score.add_pair(
            [0, 1].map(|game| GameScore { winner: GameScore::ended_at(positions[game], game).winner, ..scores[game] }),
        );
    }
    Ok(if referee.is_some() { score.refereed() } else { score })
}

/// The next position, unless there is a choice to make. A won game only passes the turn to and fro.
#[inline(always)]
fn without_choice(Decision { position, roll, .. }: Decision) -> Option<Position> {
    let mut moves = position.moves(roll);
    match (moves.next(), moves.is_empty()) {
        (None, _) => Some(position.passed()),
        (Some(forced), true) => Some(position.play_unchecked(forced)),
        (Some(_), false) => None,
    }
}

fn note_regrets(
    referee: &dyn Evaluator,
    player: usize,
    batch: &Batch,
    scores: &mut [GameScore],
    job: &Job,
) -> Result<()> {
    for (index, chances) in values_of_moves(referee, 1, &batch.requests, job)?.into_iter().enumerate() {
        let (mut best, mut chosen) = (0.0, 0.0);
        for (candidate, chance) in batch.requests[index].decision.moves().zip(chances) {
            best = chance.max(best);
            chosen = if candidate == batch.choices[index] { chance } else { chosen };
        }
        scores[batch.games[index]].note_decision(player, best - chosen);
    }
    Ok(())
}
