//! Sequences of C calls, by a caller who keeps the header's promises about pointers and no others.
//!
//! Each `STEP` bytes of an input choose a function and its arguments. Zeros choose valid ones.
#![no_main]

mod arguments;
mod call;
mod calls;
mod stock;

use std::env;

use libfuzzer_sys::fuzz_target;
use ur_fuzz::{files, seeds};

use crate::{call::Call, calls::CALLS, stock::Stock};

const STEP: usize = 32;
const STEPS_MAX: usize = 24;

fuzz_target!(init: set_up(), |bytes| {
    let mut stock = Stock::default();
    for step in bytes.chunks(STEP).take(STEPS_MAX) {
        match CALLS.get(usize::from(step[0])) {
            Some(call) => call(Call::new(&mut stock, &step[1..])),
            None => stock.free(step[step.len() - 1].into()),
        }
    }
});

fn set_up() {
    assert!(CALLS.len() < 256, "a byte must reach every call, and freeing");
    let steps = (0..CALLS.len() as u8).map(|number| [&[number][..], &[0; STEP - 1]].concat()).collect::<Vec<_>>();
    seeds::plant(steps.chunks(3).chain(steps.chunks(STEPS_MAX)).map(<[_]>::concat));

    files::with_contents("rgu", seeds::RGU);
    files::with_contents("net", seeds::NETWORK);
    let game = files::with_contents("game", arguments::RECORD.as_bytes());
    env::set_current_dir(game.parent().unwrap()).unwrap();
    // SAFETY: no other thread has started.
    unsafe { env::set_var("UR_CACHE_DIR", "cache") };
}
