use std::fs;

use crate::support::{Home, assert_has};

#[test]
fn a_table_serves_perfect_and_is_refused_for_other_rules() {
    let home = Home::new();
    let solved = home.run("solve --rules pieces=2 --out two.table --json").object();
    assert_eq!(solved["positions"], 12_990);
    assert!((solved["first_mover_wins"].as_f64().unwrap() - 0.518_573).abs() < 2e-6, "{solved}");
    assert_has(&home.run("analyse --rules pieces=2 --table two.table --roll 4").text(), &["by perfect", "%"]);
    home.run("analyse --table two.table").assert_refused("not finkel");
    home.run("solve --table two.table --rules masters").assert_refused("not masters");
    assert!(!home.path("cache").exists());
}

#[test]
fn verifying_finds_a_flipped_byte_and_leaves_the_file_alone() {
    let home = Home::new();
    let path = home.run("solve --rules pieces=2 --verify --json").object()["file"].as_str().unwrap().to_owned();
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, &bytes).unwrap();
    for source in ["--rules pieces=2".to_owned(), format!("--table '{path}'"), format!("--out '{path}'")] {
        home.run(&format!("solve --verify {source}")).assert_refused("checksum");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    home.run("solve --verify --rules pieces=2").assert_refused(".table");
}

#[test]
fn an_exported_table_can_be_imported_into_the_cache() {
    let home = Home::new();
    home.run("solve --rules pieces=2 --out two.rgu").text();
    assert!(fs::read(home.path("two.rgu")).unwrap().starts_with(b"RGU"));
    home.run("solve --import two.rgu --verify").text();
    let run = home.run("analyse --rules pieces=2 --player perfect --roll 1");
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}

#[test]
fn a_damaged_table_is_not_copied() {
    let home = Home::new();
    home.run("solve --rules pieces=2 --out two.table").text();
    let mut bytes = fs::read(home.path("two.table")).unwrap();
    bytes[5000] ^= 64;
    home.write("two.table", bytes);
    home.run("solve --import two.table").assert_refused("checksum");
    home.run("solve --table two.table --out copy.table").assert_refused("checksum");
    assert!(home.files_in("cache").is_empty() && !home.path("copy.table").exists());
}

#[test]
fn an_impossible_destination_is_refused_before_the_solve() {
    let home = Home::new();
    home.run("solve --rules pieces=1 --out -").assert_refused("standard output");
    // The folder is checked after the rules, and both before the solve.
    home.run("solve --rules 'pieces=1 dice=3' --out missing/odd.rgu").assert_refused("cannot describe");
    assert!(home.files_in(".").is_empty());
}
