//! The plies up to the learner's next move against `random`, for many games side by side in vector lanes.

use fearless_simd::{dispatch, prelude::*};

use super::episode::{Episode, Opponent, Setting};
use crate::{
    Simd,
    board::lanes::{LANES, LaneRules, PositionRows, Row, Words},
    machine::Instructions,
    simulation::lanes::{Salts, random_origin},
};

/// The games that are taken through all their plies together, which fit the nearest cache.
const BLOCK: usize = 128;
/// Fewer games than this are quicker one by one.
const FEW: usize = 4;

/// One ply of [`LANES`] games.
#[derive(Clone, Copy, Default)]
struct Ply {
    positions: PositionRows,
    draws: Row,
    learners: Row,
    /// 1 where the learner has a move, so that nothing was played.
    waits: Row,
}

/// Applies `change` to each game and [advances](Episode::advance) it, against a `random` with this salt.
///
/// Games need different numbers of plies, so each round packs those that go on into the lanes afresh.
pub(super) fn advance(
    episodes: &mut [Episode],
    setting: &Setting,
    salt: u64,
    simd: Simd,
    change: impl Fn(usize, &mut Episode),
) {
    let (rules, salts, level) = (LaneRules::new(setting.rules), Salts::new([(0, salt); LANES]), simd.level());
    let alone = |episode: &mut Episode| episode.advance(setting, Some(Opponent::Uniform { salt }));
    let (mut plies, mut going_on) = ([Ply::default(); BLOCK / LANES], [0; BLOCK]);
    for (number, block) in episodes.chunks_mut(BLOCK).enumerate() {
        let mut count = 0;
        for (index, episode) in block.iter_mut().enumerate() {
            change(number * BLOCK + index, episode);
            if episode.has_ended() {
                alone(episode);
            } else {
                going_on[count] = index;
                count += 1;
            }
        }
        while count >= FEW {
            for (ply, games) in plies.iter_mut().zip(going_on[..count].chunks(LANES)) {
                for (lane, &index) in (0..LANES).zip(games) {
                    let episode = &mut block[index];
                    ply.draws[lane] = episode.throw(setting);
                    ply.learners[lane] = episode.learner as u32;
                    ply.positions.set(lane, episode.game.position);
                }
            }
            let in_use = &mut plies[..count.div_ceil(LANES)];
            dispatch!(level, simd => play(simd, in_use, &rules, &salts));
            for place in 0..std::mem::take(&mut count) {
                let (ply, lane, index) = (&plies[place / LANES], place % LANES, going_on[place]);
                let (episode, waits) = (&mut block[index], ply.waits[lane] == 1);
                episode.end_ply_unless(waits, ply.positions.get(lane, &rules));
                if episode.has_ended() {
                    alone(episode);
                } else {
                    // Without a branch, since the dice decide.
                    going_on[count] = index;
                    count += usize::from(!waits);
                }
            }
        }
        for &index in &going_on[..count] {
            alone(&mut block[index]);
        }
    }
}

#[inline(always)]
fn play<S: Instructions>(simd: S, plies: &mut [Ply], rules: &LaneRules, salts: &Salts) {
    for ply in plies {
        let (before, draws) = (ply.positions.load(simd), Words::load_array_ref(simd, &ply.draws));
        let rolls = rules.rolls(draws);
        let origins = before.origins(rolls, rules);
        let waits = before.side.simd_eq(Words::load_array_ref(simd, &ply.learners)) & origins.simd_ne(0);
        let after = before.played(random_origin(origins, salts.fractions(draws)), rolls, rules);
        ply.positions.store(before.or_else(waits, after));
        (waits.to_vector().cast_unsigned() & 1).store_array(&mut ply.waits);
    }
}
