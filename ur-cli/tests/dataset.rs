//! `ur dataset`, driven as its users drive it.

#[allow(dead_code)]
#[path = "program/support.rs"]
mod support;

use std::{
    fs,
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::Child,
    thread,
    time::Duration,
};

use parquet::{
    file::reader::{FileReader, SerializedFileReader},
    record::Field,
};
use support::{Home, START, assert_has};
use ur_core::{
    Rules, Scale,
    network::{Encoding, Network},
};

const QUICK: &str = "dataset --seed 1 --player expectimax:2";
/// Some tens of batches.
const LONG: &str = "dataset --games 6000 --rules pieces=4 --player expectimax:1 --threads 1 --raw";
const OPEN: &str = "2d1xx2/8/2l1xx2 l 6 0 6 0";

fn csv(home: &Home, options: &str) -> String {
    home.run(&format!("{QUICK} --out - {options}")).text()
}

fn parquet(home: &Home, name: &str) -> SerializedFileReader<File> {
    SerializedFileReader::new(File::open(home.path(name)).unwrap()).unwrap()
}

fn names(home: &Home) -> Vec<String> {
    let mut names: Vec<_> =
        home.files_in(".").iter().map(|path| path.file_name().unwrap().display().to_string()).collect();
    names.sort();
    names
}

/// The parts of an unfinished `out`, in the order of their games.
fn parts(home: &Home, out: &str) -> Vec<PathBuf> {
    let first_game = |path: &PathBuf| path.file_name()?.to_str()?.strip_suffix(".part")?.parse::<u64>().ok();
    let mut parts = home.files_in(&format!("{out}.partial"));
    parts.retain(|path| first_game(path).is_some());
    parts.sort_by_key(first_game);
    parts
}

/// Starts a long run, and waits until it has finished three parts and begun a fourth.
fn start(home: &Home, arguments: &str, out: &str) -> Child {
    let mut child = home.ur(&format!("{arguments} --out {out}")).spawn().unwrap();
    while parts(home, out).len() < 4 {
        assert!(child.try_wait().unwrap().is_none(), "the run ended too soon");
        thread::sleep(Duration::from_millis(1));
    }
    child
}

