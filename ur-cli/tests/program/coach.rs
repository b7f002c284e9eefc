//! Reasons, the tutor, puzzles and progress.

use std::fs;

use serde_json::Value;

use crate::support::{Home, assert_has};

/// With a roll of 2, `d2-f2` is a bad move.
pub const POSITION: &str = "4xx2/3l4/3lxx2 l 5 0 7 0";

fn tutored(options: &str, input: &str) -> String {
    Home::new().feed(&format!("play {options} --real-dice --position '{POSITION}'"), format!("2\n{input}")).text()
}

/// A home that keeps one whole game, in which the person always took the first move.
fn with_a_kept_game() -> Home {
    let home = Home::new();
    fs::create_dir_all(home.path("state/royalur")).unwrap();
    home.feed("play --seed 1 --player hard --save g.ur", "1\n".repeat(200)).text();
    fs::copy(home.path("g.ur"), home.path("state/royalur/game-1-1.ur")).unwrap();
    home
}

#[test]
fn an_analysis_says_why_whoever_makes_it() {
    let home = Home::new();
    for player in ["", "--player hard", "--player skill:3", "--player random", "--rules masters", "--rules dice=3"] {
        let arguments = format!("analyse '{POSITION}' --roll 2 --explain {player}");
        let (object, text) = (home.run(&format!("{arguments} --json")).object(), home.run(&arguments).text());
        let moves = object["moves"].as_array().unwrap();
        let leaving = moves.iter().find(|it| it["move"] == "d2-f2").unwrap();
        assert_eq!(leaving["exposure"], 0.0);
        let reasons: Vec<_> = moves.iter().flat_map(|it| it["reasons"].as_array().unwrap()).collect();
        assert!(!reasons.is_empty() && reasons.iter().all(|it| it["code"].is_string() && it["text"].is_string()));
        assert_eq!(text.contains("may disagree"), player.starts_with("--player") || player.contains("dice"));
        assert!(text.contains("It ") || text.contains("about as good"), "{text}");
    }
    assert!(home.run(&format!("analyse '{POSITION}' --roll 2 --json")).object()["moves"][0].get("reasons").is_none());
}

#[test]
fn the_tutor_stops_a_mistake_and_lets_the_person_choose() {
    let rethought = tutored("--tutor", "d2-f2\nw\nr\nhand-c1\n");
    assert_has(&rethought, &["Tutor: d2-f2 is a bad move", "gives up the middle rosette", "played hand-c1"]);
    assert!(!rethought.contains("played d2-f2"));
    for going_on in ["g", "d2-f2"] {
        assert_has(&tutored("--tutor doubtful", &format!("d2-f2\n{going_on}\n")), &["Tutor:", "played d2-f2"]);
    }
    assert!(!tutored("--tutor very-bad", "d2-f2\n").contains("Tutor:"));
    assert!(!tutored("", "d2-f2\n").contains("Tutor:") && !tutored("--tutor", "tutor\nd2-f2\n").contains("Tutor:"));
    assert_has(&tutored("", "hint\nd2-f2\n0\nwhy\n"), &["is better", "d2-f2 is a bad move"]);
    Home::new().run("play --tutor good").assert_refused("doubtful, bad or very-bad");
}

#[test]
fn puzzles_are_listed_or_posed() {
    let home = Home::new();
    let listed = home.run("puzzles --count 3 --seed 1 --json").objects();
    assert!(listed.len() == 3 && listed.iter().all(|puzzle| puzzle["margin"].as_f64().unwrap() >= 0.03));
    let answer = |index: usize, rank: usize| listed[index]["moves"][rank]["move"].as_str().unwrap().to_owned();
    let input = format!("hint\n9\nh1-a1\n{}\n{}\nskip\n", answer(0, 0), answer(1, 1));
    let text = home.feed("puzzles --count 3 --seed 1", input).text();
    assert_has(&text, &["It is about", "There is no move 9", "Right!", "No. ", "You got 1 of 3 right."]);
    home.run("puzzles --theme luck").assert_refused("middle_rosette");
    home.run("puzzles --count 0").assert_refused("--count");
    assert_has(&home.run("puzzles --mine").text(), &["No mistake of yours"]);
}

#[test]
fn own_mistakes_come_back_until_they_are_got_right() {
    let home = with_a_kept_game();
    let waiting = || home.run("puzzles --mine --count 1000 --json").objects();
    let (before, review) = (waiting(), home.run("review --json").object());
    let is_own_mistake = |turn: &&Value| turn["side"] == "light" && turn["regret"].as_f64().unwrap() >= 0.015;
    let mistakes: Vec<_> = review["turns"].as_array().unwrap().iter().filter(is_own_mistake).collect();
    assert!(before.len() > 2 && before.iter().all(|it| mistakes.iter().any(|turn| turn["position"] == it["position"])));
    home.feed("puzzles --mine --count 2", format!("{}\nskip\n", before[0]["best"].as_str().unwrap())).text();
    let after = waiting();
    assert!(after.len() + 1 == before.len() && !after.contains(&before[0]) && after.contains(&before[1]));
    assert_has(&home.run("puzzles --mine --rules blitz").text(), &["of that kind"]);
    fs::remove_file(home.path("state/royalur/game-1-1.ur")).unwrap();
    assert_eq!(waiting(), after);
}

#[test]
fn stats_add_up_the_kept_games_and_pass_over_a_damaged_one() {
    assert_eq!(Home::new().run("stats --json").object()["games"], 0);
    Home::new().run("review").assert_refused("there is no game");
    let home = with_a_kept_game();
    home.write("state/royalur/game-2-2.ur", "\u{0}nonsense");
    let run = home.run("stats --json");
    assert_has(&run.stderr, &["left out"]);
    let (stats, review) = (run.object(), home.run("review g.ur --json").object());
    assert_eq!((&stats["games"], &stats["accuracy"]), (&1.into(), &review["light"]["accuracy"]));
    assert_has(&home.run("stats").text(), &["commonest kind of mistake", "ur puzzles --mine"]);
}

#[test]
fn play_goes_on_from_any_turn_and_leaves_the_file_alone() {
    let home = with_a_kept_game();
    let (record, review) = (home.read("g.ur"), home.run("review g.ur --json").object());
    let turn = review["turns"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|turn| turn["side"] == "light" && turn["grade"].is_string())
        .nth(5)
        .unwrap();
    home.run(&format!("play --resume g.ur --turn {} --save h.ur", turn["number"])).text();
    assert_eq!(ur_core::Game::load(home.path("h.ur")).unwrap().position().to_string(), turn["position"]);
    home.feed("play --resume g.ur --turn 3", "1\nsave\n").text();
    assert_eq!(home.read("g.ur"), record);
    home.run("play --resume g.ur --turn 9999").assert_refused("there is no turn 9999");
}
