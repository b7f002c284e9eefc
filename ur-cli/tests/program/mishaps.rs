//! A machine that lets the program down: full disks, missing folders, little memory and stalled pipes.

use std::{
    fs,
    io::Read,
    os::unix::{
        fs::{PermissionsExt, symlink},
        process::{CommandExt, ExitStatusExt},
    },
};

use rustix::process::{Pid, Signal, geteuid, kill_process};

use crate::support::{Home, Run, assert_has};

const ADVICE: &str = "set UR_CACHE_DIR";
const DATASET: &str = "dataset --seed 1 --player level:1 --raw";
const NOBODY: u32 = 65_534;

/// Runs a shell script in which `ur` is the program.
fn script(home: &Home, text: &str) -> Run {
    let mut shell = home.command("sh");
    shell.env("UR", crate::support::program()).args(["-c", &format!("ur() {{ \"$UR\" \"$@\"; }}\n{text}")]);
    shell.output().unwrap().into()
}

fn home_with_a_game_and_a_table() -> Home {
    let home = Home::new();
    home.feed("play --rules pieces=2 --seed 1 --player level:1 --save game.ur", "1\n".repeat(8)).text();
    home.run("solve --rules pieces=2 --out two.table").text();
    home
}

#[test]
fn a_full_disk_is_named_and_leaves_the_old_file_and_nothing_else() {
    let home = home_with_a_game_and_a_table();
    fs::create_dir(home.path("été 1")).unwrap();
    for (command, name) in [
        ("solve --rules pieces=2 --out", "old.table"),
        ("solve --table two.table --out", "old.rgu"),
        ("convert game.ur --to json --out", "old.json"),
        ("review game.ur --table two.table --html", "old.html"),
        (&format!("{DATASET} --games 2 --out"), "old.csv"),
        (&format!("{DATASET} --games 2 --out"), "old.parquet"),
    ] {
        let name = format!("été 1/{name}");
        home.write(&name, "old");
        script(&home, &format!("ulimit -f 1; ur {command} '{name}'")).assert_refused(&format!("cannot write {name}"));
        assert_eq!((home.read(&name).as_str(), home.files_in("été 1").len()), ("old", 1));
        home.run(&format!("{command} '{name}'")).text();
        assert_ne!(fs::read(home.path(&name)).unwrap(), b"old");
        fs::remove_file(home.path(&name)).unwrap();
    }
}

#[test]
fn a_dataset_goes_on_after_a_full_disk() {
    let (home, command) = (Home::new(), format!("{DATASET} --games 1500 --rules pieces=4 --out moves.parquet"));
    home.run(&command).text();
    let whole = fs::read(home.path("moves.parquet")).unwrap();
    // `ulimit` counts in blocks of 512 bytes.
    script(&home, &format!("ulimit -f {}; ur {command}", whole.len() * 9 / 10 / 512)).assert_refused("will go on");
    assert_has(&home.run(&command).stderr, &["Going on after"]);
    assert!(fs::read(home.path("moves.parquet")).unwrap() == whole);
}

#[test]
fn a_schnapsen_match_that_could_not_be_saved_is_printed() {
    let home = Home::new();
    home.run("schnapsen --seed 1 --save match").text();
    let saved = home.read("match");
    let text = script(&home, "ulimit -f 0; echo js | ur schnapsen --resume match").text();
    assert_has(&text, &["not saved", &format!("{saved}p1 ")]);
    assert_eq!(home.read("match"), saved);
}

