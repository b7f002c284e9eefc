//! Measures the rules of docs/advice.md, each as a player that follows it and those before it, as a Markdown table.

use std::sync::Arc;

use ur_core::{Answer, Decision, Job, Match, Move, Player, PolicyOptions, Result, Rules, Seed};

const GAMES: u64 = 20_000;
const MIDDLE_ROSETTE: u8 = 8;
const SHARED: std::ops::RangeInclusive<u8> = 5..=12;

/// How much a rule likes a move. The first rule that tells the moves apart decides.
type Rule = fn(Move) -> i32;

const RULES: [(&str, Rule); 5] = [
    ("Capture", |chosen| if chosen.captures() { chosen.to_step().into() } else { 0 }),
    ("Take the middle rosette, and stay on it", |chosen| {
        i32::from(chosen.to_step() == MIDDLE_ROSETTE) - i32::from(chosen.from_step() == MIDDLE_ROSETTE)
    }),
    ("Land on a rosette", |chosen| chosen.lands_on_rosette().into()),
    ("Bring on a piece", |chosen| (chosen.from_step() == 0).into()),
    ("Run with the leader in the middle row", |chosen| {
        if SHARED.contains(&chosen.from_step()) { chosen.from_step().into() } else { 0 }
    }),
];

fn follower(rules: Vec<Rule>) -> Result<Player> {
    let answer = move |decision: &Decision| {
        let mut scores = [0.0; Move::ACTIONS];
        for legal in decision.moves() {
            let liking = |score: f64, rule: &Rule| 32.0 * score + f64::from(rule(legal));
            scores[usize::from(legal.from_step())] = rules.iter().fold(0.0, liking);
        }
        Answer::Scores(scores)
    };
    let policy = move |decisions: &[Decision]| Ok(decisions.iter().map(&answer).collect());
    Player::with_policy(Arc::new(policy), PolicyOptions::named("advice"))
}

fn win_rate(player: &Player, opponent: &str) -> Result<f64> {
    let score = Match::new(Rules::FINKEL, GAMES, Seed::new("advice")?).play(player, &opponent.parse()?, &Job::new())?;
    Ok(100.0 * score.win_rate())
}

fn main() -> Result<()> {
    const OPPONENTS: [&str; 5] = ["skill:1", "skill:3", "skill:5", "skill:7", "skill:10"];
    println!(
        "| Rules followed | {} | Without it alone |\n{}|",
        OPPONENTS.map(|name| format!("`{name}`")).join(" | "),
        "|---".repeat(7)
    );
    let all = RULES.map(|(_, rule)| rule);
    for count in 0..=RULES.len() {
        let player = follower(all[..count].to_vec())?;
        let rates = OPPONENTS.iter().map(|opponent| Ok(format!("{:.1}", win_rate(&player, opponent)?)));
        let rates = rates.collect::<Result<Vec<_>>>()?.join(" | ");
        let Some(last) = count.checked_sub(1) else {
            println!("| None: move at random | {rates} | |");
            continue;
        };
        let without = win_rate(&follower([&all[..last], &all[count..]].concat())?, "skill:5")?;
        println!("| {count}. {} | {rates} | {without:.1} |", RULES[last].0);
    }
    Ok(())
}
