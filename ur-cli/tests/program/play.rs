//! Play through a pipe.

use ur_core::{Game, Side};

use crate::support::{Home, assert_has};

/// With this seed dark starts, and light's first two turns have one move and then two.
const GAME: &str = "play --seed 1 --player level:1";

fn saved(home: &Home, name: &str) -> Game {
    Game::load(home.path(name)).unwrap()
}

#[test]
fn a_game_is_played_to_its_end_and_reviewed() {
    let home = Home::new();
    let input = "1\n".repeat(200) + "review\n";
    let text = home.feed("--seed 1 --rules pieces=2 --player level:2 --save game.ur", input).text();
    assert_has(
        &text,
        &["Dark moves first.", "and lost the turn.", " won, 2 home to ", "Type review", "The game is over"],
    );
    assert_has(&text.rsplit_once("> review\n").unwrap().1.to_lowercase(), &["luck", "regret", "ur review game.ur"]);
    assert!(saved(&home, "game.ur").is_over());
}

#[test]
fn moves_are_read_as_numbers_or_places_and_mistakes_change_nothing() {
    let home = Home::new();
    home.feed(GAME, "1\n2\nsave numbers.ur\n").text();
    let input =
        b"\xef\xbb\xbf HAND-D1 \r\n9\r\n0\r\nd1-c1\r\nd1-z9\r\n\xff\r\n\r\n3: d1 - a1*\r\nSAVE \"my places.ur\"";
    let text = home.feed(GAME, input).text();
    assert_has(
        &text,
        &["no move 9", "no move 0", "exactly as far as the roll", "'d1-z9' is not a move", "or a command"],
    );
    assert_eq!(home.read("my places.ur"), home.read("numbers.ur"));
}

#[test]
fn undo_returns_to_the_person_s_last_choice() {
    let home = Home::new();
    let text = home.feed(GAME, "undo\n1\nsave a.ur\n2\nu\nsave b.ur\nresign\nsave c.ur\nundo\nsave d.ur\n").text();
    assert_has(&text, &["There is nothing to take back.", "Taken back.", "You resigned."]);
    assert_eq!((home.read("b.ur"), home.read("d.ur")), (home.read("a.ur"), home.read("a.ur")));
    assert!(home.read("c.ur").ends_with("[result dark resign]\n"));
}

#[test]
fn a_resumed_game_goes_on_as_if_it_had_not_stopped() {
    let home = Home::new();
    home.feed(&format!("{GAME} --side dark --save whole.ur"), "1\n".repeat(12)).text();
    let text = home.feed(&format!("{GAME} --side dark --save half.ur"), "1\n".repeat(6)).text();
    assert_has(&text, &["ur play --resume half.ur --side dark --player level:1"]);
    home.feed("play --resume half.ur --player level:1", "1\n".repeat(6) + "save\n").text();
    assert_eq!(home.read("half.ur"), home.read("whole.ur"));
}

#[test]
fn a_record_without_a_seed_is_resumed_with_new_dice() {
    let home = Home::new();
    home.write("old.ur", "[rules finkel]\n[first light]\n1. l 2: hand-c1\n");
    home.feed("play --resume old.ur --two-players --seed 5 --save new.ur", "1\n1\n1\nundo\n1\n").text();
    assert!(home.read("new.ur").starts_with(&home.read("old.ur")));
    assert_eq!(saved(&home, "new.ur").turns().iter().filter(|turn| turn.played.is_some()).count(), 4);
}

#[test]
fn real_dice_are_typed_in_and_taken_back_one_at_a_time() {
    let home = Home::new();
    let arguments = "play --real-dice --rules masters --player level:1";
    let text = home.feed(arguments, "0\n5\n1111\nhint\n3\nundo\n101\n1\n3\nundo\n1\nsave game.ur\n").text();
    assert_has(&text, &["cannot roll 0", "0 to 4", "with 3 dice", "no move to choose", "dark rolls> "]);
    assert_eq!(home.read("game.ur"), "[rules masters]\n[first light]\n1. l 2 101: hand-c1\n2. d 1: hand-d3\n");
    home.feed("play --real-dice --two-players --save lost.ur", "0\n0\nundo\n").text();
    assert!(home.read("lost.ur").ends_with("]\n1. l 0: -\n"));
}

#[test]
fn a_game_starts_from_any_position_with_either_side() {
    let home = Home::new();
    home.run("play --two-players --seed 2 --position '2d1xx2/8/2l1xx2 l 6 0 6 0' --first dark --save game.ur").text();
    assert_eq!(saved(&home, "game.ur").start().to_string(), "2d1xx2/8/2l1xx2 d 6 0 6 0");
    home.run("play --seed 2 --player random --side dark --first light --save dark.ur").text();
    assert_eq!(
        (saved(&home, "dark.ur").start().side(), saved(&home, "dark.ur").side()),
        (Side::Light, Some(Side::Dark))
    );
}

#[test]
fn the_seed_also_fixes_a_random_opponent() {
    let play = || Home::new().feed("play --seed 3 --player random", "1\n".repeat(30)).text();
    assert_eq!(play(), play());
}

