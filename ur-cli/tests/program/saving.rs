//! No game is lost, and what is said of its file is true.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdout},
};

use crate::support::{Home, assert_has};

/// A game through pipes, which stays open between moves.
struct Open {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Open {
    fn start(home: &Home, arguments: &str) -> Self {
        let mut child = home.ur(arguments).spawn().unwrap();
        let mut game = Self { output: BufReader::new(child.stdout.take().unwrap()), child };
        game.next_prompt();
        game
    }

    fn next_prompt(&mut self) -> String {
        let mut text = Vec::new();
        self.output.read_until(b'>', &mut text).unwrap();
        String::from_utf8(text).unwrap()
    }

    fn answer(&mut self, line: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.next_prompt()
    }

    fn last_words(mut self) -> String {
        let mut text = String::new();
        self.output.read_to_string(&mut text).unwrap();
        self.child.wait().unwrap();
        text
    }

    fn leave(mut self) -> String {
        self.child.stdin.take();
        self.last_words()
    }
}

#[test]
fn of_two_games_with_one_file_the_other_is_printed() {
    let home = Home::new();
    let [mut first, mut second] = [1, 2]
        .map(|seed| Open::start(&home, &format!("play --player easy --seed {seed} --first light --save game.ur")));
    assert_has(&first.answer("1"), &["Not saved: the file game.ur was changed by another game"]);
    assert_has(&first.answer("save"), &["Not saved"]);
    second.answer("1");
    assert_has(&second.leave(), &["The game is saved."]);
    assert_has(&first.leave(), &["The game is not saved.", "[seed 31]"]);
    assert_has(&home.read("game.ur"), &["[seed 32]"]);
}

#[test]
fn a_game_whose_file_was_replaced_is_not_called_saved() {
    let home = Home::new();
    let mut game = Open::start(&home, "play --player easy --seed 1");
    game.answer("1");
    game.answer("save game.ur");
    home.write("game.ur", "something else");
    assert_has(&game.leave(), &["The game is not saved.", "hand-d1"]);
}

#[test]
fn two_matches_resumed_from_one_file_do_not_write_over_each_other() {
    let home = Home::new();
    home.run("schnapsen --seed 1 --save match").text();
    let [mut first, mut second] = [(); 2].map(|()| Open::start(&home, "schnapsen --player level:1 --resume match"));
    first.answer("js");
    assert_has(&second.answer("ad"), &["was changed by another game"]);
    assert_has(&first.leave(), &["The match is saved."]);
    assert_has(&second.leave(), &["The match is not saved.", "p1 lead AD"]);
    assert_has(&home.read("match"), &["p1 lead JS"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_match_through_a_pipe_is_printed_even_while_the_program_thinks() {
    use rustix::process::{Pid, Signal, kill_process};

    let home = Home::new();
    let mut game =
        Open::start(&home, "schnapsen --seed 1 --player sampler:3,samples=1000000,depth=6,budget=1000000000");
    writeln!(game.child.stdin.as_ref().unwrap(), "js").unwrap();
    game.output.read_line(&mut String::new()).unwrap();
    kill_process(Pid::from_child(&game.child), Signal::INT).unwrap();
    assert_has(&game.last_words(), &["The match is not saved.", "p1 lead JS"]);
}

#[test]
fn after_a_new_game_each_line_names_its_game() {
    let text = Home::new().feed("play --seed 1 --player easy --save a.ur", "1\n1\n1\nnew\n1\n1\nquit\n").text();
    assert_has(&text, &["Game 1 stays in a.ur", "Game 1 is saved.", "Game 2 is not saved."]);
    assert!(!text.contains("The game is"), "{text}");
}

#[test]
fn a_game_is_not_saved_over_the_table_that_it_reads() {
    let home = Home::new();
    home.run("solve --rules pieces=2 --out two.table").text();
    for option in ["--table two.table", "--player perfect,file=two.table"] {
        let text = home.feed(&format!("play --rules pieces=2 {option}"), "save ./two.table\n").text();
        assert_has(&text, &["Not saved: ./two.table is an input"]);
    }
    home.run("solve --verify --table two.table").text();
}

#[test]
fn a_script_does_not_save_over_what_is_not_a_game() {
    let home = Home::new();
    home.write("keep.csv", "a,b\n");
    assert_has(&home.feed("play --seed 1 --player easy", "1\nsave keep.csv\n").text(), &["is not a game"]);
    assert_eq!(home.read("keep.csv"), "a,b\n");
}
