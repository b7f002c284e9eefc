//! `ur review` and `ur convert`.

#[allow(dead_code, reason = "it also serves the tests of the other commands")]
#[path = "program/support.rs"]
mod support;

use support::{Home, assert_has};
use ur_core::{Game, Seed};

/// A home with a finished game of two pieces a side in `game.ur`.
fn home_with_game() -> (Home, Game) {
    let mut game = Game::new("pieces=2".parse().unwrap(), Seed::new("review").unwrap());
    while let Some(first) = game.legal_moves().next() {
        game.play(first).unwrap();
    }
    let home = Home::new();
    game.save(home.path("game.ur")).unwrap();
    (home, game)
}

#[test]
fn review_solves_on_first_use_and_has_three_forms() {
    let (home, game) = home_with_game();
    let first = home.run("review game.ur");
    assert_has(&first.stderr, &["Solving"]);
    assert_has(&first.text(), &["game.ur\n", "Every turn", "decided the game", "Error rate"]);
    assert!(!home.run("review game.ur --summary").text().contains("Every turn"));

    let json = home.run("review game.ur --json --html page.html").object();
    assert_eq!(json["turns"].as_array().unwrap().len(), game.turns().len());
    let net = |side: &str| json[side]["luck"].as_f64().unwrap() - json[side]["regret"].as_f64().unwrap();
    let result = json["light_chance_at_start"].as_f64().unwrap() + net("light") - net("dark");
    assert!((result - f64::from(json["winner"] == "light")).abs() < 1e-12);
    assert_has(&home.read("page.html"), &["<title>game.ur</title>", "<svg"]);
    assert_eq!(home.run("review game.ur --html -").text(), home.read("page.html"));
    assert_eq!(home.feed("review - --json", game.to_json().unwrap()).object(), json);
}

#[test]
fn review_refuses_bad_input_before_it_solves() {
    let (home, _) = home_with_game();
    home.run("review missing.ur").assert_refused("missing.ur");
    home.run("review game.ur --rules blitz").assert_refused("not blitz");
    home.run("review game.ur --html missing/page.html").assert_refused("cannot write");
    home.run("review game.ur --html ./game.ur").assert_refused("the game itself");
    home.feed("review -", "{\"notation_version\":").assert_refused("cut short");
    assert!(home.files_in("cache").is_empty());
}

#[test]
fn convert_goes_both_ways_and_says_what_it_drops() {
    let (home, game) = home_with_game();
    let out = home.run("convert game.ur --to json --out game.json");
    assert_eq!(out.stderr, "Dropped in the conversion: seed, dice faces, opening throws.\n");
    assert_eq!(out.text(), "");
    let back = home.feed("convert - --to record", home.read("game.json"));
    assert_eq!(back.stderr, "");
    assert_eq!(Game::from_bytes(back.text().as_bytes()).unwrap().position(), game.position());
    assert_eq!(home.run("show game.json --json").object(), home.run("show game.ur --json").object());
    assert_eq!(home.run("convert game.ur --to record").text(), home.read("game.ur"));
}

#[test]
fn convert_takes_the_format_from_the_name_unless_one_is_given() {
    let (home, game) = home_with_game();
    let (record, json) = (game.to_record().to_string(), game.to_json().unwrap());
    for (options, name, text) in [("", "a.JSON", &json), ("", "b.txt", &record), ("--to record", "c.json", &record)] {
        home.run(&format!("convert game.ur {options} --out {name}")).text();
        assert_eq!(&home.read(name), text);
    }
    home.run("convert game.ur").assert_refused("--to");
}

#[test]
fn a_refused_conversion_changes_no_file() {
    let (home, game) = home_with_game();
    home.write("murray.json", game.to_json().unwrap().replace("bell", "murray"));
    home.run("convert murray.json --to record --out game.ur").assert_refused("paths 'murray'");
    home.run("convert game.ur --to json --out game.ur").assert_refused("the game itself");
    home.run("convert game.ur --to rgn").assert_refused("record, json");
    assert_eq!(home.read("game.ur"), game.to_record().to_string());
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split_once("```").unwrap().0).collect()
}

#[test]
fn the_examples_of_the_manual_print_what_it_shows() {
    let (formats, review) = (include_str!("../../docs/formats.md"), include_str!("../../docs/review.md"));
    let home = Home::new();
    home.write("game.ur", include_str!("../../tests/browser/game.ur"));
    home.write("short.ur", blocks(formats, "text")[0]);
    home.write("site.json", blocks(formats, "json")[0]);
    let sessions = [blocks(formats, "console"), blocks(review, "console")].concat();
    let examples: Vec<_> = sessions.iter().flat_map(|session| session.split("$ ur ").skip(1)).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        let lines: Vec<_> = example.lines().filter(|line| *line != "...").collect();
        let run = home.run(lines[0]);
        assert_has(&(run.stderr.clone() + &run.text()), &lines[1..]);
    }
}
