//! Rules that take long to solve.

use std::{
    io::{BufRead, BufReader, Write},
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
    let unlike_any_network = home.feed("play --seed 1 --player easy --rules safe_rosettes=0", "hint\n").text();
    assert_has(&unlike_any_network, &["the steps that expectimax"]);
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

const PERFECT: &str = "play --seed 1 --rules blitz --player perfect";

/// Whether the program begins to solve after these lines. It is not left to finish.
fn solves(home: &Home, command: &str, typed: &str) -> bool {
    let mut command = home.ur(command);
    let mut playing = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    playing.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let mut notes = BufReader::new(playing.stderr.take().unwrap()).lines().map(Result::unwrap);
    let began = notes.any(|note| note.contains("on first use"));
    playing.kill().unwrap();
    playing.wait().unwrap();
    began
}

#[test]
fn a_game_asks_before_a_long_solve() {
    let home = Home::new();
    for refusal in ["n\n1\n", "quit\n", "\n", ""] {
        let run = home.feed(PERFECT, refusal);
        assert_eq!(run.status, Some(2));
        assert_has(&run.stderr, &["its table is 83 MB", "Solve it now?", "--player expert"]);
    }
    home.feed(&format!("{PERFECT} --save missing/game.ur"), "y\n").assert_refused("missing");
    assert!(!home.path("cache").exists());
    assert!(solves(&home, PERFECT, "Y\n"));
    assert!(solves(&home, PERFECT, "1\n1\n"), "a script of moves has chosen its opponent");
    assert!(!home.feed("play --rules pieces=2 --player perfect", "").stderr.contains("Solve it now?"));
}

#[test]
fn a_change_of_opponent_asks_too() {
    let (home, easy) = (Home::new(), "play --seed 1 --rules blitz --player easy");
    let text = home.feed(easy, "1\nplayer perfect\nn\n").text();
    assert_has(&text, &["Solve it now?", "Your opponent stays."]);
    assert!(!text.contains("Game 1"), "that n began a new game");
    assert!(!solves(&home, easy, "player perfect\nquit\n"));
    assert!(solves(&home, easy, "player perfect\nyes\n"));
    assert!(solves(&home, easy, "player perfect\n1\n"));
}
