//! The player that chooses uniformly.

use super::{
    Analysis,
    strategy::{Request, Strategy, one_by_one},
};
use crate::{Job, Move, Result};

pub(super) struct Random;

/// The two factors of [`scramble`].
pub(crate) const SCRAMBLERS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xD6E8_FEB8_6659_FD93];

/// Spreads the bits of a counter or of a narrow random number over a whole word.
#[inline(always)]
pub(crate) const fn scramble(word: u64) -> u64 {
    let word = word.wrapping_mul(SCRAMBLERS[0]);
    (word ^ word >> 32).wrapping_mul(SCRAMBLERS[1])
}

/// A number below `count`, or 0 if `count` is.
#[inline(always)]
pub(crate) const fn uniform_index(random_word: u64, count: u32) -> u32 {
    (((random_word >> 32) * count as u64) >> 32) as u32
}

fn pick(request: &Request) -> Option<Move> {
    let mut moves = request.decision.moves();
    moves.nth(uniform_index(request.random_word, moves.len() as u32) as usize)
}

impl Strategy for Random {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, _: &Job) -> Result<()> {
        one_by_one(requests, analyses, |request| {
            let picked = pick(request);
            Ok(Analysis::ranking(request.decision.moves(), std::iter::repeat(None), |other| Some(other) == picked))
        })
    }

    fn choose_many(&self, requests: &[Request], choices: &mut Vec<Move>, _: &Job) -> Result<()> {
        choices.extend(requests.iter().filter_map(pick));
        Ok(())
    }

    fn batch_size(&self) -> usize {
        256
    }

    fn is_uniform(&self) -> bool {
        true
    }
}
