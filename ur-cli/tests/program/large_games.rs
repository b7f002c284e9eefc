//! Rules that take long to solve.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use crate::support::{Home, assert_has};

const LARGE: &str = "--rules 'masters dice=4 zero_rolls=0'";

#[test]
fn hints_chances_and_reviews_are_estimated_and_nothing_is_solved() {
    let home = Home::new();
    let arguments = format!("play --seed 1 --player easy --save game.ur {LARGE}");
    let text = home.feed(&arguments, "1\nhint\nchances\n1\nreview\n").text();
    assert_has(&text, &["estimates of your chance to win", "Figures are estimates"]);
    assert_eq!(home.run("review game.ur --json").object()["estimated"], true);
    assert!(!home.path("cache").exists());
}

#[test]
fn a_long_solve_states_its_cost_first_and_a_quick_one_does_not() {
    let home = Home::new();
    for command in ["solve", "solve --out my.table", "analyse --player perfect", "match easy random --adjust"] {
        let mut solving = home.ur(&format!("{command} --rules blitz")).stderr(Stdio::piped()).spawn().unwrap();
        let mut notes = BufReader::new(solving.stderr.take().unwrap()).lines().map(Result::unwrap);
        let cost = notes.find(|note| note.contains("takes about"));
        solving.kill().unwrap();
        solving.wait().unwrap();
        assert_has(&cost.expect(command), &["MB of memory", "its table is 83 MB"]);
    }
    assert_eq!(home.run("solve --rules pieces=2").stderr, "");
}
