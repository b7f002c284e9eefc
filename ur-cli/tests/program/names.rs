//! The names that users give: with control characters in them, or leading to one file twice.

use std::{
    fs::{self, File},
    os::unix::fs::symlink,
};

use crate::support::{Home, Run, assert_has};

/// An escape, a line end, and the one-character form of ESC [.
const ODD: &str = "a\x1b[2J\nb\u{9b}c";
const SPELLED: &str = r"a\u{1b}[2J\nb\u009bc";

fn home_with_a_game_and_a_table() -> Home {
    let home = Home::new();
    home.feed("play --rules pieces=2 --seed 1 --player level:1 --save game.ur", "1\n".repeat(4)).text();
    home.run("solve --rules pieces=2 --out two.table").text();
    home
}

#[test]
fn control_characters_in_a_name_are_spelled_out() {
    let home = home_with_a_game_and_a_table();
    for command in [
        "match 'random,seed=ODD' random --games 2",
        "match random random --games 2 --seed 'ODD'",
        "match 'random,seed=ODD' random --games 2 --list",
        "tournament 'random,seed=ODD' random --games 2 --seed 'ODD'",
        "analyse --player 'random,seed=ODD'",
        "solve --table two.table --out 'ODD'",
        "analyse --rules pieces=2 --player 'perfect,file=ODD'",
        "play --player 'random,seed=ODD' --save 'ODD.ur'",
        "show 'ODD.missing'",
        "dataset --games 1 --player easy --out 'ODD.csv'",
        "schnapsen --seed 'ODD'",
        "schnapsen match random random --games 2 --seed 'ODD'",
    ] {
        let run = home.run(&command.replace("ODD", ODD));
        let all = run.stdout + &run.stderr;
        assert!(!all.contains(['\x1b', '\u{9b}']) && !all.contains("\nb"), "{command}: {all:?}");
        assert_has(&all, &[SPELLED]);
    }
    let mut first_use = home.ur("analyse --rules pieces=1 --player perfect");
    let run = Run::from(first_use.env("UR_CACHE_DIR", format!("{ODD}.cache")).output().unwrap());
    assert!(!run.stderr.contains('\x1b'), "{run:?}");
    assert_has(&home.feed("play --player easy", "save a\x1b[2J.ur\n").text(), &[r"Saved to a\u{1b}[2J.ur"]);
}

#[test]
fn json_has_no_control_characters_and_reads_back_the_same() {
    let run = Home::new().run(&format!("match random random --games 2 --json --seed '{ODD}'"));
    assert!(!run.stdout.trim_end().contains(char::is_control));
    assert_eq!(run.object()["seed"], ODD);
}

#[test]
fn the_command_for_resuming_spells_a_name_as_a_shell_reads_it() {
    let text = Home::new().run(&format!("play --player easy --save '{ODD}'")).text();
    assert_has(&text, &[r"--resume $'a\x1b[2J\nb\xc2\x9bc' "]);
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let home = home_with_a_game_and_a_table();
    for (input, command) in [
        ("game.ur", "convert game.ur --to json --out"),
        ("game.ur", "review game.ur --table two.table --html"),
        ("two.table", "review game.ur --table two.table --html"),
        ("two.table", "solve --table two.table --out"),
        ("two.table", "solve --import two.table --out"),
        ("two.table", "dataset --games 1 --rules pieces=2 --table two.table --out"),
    ] {
        let before = fs::read(home.path(input)).unwrap();
        symlink(input, home.path("soft")).unwrap();
        fs::hard_link(home.path(input), home.path("hard")).unwrap();
        for out in [input, &format!("./{input}"), "soft", "hard"] {
            home.run(&format!("{command} {out}")).assert_refused("is an input");
        }
        assert!(fs::read(home.path(input)).unwrap() == before);
        for link in ["soft", "hard"] {
            fs::remove_file(home.path(link)).unwrap();
        }
    }
    let redirected =
        home.ur("convert - --to json --out game.ur").stdin(File::open(home.path("game.ur")).unwrap()).output();
    Run::from(redirected.unwrap()).assert_refused("the game itself");
}

#[test]
fn the_cached_table_is_not_written_over_whether_or_not_it_is_there_yet() {
    let home = home_with_a_game_and_a_table();
    let table = home.run("solve --import two.table --json").object()["file"].as_str().unwrap().to_owned();
    let command = format!("review game.ur --html '{table}'");
    home.run(&command).assert_refused("the table itself");
    fs::remove_file(&table).unwrap();
    home.run(&command).assert_refused("the table itself");
}