#[test]
fn without_a_place_for_the_cache_the_message_says_what_to_set() {
    let home = home_with_a_game_and_a_table();
    for setting in ["unset HOME XDG_CACHE_HOME UR_CACHE_DIR", "UR_CACHE_DIR=game.ur/cache"] {
        for command in ["solve --rules pieces=2", "solve --import two.table", "review game.ur"] {
            let run = script(&home, &format!("{setting}; ur {command}"));
            assert!(run.status == Some(2) && run.stderr.contains(ADVICE), "{run:?}");
        }
        script(&home, &format!("{setting}; ur analyse --roll 1 && ur review game.ur --table two.table")).text();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_cache_is_where_the_first_release_kept_it() {
    let home = Home::new();
    for (setting, folder) in [
        ("UR_CACHE_DIR=own XDG_CACHE_HOME=$PWD/xdg HOME=$PWD/me", "own"),
        ("UR_CACHE_DIR= XDG_CACHE_HOME=$PWD/xdg HOME=$PWD/me", "xdg/royalur"),
        ("UR_CACHE_DIR= XDG_CACHE_HOME=relative HOME=$PWD/me", "me/.cache/royalur"),
    ] {
        script(&home, &format!("export {setting}; ur solve --rules pieces=1")).text();
        let name = "route_short-dice_4-zero_rolls_0-safe_rosettes_1-pieces_1.v1.table";
        assert!(home.path(folder).join(name).is_file(), "{setting}");
    }
}

#[test]
fn what_is_read_only_stays_as_it_is() {
    let home = home_with_a_game_and_a_table();
    home.run("solve --rules pieces=1").text();
    home.write("old.csv", "old");
    // Root may write anything, and another user may not reach the program where it was built.
    script(&home, "cp \"$UR\" ur").text();
    for (name, mode) in [(".", 0o777), ("cache", 0o555), ("old.csv", 0o444)] {
        fs::set_permissions(home.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    let run = |arguments: &str| {
        let mut command = home.command(home.path("ur").to_str().unwrap());
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        Run::from(command.args(arguments.split(' ')).output().unwrap())
    };
    run("solve --rules pieces=1 --verify").text();
    run("solve --rules pieces=2").assert_refused(ADVICE);
    run("solve --import two.table").assert_refused(ADVICE);
    run("convert game.ur --to json --out old.csv").assert_refused("denied");
    run(&format!("{DATASET} --games 1 --out old.csv")).assert_refused("denied");
    assert_eq!(home.read("old.csv"), "old");
    fs::set_permissions(home.path("cache"), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_dataset_is_not_written_over_a_players_file() {
    let home = home_with_a_game_and_a_table();
    for option in ["--player", "--light"] {
        let command = format!("dataset --games 1 --rules pieces=2 {option} perfect,file=two.table --out ./two.table");
        home.run(&command).assert_refused("is an input");
    }
}

#[test]
fn a_link_leads_to_a_file_that_is_yet_to_be() {
    let home = Home::new();
    symlink("elsewhere.csv", home.path("moves.csv")).unwrap();
    home.run(&format!("{DATASET} --games 1 --out moves.csv")).text();
    assert!(home.path("moves.csv").is_symlink() && home.read("elsewhere.csv").starts_with("game,"));
}

#[test]
fn no_report_is_mixed_into_a_file_on_the_standard_output() {
    let home = home_with_a_game_and_a_table();
    for command in [&format!("{DATASET} --games 1 --out"), "review game.ur --table two.table --html"] {
        assert!(home.run(&format!("{command} /dev/stdout")).text() == home.run(&format!("{command} -")).text());
    }
    home.run("solve --table two.table --out /dev/stdout").assert_refused("standard output");
}

#[test]
fn a_signal_ends_a_dataset_whose_reader_has_stalled() {
    let home = Home::new();
    let mut child = home.ur(&format!("{DATASET} --games 100 --out -")).spawn().unwrap();
    // Well into the first block, which is larger than a pipe holds.
    let mut reader = child.stdout.take().unwrap();
    reader.read_exact(&mut [0; 1000]).unwrap();
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
}

#[cfg(target_os = "linux")]
#[test]
fn in_little_memory_what_is_too_large_is_refused_and_the_rest_runs() {
    let home = Home::new();
    let capped = |command: &str| script(&home, &format!("ulimit -v 150000; {command}"));
    for (command, cause) in [
        ("ur show /dev/zero", "16 MB"),
        ("ur convert - --to json < /dev/zero", "16 MB"),
        ("ur schnapsen --resume /dev/zero", "16 MB"),
        ("ur analyse - < /dev/zero", "1 MB"),
        ("ur dataset --positions /dev/zero --out moves.csv", "1 MB"),
        ("ur solve", "MB are free"),
        ("ur dataset --games 1 --method sweep --out moves.csv", "MB are free"),
    ] {
        capped(command).assert_refused(cause);
    }
    capped(&format!("ur {DATASET} --games 600 --threads 64 --out /dev/null")).text();
    let start = crate::support::START;
    let endless = format!("ulimit -v 50000; yes '{start}' 2> /dev/null | ur dataset --positions - --out moves.csv");
    script(&home, &endless).assert_refused("split the list");
}

#[cfg(target_os = "linux")]
#[test]
fn under_a_limit_on_addresses_a_solve_is_refused_at_once_or_ends() {
    // Each is more than the memory that the solve uses, and less than it maps.
    for limit in [100_000, 110_000] {
        let command = format!("ulimit -v {limit}; ur solve --rules pieces=5 --out five.table");
        script(&Home::new(), &command).assert_refused("MB are free");
    }
    script(&Home::new(), "ulimit -v 260000; ur solve --rules pieces=5 --out five.table").text();
}

#[cfg(target_os = "linux")]
#[test]
fn the_longest_game_is_reviewed_in_300_mb_and_less_memory_ends_in_a_status() {
    let home = Home::new();
    let turns = (1..=15_000).map(|ply| format!("{ply}. {} 0: -\n", ["d", "l"][ply % 2]));
    home.write("long.ur", "[rules finkel]\n[first light]\n".to_owned() + &turns.collect::<String>());
    script(&home, "ulimit -v 300000; ur review long.ur --html long.html").text();
    assert!(home.read("long.html").trim_end().ends_with("</html>"));

    home.write(
        "accents.ur",
        [&b"[rules finkel]\n"[..], &b"# \x80\x80\x80\x80\x80\x80\x80\n".repeat(1_500_000)].concat(),
    );
    for command in
        ["show accents.ur", "schnapsen --resume accents.ur", &format!("{DATASET} --games 600 --extra --out a.csv")]
    {
        let run = script(&home, &format!("ulimit -v 30000; ur {command}"));
        assert!(run.status == Some(2) && run.stderr.contains("memory"), "{command}: {run:?}");
    }
}