fn start_and_kill(home: &Home, arguments: &str, out: &str) {
    let mut child = start(home, arguments, out);
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn it_writes_the_kaggle_columns_and_reports_the_rows() {
    let home = Home::new();
    let report = home.run(&format!("{QUICK} --games 3 --out moves.csv --json")).object();
    let text = home.read("moves.csv");
    assert!(text.starts_with("game,roll,x,y,light_turn,utility,light_score,dark_score,light_left,dark_left,rank,A1,"));
    assert!(text.lines().all(|line| line.split(',').count() == 31));
    assert_eq!(report["rows"], text.lines().count() - 1);
    assert_eq!(names(&home), ["moves.csv"]);
    assert_eq!(csv(&home, "--games 3 --threads 1"), text);
    assert_eq!(csv(&home, "--games 3 --threads 5"), text);
}

#[test]
fn parquet_holds_what_the_csv_does() {
    let home = Home::new();
    for options in ["--games 2 --extra", "--games 300 --rules pieces=2 --raw --extra --forced", "--games 1 --shard 1/2"]
    {
        home.run(&format!("{QUICK} {options} --out moves.PARQUET")).text();
        let (file, text) = (parquet(&home, "moves.PARQUET"), csv(&home, options));
        let columns = file.metadata().file_metadata().schema_descr().columns();
        assert!(columns.iter().map(|column| column.name()).eq(text.lines().next().unwrap().split(',')));
        assert_eq!(file.get_row_iter(None).unwrap().count(), text.lines().count() - 1);
        for (row, line) in file.get_row_iter(None).unwrap().zip(text.lines().skip(1)) {
            for ((name, field), text) in row.unwrap().get_column_iter().zip(line.split(',')) {
                let agrees = match field {
                    Field::Str(found) => found == text,
                    Field::Int(found) => text.parse() == Ok(*found),
                    Field::Double(found) => text.parse() == Ok(*found),
                    Field::Bool(found) => text.parse() == Ok(*found),
                    _ => false,
                };
                assert!(agrees, "{name} is {field} in {line}");
            }
        }
    }
}

#[test]
fn parquet_names_its_recipe() {
    let home = Home::new();
    home.run(&format!("{QUICK} --games 1 --rules blitz --dark level:1 --out moves.parquet")).text();
    let file = parquet(&home, "moves.parquet");
    let pairs = file.metadata().file_metadata().key_value_metadata().unwrap();
    for (key, value) in [("seed", "1"), ("player", "expectimax:2"), ("rules", "blitz"), ("dark", "level:1")] {
        assert!(pairs.iter().any(|pair| pair.key == key && pair.value.as_deref() == Some(value)), "{key}");
    }
}

#[test]
fn the_json_report_names_the_recipe() {
    let report = Home::new().run(&format!("{QUICK} --games 4 --shard 0/2 --raw --out moves.csv --json")).object();
    let expected = serde_json::json!({
        "version": env!("CARGO_PKG_VERSION"), "rules": "finkel", "player": "expectimax:2", "games": 4, "seed": "1",
        "light": "random", "dark": "random", "forced": false, "keep_duplicates": false, "form": "raw", "extra": false,
        "shard": "2/2", "format": "csv", "out": "moves.csv", "rows": report["rows"].as_u64().unwrap(),
    });
    assert_eq!(report, expected);
}

#[test]
fn shards_end_to_end_are_the_whole() {
    let home = Home::new();
    let rows = |shard: &str| csv(&home, &format!("--games 5 {shard}")).split_once('\n').unwrap().1.to_owned();
    assert_eq!(["--shard 1/3", "--shard 2/3", "--shard 3/3"].map(rows).concat(), rows(""));
    assert_eq!(rows("--shard 0/3"), rows("--shard 3/3"));
}

#[test]
fn a_killed_run_resumes_to_the_same_file() {
    for out in ["moves.csv", "moves.parquet"] {
        let home = Home::new();
        home.write(out, "old");
        start_and_kill(&home, &format!("{LONG} --seed 7"), out);
        assert_eq!(home.read(out), "old");
        for part in &parts(&home, out)[..3] {
            assert!(fs::read(part).unwrap().starts_with(b"["), "no CSV heading");
            assert!(SerializedFileReader::new(File::open(part).unwrap()).is_err());
        }

        // Without a seed it takes the stopped run's.
        let resumed = home.run(&format!("{LONG} --out {out}"));
        assert_has(&resumed.stderr, &["Going on after"]);
        assert_has(&resumed.text(), &["seed 7"]);
        assert_eq!(names(&home), [out]);
        home.run(&format!("{LONG} --seed 7 --out whole-{out}")).text();
        assert!(fs::read(home.path(out)).unwrap() == fs::read(home.path(&format!("whole-{out}"))).unwrap());
    }
}

#[test]
fn a_stopped_run_is_redone_from_its_first_damaged_part() {
    type Damage = fn(&[PathBuf]);
    fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = fs::read(path).unwrap();
        change(&mut bytes);
        fs::write(path, bytes).unwrap();
    }
    fn change_a_game_number(bytes: &mut [u8]) {
        let at = bytes.windows(9).position(|text| text == b"\"end\":512").unwrap();
        bytes[at + 6] = b'7';
    }
    let (home, command) = (Home::new(), format!("{LONG} --seed 7"));
    home.run(&format!("{command} --out whole.parquet")).text();
    let damages: [(Damage, &str); 6] = [
        (|parts| edit(&parts[2], |bytes| bytes[1000] ^= 1), "Going on after 512 of"),
        (|parts| edit(&parts[1], |bytes| bytes.truncate(bytes.len() * 2 / 3)), "Going on after 256 of"),
        (|parts| edit(&parts[1], |bytes| change_a_game_number(bytes)), "Going on after 256 of"),
        (|parts| fs::rename(&parts[2], &parts[1]).unwrap(), "Going on after 256 of"),
        (|parts| edit(&parts[0], |bytes| bytes.fill(0)), ""),
        (|parts| edit(&parts[0], Vec::clear), ""),
    ];
    for (damage, note) in damages {
        start_and_kill(&home, &command, "moves.parquet");
        damage(&parts(&home, "moves.parquet"));
        // Any intact part tells the seed.
        let resumed = home.run(&format!("{LONG} --out moves.parquet"));
        assert!(resumed.stderr.starts_with(note) && resumed.stderr.is_empty() == note.is_empty(), "{resumed:?}");
        resumed.text();
        assert!(fs::read(home.path("moves.parquet")).unwrap() == fs::read(home.path("whole.parquet")).unwrap());
        assert_eq!(names(&home), ["moves.parquet", "whole.parquet"]);
    }
}

#[test]
fn a_stopped_run_without_an_intact_part_is_said_to_be_lost() {
    let home = Home::new();
    fs::create_dir(home.path("moves.csv.partial")).unwrap();
    home.write("moves.csv.partial/0.part", "damaged");
    assert_has(&home.run(&format!("{QUICK} --games 1 --out moves.csv")).stderr, &["this is a new run"]);
}

