//! The fast solver against the plain one.

use std::{cell::RefCell, fs, ops::ControlFlow};

use ur_core::{ErrorKind, Job, Position, Rules, solver::Table};
use ur_testkit::plain_solver;

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

fn assert_matches_plain_solver(rules: Rules) {
    let table = Table::solve(rules, &Job::new().with_threads(1)).unwrap();
    for (position, truth) in plain_solver::solve(rules) {
        let found = table.win_chance(position).unwrap();
        assert!((found - truth).abs() < 1.1e-5, "{position:?}: {found}, not {truth}");
        assert_eq!(table.win_chance(position.mirrored()).unwrap(), found);
        if position == Position::start(rules) {
            assert!((table.first_mover_wins() - truth).abs() < 2e-6, "{rules}");
        }
    }
}

#[test]
fn every_kind_of_rule_set_matches_the_plain_solver() {
    Rules::all().filter(|rules| rules.pieces() <= 2).for_each(assert_matches_plain_solver);
}

#[test]
fn three_pieces_match_the_plain_solver() {
    assert_matches_plain_solver(rules("pieces=3"));
}

#[test]
fn larger_games_satisfy_the_defining_equation() {
    for rules in ["pieces=4", "blitz pieces=3", "masters safe_rosettes=1 pieces=3"].map(rules) {
        let residual = Table::solve(rules, &Job::new()).unwrap().verify(&Job::new()).unwrap();
        assert!((1e-6..1.7e-5).contains(&residual), "{rules}: {residual}");
    }
}

#[test]
fn the_table_is_the_same_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    for rules in ["pieces=3", "blitz pieces=4"].map(rules) {
        let [one, three] = [1, 3].map(|threads| {
            let path = folder.path().join("table");
            Table::solve(rules, &Job::new().with_threads(threads)).unwrap().save(&path).unwrap();
            fs::read(path).unwrap()
        });
        assert!(one == three, "{rules}");
    }
}

#[test]
fn positions_are_counted_as_in_published_tables() {
    for (text, count) in [("pieces=2", 12_990), ("pieces=3", 263_712), ("masters pieces=2", 20_468)] {
        assert_eq!(Table::solve(rules(text), &Job::new()).unwrap().positions(), count);
    }
}

#[test]
fn progress_rises_to_its_total() {
    let reports = RefCell::new(Vec::new());
    let job = Job::new().with_progress(|progress| {
        reports.borrow_mut().push(progress);
        ControlFlow::Continue(())
    });
    Table::solve(rules("pieces=4"), &job).unwrap();
    let reports = reports.borrow();
    let (last, earlier) = reports.split_last().unwrap();
    assert!(reports.is_sorted_by_key(|progress| progress.done));
    assert!(last.done == last.total && !earlier.is_empty());
    assert!(earlier.iter().all(|progress| progress.done < last.total && progress.total == last.total));
}

#[test]
fn a_solve_can_be_cancelled_on_the_way() {
    let stop_once_started = |done| if done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let job = Job::new().with_progress(|progress| stop_once_started(progress.done));
    assert_eq!(Table::solve(rules("pieces=6"), &job).unwrap_err().kind(), ErrorKind::Cancelled);
}
