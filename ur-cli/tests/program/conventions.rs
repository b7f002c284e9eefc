//! What holds for every command.

use std::io::Write;

use crate::support::{Home, Run, START, assert_has};

#[test]
fn every_command_has_help_with_an_example() {
    let home = Home::new();
    let help = home.run("--help").text();
    let listed = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let rows = listed.lines().filter(|line| !line.starts_with("   "));
    let commands: Vec<_> = rows.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.len() >= 10, "{commands:?}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = home.run(&format!("{command} --help")).text();
        assert_has(help.split_once("Example").expect(command).1, &[&format!("ur {command}")]);
    }
}

#[test]
fn bad_input_is_one_line_that_names_the_cause() {
    let home = Home::new();
    for (arguments, cause) in [
        ("--frobnicate", "'--frobnicate'"),
        ("analys", "'analyse'"),
        ("--seed 1 show x", "'show'"),
        ("match random", "<B>"),
        ("match random random --games 0", "--games"),
        ("match random random --games -3", "--games"),
        ("match random random --games 99999999999999", "games"),
        ("match random random --threads 0", "--threads"),
        ("match random random --seed ''", "empty"),
        ("match random nobody", "'nobody' is not a player"),
        ("analyse --player expectimax:33", "1 to 32"),
        ("analyse --player expectimax:2 --budget 5", "budget"),
        ("analyse --player level:2 --table some.table", "perfect"),
        ("analyse --table missing.table", "missing.table"),
        ("analyse --roll 5", "0 to 4"),
        ("analyse --rules pieces=9", "1 to 7"),
        ("analyse --rules 'two\n\nlines'", "'two'"),
        ("analyse '4xx2/8/4xx2 l 6 0 7 0'", "7 pieces"),
        ("analyse 'l3xx2/8/4xx2 l 6 0 7 0'", "route"),
        ("show 'no\nsuch.ur'", "no\\nsuch.ur"),
        ("show .", "cannot read"),
        ("show '4xx2/9/4xx2 l 7 0 7 0'", "position"),
        ("play --side purple", "light or dark"),
        ("play --pace -1", "0 to 60"),
        ("play --two-players --player random", "--two-players"),
        ("play --position '4xx2/8/4xx2 l 0 7 7 0'", "already won"),
        ("play --resume", "no game"),
        ("play --save missing/game.ur", "missing/game.ur"),
        ("solve --out missing/finkel.table", "missing/finkel.table"),
        ("completions basic", "bash"),
    ] {
        let run = home.run(arguments);
        run.assert_refused(cause);
        assert_eq!(run.stdout, "", "{arguments}");
    }
}

// Windows has no command line of this length.
#[cfg(unix)]
#[test]
fn a_seed_that_is_too_long_is_refused() {
    let run = Home::new().run(&format!("match random random --seed {}", "x".repeat(65_537)));
    run.assert_refused("64 KB");
    assert_eq!(run.stdout, "");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let home = Home::new();
    let show = format!("show '{START}'");
    let commands = ["analyse - --player level:1", "play", &show, "match random random", "completions zsh", "--help"];
    for arguments in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = home.ur(arguments).stdout(writer).spawn().unwrap();
        writeln!(child.stdin.take().unwrap(), "{START} 1").ok();
        let run = Run::from(child.wait_with_output().unwrap());
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""), "{arguments}");
    }
}

#[test]
fn completions_name_the_commands_and_their_options() {
    assert_has(&Home::new().run("completions bash").text(), &["analyse", "--real-dice", "complete -F"]);
}

#[test]
fn an_unknown_option_gets_no_advice_on_passing_it_as_a_value() {
    assert_eq!(Home::new().run("analyse --wrong").stderr, "ur: unexpected argument '--wrong' found\n");
}

#[test]
fn each_kind_of_mistake_on_the_command_line_has_its_sentence() {
    let home = Home::new();
    for (arguments, sentence) in [
        ("match a b --gmes 3", "unexpected argument '--gmes' found; a similar argument exists: '--games'"),
        ("help nothing", "unrecognized subcommand 'nothing'"),
        ("match", "the following required arguments were not provided: <A> <B>"),
        ("match a b --json=yes", "unexpected value 'yes' for '--json' found; no more were expected"),
        ("match a b --games", "a value is required for '--games <N>' but none was supplied"),
        (
            "convert a --to jsn",
            "invalid value 'jsn' for '--to <FORMAT>' [possible values: record, json]; a similar value exists: 'json'",
        ),
        (
            "play --pace 'a\n\nUsage:'",
            r"invalid value 'a\n\nUsage:' for '--pace <SECONDS>': the pace is 0 to 60 seconds",
        ),
        ("match a b --json --json", "the argument '--json' cannot be used multiple times"),
        ("show a --svg --json", "the argument '--svg' cannot be used with '--json'"),
        ("--seed 1 show x", "the subcommand 'show' cannot be used with '--seed <TEXT>'"),
    ] {
        assert_eq!(home.run(arguments).stderr, format!("ur: {sentence}\n"));
    }
}

#[test]
fn help_lists_the_players_that_the_core_knows() {
    for command in ["play", "analyse", "match"] {
        let help = Home::new().run(&format!("{command} --help")).text();
        assert_has(&help.split_whitespace().collect::<Vec<_>>().join(" "), &[&ur_core::PlayerSpec::help()]);
    }
}
