//! The engine without an operating system: `cargo test -p ur-core --no-default-features --test bare`.

#![cfg(not(any(feature = "clock", feature = "entropy", feature = "files", feature = "networks")))]

use std::{cell::Cell, ops::ControlFlow};

use ur_core::{ErrorKind, Job, Match, Player, Resolver, Rules, Seed, Source, machine};

fn player(name: &str) -> Player {
    name.parse().unwrap()
}

#[test]
fn it_solves_in_memory_and_plays_from_the_table() {
    let (rules, job, resolver, perfect) = ("pieces=2".parse().unwrap(), Job::new(), Resolver::new(), player("perfect"));
    assert_eq!(resolver.chance_source(rules), Source::Solve);
    resolver.prepare(&perfect, rules, &job).unwrap();
    assert_eq!(format!("{:.4}", resolver.table(rules, &job).unwrap().first_mover_wins()), "0.5186");
    let score = Match::new(rules, 400, Seed::new("1").unwrap()).play(&perfect, &player("random"), &job).unwrap();
    assert!(score.win_rate() > 0.6);
}

#[test]
fn a_job_has_one_thread_and_can_be_cancelled() {
    let calls = Cell::new(0);
    let job = Job::new().with_threads(8).with_progress(|_| {
        calls.set(calls.get() + 1);
        if calls.get() == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let endless = Match::new(Rules::FINKEL, 1 << 30, Seed::new("1").unwrap());
    assert_eq!(endless.play(&player("easy"), &player("random"), &job).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!((job.threads(), calls.get()), (1, 3));
}

#[test]
fn what_is_left_out_is_refused_or_replaced() {
    for name in ["perfect,file=a.table", "network,file=a.urnet"] {
        assert_eq!(name.parse::<Player>().unwrap_err().kind(), ErrorKind::Unsupported);
    }
    assert_eq!(player("network").check_rules(Rules::FINKEL).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(Player::default_for(Rules::FINKEL).name(), "expectimax:8");
    assert_eq!(player("random").random_state(), player("random").random_state());
    assert_eq!(machine::memory_available(), None);
}
