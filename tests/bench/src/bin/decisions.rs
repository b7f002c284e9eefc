//! The native half of `wasm.js`: `decisions PLAYER SEED COUNT` prints seeded decisions, their values and the time taken.

use std::{env, error::Error};

use serde_json::json;
use ur_bench::timed;
use ur_core::{Decision, Job, Player, Rules, Value, machine::Simd};
use ur_testkit::Sampler;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, player, seed, count] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: decisions PLAYER SEED COUNT".into());
    };
    let (player, mut sampler): (Player, _) = (player.parse()?, Sampler::new(seed.parse()?));
    let any = std::iter::repeat_with(|| sampler.decision(Rules::FINKEL)).map(|(at, roll)| Decision::new(at, roll));
    let decisions: Vec<_> = any.filter(|decision| decision.moves().len() > 1).take(count.parse()?).collect();
    let best_value =
        |decision: &Decision| Ok(player.analyse(*decision, &Job::new())?.moves[0].value.map(Value::number));
    let (values, seconds) = timed(|| decisions.iter().map(best_value).collect::<ur_core::Result<Vec<_>>>());
    let decisions: Vec<_> = decisions.iter().map(|it| json!([it.position.to_string(), it.roll.steps()])).collect();
    let simd = Simd::current().name();
    println!("{}", json!({ "simd": simd, "decisions": decisions, "values": values?, "seconds": seconds }));
    Ok(())
}
