//! Report cards.

use std::ffi::c_char;

use pyo3::{prelude::*, types::PyDict};
use royalur::assessment::*;

use crate::{
    boundary::{Job, Owned, fetch_sized, fetch_text, unless_nan},
    moves::Move,
    player::Player,
    table::Table,
};

/// All of a player's report card, with each score as its sums.
#[pyfunction]
fn report_card<'py>(
    py: Python<'py>,
    player: &Player,
    table: &Table,
    games: u64,
    seed: &[u8],
    job: Job,
) -> PyResult<Bound<'py, PyDict>> {
    // SAFETY: all three handles are live, the seed goes with its length, and the call makes a new card.
    let owned = job.run(py, |job| unsafe {
        Owned::new(ur_report_card_free, |made| {
            ur_report_card_new(player.as_ptr(), table.0.as_ptr(), games, seed.as_ptr(), seed.len(), job, made)
        })
    })?;
    let card = owned.as_ptr();
    // SAFETY: the card is live, and the info begins with its size.
    let info = unsafe { fetch_sized(|info| ur_report_card_info(card, info)) }?;
    let rung = |index| {
        // SAFETY: the card is live, and the rung begins with its size.
        let found = unsafe { fetch_sized(|found| ur_report_card_rung(card, index, found)) }?;
        Ok((name_in(&found.opponent), found.score.sums))
    };
    let tally = |index| {
        // SAFETY: the card is live, and the tally begins with its size.
        let found = unsafe { fetch_sized(|found| ur_report_card_tally(card, index, found)) }?;
        let figures = (found.decisions, unless_nan(found.agreement), unless_nan(found.mean_regret));
        Ok((found.group, name_in(&found.name), figures))
    };
    let mistake = |index| {
        // SAFETY: the card is live, and the mistake begins with its size.
        let found = unsafe { fetch_sized(|found| ur_report_card_mistake(card, index, found)) }?;
        Ok((found.position, Move(found.played), Move(found.best), found.regret))
    };
    dict!(
        py,
        // SAFETY: the card is live, and the buffer has `size` bytes.
        place: fetch_text(|text, size, length| unsafe { ur_report_card_place(card, text, size, length) })?,
        ladder: (0..info.rungs).map(rung).collect::<PyResult<Vec<_>>>()?,
        tallies: (0..info.tallies).map(tally).collect::<PyResult<Vec<_>>>()?,
        mistakes: (0..info.mistakes).map(mistake).collect::<PyResult<Vec<_>>>()?,
        values_all_alike: info.values_all_alike != 0,
    )
}

fn name_in(letters: &[c_char]) -> String {
    letters.iter().take_while(|letter| **letter != 0).map(|letter| char::from(letter.to_ne_bytes()[0])).collect()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_constants!(module: UR_TALLY_OVERALL, UR_TALLY_STAGE, UR_TALLY_BEST_MOVE, UR_TALLY_PLAYED_MOVE);
    add_functions!(module: report_card);
    Ok(())
}
