//! Sequences of C calls, by a caller who keeps the header's promises about pointers and no others.
//!
//! Each `CALL_BYTES` of an input choose a function and its arguments. Zeros choose valid ones.
#![cfg_attr(feature = "libfuzzer", no_main)]

mod arguments;
mod call;
mod calls;
mod stock;

use std::env;

use ur_fuzz::{files, seeds};

use crate::{call::Call, calls::CALLS, stock::Stock};

const CALL_BYTES: usize = 32;
const CALLS_MAX: usize = 24;
/// So many numbers after those of the calls free a handle instead.
const FREEINGS: usize = 32;

ur_fuzz::target!(set_up, feed);

fn feed(bytes: &[u8]) {
    let mut stock = Stock::default();
    for choices in bytes.chunks(CALL_BYTES).take(CALLS_MAX) {
        let [low, high, choices @ ..] = choices else { break };
        match CALLS.get(usize::from(u16::from_le_bytes([*low, *high])) % (CALLS.len() + FREEINGS)) {
            Some(call) => call(Call::new(&mut stock, choices)),
            None => stock.free(choices.last().copied().unwrap_or(0).into()),
        }
    }
    // SAFETY: NULL only removes the default job, which must not reach the next input.
    unsafe { royalur::job::ur_job_set_default(std::ptr::null()) };
}

/// Enters a folder with the files that the calls name, and gives inputs that make every call with valid arguments.
fn set_up() -> Vec<Vec<u8>> {
    files::with_contents("rgu", seeds::RGU);
    files::with_contents("net", seeds::NETWORK);
    let game = files::with_contents("game", arguments::RECORD.as_bytes());
    env::set_current_dir(game.parent().unwrap()).unwrap();
    // SAFETY: no other thread is at work. The test harness has one, which only waits for this program's one test.
    unsafe { env::set_var("UR_CACHE_DIR", "cache") };

    let call = |number: u16| [&number.to_le_bytes()[..], &[0; CALL_BYTES - 2]].concat();
    let calls: Vec<_> = (0..CALLS.len() as u16).map(call).collect();
    calls.chunks(3).chain(calls.chunks(CALLS_MAX)).map(<[_]>::concat).collect()
}