#[test]
fn hints_and_chances_are_exact_in_a_game_that_solves_at_once() {
    let text = Home::new().feed(&format!("{GAME} --rules pieces=2"), "hint\nchances\nhint\n").text();
    let (before, after) = text.split_once("> chances").unwrap();
    assert_has(before, &["Hint: hand-d1.", "perfect play"]);
    assert_has(after, &["Win chance: light ", "perfect play"]);
    // The chance on the bar is that of the best move.
    let percent = |text: &str| text.split_once('%').unwrap().0.rsplit(' ').next().unwrap().parse::<f64>().unwrap();
    assert!((percent(after) - percent(after.split_once("Hint").unwrap().1)).abs() < 0.06);
}

#[test]
fn a_game_that_could_not_be_saved_goes_on_and_is_printed_at_the_end() {
    let home = Home::new();
    let text = home.feed(GAME, "1\nsave missing/game.ur\n2\n").text();
    assert_has(&text, &["Not saved: cannot write missing/game.ur", "played d1-a1"]);
    let record = &text[text.find("[rules").unwrap()..];
    assert_has(&Game::from_bytes(record.as_bytes()).unwrap().to_record().to_string(), &["d1-a1"]);
    assert!(home.files_in(".").is_empty());
}

#[test]
fn another_game_is_not_saved_over_an_unfinished_one() {
    let home = Home::new();
    home.feed(&format!("{GAME} --save game.ur"), "1\nsave copy.ur\nnew\n1\nsave\n").text();
    assert_eq!(home.read("game.ur"), home.read("copy.ur"));
    home.run("play --save game.ur").assert_refused("unfinished game");
    assert_eq!(home.read("game.ur"), home.read("copy.ur"));
}

#[test]
fn a_resumed_json_game_is_not_replaced_by_a_record() {
    let home = Home::new();
    home.feed(&format!("{GAME} --save game.ur"), "1\n").text();
    let json = home.run("convert game.ur --to json").text();
    home.write("game.json", &json);
    let text = home.feed("play --resume game.json --player level:1", "1\nsave\nsave next.ur\n").text();
    assert_has(&text, &["save under a new name", "Saved to next.ur."]);
    home.run("play --resume game.json --save game.json").assert_refused("is JSON");
    assert_eq!(home.read("game.json"), json);
}

#[test]
fn starting_a_game_destroys_no_other_file() {
    let home = Home::new();
    home.write("slip.ur", "[rules finkel]\n[first light]\n1. l 2: hand-c9\n");
    home.run("play --save slip.ur").assert_refused("cannot be read as a game");
    assert_has(&home.read("slip.ur"), &["hand-c9"]);
    home.write("over.ur", "");
    home.feed(&format!("{GAME} --save over.ur"), "1\nresign\n").text();
    home.run("play --save over.ur --player nobody").assert_refused("not a player");
    assert!(saved(&home, "over.ur").is_over());
}

#[test]
fn a_named_table_serves_the_hints_and_is_named_again_for_resuming() {
    let home = Home::new();
    home.run("solve --rules pieces=2 --out two.table").text();
    let game = "play --rules pieces=2 --seed 1 --chances";
    assert_has(
        &home.feed(&format!("{game} --player perfect,file=two.table"), "hint\n").text(),
        &["under perfect play"],
    );
    let text = home.feed(&format!("{game} --player perfect --table two.table --save game.ur"), "1\n").text();
    assert_has(&text, &["--player perfect --table two.table\n"]);
    assert!(!home.path("cache").exists());
}

#[test]
fn an_opponent_that_draws_lots_plays_the_released_games() {
    for (options, lines, plies, end) in [
        ("--seed 3 --player random", 300, 178, "4xx2/lll5/1l2xx2 l 3 0 0 7"),
        ("--seed 3 --player beginner", 300, 123, "4xx2/lll5/llllxx2 l 0 0 0 7"),
        ("--seed 3 --player random,seed=7", 300, 156, "4xx2/llll1l2/ll2xx2 l 0 0 0 7"),
        ("--real-dice --player random", 60, 40, "1d1dxx2/1d6/llllxx2 l 3 0 4 0"),
    ] {
        let home = Home::new();
        home.feed(&format!("play {options} --save game.ur"), "1\n".repeat(lines)).text();
        let game = saved(&home, "game.ur");
        assert_eq!((game.turns().len(), game.position().to_string().as_str()), (plies, end), "{options}");
    }
}

#[test]
fn a_note_begins_with_a_capital_unless_it_begins_with_a_move() {
    let text = Home::new().feed(GAME, "hand-a1\n9\n").text();
    assert_has(&text, &["\nhand-a1 with a roll of 1: a piece", "\nThere is no move 9"]);
}

#[cfg(windows)]
#[test]
fn the_command_for_resuming_survives_a_shell() {
    let text = Home::new().feed("play --seed 1 --player level:2,budget=9", "1\nsave Ann's & my game.ur\n").text();
    assert_has(&text, &[r#"ur play --resume "Ann's & my game.ur" --side light --player "level:2,budget=9""#]);
}

#[cfg(unix)]
#[test]
fn the_command_for_resuming_survives_a_shell() {
    let (home, name) = (Home::new(), "Ann's $game *.ur");
    let text = home.feed("play --seed 1 --player level:2,budget=9", format!("1\nsave {name}\n")).text();
    let words = shlex::split(text.lines().last().unwrap()).unwrap();
    assert_eq!(words, ["ur", "play", "--resume", name, "--side", "light", "--player", "level:2,budget=9"]);
}

#[test]
fn a_game_in_play_is_saved_as_a_record_whatever_its_name() {
    let home = Home::new();
    home.feed(&format!("{GAME} --save game.json"), "1\n").text();
    assert!(home.read("game.json").starts_with("[rules finkel]"));
}
