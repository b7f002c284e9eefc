use ur_core::{Game, Job, Match, Rules, Seed};

use crate::support::{Home, assert_has};

#[test]
fn a_seed_is_the_bytes_of_its_text_on_any_threads() {
    let contest = Match::new(Rules::FINKEL, 200, Seed::new("7").unwrap());
    let score = contest.play(&"level:2".parse().unwrap(), &"random".parse().unwrap(), &Job::new()).unwrap();
    for threads in [1, 3] {
        let run = Home::new().run(&format!("match level:2 random --games 200 --seed 7 --json --threads {threads}"));
        assert_eq!(run.stderr, "");
        let found = run.object();
        assert_eq!((found["games"].as_u64(), found["wins"].as_u64()), (Some(200), Some(score.wins())));
        assert!((found["ci95"].as_f64().unwrap() - score.ci95()).abs() < 1e-12);
    }
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_match() {
    let (home, arguments) = (Home::new(), "match level:1 random --games 400 --json");
    let first = home.run(arguments).object();
    assert_eq!(home.run(&format!("{arguments} --seed {}", first["seed"])).object(), first);
}

#[test]
fn adjusting_solves_on_first_use_and_narrows_the_interval() {
    let (home, arguments) = (Home::new(), "match random perfect --rules pieces=2 --games 400 --seed 1 --adjust --json");
    let first = home.run(arguments);
    assert_has(&first.stderr, &["Solving finkel pieces=2 on first use"]);
    assert_eq!(home.run(arguments).stderr, "");
    let found = first.object();
    let figure = |key: &str| found[key].as_f64().unwrap();
    assert!(figure("adjusted_ci95") < figure("ci95") / 2.0 && figure("adjusted_win_rate") < 0.5, "{found}");
    assert!(figure("mean_regret_a") > 0.0 && figure("mean_regret_b") == 0.0, "{found}");
}

#[test]
fn a_players_own_table_also_serves_its_opponent_and_the_referee() {
    let home = Home::new();
    home.run("solve --rules pieces=2 --out two.table").text();
    for players in ["perfect,file=two.table perfect", "perfect perfect,file=two.table"] {
        let found = home.run(&format!("match {players} --rules pieces=2 --games 10 --adjust --json")).object();
        assert_eq!(found["adjusted_win_rate"], 0.5);
    }
    assert!(!home.path("cache").exists());
    home.run("match random random --table absent.table").assert_refused("absent.table");
}

#[test]
fn a_budget_goes_to_each_search_without_its_own() {
    let home = Home::new();
    let play = |players: &str| home.run(&format!("match {players} --games 10 --seed 1 --json")).object();
    assert_eq!(play("level:4 random --budget 50"), play("level:4,budget=50 random"));
    assert_eq!(play("level:3,budget=9 level:4 --budget 50"), play("level:3,budget=9 level:4,budget=50"));
    home.run("match random random --budget 50").assert_refused("--budget is for");
}

#[test]
fn a_budget_goes_to_the_player_that_an_alias_names() {
    let home = Home::new();
    let play = |players: &str| home.run(&format!("match {players} --games 4 --seed 1 --json")).object();
    assert_eq!(play("hard expert --budget 100"), play("level:4,budget=100 network,budget=100"));
    // Without an embedded network, expert is expectimax, which takes no budget.
    assert_eq!(play("hard expert --rules pieces=2 --budget 100"), play("level:4,budget=100 expert --rules pieces=2"));
}

#[test]
fn a_missing_network_comes_with_the_command_that_trains_one() {
    let run = Home::new().run("match network random --rules pieces=2");
    run.assert_refused("python -m game_royalur.training --rules \"finkel pieces=2\"");
}

#[test]
fn a_clean_sweep_still_has_an_interval() {
    let (home, arguments) = (Home::new(), "match level:2 random --games 200 --seed 5");
    assert_has(&home.run(arguments).text(), &["100.00% (95% interval 95.38 to 100.00)"]);
    for arguments in [arguments, "schnapsen match level:2 random --games 20 --seed 1"] {
        let found = home.run(&format!("{arguments} --json")).object();
        assert_eq!([&found["win_rate"], &found["ci95"], &found["ci95_high"]], [1.0, 0.0, 1.0], "{arguments}");
        assert!((0.6..0.99).contains(&found["ci95_low"].as_f64().unwrap()), "{found}");
    }
}

#[test]
fn the_listed_games_begin_at_the_position_and_add_up_to_the_score() {
    let (home, start) = (Home::new(), "2d1xx2/8/2l1xx2 d 6 0 6 0");
    let arguments = format!("match beginner random --games 10 --seed 1 --position '{start}' --list");
    let mut games = home.run(&format!("{arguments} --json")).objects();
    let score = games.pop().unwrap();
    assert_eq!((games.len(), &score["position"]), (10, &start.into()));
    assert_eq!(score["wins"], games.iter().filter(|game| game["winner"] == game["side_a"]).count());
    assert_eq!(score["wins"], home.run(&arguments).text().matches("beginner won as").count());
    for listed in games {
        let game = Game::from_bytes(listed["record"].as_str().unwrap().as_bytes()).unwrap();
        assert_eq!((game.start().to_string(), listed["plies"].as_u64()), (start.into(), Some(game.ply())));
    }
    home.run("match easy easy --position '4xx2/8/4xx2 d 0 7 7 0'").assert_refused("is already won");
}
