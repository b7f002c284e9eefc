//! The examples of docs/program.md and docs/coach.md, run in order in one folder.

use std::{env, path::Path};

use crate::support::{Home, Run, program};

const PAGES: &str = concat!(include_str!("../../../docs/program.md"), include_str!("../../../docs/coach.md"));

/// Whether the output has these lines, where `...` stands for any number of others.
fn agrees(expected: &[&str], found: &[&str]) -> bool {
    match expected.split_first() {
        None => found.is_empty(),
        Some((&"...", rest)) => (0..=found.len()).any(|skipped| agrees(rest, &found[skipped..])),
        Some((line, rest)) => found.first().is_some_and(|first| first.trim_end() == *line) && agrees(rest, &found[1..]),
    }
}

#[test]
fn the_examples_print_what_the_page_shows() {
    let home = Home::new();
    let program = program();
    let folder = Path::new(&program).parent().unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    let blocks = PAGES.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= 8);
    for example in examples {
        let lines: Vec<&str> = example.lines().collect();
        let script = format!("exec 2>&1; {}", lines[0]);
        let run = Run::from(home.command("sh").env("PATH", &path).args(["-c", &script]).output().unwrap());
        assert!(agrees(&lines[1..], &run.stdout.lines().collect::<Vec<_>>()), "$ {example}\nprinted:\n{}", run.stdout);
    }
    assert_eq!(home.read("board.svg"), include_str!("../../../docs/images/board.svg"));
}
