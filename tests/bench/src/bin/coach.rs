//! Checks the coach against the solved game, and times it, as Markdown tables. The argument names the rules, by default
//! finkel. Their table is taken from the cache, or solved.

use std::{env, time::Instant};

use ur_core::{
    Game, Job, Match, Player, Resolver, Result, Rules, Seed, WinChances,
    coach::{Comparison, Explanation, Puzzles},
    review::TurnReview,
};

const PLAYERS: [&str; 4] = ["beginner,seed=2", "easy", "medium", "hard"];
const GAMES: usize = 1000;
const MATCH_GAMES: u64 = 10_000;
const PUZZLES: usize = 1000;

fn main() -> Result<()> {
    let rules: Rules = env::args().nth(1).as_deref().unwrap_or("finkel").parse()?;
    let job = Job::new();
    let estimates = WinChances::estimated(rules)?;
    let started = Instant::now();
    Puzzles::new(rules, Seed::new("first")?, estimates.clone())?.find(&job)?;
    println!("The first puzzle took {:.0} ms, with the network's loading.", started.elapsed().as_secs_f64() * 1e3);

    let resolver = Resolver::new();
    resolver.table(rules, &job)?;
    let truth = resolver.win_chances(rules, &job)?;
    let turns = held_out_turns(rules, &truth, &job)?;
    reasons(&turns)?;
    time_explanations(&turns, &estimates, &job)?;
    puzzles(rules, estimates, &truth, &job)?;
    skills(rules, &resolver, &job)
}

/// The choices of games that the weights were not fitted to.
fn held_out_turns(rules: Rules, truth: &WinChances, job: &Job) -> Result<Vec<TurnReview>> {
    let players = PLAYERS.iter().map(|name| name.parse()).collect::<Result<Vec<Player>>>()?;
    let mut turns = Vec::new();
    for number in 0..GAMES {
        let mut game = Game::new(rules, Seed::new(format!("unseen {number}"))?);
        while let Some(decision) = game.decision() {
            let player = &players[(number >> (2 * decision.position.side() as usize)) % 4];
            game.play(player.choose(decision, job)?.expect("a waiting game has a move"))?;
        }
        turns.extend(truth.review(&game, job)?.turns().iter().filter(|turn| turn.grade().is_some()).cloned());
    }
    Ok(turns)
}

fn reasons(turns: &[TurnReview]) -> Result<()> {
    println!(
        "\n| Pairs of moves | How many | Reasons favour the better | The worse | Neither |\n|---|---|---|---|---|"
    );
    let mistakes = turns.iter().filter(|turn| turn.is_mistake());
    let mistakes =
        mistakes.map(|turn| (turn.position, turn.candidates[0].candidate, turn.played.expect("a mistake is a move")));
    let apart = |least: f64| {
        let others = move |turn: &'_ TurnReview| {
            let (position, best) = (turn.position, turn.candidates[0]);
            let worse =
                turn.candidates.clone().into_iter().filter(move |other| best.mover_chance - other.mover_chance > least);
            worse.map(move |other| (position, best.candidate, other.candidate))
        };
        turns.iter().flat_map(others).collect::<Vec<_>>()
    };
    for (name, pairs) in [
        ("A mistake of 1.5 points or more, and the best", mistakes.collect()),
        ("Any move 0.5 points worse, and the best", apart(0.005)),
        ("Any worse move, and the best", apart(0.0)),
    ] {
        let mut counts = [0; 3];
        for &(position, best, other) in &pairs {
            let is_explained = |better, worse| Comparison::of(position, better, worse).map(|it| !it.reasons.is_empty());
            counts[if is_explained(best, other)? {
                0
            } else if is_explained(other, best)? {
                1
            } else {
                2
            }] += 1;
        }
        let [right, wrong, neither] = counts.map(|count| 100.0 * f64::from(count) / pairs.len() as f64);
        println!("| {name} | {} | {right:.1} % | {wrong:.1} % | {neither:.1} % |", pairs.len());
    }
    Ok(())
}

fn time_explanations(turns: &[TurnReview], estimates: &WinChances, job: &Job) -> Result<()> {
    let mut times = Vec::new();
    for turn in turns.iter().take(10_000) {
        let started = Instant::now();
        std::hint::black_box(
            Explanation::of(ur_core::Decision::new(turn.position, turn.cast.roll), estimates, job)?.to_json(),
        );
        times.push(started.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    println!(
        "\nExplaining by the network took {:.3} ms at the median, and {:.3} at most.",
        times[times.len() / 2],
        times[times.len() - 1]
    );
    Ok(())
}

fn puzzles(rules: Rules, estimates: WinChances, truth: &WinChances, job: &Job) -> Result<()> {
    let (mut puzzles, mut margins) = (Puzzles::new(rules, Seed::new("checked")?, estimates)?, Vec::new());
    for _ in 0..PUZZLES {
        let puzzle = puzzles.find(job)?;
        let exact = Explanation::of(puzzle.decision(), truth, job)?;
        margins.push(if exact.moves[0].candidate == puzzle.best().candidate { exact.moves[1].regret } else { 0.0 });
    }
    let (sound, least) =
        (margins.iter().filter(|margin| **margin >= 0.03).count(), margins.iter().copied().fold(1.0, f64::min));
    println!(
        "Of {PUZZLES} puzzles made without the table, {sound} are best by 3 points; the least margin is {:.1}.",
        100.0 * least
    );
    Ok(())
}

fn skills(rules: Rules, resolver: &Resolver, job: &Job) -> Result<()> {
    let others = ["beginner", "easy", "medium", "perfect"];
    println!(
        "\n| Wins against | The one before | {} |\n{}|",
        others.map(|name| format!("`{name}`")).join(" | "),
        "|---".repeat(6)
    );
    for skill in 1..=10 {
        let rate = |name: &str| -> Result<String> {
            let (player, opponent): (Player, Player) = (format!("skill:{skill}").parse()?, name.parse()?);
            resolver.prepare(&opponent, rules, job)?;
            let score = Match::new(rules, MATCH_GAMES, Seed::new("skills")?).play(&player, &opponent, job)?;
            Ok(format!("{:.1}", 100.0 * score.win_rate()))
        };
        let before = if skill > 1 { rate(&format!("skill:{}", skill - 1))? } else { String::new() };
        println!(
            "| `skill:{skill}` | {before} | {} |",
            others.into_iter().map(rate).collect::<Result<Vec<_>>>()?.join(" | ")
        );
    }
    Ok(())
}