#[test]
fn a_stopped_run_is_refused_while_a_file_that_it_read_is_changed() {
    let home = Home::new();
    let (rules, network) = (Rules::FINKEL, Network::embedded(Rules::FINKEL).unwrap());
    network.save(home.path("one.urnet")).unwrap();
    let weights = vec![0.0; Encoding::new(rules).weight_count()];
    Network::from_weights(rules, Scale::WinChance, &weights).unwrap().save(home.path("other.urnet")).unwrap();
    home.run("solve --rules pieces=2 --out one.table").text();
    home.run("solve --table one.table --out other.rgu").text();
    home.write("one.txt", format!("{OPEN} 1\n").repeat(400_000));
    home.write("other.txt", format!("{OPEN} 2\n").repeat(400_000));
    for (options, one, other, cause) in [
        ("--games 99999 --player network:1,file=read", "one.urnet", "other.urnet", "file of --player has changed"),
        ("--games 99999 --player easy --dark network:1,file=read", "one.urnet", "other.urnet", "file of --dark has"),
        ("--games 9999999 --rules pieces=2 --table read", "one.table", "other.rgu", "file of perfect has changed"),
        ("--positions read --player expectimax:2", "one.txt", "other.txt", "with other positions"),
    ] {
        let command = format!("dataset {options} --keep-duplicates --raw --threads 1");
        fs::copy(home.path(one), home.path("read")).unwrap();
        start_and_kill(&home, &command, "moves.parquet");
        fs::copy(home.path(other), home.path("read")).unwrap();
        home.run(&format!("{command} --out moves.parquet")).assert_refused(cause);

        fs::copy(home.path(one), home.path("read")).unwrap();
        let mut resumed = home.ur(&format!("{command} --out moves.parquet")).spawn().unwrap();
        let note = BufReader::new(resumed.stderr.take().unwrap()).lines().next();
        resumed.kill().unwrap();
        resumed.wait().unwrap();
        assert_has(&note.unwrap().unwrap(), &["Going on after"]);
        fs::remove_dir_all(home.path("moves.parquet.partial")).ok();
    }
}

#[test]
fn a_stopped_run_of_the_first_release_is_refused_until_restarted() {
    let (home, command) = (Home::new(), format!("{QUICK} --games 1 --out moves.csv"));
    home.write("moves.csv.partial", "UNFINISHED\n");
    home.write("moves.csv.journal", "{}\n");
    home.run(&command).assert_refused("--restart");
    assert_eq!(names(&home), ["moves.csv.journal", "moves.csv.partial"]);
    home.run(&format!("{command} --restart")).text();
    assert_eq!(names(&home), ["moves.csv"]);
}

#[test]
fn only_its_own_files_are_removed_from_the_folder_of_parts() {
    let home = Home::new();
    fs::create_dir(home.path("moves.csv.partial")).unwrap();
    home.write("moves.csv.partial/1.draft", "left by a run that was killed while joining");
    home.write("moves.csv.partial/notes.txt", "mine");
    home.run(&format!("{QUICK} --games 1 --out moves.csv")).text();
    assert_eq!(home.files_in("moves.csv.partial"), [home.path("moves.csv.partial/notes.txt")]);
}

#[test]
fn parquet_on_the_standard_output_is_the_same_file() {
    let (home, command) = (Home::new(), format!("{QUICK} --games 600 --rules pieces=2 --format parquet"));
    home.run(&format!("{command} --threads 1 --out moves")).text();
    assert!(parquet(&home, "moves").num_row_groups() > 1);
    let piped = home.ur(&format!("{command} --threads 3 --out -")).output().unwrap();
    assert!(piped.stdout == fs::read(home.path("moves")).unwrap());
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_work_for_the_same_command_alone() {
    use rustix::process::{Pid, Signal, kill_process};

    let (home, endless) = (Home::new(), LONG.replace("6000", "2000000000 --keep-duplicates"));
    let child = start(&home, &endless, "moves.parquet");
    let second = home.run(&format!("{endless} --out moves.parquet"));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    second.assert_refused("another run");
    assert_has(&support::Run::from(child.wait_with_output().unwrap()).stderr, &["same command"]);

    home.run(&format!("{endless} --forced --out moves.parquet")).assert_refused("forced false, not true");
    assert_eq!(names(&home), ["moves.parquet.partial"]);
    home.run(&format!("{QUICK} --games 1 --restart --out moves.parquet")).text();
    assert_eq!(names(&home), ["moves.parquet"]);
}

#[test]
fn perfect_labels_with_win_chances() {
    let text = Home::new().run("dataset --games 2 --rules pieces=2 --player perfect --light perfect --out -").text();
    let utilities: Vec<f64> =
        text.lines().skip(1).map(|line| line.split(',').nth(5).unwrap().parse().unwrap()).collect();
    assert!(!utilities.is_empty() && utilities.iter().all(|chance| (0.0..=1.0).contains(chance)));
}

#[test]
fn own_positions_read_alike_however_they_were_saved() {
    let (home, command) = (Home::new(), "dataset --positions - --forced --extra --player expectimax:2 --out -");
    let analyse = "analyse - --player level:1";
    let plain = format!("{OPEN} 1\n{START}\n");
    let expected = home.feed(command, &plain).text();
    assert_eq!(expected.lines().count(), 1 + 2 + 4);
    let analysed = home.feed(analyse, &plain).text();
    let texts = [
        format!("My positions, 1/2/2025\n\n# first\n {} , 1 # good\r\n\"{START}\"", OPEN.to_uppercase()),
        format!("\u{feff}Title;;\r\n;Roll;Position\r\n0;1,0;{OPEN}\r\n;;\r\n1;;{START}\r\n"),
        format!("#,position,note,roll\n#1,\"{OPEN}\",\"a, \"\"b\"\"\nc\",1.0\n2,{START},5\" wide,\n"),
        format!("```\nposition\troll\n{OPEN}\t1E+00\nposition\troll\n{START}\n```"),
        format!("sep=;\nposition;roll\n{OPEN};1\n{START};\n"),
        format!("position, note, roll\n\"{OPEN}\", \"1, 2, 3\", \"1\"\n{START}, , \n"),
        format!("| roll | position |\n| 1 | {OPEN} |\n| | {START} |"),
    ];
    let utf16 = plain.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(home.feed(command, &bytes).text(), expected, "{}", String::from_utf8_lossy(&bytes));
        assert_eq!(home.feed(analyse, &bytes).text(), analysed, "{}", String::from_utf8_lossy(&bytes));
    }
    assert_has(&home.feed(&command.replace("--forced", ""), plain).stderr, &["No rows for 1 position"]);
}

