//! The steps that depend on the cache folder are tested in `tests/c/misuse_resolver.c`, which has one of its own.

use std::sync::Arc;

use ur_core::{ErrorKind, Job, Player, Resolver, Rules, Source, solver::Table};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/two-pieces.v1.table");

fn two_pieces() -> Rules {
    "pieces=2".parse().unwrap()
}

#[test]
fn a_named_table_serves_everything_and_nothing_stands_in_for_it() {
    let job = Job::new();
    for resolver in [Resolver::with_file(STORED), Resolver::with_table(Table::open(STORED).unwrap().into())] {
        let table = resolver.table(two_pieces(), &job).unwrap();
        assert!(Arc::ptr_eq(&table, &resolver.table(two_pieces(), &job).unwrap()));
        assert!(resolver.win_chances(two_pieces(), &job).unwrap().exact);
        assert_eq!(resolver.adviser(two_pieces(), &job).unwrap().name(), "perfect");
        assert_eq!(resolver.chance_source(Rules::FINKEL), Source::Table);
        assert_eq!(resolver.win_chances(Rules::FINKEL, &job).unwrap_err().kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn a_players_own_table_serves_the_next_player() {
    let (resolver, job) = (Resolver::new(), Job::new());
    let [owner, other] = [&format!("perfect,file={STORED}"), "perfect"].map(|name| name.parse::<Player>().unwrap());
    resolver.prepare(&owner, two_pieces(), &job).unwrap();
    resolver.prepare(&other, two_pieces(), &job).unwrap();
    assert!(!other.needs_table(two_pieces()));
    assert!(Arc::ptr_eq(&resolver.table(two_pieces(), &job).unwrap(), &owner.own_table().unwrap()));
    assert_eq!(resolver.prepare(&owner, Rules::FINKEL, &job).unwrap_err().kind(), ErrorKind::Unsupported);
}
