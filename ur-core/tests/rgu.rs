//! RoyalUr.net's table files.

use std::{fs, ops::ControlFlow, path::Path};

use ur_core::{ErrorKind, Job, Position, Result, Rules, Side, solver::Table};
use ur_testkit::{plain_solver, reference};

fn solve(rules: &str) -> Table {
    Table::solve(rules.parse().unwrap(), &Job::new()).unwrap()
}

fn exported(table: &Table) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    table.save_rgu(folder.path().join("table.rgu"), &Job::new()).unwrap();
    fs::read(folder.path().join("table.rgu")).unwrap()
}

fn imported(bytes: &[u8]) -> Result<Table> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("table.rgu"), bytes).unwrap();
    Table::open(folder.path().join("table.rgu"))
}

/// The header's text, and everything after it.
fn parts(file: &[u8]) -> (&str, &[u8]) {
    let (header, body) = file[8..].split_at(u32::from_be_bytes(file[4..8].try_into().unwrap()) as usize);
    (str::from_utf8(header).unwrap(), body)
}

fn assembled(header: &str, body: &[u8]) -> Vec<u8> {
    [b"RGU\0", &(header.len() as u32).to_be_bytes(), header.as_bytes(), body].concat()
}

fn largest_difference(first: &Table, second: &Table) -> f64 {
    let difference = |position| (first.win_chance(position).unwrap() - second.win_chance(position).unwrap()).abs();
    plain_solver::positions(first.rules()).into_iter().map(difference).fold(0.0, f64::max)
}

#[test]
fn an_exported_table_comes_back_the_same() {
    // Three pieces on the long route have keys of 33 bits, and so two maps.
    for table in ["pieces=1", "pieces=3", "blitz pieces=2", "masters pieces=3"].map(solve) {
        let back = imported(&exported(&table)).unwrap();
        assert_eq!((back.rules(), largest_difference(&table, &back)), (table.rules(), 0.0));
    }
}

#[test]
fn the_stored_file_is_read_and_written_alike() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/one-piece.rgu");
    let table = Table::open(&path).unwrap();
    assert!(largest_difference(&table, &solve("pieces=1")) < 2e-5);
    assert_eq!(parts(&exported(&table)).1, parts(&fs::read(path).unwrap()).1);
}

#[test]
fn percentages_are_read_in_both_precisions() {
    let table = solve("pieces=1");
    let file = exported(&table);
    let (header, body) = parts(&file);
    let (keys, values) = body.split_at(body.len() - 2 * table.positions() as usize);
    let percentages = || values.as_chunks().0.iter().map(|value| f64::from(u16::from_be_bytes(*value)) / 655.35);
    let single: Vec<u8> = percentages().flat_map(|value| (value as f32).to_be_bytes()).collect();
    let double: Vec<u8> = percentages().flat_map(f64::to_be_bytes).collect();
    for (name, mut values) in [("f32", single), ("f64", double)] {
        let read = |values: &[u8]| imported(&assembled(&header.replace("percent16", name), &[keys, values].concat()));
        assert_eq!(largest_difference(&table, &read(&values).unwrap()), 0.0);
        values[..2].fill(0xFF);
        assert!(read(&values).unwrap_err().to_string().ends_with("entry 1 is not from 0 to 100 percent"));
    }
}

/// Renumbers the shared squares' field of a short-route file as if the rules had seven pieces.
fn in_older_layout(file: &[u8], table: &Table, width: u32) -> Vec<u8> {
    let most = |numeral: u32| {
        let count = |digit| (0..8).filter(|at| numeral / 3u32.pow(*at) % 3 == digit).count();
        count(1).max(count(2))
    };
    let older: Vec<_> = (0..6561).filter(|numeral| most(*numeral) <= 7).zip(0u32..).collect();
    let older: Vec<_> = older.iter().filter(|entry| most(entry.0) <= table.rules().pieces().into()).collect();
    let (header, mut body) = (parts(file).0, parts(file).1.to_vec());
    for bytes in body[8..].as_chunks_mut().0.iter_mut().take(table.positions() as usize) {
        let key = u32::from_be_bytes(*bytes);
        let shared = older[(key >> 6) as usize % (1 << width)].1;
        *bytes = (key >> (6 + width) << 19 | shared << 6 | key & 63).to_be_bytes();
    }
    assembled(header, &body)
}

