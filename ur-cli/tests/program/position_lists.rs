//! Lists of positions, which `ur analyse -` and `ur dataset --positions` read alike.

use crate::support::{Home, Run, START};

const COMMANDS: [&str; 2] = ["analyse - --player easy", "dataset --positions - --forced --player easy --out -"];

/// What each command makes of a list in which `P` stands for a position.
fn read(list: &str) -> [Run; 2] {
    COMMANDS.map(|command| Home::new().feed(command, list.replace('P', START)))
}

#[track_caller]
fn assert_reads_as(list: &str, plain: &str, note: &str) {
    for (run, expected) in read(list).into_iter().zip(read(plain)) {
        let notes: Vec<_> = run.stderr.lines().filter(|line| !line.starts_with("Wrote")).collect();
        assert_eq!(notes, Vec::from_iter(note.lines()), "{list}");
        assert_eq!(run.text(), expected.text(), "{list}");
    }
}

#[test]
fn a_comment_is_no_heading() {
    for list in [
        "# format: number, position, and roll\nP,1\nP,2",
        "# note, position, roll\nP,1\nP 2",
        "position,roll\nP,1\n# next, position, two\nP,2",
        "id,position,roll\n1,P,1\n# see P\n#3,P,2",
    ] {
        assert_reads_as(list, "P 1\nP 2", "");
    }
}

#[test]
fn a_commented_heading_serves_rows_that_need_it() {
    assert_reads_as("# id,position,roll\n0,P,1\n1,P,2", "P 1\nP 2", "");
}

#[test]
fn titles_and_the_marks_of_other_programs_are_skipped() {
    assert_reads_as("My list\nP 1", "P 1", "Taking line 1 for a title.");
    assert_reads_as("sep=;\nMy list;\nposition;roll\nP;1", "P 1", "");
    assert_reads_as("| position | roll |\n|---|--:|\n| P | 1 |", "P 1", "");
}

#[test]
fn a_column_that_may_have_been_meant_gets_one_note() {
    let note = "No column is called roll, and these are ignored: rolls.";
    assert_reads_as("position,rolls\nP,1\nposition,rolls\n", "P", note);
    assert_reads_as("position,roll,roll\nP,1,2", "P 1", "There is more than one column roll; only the first is read.");
    assert_reads_as(",position\n0,P", "P", "");
}

#[test]
fn a_row_that_would_be_lost_or_misread_is_refused() {
    for (list, cause) in [
        ("position,roll,note\nP,1,\"a\nP,2,b\nP,3,c\"", "line 2: a quote is not closed before the row on line 3"),
        ("position,roll,note\nP,1,\"a\nP,2,\"b\nP,3,c", "line 2: a quote is not closed"),
        ("position,note,roll\nP,games 1,2,3", "line 2: there are 4 cells under 3 headings"),
        ("position,rules\nP,finkel\nP,masters", "line 3: column rules: the row is for masters"),
    ] {
        for run in read(list) {
            run.assert_refused(cause);
        }
    }
}

#[test]
fn a_row_that_is_taken_for_a_comment_is_told_of() {
    let run = Home::new().feed("analyse - --player easy", format!("id,position,roll\n#2,{START},2\n# 3,{START},3\n"));
    assert_eq!((run.stdout.lines().count(), run.stderr.as_str()), (1, "Taking line 3 for a comment.\n"));
}

#[test]
fn a_file_that_is_not_text_is_refused_by_its_kind() {
    let home = Home::new();
    home.run("dataset --games 1 --player easy --out moves.parquet").text();
    home.run("dataset --positions moves.parquet --out other.csv").assert_refused("a Parquet file");
    home.feed("analyse -", b"\x1f\x8b\x08\x08 packed").assert_refused("an archive");
}
