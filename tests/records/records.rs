//! The Rust form of the seeded games that every language must record alike.

use ur_core::{BySide, Game, Job, Player, Result, Rules, Seed};

fn main() -> Result<()> {
    let rules = [Rules::FINKEL, Rules::MASTERS, Rules::BLITZ];
    let (bots, job) = (BySide::<Player> { light: "level:1".parse()?, dark: "expectimax:2".parse()? }, Job::new());
    for number in 0..10_000 {
        let mut game = Game::new(rules[number % 3], Seed::new(format!("game {number}"))?);
        while let Some(decision) = game.decision() {
            game.play(bots[decision.position.side()].choose(decision, &job)?.expect("a waiting game has a move"))?;
        }
        print!("{}", game.to_record());
    }
    Ok(())
}
