use crate::support::{Home, assert_has};

#[test]
fn the_ratings_come_strongest_first_with_each_match() {
    let home = Home::new();
    let found = home.run("tournament random medium easy --games 200 --seed 7 --json").object();
    let ratings = found["ratings"].as_array().unwrap();
    assert!(ratings.iter().map(|rating| &rating["player"]).eq(["medium", "easy", "random"].iter()));
    let figure = |key: &str| ratings[0][key].as_f64().unwrap();
    assert!(0.0 < figure("ci95_low") && figure("ci95_low") < figure("elo") && figure("elo") < figure("ci95_high"));
    let alone = home.run("match medium easy --games 200 --seed 7 --json").object();
    assert!(found["matches"][2].as_object().unwrap().iter().all(|(key, value)| alone[key] == *value), "{found}");
}

#[test]
fn an_adjusted_tournament_says_so_and_takes_the_options_of_a_match() {
    let arguments = "tournament perfect level:3 --rules pieces=2 --games 20 --seed 1 --adjust --budget 9";
    let run = Home::new().run(&format!("{arguments} --position '4xx2/8/2l1xx2 d 1 0 2 0'"));
    assert_has(
        &run.stdout,
        &["from '4xx2/8/2l1xx2 d 1 0 2 0'", "1  perfect ", "level:3,budget=9", "adjusted for luck"],
    );
}

#[test]
fn it_needs_two_different_players() {
    Home::new().run("tournament easy").assert_refused("2 to 100 players");
    Home::new().run("tournament easy random EASY").assert_refused("easy is named twice");
}