#[test]
fn a_run_removes_only_its_own_parts() {
    let home = Home::new();
    std::fs::create_dir(home.path("a.csv.partial")).unwrap();
    home.write("a.csv.partial/thesis.draft", "mine");
    home.run("dataset --games 2 --player easy --out a.csv").text();
    assert_eq!(home.read("a.csv.partial/thesis.draft"), "mine");
}

#[test]
fn a_players_own_table_serves_the_labeller() {
    let home = Home::new();
    home.run("solve --rules pieces=2 --out two.table").text();
    home.run("dataset --games 2 --rules pieces=2 --player perfect --light perfect,file=two.table --out a.csv").text();
    assert!(home.files_in("cache").is_empty());
}

#[test]
fn bad_input_is_refused_and_leaves_nothing() {
    let home = Home::new();
    for (input, cause) in [
        (format!("{START}\n\n4xx2/8/4xx2 l 6 0 7 0"), "line 3"),
        (format!("4xx2/8 l 7 0 7 0\n{START}"), "line 1"),
        (format!("position,roll\n{START},5"), "line 2: column roll"),
        (format!("position,roll\n\"{START},1"), "never closed"),
        (format!("2d1x2/8/2l1x2 l 6\n{START}"), "line 1"),
        ("words\n".repeat(101) + START, "no position"),
        ("only words".into(), "no position"),
        ("\nonly words".into(), "line 2: 'only words' is not a position"),
    ] {
        home.feed("dataset --positions - --out moves.csv", &input).assert_refused(cause);
        home.feed("analyse - --player level:1", &input).assert_refused(cause);
    }
    for (options, cause) in [
        ("--out a.csv", "--games"),
        ("--games 0 --out a.csv", "--games"),
        ("--games 1 --out a.csv --player nobody", "nobody"),
        ("--games 1 --out a.csv --seed 1 --shard 3/2", "I/N"),
        ("--games 2 --out a.csv --shard 1/2", "--seed"),
        ("--games 1 --out a.csv.gz", ".gz"),
        ("--games 1 --out missing/a.csv", "missing"),
        ("--games 1 --out .", "cannot write"),
        ("--games 1 --out missing/", "cannot write"),
        ("--positions missing.txt --out a.csv", "missing.txt"),
    ] {
        home.run(&format!("dataset {options}")).assert_refused(cause);
    }
    assert!(names(&home).is_empty());
    home.write("mine.csv", START);
    home.run("dataset --positions mine.csv --out ./mine.csv").assert_refused("is an input");
}

#[cfg(unix)]
#[test]
fn the_examples_of_the_manual_run() {
    let (home, page) = (Home::new(), include_str!("../../docs/dataset.md"));
    let blocks: Vec<_> = page.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    let script = format!("set -e; ur() {{ \"$UR\" \"$@\"; }}\n{}", blocks.concat());
    let output = home.command("sh").env("UR", support::program()).args(["-c", &script]).output().unwrap();
    assert_eq!(support::Run::from(output).text().matches("Wrote").count(), script.matches("ur dataset").count());
}