#[test]
fn the_older_key_layout_is_recognised_even_when_the_last_key_is_the_same() {
    for (table, width) in [(solve("pieces=2"), 10), (solve("pieces=4"), 13)] {
        let file = exported(&table);
        let older = in_older_layout(&file, &table, width);
        assert!(older != file && exported(&imported(&older).unwrap()) == file);
    }
}

#[test]
fn damaged_files_are_refused_with_the_cause() {
    let file = exported(&solve("pieces=1"));
    let (header, body) = parts(&file);
    let with_body =
        |at: usize, bytes: &[u8]| assembled(header, &[&body[..at], bytes, &body[at + bytes.len()..]].concat());
    for (bytes, cause) in [
        ([b"RGU\x01", &file[4..]].concat(), "has version 1"),
        ([b"RGU\0\xFF\xFF\xFF\xFF", &file[8..]].concat(), "ends in its header"),
        (assembled("{", body), "not JSON"),
        (assembled("[]", body), "lacks game_settings"),
        (assembled(&header.replace("bell", "skiriuk"), body), "paths 'skiriuk'"),
        (assembled(&header.replace("percent16", "u8"), body), "value_type is 'u8'"),
        (assembled(&header.replace(":1", ":7"), body), "and finkel has 137892016"),
        (with_body(0, &[0xFF; 4]), "ends in its list of maps"),
        (with_body(4, &[0xFF; 4]), "ends in its keys"),
        (with_body(8, &[0; 4]), "entry 1 has the key of no position"),
        (with_body(12, &body[8..12]), "entry 2 is out of order"),
        ([&file[..], b"\n"].concat(), "goes on after its values"),
    ] {
        let message = imported(&bytes).unwrap_err().to_string();
        assert!(message.contains("table.rgu: ") && message.contains(cause), "{message}");
    }
    for length in (0..file.len()).step_by(7) {
        assert!(imported(&file[..length]).unwrap_err().to_string().contains("truncated"), "{length}");
    }
}

#[test]
fn an_export_that_fails_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.rgu");
    assert!(solve("pieces=1 dice=3").save_rgu(&path, &Job::new()).unwrap_err().to_string().contains("dice=3"));
    let stop_once_started = |done| if done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let job = Job::new().with_progress(|progress| stop_once_started(progress.done));
    assert_eq!(solve("pieces=1").save_rgu(&path, &job).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn royalur_javas_tables_agree_with_ours() {
    for (name, rules) in [("finkel2p", ""), ("finkel2p-2024", ""), ("masters2p", "masters"), ("blitz2p", "blitz")] {
        let Some(path) = reference::path(&format!("royalur-java/{name}.rgu")) else { return };
        let ours = solve(&format!("{rules} pieces=2"));
        let theirs = Table::open_for(&path, ours.rules()).unwrap();
        assert!(largest_difference(&ours, &theirs) < 1.6e-5, "{name}");
        assert_eq!(Table::open_for(&path, Rules::FINKEL).unwrap_err().kind(), ErrorKind::Unsupported);
        if matches!(name, "finkel2p" | "masters2p") {
            assert!(parts(&exported(&theirs)).1 == parts(&fs::read(path).unwrap()).1, "{name}");
        }
    }
}

#[test]
fn royalur_javas_look_ups_are_ours() {
    for case in reference::cases("royalur-java/lookups.jsonl") {
        let path = reference::path(&format!("royalur-java/{}", case["file"].as_str().unwrap())).unwrap();
        let table = Table::open(path).unwrap();
        let position = Position::parse(case["position"].as_str().unwrap(), table.rules()).unwrap();
        let chance = table.win_chance(position).unwrap();
        let light = if position.side() == Side::Light { chance } else { 1.0 - chance };
        assert!((light - case["light_win"].as_f64().unwrap()).abs() < 8e-6, "{case}");
    }
}
