//! Which rows a dataset has, and in what order.

use std::{cell::Cell, collections::HashSet, ops::ControlFlow, sync::Arc};

use ur_core::{
    Decision, ErrorKind, Job, Player, Position, Roll, Rules, Seed,
    dataset::{Dataset, Method, Row, Schema},
    solver::Table,
};

fn player(name: &str) -> Player {
    name.parse().unwrap()
}

fn games(rules: &str, count: u64) -> Dataset {
    let dataset = Dataset::of_games(rules.parse().unwrap(), count, Seed::new("1").unwrap());
    dataset.unwrap().labelled_by(player("expectimax:2"))
}

fn rows_on(dataset: &Dataset, threads: usize) -> Vec<Row> {
    let job = Job::new().with_threads(threads);
    let mut rows = dataset.rows(&job).unwrap();
    std::iter::from_fn(|| rows.next_batch(&job).unwrap())
        .inspect(|batch| assert!(!batch.is_empty()))
        .flatten()
        .collect()
}

fn rows(dataset: &Dataset) -> Vec<Row> {
    rows_on(dataset, 0)
}

fn decisions(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|_, next| next.rank > 1)
}

fn visits(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| (a.game_number, a.ply) == (b.game_number, b.ply))
}

fn assert_labelled_by(rows: &[Row], labeller: &Player) {
    assert!(!rows.is_empty());
    for group in decisions(rows) {
        let decision = Decision::new(group[0].position, group[0].candidate.roll());
        let ranked = labeller.analyse(decision, &Job::new()).unwrap().moves.into_iter().zip(1..);
        let expected: Vec<_> = ranked.map(|(m, rank)| (m.candidate, m.value.unwrap().number() as f32, rank)).collect();
        assert_eq!(group.iter().map(|row| (row.candidate, row.utility, row.rank)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_default_labeller_is_expectimax_8() {
    let given = vec![("2d1xx2/8/2l1xx2 l 6 0 6 0".parse().unwrap(), Some(Roll::ALL[1]))];
    assert_labelled_by(&rows(&Dataset::of_positions(Rules::FINKEL, given).unwrap()), &player("expectimax:8"));
}

#[test]
fn rows_are_the_labellers_analysis() {
    for (rules, name) in [("finkel", "expectimax:3"), ("masters", "level:2"), ("blitz", "expectimax:1")] {
        assert_labelled_by(&rows(&games(rules, 2).labelled_by(player(name))), &player(name));
    }
}

#[test]
fn perfect_labels_and_plays_once_it_has_its_table() {
    let perfect = player("perfect");
    let dataset = games("pieces=2", 5).labelled_by(perfect.clone()).played_by(perfect.clone(), player("random"));
    assert_eq!(dataset.rows(&Job::new()).unwrap_err().kind(), ErrorKind::Unsupported);
    perfect.use_table(Arc::new(Table::solve(dataset.rules(), &Job::new()).unwrap()));
    assert_labelled_by(&rows(&dataset), &perfect);
}

#[test]
fn a_labeller_without_values_ranks_alike_on_every_run() {
    let [first, second] = [1, 3].map(|threads| rows_on(&games("finkel", 3).labelled_by(player("random")), threads));
    assert!(first.iter().all(|row| row.utility.is_nan()));
    assert!(first.iter().map(|row| row.candidate).eq(second.iter().map(|row| row.candidate)));
}

#[test]
fn every_possible_roll_is_labelled_before_every_throw_of_a_real_game() {
    for rules in ["finkel", "dice=3", "blitz"] {
        let all = rows(&games(rules, 3).with_duplicates(true).with_forced_moves(true));
        let visits: Vec<_> = visits(&all).collect();
        assert_eq!(visits.iter().filter(|visit| visit[0].position == all[0].position && visit[0].ply == 0).count(), 3);
        assert_eq!(all[0].position, Position::start(rules.parse().unwrap()));
        for (visit, next) in visits.iter().zip(&visits[1..]) {
            let position = visit[0].position;
            let legal: HashSet<_> = position.rules().chances().flat_map(|(roll, _)| position.moves(roll)).collect();
            assert_eq!((visit.iter().map(|row| row.candidate).collect(), visit.len()), (legal.clone(), legal.len()));
            let mut onward = legal.iter().map(|legal| position.play_unchecked(*legal)).chain([position.passed()]);
            assert!(next[0].ply != visit[0].ply + 1 || onward.any(|after| after == next[0].position));
        }
    }
}

#[test]
fn forced_moves_are_left_out_unless_asked_for() {
    let with = rows(&games("finkel", 5).with_forced_moves(true));
    let choices: Vec<_> = decisions(&with).filter(|group| group.len() > 1).flatten().copied().collect();
    assert!(choices.len() < with.len());
    assert_eq!(rows(&games("finkel", 5)), choices);
}

#[test]
fn a_position_has_rows_only_where_it_first_comes_up() {
    // The larger count keeps a bit for each position, the smaller a set.
    for count in [40, 1100] {
        let (all, mut seen) = (rows(&games("pieces=3", count).with_duplicates(true)), HashSet::new());
        let first: Vec<_> = visits(&all).filter(|visit| seen.insert(visit[0].position)).flatten().copied().collect();
        assert!(first.len() < all.len());
        assert!(rows(&games("pieces=3", count)) == first);
    }
}

#[test]
fn threads_change_nothing_and_the_seed_does() {
    let dataset = games("pieces=3", 300).played_by(player("level:1"), player("random"));
    assert!(rows_on(&dataset, 1) == rows_on(&dataset, 5));
    let other = Dataset::of_games(Rules::FINKEL, 2, Seed::new("2").unwrap()).unwrap();
    assert_ne!(rows(&other.labelled_by(player("expectimax:2"))), rows(&games("finkel", 2)));
}

#[test]
fn shards_end_to_end_are_the_whole() {
    for (dataset, count) in [(games("pieces=3", 1200), 3), (games("finkel", 3), 5)] {
        let shards = (0..count).flat_map(|index| rows(&dataset.clone().shard(index, count).unwrap()));
        assert!(shards.collect::<Vec<_>>() == rows(&dataset));
    }
    assert!(games("finkel", 3).shard(2, 2).is_err());
}

#[test]
fn a_resumed_dataset_goes_on_where_it_stopped() {
    let (dataset, job) = (games("pieces=3", 900).shard(1, 2).unwrap(), Job::new());
    let mut stream = dataset.rows(&job).unwrap();
    let mut found = stream.next_batch(&job).unwrap().unwrap();
    assert!((451..900).contains(&stream.next_game()));
    found.extend(rows(&dataset.clone().resumed_at(stream.next_game()).unwrap()));
    assert!(found == rows(&dataset));
    assert!(dataset.resumed_at(449).is_err());
}

#[test]
fn a_cancelled_batch_can_be_asked_for_again() {
    let dataset = games("finkel", 1).labelled_by(player("expectimax:7"));
    let (mut stream, reports) = (dataset.rows(&Job::new()).unwrap(), Cell::new(0));
    let impatient = Job::new().with_threads(1).with_progress(|_| match reports.replace(1) {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    });
    let batch = stream.next_batch(&impatient).or_else(|_| stream.next_batch(&Job::new()));
    assert_eq!(batch.unwrap().unwrap(), rows(&dataset));
}

#[test]
fn the_sweep_gives_the_rows_of_the_search() {
    for (rules, depth) in [("pieces=3", "expectimax:4"), ("blitz pieces=2", "expectimax:1")] {
        let dataset = games(rules, 30).labelled_by(player(depth)).played_by(player(depth), player("expectimax:2"));
        let [searched, swept] = [Method::Search, Method::Sweep].map(|method| {
            let dataset = dataset.clone().with_method(method);
            assert_eq!(dataset.rows(&Job::new()).unwrap().sweeps(), method == Method::Sweep);
            let rows = rows(&dataset);
            Schema::default()
                .with_extra_columns(true)
                .columns()
                .iter()
                .map(|column| column.texts(&rows))
                .collect::<Vec<_>>()
        });
        assert!(searched == swept, "{rules}");
    }
}

#[test]
fn only_a_job_that_is_large_for_its_rules_sweeps() {
    let sweeps = |rules| games(rules, 1).labelled_by(player("expectimax:8")).rows(&Job::new()).unwrap().sweeps();
    assert_eq!((sweeps("pieces=2"), sweeps("masters")), (true, false));
}

#[test]
fn given_positions_are_labelled_for_their_roll_or_for_all() {
    let position: Position = "2d1xx2/8/2l1xx2 l 6 0 6 0".parse().unwrap();
    let won = "4xx2/8/4xx2 d 0 7 7 0".parse().unwrap();
    let given = vec![(position, Some(Roll::ALL[3])), (won, None), (position, None), (position, Some(Roll::ALL[0]))];
    let dataset = Dataset::of_positions(Rules::FINKEL, given.clone()).unwrap().labelled_by(player("expectimax:2"));
    let asked = |rows: &[Row]| -> Vec<_> {
        decisions(rows).map(|group| (group[0].game_number, group[0].candidate.roll().steps())).collect()
    };
    assert_eq!(asked(&rows(&dataset)), [(0, 3), (2, 1), (2, 4)]);
    assert_eq!(asked(&rows(&dataset.with_duplicates(true).with_forced_moves(true))).len(), 5);
    assert_eq!(Dataset::of_positions(Rules::MASTERS, given).unwrap_err().detail("index"), Some("0"));
}

#[test]
fn the_metadata_names_what_decides_the_rows() {
    let said = |dataset: &Dataset, schema| -> Vec<String> {
        let metadata = dataset.metadata(schema).into_iter().filter(|(key, _)| *key != "version");
        metadata.map(|(key, value)| format!("{key}={value}")).collect()
    };
    let played = Dataset::of_games(Rules::FINKEL, 9, Seed::new(b"c\xff").unwrap()).unwrap();
    let played = played.played_by(player("level:2"), player("random")).with_forced_moves(true).shard(1, 3).unwrap();
    assert_eq!(
        said(&played.resumed_at(4).unwrap(), Schema::default().with_extra_columns(true)).join(" "),
        "dark=random extra=true forced=true form=kaggle games=9 keep_duplicates=false light=level:2 \
         player=expectimax:8 rules=finkel seed=c\u{fffd} seed_bytes=[99,255] shard=2/3"
    );
    let given = |roll| Dataset::of_positions(Rules::FINKEL, vec![(Position::start(Rules::FINKEL), roll)]).unwrap();
    let [every_roll, one_roll] = [None, Roll::new(1)].map(|roll| said(&given(roll), Schema::default()));
    assert!(every_roll.contains(&"positions=1".into()) && !every_roll.iter().any(|pair| pair.starts_with("seed")));
    assert_ne!(every_roll, one_roll);
}

#[test]
fn a_given_roll_that_the_dice_cannot_give_is_refused() {
    let start = Position::start(Rules::MASTERS);
    let given = vec![(start, None), (start, Some(Roll::ALL[4])), (start, Some(Roll::ALL[0]))];
    assert_eq!(Dataset::of_positions(Rules::MASTERS, given).unwrap_err().detail("index"), Some("2"));
}
