//! Measures estimated reviews and hints against games that are small enough to solve, as a Markdown table.

use std::collections::BTreeMap;

use ur_core::{Decision, Game, Job, Player, Result, Route, Rules, Seed, WinChances, review::Review, solver::Table};

const PIECES: u8 = 4;
const GAMES: u32 = 10;

fn main() -> Result<()> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for rules in Rules::all().filter(|rules| rules.pieces() == PIECES) {
        groups.entry(difference(rules)).or_default().push(measure(rules)?);
    }
    println!(
        "| What differs | Rule sets | Mean error | Of the worst set | Regret of a search on them | `expectimax:8`'s |"
    );
    println!("|---|---|---|---|---|---|");
    for ((_, difference), rows) in groups {
        let column = |index: usize| rows.iter().map(move |row| 100.0 * row[index]);
        let [error, hint, expectimax] = [0, 1, 2].map(|index| column(index).sum::<f64>() / rows.len() as f64);
        let worst = column(0).fold(0.0, f64::max);
        println!("| {difference} | {} | {error:.2} | {worst:.2} | {hint:.3} | {expectimax:.3} |", rows.len());
    }
    Ok(())
}

/// How the rules differ from those of the networks, and a rank to sort by.
fn difference(rules: Rules) -> (u8, &'static str) {
    let named = [Rules::FINKEL, Rules::MASTERS, Rules::BLITZ];
    if named.iter().any(|named| named.with_field("pieces", &PIECES.to_string()).is_ok_and(|fewer| fewer == rules)) {
        return (0, "Only the pieces");
    }
    match (rules.route() == Route::Short, rules.safe_rosettes()) {
        (true, true) | (false, false) => (1, "The dice, or the roll after a capture"),
        (true, false) => (2, "Unsafe rosettes on the short route"),
        (false, true) => (3, "Safe rosettes on the long route"),
    }
}

/// In games of `level:2`: the mean error of a review's chances, and the mean regrets of two searches.
fn measure(rules: Rules) -> Result<[f64; 3]> {
    let job = Job::new();
    let (table, estimates) = (Table::solve(rules, &job)?, WinChances::estimated(rules)?);
    let advisers = [Player::with_evaluator(estimates.evaluator.clone(), 2)?, "expectimax:8".parse()?];
    let player: Player = "level:2".parse()?;
    let mut samples = [vec![], vec![], vec![]];
    for number in 0..GAMES {
        let mut game = Game::new(rules, Seed::new(format!("estimates {number}"))?);
        while let Some(decision) = game.decision() {
            game.play(player.choose(decision, &job)?.expect("a waiting game has a move"))?;
        }
        let (exact, estimated) = (Review::of(&game, &table, &job)?, estimates.review(&game, &job)?);
        for (truth, estimate) in exact.turns().iter().zip(estimated.turns()) {
            samples[0].push((truth.light_chance_before - estimate.light_chance_before).abs());
            for (adviser, regrets) in advisers.iter().zip(&mut samples[1..]).filter(|_| truth.candidates.len() > 1) {
                let advised = adviser.choose(Decision::new(truth.position, truth.cast.roll), &job)?;
                let chosen = truth.candidates.iter().find(|legal| Some(legal.candidate) == advised);
                regrets.push(truth.candidates[0].mover_chance - chosen.expect("a legal move").mover_chance);
            }
        }
    }
    Ok(samples.map(|sample| sample.iter().sum::<f64>() / sample.len() as f64))
}
