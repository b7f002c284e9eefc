//! An option is obeyed, refused or said to have no effect.

use crate::support::{Home, START, assert_has};

#[test]
fn a_roll_that_the_dice_cannot_give_is_refused_wherever_it_is_entered() {
    let home = Home::new();
    for (rules, roll) in [("dice=3", 4), ("masters", 0)] {
        let cause = format!("never {roll}");
        for command in
            ["analyse --roll", "analyse - --roll", &format!("analyse {START}"), &format!("show {START} --roll")]
        {
            home.run(&format!("{command} {roll} --rules {rules}")).assert_refused(&cause);
        }
        for command in ["analyse -", "dataset --positions - --out moves.csv"] {
            for list in [format!("{START} {roll}"), format!("position,roll\n{START},{roll}")] {
                home.feed(&format!("{command} --rules {rules}"), list).assert_refused(&cause);
            }
        }
        assert_has(&home.feed(&format!("play --real-dice --rules {rules}"), format!("{roll}\n")).text(), &[&cause]);
    }
}

#[test]
fn a_level_answers_for_such_a_roll_in_a_list_with_a_note() {
    let home = Home::new();
    let run = home.feed("analyse - --rules dice=3 --player level:1", format!("{START} 4\n{START} 4\n"));
    assert_eq!((run.stdout.matches("hand-a1").count(), run.stderr.matches("never 4").count()), (2, 1));
    home.run("analyse --rules dice=3 --player level:1 --roll 4").assert_refused("never 4");
}

#[test]
fn a_stored_record_with_such_a_roll_still_opens() {
    Home::new().feed("show -", "[rules masters]\n[first light]\n1. l 0: -\n").text();
}

#[test]
fn an_option_that_changes_nothing_is_said_to_once() {
    let home = Home::new();
    home.feed("play --rules pieces=2 --seed 1 --player easy --save game.ur", "1\n").text();
    home.run("solve --rules pieces=2 --out two.table").text();
    for (command, option) in [
        ("analyse - --player easy", "--roll 3"),
        (&format!("analyse {START} 1 --player easy"), "--roll 3"),
        ("show game.ur --json", "--route"),
        ("show game.ur --svg", "--unicode"),
        ("review game.ur --table two.table --json", "--colour always"),
        ("review game.ur --table two.table --html -", "--json"),
        ("review game.ur --table two.table --html -", "--summary"),
        ("match easy easy --games 2 --rules pieces=2", "--table two.table"),
        ("dataset --games 1 --player easy --out moves.csv", "--method sweep"),
        ("play --player easy", "--pace 2"),
        ("play --resume game.ur", "--seed 2"),
    ] {
        let run = |option| home.feed(&format!("{command} {option}"), format!("{START} 1\n{START} 2\n"));
        let (with, note) = (run(option), format!("{} has no effect", option.split(' ').next().unwrap()));
        assert_eq!((with.status, with.stderr.matches(&note).count()), (Some(0), 1), "{command}: {with:?}");
        assert!(!run("").stderr.contains("no effect"), "{command}");
    }
}
