//! Table files, look-ups and the cache.

use std::{
    cell::Cell,
    fs::{self, File},
    ops::ControlFlow,
    path::{Path, PathBuf},
    thread,
};

use ur_core::{Board, ErrorKind, Evaluator, Job, Position, Result, Rules, Scale, solver::Table};
use ur_testkit::{Sampler, plain_solver};

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

fn stored_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

fn stored() -> Vec<u8> {
    fs::read(stored_path("two-pieces.v1.table")).unwrap()
}

fn opened(bytes: &[u8]) -> Result<Table> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("some.table"), bytes).unwrap();
    Table::open(folder.path().join("some.table"))
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    names.into_iter().map(|name| name.into_string().unwrap()).collect()
}

/// Asks the cache, and says whether that took a solve.
fn cached(folder: &Path, rules: Rules) -> (Table, bool) {
    let solved = Cell::new(false);
    let job = Job::new().with_progress(|progress| {
        solved.set(solved.get() || progress.total > 0);
        ControlFlow::Continue(())
    });
    (Table::cached_in(folder, rules, &job).unwrap(), solved.get())
}

#[test]
fn stored_files_of_version_1_keep_their_meaning() {
    for (name, rules) in [("two-pieces", rules("pieces=2")), ("two-pieces-long", rules("masters pieces=2"))] {
        let table = Table::open_for(stored_path(&format!("{name}.v1.table")), rules).unwrap();
        assert!(table.verify(&Job::new()).unwrap() < 1.7e-5);
        for (position, truth) in plain_solver::solve(rules) {
            assert!((table.win_chance(position).unwrap() - truth).abs() < 1.5e-5, "{position:?}");
        }
    }
}

#[test]
fn a_saved_table_opens_as_it_was_and_may_be_saved_over_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("é.table");
    let solved = Table::solve(rules("blitz pieces=2"), &Job::new()).unwrap();
    solved.save(&path).unwrap();
    let (bytes, table) = (fs::read(&path).unwrap(), Table::open(&path).unwrap());
    assert_eq!((solved.path(), table.path()), (None, Some(path.as_path())));
    assert_eq!((table.rules(), table.first_mover_wins()), (solved.rules(), solved.first_mover_wins()));
    table.save(&path).unwrap();
    assert!(fs::read(&path).unwrap() == bytes && table.verify(&Job::new()).is_ok());
}

#[test]
fn batched_look_ups_are_single_ones() {
    let table = opened(&stored()).unwrap();
    let all = plain_solver::positions(table.rules());
    let mut sampler = Sampler::new(1);
    let played: Vec<_> = (0..10).flat_map(|_| sampler.game(table.rules())).collect();
    assert_eq!(table.scale(table.rules()).unwrap(), Scale::WinChance);
    for positions in [all, played] {
        let mut values = vec![0.0; positions.len()];
        table.evaluate(&positions, &mut values).unwrap();
        assert!(positions.iter().zip(values).all(|(at, value)| table.win_chance(*at).unwrap() as f32 == value));
    }
}

