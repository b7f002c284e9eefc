//! The sweeps that a process keeps. The tests take turns, since they all see the same ones.

use std::{
    cell::RefCell,
    ops::ControlFlow,
    sync::{Mutex, MutexGuard, PoisonError},
};

use ur_core::{
    Board, Decision, ErrorKind, Job, Match, Player, Position, Roll, Rules, Seed,
    batch::random_decisions,
    dataset::{Dataset, Method},
    machine,
    network::Teacher,
    solver::free_sweeps,
};

fn with_none_kept() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    free_sweeps();
    turn
}

fn rules() -> Rules {
    "pieces=4".parse().unwrap()
}

fn seed() -> Seed {
    Seed::new("1").unwrap()
}

fn expectimax() -> Player {
    "expectimax:4".parse().unwrap()
}

fn dataset(games: u64) -> Dataset {
    Dataset::of_games(rules(), games, seed()).unwrap().labelled_by(expectimax())
}

fn sweeps(dataset: Dataset) -> bool {
    dataset.rows(&Job::new()).unwrap().sweeps()
}

fn keep_one() {
    Teacher::expectimax(rules(), 4, &Job::new()).unwrap();
}

#[test]
fn a_small_dataset_uses_the_sweep_that_another_call_left() {
    let _turn = with_none_kept();
    assert!(!sweeps(dataset(1)));
    keep_one();
    assert!(sweeps(dataset(1)) && !sweeps(dataset(1).with_method(Method::Search)));
    assert!(free_sweeps() > 0 && !sweeps(dataset(1)));
}

#[test]
fn shards_that_are_each_too_small_for_a_sweep_add_up() {
    let _turn = with_none_kept();
    assert!((0..100).all(|_| !sweeps(dataset(1))));
    let shards = Vec::from_iter((0..100).map(|index| sweeps(dataset(100).shard(index, 100).unwrap())));
    assert!(!shards[0] && shards[99] && shards.is_sorted());
}

#[test]
fn only_a_long_match_sweeps_and_the_score_is_that_of_the_search() {
    let _turn = with_none_kept();
    let level = "level:1".parse().unwrap();
    let play = |games, job: &Job| Match::new(rules(), games, seed()).play(&expectimax(), &level, job).unwrap();
    let searched = play(40, &Job::new());
    assert_eq!(free_sweeps(), 0);

    let heard = RefCell::new(Vec::new());
    let watched = Job::new().with_progress(|progress| {
        heard.borrow_mut().push((progress.done, progress.total));
        ControlFlow::Continue(())
    });
    play(2000, &watched);
    let heard = heard.take();
    assert!(heard.is_sorted() && heard.iter().all(|(_, total)| *total == 2000), "{heard:?}");
    assert_eq!(play(40, &Job::new()), searched);
    assert!(free_sweeps() > 0);
}

#[test]
fn a_large_batch_sweeps_and_its_analyses_are_those_of_the_search() {
    let _turn = with_none_kept();
    let (player, job) = (expectimax(), Job::new());
    let mut decisions: Vec<_> = random_decisions(rules(), &seed()).take(80_000).collect();
    decisions[0].roll = Roll::ALL[0];
    decisions[1].position = Position::parse("4xx2/8/4xx2 d 0 4 4 0", rules()).unwrap();
    let searched = player.analyse_many(&decisions[..500], &job).unwrap();
    assert_eq!(free_sweeps(), 0);
    assert_eq!(player.analyse_many(&decisions, &job).unwrap()[..500], searched);

    // A sweep has neither other rules nor strays.
    let stray = Position::from_board_with_strays(&Board::parse("l3xx2/8/4xx2 l 3 0 4 0").unwrap(), rules()).unwrap();
    for position in [Position::start(Rules::BLITZ), stray] {
        let other = Decision::new(position, Roll::ALL[1]);
        let in_batch = player.analyse_many(&[decisions[2], other], &job).map(|mut analyses| analyses.remove(1));
        assert_eq!(in_batch.map_err(|error| error.kind()), player.analyse(other, &job).map_err(|error| error.kind()));
    }
    assert!(free_sweeps() > 0);
}

#[test]
fn a_shortage_of_memory_frees_the_sweeps_that_are_not_in_use() {
    if machine::memory_available().is_none() {
        return ur_testkit::skip("the system does not tell its free memory");
    }
    let _turn = with_none_kept();
    let run_short = || machine::list_for::<u8>(usize::MAX / 4, "a long list").unwrap_err().kind();
    let teacher = Teacher::expectimax(rules(), 4, &Job::new()).unwrap();
    assert_eq!(run_short(), ErrorKind::OutOfMemory);
    assert!(sweeps(dataset(1)));
    drop(teacher);
    run_short();
    assert_eq!(free_sweeps(), 0);
}