#[test]
fn other_rules_and_strays_are_refused_by_name() {
    let message = Table::open_for(stored_path("two-pieces.v1.table"), Rules::MASTERS).unwrap_err().to_string();
    assert!(message.contains("two-pieces.v1.table: ") && message.ends_with("pieces=2, not masters"), "{message}");
    let table = opened(&stored()).unwrap();
    let board = Board::parse("l3xx2/8/4xx2 l 1 0 2 0").unwrap();
    let stray = Position::from_board_with_strays(&board, table.rules()).unwrap();
    for (position, kind) in [(Position::start(Rules::BLITZ), ErrorKind::Unsupported), (stray, ErrorKind::BadPosition)] {
        assert_eq!(table.win_chance(position).unwrap_err().kind(), kind);
        assert_eq!(table.evaluate(&[position], &mut [0.0]).unwrap_err().kind(), kind);
    }
    assert_eq!(table.scale(Rules::BLITZ).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn files_that_are_not_whole_tables_are_refused() {
    let whole = stored();
    for length in [0, 5, 127, 128, whole.len() - 1] {
        let message = opened(&whole[..length]).unwrap_err().to_string();
        assert!(message.contains("some.table: ") && message.contains("truncated"), "{message}");
    }
    assert!(opened(&[&whole[..], b"!"].concat()).unwrap_err().to_string().contains("damaged"));
    assert!(opened(b"rules finkel\n").unwrap_err().to_string().contains("not a solved table"));
    assert!(opened(&[&whole[..8], &[2], &whole[9..]].concat()).unwrap_err().to_string().contains("version 2"));
    assert_eq!(Table::open(stored_path("")).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(Table::open(stored_path("absent")).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn any_flipped_bit_is_found() {
    let whole = stored();
    for at in (0..128).chain((128..whole.len()).step_by(499)) {
        let mut bytes = whole.clone();
        bytes[at] ^= 1;
        let error = opened(&bytes).and_then(|table| table.verify(&Job::new())).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadFile, "byte {at}");
    }
}

#[test]
fn a_wrong_value_is_found_under_a_right_checksum() {
    let mut bytes = stored();
    bytes[5000] ^= 8;
    let values = crc32fast::hash(&bytes[128..]);
    bytes[32..36].copy_from_slice(&values.to_le_bytes());
    let header = crc32fast::hash(&bytes[..124]);
    bytes[124..128].copy_from_slice(&header.to_le_bytes());
    let message = opened(&bytes).unwrap().verify(&Job::new()).unwrap_err().to_string();
    assert!(message.contains("is wrong: its value for '"), "{message}");
}

#[test]
fn the_cache_solves_once_and_again_after_damage() {
    let (home, rules) = (tempfile::tempdir().unwrap(), rules("pieces=2"));
    let folder = home.path().join("not/yet/there");
    let (table, solved) = cached(&folder, rules);
    assert!(solved && !cached(&folder, rules).1);
    let (path, names) = (table.path().unwrap().to_owned(), names_in(&folder));
    drop(table);
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..1000]).unwrap();
    // What a solve leaves when it is killed while writing.
    fs::create_dir(path.with_extension("partial")).unwrap();
    fs::write(path.with_extension("partial").join(".ur-1.partial"), &whole[..1000]).unwrap();
    assert!(cached(&folder, rules).1);
    assert!(fs::read(&path).unwrap() == whole);
    assert_eq!((names_in(&folder), names.len()), (names, 2));
}

#[test]
fn of_several_solves_at_once_one_does_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let solves = thread::scope(|scope| {
        let askers = [(); 4].map(|()| scope.spawn(|| cached(folder.path(), rules("pieces=3")).1));
        askers.into_iter().map(|asker| usize::from(asker.join().unwrap())).sum::<usize>()
    });
    assert_eq!(solves, 1);
}

#[test]
fn a_cancelled_solve_or_wait_leaves_no_table() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), rules("pieces=2"));
    let cancelled = || {
        let job = Job::new().with_progress(|_| ControlFlow::Break(()));
        Table::cached_in(folder.path(), rules, &job).unwrap_err().kind()
    };
    assert_eq!(cancelled(), ErrorKind::Cancelled);
    let [lock] = &names_in(folder.path())[..] else { panic!("more than the lock file is left") };
    let lock = File::open(folder.path().join(lock)).unwrap();
    lock.lock().unwrap();
    assert_eq!(cancelled(), ErrorKind::Cancelled);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_before_solving() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let job = Job::new().with_progress(|_| panic!("the solve has started"));
    let error = Table::cached_in(&file.path().join("cache"), Rules::FINKEL, &job).unwrap_err();
    assert!(error.kind() == ErrorKind::Io && error.to_string().contains("set UR_CACHE_DIR"), "{error}");
}

#[test]
fn a_table_comes_from_bytes_unless_any_of_them_has_changed() {
    let mut bytes = stored();
    assert_eq!(Table::from_bytes(bytes.clone(), &Job::new()).unwrap().as_bytes(), bytes);
    *bytes.last_mut().unwrap() ^= 1;
    for damaged in [&bytes[..], &bytes[..200], &[]] {
        assert_eq!(Table::from_bytes(damaged.to_vec(), &Job::new()).unwrap_err().kind(), ErrorKind::BadFile);
    }
}
